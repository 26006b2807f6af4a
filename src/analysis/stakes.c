#include "analysis/stakes.h"

#include <math.h>

/* Past these a search is out of reach by far, and sums of a few worths still fit in an int. */
enum { STAKE_LIMIT = 1 << 19, SIZE_LIMIT = 1 << 27 };

/* Policy iteration takes about so many sweeps. */
enum { SWEEPS = 10 };

static Cents round_up(Cents amount, Cents unit) { return (amount + unit - 1) / unit * unit; }

static Cents cost_of(const Problem *problem, const Wager *wager, Cents stake) {
  return stake + wager_fee(problem->question->house, wager, stake);
}

static bool is_legal(const Wager *wager, Cents stake) {
  return stake <= least(wager->spot->max, BET_LIMIT);
}

/* The most that the least stake, made again and again, can lose in all the rolls, but for a chance
 * of about 1e-16. This is only a guess; what it leaves out goes into the gap. */
static double likely_loss(const Problem *problem, const Wager *wager) {
  const double DEVIATIONS = 8.5;
  const double SPARE_STAKES = 12; /* for rare losses, whose tail is not a normal one */
  const Stage *stage = &wager->stages[0];
  double mean = 0;
  double square = 0;
  double rolls_each = 0;
  for (size_t i = 0; i < stage->decision.count; i++) {
    const Result *result = &stage->decision.items[i];
    double profit =
        (double)wager_profit(problem->question->house, wager, result->action, wager->least);
    mean += result->chance * profit;
    square += result->chance * profit * profit;
  }
  for (int i = 0; i < wager->stage_count; i++) rolls_each += stage->visits[i];
  double bets = (double)problem->question->rolls / fmax(rolls_each, 1);
  return bets * fmax(-mean, 0) + DEVIATIONS * sqrt(bets * square) +
         SPARE_STAKES * (double)wager->least;
}

/* Enough to keep a bet up on every roll. Unless one bet is always open, any may be needed. */
static Cents price_of_lasting(Problem *problem) {
  double rolls = (double)problem->question->rolls;
  double cheapest = (double)BOTTOMLESS;
  double dearest = 0;
  for (int i = 0; i < problem->question->spot_count; i++) {
    const Wager *wager = &problem->wagers[i];
    if (!is_legal(wager, wager->least)) continue;
    double all_lost = rolls * (double)wager->least;
    dearest = fmax(dearest, all_lost);
    if (wager->open == (1U << problem->phases) - 1)
      cheapest = fmin(cheapest, wager->is_line || wager->spot->machine->rows_per_state == 1
                                    ? fmin(all_lost, likely_loss(problem, wager))
                                    : all_lost);
  }
  problem->is_top_a_guess = cheapest < dearest;
  return (Cents)fmin(cheapest, dearest);
}

static Cents find_top(Problem *problem) {
  const BestQuestion *question = problem->question;
  switch (question->objective) {
    case OBJECTIVE_LAST: return price_of_lasting(problem);
    case OBJECTIVE_AHEAD: return price_of_lasting(problem) + question->bankroll + 1;
    default: return question->bankroll + question->win_goal;
  }
}

/* The greatest amount that divides the step and all that can be won or lost. A coarse step can so
 * leave far fewer worths than there are chips. */
static Cents find_unit(const Problem *problem) {
  const BestQuestion *question = problem->question;
  const House *house = question->house;
  Wide unit = question->step;
  if (house->max_pay <= MONEY_LIMIT) unit = wide_gcd(unit, house->max_pay);
  for (const Wager *wager = problem->wagers; wager < problem->wagers + question->spot_count;
       wager++) {
    for (const Stage *stage = wager->stages; stage < wager->stages + wager->stage_count; stage++) {
      /* What odds win repeats, but for whole chips, after as many steps as their pay's divisor. */
      for (int steps = 1; stage->odds.flat_win && steps <= stage->odds.pay.den; steps++)
        unit = wide_gcd(unit, money_pay(steps * question->step, stage->odds.pay, house->chip));
      for (int stake = 0; stake < wager->stake_count && unit > house->chip; stake++) {
        Cents amount = stake_amount(problem, wager, stake);
        for (size_t i = 0; i < stage->roll.count; i++) {
          Cents profit = house_profit(house, wager->spot, stage->roll.items[i].action, amount);
          unit = wide_gcd(unit, profit < 0 ? -profit : profit);
        }
        unit = wide_gcd(unit, wager_fee(house, wager, amount));
      }
    }
  }
  return (Cents)unit;
}

