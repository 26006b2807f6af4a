#include "analysis/best_plan.h"

#include <stdlib.h>

/* A line bet that is up. */
typedef struct {
  int wager, stake, worth;
  unsigned stages; /* a bit for each that it can be in */
} Standing;

typedef ARRAY(Standing) Standings;

/* Where the play can be with some number of rolls left. */
typedef struct {
  bool *bare; /* by state */
  Standings standings;
} Reach;

typedef struct {
  const Best *best;
  const Problem *problem;
  PlanReader reader;
  int64_t rolls_left;
  const double *guide; /* the chances by which odds are chosen */
  PlanRow row;         /* that is still growing */
  bool has_row;
  Reach now, next;
} Lister;

static bool join_sizing(Sizing *row, Sizing next) {
  if (!row->sayings) *row = next;
  if (!next.sayings) return true;
  row->sayings &= next.sayings & ~(uint64_t)(next.amount == row->amount ? 0 : 1U << SAY_AMOUNT);
  return row->sayings != 0;
}

static void end_row(Lister *lister) {
  if (lister->has_row) lister->reader.take(lister->reader.self, &lister->row, lister->rolls_left);
  lister->has_row = false;
}

/* Adds a row for one worth, as part of the row before it if it can. */
static void add_row(Lister *lister, const PlanRow *row) {
  PlanRow joined = lister->row;
  bool joins = lister->has_row && joined.wager == row->wager && joined.phase == row->phase &&
               joined.is_up == row->is_up && join_sizing(&joined.stake, row->stake);
  for (int stage = 0; stage < POINTS; stage++)
    joins = joins && join_sizing(&joined.odds[stage], row->odds[stage]);
  joined.to = row->to;
  if (!joins) end_row(lister);
  lister->row = joins ? joined : *row;
  lister->has_row = true;
  host_tick(lister->best->pool->host, 100);
}

static OddsChoice size_odds(const Lister *lister, Standing bet, int stage, PlanRow *row) {
  const Problem *problem = lister->problem;
  const House *house = problem->question->house;
  const Wager *wager = &problem->wagers[bet.wager];
  const Odds *odds = &wager->stages[stage].odds;
  if (!odds->most) return (OddsChoice){0};
  OddsChoice choice =
      odds_choose(problem, wager, odds, ODDS_BEST, lister->guide, bet.stake, bet.worth);
  Cents flat = stake_amount(problem, wager, bet.stake);
  Cents amount = choice.steps * problem->question->step;
  Cents limit = house_odds_amount(house, &house->spots[wager->spot->odds],
                                  wager->stages[stage].point, flat, NULL);
  /* The last worth can stand for all above it, and "all" would not be the same there. */
  bool is_all = amount == worth_amount(problem, bet.worth) - flat && bet.worth < problem->size - 1;
  row->odds[stage] = (Sizing){amount, 1U << SAY_AMOUNT | (unsigned)is_all << SAY_ALL |
                                          (unsigned)(amount == limit) << SAY_MAX};
  return choice;
}

static PlanRow bare_row(const Lister *lister, Choice choice, int phase, int worth) {
  const Problem *problem = lister->problem;
  PlanRow row = {.phase = phase, .wager = choice.wager, .from = worth, .to = worth};
  if (choice.wager < 0) return row;
  const Wager *wager = &problem->wagers[choice.wager];
  Cents amount = stake_amount(problem, wager, choice.stake);
  Cents money = worth_amount(problem, worth);
  bool has_goal = problem->question->objective == OBJECTIVE_GOAL;
  bool is_all = amount == money && (has_goal || worth < problem->size - 1);
  bool is_rest = has_goal && amount == problem->top - money;
  row.stake = (Sizing){amount, 1U << SAY_AMOUNT | (unsigned)is_all << SAY_ALL |
                                   (unsigned)is_rest << SAY_REST};
  for (int stage = 0; stage < wager->stage_count && !lister->rolls_left; stage++)
    size_odds(lister, (Standing){choice.wager, choice.stake, worth, 0}, stage, &row);
  return row;
}

