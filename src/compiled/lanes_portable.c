/* The loop of lanes_avx2.c in vectors of 128 bits, which every x86-64 and aarch64 processor has.
 * The lanes are played in two groups of four. */
#include "compiled/lanes_loop.h"

enum { GROUP = 4 };

typedef int32_t Ints __attribute__((vector_size(16), aligned(4), may_alias));
typedef uint32_t Sums __attribute__((vector_size(16), aligned(4), may_alias)); /* these may wrap */

#ifdef __clang__
#define SHUFFLE __builtin_shufflevector
#else
#define SHUFFLE(a, b, ...) __builtin_shuffle(a, b, (Ints){__VA_ARGS__})
#endif

static inline Ints choose(Ints mask, Ints yes, Ints no) { return no ^ ((no ^ yes) & mask); }

static inline uint64_t next_word(Lanes *lanes, const Throws *throws, int lane) {
  if (throws->loaded) return throws_loaded_word(throws, &lanes->generator[0][lane], LANES);
  Stream stream;
#pragma GCC unroll 4
  for (int i = 0; i < 4; i++) stream.s[i] = lanes->generator[i][lane];
  uint64_t word = stream_fair_word(&stream);
#pragma GCC unroll 4
  for (int i = 0; i < 4; i++) lanes->generator[i][lane] = stream.s[i];
  return word;
}

/* Plays a word in the group from this lane on. Returns its lanes that played all of it, as bits. */
static inline unsigned play_word(Lanes *lanes, const Shortcuts *shortcuts, int first) {
  uint64_t words[GROUP];
  uint32_t rows[GROUP];
#pragma GCC unroll 4
  for (int i = 0; i < GROUP; i++) {
    words[i] = lanes->word[first + i] = next_word(lanes, shortcuts->throws, first + i);
    rows[i] = lanes->row[first + i];
  }
  Sums net = *(Sums *)&lanes->net[first];
  Sums wagered = *(Sums *)&lanes->wagered[first];
  Ints weights = *(Ints *)&lanes->weights[first];
  Ints rolls = *(Ints *)&lanes->rolls[first];
  Ints sevens = *(Ints *)&lanes->sevens[first];
  Ints peak = *(Ints *)&lanes->peak[first];
  Ints trough = *(Ints *)&lanes->trough[first];
  Ints going = {-1, -1, -1, -1};
  for (int step = 0; step < WORD_THROWS; step++) {
    Ints found[GROUP];
#pragma GCC unroll 4
    for (int i = 0; i < GROUP; i++) {
      const char *shortcut = shortcuts->columns[word_digit(&words[i], WAYS)] + rows[i];
      ((volatile uint32_t *)lanes->trail[step])[first + i] = rows[i]; /* or they are gathered */
      rows[i] = ((const Shortcut *)shortcut)->next;
      found[i] = *(const Ints *)shortcut;
    }
    Ints a = SHUFFLE(found[0], found[1], 0, 4, 1, 5);
    Ints b = SHUFFLE(found[2], found[3], 0, 4, 1, 5);
    Ints c = SHUFFLE(found[0], found[1], 2, 6, 3, 7);
    Ints d = SHUFFLE(found[2], found[3], 2, 6, 3, 7);
    Sums change = (Sums)SHUFFLE(a, b, 0, 1, 4, 5);
    Ints weight = SHUFFLE(a, b, 2, 3, 6, 7);
    Ints after = (Ints)(net + change);
    Ints spent = (rolls | (sevens + (weight >> SEVEN_OUT_BIT))) >> 31;
    going &= (after > SHUFFLE(c, d, 0, 1, 4, 5)) & (after < SHUFFLE(c, d, 2, 3, 6, 7)) & ~spent;
    weight &= going;
    net += change & (Sums)going;
    rolls += going;
    sevens += weight >> SEVEN_OUT_BIT;
    wagered += (Sums)weight & WAGERED_MASK;
    weights |= weight;
    peak = choose((Ints)net > peak, (Ints)net, peak);
    trough = choose((Ints)net < trough, (Ints)net, trough);
  }
  *(Sums *)&lanes->net[first] = net;
  *(Sums *)&lanes->wagered[first] = wagered;
  *(Ints *)&lanes->weights[first] = weights;
  *(Ints *)&lanes->rolls[first] = rolls;
  *(Ints *)&lanes->sevens[first] = sevens;
  *(Ints *)&lanes->peak[first] = peak;
  *(Ints *)&lanes->trough[first] = trough;
#pragma GCC unroll 4
  for (int i = 0; i < GROUP; i++) lanes->row[first + i] = rows[i];
  going &= (Ints){1, 2, 4, 8};
  going |= SHUFFLE(going, going, 2, 3, 0, 1);
  return (unsigned)(going[0] | going[1]);
}

unsigned lanes_run_portably(Lanes *lanes, const Shortcuts *shortcuts, unsigned busy) {
  unsigned going = busy;
  while ((going & busy) == busy) {
    going = 0;
    for (int first = 0; first < LANES; first += GROUP)
      going |= play_word(lanes, shortcuts, first) << first;
  }
  return busy & ~going;
}
