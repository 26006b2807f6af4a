/* Let every bet lose, on average, at least a `toll` for each dollar that it wins gross. A play that
 * gains G with chance P must win G gross, so its mean loss is at least toll P G. With a bankroll of
 * B that loss is also at most B - P (B + G). So P is at most B / (B + G (1 + toll)). */
#include "analysis/ceiling.h"

#include <math.h>

/* A mean gain under this part of the stake is rounding: the bet is fair. */
#define FAIR 1e-14
#define MOST_TOLL 1e12

/* So many stakes of a bet are tried one by one, since rounding makes some of them cheap. */
enum { STAKES_TRIED = 20000 };

enum { HALVINGS = 100, MOST_PASSES = 10000 };

static double ratio_value(Ratio ratio) { return (double)ratio.num / (double)ratio.den; }

/* With `slack` added to each result. */
static double stake_toll(const House *house, const Wager *wager, const Gamble *gamble, Cents stake,
                         Cents slack) {
  double net = 0;
  double gross = 0;
  for (size_t i = 0; i < gamble->count; i++) {
    const Result *result = &gamble->items[i];
    if (result->action->verdict == VERDICT_STAY) continue;
    Cents profit = wager_profit(house, wager, result->action, stake) + slack;
    net += result->chance * (double)profit;
    gross += result->chance * (double)most(profit, 0);
  }
  if (net > FAIR * (double)stake) return -1;
  return gross > 0 ? fmax(-net, 0) / gross : MOST_TOLL;
}

/* Rounding is worth under a chip on a pay and on a commission, and relatively less on a larger
 * stake. So the last stake tried, with two chips added, stands for all above it. */
static double plain_toll(const Problem *problem, const Wager *wager, Host *host) {
  const House *house = problem->question->house;
  Cents limit = least(wager->spot->max, problem->top);
  double toll = MOST_TOLL;
  for (const Stage *stage = wager->stages; stage < wager->stages + wager->stage_count; stage++) {
    const Gamble *gamble = wager->is_held ? &stage->decision : &stage->roll;
    Cents stake = (wager->spot->min + house->chip - 1) / house->chip * house->chip;
    for (int tried = 0; stake <= limit && tried < STAKES_TRIED; tried++, stake += house->chip)
      toll = fmin(toll, stake_toll(house, wager, gamble, stake, 0));
    if (stake <= limit) toll = fmin(toll, stake_toll(house, wager, gamble, stake, 2 * house->chip));
    host_tick(host, STAKES_TRIED);
    if (stage == wager->stages && wager->spot->machine->rows_per_state == 1) break;
  }
  return toll;
}

/* The mean of net + toll * gross that one roll brings to odds of 1, with pays not rounded. */
static double odds_margin(const Odds *odds, double toll) {
  return odds->flat_win ? odds->wins * ratio_value(odds->pay) * (1 + toll) - odds->loses : 0;
}

/* The same for a flat bet of 1, with all the odds that it takes or with none. */
static double roll_margin(const House *house, const Wager *wager, const Stage *stage, double toll) {
  double margin = 0;
  for (size_t i = 0; i < stage->roll.count; i++) {
    const Result *result = &stage->roll.items[i];
    if (result->action->verdict == VERDICT_LOSE)
      margin -= result->chance * ratio_value(result->action->pay);
    if (result->action->verdict == VERDICT_WIN)
      margin += result->chance * ratio_value(result->action->pay) * (1 + toll);
  }
  if (!stage->odds.flat_win) return margin;
  const Spot *odds = &house->spots[wager->spot->odds];
  double multiple = ratio_value(house_odds_limit(house, odds, stage->point));
  if (odds->lays) multiple /= ratio_value(stage->odds.pay);
  multiple = fmin(multiple, (double)odds->max / (double)wager->spot->min);
  return margin + multiple * fmax(0, odds_margin(&stage->odds, toll));
}

/* And for the whole life of a line bet, which is taken down wherever that is allowed and better. */
static double line_margin(const House *house, const Wager *wager, double toll) {
  double margins[POINTS] = {0};
  bool changed = true;
  for (int pass = 0; changed && pass < MOST_PASSES; pass++) {
    changed = false;
    for (int i = wager->stage_count - 1; i >= 0; i--) {
      const Stage *stage = &wager->stages[i];
      double margin = roll_margin(house, wager, stage, toll);
      for (int k = 0; k < wager->stage_count; k++)
        margin += k == i ? 0 : stage->stays[k] * margins[k];
      margin /= 1 - stage->stays[i];
      if (i > 0 && wager->spot->lock == LOCK_NEVER) margin = fmax(margin, 0);
      changed |= margin != margins[i];
      margins[i] = margin;
    }
  }
  return margins[0];
}

/* A line bet has no commission, so rounding can only make it dearer. */
static double line_toll(const House *house, const Wager *wager) {
  if (line_margin(house, wager, 0) > FAIR) return -1;
  double low = 0;
  double high = MOST_TOLL;
  for (int i = 0; i < HALVINGS; i++) {
    double middle = (low + high) / 2;
    *(line_margin(house, wager, middle) > 0 ? &high : &low) = middle;
  }
  return low;
}

double goal_ceiling(const Problem *problem, Host *host) {
  const BestQuestion *question = problem->question;
  double toll = MOST_TOLL;
  for (int i = 0; i < question->spot_count; i++) {
    const Wager *wager = &problem->wagers[i];
    toll = fmin(toll, wager->is_line ? line_toll(question->house, wager)
                                     : plain_toll(problem, wager, host));
  }
  double bankroll = (double)question->bankroll;
  return toll < 0 ? -1 : bankroll / (bankroll + (double)question->win_goal * (1 + toll));
}

static double stake_loss(const Problem *problem, const Wager *wager, int phase, int stake) {
  const BestQuestion *question = problem->question;
  const Gamble *gamble = wager_gamble(problem, wager, phase, false);
  Cents amount = stake_amount(problem, wager, stake);
  double loss = 0;
  for (size_t i = 0; i < gamble->count; i++)
    loss -= gamble->items[i].chance *
            (double)wager_profit(question->house, wager, gamble->items[i].action, amount);
  for (int i = 0; i < wager->stage_count; i++) {
    const Odds *odds = &wager->stages[i].odds;
    if (odds->most)
      loss -= wager->stages[0].visits[i] * fmax(0, odds_margin(odds, 0)) * odds->most[stake] *
              (double)question->step;
  }
  return loss - FAIR * (double)amount;
}

double least_loss(const Problem *problem) {
  double loss = INFINITY;
  for (int i = 0; i < problem->question->spot_count; i++) {
    const Wager *wager = &problem->wagers[i];
    for (int phase = 0; phase < problem->phases; phase++) {
      if (!(wager->open >> phase & 1) || !wager_gamble(problem, wager, phase, false)->count)
        continue;
      for (int stake = 0; stake < wager->stake_count; stake++)
        loss = fmin(loss, stake_loss(problem, wager, phase, stake));
    }
  }
  return loss;
}