/* The least that this stake wins, if it wins. */
static int least_win(const Problem *problem, const Wager *wager, int stake) {
  int win = problem->size;
  for (const Stage *stage = wager->stages; stage < wager->stages + wager->stage_count; stage++) {
    for (size_t i = 0; i < stage->roll.count; i++) {
      const Action *action = stage->roll.items[i].action;
      if (verdict_pays((int)action->verdict) && action->pay.num)
        win = (int)least(win, stake_profit(problem, wager, action, stake));
    }
  }
  return win;
}

/* Cuts the stakes down to those that are searched at some worth, and stores them if it can. */
static void walk_stakes(const Problem *problem, Wager *wager) {
  int end = problem->size;
  int count = 0;
  wager->cells = 0;
  for (; count < wager->stake_count; count++) {
    Cents cost = cost_of(problem, wager, stake_amount(problem, wager, count)) / problem->unit;
    if (cost >= end) break;
    if (wager->stakes) wager->stakes[count] = (Stake){(int)cost, end, wager->cells};
    wager->cells += (size_t)(end - cost);
    end = (int)least(end, problem->size - least_win(problem, wager, count));
  }
  wager->stake_count = count;
}

static int most_odds(const Problem *problem, const Wager *wager, const Stage *stage, int stake) {
  const House *house = problem->question->house;
  Cents amount = house_odds_amount(house, &house->spots[wager->spot->odds], stage->point,
                                   stake_amount(problem, wager, stake), NULL);
  return (int)(least(least(amount, BET_LIMIT) / problem->unit, problem->size) / problem->step);
}

/* The sliding maximum looks at odds as far as twice the size; see odds_search.c. */
static int odds_amounts(const Problem *problem) {
  return (2 * problem->size + LANES) / problem->step + 1;
}

static bool takes_odds(const Problem *problem, const Wager *wager, const Stage *stage) {
  return stage->odds.flat_win && wager->stake_count &&
         most_odds(problem, wager, stage, wager->stake_count - 1) > 0;
}

/* The weights are nanoseconds on an ordinary processor of 2020, to within a factor of two. */
static void add_effort(const Problem *problem, const Wager *wager, double *work, double *grids) {
  double cells = (double)wager->cells;
  bool is_followed = wager->is_held && problem->question->rolls; /* stage by stage */
  bool has_odds = false;
  for (int i = 0; i < wager->stage_count; i++) {
    const Stage *stage = &wager->stages[i];
    if (is_followed || wager->open >> i & 1)
      *work += (cells + 20.0 * wager->stake_count + (double)problem->size * problem->phases) *
               (0.5 * (double)stage->roll.count + 1);
    if (!takes_odds(problem, wager, stage)) continue;
    int window = most_odds(problem, wager, stage, wager->stake_count / 2);
    *work += cells * (2 + 0.7 * (double)least(window, 2 * stage->odds.pay.den));
    has_odds = true;
  }
  if (is_followed) *grids += cells * wager->stage_count;
  if (!is_followed && has_odds) *grids = fmax(*grids, cells);
}

static Effort count_effort(Problem *problem, Effort effort) {
  const BestQuestion *question = problem->question;
  double states = ((double)problem->size + 1) * problem->phases;
  double work = 30 * states;
  double grids = 0;
  double stakes = 0;
  size_t results = 2;
  for (Wager *wager = problem->wagers; wager < problem->wagers + question->spot_count; wager++) {
    walk_stakes(problem, wager);
    add_effort(problem, wager, &work, &grids);
    stakes += wager->stake_count;
    for (int i = 0; i < wager->stage_count; i++) {
      const Stage *stage = &wager->stages[i];
      results = (size_t)most((int64_t)results,
                             most((int64_t)stage->roll.count, (int64_t)stage->decision.count));
    }
  }
  /* For each state: every roll's chance and choice; or a policy's transitions, and its plan. */
  double each = question->rolls ? 16 * ((double)question->rolls + 4) : 1200;
  if (!question->rolls) work += 1000 * states;
  effort.seconds = 1e-9 * work * (question->rolls ? 1.5 * (double)question->rolls : SWEEPS);
  effort.bytes = 8 * grids + 64 * stakes + each * states +
                 (16 * (double)results + 300) * problem->size +
                 (double)question->spot_count * (sizeof(Wager) + 16384);
  return effort;
}

