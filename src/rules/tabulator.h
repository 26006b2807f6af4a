/* Makes a machine from a bet's function, by asking it about every case that can arise. */
#ifndef CRAPS_RULES_TABULATOR_H
#define CRAPS_RULES_TABULATOR_H

#include "rules/machine.h"

typedef struct {
  const Line *line;
  unsigned start_points; /* a bit for each point at which the bet can be placed */
  bool stays_up;
  bool verify; /* ask twice, and compare */
  void *self;
  /* Runs the bet's function, and tells which fields of the roll it read. States are numbered from
   * 0, the start, as they appear. */
  Action (*ask)(void *self, Roll roll, uint32_t state, unsigned *reads);
  /* Rejects the declaration, naming the case. Does not return. */
  void (*reject)(void *self, const Roll *roll, int point, uint32_t state, const char *why);
} Declaration;

/* A variant's hash depends on the order in which this numbers the states and actions. */
Machine *tabulate(Pool *scratch, Store store, const Declaration *declaration);

#endif
