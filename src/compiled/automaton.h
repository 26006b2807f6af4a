/* The compiled engine's memory of a strategy.
 *
 *   state --roll--> edge --> situation --worth, counters--> decision --> state
 *
 * A state is the layout, the point and the strategy's memory, just before a roll. A situation is
 * all that the strategy has been seen to read after it, so different edges can share one. Each
 * piece is made on first use, by running the real table and the real strategy. */
#ifndef CRAPS_AUTOMATON_H
#define CRAPS_AUTOMATON_H

#include "sim/session.h"

enum { SUMS = 11 };
enum { NO_STATE = 0 }; /* before the first call, and after the last roll */

typedef struct {
  Cents change, wagered;
  uint32_t situation;
  uint32_t run_out; /* the next state if the strategy is not called again */
  bool known, seven_out;
} Edge;

/* What the strategy does in one situation, at any worth from `low` to `high`. */
typedef struct {
  Cents low, high;
  Cents commission;
  Cents need; /* the worth that its bets call for */
  uint32_t state;
  uint32_t refusals; /* in Automaton.refusals */
  uint8_t refused;
  bool left, bare;
  bool counted; /* it holds only for these values of the counters */
} Decision;

typedef struct {
  Decision *decisions; /* in order of worth */
  uint32_t count, capacity;
  uint16_t observed; /* the reads that tell it from other situations */
  uint16_t counters; /* if read: further decisions are in a situation for each of their values */
} Situation;

/* A session's place in the automaton. */
typedef struct {
  Session session;
  uint32_t state;
  int64_t shooter, shooter_rolls;
  Cents shooter_start; /* the net when the dice changed hands */
} Walker;

/* The strategy, as the automaton sees it. */
typedef struct {
  void *self;
  /* Calls it on the automaton's table with this memory (none at first), and appends its new memory
   * to `out`. Lua does not define the order of a table's keys, so `order` picks one; each odd
   * order is the one before it backwards. Returns the most keys that it went through in one table.
   */
  int (*call)(void *self, const uint64_t *memory, size_t length, Words *out, int order);
} Oracle;

/* An edge with its usual decision folded in, for lanes.c. All zero is one that never holds. */
typedef struct {
  int32_t change;
  uint32_t weight;        /* the amount wagered, the refusals and whether it is a seven-out */
  int32_t floor, ceiling; /* it holds if the net after it is strictly between these */
  uint32_t next;          /* the next state's row, in bytes */
} Shortcut;

typedef struct {
  Pool pool;
  Table *table;
  const Limits *limits;
  Oracle oracle;
  unsigned tracked; /* the faces and counters that walkers keep; reading others raises WIDENED */
  Cents grid;       /* divides every change in worth so far */

  /* All below is forgotten by automaton_clear. */
  int columns;             /* SUMS, or WAYS if faces are tracked */
  uint8_t column_of[WAYS]; /* by way */
  unsigned observed;       /* what the strategy has read about any roll */
  bool relies_on_grid;
  Edge start;
  Interner states, memories, situation_keys, refusals;
  ARRAY(Edge) edges; /* a row for each state */
  ARRAY(Situation) situations;
  ARRAY(Shortcut) shortcuts;
  Words key, memory;
} Automaton;

/* Frees all that was learnt; the automaton stays usable. Also call it once the fields above the
 * comment are first set. */
void automaton_clear(Automaton *automaton);

/* Raises FAULT_WIDENED, and widens `tracked`, if the table's turn read more than that. */
void automaton_check_reads(Automaton *automaton);

/* The chance of each column, as a weight. */
void automaton_weights(const Automaton *automaton, const Dice *dice, uint64_t weights[WAYS]);

const Edge *automaton_learn_edge(Automaton *automaton, uint32_t state, int column);

/* Edges and decisions are valid until the automaton next learns something. */
static inline const Edge *automaton_edge(Automaton *automaton, uint32_t state, int column) {
  const Edge *edge = &automaton->edges.items[(size_t)state * automaton->columns + column];
  return edge->known ? edge : automaton_learn_edge(automaton, state, column);
}

/* The walker has just taken this column from its state, or stands at NO_STATE. */
const Decision *automaton_decision(Automaton *automaton, const Walker *walker, int column);

/* Copies into `first` each of the decision's refusals whose code is in `codes`. */
void automaton_refusals(const Automaton *automaton, const Decision *decision, unsigned codes,
                        Refusal first[REFUSAL_CODES]);

#endif
