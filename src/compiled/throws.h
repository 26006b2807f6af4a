/* A session's throws, eight to a word, for fair and for loaded dice alike. Both give exactly what
 * dice_throw does. Loaded dice are thrown up to seven times ahead, which no session can tell. */
#ifndef CRAPS_COMPILED_THROWS_H
#define CRAPS_COMPILED_THROWS_H

#include "rules/dice.h"

enum { WORD_THROWS = 8 };

/* So many that a random number seldom falls in an entry that two ways share. */
enum { GUIDE_BITS = 12 };

typedef struct {
  const Dice *loaded;             /* NULL if they are fair */
  uint8_t guide[1 << GUIDE_BITS]; /* by a random number's top bits: the first way it can give */
} Throws;

/* The dice must be standard or weighted, and outlive this. */
void throws_open(Throws *throws, const Dice *dice);

/* The next word of loaded dice, from a generator whose four words lie `stride` apart. It passes
 * word_is_fair. */
uint64_t throws_loaded_word(const Throws *throws, uint64_t *generator, size_t stride);

static inline uint64_t throws_word(const Throws *throws, Stream *stream) {
  return throws->loaded ? throws_loaded_word(throws, stream->s, 1) : stream_fair_word(stream);
}

static inline int throws_next(const Throws *throws, Stream *stream) {
  if (!stream->left) {
    stream->word = throws_word(throws, stream);
    stream->left = WORD_THROWS;
  }
  stream->left--;
  return (int)word_digit(&stream->word, WAYS);
}

#endif
