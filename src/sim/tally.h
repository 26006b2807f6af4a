/* Exact integer sums over sessions. Merging tallies gives the same sums in any order. */
#ifndef CRAPS_SIM_TALLY_H
#define CRAPS_SIM_TALLY_H

#include "rules/moves.h"
#include "sim/session.h"

#define SESSION_LIMIT INT64_C(10000000000000)
enum { SURVIVAL_LIMIT = 1000000 };

typedef struct {
  int64_t value, count;
} Count;

/* How often each value has come up, as a hash table. All zero is an empty one. */
typedef struct {
  Count *slots;
  size_t size, used;
  int shift; /* takes a hash to a slot */
} Counts;

/* Session numbers. */
typedef struct {
  int64_t first, last;
} Range;

typedef enum {
  SUM_WAGERED,
  SUM_ROLLS,
  SUM_PEAK,
  SUM_TROUGH,
  SUM_WAGERED_SQUARED,
  SUM_NET_TIMES_WAGERED,
  SUM_KINDS,
} Sum;

typedef struct {
  int64_t sessions; /* that had one */
  int64_t lowest;   /* the session that the example is from */
  RefusalText example;
} RefusalCount;

typedef struct {
  char name[NAME_LIMIT + 1];
  BetSums sums;
} NamedBet;

typedef struct {
  Pool pool;
  int64_t sessions;
  Wide sums[SUM_KINDS];
  int64_t ended[ENDINGS];
  RefusalCount refused[REFUSAL_CODES];
  Counts nets, lengths;
  ARRAY(Range) ranges; /* ascending, and apart */
  Warnings warnings;

  /* The details. A tally has them for all its sessions, or has no drawdowns. */
  ARRAY(NamedBet) bets; /* sorted by name */
  Hands hands;
  Counts drawdowns;
} Tally;

static inline size_t counts_home(const Counts *counts, int64_t value) {
  return (uint64_t)value * GOLDEN >> counts->shift;
}

void counts_insert(Pool *pool, Counts *counts, int64_t value, int64_t count);

/* Most values have come up before, and are in their home slot. */
static inline void counts_add(Pool *pool, Counts *counts, int64_t value, int64_t count) {
  size_t at = counts_home(counts, value);
  if (counts->size && counts->slots[at].value == value && counts->slots[at].count)
    counts->slots[at].count += count;
  else
    counts_insert(pool, counts, value, count);
}

/* `used` counts, by ascending value. Free them with pool_resize. */
Count *counts_sorted(Pool *pool, const Counts *counts);

/* The refusal codes that no session has had yet, a bit each. */
static inline unsigned tally_lacks_examples(const Tally *tally) {
  unsigned lacking = 0;
  for (int code = 0; code < REFUSAL_CODES; code++)
    lacking |= (unsigned)!tally->refused[code].sessions << code;
  return lacking;
}

/* Adds sessions numbered from `first`, above all before them. They lie `stride` bytes apart. */
void tally_add(Tally *tally, int64_t first, int count, const Session *sessions, size_t stride);

/* Moves in the details of the sessions just added, and leaves `details` clear. */
void tally_take_details(Tally *tally, Details *details, const House *house);

/* Fails if the two share a session. */
void tally_merge(Tally *into, const Tally *other);

typedef struct {
  Wide net;
  double sd; /* in dollars; 0 for one session */
  double edge, edge_error;
} Summary;

/* It must have a session. */
Summary tally_summary(Tally *tally);

#endif
