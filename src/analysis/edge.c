/* The bet is placed again whenever it is decided. That makes a chain, whose long-run rates, taken
 * per decision, are the figures of one bet. Node 0 stands for the moment between two bets. */
#include "analysis/edge.h"

#include "analysis/chain.h"

#include <string.h>

enum { EARNS_LOSS, EARNS_WAGERED, EARNS_BETS, EARNS_ROLLS, EARNS_PAYOUTS };
enum { FRACTION_NODES = 20000 }; /* past this, fractions take long and overflow anyway */

/* In rolls. Past this, a decision is so rare that the chain's rates may not have settled on it. */
static const double LONGEST_BET = 1e40;

/* No stake, and no win on one, may be more: a roll's profit is the sum of a few such. */
static const Cents LARGEST_STAKE = MONEY_LIMIT / 16;

/* A node: where the bet stands. The point is 0 for a bet to which it makes no difference. */
typedef struct {
  uint16_t spot, state, point;
  uint16_t is_locked; /* by a roll that it has seen */
} Position;

_Static_assert(sizeof(Position) == sizeof(uint64_t), "a position is interned as one word");

typedef struct {
  const EdgeQuestion *question;
  Pool *pool;
  const House *house;
  const Spot *spot;
  Cents stake, commission; /* the commission is what is paid up front */
  bool sees_point, rounded, keeps_steps;
  Chain chain;
  Interner nodes, payouts;
  BetSteps steps;
} Study;

static void reject(const Study *s, const char *why) {
  host_fail(s->pool->host, FAULT_ERROR, "bet '%s': %s", s->spot->name, why);
}

/* Makes `stake` a multiple of what this spot and its odds need to be settled with no rounding. */
static Wide unrounded_stake(const Study *s, int index, Wide stake) {
  const House *house = s->house;
  const Spot *spot = &house->spots[index];
  Cents unit = spot->commission ? house->commission_rate.den : 1;
  for (int point = 0; point < POINTS; point++) {
    if (!line_has_point(&house->line, point)) continue;
    if (!point || spot_is_odds(spot))
      stake = common_multiple(stake, spot_proper_unit(spot, point, unit));
    if (!s->question->with_odds || spot->odds == NO_SPOT) continue;
    const Spot *odds = &house->spots[spot->odds];
    Ratio pay = spot_first_pay(odds, point);
    Ratio times =
        s->question->multiple ? *s->question->multiple : house_odds_limit(house, odds, point);
    if (pay.den) stake = common_multiple(stake, (Wide)pay.num * pay.den * times.den);
  }
  return stake;
}

static void choose_stake(Study *s) {
  const Machine *machine = s->spot->machine;
  Wide stake = unrounded_stake(s, s->question->spot, 1);
  for (int number = 0; number < POINTS; number++)
    if (s->spot->travels[number] != NO_SPOT)
      stake = unrounded_stake(s, s->spot->travels[number], stake);
  Cents largest = LARGEST_STAKE;
  for (uint32_t i = 0; i < machine->action_count; i++) {
    Ratio pay = machine->actions[i].pay;
    if (pay.den) largest = least(largest, LARGEST_STAKE / (pay.num / pay.den + 1));
  }
  s->rounded = stake > largest; /* then by less than a double can show, but it is no fraction */
  s->stake = s->rounded ? largest : (Cents)stake;
}

/* Unrounded pays are those of a house whose chip is a cent, with a stake that divides evenly. That
 * stake is no real sum, so no limit in money applies to it. */
static const House *unrounded_house(const House *real, Pool *pool) {
  size_t size = sizeof(House) + (size_t)real->spot_count * sizeof(Spot);
  House *house = memcpy(pool_resize(pool, NULL, size), real, size);
  house->chip = 1;
  house->max_pay = MONEY_LIMIT + 1;
  for (int i = 0; i < house->spot_count; i++) {
    house->spots[i].min = 0;
    house->spots[i].max = MONEY_LIMIT;
  }
  return house;
}

/* The odds that lie behind the bet, or 0. */
static Cents odds_at(const Study *s, Position at) {
  int index = s->house->spots[at.spot].odds;
  if (!s->question->with_odds || index == NO_SPOT) return 0;
  const Spot *odds = &s->house->spots[index];
  Cents amount = house_odds_amount(s->house, odds, at.point, s->stake, s->question->multiple);
  if (amount > 0 && amount > house_odds_amount(s->house, odds, at.point, s->stake, NULL))
    reject(s, "those odds are over the house's limit; raise the 'odds' rule");
  if (amount > LARGEST_STAKE) reject(s, "overflow: those odds are more than can be counted");
  return most(amount, 0);
}

static uint32_t node_at(Study *s, Position at) {
  uint64_t key;
  if (!s->sees_point) at.point = 0;
  memcpy(&key, &at, sizeof key);
  return intern(s->pool, &s->nodes, &key, 1);
}

static bool can_start_at(const Study *s, int point) {
  return point && (!spot_is_odds(s->spot) || spot_first_pay(s->spot, point).den);
}

