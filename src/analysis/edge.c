/* The bet is placed again whenever it is decided. That makes a chain, whose long-run rates, taken
 * per decision, are the figures of one bet. Node 0 stands for the moment between two bets. */
#include "analysis/edge.h"

#include "analysis/chain.h"
#include "analysis/spread.h"
#include "rules/moves.h"

#include <string.h>

enum { EARNS_LOSS, EARNS_WAGERED, EARNS_BETS, EARNS_ROLLS, EARNS_PAYOUTS };
enum { FRACTION_NODES = 20000 }; /* past this, fractions take long and overflow anyway */

/* In rolls. Past this, a decision is so rare that the chain's rates may not have settled on it. */
static const double LONGEST_BET = 1e40;

typedef struct {
  const EdgeQuestion *question;
  Pool *pool;
  Table table;
  const Spot *spot;
  Cents stake, commission;
  bool sees_point, rounded;
  Chain chain;
  Interner nodes, payouts;
  Words key;
  BetSteps steps; /* kept only for a bet that is paid along the way */
} Study;

static void reject(const Study *s, const char *why) {
  host_fail(s->pool->host, FAULT_ERROR, "bet '%s': %s", s->spot->name, why);
}

/* Makes `stake` a multiple of what this spot and its odds need to be settled with no rounding. */
static Wide unrounded_stake(const Study *s, int index, Wide stake) {
  const House *house = s->table.house;
  const Spot *spot = &house->spots[index];
  for (int point = 0; point < POINTS; point++) {
    if (!line_has_point(&house->line, point)) continue;
    if (!point || spot_is_odds(spot))
      stake = common_multiple(stake, spot_proper_unit(spot, point, spot->commission ? 20 : 1));
    if (!s->question->with_odds || spot->odds == NO_SPOT) continue;
    const Spot *odds = &house->spots[spot->odds];
    Ratio pay = spot_first_pay(odds, point);
    const Ratio *times = s->question->multiple;
    if (!times) times = &house->odds[odds->number ? odds->number : point];
    if (pay.den) stake = common_multiple(stake, (Wide)pay.num * pay.den * times->den);
  }
  return stake;
}

static void choose_stake(Study *s) {
  const Machine *machine = s->spot->machine;
  Wide stake = unrounded_stake(s, s->question->spot, 1);
  for (int number = 0; number < POINTS; number++)
    if (s->spot->travels[number] != NO_SPOT)
      stake = unrounded_stake(s, s->spot->travels[number], stake);
  Cents largest = MONEY_LIMIT / 16;
  for (uint32_t i = 0; i < machine->action_count; i++) {
    Ratio pay = spot_pay(s->spot, &machine->actions[i]);
    if (pay.den) largest = least(largest, MONEY_LIMIT / 16 / (pay.num / pay.den + 1));
  }
  s->rounded = stake > largest; /* then by less than a double can show, but it is no fraction */
  s->stake = s->rounded ? largest : (Cents)stake;
}

/* The table holds one bet, and perhaps its odds. */
static int flat_bet(const Table *table) {
  return table->up[table->up_count > 1 && spot_is_odds(&table->house->spots[table->up[0]])];
}

static void add_odds(Study *s, int flat) {
  Table *table = &s->table;
  int odds = table->house->spots[flat].odds;
  Cents amount = odds == NO_SPOT ? -1 : move_odds_amount(table, flat, s->question->multiple);
  if (amount > 0 && amount > move_odds_amount(table, flat, NULL))
    reject(s, "those odds are over the house's limit; raise the 'odds' rule");
  if (amount > MONEY_LIMIT / 16) reject(s, "overflow: those odds are more than can be counted");
  if (amount > 0) table_put(table, odds, amount);
}

static uint32_t node_of_table(Study *s) {
  Table *table = &s->table;
  if (!s->sees_point) table->point = 0;
  if (s->question->with_odds) add_odds(s, flat_bet(table));
  for (int i = 0; i < table->up_count; i++) table->bets[table->up[i]].call = CALL_ON;
  s->key.count = 0;
  table_save(table, s->pool, &s->key);
  return intern(s->pool, &s->nodes, s->key.items, s->key.count);
}

static bool can_start_at(const Study *s, int point) {
  return point && (!spot_is_odds(s->spot) || spot_first_pay(s->spot, point).den);
}

static void add_step(Study *s, BetStep step) {
  if (s->spot->machine->pays_along) spread_add_step(s->pool, &s->steps, step);
}

static void add_start(Study *s, int point, uint64_t weight) {
  table_reset(&s->table, 0);
  s->table.point = point;
  table_put(&s->table, s->question->spot, s->stake);
  uint32_t node = node_of_table(s);
  chain_add_arc(&s->chain, node, weight);
  chain_add_reward(&s->chain, EARNS_BETS, weight);
  add_step(s, (BetStep){BETWEEN_BETS, node, 0, (double)weight});
}

/* A bet that needs a point starts on each as often as a come-out roll sets it. Any other starts
 * on a come-out roll. */
static void add_starts(Study *s) {
  const Dice *dice = s->question->dice;
  bool needs_point = s->spot->when == WHEN_POINT && s->sees_point;
  intern(s->pool, &s->nodes, NULL, 0);
  chain_add_node(&s->chain);
  for (int way = 0; way < WAYS; way++) {
    int point = needs_point ? s->table.house->line.steps[0][way].point : 0;
    if (!dice_weight(dice, way)) continue;
    if (!needs_point || can_start_at(s, point))
      add_start(s, point, dice_weight(dice, way));
    else
      chain_add_arc(&s->chain, BETWEEN_BETS, dice_weight(dice, way));
  }
  if (intern_count(&s->nodes) == 1) reject(s, "it needs a point, and these dice never set one");
}

