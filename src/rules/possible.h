/* Whether play could have led to a table that was written down. Each check gives NULL if so, and
 * else the reason why not. All that the engines rely on is checked; a bet's past only as far back
 * as the last roll. */
#ifndef CRAPS_RULES_POSSIBLE_H
#define CRAPS_RULES_POSSIBLE_H

#include "rules/moves.h"

/* The point, the counters and the last roll. */
const char *hand_flaw(const Table *table);

/* A bet that is up, once all of them are, and the results are in. */
const char *bet_flaw(Table *table, int index);

/* What the last roll is said to have done; it fills in `next` and `rounded`. `to` is the spot that
 * the bet moved to, or NO_SPOT. */
const char *result_flaw(const Table *table, Settlement *result, int to);

#endif
