/* One step of dynamic programming: the best choice in every state, given the chance of success in
 * the states that it leads to. A table of states has a row for each phase, of `size` + 1 worths. */
#ifndef CRAPS_ANALYSIS_BELLMAN_H
#define CRAPS_ANALYSIS_BELLMAN_H

#include "analysis/odds_search.h"

enum { LEAVE = -2, WAIT = -1 };

typedef struct {
  int wager; /* or one of those two */
  int stake;
} Choice;

static inline size_t state_of(const Problem *problem, int phase, int worth) {
  return (size_t)phase * ((size_t)problem->size + 1) + (size_t)least(worth, problem->size);
}

static inline size_t state_count(const Problem *problem) {
  return state_of(problem, problem->phases, 0);
}

/* sums += scale * terms. In blocks of a fixed length, which compilers turn into vector
 * instructions. */
static inline void add_scaled(double *restrict sums, const double *restrict terms, double scale,
                              size_t count) {
  size_t i = 0;
  for (; i + LANES <= count; i += LANES) {
#pragma GCC unroll 4
    for (size_t lane = 0; lane < LANES; lane++) sums[i + lane] += scale * terms[i + lane];
  }
  for (; i < count; i++) sums[i] += scale * terms[i];
}

typedef struct {
  const Problem *problem;
  Pool *pool;

  /* Set by the caller, for each step. */
  const double *after; /* by state */
  bool is_last;        /* the run-out is next */
  bool must_gain;      /* pass over any bet that cannot win at once */
  bool must_bet;       /* pass over waiting */
  Choice *choices;     /* by state, for the answer */
  double *chances;     /* by state: those of the choices */

  double *highest; /* by state: the best chance, which a simpler choice may only equal */
  double **cells;  /* by wager, for a line bet: its chance by stage, stake and worth */
  double *gains;   /* with no limit on rolls: what odds add, by stake and worth; NULL if none can */
  double *row;
  ARRAY(double) mixes;
} Bellman;

void bellman_open(Bellman *bellman, const Problem *problem, Pool *pool);

/* Under a limit, call it for one roll left, then two, and so on: it follows line bets that are up.
 */
void bellman_step(Bellman *bellman);

/* After a step: among equal choices, takes those that go on with the rule of the worth below. */
void bellman_simplify(Bellman *bellman);

/* Whether a choice of a bet can raise the worth before the next choice. */
bool choice_can_gain(const Problem *problem, Choice choice, int phase);

#endif
