/* Edges with a decision folded in, so that a roll is one look-up and a few comparisons.
 * A shortcut never ends a visit, pays commission or begins to idle, and does not follow
 * Session.need: all that is left to the steps of walk.h. */
#ifndef CRAPS_COMPILED_SHORTCUTS_H
#define CRAPS_COMPILED_SHORTCUTS_H

#include "compiled/detailing.h"
#include "compiled/throws.h"
#include "compiled/walk.h"

/* The fields of Shortcut.weight: the amount wagered, a bit for each refusal, and the seven-out. */
enum {
  SEVEN_OUT_BIT = 31,
  WAGERED_BITS = SEVEN_OUT_BIT - REFUSAL_CODES,
  WAGERED_MASK = (1 << WAGERED_BITS) - 1,
};

/* Changes, nets and counters are under this, so that the sum of two fits in 32 bits. */
enum { SHORTCUT_RANGE = 1 << 30 };

/* All zero is one that never holds. Nets are those of the trip. */
typedef struct {
  int32_t change;
  uint32_t weight;
  int32_t floor, ceiling;  /* it holds if the net after it is strictly between these */
  uint32_t next;           /* the next state's row, in bytes */
  uint32_t other;          /* in `others`: the next to try for the same edge; or 0 */
  uint32_t hits;           /* when not in lanes. It keeps the likeliest of an edge's first */
  uint16_t counters, bets; /* the decision's, and the edge's */
} Shortcut;

/* The gauges but worth, in their order. */
typedef int32_t Counters __attribute__((vector_size(16), aligned(4)));

typedef struct {
  Counters low, high;
} CounterRanges;

/* Its memory belongs to the automaton's pool. */
typedef struct {
  Automaton *automaton;
  const Throws *throws;
  Detailing *detailing;
  const Limits *trip;
  bool has_counters;      /* some decision after a roll depends on them */
  bool counts_bare_rolls; /* a visit has no limit but that on idling, and some visit has idled */

  /* All below is forgotten by shortcuts_clear. */
  ARRAY(Shortcut) table; /* a row for each state */
  ARRAY(Shortcut) others;
  ARRAY(CounterRanges) ranges; /* by Decision.counters */
  uint32_t rows, row_size;
  char *columns[WAYS]; /* in the first row, by way */
} Shortcuts;

/* Call it after each automaton_clear. */
void shortcuts_clear(Shortcuts *s);

/* Tells of a decision, taken after this column in this state, that let play go on. */
void shortcuts_offer(Shortcuts *s, uint32_t state, int column, const Decision *decision);

/* Whether a walker whose visit goes on can try them. */
static inline bool shortcuts_can_take(const Shortcuts *s, const Walker *walker) {
  const Session *session = &walker->session;
  return walker->state < s->rows && !session->short_of &&
         !(s->counts_bare_rolls && session->bare_rolls);
}

/* True if a shortcut needs no more than its floor and ceiling to be checked. */
static inline bool shortcuts_are_plain(const Shortcuts *s) {
  const Automaton *a = s->automaton;
  return !s->has_counters && !(a->tracked & READS_HAND) && !a->has_details && s->trip->visits == 1;
}

/* The rolls that a visit can have with no danger of reaching its limit. */
static inline int64_t plain_rolls(const Limits *limits) {
  return (limits->rolls == NO_LIMIT ? UNLIMITED_ROLLS : limits->rolls) - 1;
}

static inline unsigned refusals_in(uint32_t weights) {
  return weights >> WAGERED_BITS & ((1U << REFUSAL_CODES) - 1);
}

/* Plays on, up to a roll that its shortcut does not cover, or for a while. While they are plain,
 * the walker's shooter_rolls and shooter_start are not kept. */
void shortcuts_follow(const Shortcuts *s, Walker *walker, Stream *stream);

/* The same for plain shortcuts, but no further than the end of the word. */
void shortcuts_finish_word(const Shortcuts *s, Walker *walker, Stream *stream);

#endif
