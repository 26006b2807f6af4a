/* The money of a search for the best play: its unit, its worths and its stakes. */
#ifndef CRAPS_ANALYSIS_STAKES_H
#define CRAPS_ANALYSIS_STAKES_H

#include "analysis/wager.h"

enum { LANES = 8 }; /* worths that the search for odds takes at once: a cache line of chances */

/* What a search would cost. It is counted, not timed, so every machine chooses the same step. */
typedef struct {
  double seconds, bytes; /* infinite if there is too much even to count */
  bool drops_a_bet;      /* the step leaves a bet with no stake, where a chip would not */
  bool has_a_bet;
} Effort;

/* Finds the unit and the size, and allocates nothing. */
Effort problem_measure(Problem *problem);

/* Lists the stakes and the odds of a problem that has been measured. */
void problem_list_stakes(Problem *problem, Pool *pool);

/* The least round amount of which so many make up the top. */
Cents problem_round_part(const Problem *problem, int parts);

static inline Cents stake_amount(const Problem *problem, const Wager *wager, int stake) {
  return wager->least + stake * problem->question->step;
}

static inline Cents worth_amount(const Problem *problem, int worth) {
  return problem->spare + worth * problem->unit;
}

/* In units, and at most the problem's size. */
static inline int stake_profit(const Problem *problem, const Wager *wager, const Action *action,
                               int stake) {
  Cents amount = stake_amount(problem, wager, stake);
  Cents profit = wager_profit(problem->question->house, wager, action, amount);
  return (int)least(profit / problem->unit, problem->size);
}

/* The most that one bet can win, in the same terms. */
static inline int problem_max_pay(const Problem *problem) {
  return (int)least(problem->question->house->max_pay / problem->unit, problem->size);
}

#endif
