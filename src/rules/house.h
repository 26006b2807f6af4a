/* A variant under one set of house rules: all that tables of that kind have in common. */
#ifndef CRAPS_HOUSE_H
#define CRAPS_HOUSE_H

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

/* What commission is 5% of. */
typedef enum { COMMISSION_NONE, COMMISSION_OF_STAKE, COMMISSION_OF_WIN } Commission;

typedef struct {
  char name[NAME_LIMIT + 1];
  const Machine *machine; /* NULL until the spot is first used */
  Ratio pay;              /* if set, replaces the machine's one pay */
  When when;
  Lock lock;
  Commission commission;
  bool stays_up, has_minimum;
  bool sleeps; /* it is off during a come-out, unless called on */
  bool lays;   /* odds whose limit applies to the win */
  int family;
  int number;          /* the point that it rides on; 0 for the table's own */
  int odds, flat;      /* the spot behind it, and the spot that it is behind */
  int travels[POINTS]; /* by number */
} Spot;

typedef struct {
  Line line;
  Cents min, max, chip;
  Ratio odds[POINTS];
  bool commission_up_front;
  int spot_count;
  Spot spots[]; /* sorted by name */
} House;

static inline bool spot_is_odds(const Spot *spot) { return spot->flat != NO_SPOT; }

static inline Ratio spot_pay(const Spot *spot, const Action *action) {
  return spot->pay.den && verdict_pays((int)action->verdict) ? spot->pay : action->pay;
}

/* What a spot pays if its first roll wins it, or {0, 0} if no roll does. */
static inline Ratio spot_first_pay(const Spot *spot, int point) {
  return spot_pay(spot, &spot->machine->actions[spot->machine->first_win[point]]);
}

/* The points at which a bet can be placed, a bit each. */
unsigned when_points(When when, const Line *line);

/* Rounded down to a chip, but at least one. */
Cents house_commission(const House *house, const Spot *spot, Cents stake);

/* The least multiple of `unit` that the spot settles in whole units on every roll. Odds count only
 * their pay at this point. Just over MONEY_LIMIT if there is none. */
Cents spot_proper_unit(const Spot *spot, int point, Cents unit);

#endif
