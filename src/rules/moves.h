/* What a player can ask of the house. A refused move changes nothing.
 * Every spot named here must have its machine, as must its odds. */
#ifndef CRAPS_RULES_MOVES_H
#define CRAPS_RULES_MOVES_H

#include "rules/table.h"

/* Whether a spot can be placed or raised now, whatever the amount. */
Refusal move_check_open(Table *table, int spot);

/* The most that a spot takes now. */
Cents move_most(const Table *table, int index);

/* What move_bet would answer. */
Refusal move_check_bet(Table *table, int spot, Cents amount);

/* Makes the bet this amount. */
Refusal move_bet(Table *table, int spot, Cents amount);

/* The same two for all of a group that takes a total, or none: an amount for each member. */
Refusal move_check_spread(Table *table, const Name *group, const Cents *amounts);
Refusal move_spread(Table *table, const Name *group, const Cents *amounts);

/* Takes down all of these spots, or none. */
Refusal move_take_down(Table *table, const uint16_t *spots, int count);

/* Adds one spot's whole stake to another's. */
Refusal move_across(Table *table, int from, int to);

/* The odds that this multiple (NULL: the house's) puts behind a flat bet; -1 if none can go now. */
Cents move_odds_amount(const Table *table, int flat, const Ratio *multiple);

/* Sets the odds behind each of these flat bets, or behind none. */
Refusal move_odds(Table *table, const int *flats, int count, const Ratio *multiple);

static inline bool spot_can_be_called(const Spot *spot) {
  return spot->stays_up || spot_is_odds(spot);
}

/* Calls all of these spots, or none. */
Refusal move_call(Table *table, const uint16_t *spots, int count, Call call);

/* The most, up to `wanted`, that is within the limits, affordable and paid with no rounding. */
Cents move_fit(Table *table, int index, Cents wanted);

#endif
