/* The inner loop of lanes.c, in AVX2. */
#ifndef CRAPS_SPRINT_H
#define CRAPS_SPRINT_H

#include "compiled/lanes.h"

/* The fields of Shortcut.weight. */
enum { WAGERED_BITS = 24, WAGERED_MASK = (1 << WAGERED_BITS) - 1, SEVEN_OUT_BIT = 31 };

/* Eight sessions, field by field. Sums are since the lane last set off. */
typedef struct {
  _Alignas(32) uint64_t generator[4][LANES];
  uint64_t word[LANES]; /* the latest eight throws */
  uint32_t row[LANES];  /* the state, as in Shortcut.next */
  int32_t net[LANES], peak[LANES], trough[LANES];
  uint32_t wagered[LANES];
  uint32_t flags[LANES];                           /* the weights, ORed */
  int32_t rolls[LANES];                            /* counts down; it stops below 0 */
  int32_t sevens[LANES];                           /* the seven-outs that it may still have */
  int32_t first_rolls[LANES], first_sevens[LANES]; /* what those two started from */
  uint32_t trail[8][LANES]; /* where each throw of the latest word found its shortcut */
} Sprint;

bool sprint_is_supported(void);

/* Plays a word of eight throws in every lane, again and again until a lane in `busy` meets a roll
 * that its shortcut does not cover. Returns those lanes, each left just before that roll.
 */
unsigned sprint(Sprint *lanes, const Shortcut *shortcuts, int columns, unsigned busy);

#endif
