/* A variant under one set of house rules: all that tables of that kind have in common. */
#ifndef CRAPS_RULES_HOUSE_H
#define CRAPS_RULES_HOUSE_H

#include "rules/machine.h"

enum { SPOT_LIMIT = 1024, NAME_LIMIT = 64, NO_SPOT = -1 };

/* When a bet may be placed or raised. */
typedef enum {
  WHEN_ANY,
  WHEN_COME_OUT,
  WHEN_POINT,
  WHEN_NEW_SHOOTER,
  WHEN_AFTER_SEVEN,
  WHEN_NEVER,
} When;

/* When it may not be lowered. */
typedef enum { LOCK_NEVER, LOCK_ONCE_SEEN, LOCK_ON_POINT, LOCK_ALWAYS } Lock;

/* What commission is a share of, and how it is rounded to a chip. */
typedef enum { COMMISSION_NONE, COMMISSION_OF_STAKE, COMMISSION_OF_WIN } Commission;
typedef enum { ROUND_DOWN, ROUND_NEAREST, ROUND_UP } Rounding;

/* The most that a rate's denominator may be, so that a stake times a pay times a rate is a Wide. */
enum { RATE_PARTS = 1000000 };

typedef struct {
  char name[NAME_LIMIT + 1];
  const Machine *machine; /* NULL until the spot is first used */
  Cents min, max;         /* its own limits; odds with no maximum have MONEY_LIMIT */
  When when;
  Lock lock;
  Commission commission;
  bool stays_up;
  bool sleeps;         /* it is off during a come-out, unless called on */
  bool lays;           /* odds whose limit applies to the win */
  int number;          /* the point that it rides on; 0 for the table's own */
  int odds, flat;      /* the spot behind it, and the spot that it is behind */
  int travels[POINTS]; /* by number */
  int padding;         /* at 184 bytes gcc indexes spots in one instruction; at 176, in three */
} Spot;

enum { SPREAD_LIMIT = 6 }; /* the most members of a group that takes a total */

/* A name that a table's methods take: a spot's, a family's, or that of another group. It can be
 * both a spot and a family, as "come" is. */
typedef struct {
  const char *text;
  int number;       /* its place among the names */
  bool is_spot;     /* and then `number` is that spot */
  bool takes_total; /* one amount can be spread over its members */
  bool travels;     /* its members are come or don't come bets */
  bool against;     /* and then the second of those */
  int count;
  const uint16_t *members; /* spots, in order: the family of this name, or else just the spot */
} Name;

/* The spots come first, in their own order. */
typedef struct {
  int count;
  const Name *items;
} NameList;

typedef struct {
  Line line;
  Cents min; /* with less than this, a bare table is a bust */
  Cents chip;
  Cents max_pay; /* whole chips, or over MONEY_LIMIT for none */
  Ratio odds[POINTS], dont_odds[POINTS];
  Ratio commission_rate;
  Rounding commission_rounding;
  bool commission_up_front;
  NameList names;
  int spot_count;
  Spot spots[]; /* sorted by name */
} House;

static inline bool spot_is_odds(const Spot *spot) { return spot->flat != NO_SPOT; }

/* What a spot pays if its first roll wins it, or {0, 0} if no roll does. */
static inline Ratio spot_first_pay(const Spot *spot, int point) {
  return spot->machine->actions[spot->machine->first_win[point]].pay;
}

/* The points at which a bet can be placed, a bit each. */
unsigned when_points(When when, const Line *line);

/* Whole chips, and at least one unless the rate is 0. */
Cents house_commission(const House *house, const Spot *spot, Cents stake);

/* What an action gains or loses on this stake, less any commission that is taken from a win. Just
 * over MONEY_LIMIT if it is more than that. */
static inline Cents house_profit(const House *house, const Spot *spot, const Action *action,
                                 Cents stake) {
  if (action->verdict == VERDICT_LOSE) { /* what is handed back rounds down, like a pay */
    Ratio kept = {action->pay.den - action->pay.num, action->pay.den};
    return (kept.num ? money_pay(stake, kept, house->chip) : 0) - stake;
  }
  if (!verdict_pays(action->verdict)) return 0;
  Cents win = least(money_pay(stake, action->pay, house->chip), house->max_pay);
  if (!spot->commission || house->commission_up_front || win > MONEY_LIMIT) return win;
  return win - least(win, house_commission(house, spot, stake));
}

/* The multiple that these odds may be of their flat bet, when the table has this point. */
static inline Ratio house_odds_limit(const House *house, const Spot *odds, int point) {
  return (odds->lays ? house->dont_odds : house->odds)[odds->number ? odds->number : point];
}

/* The odds that a multiple puts behind a flat stake; -1 if none can go there now. For NULL it is
 * the most that every limit allows, which may be 0. */
Cents house_odds_amount(const House *house, const Spot *odds, int point, Cents stake,
                        const Ratio *multiple);

/* The least multiple of `unit` that the spot settles in whole units on every roll. Odds count only
 * their pay at this point. Just over MONEY_LIMIT if there is none. */
Cents spot_proper_unit(const Spot *spot, int point, Cents unit);

#endif
