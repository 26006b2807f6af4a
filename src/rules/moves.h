/* What a player can ask of the house. A refused move changes nothing.
 * Every spot named here must have its machine, as must its odds. */
#ifndef CRAPS_MOVES_H
#define CRAPS_MOVES_H

#include "rules/table.h"

/* Makes the bet this amount. */
Refusal move_bet(Table *table, int spot, Cents amount);

/* Adds one spot's whole stake to another's. */
Refusal move_across(Table *table, int from, int to);

/* The odds that this multiple (NULL: the house's) puts behind a flat bet; -1 if none can go now. */
Cents move_odds_amount(const Table *table, int flat, const Ratio *multiple);

/* Sets the odds behind each of these flat bets, or behind none. */
Refusal move_odds(Table *table, const int *flats, int count, const Ratio *multiple);

Refusal move_call(Table *table, int index, Call call);

/* The most, up to `wanted`, that is within the limits, affordable and paid with no rounding. */
Cents move_fit(Table *table, int index, Cents wanted);

#endif
