#include "analysis/bellman.h"

/* Whether a bet is followed roll by roll while it is up, and not just to its end. */
static bool is_followed(const Problem *problem, const Wager *wager) {
  return wager->is_held && problem->question->rolls;
}

static bool has_odds(const Wager *wager) {
  for (int i = 0; i < wager->stage_count; i++)
    if (wager->stages[i].odds.most) return true;
  return false;
}

void bellman_open(Bellman *bellman, const Problem *problem, Pool *pool) {
  const BestQuestion *question = problem->question;
  *bellman = (Bellman){.problem = problem, .pool = pool};
  bellman->highest = pool_resize(pool, NULL, state_count(problem) * sizeof(double));
  bellman->row = pool_resize(pool, NULL, (size_t)problem->size * sizeof(double));
  bellman->cells =
      (double **)pool_resize(pool, NULL, (size_t)question->spot_count * sizeof(double *));
  size_t gains = 0;
  for (int i = 0; i < question->spot_count; i++) {
    const Wager *wager = &problem->wagers[i];
    if (is_followed(problem, wager))
      bellman->cells[i] =
          pool_resize(pool, NULL, wager->cells * (size_t)wager->stage_count * sizeof(double));
    else if (has_odds(wager) && wager->cells > gains)
      gains = wager->cells;
  }
  bellman->gains = pool_resize(pool, NULL, gains * sizeof(double));
}

/* The chance of success after a result that leaves this worth, times the chance of the result. */
static double result_chance(const Bellman *bellman, const double *to, int worth) {
  double sum = 0;
  for (int phase = 0; phase < bellman->problem->phases; phase++)
    sum += to[phase] * bellman->after[state_of(bellman->problem, phase, worth)];
  return sum;
}

/* Tabulates that for each result of a gamble, up to twice the size, which is the most that a worth
 * and a profit come to. */
static void mix(Bellman *bellman, const Gamble *gamble) {
  int size = bellman->problem->size;
  ARRAY_RESERVE(bellman->pool, bellman->mixes, 2 * (size_t)size * gamble->count);
  double *mixed = bellman->mixes.items;
  for (size_t i = 0; i < gamble->count; i++, mixed += 2 * (size_t)size) {
    for (int worth = 0; worth < 2 * size; worth++)
      mixed[worth] =
          worth > size ? mixed[size] : result_chance(bellman, gamble->items[i].to, worth);
  }
  host_tick(bellman->pool->host, size);
}

/* Adds the chance of the gamble that was mixed last, at each worth at which this stake is searched.
 */
static void add_gamble(const Bellman *bellman, const Wager *wager, const Gamble *gamble, int stake,
                       double *row) {
  const Problem *problem = bellman->problem;
  const Stake *range = &wager->stakes[stake];
  for (size_t i = 0; i < gamble->count; i++) {
    const double *mixed = bellman->mixes.items + 2 * (size_t)problem->size * i;
    int first = range->cost + stake_profit(problem, wager, gamble->items[i].action, stake);
    add_scaled(row, mixed + first, 1, (size_t)(range->end - range->cost));
  }
  host_tick(bellman->pool->host, 10 + (range->end - range->cost) / 4);
}

bool choice_can_gain(const Problem *problem, Choice choice, int phase) {
  const Wager *wager = &problem->wagers[choice.wager];
  const Gamble *gamble = wager_gamble(problem, wager, phase, false);
  for (size_t i = 0; i < gamble->count; i++)
    if (stake_profit(problem, wager, gamble->items[i].action, choice.stake) > 0) return true;
  return false;
}

/* Takes a choice at each worth from `first` to just under `end` where it is better. */
static void offer(const Bellman *bellman, Choice choice, int phase, int first, int end,
                  const double *row) {
  size_t state = state_of(bellman->problem, phase, first);
  double *highest = bellman->highest + state;
  for (int i = 0; i < end - first; i++) {
    if (row[i] <= highest[i]) continue;
    highest[i] = row[i];
    if (!is_better(row[i], bellman->chances[state + (size_t)i])) continue;
    bellman->chances[state + (size_t)i] = row[i];
    bellman->choices[state + (size_t)i] = choice;
  }
}

