#include "rules/moves.h"

static const Refusal ACCEPT = {.code = ACCEPTED};

/* The one place where cash is compared with a price, so that the turn records every comparison. */
static bool can_afford(Table *table, Cents price) {
  Turn *turn = &table->turn;
  if (price <= 0) return true;
  if (price > table->cash) {
    turn->shortfall = least(turn->shortfall, price - table->cash);
    return false;
  }
  turn->spare = least(turn->spare, table->cash - price);
  return true;
}

static Cents commission_due(const Table *table, int index, Cents amount) {
  const House *house = table->house;
  const Spot *spot = &house->spots[index];
  if (!spot->commission || !house->commission_up_front) return 0;
  Cents paid = house_commission(house, spot, table->bets[index].amount);
  return most(0, house_commission(house, spot, amount) - paid);
}

static Cents price_of(const Table *table, int spot, Cents amount) {
  return amount - table->bets[spot].amount + commission_due(table, spot, amount);
}

Cents move_odds_amount(const Table *table, int flat, const Ratio *multiple) {
  const House *house = table->house;
  const Spot *odds = &house->spots[house->spots[flat].odds];
  return house_odds_amount(house, odds, table->point, table->bets[flat].amount, multiple);
}

static bool is_open(Table *table, int index) {
  const Spot *spot = &table->house->spots[index];
  if (table->bets[index].locked) return false;
  if (spot_is_odds(spot)) return move_odds_amount(table, spot->flat, NULL) >= 0;
  switch (spot->when) {
    case WHEN_ANY: return true;
    case WHEN_COME_OUT: return !table->point;
    case WHEN_POINT: return table->point;
    case WHEN_NEW_SHOOTER: table->turn.reads |= READ_SEVEN_OUT; return table_has_new_shooter(table);
    case WHEN_AFTER_SEVEN:
      table->turn.reads |= READ_SUM;
      return !table->rolls || way_sum(table->last.way) == 7;
    default: return false;
  }
}

static bool is_contract(const Table *table, int spot) {
  Lock lock = table->house->spots[spot].lock;
  return lock == LOCK_ALWAYS || (lock == LOCK_ON_POINT && table->point) || table->bets[spot].locked;
}

Refusal move_check_open(Table *table, int spot) {
  return is_open(table, spot) ? ACCEPT
                              : (Refusal){REFUSED_CLOSED, spot, 0, table->bets[spot].locked};
}

Cents move_most(const Table *table, int index) {
  const Spot *spot = &table->house->spots[index];
  return spot_is_odds(spot) ? most(0, move_odds_amount(table, spot->flat, NULL)) : spot->max;
}

/* Every test of a new amount but that of funds. */
static inline Refusal check_terms(Table *table, int index, Cents amount) {
  const House *house = table->house;
  const Spot *spot = &house->spots[index];
  const Bet *bet = &table->bets[index];
  if (amount == bet->amount) return ACCEPT;
  if (amount > bet->amount && !is_open(table, index))
    return (Refusal){REFUSED_CLOSED, index, amount, bet->locked};
  if (amount < bet->amount && is_contract(table, index))
    return (Refusal){REFUSED_CONTRACT, index, amount, 0};
  if (!amount) return ACCEPT;
  if (amount % house->chip) return (Refusal){REFUSED_CHIP, index, amount, house->chip};
  if (amount < spot->min) return (Refusal){REFUSED_MIN, index, amount, spot->min};
  if (amount > spot->max) return (Refusal){REFUSED_MAX, index, amount, spot->max};
  if (spot_is_odds(spot) && amount > move_most(table, index))
    return (Refusal){REFUSED_ODDS, index, amount, move_most(table, index)};
  return ACCEPT;
}

Refusal move_check_bet(Table *table, int spot, Cents amount) {
  Refusal refusal = check_terms(table, spot, amount);
  if (refusal.code != ACCEPTED) return refusal;
  Cents price = price_of(table, spot, amount);
  return can_afford(table, price) ? ACCEPT : (Refusal){REFUSED_FUNDS, spot, amount, price};
}

static void pay_fee(Table *table, int spot, Cents amount) {
  Turn *turn = &table->turn;
  int at = 0;
  while (at < turn->fee_count && table->fees[at].spot != spot) at++;
  if (at == turn->fee_count) table->fees[turn->fee_count++] = (Fee){0, spot};
  table->fees[at].amount += amount;
  table->cash -= amount;
  table->wagered += amount;
}

/* Makes a bet that has been checked, and trims the odds behind it. */
static void make_bet(Table *table, int spot, Cents amount) {
  Cents commission = commission_due(table, spot, amount);
  if (commission) pay_fee(table, spot, commission);
  table_put(table, spot, amount);
  table->turn.lowest_cash = least(table->turn.lowest_cash, table->cash);

  int odds = table->house->spots[spot].odds;
  if (odds != NO_SPOT && table->bets[odds].amount)
    table_put(table, odds, least(table->bets[odds].amount, move_most(table, odds)));
}

Refusal move_bet(Table *table, int spot, Cents amount) {
  if (amount == table->bets[spot].amount) return ACCEPT;
  Refusal refusal = move_check_bet(table, spot, amount);
  if (refusal.code == ACCEPTED) make_bet(table, spot, amount);
  return refusal;
}

