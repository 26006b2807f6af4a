#include "sim/tally.h"

#include <inttypes.h>
#include <math.h>
#include <stdlib.h>
#include <string.h>

static Count *slot_for(const Counts *counts, int64_t value) {
  size_t at = counts_home(counts, value);
  while (counts->slots[at].count && counts->slots[at].value != value)
    at = (at + 1) & (counts->size - 1);
  return &counts->slots[at];
}

static void grow(Pool *pool, Counts *counts) {
  Counts bigger = {.size = counts->size ? 2 * counts->size : 256, .used = counts->used};
  bigger.shift = 64 - __builtin_ctzll(bigger.size);
  bigger.slots = pool_resize(pool, NULL, bigger.size * sizeof(Count));
  for (size_t i = 0; i < counts->size; i++)
    if (counts->slots[i].count) *slot_for(&bigger, counts->slots[i].value) = counts->slots[i];
  pool_resize(pool, counts->slots, 0);
  *counts = bigger;
}

/* Small tables are kept sparse: a collision is a mispredicted branch in every session. */
void counts_insert(Pool *pool, Counts *counts, int64_t value, int64_t count) {
  if (counts->used * (counts->size < 1 << 14 ? 8 : 2) >= counts->size) grow(pool, counts);
  Count *slot = slot_for(counts, value);
  counts->used += !slot->count;
  slot->value = value, slot->count += count;
}

static int by_value(const void *a, const void *b) {
  int64_t x = ((const Count *)a)->value, y = ((const Count *)b)->value;
  return (x > y) - (x < y);
}

Count *counts_sorted(Pool *pool, const Counts *counts) {
  Count *sorted = pool_resize(pool, NULL, (counts->used + 1) * sizeof *sorted);
  size_t used = 0;
  for (size_t i = 0; i < counts->size; i++)
    if (counts->slots[i].count) sorted[used++] = counts->slots[i];
  qsort(sorted, used, sizeof *sorted, by_value);
  return sorted;
}

static inline void add_to_sum(Tally *tally, Sum sum, Wide amount) {
  if (__builtin_add_overflow(tally->sums[sum], amount, &tally->sums[sum]))
    host_fail(tally->pool.host, FAULT_ERROR,
              "overflow: the sessions move more money than can be summed");
}

static void add_range(Tally *tally, Range range) {
  ARRAY_RESERVE(&tally->pool, tally->ranges, tally->ranges.count + 1);
  Range *all = tally->ranges.items;
  size_t count = tally->ranges.count, from = count;
  while (from && all[from - 1].first > range.last) from--;
  if (from && all[from - 1].last >= range.first)
    host_fail(tally->pool.host, FAULT_ERROR, "sessions %" PRId64 " to %" PRId64 " overlap",
              most(range.first, all[from - 1].first), least(range.last, all[from - 1].last));
  size_t to = from; /* the range replaces all[from] to all[to - 1] */
  if (from && all[from - 1].last + 1 == range.first) range.first = all[--from].first;
  if (to < count && all[to].first == range.last + 1) range.last = all[to++].last;
  memmove(all + from + 1, all + to, (count - to) * sizeof *all);
  all[from] = range;
  tally->ranges.count += 1 - (to - from);
}

static void count_refusals(Tally *tally, int64_t number, unsigned codes) {
  for (; codes; codes &= codes - 1) {
    RefusalCount *refused = &tally->refused[__builtin_ctz(codes)];
    if (!refused->sessions++) refused->lowest = number;
  }
}

void tally_add(Tally *tally, int64_t first, int count, const Session *sessions, size_t stride) {
  if (!count) return;
  add_range(tally, (Range){first, first + count - 1});
  for (int i = 0; i < count; i++) {
    const Session *session = (const Session *)((const char *)sessions + (size_t)i * stride);
    counts_add(&tally->pool, &tally->nets, session->net, 1);
    counts_add(&tally->pool, &tally->lengths, least(session->played, SURVIVAL_LIMIT), 1);
    tally->ended[session->ending]++;
    tally->sums[SUM_WAGERED] += session->wagered, tally->sums[SUM_ROLLS] += session->rolls;
    tally->sums[SUM_PEAK] += session->peak, tally->sums[SUM_TROUGH] += session->trough;
    add_to_sum(tally, SUM_WAGERED_SQUARED, (Wide)session->wagered * session->wagered);
    add_to_sum(tally, SUM_NET_TIMES_WAGERED, (Wide)session->net * session->wagered);
    count_refusals(tally, first + i, session->refused);
  }
  tally->sessions += count;
}

static void merge_counts(Pool *pool, Counts *into, const Counts *other) {
  while (into->size < other->size) grow(pool, into); /* or its order would pile up in one run */
  for (size_t i = 0; i < other->size; i++)
    if (other->slots[i].count) counts_add(pool, into, other->slots[i].value, other->slots[i].count);
}

void tally_merge(Tally *into, const Tally *other) {
  for (size_t i = 0; i < other->ranges.count; i++) add_range(into, other->ranges.items[i]);
  for (int sum = 0; sum < SUM_KINDS; sum++) add_to_sum(into, sum, other->sums[sum]);
  merge_counts(&into->pool, &into->nets, &other->nets);
  merge_counts(&into->pool, &into->lengths, &other->lengths);
  into->sessions += other->sessions;
  for (int ending = 0; ending < ENDINGS; ending++) into->ended[ending] += other->ended[ending];
  for (int code = 0; code < REFUSAL_CODES; code++) {
    RefusalCount *mine = &into->refused[code];
    const RefusalCount *theirs = &other->refused[code];
    int64_t sessions = mine->sessions + theirs->sessions;
    if (theirs->sessions && (!mine->sessions || theirs->lowest < mine->lowest)) *mine = *theirs;
    mine->sessions = sessions;
  }
}

Summary tally_summary(const Tally *tally, const Count *nets) {
  Summary summary = {0};
  long double n = tally->sessions, spread = 0, squares = 0;
  for (size_t i = 0; i < tally->nets.used; i++) {
    summary.net += (Wide)nets[i].value * nets[i].count;
    if (nets[i].value > 0) summary.ahead += nets[i].count;
  }
  long double mean = (long double)summary.net / n;
  for (size_t i = 0; i < tally->nets.used; i++) {
    long double net = nets[i].value;
    spread += (net - mean) * (net - mean) * nets[i].count;
    squares += net * net * nets[i].count;
  }
  summary.mean = (double)summary.net / (100 * (double)tally->sessions);
  if (n > 1) summary.sd = (double)(sqrtl(spread / (n - 1)) / 100);

  long double wagered = (long double)tally->sums[SUM_WAGERED];
  if (wagered <= 0) return summary;
  /* The delta method: the ratio's error is that of the mean of net + edge * wagered. */
  long double edge = (long double)-summary.net / wagered;
  long double residue = squares + 2 * edge * (long double)tally->sums[SUM_NET_TIMES_WAGERED] +
                        edge * edge * (long double)tally->sums[SUM_WAGERED_SQUARED];
  summary.edge = (double)edge;
  if (n > 1) summary.edge_error = (double)(sqrtl(fmaxl(residue, 0) * n / (n - 1)) / wagered);
  return summary;
}