/* `gains`, if given, has what odds add in each cell. */
static void offer_stakes(Bellman *bellman, int number, int phase, const double *gains) {
  const Wager *wager = &bellman->problem->wagers[number];
  const Gamble *gamble = wager_gamble(bellman->problem, wager, phase, bellman->is_last);
  mix(bellman, gamble);
  for (int stake = 0; stake < wager->stake_count; stake++) {
    const Stake *range = &wager->stakes[stake];
    size_t bytes = (size_t)(range->end - range->cost) * sizeof(double);
    Choice choice = {number, stake};
    if (bellman->must_gain && !choice_can_gain(bellman->problem, choice, phase)) continue;
    if (gains)
      memcpy(bellman->row, gains + range->cell, bytes);
    else
      memset(bellman->row, 0, bytes);
    add_gamble(bellman, wager, gamble, stake, bellman->row);
    offer(bellman, choice, phase, range->cost, range->end, bellman->row);
  }
}

/* With no limit on rolls, the best odds on a point are the same before each of its rolls. */
static void offer_with_odds(Bellman *bellman, int number) {
  const Wager *wager = &bellman->problem->wagers[number];
  double *gains = memset(bellman->gains, 0, wager->cells * sizeof *gains);
  for (int i = 0; i < wager->stage_count; i++) {
    if (wager->stages[i].odds.most)
      odds_add_gains(bellman->problem, wager, &wager->stages[i].odds, bellman->after,
                     wager->stages[0].visits[i], gains, bellman->pool);
  }
  offer_stakes(bellman, number, 0, gains);
}

/* Replaces the chances of a bet that is up by what they come to on the rolls that leave it up. */
static void keep_stays(const Wager *wager, double *cells) {
  enum { BLOCK = 256 };
  double before[POINTS][BLOCK];
  for (size_t first = 0; first < wager->cells; first += BLOCK) {
    size_t count = (size_t)least(BLOCK, (int64_t)(wager->cells - first));
    for (int i = 0; i < wager->stage_count; i++)
      memcpy(before[i], cells + (size_t)i * wager->cells + first, count * sizeof *cells);
    for (int i = 0; i < wager->stage_count; i++) {
      double *now = cells + (size_t)i * wager->cells + first;
      memset(now, 0, count * sizeof *now);
      for (int k = 0; k < wager->stage_count; k++)
        if (wager->stages[i].stays[k] > 0)
          add_scaled(now, before[k], wager->stages[i].stays[k], count);
    }
  }
}

/* The odds of the last roll stay up in the run-out, for as long as their point does. */
static double odds_rolls(const Bellman *bellman, const Wager *wager, int stage) {
  double leaves = wager->stages[stage].ends;
  for (int i = 0; i < wager->stage_count; i++)
    leaves += i == stage ? 0 : wager->stages[stage].stays[i];
  return bellman->is_last ? 1 / leaves : 1;
}

static void offer_followed(Bellman *bellman, int number) {
  const Wager *wager = &bellman->problem->wagers[number];
  double *cells = bellman->cells[number];
  keep_stays(wager, cells); /* for the last roll they are still 0 */
  for (int i = 0; i < wager->stage_count; i++) {
    const Stage *stage = &wager->stages[i];
    const Gamble *gamble = bellman->is_last ? &stage->decision : &stage->roll;
    double *own = cells + (size_t)i * wager->cells;
    mix(bellman, gamble);
    for (int stake = 0; stake < wager->stake_count; stake++)
      add_gamble(bellman, wager, gamble, stake, own + wager->stakes[stake].cell);
    if (stage->odds.most)
      odds_add_gains(bellman->problem, wager, &stage->odds, bellman->after,
                     odds_rolls(bellman, wager, i), own, bellman->pool);
  }
  for (int stake = 0; stake < wager->stake_count; stake++) {
    const Stake *range = &wager->stakes[stake];
    offer(bellman, (Choice){number, stake}, 0, range->cost, range->end, cells + range->cell);
  }
}

static void offer_waiting(const Bellman *bellman, int phase) {
  const Problem *problem = bellman->problem;
  for (int worth = problem->waits_from; worth < problem->size; worth++)
    bellman->row[worth] = result_chance(bellman, problem->turns[phase], worth);
  offer(bellman, (Choice){WAIT, 0}, phase, problem->waits_from, problem->size,
        bellman->row + problem->waits_from);
}

