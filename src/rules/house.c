#include "rules/house.h"

#include "base/fraction.h"

unsigned when_points(When when, const Line *line) {
  if (when == WHEN_COME_OUT || when == WHEN_NEW_SHOOTER) return 1;
  if (when == WHEN_POINT) return line->points & ~1U;
  if (when != WHEN_AFTER_SEVEN) return line->points;
  unsigned points = 1;
  for (int point = 0; point < POINTS; point++) {
    for (int way = 0; way < WAYS && line_has_point(line, point); way++)
      if (way_sum(way) == 7) points |= 1U << line->steps[point][way].point;
  }
  return points;
}

Cents house_commission(const House *house, const Spot *spot, Cents stake) {
  if (!stake || spot->commission == COMMISSION_NONE) return 0;
  Ratio part = spot->commission == COMMISSION_OF_WIN ? spot_first_pay(spot, 0) : (Ratio){1, 1};
  return most(house->chip, money_scale(stake, part.num, (Wide)part.den * 20, house->chip));
}

Cents spot_proper_unit(const Spot *spot, int point, Cents unit) {
  const Machine *machine = spot->machine;
  int64_t wins = spot->pay.den ? spot->pay.den : machine->win_unit;
  if (spot_is_odds(spot)) wins = most(1, spot_first_pay(spot, point).den);
  Wide proper = (Wide)unit * common_multiple(wins, machine->loss_unit);
  return proper > MONEY_LIMIT ? MONEY_LIMIT + 1 : (Cents)proper;
}
