#include "rules/refusal.h"

#include <stdio.h>

const char *const REFUSAL_NAMES[] = {"closed", "contract", "chip",  "min",
                                     "max",    "odds",     "funds", NULL};

PRINTF_FORMAT(1) static RefusalText worded(const char *format, ...) {
  RefusalText out;
  va_list arguments;
  va_start(arguments, format);
  vsnprintf(out.text, sizeof out.text, format, arguments);
  va_end(arguments);
  return out;
}

static RefusalText mistake_text(const House *house, Refusal mistake) {
  const Name *name = &house->names.items[mistake.spot];
  Cents unit = mistake.limit;
  switch (mistake.code) {
    case MISTAKE_GROUP:
      return worded("'%s' is a group of bets: name one of them, such as '%s'", name->text,
                    house->spots[name->members[0]].name);
    case MISTAKE_TOTAL: {
      Cents lower = most(1, mistake.amount / unit) * unit;
      return worded("%s takes a multiple of %s, not %s: the nearest are %s and %s", name->text,
                    money_text(unit).text, money_text(mistake.amount).text, money_text(lower).text,
                    money_text(lower + unit).text);
    }
    case MISTAKE_NO_ODDS:
      return worded("'%s' takes no odds in this variant: name a bet that they go behind",
                    name->text);
    case MISTAKE_TOO_MUCH:
      return worded("the bet would come to %s, which is over the limit of %s",
                    money_text(mistake.amount).text, money_text(BET_LIMIT).text);
    default: return worded(ROLL_OVERFLOW);
  }
}

static const char *closed_pattern(const Spot *spot, bool is_locked) {
  static const char *const WHEN[] = {
      [WHEN_COME_OUT] = "%s can be placed or raised only while the point is off",
      [WHEN_POINT] = "%s can be placed or raised only while the point is on",
      [WHEN_NEW_SHOOTER] = "%s can be placed or raised only before a shooter's first roll",
      [WHEN_AFTER_SEVEN] = "%s can be placed or raised only before the first roll or after a 7",
      [WHEN_NEVER] = "%s cannot be bet directly: a bet travels there",
  };
  if (is_locked) return "%s has seen a roll, so it cannot be raised";
  return spot_is_odds(spot) ? "%s needs its flat bet, with a point" : WHEN[spot->when];
}

const char *refusal_pattern(const House *house, Refusal refusal) {
  switch (refusal.code) {
    case REFUSED_CLOSED: return closed_pattern(&house->spots[refusal.spot], refusal.limit);
    case REFUSED_CONTRACT:
      return refusal.limit ? "%s cannot be called off"
                           : "%s is a contract now: it cannot be lowered or taken down";
    case REFUSED_CHIP: return "%s: a bet of %s is not a multiple of the chip, %s";
    case REFUSED_MIN: return "%s: a bet of %s is under the minimum of %s";
    case REFUSED_MAX: return "%s: a bet of %s is over the maximum of %s";
    case REFUSED_ODDS: return "%s: a bet of %s is over the odds limit of %s";
    default:
      return refusal.limit == refusal.amount
                 ? "%s: a bet of %s needs more cash than is in hand"
                 : "%s: a bet of %s needs more cash than is in hand: it would take %s";
  }
}

RefusalText refusal_text(const House *house, Refusal refusal) {
  if (refusal.code > ACCEPTED) return mistake_text(house, refusal);
  return worded(refusal_pattern(house, refusal), refusal_subject(house, refusal),
                money_text(refusal.amount).text, money_text(refusal.limit).text);
}
