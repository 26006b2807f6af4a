/* The best play: backward induction under a limit on rolls, and policy iteration with none. */
#ifndef CRAPS_ANALYSIS_BEST_H
#define CRAPS_ANALYSIS_BEST_H

#include "analysis/bellman.h"

typedef struct {
  Problem problem;
  Bellman bellman;
  Pool *pool;
  int64_t steps; /* of the Bellman equation, so far */
  double last_rise;

  /* Tables of states. Under a limit, number n is for n rolls left. With none, number 1 is the play,
   * and the chances of number 0 are those by which its odds were chosen. */
  double *chances;
  Choice *choices;

  double least_loss; /* of a bet, on average, in cents */
  double chance, gap;
  double ceiling; /* negative for none */
} Best;

static inline double *best_chances(const Best *best, int64_t table) {
  return best->chances + (size_t)table * state_count(&best->problem);
}

static inline Choice *best_choices(const Best *best, int64_t table) {
  return best->choices + (size_t)table * state_count(&best->problem);
}

/* The table for the start of a session. */
static inline int64_t best_first_table(const Best *best) {
  return most(best->problem.question->rolls, 1);
}

/* For a problem that has been measured, and found small enough. */
void best_open(Best *best, Pool *pool);

/* Does some of the work. Returns a guess at the share that is done, which is 1 once all is. */
double best_advance(Best *best);

#endif
