#include "rules/table.h"

#include <string.h>

size_t table_storage_size(const House *house) {
  size_t each = 2 * sizeof(Bet) + 2 * sizeof(Settlement) + sizeof(Fee) + sizeof(uint16_t);
  return (size_t)house->spot_count * each;
}

void table_open(Table *table, const House *house, void *storage, Cents bankroll) {
  size_t count = (size_t)house->spot_count;
  *table = (Table){.house = house, .bets = storage};
  table->saved = table->bets + count;
  table->settled = (Settlement *)(table->saved + count);
  table->settling = table->settled + count;
  table->fees = (Fee *)(table->settling + count);
  table->up = (uint16_t *)(table->fees + count);
  table_reset(table, bankroll);
}

void table_reset(Table *table, Cents bankroll) {
  for (int i = 0; i < table->up_count; i++) table->bets[table->up[i]] = (Bet){0};
  table->up_count = table->settled_count = table->point = 0;
  table->cash = table->shooter_start = bankroll;
  table->staked = table->wagered = table->rolls = table->shooter_rolls = 0;
  table->shooter = 1;
  table->rounded = table->has_presses = false;
  table_begin_turn(table);
}

void table_join(Table *table, const Table *other) {
  table->point = other->point;
  table->rolls = other->rolls;
  table->shooter = other->shooter;
  table->shooter_rolls = other->shooter_rolls;
  table->last = other->last;
}

void table_copy(Table *table, const Table *other) {
  table_reset(table, other->cash);
  table_join(table, other);
  table->staked = other->staked;
  table->shooter_start = other->shooter_start;
  table->rounded = other->rounded;
  table->has_presses = other->has_presses;
  table->up_count = other->up_count;
  for (int i = 0; i < other->up_count; i++) {
    table->up[i] = other->up[i];
    table->bets[other->up[i]] = other->bets[other->up[i]];
  }
  table->settled_count = other->settled_count;
  memcpy(table->settled, other->settled, (size_t)other->settled_count * sizeof(Settlement));
}

void table_put(Table *table, int spot, Cents amount) {
  Bet *bet = &table->bets[spot];
  uint16_t *up = table->up;
  if (amount && !bet->amount) {
    int at = table->up_count++;
    for (; at && up[at - 1] > spot; at--) up[at] = up[at - 1];
    up[at] = (uint16_t)spot;
  } else if (!amount && bet->amount) {
    int kept = 0;
    for (int i = 0; i < table->up_count; i++) {
      up[kept] = up[i];
      kept += up[i] != spot;
    }
    table->up_count = kept;
  }
  table->cash -= amount - bet->amount;
  table->staked += amount - bet->amount;
  bet->amount = amount;
  if (!amount) *bet = (Bet){0};
}

static inline const Action *action_for(const Table *table, int spot, int way) {
  const Machine *machine = table->house->spots[spot].machine;
  return &machine->actions[machine_row(machine, table->bets[spot].state, table->point)[way]];
}

bool table_can_decide(const Table *table, int spot) {
  for (int way = 0; way < WAYS && table_is_working(table, spot); way++)
    if (action_for(table, spot, way)->verdict != VERDICT_STAY) return true;
  return false;
}

static void refuse_to_guess(const Table *table, Roll roll, Host *host) {
  uint64_t ways = throw_ways(roll.thrown);
  for (int i = 0; i < table->up_count; i++) {
    int spot = table->up[i];
    for (int way = 0; way < WAYS && table_is_working(table, spot); way++) {
      if (ways >> way & 1 && action_for(table, spot, way) != action_for(table, spot, roll.way))
        host_fail(host, FAULT_ERROR,
                  "only the total %d was written, but '%s' depends on the faces, "
                  "which are never guessed",
                  way_sum(way), table->house->spots[spot].name);
    }
  }
}

/* A win that was cut to the house's most does not count. The first test spares nearly every win a
 * division. */
static bool is_rounded(const House *house, Ratio pay, Cents stake, Cents profit) {
  Wide owed = (Wide)stake * pay.num;
  return (Wide)profit * pay.den != owed && owed < (Wide)house->max_pay * pay.den &&
         owed % ((Wide)pay.den * house->chip) != 0;
}

