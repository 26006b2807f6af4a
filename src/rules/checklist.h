/* Makes the machine of a bet that ticks off boxes until a roll ends it, and is paid for the best
 * level that it reached. Such a bet has thousands of states, too many to ask a function about each
 * while a player waits. */
#ifndef CRAPS_RULES_CHECKLIST_H
#define CRAPS_RULES_CHECKLIST_H

#include "rules/machine.h"

/* A set of boxes, or of items, is a word with a bit for each. The last bit is no box. */
enum { CHECKLIST_LIMIT = 31 };
#define ROLL_ENDS (UINT32_C(1) << CHECKLIST_LIMIT)

/* It is reached when `needed` of its items are complete. */
typedef struct {
  uint32_t items;
  int needed;
  int rank;  /* a higher one takes over from a lower; 0 pays nothing */
  bool ends; /* reaching it ends the bet */
} Level;

typedef struct {
  const Line *line;
  uint32_t ticks[POINTS][WAYS];    /* a roll ticks the first of these boxes that is empty */
  uint32_t items[CHECKLIST_LIMIT]; /* an item is complete when all of these boxes are ticked */
  Level levels[CHECKLIST_LIMIT];   /* by outcome */
  int item_count, level_count;
} Checklist;

/* Every outcome pays 1 until the machine is priced. `ticked` gets the boxes of each state, in
 * scratch memory; those that can no longer change the pay are left empty. */
Machine *checklist_tabulate(Pool *scratch, Store store, const Checklist *list, uint32_t **ticked);

#endif
