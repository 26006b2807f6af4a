/* A session's whole distribution: probability is pushed through the automaton, a roll at a time.
 *
 * A trip is worked out visit by visit. The sessions that reach a visit are taken in parties, each
 * of which one frontier can follow: all those that have played equally long, and that begin with
 * equal cash if a goal or a stop-loss counts from that. */
#ifndef CRAPS_ANALYSIS_EXACT_H
#define CRAPS_ANALYSIS_EXACT_H

#include "analysis/frontier.h"

/* The sessions that have finished a visit with one net, after one number of rolls. */
typedef struct {
  int64_t played; /* 0 if that is not kept; TRIP_OVER if no visit follows */
  Cents net;
  double chance;
} Finish;

typedef ARRAY(Finish) Finishes;

/* What an attempt has found out that the next must know. */
typedef struct {
  Distinctions distinctions;
  bool skips_survival; /* visits differ in length in too many ways to follow */
} Lessons;

/* Of the sessions that are not over: their chance, and their nets in cents. */
typedef struct {
  double chance, mean, lowest;
} Standing;

/* How the party being followed is getting on. */
typedef struct {
  size_t first, end; /* its place among the arrivals */
  Finish origin;     /* what its rolls and nets count from */
  double tolerance, dropped;
  double floor;                   /* the least chance that is kept */
  Standing standing;              /* when last checked */
  double rate;                    /* at which that chance was then falling, a roll */
  int64_t work_before, roll_work; /* before it began; of its latest roll */
} Party;

/* Start with all zero below `lessons`, and so again after automaton_clear. Its memory belongs to
 * the automaton's pool. */
typedef struct {
  Automaton *automaton;
  const Dice *dice;
  const Limits *trip;
  double tolerance;
  bool has_details;
  Lessons lessons;

  Limits limits; /* of the party; the automaton's point here */
  Frontier frontier;
  int64_t visit;     /* from 1 */
  Finishes arrivals; /* at this visit, in order */
  Party party;

  Interner finish_keys;
  Finishes finishes;      /* when it is finished: the distribution, by ascending net */
  ARRAY(double) survival; /* from the first roll on */
  Twofold rolls, unaccounted;
} Exact;

/* Works for a few milliseconds; returns true when it is finished. No more than the tolerance is
 * then unaccounted for, besides what is NEGLIGIBLE. */
bool exact_advance(Exact *exact);

/* A guess at the share of all its work that it has done. */
double exact_share_done(const Exact *exact);

#endif
