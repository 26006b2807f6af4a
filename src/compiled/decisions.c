#include "compiled/decisions.h"

#include <string.h>

/* Opens a gap for one item at `place`. There is room up to a power of two: most have just one. */
static void *insert(Pool *pool, Decisions *all, uint32_t place, size_t size) {
  if (!all->leaves || !(all->count & (all->count - 1)))
    all->leaves = pool_resize(pool, all->leaves, (all->count ? 2 * (size_t)all->count : 1) * size);
  char *gap = (char *)all->leaves + place * size;
  memmove(gap + size, gap, (all->count++ - place) * size);
  return gap;
}

/* How many items start at or below the reading. */
static uint32_t rank(const Decisions *all, size_t size, int64_t reading) {
  if (!all->count) return 0;
  const char *item = nearest_below(all->leaves, all->count, size, reading);
  return (uint32_t)((size_t)(item - (char *)all->leaves) / size) +
         (*(const int64_t *)item <= reading);
}

/* The part of the tree for this reading of a counter, cut down to lie within the range. */
static Decisions *branch_for(Pool *pool, Decisions *all, Gauge gauge, Interval range,
                             int64_t reading) {
  if (all->gauge != gauge) {
    Decisions above = {.gauge = (uint8_t)gauge};
    *(Branch *)insert(pool, &above, 0, sizeof(Branch)) = (Branch){range.low, range.high, *all};
    *all = above;
  }
  uint32_t place = rank(all, sizeof(Branch), reading);
  if (place && reading <= all->branches[place - 1].high) {
    Branch *branch = &all->branches[place - 1];
    branch->low = most(branch->low, range.low);
    branch->high = least(branch->high, range.high);
    return &branch->within;
  }
  if (place) range.low = most(range.low, all->branches[place - 1].high + 1);
  if (place < all->count) range.high = least(range.high, all->branches[place].low - 1);
  Branch *branch = insert(pool, all, place, sizeof *branch);
  *branch = (Branch){.low = range.low, .high = range.high};
  return &branch->within;
}

static bool joins(const Decision *x, const Decision *y) {
  return x->high + 1 == y->low && x->state == y->state && x->counters == y->counters &&
         x->commission == y->commission && x->need == y->need && x->bets == y->bets &&
         x->refusals == y->refusals && x->short_of == y->short_of && x->left == y->left &&
         x->bare == y->bare;
}

static const Decision *file_leaf(Pool *pool, Decisions *all, Decision decision, Cents worth) {
  uint32_t place = rank(all, sizeof decision, worth);
  Decision *below = place ? &all->leaves[place - 1] : NULL;
  Decision *above = place < all->count ? &all->leaves[place] : NULL;
  if (below && worth <= below->high) return below;
  if (below) decision.low = most(decision.low, below->high + 1);
  if (above) decision.high = least(decision.high, above->low - 1);
  if (below && joins(below, &decision)) {
    below->high = decision.high;
    if (!above || !joins(below, above)) return below;
    below->high = above->high;
    memmove(above, above + 1, (--all->count - place) * sizeof decision);
    return below;
  }
  if (above && joins(&decision, above)) {
    above->low = decision.low;
    return above;
  }
  Decision *leaf = insert(pool, all, place, sizeof decision);
  *leaf = decision;
  return leaf;
}

const Decision *decisions_file(Pool *pool, Decisions *all, Decision decision,
                               const Interval *ranges, const int64_t *readings) {
  for (Gauge gauge = GAUGES - 1; gauge > GAUGE_WORTH; gauge--)
    if (all->gauge == gauge || interval_is_bounded(ranges[gauge]))
      all = branch_for(pool, all, gauge, ranges[gauge], readings[gauge]);
  return file_leaf(pool, all, decision, readings[GAUGE_WORTH]);
}
