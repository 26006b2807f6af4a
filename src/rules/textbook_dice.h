/* The dice of the textbook's program in C, Java and Python: each runtime's generator, written out
 * so that it gives the same throws on any platform. */
#ifndef CRAPS_RULES_TEXTBOOK_DICE_H
#define CRAPS_RULES_TEXTBOOK_DICE_H

#include "rules/generator.h"

enum { TWISTER_WORDS = 624 }; /* the state of Python's generator, by far the largest */

typedef struct {
  int front; /* the word that is replaced next */
  uint32_t state[TWISTER_WORDS];
} TextbookDice;

/* How many words of `state` a generator uses. */
int textbook_words(Generator generator);

/* The dice must be zeroed. */
void textbook_seed(TextbookDice *dice, Generator generator, uint64_t seed);

/* 6 (a - 1) + (b - 1), for the faces a and b. */
uint8_t textbook_throw(TextbookDice *dice, Generator generator);

#endif
