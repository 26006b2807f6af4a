/* Where throws come from. Every generator here is frozen: a seed gives the same dice for good. */
#ifndef CRAPS_RULES_DICE_H
#define CRAPS_RULES_DICE_H

#include "base/money.h"
#include "rules/generator.h"
#include "rules/textbook_dice.h"

#include <stddef.h>
#include <string.h>

/* Under WAYS, a throw is 6 (a - 1) + (b - 1). A written record may give only the sum. */
typedef uint8_t Throw;
enum { WAYS = 36, THROW_TOTAL = 64, THROW_EASY = 128, THROW_SUM_BITS = 15, THROW_NONE = 255 };

static inline int first_face(int way) { return way / 6 + 1; }
static inline int second_face(int way) { return way % 6 + 1; }
static inline int way_sum(int way) { return way - 5 * (way / 6) + 2; }
static inline bool way_is_hard(int way) { return way % 7 == 0; }

/* A bit for each way in which the dice can have fallen; 0 if this is no throw. */
uint64_t throw_ways(Throw thrown);

/* The standard generator: xoshiro256++, with eight throws to a word. */
typedef struct {
  uint64_t s[4], word;
  int left; /* throws still in the word */
} Stream;

#define GOLDEN UINT64_C(0x9E3779B97F4A7C15) /* SplitMix64's step: 2^64 over the golden ratio */
#define WAYS_TO_THE_8TH UINT64_C(2821109907456)
#define UNFAIR_WORDS UINT64_C(83088572416) /* 2^64 mod 36^8 */

/* The finalizer of SplitMix64: each bit of the input reaches each bit of the output. */
static inline uint64_t splitmix(uint64_t z) {
  z = (z ^ z >> 30) * UINT64_C(0xBF58476D1CE4E5B9);
  z = (z ^ z >> 27) * UINT64_C(0x94D049BB133111EB);
  return z ^ z >> 31;
}

static inline Stream stream_for(uint64_t seed, int64_t session) {
  uint64_t x = splitmix(seed + GOLDEN) + 4 * (uint64_t)(session - 1) * GOLDEN;
  return (Stream){.s = {splitmix(x + GOLDEN), splitmix(x + 2 * GOLDEN), splitmix(x + 3 * GOLDEN),
                        splitmix(x + 4 * GOLDEN)}};
}

static inline uint64_t stream_next(Stream *stream) {
  uint64_t *s = stream->s, sum = s[0] + s[3], shifted = s[1] << 17;
  uint64_t word = (sum << 23 | sum >> 41) + s[0];
  s[2] ^= s[0];
  s[3] ^= s[1];
  s[1] ^= s[2];
  s[0] ^= s[3];
  s[2] ^= shifted;
  s[3] = s[3] << 45 | s[3] >> 19;
  return word;
}

/* Dropping the other words makes all 36^8 sequences of eight throws exactly as likely. */
static inline bool word_is_fair(uint64_t word) { return word * WAYS_TO_THE_8TH >= UNFAIR_WORDS; }

static inline uint64_t stream_fair_word(Stream *stream) {
  uint64_t word = stream_next(stream);
  while (!word_is_fair(word)) word = stream_next(stream);
  return word;
}

/* Takes the leading digit, in this base, of the fraction word / 2^64. */
static inline unsigned word_digit(uint64_t *word, unsigned base) {
  UnsignedWide product = (UnsignedWide)*word * base;
  *word = (uint64_t)product;
  return (unsigned)(product >> 64);
}

static inline Throw stream_throw(Stream *stream) {
  if (!stream->left) {
    stream->word = stream_fair_word(stream);
    stream->left = 8;
  }
  stream->left--;
  return (Throw)word_digit(&stream->word, WAYS);
}

extern const char *const GENERATOR_NAMES[GENERATORS + 1]; /* ends in NULL */

typedef struct {
  Generator generator;
  Stream stream; /* for STANDARD and WEIGHTED */
  union {
    TextbookDice classic;
    struct {
      uint64_t running[WAYS], unfair;
    } weights;
    struct {
      const Throw *throws;
      size_t count, next;
    } list;
  };
} Dice;

/* An assignment that skips what these dice do not use: cheap enough to do before every roll. */
static inline void dice_copy(Dice *to, const Dice *from) {
  if (from->generator != STANDARD) {
    size_t others = offsetof(Dice, weights) + sizeof from->weights;
    memcpy(to, from, from->generator == PYTHON ? sizeof *from : others);
    return;
  }
  to->generator = STANDARD;
  to->stream = from->stream;
}

/* For a generator that a user can name. Only the standard one has sessions. */
void dice_seed(Dice *dice, Generator generator, uint64_t seed, int64_t session);

/* All that decides the throws to come, as numbers, for any dice but listed ones. Saved tables hold
 * these, so their order is frozen. Reading returns how many there are. Setting returns false, and
 * leaves the dice unfit to throw, if the numbers are no state of that generator. */
enum { DICE_STATE_LIMIT = TWISTER_WORDS + 1 };
int dice_read_state(const Dice *dice, uint64_t state[DICE_STATE_LIMIT]);
bool dice_set_state(Dice *dice, Generator generator, const uint64_t *state, int count);

/* Loads standard dice. False unless the weights total 1 to WEIGHT_LIMIT. */
#define WEIGHT_LIMIT (INT64_C(1) << 32)
bool dice_weigh(Dice *dice, const uint64_t weights[WAYS]);

/* The list must outlive the dice. */
void dice_list(Dice *dice, const Throw *throws, size_t count);

/* The chance of a way is its weight over the total weight. */
uint64_t dice_weight(const Dice *dice, int way);
uint64_t dice_total_weight(const Dice *dice);

Throw dice_throw_other(Dice *dice);

static inline bool dice_are_spent(const Dice *dice) {
  return dice->generator == LISTED && dice->list.next == dice->list.count;
}

/* THROW_NONE once they are spent. */
static inline Throw dice_throw(Dice *dice) {
  return dice->generator == STANDARD ? stream_throw(&dice->stream) : dice_throw_other(dice);
}

#endif
