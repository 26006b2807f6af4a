#include "analysis/best.h"

#include "analysis/ceiling.h"
#include "analysis/policy.h"

#include <math.h>

/* What one step of the Bellman equation may be out by, as a chance: a few roundings. */
#define ROUNDING 0x1p-50

/* A rise this small that no longer shrinks is the noise of evaluating a policy. */
#define NOISE 1e-11

#define PATIENCE 1e11 /* for one policy: some minutes */

/* Policy iteration takes about the first of these. If it is cut short, the gap says so. */
enum { USUAL_STEPS = 8, MOST_STEPS = 1000 };

static double final_chance(const Problem *problem, int worth) {
  switch (problem->question->objective) {
    case OBJECTIVE_LAST: return 1;
    case OBJECTIVE_AHEAD: return worth > problem->start;
    default: return worth == problem->size;
  }
}

void best_open(Best *best, Pool *pool) {
  Problem *problem = &best->problem;
  best->pool = pool;
  problem_list_stakes(problem, pool);
  bellman_open(&best->bellman, problem, pool);
  size_t count = state_count(problem) * (size_t)(best_first_table(best) + 1);
  best->chances = pool_resize(pool, NULL, count * sizeof *best->chances);
  best->choices = pool_resize(pool, NULL, count * sizeof *best->choices);
  for (int phase = 0; phase < problem->phases; phase++) {
    for (int worth = 0; worth <= problem->size; worth++) {
      /* A convex guess makes the first policy a bold one, which is quick to evaluate. */
      double share = (double)worth / problem->size;
      best->chances[state_of(problem, phase, worth)] =
          problem->question->rolls ? final_chance(problem, worth) : share * share;
    }
  }
  best->least_loss = least_loss(problem);
  bool has_goal = problem->question->objective == OBJECTIVE_GOAL;
  best->ceiling = has_goal ? goal_ceiling(problem, pool->host) : -1;
}

/* From the chances of one table to the choices and chances of the next. */
static void step_from(Best *best, int64_t table) {
  Bellman *bellman = &best->bellman;
  bellman->after = best_chances(best, table);
  bellman->chances = best_chances(best, table + 1);
  bellman->choices = best_choices(best, table + 1);
  bellman_step(bellman);
}

/* `bound` is a chance that no play within the search can pass. */
static double finish(Best *best, double bound) {
  best->chance = fmin(1, best_chances(best, best_first_table(best))[best->problem.start]);
  if (best->ceiling >= 0) {
    best->ceiling = fmax(best->ceiling, best->chance); /* in a fair game they differ by rounding */
    bound = fmin(bound, best->ceiling);
  }
  best->gap = fmax(0, fmin(bound, 1) - best->chance);
  return 1;
}

/* The most that a worth above the top can be better than the top, as which it is counted. */
static double shortfall(const Best *best) {
  const Problem *problem = &best->problem;
  double lowest = 1;
  for (int64_t table = 1; table <= problem->question->rolls && problem->is_top_a_guess; table++) {
    for (int phase = 0; phase < problem->phases; phase++)
      lowest = fmin(lowest, best_chances(best, table)[state_of(problem, phase, problem->size)]);
  }
  return 1 - lowest;
}

static double induct(Best *best) {
  int64_t rolls = best->problem.question->rolls;
  best->bellman.is_last = best->steps == 0;
  step_from(best, best->steps++);
  bellman_simplify(&best->bellman);
  if (best->steps < rolls) return (double)best->steps / (double)rolls;
  /* Each roll can give away a tie in the stake and another in the odds. */
  double chance = best_chances(best, rolls)[best->problem.start];
  return finish(best, chance + chance * (double)rolls * (2 * TIE + ROUNDING) + shortfall(best));
}

/* Works out the chances of a table's choices. */
static void evaluate(Best *best, int table) {
  Policy policy = {best_choices(best, table), ODDS_BEST, best->chances};
  if (!policy_evaluate(&best->problem, policy, PATIENCE, best_chances(best, table), best->pool))
    host_fail(best->pool->host, FAULT_ERROR,
              "the best play makes too many small bets for its chance to be worked out: raise "
              "{max_memory}, or give a larger {step}");
}

/* The most that a step has added to any chance of table 0. Waiting is free, so a play can also move
 * between the phases of a worth before each bet. */
