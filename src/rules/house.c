#include "rules/house.h"

#include "base/fraction.h"

unsigned when_points(When when, const Line *line) {
  if (when == WHEN_COME_OUT || when == WHEN_NEW_SHOOTER) return 1;
  if (when == WHEN_POINT) return line->points & ~1U;
  if (when != WHEN_AFTER_SEVEN) return line->points;
  unsigned points = 1; /* the table's first roll counts as after a 7 */
  for (int point = 0; point < POINTS; point++) {
    for (int way = 0; way < WAYS && line_has_point(line, point); way++)
      if (way_sum(way) == 7) points |= 1U << line->steps[point][way].point;
  }
  return points;
}

Cents house_commission(const House *house, const Spot *spot, Cents stake) {
  Ratio rate = house->commission_rate;
  if (!stake || !rate.num || spot->commission == COMMISSION_NONE) return 0;
  Wide num = stake, den = 1; /* what the rate applies to */
  if (spot->commission == COMMISSION_OF_WIN) {
    Ratio pay = spot_first_pay(spot, 0);
    bool capped = num * pay.num > (Wide)house->max_pay * pay.den;
    num = capped ? house->max_pay : num * pay.num;
    den = capped ? 1 : pay.den;
  }
  Wide chip = den * rate.den * house->chip;
  const Wide lift[] = {[ROUND_DOWN] = 0, [ROUND_NEAREST] = chip / 2, [ROUND_UP] = chip - 1};
  Wide chips = (num * rate.num + lift[house->commission_rounding]) / chip;
  return most(1, (Cents)chips) * house->chip;
}

Cents house_odds_amount(const House *house, const Spot *odds, int point, Cents stake,
                        const Ratio *multiple) {
  Ratio pay = spot_first_pay(odds, point);
  if (!stake || !(odds->number || point) || !pay.den) return -1;
  Ratio times = multiple ? *multiple : house_odds_limit(house, odds, point);
  if (!odds->lays) pay = (Ratio){1, 1};
  Cents amount =
      money_scale(stake, (Wide)times.num * pay.den, (Wide)times.den * pay.num, house->chip);
  Cents ceiling = multiple ? MONEY_LIMIT : odds->max;
  if (amount > ceiling) amount = ceiling - ceiling % house->chip;
  return multiple || amount >= odds->min ? amount : 0;
}

Cents spot_proper_unit(const Spot *spot, int point, Cents unit) {
  const Machine *machine = spot->machine;
  int64_t wins = machine->win_unit;
  if (spot_is_odds(spot)) wins = most(1, spot_first_pay(spot, point).den);
  Wide proper = (Wide)unit * common_multiple(wins, machine->loss_unit);
  return proper > MONEY_LIMIT ? MONEY_LIMIT + 1 : (Cents)proper;
}