static void add_step(Study *s, BetStep step, uint64_t weight) {
  chain_add_arc(&s->chain, step.to, weight);
  step.weight = (double)weight;
  if (s->keeps_steps) spread_add_step(s->pool, &s->steps, step);
}

static void add_start(Study *s, int point, uint64_t weight) {
  Position start = {.spot = (uint16_t)s->question->spot, .point = (uint16_t)point};
  add_step(s, (BetStep){.to = node_at(s, start), .payout = NO_PAYOUT}, weight);
  chain_add_reward(&s->chain, EARNS_BETS, weight);
}

/* Unless the point is given, a bet that needs one starts on each as often as a come-out roll sets
 * it, and any other starts on a come-out roll. */
static void add_starts(Study *s) {
  const Dice *dice = s->question->dice;
  int given = s->question->point;
  if (given && !(can_start_at(s, given) && machine_can_arise(s->spot->machine, 0, given)))
    reject(s, "it is never in its first state while that point is on");
  bool needs_point = !given && s->spot->when == WHEN_POINT && s->sees_point;
  intern(s->pool, &s->nodes, NULL, 0);
  chain_add_node(&s->chain);
  for (int way = 0; way < WAYS; way++) {
    int point = needs_point ? s->house->line.steps[0][way].point : given;
    if (!dice_weight(dice, way)) continue;
    if (!needs_point || can_start_at(s, point))
      add_start(s, point, dice_weight(dice, way));
    else
      chain_add_arc(&s->chain, BETWEEN_BETS, dice_weight(dice, way));
  }
  if (intern_count(&s->nodes) == 1) reject(s, "it needs a point, and these dice never set one");
}

static const Action *action_at(const Spot *spot, uint32_t state, int point, int way) {
  return &spot->machine->actions[machine_row(spot->machine, state, point)[way]];
}

/* Returns the profit on one stake, and counts what is wagered. */
static Cents settle(Study *s, const Spot *spot, const Action *action, Cents stake,
                    uint64_t weight) {
  Cents profit = house_profit(s->house, spot, action, stake);
  if (profit > MONEY_LIMIT) reject(s, "overflow: it pays more money than can be counted");
  if (verdict_decides(action->verdict))
    chain_add_reward(&s->chain, EARNS_WAGERED, (Wide)stake * weight);
  return profit;
}

static void add_roll(Study *s, uint32_t node, Position at, Cents odds, int way, uint64_t weight) {
  const Spot *spot = &s->house->spots[at.spot];
  const Action *action = action_at(spot, at.state, at.point, way);
  BetStep step = {.from = node, .payout = NO_PAYOUT, .verdict = action->verdict};
  step.profit = settle(s, spot, action, s->stake, weight);
  if (odds) {
    const Spot *behind = &s->house->spots[spot->odds];
    step.profit += settle(s, behind, action_at(behind, 0, at.point, way), odds, weight);
  }
  Position next = {.spot = at.spot, .point = s->house->line.steps[at.point][way].point};
  if (verdict_keeps(step.verdict)) {
    next.state = (uint16_t)action->next;
    next.is_locked = spot->lock == LOCK_ONCE_SEEN;
    step.to = node_at(s, next);
  } else if (step.verdict == VERDICT_TRAVEL) {
    next.spot = (uint16_t)spot->travels[action->next];
    step.to = node_at(s, next);
  } else {
    if (step.verdict == VERDICT_RETURN) step.verdict = VERDICT_PUSH;
    step.profit -= s->commission;
    chain_add_reward(&s->chain, EARNS_WAGERED, (Wide)s->commission * weight);
  }
  if (step.verdict == VERDICT_PAY || step.to == BETWEEN_BETS) {
    uint64_t key[] = {(uint64_t)step.profit, step.verdict, action->outcome};
    step.payout = intern(s->pool, &s->payouts, key, 3);
    chain_add_reward(&s->chain, EARNS_PAYOUTS + step.payout, weight);
    chain_add_reward(&s->chain, EARNS_LOSS, -(Wide)step.profit * weight);
  }
  add_step(s, step, weight);
}

/* Adds the weight of each way to that of the first with the same effect, so that only those need be
 * settled. Odds follow the line, and the bet's own action then tells what the line did. */
static void pool_ways(const Study *s, Position at, uint64_t weights[WAYS]) {
  const uint32_t *row = machine_row(s->house->spots[at.spot].machine, at.state, at.point);
  const LineStep *steps = s->house->line.steps[at.point];
  struct {
    uint64_t effect;
    int way;
  } firsts[WAYS];
  int count = 0;
  for (int way = 0; way < WAYS; way++) {
    uint64_t weight = dice_weight(s->question->dice, way), effect = row[way];
    if (s->sees_point) effect = effect << 16 | (uint64_t)steps[way].point << 8 | steps[way].outcome;
    weights[way] = 0;
    if (!weight) continue;
    int i = 0;
    while (i < count && firsts[i].effect != effect) i++;
    if (i == count) {
      firsts[count].effect = effect;
      firsts[count++].way = way;
    }
    weights[firsts[i].way] += weight;
  }
}

