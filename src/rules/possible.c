#include "rules/possible.h"

const char *hand_flaw(const Table *table) {
  int64_t earlier_rolls = table->rolls - table->shooter_rolls;
  int64_t earlier_hands = table->shooter - 1;
  /* A hand takes two rolls at least: one to set a point, and the seven-out. */
  if (earlier_hands < 0 || earlier_rolls / 2 < earlier_hands || (earlier_rolls && !earlier_hands))
    return "its counts of rolls and of shooters disagree";
  if (!table->rolls) return table->point ? "it has a point before the first roll" : NULL;
  if (table->point != table->last.next_point) return "its point does not follow from the last roll";
  if (roll_is_seven_out(table->last) != !table->shooter_rolls ||
      (table->shooter_rolls == 1 && table->last.point))
    return "its last roll disagrees with the rolls of this shooter";
  return NULL;
}

/* What the last roll does to a bet that works, from this state. */
static const Action *last_action(const Table *table, const Spot *spot, uint32_t state) {
  const Machine *machine = spot->machine;
  return &machine->actions[machine_row(machine, state, table->last.point)[table->last.way]];
}

static bool has_arrived(const Table *table, int index) {
  for (const Settlement *s = table->settled; s < table->settled + table->settled_count; s++)
    if (s->verdict == VERDICT_TRAVEL && table->house->spots[s->spot].travels[s->next] == index)
      return true;
  return false;
}

/* Whether a bet that was up before the last roll can be as it is now. */
static bool can_have_stayed(const Table *table, int index) {
  const Spot *spot = &table->house->spots[index];
  const Bet *bet = &table->bets[index];
  const Settlement *result = table_settlement(table, index);
  if (!table->rolls) return false;
  if (result && result->verdict == VERDICT_WIN)
    return spot->stays_up && !bet->state && !bet->locked;
  if (!result && spot->stays_up) return true; /* it may have been off */
  if (bet->locked != (spot->lock == LOCK_ONCE_SEEN)) return false;
  for (uint32_t state = 0; state < spot->machine->states; state++) {
    const Action *action = last_action(table, spot, state);
    if (action->verdict != (result ? result->verdict : VERDICT_STAY)) continue;
    if (verdict_keeps(action->verdict) && action->next == bet->state) return true;
  }
  return false;
}

/* Whether every stake on a spot that bets only travel to is one bet from the box. It is not if the
 * line can move a point, or can bring a second bet to one that it leaves undecided. */
static bool holds_one_bet(const Line *line, int number) {
  for (int point = 1; point < POINTS; point++) {
    for (int way = 0; way < WAYS && line_has_point(line, point); way++) {
      LineStep step = line->steps[point][way];
      bool joins = point == number && line->steps[0][way].point == number;
      if (step.point && (step.point != point || joins)) return false;
    }
  }
  return true;
}

/* A bet that travelled met the limits of its box. A don't may since have been lowered. */
static const char *travelled_flaw(const House *house, int index, Cents amount) {
  const Spot *spot = &house->spots[index];
  if (amount > BET_LIMIT) return "is over the limit of a bet";
  if (!holds_one_bet(&house->line, spot->number)) return NULL;
  for (const Spot *box = house->spots; box < house->spots + house->spot_count; box++) {
    if (box->travels[spot->number] != index) continue;
    if (amount > box->max) return "is over its limit";
    if (amount < least(box->min, spot->min)) return "is under its minimum";
  }
  return NULL;
}

/* Odds may have been trimmed to under their minimum. */
static const char *amount_flaw(const Table *table, int index) {
  const Spot *spot = &table->house->spots[index];
  Cents amount = table->bets[index].amount;
  if (amount % table->house->chip) return "is not a multiple of the chip";
  if (spot_is_odds(spot) && move_odds_amount(table, spot->flat, NULL) < 0)
    return "has no flat bet with a point";
  if (spot->when == WHEN_NEVER) return travelled_flaw(table->house, index, amount);
  if (amount > move_most(table, index)) return "is over its limit";
  return amount < spot->min && !spot_is_odds(spot) ? "is under its minimum" : NULL;
}

const char *bet_flaw(Table *table, int index) {
  const Spot *spot = &table->house->spots[index];
  const Bet *bet = &table->bets[index];
  const char *flaw = amount_flaw(table, index);
  if (flaw) return flaw;
  if (!machine_can_arise(spot->machine, bet->state, table->point))
    return "cannot be in that state with that point";
  if (bet->call != CALL_DEFAULT && !spot_can_be_called(spot)) return "cannot be called on or off";
  if (bet->locked && spot->lock != LOCK_ONCE_SEEN) return "is never locked";
  bool is_fresh = !bet->state && !bet->locked;
  if (is_fresh && (move_check_open(table, index).code == ACCEPTED || has_arrived(table, index)))
    return NULL;
  return can_have_stayed(table, index) ? NULL : "cannot be up like that after the last roll";
}

const char *result_flaw(const Table *table, Settlement *result, int to) {
  const House *house = table->house;
  const Spot *spot = &house->spots[result->spot];
  if (!table->rolls) return "was settled before the first roll";
  if (result->stake % house->chip) return "was not a multiple of the chip";
  for (uint32_t state = 0; state < spot->machine->states; state++) {
    if (!machine_can_arise(spot->machine, state, table->last.point)) continue;
    const Action *action = last_action(table, spot, state);
    Settlement found = table_result_of(house, result->spot, action, result->stake);
    bool was_off = spot_is_odds(spot) && result->verdict == VERDICT_RETURN && !result->profit;
    if (was_off && found.verdict != VERDICT_STAY) return NULL;
    if (found.verdict != result->verdict || found.profit != result->profit) continue;
    if (found.verdict == VERDICT_TRAVEL && spot->travels[found.next] != to) continue;
    if (to != NO_SPOT && house->spots[to].lock == LOCK_ALWAYS &&
        table->bets[to].amount < found.stake)
      return "travelled to a contract that is not there";
    *result = found;
    return NULL;
  }
  return "cannot have been settled like that by the last roll";
}
