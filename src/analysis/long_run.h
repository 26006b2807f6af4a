/* What a strategy costs for each roll, with no lack of money and no end. */
#ifndef CRAPS_ANALYSIS_LONG_RUN_H
#define CRAPS_ANALYSIS_LONG_RUN_H

#include "compiled/automaton.h"

typedef struct {
  double loss, wagered; /* cents a roll */
  unsigned refused;
  Refusal refusals[REFUSAL_CODES];
} LongRun;

/* The automaton must be fresh, with a BOTTOMLESS bankroll, no limits and no counters tracked. */
LongRun long_run(Automaton *automaton, const Dice *dice);

#endif
