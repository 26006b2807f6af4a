#include "compiled/cost_model.h"

enum {
  GRACE = 16000,       /* about 2 ms, which nobody notices */
  CREDIT_SHARE = 16,   /* a strategy that never repeats is slowed by one part in this many */
  EAGER_WORK = 160000, /* enough for the whole of an ordinary strategy */
  OUTGROWN_SHARE = 8,  /* with one roll in so many evaluated, steps alone would be faster */
};

void cost_restart(CostModel *model) {
  model->sessions = model->rolls = model->steps = model->evaluated = model->spent = 0;
}

static double expected_rolls(const CostModel *model, int64_t seen) {
  double length =
      (double)(model->sessions ? model->rolls / model->sessions : model->guessed_length);
  double expected = length * (double)model->planned;
  double at_least = 1.25 * (double)seen; /* a guess that has been passed says nothing of the end */
  return expected > at_least ? expected : at_least;
}

static double credit(const CostModel *model, int64_t seen) {
  return GRACE + expected_rolls(model, seen) / CREDIT_SHARE;
}

bool cost_allows_learning(const CostModel *model, size_t used, int64_t rolls) {
  int64_t seen = model->rolls + rolls;
  /* Only half of what is saved is spent again. */
  int64_t saved = seen > model->evaluated ? (seen - model->evaluated) / 2 : 0;
  return used < model->room && (double)(model->spent - saved) < credit(model, seen);
}

bool cost_forbids_automaton(const CostModel *model) {
  int64_t saved = model->rolls - model->evaluated;
  return !model->room || (double)(model->spent - saved) > credit(model, model->rolls);
}

bool cost_is_outgrown(const CostModel *model) {
  return model->evaluated > GRACE && model->evaluated > model->rolls / OUTGROWN_SHARE;
}

/* At first everything is learnt. After that a decision must be expected to be wanted often enough
 * in the rolls to come, judging by how often it was in those so far. */
bool cost_favours_decision(const CostModel *model, size_t used, int64_t rolls, int misses) {
  if (!cost_allows_learning(model, used, rolls)) return false;
  int64_t seen = model->rolls + rolls;
  if (model->spent < EAGER_WORK && 2 * (double)model->spent < credit(model, seen)) return true;
  return misses * (expected_rolls(model, seen) - (double)seen) > COST_DECISION * (double)seen;
}
