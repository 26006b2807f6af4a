/* Follows one bet roll by roll, until what is left of it is negligible. That gives what long-run
 * rates cannot: when it ends, and what its pays along the way add up to. */
#ifndef CRAPS_ANALYSIS_SPREAD_H
#define CRAPS_ANALYSIS_SPREAD_H

#include "base/intern.h"
#include "rules/machine.h"

enum { BETWEEN_BETS = 0 }; /* the node where a bet starts and ends */
#define NO_PAYOUT UINT32_MAX

/* One roll's effect, or from BETWEEN_BETS the placing of the bet. */
typedef struct {
  uint32_t from, to;
  uint32_t payout; /* its number, or NO_PAYOUT */
  Verdict verdict;
  Cents profit;
  double weight;
} BetStep;

typedef ARRAY(BetStep) BetSteps;

/* Add the steps of every node, in the order of the nodes. */
void spread_add_step(Pool *pool, BetSteps *steps, BetStep step);

typedef struct {
  Pool *pool;
  const BetSteps *steps;
  double roll_weight; /* the total weight of the dice */
  bool pays_along;    /* then it counts as won or lost by the sign of its total */
} Course;

/* A chance for each key of two words. For a bet that has ended they are its profit and verdict. */
typedef struct {
  Interner keys;
  ARRAY(double) chances;
} Spread;

void spread_add_chance(Pool *pool, Spread *spread, uint64_t first, uint64_t second, double chance);

typedef struct {
  double chances[3]; /* by verdict, from VERDICT_WIN */
} Endings;

/* Adds to lengths[k] the bets that end on roll k + 1, and to lengths[longest] all longer ones.
 * False if there are too many totals or steps. */
bool spread_follow(const Course *course, Spread *ended, int longest, Endings *lengths);

/* At [i * payouts + j], the mean of the product of how often payouts i and j come to one bet. With
 * these its variance is known for any pays. NULL if it takes too many steps. */
double *spread_products(const Course *course, uint32_t payouts);

#endif