Effort problem_measure(Problem *problem) {
  const BestQuestion *question = problem->question;
  Effort effort = {.seconds = INFINITY, .bytes = INFINITY};
  for (int i = 0; i < question->spot_count; i++)
    problem->wagers[i].least = round_up(problem->wagers[i].spot->min, question->step);
  problem->top = find_top(problem);
  int64_t stakes = 0;
  for (Wager *wager = problem->wagers; wager < problem->wagers + question->spot_count; wager++) {
    Cents limit = least(least(wager->spot->max, BET_LIMIT), problem->top + question->step);
    int64_t count = limit < wager->least ? 0 : (limit - wager->least) / question->step + 1;
    Cents finest = round_up(wager->spot->min, question->house->chip);
    bool is_lost = !is_legal(wager, wager->least) ||
                   (wager->least > question->bankroll && finest <= question->bankroll);
    effort.drops_a_bet |= is_lost && is_legal(wager, finest);
    effort.has_a_bet |= is_legal(wager, wager->least);
    wager->stake_count = (int)least(count, STAKE_LIMIT);
    stakes += least(count, STAKE_LIMIT);
  }
  if (stakes >= STAKE_LIMIT) return effort;
  Cents unit = find_unit(problem);
  Cents spare = question->bankroll % unit;
  Cents size = round_up(most(problem->top - spare, 0), unit) / unit;
  size += question->objective != OBJECTIVE_GOAL; /* there the top too has a choice to make */
  if (size > SIZE_LIMIT) return effort;
  problem->unit = unit;
  problem->spare = spare;
  problem->size = (int)size;
  problem->step = (int)least(question->step / unit, size + 1); /* if more, no stake is affordable */
  problem->start = (int)least(question->bankroll / unit, size - 1);
  problem->waits_from =
      (int)least(round_up(most(question->house->min - spare, 0), unit) / unit, size);
  return count_effort(problem, effort);
}

static void list_odds(const Problem *problem, const Wager *wager, Stage *stage, Pool *pool) {
  const House *house = problem->question->house;
  Cents step = problem->question->step;
  Odds *odds = &stage->odds;
  Cents least_odds = most(house->spots[wager->spot->odds].min, 1);
  odds->least = (int)least(round_up(least_odds, step) / step, problem->size);
  odds->most = pool_resize(pool, NULL, (size_t)wager->stake_count * sizeof(int));
  for (int i = 0; i < wager->stake_count; i++) odds->most[i] = most_odds(problem, wager, stage, i);
  odds->gains = pool_resize(pool, NULL, (size_t)odds_amounts(problem) * sizeof(int));
  for (int i = 0; i < odds_amounts(problem); i++)
    odds->gains[i] =
        (int)least(money_pay(i * step, odds->pay, house->chip) / problem->unit, problem->size);
}

void problem_list_stakes(Problem *problem, Pool *pool) {
  for (int i = 0; i < problem->question->spot_count; i++) {
    Wager *wager = &problem->wagers[i];
    wager->stakes = pool_resize(pool, NULL, (size_t)wager->stake_count * sizeof(Stake));
    walk_stakes(problem, wager);
    for (Stage *stage = wager->stages; stage < wager->stages + wager->stage_count; stage++) {
      if (takes_odds(problem, wager, stage)) list_odds(problem, wager, stage, pool);
    }
  }
}

Cents problem_round_part(const Problem *problem, int parts) {
  static const int ROUND[] = {1, 2, 5};
  for (Cents scale = problem->question->house->chip;; scale *= 10) {
    for (size_t i = 0; i < sizeof ROUND / sizeof *ROUND; i++)
      if (ROUND[i] * scale * parts >= problem->top) return ROUND[i] * scale;
  }
}
