/* Numbers that follow a gauge: money and counters, and what is worked out from them in steps that
 * each only rise or only fall. Whatever is then asked of such a number has the same answer over
 * one interval of the gauge. Its ends are found by doing the same steps at other readings, so
 * rounding cannot make them wrong. */
#include "evaluator/state.h"

#include <math.h>

/* Nothing is tracked beyond this, in cents or in any result: floats are then exact enough that a
 * mix of floats and integers keeps its order. It is over BANKROLL_LIMIT. */
#define TRACKED_LIMIT (INT64_C(1) << 47)

enum { STEP_LIMIT = 12 };

/* Steps that are no operators. */
enum { STEP_FLOOR = EVENT_COUNT, STEP_CEILING };

struct Tracked {
  Value now;
  const Tracked *from; /* NULL if it is the gauge plus `offset` */
  Value operand;
  int64_t offset;
  uint8_t gauge, operation, steps;
  bool is_flipped; /* the operand comes first */
  bool is_shifted; /* it is the gauge plus `offset`, but for the rounding of floats */
  bool has_cents;  /* so it is an integer at some readings, and a float at others */
};

static bool is_money(Gauge gauge) { return gauge == GAUGE_WORTH || gauge == GAUGE_SHOOTER_NET; }

int64_t gauge_reading(const Table *table, Gauge gauge) {
  switch (gauge) {
    case GAUGE_WORTH: return table_worth(table);
    case GAUGE_ROLLS: return table->rolls;
    case GAUGE_SHOOTER: return table->shooter;
    case GAUGE_SHOOTER_ROLLS: return table->shooter_rolls;
    default: return table_worth(table) - table->shooter_start;
  }
}

void begin_tracking(Evaluator *e, Cents step) {
  for (Gauge gauge = 0; gauge < GAUGES; gauge++)
    e->leeways[gauge] = (Leeway){
        gauge_reading(e->table, gauge), is_money(gauge) ? step : 1, {UNBOUNDED, UNBOUNDED}};
}

void finish_tracking(const Evaluator *e, Interval ranges[GAUGES]) {
  for (Gauge gauge = 0; gauge < GAUGES; gauge++) {
    const Leeway *leeway = &e->leeways[gauge];
    int64_t down = leeway->steps[0], up = leeway->steps[1];
    ranges[gauge].low = down == UNBOUNDED ? -UNBOUNDED : leeway->start - down * leeway->step;
    ranges[gauge].high = up == UNBOUNDED ? UNBOUNDED : leeway->start + (up + 1) * leeway->step - 1;
  }
}

static void pin_gauge(Evaluator *e, Gauge gauge) {
  e->leeways[gauge].steps[0] = e->leeways[gauge].steps[1] = 0;
}

static Value plain_value(Gauge gauge, int64_t reading) {
  return is_money(gauge) ? money_value(reading) : integer_value(reading);
}

static Value new_tracked(Evaluator *e, Tracked tracked) {
  Tracked *kept = allocate(e, &e->passing, sizeof *kept);
  *kept = tracked;
  return (Value){.tracked = kept, .tag = TAG_TRACKED};
}

static bool is_trackable(int64_t number) {
  return number > -TRACKED_LIMIT && number < TRACKED_LIMIT;
}

Value gauged_value(Evaluator *e, Gauge gauge, int64_t reading) {
  const Leeway *leeway = &e->leeways[gauge];
  Value now = plain_value(gauge, reading);
  if (!e->is_tracking) return now;
  /* What a session's first call keeps, such as its starting money, is best kept as a constant. */
  if (!e->table->rolls || !is_trackable(reading) || !is_trackable(leeway->start)) {
    pin_gauge(e, gauge);
    return now;
  }
  bool has_cents = is_money(gauge) && (leeway->step % 100 || now.tag == TAG_FLOAT);
  return new_tracked(e, (Tracked){.now = now,
                                  .offset = reading - leeway->start,
                                  .gauge = gauge,
                                  .is_shifted = true,
                                  .has_cents = has_cents});
}

bool is_gauged(const Evaluator *e, Value value, Gauge *gauge, int64_t *reading) {
  if (value.tag != TAG_TRACKED || value.tracked->from) return false;
  *gauge = value.tracked->gauge;
  if (!e->leeways[*gauge].steps[0] && !e->leeways[*gauge].steps[1]) return false;
  *reading = e->leeways[*gauge].start + value.tracked->offset;
  return true;
}

static Value round_plainly(Value number, bool upward) {
  if (number.tag == TAG_INTEGER) return number;
  int64_t whole;
  double rounded = upward ? ceil(number.real) : floor(number.real);
  return float_to_integer(rounded, &whole) ? integer_value(whole) : float_value(rounded);
}

