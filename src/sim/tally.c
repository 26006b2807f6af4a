#include "sim/tally.h"

#include "sim/twofold.h"

#include <inttypes.h>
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
  slot->value = value;
  slot->count += count;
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

static inline void add_to(const Tally *tally, Wide *sum, Wide amount) {
  if (__builtin_add_overflow(*sum, amount, sum))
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
    tally->sums[SUM_WAGERED] += session->wagered;
    tally->sums[SUM_ROLLS] += session->rolls;
    tally->sums[SUM_PEAK] += session->peak;
    tally->sums[SUM_TROUGH] += session->trough;
    add_to(tally, &tally->sums[SUM_WAGERED_SQUARED], (Wide)session->wagered * session->wagered);
    add_to(tally, &tally->sums[SUM_NET_TIMES_WAGERED], (Wide)session->net * session->wagered);
    count_refusals(tally, first + i, session->refused);
  }
  tally->sessions += count;
}

/* The sums of the bet with this name, which are added if need be. */
static BetSums *tally_bet(Tally *tally, const char *name) {
  size_t at = 0, end = tally->bets.count;
  while (at < end) {
    size_t middle = (at + end) / 2;
    int order = strcmp(tally->bets.items[middle].name, name);
    if (!order) return &tally->bets.items[middle].sums;
    if (order < 0)
      at = middle + 1;
    else
      end = middle;
  }
  ARRAY_RESERVE(&tally->pool, tally->bets, tally->bets.count + 1);
  NamedBet *bet = tally->bets.items + at;
  memmove(bet + 1, bet, (tally->bets.count++ - at) * sizeof *bet);
  *bet = (NamedBet){0};
  memcpy(bet->name, name, strlen(name));
  return &bet->sums;
}

static void add_bet(Tally *tally, const char *name, BetSums more) {
  BetSums *sums = tally_bet(tally, name);
  add_to(tally, &sums->wagered, more.wagered);
  add_to(tally, &sums->net, more.net);
}

static void add_hands(Tally *tally, const Hands *hands) {
  for (size_t rolls = hands->count; rolls--;) {
    HandSums *sums = hands_at(&tally->pool, &tally->hands, rolls);
    add_to(tally, &sums->count, hands->items[rolls].count);
    add_to(tally, &sums->net, hands->items[rolls].net);
  }
}

void tally_take_details(Tally *tally, Details *details, const House *house) {
  for (int spot = 0; spot < house->spot_count; spot++) {
    BetSums sums = details->bets[spot];
    if (sums.wagered || sums.net) add_bet(tally, house->spots[spot].name, sums);
  }
  add_hands(tally, &details->hands);
  for (size_t i = 0; i < details->drawdowns.count; i++)
    counts_add(&tally->pool, &tally->drawdowns, details->drawdowns.items[i], 1);
  details_clear(details, house);
}

static void merge_counts(Pool *pool, Counts *into, const Counts *other) {
  while (into->size < other->size) grow(pool, into); /* or its order would pile up in one run */
  for (size_t i = 0; i < other->size; i++)
    if (other->slots[i].count) counts_add(pool, into, other->slots[i].value, other->slots[i].count);
}

void tally_merge(Tally *into, const Tally *other) {
  if (into->sessions && other->sessions && !into->drawdowns.used != !other->drawdowns.used)
    host_fail(into->pool.host, FAULT_ERROR, "only one of the tallies has details");
  for (size_t i = 0; i < other->ranges.count; i++) add_range(into, other->ranges.items[i]);
  for (int sum = 0; sum < SUM_KINDS; sum++) add_to(into, &into->sums[sum], other->sums[sum]);
  merge_counts(&into->pool, &into->nets, &other->nets);
  merge_counts(&into->pool, &into->lengths, &other->lengths);
  merge_counts(&into->pool, &into->drawdowns, &other->drawdowns);
  for (size_t i = 0; i < other->bets.count; i++)
    add_bet(into, other->bets.items[i].name, other->bets.items[i].sums);
  add_hands(into, &other->hands);
  warnings_merge(&into->warnings, &other->warnings);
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

/* The sum of the squared distances of the nets from `centre`. */
static Twofold squares_about(const Tally *tally, const Count *nets, Twofold centre) {
  Twofold sum = {0}, shift = {-centre.high, -centre.low};
  for (size_t i = 0; i < tally->nets.used; i++) {
    Twofold distance = twofold_add(twofold(nets[i].value), shift);
    Twofold square = twofold_multiply(distance, distance);
    sum = twofold_add(sum, twofold_multiply(square, twofold(nets[i].count)));
  }
  return sum;
}

/* The delta method: the ratio's error is that of the mean of net + edge * wagered. */
static double edge_error(const Tally *tally, const Count *nets, Twofold edge) {
  Twofold across = twofold(tally->sums[SUM_NET_TIMES_WAGERED]);
  Twofold factor = twofold_multiply(edge, twofold(tally->sums[SUM_WAGERED_SQUARED]));
  factor = twofold_add(factor, twofold_add(across, across));
  Twofold residue = squares_about(tally, nets, twofold(0));
  residue = twofold_add(residue, twofold_multiply(edge, factor));
  residue = twofold_multiply(residue, twofold(tally->sessions));
  Twofold error = twofold_root(twofold_divide(residue, twofold(tally->sessions - 1)));
  return twofold_divide(error, twofold(tally->sums[SUM_WAGERED])).high;
}

Summary tally_summary(Tally *tally) {
  Summary summary = {0};
  Count *nets = counts_sorted(&tally->pool, &tally->nets); /* for one order of rounding */
  for (size_t i = 0; i < tally->nets.used; i++) summary.net += (Wide)nets[i].value * nets[i].count;
  if (tally->sessions > 1) {
    Twofold mean = twofold_divide(twofold(summary.net), twofold(tally->sessions));
    Twofold spread = squares_about(tally, nets, mean);
    Twofold cents = twofold_root(twofold_divide(spread, twofold(tally->sessions - 1)));
    summary.sd = twofold_divide(cents, twofold(100)).high;
  }
  if (tally->sums[SUM_WAGERED] > 0) {
    Twofold edge = twofold_divide(twofold(-summary.net), twofold(tally->sums[SUM_WAGERED]));
    summary.edge = edge.high;
    if (tally->sessions > 1) summary.edge_error = edge_error(tally, nets, edge);
  }
  pool_resize(&tally->pool, nets, 0);
  return summary;
}
