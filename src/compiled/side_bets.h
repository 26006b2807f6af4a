/* Side bets followed apart from the automaton.
 *
 * Bets such as fire and all have many states, which multiply the states of a layout. But on most
 * rolls they only move on, or lose, and few strategies ask how far they have got. So a simulation
 * can leave their progress out of its states, and keep it here for the one session being played.
 * These bets lock once they have seen a roll, so no strategy can change that progress. */
#ifndef CRAPS_COMPILED_SIDE_BETS_H
#define CRAPS_COMPILED_SIDE_BETS_H

#include "rules/table.h"

enum { SIDE_BETS = 8 }; /* at most: a bit for each fits in a byte */

typedef struct {
  uint16_t states[SIDE_BETS]; /* 0 for a bet that is not up */
} Progress;

/* All zero is none. */
typedef struct {
  int count;
  uint16_t spots[SIDE_BETS];
  Progress progress;
} SideBets;

/* What they need to know of a state of the automaton. */
typedef struct {
  uint8_t point;
  uint8_t working; /* a bit for each */
} SideLayout;

/* Adds those on the table that can be followed apart, as far as there is room. */
void side_bets_adopt(SideBets *side, const Table *table);

SideLayout side_bets_layout(const SideBets *side, const Table *table);

/* Their progress on a table. */
Progress side_bets_read(const SideBets *side, const Table *table);

/* Gives those that are up this progress. */
void side_bets_write(const SideBets *side, Table *table, Progress progress);

/* For side_bets_roll: a bet does more than move on or lose its stake. No edge stands for that. */
enum { SIDE_EVENT = -1 };

/* Works out their progress after this way. Returns a bit for each that loses, or SIDE_EVENT. */
int side_bets_roll(const SideBets *side, const House *house, SideLayout layout, int way,
                   Progress *after);

#endif
