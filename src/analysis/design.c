#include "analysis/design.h"

#include <math.h>
#include <string.h>

/* Figures that differ by less are equal but for rounding: an edge of exactly 1/10 must lie in a
 * range that ends at 0.1. */
static const double SLACK = 1e-12;

typedef struct {
  const DesignQuestion *question;
  Pool *pool;
  Range variance; /* that is wanted */
  uint32_t *chosen;
  Range *rest; /* by tier: the least and the most that those after it can add to the mean */
  int64_t tried;
  DesignAnswer answer; /* `best` is a heap, with the worst of them first, until the end */
} Search;

static inline bool is_better(const Search *s, const PayTable *a, const PayTable *b) {
  double middle = (s->question->edge.low + s->question->edge.high) / 2;
  double nearer = fabs(b->edge - middle) - fabs(a->edge - middle);
  if (fabs(nearer) > SLACK) return nearer > 0;
  return fabs(a->variance - b->variance) > SLACK * a->variance ? a->variance < b->variance
                                                               : a->number < b->number;
}

static void swap(PayTable *a, PayTable *b) {
  PayTable kept = *a;
  *a = *b;
  *b = kept;
}

static void sink(const Search *s, size_t count) {
  PayTable *heap = s->answer.best.items;
  for (size_t at = 0, child = 1; child < count; at = child, child = 2 * at + 1) {
    if (child + 1 < count && is_better(s, &heap[child], &heap[child + 1])) child++;
    if (!is_better(s, &heap[at], &heap[child])) return;
    swap(&heap[at], &heap[child]);
  }
}

/* Puts the table that is being tried in this place. */
static void keep(const Search *s, PayTable *place, PayTable table) {
  size_t size = s->question->tier_count * sizeof *table.chosen;
  table.chosen = place->chosen ? place->chosen : pool_resize(s->pool, NULL, size);
  memcpy(table.chosen, s->chosen, size);
  *place = table;
}

static inline void rank(Search *s, PayTable table) {
  DesignAnswer *answer = &s->answer;
  if (answer->best.count < s->question->top) {
    keep(s, ARRAY_PUSH(s->pool, answer->best), table);
    PayTable *heap = answer->best.items;
    size_t at = answer->best.count - 1;
    for (; at && is_better(s, &heap[(at - 1) / 2], &heap[at]); at = (at - 1) / 2)
      swap(&heap[(at - 1) / 2], &heap[at]);
  } else if (answer->best.count && is_better(s, &table, &answer->best.items[0])) {
    keep(s, &answer->best.items[0], table);
    sink(s, answer->best.count);
  }
}

static inline void judge(Search *s, double edge, double variance) {
  const DesignQuestion *question = s->question;
  DesignAnswer *answer = &s->answer;
  PayTable table = {.edge = edge, .variance = variance > 0 ? variance : 0, .number = ++s->tried};
  PayTable *nearest = NULL;
  if (table.edge < question->edge.low - SLACK) nearest = &answer->below;
  if (table.edge > question->edge.high + SLACK) nearest = &answer->above;
  if (nearest) {
    if (!nearest->number || is_better(s, &table, nearest)) keep(s, nearest, table);
    return;
  }
  if (table.variance < answer->variances.low) answer->variances.low = table.variance;
  if (table.variance > answer->variances.high) answer->variances.high = table.variance;
  if (table.variance < s->variance.low || table.variance > s->variance.high) return;
  answer->count++;
  rank(s, table);
}

static double chosen_pay(const Search *s, size_t tier) {
  return s->question->tiers[tier].choices[s->chosen[tier]];
}

static uint32_t first_above(const Tier *tier, double pay) {
  uint32_t low = 0, high = tier->count;
  while (low < high) {
    uint32_t middle = (low + high) / 2;
    if (tier->choices[middle] > pay)
      high = middle;
    else
      low = middle + 1;
  }
  return low;
}

/* `mean` and `square` are those of the profit from the tiers before this one, and the last term. */
/* NOLINTNEXTLINE(misc-no-recursion): as deep as a bet has outcomes */
static void choose(Search *s, size_t at, double mean, double square) {
  const DesignQuestion *question = s->question;
  const Tier *tier = &question->tiers[at];
  const PayTable *below = &s->answer.below, *above = &s->answer.above;
  const double *products = question->products + at * (question->tier_count + 1);
  double with_others = products[question->tier_count];
  for (size_t lower = 0; lower < at; lower++) with_others += products[lower] * chosen_pay(s, lower);
  for (uint32_t i = at ? first_above(tier, chosen_pay(s, at - 1)) : 0; i < tier->count; i++) {
    double pay = tier->choices[i];
    double new_mean = mean + pay * question->means[at];
    double new_square = square + pay * (2 * with_others + pay * products[at]);
    /* Skip tables that must all lie further out than the nearest. A higher pay lowers the edge. */
    if (below->number && -(new_mean + s->rest[at].low) < below->edge - SLACK) break;
    if (above->number && -(new_mean + s->rest[at].high) > above->edge + SLACK) continue;
    s->chosen[at] = i;
    if (at + 1 < question->tier_count)
      choose(s, at + 1, new_mean, new_square);
    else
      judge(s, 0 - new_mean, new_square - new_mean * new_mean);
  }
  host_tick(s->pool->host, 2 + tier->count / 4);
}

static void try_every_table(Search *s) {
  const DesignQuestion *question = s->question;
  size_t last = question->tier_count;
  s->rest = pool_resize(s->pool, NULL, last * sizeof *s->rest);
  for (size_t at = last - 1; at > 0 && question->tiers[at].count; at--) {
    const Tier *tier = &question->tiers[at];
    s->rest[at - 1].low = s->rest[at].low + question->means[at] * tier->choices[0];
    s->rest[at - 1].high = s->rest[at].high + question->means[at] * tier->choices[tier->count - 1];
  }
  choose(s, 0, question->means[last], question->products[last * (last + 1) + last]);
}

DesignAnswer design_search(const DesignQuestion *question, Pool *pool) {
  Search s = {.question = question, .pool = pool, .answer.variances = {INFINITY, -INFINITY}};
  s.variance.low = question->sd.low * question->sd.low * (1 - SLACK);
  s.variance.high = question->sd.high * question->sd.high * (1 + SLACK);
  s.chosen = pool_resize(pool, NULL, question->tier_count * sizeof *s.chosen);
  if (!question->edges) try_every_table(&s);
  for (uint32_t i = 0; question->edges && i < question->tiers[0].count; i++) {
    s.chosen[0] = i;
    judge(&s, question->edges[i], question->sds[i] * question->sds[i]);
  }
  for (size_t count = s.answer.best.count; count > 1; count--) {
    swap(&s.answer.best.items[0], &s.answer.best.items[count - 1]);
    sink(&s, count - 1);
  }
  return s.answer;
}