static uint32_t number_payout(Study *s, Cents profit, int verdict) {
  uint64_t key[] = {(uint64_t)profit, verdict == VERDICT_RETURN ? VERDICT_PUSH : (uint64_t)verdict};
  return intern(s->pool, &s->payouts, key, 2);
}

static void add_roll(Study *s, uint32_t node, int way, uint64_t weight) {
  Table *table = &s->table;
  size_t length;
  const uint64_t *key = intern_key(&s->nodes, node, &length);
  table_load(table, key, length, 0);
  int watched = flat_bet(table);
  Cents before = table_worth(table);
  table_roll(table, (Throw)way, s->pool->host);
  const Settlement *result = table_settlement(table, watched);
  bool over = result && result->verdict >= VERDICT_RETURN;
  Cents commission = over ? s->commission : 0, profit = table_worth(table) - before - commission;
  chain_add_reward(&s->chain, EARNS_LOSS, -(Wide)profit * weight);
  chain_add_reward(&s->chain, EARNS_WAGERED, (Wide)(table->wagered + commission) * weight);
  if (over && !s->spot->machine->pays_along)
    chain_add_reward(&s->chain, EARNS_PAYOUTS + number_payout(s, profit, result->verdict), weight);
  uint32_t next = over ? BETWEEN_BETS : node_of_table(s);
  chain_add_arc(&s->chain, next, weight);
  add_step(s, (BetStep){node, next, profit, (double)weight});
}

static void explore(Study *s) {
  const Dice *dice = s->question->dice;
  bool sees_faces = s->table.house->line.sees_faces || s->spot->machine->sees_faces;
  uint64_t weights[WAYS] = {0};
  for (int way = 0; way < WAYS; way++)
    weights[sees_faces ? way : way_of_sum(way_sum(way))] += dice_weight(dice, way);
  add_starts(s);
  for (uint32_t node = 1; node < intern_count(&s->nodes); node++) {
    chain_add_node(&s->chain);
    chain_add_reward(&s->chain, EARNS_ROLLS, dice_total_weight(dice));
    for (int way = 0; way < WAYS; way++)
      if (weights[way]) add_roll(s, node, way, weights[way]);
    host_tick(s->pool->host, 200);
  }
}

static Spread totals_from(Study *s, double edge) {
  Spread totals = {0};
  double weight = (double)dice_total_weight(s->question->dice);
  if (!spread_follow(s->pool, &s->steps, weight, &totals))
    host_fail(s->pool->host, FAULT_ERROR,
              "bet '%s': its edge is %.10g, but its pays along the way come to too many "
              "totals to list; use craps.simulate for their spread",
              s->spot->name, edge);
  return totals;
}

static Spread payouts_from(Study *s, const Number *rates) {
  Spread payouts = {.keys = s->payouts};
  for (uint32_t id = 0; id < intern_count(&s->payouts); id++)
    *ARRAY_PUSH(s->pool, payouts.chances) = rates[EARNS_PAYOUTS + id].value;
  return payouts;
}

/* Scales the chances to a total of 1, and leaves out those too small for a double. */
static void list_payouts(const Study *s, const Spread *payouts, EdgeAnswer *answer) {
  double total = 0;
  for (size_t id = 0; id < payouts->chances.count; id++) total += payouts->chances.items[id];
  for (uint32_t id = 0; id < payouts->chances.count; id++) {
    const uint64_t *key = intern_key(&payouts->keys, id, NULL);
    Payout payout = {(Cents)key[0], (Verdict)key[1], payouts->chances.items[id] / total};
    if (payout.chance > 0) *ARRAY_PUSH(s->pool, answer->payouts) = payout;
  }
}

/* Unrounded pays are those of a table whose chip is a cent, with a stake that divides evenly. */
static void set_table(Study *s) {
  const EdgeQuestion *question = s->question;
  size_t size = sizeof(House) + (size_t)question->house->spot_count * sizeof(Spot);
  House *house = memcpy(pool_resize(s->pool, NULL, size), question->house, size);
  table_open(&s->table, house, pool_resize(s->pool, NULL, table_storage_size(house)), 0);
  s->spot = &house->spots[question->spot];
  s->sees_point = s->spot->machine->rows_per_state > 1;
  s->stake = question->amount;
  if (!s->stake) house->chip = 1, choose_stake(s);
  if (house->commission_up_front) s->commission = house_commission(house, s->spot, s->stake);
}

EdgeAnswer edge_of(const EdgeQuestion *question, Pool *pool) {
  Study s = {.question = question, .pool = pool, .chain.pool = pool};
  set_table(&s);
  explore(&s);
  if (chain_meeting_node(&s.chain) != BETWEEN_BETS)
    reject(&s, "with these dice it may never be decided");
  bool exact = !s.rounded && intern_count(&s.nodes) <= FRACTION_NODES;
  const Number *rates = chain_rates(&s.chain, BETWEEN_BETS, exact ? EARNS_BETS : 0);
  if (!rates || !(rates[EARNS_BETS].value * LONGEST_BET > rates[EARNS_ROLLS].value))
    reject(&s, "it takes too long to be decided for its edge to be solved; use craps.simulate");

  EdgeAnswer answer = {.rolls = rates[EARNS_ROLLS].value / rates[EARNS_BETS].value,
                       .stake = s.stake,
                       .edge = number_of(0, true)};
  if (rates[EARNS_WAGERED].value > 0)
    answer.edge = number_divide(rates[EARNS_LOSS], rates[EARNS_WAGERED]);
  Spread payouts =
      s.spot->machine->pays_along ? totals_from(&s, answer.edge.value) : payouts_from(&s, rates);
  list_payouts(&s, &payouts, &answer);
  return answer;
}
