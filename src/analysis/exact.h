/* A session's whole distribution: probability is pushed through the automaton, a roll at a time. */
#ifndef CRAPS_EXACT_H
#define CRAPS_EXACT_H

#include "compiled/walk.h"

/* Nets are counted in steps of the automaton's grid, and kept in pages, so that nets far apart
 * cost nothing for the gap between them. */
enum { PAGE = 1024 };

/* The sessions that share a state, the tracked counters and a page of nets. */
typedef struct {
  int64_t low, high; /* the nets in use */
  size_t start;      /* of their chances */
} Cell;

typedef struct {
  Interner keys;
  ARRAY(Cell) cells;
  ARRAY(double) chances;
} Frontier;

/* A run of one cell's nets that one roll sends the same way. */
typedef struct {
  size_t from; /* in the old chances */
  int64_t to;  /* the first net afterwards */
  Cents wagered;
  uint32_t cell;
  uint16_t length;
  uint8_t column;
  uint8_t ending; /* PLAYING unless this roll ends the session */
} Flow;

/* Its memory belongs to the automaton's pool. */
typedef struct {
  Automaton *automaton;
  const Dice *dice;
  double tolerance;
  Cents grid;
  Frontier now, next;
  ARRAY(Flow) flows;
  int64_t step, work;
  double playing, in_run_out, playing_at_last_check, rate_at_last_check;

  Interner pages;         /* of final nets */
  ARRAY(double) finals;   /* PAGE chances for each */
  ARRAY(double) survival; /* from the first roll on */
  Precise rolls, wagered, ended[ENDINGS], dropped;
  unsigned refused;
  Refusal refusals[REFUSAL_CODES];
} Exact;

/* Works for a few milliseconds; returns true when less than the tolerance is still playing.
 * Start with only `automaton`, `dice` and `tolerance` set, and so again after automaton_clear. */
bool exact_advance(Exact *exact);

/* The net of the first chance in one page of `finals`. */
Cents exact_page_start(const Exact *exact, uint32_t page);

#endif
