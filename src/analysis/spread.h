/* The totals that a bet can come to, if it is paid along the way. They are endless, so they are
 * followed, by node and total so far, until what is left is negligible. */
#ifndef CRAPS_SPREAD_H
#define CRAPS_SPREAD_H

#include "base/intern.h"
#include "rules/machine.h"

enum { BETWEEN_BETS = 0 }; /* the node where a bet starts and ends */

/* One roll's effect. */
typedef struct {
  uint32_t from, to;
  Cents profit;
  double weight;
} BetStep;

typedef ARRAY(BetStep) BetSteps;

/* A chance for each key of two words. For a bet that has ended they are its profit and verdict. */
typedef struct {
  Interner keys;
  ARRAY(double) chances;
} Spread;

/* Add the steps of every node, in the order of the nodes. */
void spread_add_step(Pool *pool, BetSteps *steps, BetStep step);

/* `roll_weight` is the total weight of the dice. A bet wins if its total is a profit. False if
 * there are too many totals. */
bool spread_follow(Pool *pool, const BetSteps *steps, double roll_weight, Spread *ended);

#endif
