/* What the option `details` adds: each bet's money, the drawdowns and the hands of some sessions,
 * gathered here until they are sure to count, and then moved into a tally. */
#ifndef CRAPS_SIM_DETAILS_H
#define CRAPS_SIM_DETAILS_H

#include "rules/table.h"

/* A longer hand counts as one of this length. */
enum { HAND_LIMIT = 1000000 };

typedef struct {
  Wide wagered, net;
} BetSums;

typedef struct {
  Wide count, net;
} HandSums;

typedef ARRAY(HandSums) Hands; /* by length, from 0 */

/* Start with all zero but `pool`, and close that at the end. */
typedef struct {
  Pool pool;
  BetSums bets[SPOT_LIMIT]; /* by spot */
  Hands hands;
  ARRAY(Cents) drawdowns; /* one for each session */
} Details;

/* A session's greatest fall so far. It goes on from one visit to the next. */
typedef struct {
  Cents peak, fall;
} Drawdown;

static inline Drawdown drawdown_begin(Cents worth) { return (Drawdown){worth, 0}; }

/* After each roll, and at the end of a visit. */
static inline void drawdown_mark(Drawdown *drawdown, Cents worth) {
  drawdown->peak = most(drawdown->peak, worth);
  drawdown->fall = most(drawdown->fall, drawdown->peak - worth);
}

static inline void details_add_bet(Details *details, int spot, Wide wagered, Wide net) {
  details->bets[spot].wagered += wagered;
  details->bets[spot].net += net;
}

/* What a call or a roll did to one bet. */
typedef struct {
  int64_t spot; /* as wide as the rest, since lines are compared as words */
  Cents wagered, net;
} BetLine;

/* Look at the table just after a call, or a roll. They return how many lines they have written, at
 * most one for each spot. */
int details_of_call(const Table *table, BetLine *lines);
int details_of_roll(const Table *table, BetLine *lines);

/* The sums for this length, which are added if need be. */
HandSums *hands_at(Pool *pool, Hands *hands, size_t rolls);

/* After each seven-out, one in a run-out too. `rolls` includes it. */
static inline void details_add_hand(Details *details, int64_t rolls, Cents net) {
  HandSums *sums = hands_at(&details->pool, &details->hands, (size_t)least(rolls, HAND_LIMIT));
  sums->count++;
  sums->net += net;
}

/* Once for each session, after its last visit. */
static inline void details_add_drawdown(Details *details, Drawdown drawdown) {
  *ARRAY_PUSH(&details->pool, details->drawdowns) = drawdown.fall;
}

/* Forgets all that was gathered: for sessions that must be played again. */
void details_clear(Details *details, const House *house);

#endif
