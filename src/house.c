#include "house.h"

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

Ratio spot_first_pay(const Spot *spot, int point) {
  const uint32_t *row = machine_row(spot->machine, 0, point);
  for (int way = 0; way < WAYS; way++) {
    const Action *action = &spot->machine->actions[row[way]];
    if (action->verdict == VERDICT_WIN) return spot_pay(spot, action);
  }
  return (Ratio){0, 0};
}

Cents house_commission(const House *house, const Spot *spot, Cents stake) {
  if (!stake || spot->commission == COMMISSION_NONE) return 0;
  Ratio part = spot->commission == COMMISSION_OF_WIN ? spot_first_pay(spot, 0) : (Ratio){1, 1};
  return most(house->chip, money_scale(stake, part.num, (Wide)part.den * 20, house->chip));
}

Cents spot_proper_unit(const Spot *spot, int point, Cents unit) {
  if (spot_is_odds(spot)) return money_scale(unit, most(1, spot_first_pay(spot, point).den), 1, 1);
  const Machine *machine = spot->machine;
  Wide multiple = 1;
  for (uint32_t i = 0; i < machine->action_count && multiple <= MONEY_LIMIT; i++) {
    int64_t den = spot_pay(spot, &machine->actions[i]).den;
    if (den > 1) multiple *= den / wide_gcd(multiple, den);
  }
  return multiple > MONEY_LIMIT ? MONEY_LIMIT + 1 : money_scale(unit, multiple, 1, 1);
}
