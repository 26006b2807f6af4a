/* A strategy's answers in one situation, filed by the money and the counters for which each holds.
 * They form a tree with a level for each gauge that has mattered, and worth at the leaves. */
#ifndef CRAPS_COMPILED_DECISIONS_H
#define CRAPS_COMPILED_DECISIONS_H

#include "compiled/answer.h"

/* What the strategy does at any worth from `low` to `high`, if the counters are in their ranges. */
typedef struct {
  Cents low, high;
  Cents commission;
  Cents need; /* the worth that its bets call for */
  uint32_t state;
  uint32_t counters; /* for automaton_range; 0 if it holds whatever they are */
  uint32_t refusals; /* for automaton_refusals */
  uint32_t bets;     /* for automaton_bets */
  int16_t short_of;  /* as turn_short_of */
  uint8_t refused;
  bool left, bare;
} Decision;

typedef struct Branch Branch;

/* All zero is none. Items are apart, and in order of the gauge. */
typedef struct {
  union {
    Decision *leaves; /* if the gauge is worth */
    Branch *branches; /* each splits by a lower gauge */
  };
  uint32_t count;
  uint8_t gauge;
} Decisions;

struct Branch {
  int64_t low, high;
  Decisions within;
};

static inline bool interval_is_bounded(Interval range) {
  return range.low > -UNBOUNDED || range.high < UNBOUNDED;
}

/* Of leaves or branches, which both begin with `low`: the last that starts at or below the reading,
 * or else the first. There must be one. It has no branch for the processor to mispredict. */
static inline void *nearest_below(void *items, uint32_t count, size_t size, int64_t reading) {
  char *item = items;
  while (count > 1) {
    uint32_t half = count / 2;
    char *middle = item + half * size;
    item = *(const int64_t *)middle <= reading ? middle : item;
    count -= half;
  }
  return item;
}

/* NULL if none holds at these readings. */
static inline const Decision *decisions_find(const Decisions *all, const int64_t readings[GAUGES]) {
  while (all->gauge != GAUGE_WORTH) {
    int64_t reading = readings[all->gauge];
    const Branch *branch = nearest_below(all->branches, all->count, sizeof *branch, reading);
    if (reading < branch->low || reading > branch->high) return NULL;
    all = &branch->within;
  }
  if (!all->count) return NULL;
  Cents worth = readings[GAUGE_WORTH];
  const Decision *leaf = nearest_below(all->leaves, all->count, sizeof *leaf, worth);
  return worth >= leaf->low && worth <= leaf->high ? leaf : NULL;
}

/* Files a decision that was made at these readings, and whose counters have these ranges. It is
 * joined to equal neighbours. Others may be found less widely afterwards, but never wrongly. */
const Decision *decisions_file(Pool *pool, Decisions *all, Decision decision,
                               const Interval *ranges, const int64_t *readings);

#endif