static double residual(const Best *best) {
  const Problem *problem = &best->problem;
  double rise = 0;
  double spread = 0;
  for (int worth = 0; worth < problem->size; worth++) {
    double low = 1;
    double high = 0;
    for (int phase = 0; phase < problem->phases; phase++) {
      size_t state = state_of(problem, phase, worth);
      rise = fmax(rise, best->bellman.highest[state] - best->chances[state]);
      low = fmin(low, best->chances[state]);
      high = fmax(high, best->chances[state]);
    }
    if (worth >= problem->waits_from) spread = fmax(spread, high - low);
  }
  return rise + spread + ROUNDING;
}

/* The policy's chances with a bulge, by which any gamble loses, since it is concave. Where a play
 * can wait, all phases get the highest, so that waiting gains nothing. */
static void add_bulge(const Best *best, double bulge, double *bounds) {
  const Problem *problem = &best->problem;
  for (int worth = 0; worth <= problem->size; worth++) {
    double highest = 0;
    for (int phase = 0; phase < problem->phases && worth >= problem->waits_from; phase++)
      highest = fmax(highest, best->chances[state_of(problem, phase, worth)]);
    for (int phase = 0; phase < problem->phases; phase++) {
      size_t state = state_of(problem, phase, worth);
      double chance = fmax(highest, best->chances[state]);
      bounds[state] = fmin(1, chance + bulge * sqrt(chance * (1 - chance)));
    }
  }
}

/* Chances that no step can raise are an upper bound. The policy's own can fail that test by
 * rounding alone, so it is made on the least bulge that passes. */
static double bound_by_bulge(Best *best) {
  static const double BULGES[] = {1e-12, 1e-10, 1e-8, 1e-6, 1e-4};
  const Problem *problem = &best->problem;
  size_t count = state_count(problem);
  double *bounds = pool_resize(best->pool, NULL, 2 * count * sizeof *bounds);
  Bellman bellman = best->bellman;
  bellman.must_bet = true;
  bellman.after = bounds;
  bellman.chances = bounds + count;
  bellman.choices = best_choices(best, 0);
  for (size_t i = 0; i < sizeof BULGES / sizeof *BULGES; i++) {
    add_bulge(best, BULGES[i], bounds);
    bellman_step(&bellman);
    bool holds = true;
    for (size_t state = 0; state < count; state++)
      holds &= fmin(1, bellman.highest[state]) <= bounds[state];
    if (holds) return bounds[problem->start];
  }
  return 1;
}

/* A play gains at most the residual with each bet. If every bet loses on average, it makes at most
 * as many as would lose the bankroll. */
static double conclude(Best *best) {
  const Problem *problem = &best->problem;
  size_t count = state_count(problem);
  double loss = best->least_loss;
  double bets = 1 + (double)problem->question->bankroll / loss;
  double bound = best->chances[problem->start] + residual(best) * bets;
  /* A tie goes to the step's own choice, which is the simplest, unless that could go in a circle.
   */
  Choice *choices = best_choices(best, 1);
  for (size_t state = 0; state < count; state++) {
    int phase = (int)(state / ((size_t)problem->size + 1));
    if (choices[state].wager < 0 || !choice_can_gain(problem, choices[state], phase))
      choices[state] = best->choices[state];
  }
  bellman_simplify(&best->bellman);
  memcpy(best_chances(best, 1), best->chances, count * sizeof *best->chances);
  evaluate(best, 1);
  return finish(best, loss > 0 ? bound : bound_by_bulge(best));
}

/* Table 0 has the policy and its chances. Only a choice that is better replaces one, so that a
 * policy which cannot go round in a circle never becomes one that can. */
static double improve(Best *best) {
  const Problem *problem = &best->problem;
  bool is_first = best->steps++ == 0;
  best->bellman.must_gain = best->bellman.must_bet = is_first;
  step_from(best, 0);
  double rise = 0; /* as a part of the chance, so that the smallest chances are improved too */
  for (size_t state = 0; state < state_count(problem); state++) {
    double chance = best_chances(best, 1)[state];
    if (!is_first && !is_better(chance, best->chances[state] + 0x1p-1000)) continue;
    if (chance > 0) rise = fmax(rise, 1 - best->chances[state] / chance);
    best->choices[state] = best_choices(best, 1)[state];
  }
  bool stalls = rise < NOISE && rise >= best->last_rise;
  if (!is_first && (rise == 0 || stalls || best->steps == MOST_STEPS)) return conclude(best);
  best->last_rise = is_first ? 1 : rise;
  evaluate(best, 0);
  return (double)best->steps / (double)most(USUAL_STEPS + 1, best->steps + 2);
}

double best_advance(Best *best) {
  return best->problem.question->rolls ? induct(best) : improve(best);
}