/* Does one step. False if it fails, or leaves what can be tracked. */
static bool take_step(Evaluator *e, const Tracked *step, Value *number) {
  if (step->operation >= STEP_FLOOR) {
    *number = round_plainly(*number, step->operation == STEP_CEILING);
    return true;
  }
  Value x = step->is_flipped ? step->operand : *number;
  Value y = step->is_flipped ? *number : step->operand;
  if (step->operation == EVENT_MUL && !(fabs(as_float(x) * as_float(y)) < (double)TRACKED_LIMIT))
    return false; /* before an integer can wrap round */
  return calculate(e, step->operation, x, y, number) &&
         fabs(as_float(*number)) < (double)TRACKED_LIMIT;
}

static bool value_at(Evaluator *e, const Tracked *tracked, int64_t reading, Value *number) {
  if (tracked->from)
    return value_at(e, tracked->from, reading, number) && take_step(e, tracked, number);
  *number = plain_value(tracked->gauge, reading + tracked->offset);
  return true;
}

/* What is asked of a tracked number: how it compares with `other`, or else whether it is that. */
typedef struct {
  const Tracked *tracked;
  Event event; /* EVENT_COUNT for the second */
  Value other;
  bool is_flipped;
} Question;

/* For equality it tells the sides apart, since each answer must hold over one interval. */
static int answer_to(Evaluator *e, const Question *q, Value number) {
  if (q->event == EVENT_COUNT) return is_same(number, q->other);
  if (q->event == EVENT_EQ)
    return numbers_are(e, EVENT_LT, number, q->other) - numbers_are(e, EVENT_LT, q->other, number);
  return q->is_flipped ? numbers_are(e, q->event, q->other, number)
                       : numbers_are(e, q->event, number, q->other);
}

static bool holds_at(Evaluator *e, const Question *q, int answer, int64_t reading) {
  Value number;
  return value_at(e, q->tracked, reading, &number) && answer_to(e, q, number) == answer;
}

/* The most steps, up to `most`, over which the answer holds: by doubling, and then halving. */
static int64_t reach(Evaluator *e, const Question *q, int answer, int64_t step, int64_t most) {
  int64_t start = e->leeways[q->tracked->gauge].start, good = 0, bad = 1;
  if (!most || holds_at(e, q, answer, start + most * step)) return most;
  for (; bad < most && holds_at(e, q, answer, start + bad * step); bad *= 4) good = bad;
  for (bad = least(bad, most); bad - good > 1;) {
    int64_t middle = good + (bad - good) / 2;
    *(holds_at(e, q, answer, start + middle * step) ? &good : &bad) = middle;
  }
  return good;
}

static void narrow(Evaluator *e, Question q) {
  Leeway *leeway = &e->leeways[q.tracked->gauge];
  int answer = answer_to(e, &q, q.tracked->now);
  for (int up = 0; up < 2; up++) {
    int64_t room = (TRACKED_LIMIT + (up ? -leeway->start : leeway->start)) / leeway->step;
    leeway->steps[up] =
        reach(e, &q, answer, up ? leeway->step : -leeway->step, least(room, leeway->steps[up]));
  }
}

Value pin_tracked(Evaluator *e, const Tracked *tracked) {
  if (tracked->is_shifted || tracked->has_cents)
    pin_gauge(e, tracked->gauge);
  else
    narrow(e, (Question){tracked, EVENT_COUNT, tracked->now, false});
  return tracked->now;
}

/* True if two numbers keep their distance at every reading. */
static bool move_together(Value x, Value y) {
  return x.tag == TAG_TRACKED && y.tag == TAG_TRACKED && x.tracked->gauge == y.tracked->gauge &&
         x.tracked->is_shifted && y.tracked->is_shifted;
}

/* Of two tracked numbers only one can stay so. A counter is the cheaper to pin. */
static void pin_one(Evaluator *e, Value *x, Value *y) {
  if (x->tag != TAG_TRACKED || y->tag != TAG_TRACKED) return;
  Value *pinned = is_money(x->tracked->gauge) ? y : x;
  *pinned = pin(e, *pinned);
}

/* A tracked number as a straight line over its gauge. It never strays further from that line than
 * `error`, while the reading is within TREND_REACH of the present one. */
typedef struct {
  double slope, error;
} Trend;

#define TREND_REACH (INT64_C(1) << 32)

/* False if it is no such line. */
static bool find_trend(const Tracked *tracked, Trend *trend) {
  *trend = (Trend){is_money(tracked->gauge) ? 0.01 : 1, 0};
  if (tracked->from) {
    int operation = tracked->operation;
    bool divides = operation == EVENT_DIV || operation == EVENT_IDIV;
    if (!find_trend(tracked->from, trend) || (divides && tracked->is_flipped)) return false;
    double factor = operation == EVENT_MUL                          ? as_float(tracked->operand)
                    : divides                                       ? 1 / as_float(tracked->operand)
                    : operation == EVENT_SUB && tracked->is_flipped ? -1
                                                                    : 1;
    bool rounds = operation == EVENT_IDIV || operation >= STEP_FLOOR;
    *trend = (Trend){trend->slope * factor, trend->error * fabs(factor) + rounds};
  }
  double largest =
      fabs(as_float(tracked->now)) + fabs(trend->slope) * TREND_REACH + 2 * trend->error;
  trend->error += largest * 0x1p-46; /* far more than floats lose, in the step and in these sums */
  return largest < (double)TRACKED_LIMIT;
}

