#include "rules/refusal.h"

#include <stdio.h>

const char *const REFUSAL_NAMES[] = {"closed", "contract", "chip",  "min",
                                     "max",    "odds",     "funds", NULL};

static const char *why_closed(const Spot *spot, bool locked) {
  static const char *const WHEN[] = {
      [WHEN_COME_OUT] = "can be placed or raised only while the point is off",
      [WHEN_POINT] = "can be placed or raised only while the point is on",
      [WHEN_NEW_SHOOTER] = "can be placed or raised only before a shooter's first roll",
      [WHEN_AFTER_SEVEN] = "can be placed or raised only before the first roll or after a 7",
      [WHEN_NEVER] = "cannot be bet directly: a bet travels there",
  };
  if (locked) return "has seen a roll, so it cannot be raised";
  return spot_is_odds(spot) ? "needs its flat bet, with a point" : WHEN[spot->when];
}

RefusalText refusal_text(const House *house, Refusal refusal) {
  static const char *const LIMITS[] = {
      [REFUSED_CHIP] = "is not a multiple of the chip,",
      [REFUSED_MIN] = "is under the minimum of",
      [REFUSED_MAX] = "is over the maximum of",
      [REFUSED_ODDS] = "is over the odds limit of",
      [REFUSED_FUNDS] = "needs more cash than is in hand: it would take",
  };
  const Spot *spot = &house->spots[refusal.spot];
  RefusalText out;
  if (refusal.code == REFUSED_CLOSED)
    snprintf(out.text, sizeof out.text, "%s %s", spot->name, why_closed(spot, refusal.limit));
  else if (refusal.code == REFUSED_CONTRACT)
    snprintf(out.text, sizeof out.text, "%s %s", spot->name,
             refusal.limit ? "cannot be called off"
                           : "is a contract now: it cannot be lowered or taken down");
  else if (refusal.code == REFUSED_FUNDS && refusal.limit == refusal.amount)
    snprintf(out.text, sizeof out.text, "%s: a bet of %s needs more cash than is in hand",
             spot->name, money_text(refusal.amount).text);
  else
    snprintf(out.text, sizeof out.text, "%s: a bet of %s %s %s", spot->name,
             money_text(refusal.amount).text, LIMITS[refusal.code], money_text(refusal.limit).text);
  return out;
}
