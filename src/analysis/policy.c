/* Large stakes end a session in a few bets, so iteration soon settles. Small ones make a long
 * random walk but a narrow band, which suits elimination. Neither subtracts, so small chances keep
 * their digits. Iteration goes first, until it has cost as much as elimination would. */
#include "analysis/policy.h"

#include <math.h>

/* Iteration has settled once no chance changes by more than this part of itself: a few roundings.
 */
#define SETTLED 0x1p-50

typedef struct {
  int to;
  double chance;
} Arc;

/* The unknowns are in the order of worth, then phase. Number `count` is the goal. */
typedef struct {
  const Problem *problem;
  Pool *pool;
  int count;
  ARRAY(Arc) arcs; /* none leads back to where it starts */
  size_t *firsts;  /* by unknown, and one more */
  int down, up;    /* how far arcs reach, but for those to the goal */
  double *chances;
} System;

static void add_arc(System *system, int from, int phase, int worth, double chance) {
  const Problem *problem = system->problem;
  int to = worth >= problem->size ? system->count : worth * problem->phases + phase;
  if (chance == 0 || to == from) return;
  *ARRAY_PUSH(system->pool, system->arcs) = (Arc){to, chance};
  if (to == system->count) return;
  system->down = (int)most(system->down, from - to);
  system->up = (int)most(system->up, to - from);
}

static void add_gamble(System *system, int from, const Wager *wager, int stake,
                       const Gamble *gamble, double times, const OddsChoice *odds) {
  const Problem *problem = system->problem;
  for (const Result *result = gamble->items; result < gamble->items + gamble->count; result++) {
    int worth = from / problem->phases + stake_profit(problem, wager, result->action, stake);
    if (odds && result->action->verdict == VERDICT_WIN) worth = odds->won;
    if (odds && result->action->verdict == VERDICT_LOSE) worth = odds->lost;
    for (int phase = 0; phase < problem->phases; phase++)
      add_arc(system, from, phase, worth, times * result->to[phase]);
  }
}

static void add_choice(System *system, int from, Policy policy) {
  const Problem *problem = system->problem;
  int phase = from % problem->phases;
  int worth = from / problem->phases;
  Choice choice = policy.choices[state_of(problem, phase, worth)];
  for (int next = 0; choice.wager == WAIT && next < problem->phases; next++)
    add_arc(system, from, next, worth, problem->turns[phase][next]);
  if (choice.wager < 0) return;
  const Wager *wager = &problem->wagers[choice.wager];
  if (wager->spot->odds == NO_SPOT) {
    add_gamble(system, from, wager, choice.stake, wager_gamble(problem, wager, phase, false), 1,
               NULL);
    return;
  }
  for (int i = 0; i < wager->stage_count; i++) {
    const Stage *stage = &wager->stages[i];
    OddsChoice odds = {0};
    if (stage->odds.most)
      odds =
          odds_choose(problem, wager, &stage->odds, policy.odds, policy.guide, choice.stake, worth);
    add_gamble(system, from, wager, choice.stake, &stage->roll, wager->stages[0].visits[i],
               odds.steps ? &odds : NULL);
  }
}

/* Makes the arcs of an unknown add up to 1, as if it tried again until it moved. */
static void normalise(const System *system, int from) {
  Arc *arcs = system->arcs.items;
  double total = 0;
  for (size_t i = system->firsts[from]; i < system->firsts[from + 1]; i++) total += arcs[i].chance;
  for (size_t i = system->firsts[from]; i < system->firsts[from + 1]; i++) arcs[i].chance /= total;
}

/* One pass of Gauss-Seidel. True if it has settled. */
static bool iterate(const System *system, bool downward) {
  bool settled = true;
  for (int i = 0; i < system->count; i++) {
    int from = downward ? system->count - 1 - i : i;
    double sum = 0;
    for (size_t k = system->firsts[from]; k < system->firsts[from + 1]; k++)
      sum += system->arcs.items[k].chance * system->chances[system->arcs.items[k].to];
    settled &= fabs(sum - system->chances[from]) <= SETTLED * sum + 0x1p-1000;
    system->chances[from] = sum;
  }
  host_tick(system->pool->host, (int64_t)system->arcs.count / 4 + system->count);
  return settled;
}

