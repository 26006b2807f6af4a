/* A bet's rules as a flat table: what each roll does to it in each of its states. */
#ifndef CRAPS_RULES_MACHINE_H
#define CRAPS_RULES_MACHINE_H

#include "rules/line.h"

enum { STATE_LIMIT = 65536, OUTCOME_LIMIT = 256 }; /* of one bet */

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

/* A variant's hash, which results store, covers these bytes: the layout must not change. */
typedef struct {
  Ratio pay;     /* what is won, or the part that is lost */
  uint32_t next; /* the next state, or the number travelled to */
  uint16_t verdict;
  uint16_t outcome; /* which of the bet's named pays this is; 0 if it names none */
} Action;

/* Action 0 hands the bet back, and fills the rows that cannot arise. */
typedef struct {
  uint32_t states, action_count;
  uint32_t rows_per_state; /* 1 if the point makes no difference */
  uint8_t row_of_point[POINTS];
  bool sees_faces;
  bool pays_along; /* it can be paid before it is decided */
  bool has_one_pay;
  uint32_t first_win[POINTS];  /* an action that wins from the start at this point, or 0 */
  int64_t win_unit, loss_unit; /* the least stakes that these settle in whole numbers */
  const uint32_t *cells;       /* a row of 36 action numbers for each state and point */
  Action actions[];
} Machine;

static inline const uint32_t *machine_row(const Machine *machine, uint32_t state, int point) {
  size_t row = (size_t)state * machine->rows_per_state + machine->row_of_point[point];
  return machine->cells + row * WAYS;
}

static inline size_t machine_cell_count(const Machine *machine) {
  return (size_t)machine->states * machine->rows_per_state * WAYS;
}

/* Whether play can bring the bet to this state while the table has this point. */
bool machine_can_arise(const Machine *machine, uint32_t state, int point);

/* Where machines are kept: `allocate` gives zeroed memory that outlasts the scratch pool. */
typedef struct {
  void *self;
  void *(*allocate)(void *self, size_t size);
} Store;

/* A machine with this header, and room for its actions and then its cells, in one block. */
Machine *machine_allocate(Store store, const Machine *shape, uint32_t **cells);

/* Gives each point of the line a row of its own in every state. */
void machine_separate_points(Machine *shape, const Line *line);

/* Works out the rest of the header, once the actions and cells are in place. */
void machine_summarise(Machine *machine);

/* The same rules with these pays, by outcome. It shares the cells of `machine`. An outcome that
 * pays 0 loses the bet, or does nothing if it would have been paid along the way. */
Machine *machine_price(Store store, const Machine *machine, const Ratio *pays);

#endif
