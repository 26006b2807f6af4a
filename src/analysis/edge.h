/* The exact figures of one bet, found by settling every roll on it as a table would. */
#ifndef CRAPS_ANALYSIS_EDGE_H
#define CRAPS_ANALYSIS_EDGE_H

#include "analysis/spread.h"
#include "base/fraction.h"
#include "rules/house.h"

typedef struct {
  const House *house;
  const Dice *dice;
  int spot;
  Cents amount; /* 0 for unrounded pays */
  bool with_odds;
  const Ratio *multiple; /* NULL for the most allowed */
  int point;             /* that is on when it starts; 0 for the bet's usual start */
  int longest;           /* the most rolls that `lengths` tells apart; 0 for no lengths */
  bool for_design;       /* `products` are wanted, and not `totals` */
} EdgeQuestion;

/* Something that can befall a bet: an ending, or a pay along the way. */
typedef struct {
  Cents profit;
  Verdict verdict; /* a win, a loss, a push or a pay */
  int outcome;
  double count; /* the mean for one bet; for an ending that is its chance */
} Payout;

typedef ARRAY(Payout) Payouts;

typedef struct {
  Number edge;
  double rolls, wagered; /* means; the second in stakes */
  Cents stake;           /* that the profits are for */
  Payouts payouts;
  Payouts totals;   /* what one bet can come to in all */
  Endings *lengths; /* see spread_follow */
  double *products; /* see spread_products; NULL if no payout can come twice or with another */
} EdgeAnswer;

/* The machines of the spot, and of all spots that it leads to or lies behind, must be there. */
EdgeAnswer edge_of(const EdgeQuestion *question, Pool *pool);

#endif
