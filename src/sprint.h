/* The inner loop of lanes.c, in AVX2. */
#ifndef CRAPS_SPRINT_H
#define CRAPS_SPRINT_H

#include "lanes.h"

/* The fields of Shortcut.weight. */
enum { WAGERED_BITS = 24, WAGERED_MASK = (1 << WAGERED_BITS) - 1, SEVEN_OUT_BIT = 31 };

/* Eight sessions, field by field. Sums are since the lane last set off. */
typedef struct {
  _Alignas(32) uint64_t generator[4][LANES];
  uint64_t word[LANES]; /* the latest eight throws */
  uint32_t row[LANES];  /* the state, as in Shortcut.next */
  int32_t net[LANES], peak[LANES], trough[LANES];
  uint32_t wagered[LANES];
  uint32_t flags[LANES]; /* the weights, ORed */
  int32_t words[LANES];  /* that it may still play; counts down */
  int32_t sevens[LANES]; /* likewise for seven-outs */
} Sprint;

bool sprint_is_supported(void);

/* Plays a word of eight throws in every lane, again and again until a lane in `busy` has no words
 * left, or has drawn one that its shortcuts do not cover and so not played it. Returns those. */
unsigned sprint(Sprint *lanes, const Shortcut *shortcuts, int columns, unsigned busy);

#endif
