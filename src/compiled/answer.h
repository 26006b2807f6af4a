/* What the automaton is told of one call of a strategy, besides what the call did to the table:
 * for which other values of its money and counters the call would have gone the same way. */
#ifndef CRAPS_COMPILED_ANSWER_H
#define CRAPS_COMPILED_ANSWER_H

#include "base/intern.h"
#include "base/money.h"

/* The numbers that a strategy can read and that a state leaves out. Money is in cents. */
typedef enum {
  GAUGE_WORTH, /* t.bankroll too */
  GAUGE_ROLLS,
  GAUGE_SHOOTER,
  GAUGE_SHOOTER_ROLLS,
  GAUGE_SHOOTER_NET,
  GAUGES,
} Gauge;

/* Ends included. A side that nothing has narrowed stands at -UNBOUNDED or UNBOUNDED. */
typedef struct {
  int64_t low, high;
} Interval;

#define UNBOUNDED (2 * MONEY_LIMIT)

typedef struct {
  Interval ranges[GAUGES]; /* of each gauge as the call began; all must hold at once */
  Words memory;            /* afterwards; no words for the memory that a session starts with */
} Reply;

/* Money and counters in a memory are saved as their distance from a gauge, so that one memory
 * serves every worth. Its first word says how many such words come next, and each of those is
 * distance * DISTANCE_UNIT + gauge. The rest is the evaluator's own. */
enum { DISTANCE_UNIT = 4 };

static inline bool memory_has_distances(const uint64_t *memory, size_t length) {
  return length && memory[0];
}

/* Carries a memory over one roll, which changed worth by `change`. */
static inline void memory_follow_roll(uint64_t *memory, size_t length, Cents change,
                                      bool new_shooter) {
  const int64_t moved[DISTANCE_UNIT] = {
      [GAUGE_WORTH] = change, [GAUGE_ROLLS] = 1, [GAUGE_SHOOTER] = new_shooter};
  for (size_t i = 1; length && i <= memory[0]; i++)
    memory[i] -= (uint64_t)moved[memory[i] % DISTANCE_UNIT] * DISTANCE_UNIT;
}

#endif
