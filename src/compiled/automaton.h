/* The compiled engine's memory of a strategy.
 *
 *   state --roll--> edge --> situation --worth, counters--> decision --> state
 *
 * A state is the layout, the point and the strategy's memory, just before a roll. A situation is
 * all that the strategy has been seen to read after it, so different edges can share one. Each
 * piece is learnt on first use, by running the real table and evaluating the strategy. */
#ifndef CRAPS_COMPILED_AUTOMATON_H
#define CRAPS_COMPILED_AUTOMATON_H

#include "compiled/decisions.h"
#include "compiled/side_bets.h"
#include "sim/session.h"

enum { SUMS = 11 };
enum { NO_STATE = 0 }; /* before the first call, and after the last roll */
#define NOT_LEARNT NOT_INTERNED

typedef struct {
  Cents change, wagered;
  uint32_t situation;
  uint32_t run_out; /* the next state if the strategy is not called again; may be NOT_LEARNT */
  uint32_t bets;    /* for automaton_bets */
  bool known, seven_out;
  uint8_t side_losses; /* it holds only if side_bets_roll gives this */
} Edge;

typedef struct {
  Decisions decisions;
  uint16_t observed; /* the reads that tell it from other situations */
  uint16_t misses;   /* how often a decision was wanted here and not learnt */
} Situation;

/* A visit's place in the automaton. */
typedef struct {
  Session session;
  uint32_t state;
  int64_t shooter, shooter_rolls;
  Cents shooter_start; /* the net when the dice changed hands */
} Walker;

/* The strategy, which is called on the automaton's table. evaluator/evaluator.h explains these. */
typedef struct {
  void *self;
  const Reply *(*ask)(void *self, const uint64_t *memory, size_t length, Cents step);
  void (*resume)(void *self, const uint64_t *memory, size_t length);
  void (*play)(void *self);
  const Words *(*memory)(void *self);
  int64_t (*repeats)(void *self);
} Oracle;

typedef struct {
  Pool pool;
  Table *table;
  const Limits
      *limits; /* of the visit; nothing that is learnt depends on them, but for `run_out` */
  Oracle oracle;
  bool has_details;
  unsigned tracked;  /* the faces and counters that walkers keep; needing others raises WIDENED */
  Cents grid;        /* divides every change in worth so far */
  SideBets side;     /* left out of the states; none in an exact analysis */
  bool reads_states; /* the strategy asks how far a bet has got, so there can be none */

  /* All below is forgotten by automaton_clear. */
  int columns;             /* SUMS, or WAYS if faces are tracked */
  uint8_t column_of[WAYS]; /* by way */
  unsigned observed;       /* what the strategy has read about any roll */
  bool relies_on_grid;
  bool has_distances; /* some memory has: see answer.h */
  Edge starts[2];     /* of a visit at a fresh table, and of one from a given place */
  Interner states, memories, situation_keys, refusals, counters, bets;
  ARRAY(Edge) edges; /* a row for each state */
  ARRAY(Situation) situations;
  ARRAY(SideLayout) side_layouts; /* by state, if there are side bets */
  Warnings warnings;              /* of every edge and decision */
  Walker asked;                   /* with `asked_column`, where the strategy was last asked */
  int asked_column;
  Words key, memory;
} Automaton;

/* Frees all that was learnt; the automaton stays usable. Also call it once the fields above the
 * comment are first set. */
void automaton_clear(Automaton *a);

/* If its states have side bets that could be left out, leaves them out and raises FAULT_WIDENED. */
void automaton_part_side_bets(Automaton *a);

/* The chance of each column, as a weight. */
void automaton_weights(const Automaton *a, const Dice *dice, uint64_t weights[WAYS]);

/* Edges and decisions are valid until the automaton next learns something. */
const Edge *automaton_learn_edge(Automaton *a, uint32_t state, int column);

static inline Edge *automaton_slot(const Automaton *a, uint32_t state, int column) {
  return &a->edges.items[(size_t)state * a->columns + column];
}

static inline const Edge *automaton_edge(Automaton *a, uint32_t state, int column) {
  const Edge *edge = automaton_slot(a, state, column);
  return edge->known ? edge : automaton_learn_edge(a, state, column);
}

/* The `run_out` of an edge that is known. */
uint32_t automaton_learn_run_out(Automaton *a, uint32_t state, int column);

/* The situation of a visit's first call. */
uint32_t automaton_start(Automaton *a);

static inline void automaton_readings(const Automaton *a, const Walker *walker,
                                      int64_t readings[GAUGES]) {
  const Limits *limits = a->limits;
  readings[GAUGE_WORTH] = limits->bankroll + walker->session.net;
  readings[GAUGE_ROLLS] = walker->session.rolls + (limits->from ? limits->from->rolls : 0);
  readings[GAUGE_SHOOTER] = walker->shooter;
  readings[GAUGE_SHOOTER_ROLLS] = walker->shooter_rolls;
  readings[GAUGE_SHOOTER_NET] = walker->session.net - walker->shooter_start;
}

/* NULL if it has not been learnt. */
static inline const Decision *automaton_find(const Automaton *a, uint32_t situation,
                                             const Walker *walker) {
  int64_t readings[GAUGES];
  automaton_readings(a, walker, readings);
  return decisions_find(&a->situations.items[situation].decisions, readings);
}

/* The walker has just taken this column from its state, or stands at NO_STATE. */
const Decision *automaton_learn_decision(Automaton *a, const Walker *walker, int column);

/* The readings of a gauge for which the decision holds, as automaton_readings gives them. */
static inline Interval automaton_range(const Automaton *a, const Decision *decision, Gauge gauge) {
  if (gauge == GAUGE_WORTH) return (Interval){decision->low, decision->high};
  return ((const Interval *)intern_key(&a->counters, decision->counters, NULL))[gauge - 1];
}

/* What an edge or a decision does to each bet, by its `bets`. There are none without details. */
static inline const BetLine *automaton_bets(const Automaton *a, uint32_t bets, size_t *count) {
  const uint64_t *words = intern_key(&a->bets, bets, count);
  *count /= sizeof(BetLine) / sizeof *words;
  return (const BetLine *)words;
}

/* Copies into `first` each of the decision's refusals whose code is in `codes`. */
void automaton_refusals(const Automaton *a, const Decision *decision, unsigned codes,
                        Refusal first[REFUSAL_CODES]);

/* Raises FAULT_WIDENED, and widens `tracked`, if these reads are more than that. */
void automaton_require(Automaton *a, unsigned reads);

/* After a call has failed: true if it had read what was not tracked, and so may have been misled.
 * That is now tracked, and the automaton must be cleared. */
bool automaton_widen(Automaton *a);

/* Puts the table as it was for the strategy when it was last asked, and returns its memory. */
const Words *automaton_restage(Automaton *a);

/* An answer for one worth is taken to hold up to the next worth on the grid, so that equal answers
 * join into ranges. A change that needs a finer grid makes those wrong, and raises FAULT_WIDENED.
 */
void automaton_refine_grid(Automaton *a, Cents change);

/* The step of money for Oracle.ask. Until a change is known, any will do. */
static inline Cents automaton_step(const Automaton *a) { return a->grid ? a->grid : 100; }

/* Puts the table where the walker stands, before a roll, and its memory in `a->memory`. */
void automaton_seat(Automaton *a, const Walker *walker);

/* The way back, after a call that left this memory: gives the walker the table's state and
 * counters. False, with the walker unchanged, if that state has not been learnt. */
bool automaton_rejoin(Automaton *a, const Words *memory, Walker *walker);

#endif
