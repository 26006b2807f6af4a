#include "rules/table.h"

#include <string.h>

size_t table_storage_size(const House *house) {
  return (size_t)house->spot_count * (2 * sizeof(Bet) + 2 * sizeof(Settlement) + sizeof(uint16_t));
}

void table_open(Table *table, const House *house, void *storage, Cents bankroll) {
  size_t count = (size_t)house->spot_count;
  *table = (Table){.house = house, .bets = storage};
  table->saved = table->bets + count;
  table->settled = (Settlement *)(table->saved + count);
  table->settling = table->settled + count;
  table->up = (uint16_t *)(table->settling + count);
  table_reset(table, bankroll);
}

void table_reset(Table *table, Cents bankroll) {
  for (int i = 0; i < table->up_count; i++) table->bets[table->up[i]] = (Bet){0};
  table->up_count = table->settled_count = table->point = 0;
  table->cash = table->shooter_start = bankroll;
  table->staked = table->wagered = table->rolls = table->shooter_rolls = 0;
  table->shooter = 1;
  table_begin_turn(table);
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
    for (int i = 0; i < table->up_count; i++) up[kept] = up[i], kept += up[i] != spot;
    table->up_count = kept;
  }
  table->cash -= amount - bet->amount;
  table->staked += amount - bet->amount;
  *bet = amount ? (Bet){amount, bet->state, bet->call, bet->locked} : (Bet){0};
}

static bool is_working(const Table *table, int spot) {
  int call = table->bets[spot].call;
  return call == CALL_DEFAULT ? table->point || !table->house->spots[spot].sleeps : call == CALL_ON;
}

static inline const Action *action_for(const Table *table, int spot, int way) {
  const Machine *machine = table->house->spots[spot].machine;
  return &machine->actions[machine_row(machine, table->bets[spot].state, table->point)[way]];
}

static void refuse_to_guess(const Table *table, Roll roll, Host *host) {
  uint64_t ways = throw_ways(roll.thrown);
  for (int i = 0; i < table->up_count; i++) {
    int spot = table->up[i];
    for (int way = 0; way < WAYS && is_working(table, spot); way++) {
      if (ways >> way & 1 && action_for(table, spot, way) != action_for(table, spot, roll.way))
        host_fail(host, FAULT_ERROR,
                  "only the total %d was written, but '%s' depends on the faces, "
                  "which are never guessed",
                  way_sum(way), table->house->spots[spot].name);
    }
  }
}

static Cents profit_of(const House *house, const Spot *spot, const Action *action, Cents stake) {
  if (action->verdict == VERDICT_LOSE) { /* what is handed back rounds down, like a pay */
    Ratio kept = {action->pay.den - action->pay.num, action->pay.den};
    return (kept.num ? money_pay(stake, kept, house->chip) : 0) - stake;
  }
  if (!verdict_pays((int)action->verdict)) return 0;
  Cents win = money_pay(stake, spot_pay(spot, action), house->chip);
  if (!spot->commission || house->commission_up_front || win > MONEY_LIMIT) return win;
  return win - least(win, house_commission(house, spot, stake));
}

/* Works out what the roll does to each bet, against the table as it stands; returns how many it
 * affects. */
static int judge(const Table *table, Roll roll, Host *host) {
  const House *house = table->house;
  Wide worth = table_worth(table);
  int count = 0;
  for (int i = 0; i < table->up_count; i++) {
    int index = table->up[i];
    const Spot *spot = &house->spots[index];
    Cents stake = table->bets[index].amount;
    Settlement result = {.stake = stake, .spot = (uint16_t)index, .verdict = VERDICT_RETURN};
    if (is_working(table, index)) {
      const Action *action = action_for(table, index, roll.way);
      if (action->verdict == VERDICT_STAY && action->next == table->bets[index].state &&
          spot->lock != LOCK_ONCE_SEEN)
        continue;
      result.verdict = (uint8_t)action->verdict, result.next = action->next;
      result.profit = profit_of(house, spot, action, stake);
      worth += most(result.profit, 0);
    } else if (!spot_is_odds(spot) || action_for(table, index, roll.way)->verdict == VERDICT_STAY) {
      continue; /* but odds that are off are handed back when their point is over */
    }
    table->settling[count++] = result;
  }
  if (worth > MONEY_LIMIT)
    host_fail(host, FAULT_ERROR, "overflow: this roll pays more money than can be counted");
  return count;
}

static void settle(Table *table, const Settlement *result) {
  const Spot *spot = &table->house->spots[result->spot];
  Bet *bet = &table->bets[result->spot];
  bool paid_for = spot->commission && table->house->commission_up_front;
  table->cash += result->profit;
  if (verdict_decides(result->verdict)) table->wagered += result->stake;
  if (verdict_keeps(result->verdict)) {
    bet->state = (uint16_t)result->next, bet->locked = spot->lock == LOCK_ONCE_SEEN;
  } else if (result->verdict == VERDICT_WIN && spot->stays_up && !paid_for) {
    bet->state = 0, bet->locked = false;
  } else {
    table_put(table, result->spot, 0);
  }
}

void table_roll(Table *table, Throw thrown, Host *host) {
  const House *house = table->house;
  Roll roll = thrown < WAYS ? line_roll(&house->line, table->point, thrown)
                            : line_throw(&house->line, table->point, thrown, host);
  if (thrown >= WAYS) refuse_to_guess(table, roll, host);
  int count = judge(table, roll, host);

  Settlement *results = table->settling;
  table->settling = table->settled, table->settled = results, table->settled_count = count;
  for (int i = 0; i < count; i++) settle(table, &results[i]);
  for (int i = 0; i < count; i++) {
    if (results[i].verdict != VERDICT_TRAVEL) continue;
    int to = house->spots[results[i].spot].travels[results[i].next];
    table_put(table, to, table->bets[to].amount + results[i].stake);
  }

  table->last = roll, table->point = roll.next_point;
  table->rolls++, table->shooter_rolls++;
  if (roll_is_seven_out(roll))
    table->shooter++, table->shooter_rolls = 0, table->shooter_start = table_worth(table);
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

void table_save(const Table *table, Pool *pool, Words *key) {
  ARRAY_RESERVE(pool, *key, key->count + 1 + 2 * (size_t)table->up_count);
  key->items[key->count++] = (uint64_t)table->point;
  for (int i = 0; i < table->up_count; i++) {
    const Bet *bet = &table->bets[table->up[i]];
    key->items[key->count++] = (uint64_t)bet->amount;
    key->items[key->count++] = table->up[i] | (uint64_t)bet->state << 16 |
                               (uint64_t)bet->call << 32 | (uint64_t)bet->locked << 40;
  }
}

void table_load(Table *table, const uint64_t *words, size_t length, Cents cash) {
  table_reset(table, cash);
  table->point = (int)words[0];
  for (size_t i = 1; i < length; i += 2) {
    uint64_t rest = words[i + 1];
    uint16_t spot = (uint16_t)rest;
    table->bets[spot] =
        (Bet){(Cents)words[i], (uint16_t)(rest >> 16), (uint8_t)(rest >> 32), rest >> 40};
    table->up[table->up_count++] = spot;
    table->staked += (Cents)words[i];
  }
}
