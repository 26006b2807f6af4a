/* A play that a person can remember, as near to the best as a few rows allow. The best play itself
 * changes its stake with almost every dollar, to make the most of rounding. */
#ifndef CRAPS_ANALYSIS_BEST_CARD_H
#define CRAPS_ANALYSIS_BEST_CARD_H

#include "analysis/best.h"

enum { CARD_ROWS = 12 };

/* The stake is cut to what is affordable, and to the least with which any win reaches the goal. */
typedef struct {
  int from, to;
  Choice choice;
} CardRow;

typedef struct {
  CardRow rows[CARD_ROWS];
  int count;
  OddsRule odds;
  double chance;
} Card;

/* For a search that has finished. It has no rows if the best play depends on more than the worth.
 */
Card best_card(const Best *best);

#endif
