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
  int number = odds->number ? odds->number : table->point;
  Cents stake = table->bets[flat].amount;
  if (!stake || !number) return -1;
  Ratio pay = spot_first_pay(odds, table->point),
        times = multiple ? *multiple : house->odds[number];
  if (!pay.den) return -1;
  if (!odds->lays) pay = (Ratio){1, 1};
  Cents amount =
      money_scale(stake, (Wide)times.num * pay.den, (Wide)times.den * pay.num, house->chip);
  return amount > MONEY_LIMIT ? MONEY_LIMIT - MONEY_LIMIT % house->chip : amount;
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

static Cents least_bet(const House *house, const Spot *spot) {
  return spot->has_minimum ? most(house->min, house->chip) : house->chip;
}

static Cents most_bet(const Table *table, const Spot *spot) {
  return spot_is_odds(spot) ? move_odds_amount(table, spot->flat, NULL) : table->house->max;
}

static Refusal check_bet(Table *table, int index, Cents amount) {
  const House *house = table->house;
  const Spot *spot = &house->spots[index];
  const Bet *bet = &table->bets[index];
  if (amount > bet->amount && !is_open(table, index))
    return (Refusal){REFUSED_CLOSED, index, amount, bet->locked};
  if (amount < bet->amount && is_contract(table, index))
    return (Refusal){REFUSED_CONTRACT, index, amount, 0};
  if (!amount) return ACCEPT;
  if (amount % house->chip) return (Refusal){REFUSED_CHIP, index, amount, house->chip};
  if (amount < least_bet(house, spot))
    return (Refusal){REFUSED_MIN, index, amount, least_bet(house, spot)};
  Cents limit = most_bet(table, spot);
  if (amount > limit)
    return (Refusal){spot_is_odds(spot) ? REFUSED_ODDS : REFUSED_MAX, index, amount, limit};
  Cents price = price_of(table, index, amount);
  return can_afford(table, price) ? ACCEPT : (Refusal){REFUSED_FUNDS, index, amount, price};
}

Refusal move_bet(Table *table, int spot, Cents amount) {
  if (amount == table->bets[spot].amount) return ACCEPT;
  Refusal refusal = check_bet(table, spot, amount);
  if (refusal.code != ACCEPTED) return refusal;

  Cents commission = commission_due(table, spot, amount);
  table->cash -= commission, table->wagered += commission;
  table_put(table, spot, amount);
  table->turn.lowest_cash = least(table->turn.lowest_cash, table->cash);

  int odds = table->house->spots[spot].odds;
  if (odds != NO_SPOT && table->bets[odds].amount) {
    Cents limit = most(0, move_odds_amount(table, spot, NULL));
    table_put(table, odds, least(table->bets[odds].amount, limit));
  }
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
  Cents stake = table->bets[from].amount, total = stake + table->bets[to].amount;
  int odds = table->house->spots[from].odds;
  if (from == to || !stake) return ACCEPT;
  keep(table, from), keep(table, odds);
  Refusal refusal = move_bet(table, from, 0);
  if (refusal.code == ACCEPTED) refusal = move_bet(table, to, total);
  if (refusal.code != ACCEPTED) put_back(table, from), put_back(table, odds);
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

Refusal move_call(Table *table, int index, Call call) {
  const Spot *spot = &table->house->spots[index];
  Bet *bet = &table->bets[index];
  bool can_be_called = spot->stays_up || spot_is_odds(spot);
  if (!bet->amount) return ACCEPT;
  if (call == CALL_OFF && (!can_be_called || bet->locked))
    return (Refusal){REFUSED_CONTRACT, index, bet->amount, 1};
  if (can_be_called) bet->call = (uint8_t)call;
  return ACCEPT;
}

Cents move_fit(Table *table, int index, Cents wanted) {
  const House *house = table->house;
  const Spot *spot = &house->spots[index];
  Cents unit = spot_proper_unit(spot, table->point, house->chip);
  int64_t low = (least_bet(house, spot) + unit - 1) / unit;
  int64_t high = least(least(wanted, BET_LIMIT), most_bet(table, spot)) / unit;
  if (high < low) return 0;
  if (can_afford(table, price_of(table, index, high * unit))) return high * unit;
  if (!can_afford(table, price_of(table, index, low * unit))) return 0;
  while (high - low > 1) {
    int64_t middle = low + (high - low) / 2;
    *(can_afford(table, price_of(table, index, middle * unit)) ? &low : &high) = middle;
  }
  return low * unit;
}
