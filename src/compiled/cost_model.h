/* Whether learning more of a strategy is likely to pay. It decides only how fast a run is: the
 * result is the same whatever is learnt. Work is counted, not timed, so a run is repeatable. */
#ifndef CRAPS_COMPILED_COST_MODEL_H
#define CRAPS_COMPILED_COST_MODEL_H

#include <stdbool.h>
#include <stddef.h>
#include <stdint.h>

/* Roughly what each piece of work costs, where a roll played by the evaluator costs 1. */
enum {
  COST_EDGE = 2,
  COST_DECISION = 8,
  COST_SWITCH = 1,    /* going from the automaton to the evaluator, or looking for the way back */
  WORDS_PER_COST = 8, /* which takes longer with a long memory */
};

typedef struct {
  int64_t planned;         /* sessions in all */
  int64_t guessed_length;  /* of a session, until one has ended */
  size_t room;             /* bytes that the automaton may fill */
  int64_t sessions, rolls; /* that are finished */
  int64_t steps;           /* rolls in mid-visit that no shortcut took */
  int64_t evaluated;       /* rolls played outside the automaton */
  int64_t repeats;         /* Oracle.repeats, as far as they are in `spent` */
  int64_t spent;           /* on the work above */
} CostModel;

/* Call it when all that was learnt has been forgotten. */
void cost_restart(CostModel *model);

/* In these, `used` is the automaton's size, and `rolls` those of the session being played. */

/* False if memory is full, or if the automaton has cost more than it has saved and its credit. */
bool cost_allows_learning(const CostModel *model, size_t used, int64_t rolls);

/* True if even what has been learnt costs more to use than it saves. */
bool cost_forbids_automaton(const CostModel *model);

/* Whether to learn a decision in a situation that has been found wanting so often before. */
bool cost_favours_decision(const CostModel *model, size_t used, int64_t rolls, int misses);

/* True if the strategy has turned out to have more states than can be learnt. */
bool cost_is_outgrown(const CostModel *model);

/* True if most rolls have been played outside the automaton. */
static inline bool cost_is_mostly_evaluated(const CostModel *model) {
  return 2 * model->evaluated > model->rolls;
}

#endif