/* Narrows the gauge of two numbers to where they cannot meet. False if they may meet now. */
static bool keep_apart(Evaluator *e, const Tracked *x, const Tracked *y) {
  Trend a, b;
  if (x->gauge != y->gauge || !find_trend(x, &a) || !find_trend(y, &b)) return false;
  double gap = as_float(x->now) - as_float(y->now);
  double room = fabs(gap) - 2 * (a.error + b.error);
  if (!(room > 0)) return false;
  Leeway *leeway = &e->leeways[x->gauge];
  for (int up = 0; up < 2; up++) {
    double closing = (a.slope - b.slope) * (up == (gap > 0) ? -1 : 1);
    int64_t distance = closing * TREND_REACH > room ? (int64_t)(room / closing) : TREND_REACH;
    leeway->steps[up] = least(leeway->steps[up], distance / leeway->step);
  }
  return true;
}

bool compare_tracked(Evaluator *e, Event event, Value x, Value y) {
  if (move_together(x, y)) {
    const Tracked *a = x.tracked, *b = y.tracked;
    if (a->offset != b->offset || !(a->from || b->from)) /* else rounding decides */
      return numbers_are(e, event, a->now, b->now);
  }
  if (x.tag == TAG_TRACKED && y.tag == TAG_TRACKED && keep_apart(e, x.tracked, y.tracked))
    return numbers_are(e, event, x.tracked->now, y.tracked->now);
  pin_one(e, &x, &y);
  bool is_flipped = x.tag != TAG_TRACKED;
  const Tracked *tracked = is_flipped ? y.tracked : x.tracked;
  narrow(e, (Question){tracked, event, is_flipped ? x : y, is_flipped});
  return numbers_are(e, event, is_flipped ? x : tracked->now, is_flipped ? tracked->now : y);
}

/* The number after one more step, or nil if that cannot be tracked. */
static Value follow(Evaluator *e, const Tracked *from, int operation, Value operand, bool flipped) {
  Tracked next = {.now = from->now,
                  .from = from,
                  .operand = operand,
                  .gauge = from->gauge,
                  .operation = (uint8_t)operation,
                  .steps = from->steps + 1,
                  .is_flipped = flipped,
                  .has_cents = from->has_cents && operation < STEP_FLOOR};
  if (next.steps > STEP_LIMIT || !(fabs(as_float(operand)) < (double)TRACKED_LIMIT) ||
      !take_step(e, &next, &next.now))
    return NIL;
  bool is_shift = operation == EVENT_ADD || (operation == EVENT_SUB && !flipped);
  if (!is_shift || !from->is_shifted || operand.tag != TAG_INTEGER) return new_tracked(e, next);
  int64_t shift = operand.integer * (is_money(from->gauge) ? 100 : 1);
  next.offset = from->offset + (operation == EVENT_ADD ? shift : -shift);
  next.is_shifted = is_trackable(next.offset);
  if (next.is_shifted && !next.has_cents) {
    next.from = NULL;
    next.steps = 0;
  }
  return new_tracked(e, next);
}

bool calculate_tracked(Evaluator *e, Event event, Value x, Value y, Value *result) {
  if (event == EVENT_SUB && move_together(x, y) && !x.tracked->has_cents && !y.tracked->has_cents)
    return calculate(e, event, x.tracked->now, y.tracked->now, result);
  if (event == EVENT_UNM) {
    event = EVENT_MUL;
    y = integer_value(-1);
  }
  pin_one(e, &x, &y);
  bool flipped = x.tag != TAG_TRACKED;
  bool divides = event == EVENT_DIV || event == EVENT_IDIV;
  bool is_monotonic = event == EVENT_ADD || event == EVENT_SUB || event == EVENT_MUL || divides;
  if (divides && flipped) /* so it is, on one side of a divisor of zero */
    is_monotonic = !compare_tracked(e, EVENT_EQ, y, integer_value(0));
  Value next =
      is_monotonic ? follow(e, (flipped ? y : x).tracked, event, flipped ? x : y, flipped) : NIL;
  if (!next.tag) return calculate(e, event, pin(e, x), pin(e, y), result);
  assign(result, next);
  return true;
}

bool is_always_integer(Value value) {
  return value.tag == TAG_TRACKED && !value.tracked->has_cents &&
         value.tracked->now.tag == TAG_INTEGER;
}

Value round_number(Evaluator *e, Value value, bool upward) {
  if (value.tag != TAG_TRACKED) return round_plainly(value, upward);
  if (is_always_integer(value)) return value;
  Value next =
      follow(e, value.tracked, upward ? STEP_CEILING : STEP_FLOOR, integer_value(0), false);
  return next.tag ? next : round_plainly(pin(e, value), upward);
}