void bellman_step(Bellman *bellman) {
  const Problem *problem = bellman->problem;
  const BestQuestion *question = problem->question;
  for (size_t state = 0; state < state_count(problem); state++) {
    bellman->highest[state] = bellman->chances[state] = 0;
    bellman->choices[state] = (Choice){LEAVE, 0};
  }
  for (int number = 0; number < question->spot_count; number++) {
    const Wager *wager = &problem->wagers[number];
    for (int phase = 0; phase < problem->phases && wager->stake_count; phase++) {
      if (!(wager->open >> phase & 1)) continue;
      if (is_followed(problem, wager))
        offer_followed(bellman, number);
      else if (has_odds(wager))
        offer_with_odds(bellman, number);
      else
        offer_stakes(bellman, number, phase, NULL);
    }
  }
  bool has_goal = question->objective == OBJECTIVE_GOAL;
  for (int phase = 0; phase < problem->phases; phase++) {
    /* With one phase, to wait changes nothing but the rolls that are left. */
    if (has_goal && problem->phases > 1 && !bellman->must_bet) offer_waiting(bellman, phase);
    size_t beyond = state_of(problem, phase, problem->size);
    bellman->chances[beyond] = has_goal ? 1 : bellman->chances[beyond - 1];
  }
}

static double choice_chance(const Bellman *bellman, Choice choice, int phase, int worth) {
  const Problem *problem = bellman->problem;
  const Wager *wager = &problem->wagers[choice.wager];
  const Stake *range = &wager->stakes[choice.stake];
  if (is_followed(problem, wager))
    return bellman->cells[choice.wager][range->cell + (size_t)(worth - range->cost)];
  const Gamble *gamble = wager_gamble(problem, wager, phase, bellman->is_last);
  double sum = 0;
  for (size_t i = 0; i < gamble->count; i++) {
    int profit = stake_profit(problem, wager, gamble->items[i].action, choice.stake);
    sum += result_chance(bellman, gamble->items[i].to, worth + profit);
  }
  for (int i = 0; i < wager->stage_count; i++) {
    const Odds *odds = &wager->stages[i].odds;
    if (odds->most)
      sum += wager->stages[0].visits[i] *
             odds_choose(problem, wager, odds, ODDS_BEST, bellman->after, choice.stake, worth).gain;
  }
  return sum;
}

/* Takes this amount of this bet, if it is searched here and is as good as any other choice. */
static bool try_amount(const Bellman *bellman, int number, Cents amount, int phase, int worth) {
  const Problem *problem = bellman->problem;
  const Wager *wager = &problem->wagers[number];
  size_t state = state_of(problem, phase, worth);
  Cents above = amount - wager->least;
  Cents stake = above / problem->question->step;
  if (above < 0 || above % problem->question->step || stake >= wager->stake_count) return false;
  if (worth < wager->stakes[stake].cost || worth >= wager->stakes[stake].end) return false;
  Choice choice = {number, (int)stake};
  if (choice.wager == bellman->choices[state].wager &&
      choice.stake == bellman->choices[state].stake)
    return true;
  /* With no limit on rolls, choices that cannot gain could go round in a circle for ever. */
  if (!problem->question->rolls && !choice_can_gain(problem, choice, phase)) return false;
  double chance = choice_chance(bellman, choice, phase, worth);
  if (is_better(bellman->highest[state], chance)) return false;
  bellman->choices[state] = choice;
  bellman->chances[state] = chance;
  return true;
}

void bellman_simplify(Bellman *bellman) {
  const Problem *problem = bellman->problem;
  bool has_goal = problem->question->objective == OBJECTIVE_GOAL;
  for (int phase = 0; phase < problem->phases; phase++) {
    const Choice *choices = bellman->choices + state_of(problem, phase, 0);
    for (int worth = 1; worth < problem->size; worth++) {
      Choice below = choices[worth - 1];
      if (below.wager < 0 || choices[worth].wager == LEAVE) continue;
      Cents before = stake_amount(problem, &problem->wagers[below.wager], below.stake);
      Cents all = worth_amount(problem, worth);
      Cents rest = has_goal ? problem->top - all : 0;
      /* With no goal, a tie is no reason to risk more than the least stake. */
      bool was_all = before == all - problem->unit && (has_goal || below.stake > 0);
      bool was_rest = before == rest + problem->unit;
      const Cents amounts[] = {was_all ? all : 0, was_rest ? rest : 0, before, rest,
                               has_goal ? all : 0};
      for (size_t i = 0; i < sizeof amounts / sizeof *amounts; i++)
        if (try_amount(bellman, below.wager, amounts[i], phase, worth)) break;
      host_tick(bellman->pool->host, 100);
    }
  }
}
