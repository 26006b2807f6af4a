/* A bet's rules as a flat table: what each roll does to it in each of its states. */
#ifndef CRAPS_MACHINE_H
#define CRAPS_MACHINE_H

#include "rules/line.h"

enum { STATE_LIMIT = 65536 };

typedef enum {
  VERDICT_STAY,
  VERDICT_PAY,    /* paid, but not decided */
  VERDICT_TRAVEL, /* to another spot of its family */
  VERDICT_RETURN, /* handed back without having been at risk */
  VERDICT_WIN,
  VERDICT_LOSE,
  VERDICT_PUSH,
} Verdict;

static inline bool verdict_decides(int verdict) { return verdict >= VERDICT_WIN; }
static inline bool verdict_pays(int verdict) {
  return verdict == VERDICT_WIN || verdict == VERDICT_PAY;
}
static inline bool verdict_keeps(int verdict) { return verdict <= VERDICT_PAY; }

typedef struct {
  Ratio pay;     /* what is won, or the part that is lost */
  uint32_t next; /* the next state, or the number travelled to */
  uint32_t verdict;
} Action;

/* One block of memory: this header, the distinct actions, then a row of 36 action numbers for
 * each state and point. */
typedef struct {
  uint32_t states, action_count;
  uint32_t rows_per_state; /* 1 if the point makes no difference */
  uint8_t row_of_point[POINTS];
  bool sees_faces;
  bool pays_along; /* it can be paid before it is decided */
  bool has_one_pay;
  uint32_t first_win[POINTS];  /* an action that wins from the start at this point, or 0 */
  int64_t win_unit, loss_unit; /* the least stakes that these settle in whole numbers */
  Action actions[];
} Machine;

static inline const uint32_t *machine_row(const Machine *machine, uint32_t state, int point) {
  const uint32_t *rows = (const uint32_t *)(machine->actions + machine->action_count);
  return rows + ((size_t)state * machine->rows_per_state + machine->row_of_point[point]) * WAYS;
}

static inline size_t machine_size(const Machine *machine) {
  size_t cells = (size_t)machine->states * machine->rows_per_state * WAYS;
  return sizeof *machine + machine->action_count * sizeof(Action) + cells * sizeof(uint32_t);
}

/* A declaration, as the tabulator sees it. */
typedef struct {
  const Line *line;
  unsigned start_points; /* a bit for each point at which the bet can be placed */
  bool stays_up;
  void *self;
  /* Runs the bet's function, and tells which fields of the roll it read. States are numbered from
   * 0, the start, as they appear. */
  Action (*ask)(void *self, Roll roll, uint32_t state, unsigned *reads);
  /* Rejects the declaration, naming the case. Does not return. */
  void (*reject)(void *self, const Roll *roll, int point, uint32_t state, const char *why);
  /* Memory for the result. */
  void *(*allocate)(void *self, size_t size);
} Declaration;

/* Runs a declaration over every case that can arise. `verify` asks twice, and compares. */
Machine *machine_tabulate(Pool *scratch, const Declaration *declaration, bool verify);

#endif
