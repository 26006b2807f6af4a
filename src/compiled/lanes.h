/* The tuned version of the compiled engine: eight sessions at a time. Its results are exactly
 * those of walk_session, except that it does not follow Session.need. */
#ifndef CRAPS_LANES_H
#define CRAPS_LANES_H

#include "compiled/walk.h"

enum { LANES = 8 };

/* The fastest way in which a roll may be taken; lanes.c explains them. */
typedef enum { PACE_WALK, PACE_STROLL, PACE_SPRINT } Pace;

/* False if these dice or what the strategy reads call for the plain version. */
bool lanes_can_play(const Automaton *automaton, const Dice *dice);

/* Plays sessions `first` to `first + count - 1` of this seed. */
void lanes_play(Automaton *automaton, Pace pace, uint64_t seed, int64_t first, int count,
                Walker *walkers);

#endif