inline Settlement table_result_of(const House *house, int index, const Action *action,
                                  Cents stake) {
  const Spot *spot = &house->spots[index];
  Cents profit = house_profit(house, spot, action, stake);
  bool pays = verdict_pays((int)action->verdict);
  return (Settlement){.stake = stake,
                      .profit = profit,
                      .next = action->next,
                      .spot = (uint16_t)index,
                      .verdict = (uint8_t)action->verdict,
                      .rounded = pays && is_rounded(house, action->pay, stake, profit)};
}

/* Works out what a way does to each bet, against the table as it stands, into `settling`. False if
 * it pays more than can be counted. */
static inline bool judge(Table *table, int way) {
  const House *house = table->house;
  Wide worth = table_worth(table);
  int count = 0;
  for (int i = 0; i < table->up_count; i++) {
    int index = table->up[i];
    const Spot *spot = &house->spots[index];
    Cents stake = table->bets[index].amount;
    Settlement result = {.stake = stake, .spot = (uint16_t)index, .verdict = VERDICT_RETURN};
    if (table_is_working(table, index)) {
      const Action *action = action_for(table, index, way);
      if (action->verdict == VERDICT_STAY && action->next == table->bets[index].state &&
          spot->lock != LOCK_ONCE_SEEN)
        continue;
      result = table_result_of(house, index, action, stake);
      worth += most(result.profit, 0);
    } else if (!spot_is_odds(spot) || action_for(table, index, way)->verdict == VERDICT_STAY) {
      continue; /* but odds that are off are handed back when their point is over */
    }
    table->settling[count++] = result;
  }
  table->settling_count = count;
  return worth <= MONEY_LIMIT;
}

Roll table_judge(Table *table, Throw thrown, Host *host) {
  const Line *line = &table->house->line;
  Roll roll = thrown < WAYS ? line_roll(line, table->point, thrown)
                            : line_throw(line, table->point, thrown, host);
  if (thrown >= WAYS) refuse_to_guess(table, roll, host);
  if (!judge(table, roll.way)) host_fail(host, FAULT_ERROR, ROLL_OVERFLOW);
  return roll;
}

Cents table_preview(Table *table, int way) {
  if (!judge(table, way)) return MONEY_LIMIT + 1;
  Cents change = 0;
  for (int i = 0; i < table->settling_count; i++) change += table->settling[i].profit;
  return change;
}

static void settle(Table *table, const Settlement *result) {
  const Spot *spot = &table->house->spots[result->spot];
  Bet *bet = &table->bets[result->spot];
  bool paid_for = spot->commission && table->house->commission_up_front;
  table->cash += result->profit;
  table->rounded |= result->rounded;
  if (verdict_decides(result->verdict)) table->wagered += result->stake;
  if (verdict_keeps(result->verdict)) {
    bet->state = (uint16_t)result->next;
    bet->locked = spot->lock == LOCK_ONCE_SEEN;
  } else if (result->verdict == VERDICT_WIN && spot->stays_up && !paid_for) {
    *bet = (Bet){.amount = bet->amount, .call = bet->call};
  } else {
    table_put(table, result->spot, 0);
  }
}

/* A press is remembered over one roll, and no more. */
static void age_presses(Table *table) {
  table->has_presses = false;
  for (int i = 0; i < table->up_count; i++) {
    Bet *bet = &table->bets[table->up[i]];
    if (bet->pressed_earlier) bet->pressed_from = 0;
    bet->pressed_earlier = bet->pressed_from != 0;
    table->has_presses |= bet->pressed_earlier;
  }
}

