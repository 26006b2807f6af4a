#include "rules/tabulator.h"

#include "base/intern.h"

#include <string.h>

/* A function that is not to be trusted shows it early, so only this many cases are asked twice,
 * and only this many are asked even where the answer seems known. */
enum { CASES_VERIFIED = 100000, CASES_UNSHARED = 128 * WAYS };

typedef struct {
  uint32_t first_cell;
  bool reached, can_end;
} Row;

typedef struct {
  ARRAY(uint32_t) rows;
  size_t done;
} Queue;

/* An answer, and the fields that the function read to give it. A roll that agrees on those fields
 * would take the function down the same path, so it need not be asked. That fails for a function
 * that keeps a table keyed by rolls, which its first cases will show. */
typedef struct {
  uint32_t fields, mask, action;
} Answer;

typedef struct {
  Pool *pool;
  const Declaration *bet;
  int to_verify;
  bool hides_reads; /* its answers differ by a field that it was not seen to read */
  int point_of_row[POINTS];
  Interner actions;
  ARRAY(Row) rows;
  ARRAY(uint32_t) cells; /* 36 action numbers for each row that is filled */
  Queue firsts, others;  /* each state's first row goes ahead, to reach the state limit soon */
  Machine *shape;
} Tabulator;

_Static_assert(sizeof(Action) == 3 * sizeof(uint64_t), "an action is interned as three words");

static uint32_t number_action(Tabulator *tab, Action action) {
  uint64_t key[3];
  memcpy(key, &action, sizeof key);
  return intern(tab->pool, &tab->actions, key, 3);
}

static Action numbered_action(const Tabulator *tab, uint32_t number) {
  Action action;
  memcpy(&action, intern_key(&tab->actions, number, NULL), sizeof action);
  return action;
}

static uint32_t row_number(const Tabulator *tab, uint32_t state, int point) {
  return state * tab->shape->rows_per_state + tab->shape->row_of_point[point];
}

static const uint32_t *row_cells(const Tabulator *tab, uint32_t number) {
  return tab->cells.items + tab->rows.items[number].first_cell;
}

static void reach(Tabulator *tab, uint32_t state, int point) {
  Queue *queue = state < tab->shape->states ? &tab->others : &tab->firsts;
  if (state >= tab->shape->states) tab->shape->states = state + 1;
  tab->rows.count = (size_t)tab->shape->states * tab->shape->rows_per_state;
  ARRAY_RESERVE(tab->pool, tab->rows, tab->rows.count);
  uint32_t number = row_number(tab, state, point);
  if (tab->rows.items[number].reached) return;
  tab->rows.items[number].reached = true;
  *ARRAY_PUSH(tab->pool, queue->rows) = number;
}

/* A bet that stays up can sit out any number of rolls, so it can meet any point in any state. */
static void reach_points(Tabulator *tab, uint32_t state, unsigned points) {
  if (tab->bet->stays_up) points = tab->bet->line->points;
  for (; points; points &= points - 1) reach(tab, state, __builtin_ctz(points));
}

static Answer ask(Tabulator *tab, Roll roll, uint32_t state, unsigned *reads) {
  const Declaration *bet = tab->bet;
  uint32_t action = number_action(tab, bet->ask(bet->self, roll, state, reads));
  unsigned again;
  if (tab->to_verify-- > 0 &&
      number_action(tab, bet->ask(bet->self, roll, state, &again)) != action)
    bet->reject(bet->self, &roll, roll.point, state,
                "it gave two different answers; it may depend only on the roll and its state");
  host_tick(tab->pool->host, 50); /* a call of Lua */
  uint32_t mask = roll_field_mask(*reads);
  return (Answer){roll_fields(roll) & mask, mask, action};
}

/* False if the function looked at the point when all points were sharing a row. */
static bool fill_row(Tabulator *tab, uint32_t number) {
  uint32_t state = number / tab->shape->rows_per_state;
  int point = tab->point_of_row[number % tab->shape->rows_per_state];
  int known = 0;
  Answer answers[WAYS];
  bool doubts = tab->hides_reads || (tab->to_verify > 0 && tab->cells.count < CASES_UNSHARED);
  tab->rows.items[number].first_cell = (uint32_t)tab->cells.count;
  for (int way = 0; way < WAYS; way++) {
    Roll roll = line_roll(tab->bet->line, point, way);
    uint32_t fields = roll_fields(roll);
    int found = 0;
    while (found < known && (fields & answers[found].mask) != answers[found].fields) found++;
    if (found == known || doubts) {
      unsigned reads;
      answers[known] = ask(tab, roll, state, &reads);
      tab->hides_reads |= answers[known].action != answers[found].action;
      found = known++;
      bool shared = tab->shape->rows_per_state == 1 && tab->bet->line->points != 1;
      if (shared && reads & READS_LINE) return false;
    }
    *ARRAY_PUSH(tab->pool, tab->cells) = answers[found].action;
    Action action = numbered_action(tab, answers[found].action);
    if (verdict_keeps(action.verdict)) reach_points(tab, action.next, 1U << roll.next_point);
  }
  return true;
}

