/* The house edge of one bet, found by playing every roll on it at a real table. */
#ifndef CRAPS_EDGE_H
#define CRAPS_EDGE_H

#include "base/fraction.h"
#include "rules/table.h"

typedef struct {
  const House *house;
  const Dice *dice;
  int spot;
  Cents amount; /* 0 for unrounded pays */
  bool with_odds;
  const Ratio *multiple; /* NULL for the most allowed */
} EdgeQuestion;

/* One way for the bet to end. */
typedef struct {
  Cents profit;
  Verdict verdict; /* a win, a loss or a push */
  double chance;
} Payout;

typedef struct {
  Number edge;
  double rolls;
  Cents stake; /* that the profits are for */
  ARRAY(Payout) payouts;
} EdgeAnswer;

/* The machines of the spot, and of all spots that it leads to or lies behind, must be there. */
EdgeAnswer edge_of(const EdgeQuestion *question, Pool *pool);

#endif
