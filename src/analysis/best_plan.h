/* The best play as rows, each for a range of worths over which one rule holds. */
#ifndef CRAPS_ANALYSIS_BEST_PLAN_H
#define CRAPS_ANALYSIS_BEST_PLAN_H

#include "analysis/best.h"

/* The ways to say an amount: as it is; all the cash; what the worth lacks of the goal; the limit.
 */
typedef enum { SAY_AMOUNT, SAY_ALL, SAY_REST, SAY_MAX, SAYINGS } Saying;

typedef struct {
  Cents amount;     /* at the row's first worth */
  uint64_t sayings; /* a bit for each that is true of the whole row; 0 where there is no choice */
} Sizing;

/* It has no padding, so rows can be compared as bytes. */
typedef struct {
  int phase;
  int wager; /* or LEAVE or WAIT */
  int from, to;
  int64_t is_up; /* it is for a line bet that is up already, and says only what odds to take */
  Sizing stake;
  Sizing odds[POINTS]; /* by stage */
} PlanRow;

typedef struct {
  void *self;
  void (*take)(void *self, const PlanRow *row, int64_t rolls_left); /* 0 for no limit */
} PlanReader;

/* With no limit on rolls the rows cover every state. Under one they cover the states that the play
 * can reach, and may span others. They come by rolls left, the most first.
 */
void best_list_plan(const Best *best, PlanReader reader);

#endif