static bool fill_rows(Tabulator *tab) {
  reach_points(tab, 0, tab->bet->start_points);
  for (;;) {
    Queue *queue = tab->firsts.done < tab->firsts.rows.count ? &tab->firsts : &tab->others;
    if (queue->done == queue->rows.count) return true;
    if (!fill_row(tab, queue->rows.items[queue->done++])) return false;
  }
}

static void give_each_point_a_row(Tabulator *tab) {
  memset(tab->rows.items, 0, tab->rows.count * sizeof(Row));
  tab->firsts = tab->others = (Queue){0};
  tab->cells.count = tab->shape->states = 0;
  machine_separate_points(tab->shape, tab->bet->line);
  for (int point = 0; point < POINTS; point++)
    if (line_has_point(tab->bet->line, point))
      tab->point_of_row[tab->shape->row_of_point[point]] = point;
}

/* The row that this way leads to, or -1 if it ends the bet. */
static int64_t row_after(const Tabulator *tab, uint32_t number, int way) {
  Action action = numbered_action(tab, row_cells(tab, number)[way]);
  if (!verdict_keeps(action.verdict)) return -1;
  int point = tab->point_of_row[number % tab->shape->rows_per_state];
  return row_number(tab, action.next, tab->bet->line->steps[point][way].point);
}

/* Marks the rows from which the bet can end, by searching backwards from those where it does. */
static void find_endings(Tabulator *tab) {
  typedef struct {
    uint32_t from, other; /* other: the previous arc into the same row, plus 1 */
  } Arc;
  ARRAY(Arc) arcs = {0};
  ARRAY(uint32_t) found = {0};
  ARRAY_RESERVE(tab->pool, arcs, tab->rows.count);
  uint32_t *last_arc = pool_resize(tab->pool, NULL, tab->rows.count * sizeof *last_arc);
  for (uint32_t number = 0; number < tab->rows.count; number++) {
    Row *row = &tab->rows.items[number];
    if (!row->reached) continue;
    for (int way = 0; way < WAYS && !row->can_end; way++)
      row->can_end = row_after(tab, number, way) < 0;
    if (row->can_end) *ARRAY_PUSH(tab->pool, found) = number;
    for (int way = 0; way < WAYS && !row->can_end; way++) {
      uint32_t *last = &last_arc[row_after(tab, number, way)];
      if (*last && arcs.items[*last - 1].from == number) continue;
      *ARRAY_PUSH(tab->pool, arcs) = (Arc){number, *last};
      *last = (uint32_t)arcs.count;
    }
  }
  for (size_t i = 0; i < found.count; i++) {
    for (uint32_t arc = last_arc[found.items[i]]; arc; arc = arcs.items[arc - 1].other) {
      uint32_t from = arcs.items[arc - 1].from;
      if (!tab->rows.items[from].can_end) *ARRAY_PUSH(tab->pool, found) = from;
      tab->rows.items[from].can_end = true;
    }
  }
}

static void check_endings(Tabulator *tab) {
  find_endings(tab);
  uint32_t width = tab->shape->rows_per_state;
  for (uint32_t number = 0; number < tab->rows.count; number++) {
    if (!tab->rows.items[number].reached || tab->rows.items[number].can_end) continue;
    int point = width == 1 ? -1 : tab->point_of_row[number % width];
    tab->bet->reject(tab->bet->self, NULL, point, number / width,
                     "it can never be decided: no rolls lead to a win, a loss or a push");
  }
}

static Machine *pack(Tabulator *tab, Store store) {
  tab->shape->action_count = (uint32_t)intern_count(&tab->actions);
  uint32_t *cells;
  Machine *machine = machine_allocate(store, tab->shape, &cells);
  for (uint32_t i = 0; i < machine->action_count; i++)
    machine->actions[i] = numbered_action(tab, i);
  for (uint32_t number = 0; number < tab->rows.count; number++) {
    if (!tab->rows.items[number].reached) continue;
    const uint32_t *row = row_cells(tab, number);
    memcpy(cells + (size_t)number * WAYS, row, WAYS * sizeof *row);
    for (int way = 0; way < WAYS && !machine->sees_faces; way++)
      machine->sees_faces = row[way] != row[way_of_sum(way_sum(way))];
  }
  machine_summarise(machine);
  return machine;
}

Machine *tabulate(Pool *scratch, Store store, const Declaration *declaration) {
  Machine shape = {.rows_per_state = 1};
  Tabulator tab = {.pool = scratch, .bet = declaration, .shape = &shape};
  tab.to_verify = declaration->verify ? CASES_VERIFIED : 0;
  if (declaration->start_points) tab.point_of_row[0] = __builtin_ctz(declaration->start_points);
  number_action(&tab, (Action){.verdict = VERDICT_RETURN}); /* fills rows that cannot arise */
  if (!fill_rows(&tab)) {
    give_each_point_a_row(&tab);
    fill_rows(&tab);
  }
  check_endings(&tab);
  return pack(&tab, store);
}