Refusal move_check_spread(Table *table, const Name *group, const Cents *amounts) {
  Refusal worst = ACCEPT;
  Cents total = 0;
  Cents price = 0;
  for (int i = 0; i < group->count; i++) {
    Refusal refusal = check_terms(table, group->members[i], amounts[i]);
    if (refusal.code < worst.code) worst = refusal;
    total += amounts[i];
    price += price_of(table, group->members[i], amounts[i]);
  }
  if (worst.code != ACCEPTED || can_afford(table, price)) return worst;
  return (Refusal){REFUSED_FUNDS, group->number, total, price};
}

Refusal move_spread(Table *table, const Name *group, const Cents *amounts) {
  Refusal refusal = move_check_spread(table, group, amounts);
  if (refusal.code != ACCEPTED) return refusal;
  for (int raising = 0; raising < 2; raising++) { /* lowering first frees cash for the rest */
    for (int i = 0; i < group->count; i++) {
      Cents up = table->bets[group->members[i]].amount;
      if (raising ? amounts[i] > up : amounts[i] < up)
        make_bet(table, group->members[i], amounts[i]);
    }
  }
  return ACCEPT;
}

Refusal move_take_down(Table *table, const uint16_t *spots, int count) {
  for (int i = 0; i < count; i++) {
    Refusal refusal = check_terms(table, spots[i], 0);
    if (refusal.code != ACCEPTED) return refusal;
  }
  for (int i = 0; i < count; i++)
    if (table->bets[spots[i]].amount) make_bet(table, spots[i], 0);
  return ACCEPT;
}

/* Moves in several steps keep the bets that they touch, to put them back if a step is refused.
 * Commission needs no undoing: only a last step pays any. */
static void keep(Table *table, int spot) {
  if (spot != NO_SPOT) table->saved[spot] = table->bets[spot];
}

static void put_back(Table *table, int spot) {
  if (spot == NO_SPOT) return;
  table_put(table, spot, table->saved[spot].amount);
  table->bets[spot] = table->saved[spot];
}

Refusal move_across(Table *table, int from, int to) {
  Cents stake = table->bets[from].amount;
  Cents total = stake + table->bets[to].amount;
  int odds = table->house->spots[from].odds;
  if (from == to || !stake) return ACCEPT;
  keep(table, from);
  keep(table, odds);
  Refusal refusal = move_bet(table, from, 0);
  if (refusal.code == ACCEPTED) refusal = move_bet(table, to, total);
  if (refusal.code == ACCEPTED) return refusal;
  put_back(table, from);
  put_back(table, odds);
  return refusal;
}

Refusal move_odds(Table *table, const int *flats, int count, const Ratio *multiple) {
  const Spot *spots = table->house->spots;
  Cents lowest_cash = table->turn.lowest_cash;
  Refusal worst = ACCEPT;
  for (int i = 0; i < count; i++) keep(table, spots[flats[i]].odds);
  for (int raising = 0; raising < 2; raising++) { /* lowering first frees cash for the rest */
    for (int i = 0; i < count; i++) {
      int odds = spots[flats[i]].odds;
      Cents amount = move_odds_amount(table, flats[i], multiple);
      if (amount < 0 || (amount > table->bets[odds].amount) != raising) continue;
      Refusal refusal = move_bet(table, odds, amount);
      if (refusal.code < worst.code) worst = refusal;
    }
  }
  if (worst.code == ACCEPTED) return worst;
  for (int i = 0; i < count; i++) put_back(table, spots[flats[i]].odds);
  table->turn.lowest_cash = lowest_cash;
  return worst;
}

Refusal move_call(Table *table, const uint16_t *spots, int count, Call call) {
  for (int i = 0; i < count && call == CALL_OFF; i++) {
    const Bet *bet = &table->bets[spots[i]];
    if (bet->amount && (!spot_can_be_called(&table->house->spots[spots[i]]) || bet->locked))
      return (Refusal){REFUSED_CONTRACT, spots[i], bet->amount, 1};
  }
  for (int i = 0; i < count; i++) {
    Bet *bet = &table->bets[spots[i]];
    if (bet->amount && spot_can_be_called(&table->house->spots[spots[i]]))
      bet->call = (uint8_t)call;
  }
  return ACCEPT;
}

Cents move_fit(Table *table, int index, Cents wanted) {
  const House *house = table->house;
  Cents unit = spot_proper_unit(&house->spots[index], table->point, house->chip);
  Cents limit = least(BET_LIMIT, move_most(table, index));
  int64_t low = (house->spots[index].min + unit - 1) / unit;
  int64_t high = least(wanted, limit) / unit;
  if (low * unit > limit) return 0;
  if (high >= low && can_afford(table, price_of(table, index, high * unit))) return high * unit;
  if (!can_afford(table, price_of(table, index, low * unit))) {
    table_note(table, NOTE_NOTHING_FITS, (Note){index, low * unit, 0});
    return 0;
  }
  if (high < low) return 0;
  while (high - low > 1) { /* in units: `low` is affordable, and `high` is not */
    int64_t middle = low + (high - low) / 2;
    if (can_afford(table, price_of(table, index, middle * unit)))
      low = middle;
    else
      high = middle;
  }
  return low * unit;
}
