/* The inner loop of lanes.c. */
#ifndef CRAPS_COMPILED_LANES_LOOP_H
#define CRAPS_COMPILED_LANES_LOOP_H

#include "compiled/shortcuts.h"

enum { LANES = 8 };

/* Eight sessions, field by field. Sums are since the lane last joined the loop. */
typedef struct {
  _Alignas(32) uint64_t generator[4][LANES];
  uint64_t word[LANES]; /* the latest eight throws */
  uint32_t row[LANES];  /* the state, as in Shortcut.next */
  int32_t net[LANES], peak[LANES], trough[LANES];
  uint32_t wagered[LANES];
  uint32_t weights[LANES];                         /* ORed */
  int32_t rolls[LANES];                            /* counts down; it stops below 0 */
  int32_t sevens[LANES];                           /* the seven-outs that it may still have */
  int32_t first_rolls[LANES], first_sevens[LANES]; /* what those two started from */
  uint32_t trail[8][LANES]; /* within the row in which each throw of the latest word was made */
} Lanes;

/* Plays a word of eight throws in every lane, again and again until a lane in `busy` meets a roll
 * that its shortcut does not cover. Returns those lanes, each left just before that roll.
 */
typedef unsigned LanesLoop(Lanes *lanes, const Shortcuts *shortcuts, unsigned busy);

LanesLoop lanes_run_portably;

/* The loop in AVX2, or NULL if this processor lacks it. */
LanesLoop *lanes_avx2_loop(void);

#endif