/* With no goal the last worth stands for all above it, which can lead to any worth above `to`. */
static void reach_bare(const Lister *lister, const double *phases, int from, int to) {
  const Problem *problem = lister->problem;
  int last = to;
  if (problem->question->objective != OBJECTIVE_GOAL) {
    to = (int)least(to, problem->size - 1);
    last = from == problem->size - 1 ? from : to;
  }
  for (int phase = 0; phase < problem->phases; phase++) {
    for (int worth = to; worth <= last && phases[phase] > 0; worth++)
      lister->next.bare[state_of(problem, phase, worth)] = true;
  }
}

/* Marks where one roll leads. */
static void follow(Lister *lister, Standing bet, int number, OddsChoice odds) {
  const Wager *wager = &lister->problem->wagers[bet.wager];
  const Stage *stage = &wager->stages[number];
  for (size_t i = 0; i < stage->roll.count; i++) {
    const Result *result = &stage->roll.items[i];
    int worth = bet.worth + stake_profit(lister->problem, wager, result->action, bet.stake);
    if (odds.steps && result->action->verdict == VERDICT_WIN) worth = odds.won;
    if (odds.steps && result->action->verdict == VERDICT_LOSE) worth = odds.lost;
    reach_bare(lister, result->to, bet.worth, worth);
  }
  bet.stages = 0;
  for (int i = 0; i < wager->stage_count; i++) bet.stages |= (unsigned)(stage->stays[i] > 0) << i;
  if (wager->is_held && bet.stages) *ARRAY_PUSH(lister->best->pool, lister->next.standings) = bet;
}

static void list_bare(Lister *lister, int64_t table) {
  const Problem *problem = lister->problem;
  for (int phase = 0; phase < problem->phases; phase++) {
    for (int worth = 0; worth < problem->size; worth++) {
      size_t state = state_of(problem, phase, worth);
      if (lister->rolls_left && !lister->now.bare[state]) continue;
      Choice choice = best_choices(lister->best, table)[state];
      PlanRow row = bare_row(lister, choice, phase, worth);
      add_row(lister, &row);
      if (!lister->rolls_left || choice.wager == LEAVE) continue;
      if (choice.wager == WAIT)
        reach_bare(lister, problem->turns[phase], worth, worth);
      else
        follow(lister, (Standing){choice.wager, choice.stake, worth, 0}, phase, (OddsChoice){0});
    }
  }
  end_row(lister);
}

static int compare_standings(const void *a, const void *b) {
  const Standing *one = a;
  const Standing *other = b;
  if (one->wager != other->wager) return one->wager - other->wager;
  return one->stake != other->stake ? one->stake - other->stake : one->worth - other->worth;
}

static void list_standings(Lister *lister) {
  Standings *all = &lister->now.standings;
  if (all->count) qsort(all->items, all->count, sizeof *all->items, compare_standings);
  for (size_t i = 0; i < all->count;) {
    Standing bet = all->items[i];
    for (; i < all->count && !compare_standings(&bet, &all->items[i]); i++)
      bet.stages |= all->items[i].stages;
    const Wager *wager = &lister->problem->wagers[bet.wager];
    PlanRow row = {.wager = bet.wager, .is_up = true, .from = bet.worth, .to = bet.worth};
    row.stake = (Sizing){stake_amount(lister->problem, wager, bet.stake), 1U << SAY_AMOUNT};
    for (int stage = 0; stage < wager->stage_count; stage++)
      if (bet.stages >> stage & 1) follow(lister, bet, stage, size_odds(lister, bet, stage, &row));
    add_row(lister, &row);
  }
  end_row(lister);
}

void best_list_plan(const Best *best, PlanReader reader) {
  const Problem *problem = &best->problem;
  Lister lister = {.best = best, .problem = problem, .reader = reader, .guide = best->chances};
  if (!problem->question->rolls) {
    list_bare(&lister, 1);
    return;
  }
  lister.now.bare = pool_resize(best->pool, NULL, state_count(problem) * sizeof(bool));
  lister.next.bare = pool_resize(best->pool, NULL, state_count(problem) * sizeof(bool));
  lister.now.bare[problem->start] = true;
  for (lister.rolls_left = problem->question->rolls; lister.rolls_left; lister.rolls_left--) {
    lister.guide = best_chances(best, lister.rolls_left - 1);
    list_bare(&lister, lister.rolls_left);
    list_standings(&lister);
    Reach spent = lister.now;
    memset(spent.bare, 0, state_count(problem) * sizeof(bool));
    spent.standings.count = 0;
    lister.now = lister.next;
    lister.next = spent;
  }
}