static void explore(Study *s) {
  add_starts(s);
  for (uint32_t node = 1; node < intern_count(&s->nodes); node++) {
    Position at;
    uint64_t weights[WAYS];
    memcpy(&at, intern_key(&s->nodes, node, NULL), sizeof at);
    pool_ways(s, at, weights);
    Cents odds = odds_at(s, at);
    chain_add_node(&s->chain);
    chain_add_reward(&s->chain, EARNS_ROLLS, dice_total_weight(s->question->dice));
    for (int way = 0; way < WAYS; way++)
      if (weights[way]) add_roll(s, node, at, odds, way, weights[way]);
    host_tick(s->pool->host, 50);
  }
}

/* Scales the counts so that the chances of the endings come to 1. */
static void scale(Payouts *payouts) {
  double total = 0;
  for (size_t i = 0; i < payouts->count; i++)
    if (payouts->items[i].verdict != VERDICT_PAY) total += payouts->items[i].count;
  for (size_t i = 0; i < payouts->count; i++) payouts->items[i].count /= total;
}

/* Returns the endings, with those that differ only in their outcome's name as one. */
static Spread list_payouts(const Study *s, const Number *rates, Payouts *payouts) {
  Spread ended = {0};
  for (uint32_t id = 0; id < intern_count(&s->payouts); id++) {
    const uint64_t *key = intern_key(&s->payouts, id, NULL);
    double rate = rates[EARNS_PAYOUTS + id].value;
    *ARRAY_PUSH(s->pool, *payouts) = (Payout){(Cents)key[0], (Verdict)key[1], (int)key[2], rate};
    spread_add_chance(s->pool, &ended, key[0], key[1], rate);
  }
  scale(payouts);
  return ended;
}

static void list_totals(const Study *s, const Spread *ended, Payouts *totals) {
  for (uint32_t id = 0; id < ended->chances.count; id++) {
    const uint64_t *key = intern_key(&ended->keys, id, NULL);
    *ARRAY_PUSH(s->pool, *totals) =
        (Payout){(Cents)key[0], (Verdict)key[1], 0, ended->chances.items[id]};
  }
  scale(totals);
}

static void follow(Study *s, EdgeAnswer *answer) {
  bool along = s->spot->machine->pays_along;
  Course course = {.pool = s->pool,
                   .steps = &s->steps,
                   .roll_weight = (double)dice_total_weight(s->question->dice),
                   .pays_along = along};
  if (s->question->for_design) {
    answer->products = spread_products(&course, (uint32_t)answer->payouts.count);
    if (!answer->products) reject(s, "it takes too long to be decided for a search of its pays");
    return;
  }
  Spread ended = {0};
  int longest = s->question->longest;
  answer->lengths = pool_resize(s->pool, NULL, (size_t)(longest + 1) * sizeof *answer->lengths);
  if (!spread_follow(&course, &ended, longest, answer->lengths))
    host_fail(s->pool->host, FAULT_ERROR,
              "bet '%s': its edge is %.10g, but %s; use {craps.simulate}", s->spot->name,
              answer->edge.value,
              along ? "its pays along the way come to too many totals to list"
                    : "it takes too long to be decided for its lengths to be listed");
  if (along) list_totals(s, &ended, &answer->totals);
}

static Study open_study(const EdgeQuestion *question, Pool *pool) {
  Study s = {.question = question, .pool = pool, .chain.pool = pool, .stake = question->amount};
  s.house = s.stake ? question->house : unrounded_house(question->house, pool);
  s.spot = &s.house->spots[question->spot];
  s.sees_point = s.spot->machine->rows_per_state > 1;
  s.keeps_steps = s.spot->machine->pays_along || question->longest;
  if (!s.stake) choose_stake(&s);
  if (s.house->commission_up_front) s.commission = house_commission(s.house, s.spot, s.stake);
  return s;
}

EdgeAnswer edge_of(const EdgeQuestion *question, Pool *pool) {
  Study s = open_study(question, pool);
  explore(&s);
  if (chain_meeting_node(&s.chain) != BETWEEN_BETS)
    reject(&s, "with these dice it may never be decided");
  bool exact = !s.rounded && !question->for_design && intern_count(&s.nodes) <= FRACTION_NODES;
  const Number *rates = chain_rates(&s.chain, BETWEEN_BETS, exact ? EARNS_BETS : 0);
  if (!rates || !(rates[EARNS_BETS].value * LONGEST_BET > rates[EARNS_ROLLS].value))
    reject(&s, "it takes too long to be decided for its edge to be solved; use {craps.simulate}");

  EdgeAnswer answer = {.edge = number_of(0, true),
                       .rolls = rates[EARNS_ROLLS].value / rates[EARNS_BETS].value,
                       .wagered =
                           rates[EARNS_WAGERED].value / rates[EARNS_BETS].value / (double)s.stake,
                       .stake = s.stake};
  if (rates[EARNS_WAGERED].value > 0)
    answer.edge = number_divide(rates[EARNS_LOSS], rates[EARNS_WAGERED]);
  Spread ended = list_payouts(&s, rates, &answer.payouts);
  if (!s.spot->machine->pays_along) list_totals(&s, &ended, &answer.totals);
  if (s.keeps_steps) follow(&s, &answer);
  return answer;
}