/* A row of the band: the chances of the goal and of any end, then of the unknowns in reach. */
enum { WON, ENDED, BAND };

static size_t row_length(const System *system) {
  return BAND + (size_t)system->down + 1 + (size_t)system->up;
}

/* Leaves row k with only later unknowns, and takes unknown k out of the rows after it. */
static void eliminate(const System *system, double *band, int k) {
  double *pivot = band + (size_t)k * row_length(system);
  double *later = pivot + BAND + system->down + 1;
  double total = pivot[ENDED];
  for (int j = 0; j < system->up; j++) total += later[j];
  if (total == 0) total = pivot[ENDED] = 1; /* it leaves */
  pivot[WON] /= total;
  pivot[ENDED] /= total;
  for (int j = 0; j < system->up; j++) later[j] /= total;
  for (int i = 1; i <= system->down && k + i < system->count; i++) {
    double *row = pivot + (size_t)i * row_length(system);
    double *column = row + BAND + system->down - i;
    if (*column == 0) continue;
    row[WON] += *column * pivot[WON];
    row[ENDED] += *column * pivot[ENDED];
    add_scaled(column + 1, later, *column, (size_t)system->up);
    host_tick(system->pool->host, 1 + system->up / 16);
  }
}

static void solve_band(const System *system) {
  size_t length = row_length(system);
  double *band = pool_resize(system->pool, NULL, (size_t)system->count * length * sizeof *band);
  for (int from = 0; from < system->count; from++) {
    double *row = band + (size_t)from * length;
    for (size_t k = system->firsts[from]; k < system->firsts[from + 1]; k++) {
      Arc arc = system->arcs.items[k];
      row[arc.to == system->count ? WON : BAND + system->down + arc.to - from] += arc.chance;
    }
    row[ENDED] = row[WON];
  }
  for (int k = 0; k < system->count; k++) eliminate(system, band, k);
  for (int k = system->count - 1; k >= 0; k--) {
    const double *row = band + (size_t)k * length;
    double sum = row[WON];
    for (int j = 1; j <= system->up && k + j < system->count; j++)
      sum += row[BAND + system->down + j] * system->chances[k + j];
    system->chances[k] = sum;
  }
  pool_resize(system->pool, band, 0);
}

static bool solve(const System *system, double patience) {
  const Pool *pool = system->pool;
  double cells = (double)system->count * (double)row_length(system);
  /* An arc costs as much as several of the band's products. */
  double cost = cells + 0.25 * system->count * system->down * system->up;
  bool can_eliminate =
      cost <= patience && cells * sizeof(double) + 1024 < (double)(pool->limit - pool->used);
  double budget = can_eliminate ? cost : patience;
  int64_t passes = (int64_t)(budget / (double)(system->arcs.count + (size_t)system->count));
  for (int64_t pass = 0; pass < passes; pass++)
    if (iterate(system, pass % 2 == 0)) return true;
  if (can_eliminate) solve_band(system);
  return can_eliminate;
}

bool policy_evaluate(const Problem *problem, Policy policy, double patience, double *chances,
                     Pool *pool) {
  System system = {.problem = problem, .pool = pool, .count = problem->size * problem->phases};
  system.firsts = pool_resize(pool, NULL, ((size_t)system.count + 1) * sizeof *system.firsts);
  system.chances = pool_resize(pool, NULL, ((size_t)system.count + 1) * sizeof *system.chances);
  ARRAY_RESERVE(pool, system.arcs, 1);
  for (int from = 0; from < system.count; from++) {
    size_t state = state_of(problem, from % problem->phases, from / problem->phases);
    add_choice(&system, from, policy);
    system.firsts[from + 1] = system.arcs.count;
    normalise(&system, from);
    system.chances[from] = chances[state];
    host_tick(pool->host, 100);
  }
  system.chances[system.count] = 1;
  bool is_solved = solve(&system, patience);
  for (int i = 0; i < system.count; i++)
    chances[state_of(problem, i % problem->phases, i / problem->phases)] =
        fmin(system.chances[i], 1);
  pool_resize(pool, system.arcs.items, 0);
  pool_resize(pool, system.chances, 0);
  pool_resize(pool, system.firsts, 0);
  return is_solved;
}
