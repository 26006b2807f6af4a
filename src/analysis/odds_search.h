/* The best odds behind a line bet, given the chance of success from every worth.
 * Odds end with their point, so they only move money between the two results that decide the flat
 * bet, both of which lead to a come-out. `chances` is the come-out's row. */
#ifndef CRAPS_ANALYSIS_ODDS_SEARCH_H
#define CRAPS_ANALYSIS_ODDS_SEARCH_H

#include "analysis/stakes.h"

/* Chances that differ by less than this part of themselves are equal: it is some tens of roundings.
 */
#define TIE 0x1p-47

static inline bool is_better(double chance, double other) { return chance > other + TIE * other; }

typedef struct {
  int steps;
  int won, lost; /* the worths that the flat bet and these odds lead to */
  double gain;   /* over no odds, in the chance of success, on one roll */
} OddsChoice;

/* The least of the best odds; all that are allowed and affordable, but no more than reach the goal;
 * or none. */
typedef enum { ODDS_BEST, ODDS_MOST, ODDS_NONE } OddsRule;

/* The odds behind one stake, at one worth. */
OddsChoice odds_choose(const Problem *problem, const Wager *wager, const Odds *odds, OddsRule rule,
                       const double *chances, int stake, int worth);

/* Adds `weight` times the gain of the best odds to the cell of every stake and worth. */
void odds_add_gains(const Problem *problem, const Wager *wager, const Odds *odds,
                    const double *chances, double weight, double *cells, Pool *pool);

#endif