void table_settle(Table *table, Roll roll) {
  Settlement *results = table->settling;
  int count = table->settled_count = table->settling_count;
  table->settling = table->settled;
  table->settled = results;
  table->rounded = table->in_turn = false;
  for (int i = 0; i < count; i++) settle(table, &results[i]);
  for (int i = 0; i < count; i++) {
    if (results[i].verdict != VERDICT_TRAVEL) continue;
    int to = table->house->spots[results[i].spot].travels[results[i].next];
    table_put(table, to, table->bets[to].amount + results[i].stake);
  }
  if (table->has_presses) age_presses(table);

  table->last = roll;
  table->point = roll.next_point;
  table->rolls++;
  table->shooter_rolls++;
  if (!roll_is_seven_out(roll)) return;
  table->shooter++;
  table->shooter_rolls = 0;
  table->shooter_start = table_worth(table);
}

__attribute__((flatten)) void table_roll(Table *table, Throw thrown, Host *host) {
  table_settle(table, table_judge(table, thrown, host));
}

const Settlement *table_settlement(const Table *table, int spot) {
  for (int i = 0; i < table->settled_count; i++)
    if (table->settled[i].spot == spot) return &table->settled[i];
  return NULL;
}

void table_begin_run_out(Table *table) {
  for (int i = table->up_count - 1; i >= 0; i--)
    if (table->house->spots[table->up[i]].stays_up) table_put(table, table->up[i], 0);
}

bool table_sees_faces(const Table *table) {
  bool sees = table->house->line.sees_faces;
  for (int i = 0; i < table->up_count; i++)
    sees |= table->house->spots[table->up[i]].machine->sees_faces;
  return sees;
}

/* A bet is saved as its amount, then a word with its spot and these, then any `pressed_from`. */
enum { STATE_BIT = 16, CALL_BIT = 32, LOCKED_BIT = 40, PRESSED_BIT, EARLIER_BIT };

void table_save(const Table *table, Pool *pool, Words *key) {
  ARRAY_RESERVE(pool, *key, key->count + 1 + 3 * (size_t)table->up_count);
  key->items[key->count++] = (uint64_t)table->point;
  for (int i = 0; i < table->up_count; i++) {
    const Bet *bet = &table->bets[table->up[i]];
    uint64_t rest = table->up[i] | (uint64_t)bet->state << STATE_BIT |
                    (uint64_t)bet->call << CALL_BIT | (uint64_t)bet->locked << LOCKED_BIT;
    bool pressed = bet->pressed_from && !(bet->pressed_earlier && table->in_turn);
    if (pressed) rest |= UINT64_C(1) << PRESSED_BIT | (uint64_t)bet->pressed_earlier << EARLIER_BIT;
    key->items[key->count++] = (uint64_t)bet->amount;
    key->items[key->count++] = rest;
    if (pressed) key->items[key->count++] = (uint64_t)bet->pressed_from;
  }
}

void table_save_results(const Table *table, Pool *pool, Words *key) {
  ARRAY_RESERVE(pool, *key, key->count + 2 * (size_t)table->settled_count);
  for (const Settlement *s = table->settled; s < table->settled + table->settled_count; s++) {
    if (s->verdict == VERDICT_STAY) continue;
    uint64_t number = s->verdict == VERDICT_TRAVEL ? s->next : 0;
    key->items[key->count++] = s->spot | (uint64_t)s->verdict << 16 | number << 24;
    key->items[key->count++] = (uint64_t)s->profit;
  }
}

void table_load(Table *table, const uint64_t *words, size_t length, Cents cash) {
  table_reset(table, cash);
  table->point = (int)words[0];
  for (size_t i = 1; i < length;) {
    Cents amount = (Cents)words[i++];
    uint64_t rest = words[i++];
    uint16_t spot = (uint16_t)rest;
    bool pressed = rest >> PRESSED_BIT & 1;
    table->bets[spot] = (Bet){.amount = amount,
                              .pressed_from = pressed ? (Cents)words[i++] : 0,
                              .state = (uint16_t)(rest >> STATE_BIT),
                              .call = (uint8_t)(rest >> CALL_BIT),
                              .locked = rest >> LOCKED_BIT & 1,
                              .pressed_earlier = rest >> EARLIER_BIT & 1};
    table->has_presses |= pressed;
    table->up[table->up_count++] = spot;
    table->staked += amount;
  }
}
