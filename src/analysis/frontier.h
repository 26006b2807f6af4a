/* The chance of every node and net of a visit after so many rolls, and how one more roll moves it.
 * All memory belongs to the automaton's pool. */
#ifndef CRAPS_ANALYSIS_FRONTIER_H
#define CRAPS_ANALYSIS_FRONTIER_H

#include "analysis/bands.h"
#include "sim/twofold.h"

/* Chances below this are dropped, and counted, before they turn into slow denormal numbers. */
#define NEGLIGIBLE 1e-280

/* The nets of one node that are in use. */
typedef struct {
  int64_t low, high;
  size_t start; /* of their chances */
  uint32_t node;
} Cell;

typedef struct {
  ARRAY(Cell) cells;
  ARRAY(double) chances;
} Layer;

/* Nets of one cell that lie in one band. */
typedef struct {
  size_t start; /* of their chances */
  int64_t low;
  uint32_t length, fan;
} Flow;

/* Start with all zero but what Bands asks for. */
typedef struct {
  Bands bands;
  Layer now, next;
  ARRAY(Flow) flows;
  ARRAY(uint32_t) places; /* by node: that of its cell in `next`, if that cell names the node */
  int64_t rolls;
  double playing, in_run_out;

  /* Means and chances, summed over every visit so far. */
  Twofold wagered, ended[ENDINGS];
  ARRAY(BetMeans) bets; /* by spot, with details */
} Frontier;

/* Empties it, for another visit. */
void frontier_clear(Frontier *frontier);

/* Adds sessions that begin the visit at this net; the next frontier_move makes their first call. */
void frontier_seat(Frontier *frontier, Limits *limits, int64_t net, double chance);

/* Plans a roll, which the next frontier_move throws. */
void frontier_roll(Frontier *frontier);

/* Afterwards the caller must empty each cell in PHASE_DONE, and then trim. */
void frontier_move(Frontier *frontier);

/* Drops the chances under `floor` from the ends of each cell, but no more than `most` in all, and
 * counts what is left. Returns the chance dropped. */
double frontier_trim(Frontier *frontier, double floor, double most);

#endif
