#include "rules/checklist.h"

#include "base/intern.h"

#include <string.h>

/* Levels are counted from 1 here, so that 0 is none. */
enum { NO_LEVEL = 0, LEVEL_SLOTS = CHECKLIST_LIMIT + 1 };

/* Actions are numbered in this order: the one that hands a bet back, an ending for each level as
 * it is first paid, and then from here a stay for each state. */
enum { FIRST_STAY = 1 + LEVEL_SLOTS };

enum { RECENT_SLOTS = 1 << 14 };

typedef struct {
  uint32_t ticked, best; /* the boxes, and the best level reached */
} State;

typedef struct {
  Pool *pool;
  const Checklist *list;
  uint32_t kinds[POINTS * WAYS]; /* the different things that a roll can tick */
  int kind_count;
  uint16_t kind_of[POINTS][WAYS];
  uint32_t relevant[LEVEL_SLOTS]; /* the boxes that still matter, by the best level */
  uint32_t endings[LEVEL_SLOTS];  /* the action, by the best level; 0 until it is needed */
  uint32_t ending_count;
  Interner states;
  uint16_t *recent;        /* a state's number, by its first boxes: a look here is far cheaper */
  ARRAY(uint32_t) actions; /* by state, and then by kind */
} Builder;

_Static_assert(sizeof(State) == sizeof(uint64_t), "a state is interned as one word");

static void sort_rolls_into_kinds(Builder *b, Machine *shape) {
  const Checklist *list = b->list;
  for (int point = 0; point < POINTS; point++) {
    for (int way = 0; way < WAYS && line_has_point(list->line, point); way++) {
      uint32_t ticks = list->ticks[point][way];
      int kind = 0;
      while (kind < b->kind_count && b->kinds[kind] != ticks) kind++;
      if (kind == b->kind_count) b->kinds[b->kind_count++] = ticks;
      b->kind_of[point][way] = (uint16_t)kind;
      shape->sees_faces |= ticks != list->ticks[point][way_of_sum(way_sum(way))];
      if (ticks != list->ticks[0][way]) machine_separate_points(shape, list->line);
    }
  }
}

static int rank_of(const Checklist *list, uint32_t level) {
  return level == NO_LEVEL ? 0 : list->levels[level - 1].rank;
}

/* Forgetting the other boxes saves most of the states of a bet whose levels are unrelated. */
static void find_relevant_boxes(Builder *b) {
  const Checklist *list = b->list;
  for (int best = NO_LEVEL; best <= list->level_count; best++) {
    for (int i = 0; i < list->level_count; i++) {
      const Level *level = &list->levels[i];
      bool matters = level->ends || i + 1 == best || level->rank > rank_of(list, best);
      for (int item = 0; item < list->item_count && matters; item++)
        if (level->items >> item & 1) b->relevant[best] |= list->items[item];
    }
  }
}

static State numbered_state(const Builder *b, uint32_t number) {
  State state;
  memcpy(&state, b->states.words.items + number, sizeof state); /* each key is one word */
  return state;
}

static uint32_t number_state(Builder *b, State state) {
  uint64_t key;
  memcpy(&key, &state, sizeof key);
  uint32_t number = intern(b->pool, &b->states, &key, 1);
  if (number == STATE_LIMIT) host_fail(b->pool->host, FAULT_ERROR, "a bet has too many states");
  return number;
}

static uint32_t stay(Builder *b, State state) {
  state.ticked &= b->relevant[state.best];
  uint16_t *recent = &b->recent[state.ticked % RECENT_SLOTS];
  State known = numbered_state(b, *recent);
  if (known.ticked != state.ticked || known.best != state.best)
    *recent = (uint16_t)number_state(b, state);
  return FIRST_STAY + *recent;
}

static uint32_t end(Builder *b, State state) {
  if (!b->endings[state.best]) b->endings[state.best] = ++b->ending_count;
  return b->endings[state.best];
}

static uint32_t tick(Builder *b, State state, uint32_t box) {
  const Checklist *list = b->list;
  uint32_t complete = 0, completed = 0; /* the items; the second only those with this box */
  bool ends = false;
  state.ticked |= box;
  for (int item = 0; item < list->item_count; item++) {
    uint32_t is_complete = !(list->items[item] & ~state.ticked);
    complete |= is_complete << item;
    completed |= (is_complete & !!(list->items[item] & box)) << item;
  }
  for (int i = 0; completed && i < list->level_count; i++) {
    const Level *level = &list->levels[i];
    if (!(completed & level->items)) continue;
    bool is_better = level->rank > rank_of(list, state.best);
    if (!(is_better || level->ends) || __builtin_popcount(complete & level->items) < level->needed)
      continue;
    ends |= level->ends;
    if (is_better) state.best = (uint32_t)i + 1;
  }
  return ends ? end(b, state) : stay(b, state);
}

static void find_states(Builder *b) {
  b->recent = pool_resize(b->pool, NULL, RECENT_SLOTS * sizeof *b->recent);
  number_state(b, (State){0, NO_LEVEL});
  for (uint32_t number = 0; number < intern_count(&b->states); number++) {
    State state = numbered_state(b, number);
    ARRAY_RESERVE(b->pool, b->actions, b->actions.count + (size_t)b->kind_count);
    for (int kind = 0; kind < b->kind_count; kind++) {
      uint32_t empty = b->kinds[kind] & ~state.ticked;
      uint32_t action = FIRST_STAY + number;
      if (empty) action = empty == ROLL_ENDS ? end(b, state) : tick(b, state, empty & -empty);
      b->actions.items[b->actions.count++] = action;
    }
  }
}

static void fill_state(const Builder *b, const Machine *machine, uint32_t state, uint32_t *cells) {
  const uint32_t *actions = b->actions.items + (size_t)state * (size_t)b->kind_count;
  for (int point = 0; point < (machine->rows_per_state > 1 ? POINTS : 1); point++) {
    if (!line_has_point(b->list->line, point)) continue;
    uint32_t *row = cells + (machine_row(machine, state, point) - machine->cells);
    for (int way = 0; way < WAYS; way++) row[way] = actions[b->kind_of[point][way]];
  }
}

Machine *checklist_tabulate(Pool *scratch, Store store, const Checklist *list, uint32_t **ticked) {
  Builder b = {.pool = scratch, .list = list};
  Machine shape = {.rows_per_state = 1};
  sort_rolls_into_kinds(&b, &shape);
  find_relevant_boxes(&b);
  find_states(&b);
  shape.states = (uint32_t)intern_count(&b.states);
  shape.action_count = FIRST_STAY + shape.states;

  uint32_t *cells;
  Machine *machine = machine_allocate(store, &shape, &cells);
  for (int level = NO_LEVEL; level <= list->level_count; level++) {
    Action win = {.pay = {1, 1}, .verdict = VERDICT_WIN, .outcome = (uint16_t)(level - 1)};
    Action loss = {.pay = {1, 1}, .verdict = VERDICT_LOSE};
    machine->actions[b.endings[level]] = level == NO_LEVEL ? loss : win;
  }
  machine->actions[0] = (Action){.verdict = VERDICT_RETURN}; /* unneeded endings landed here */
  *ticked = pool_resize(scratch, NULL, shape.states * sizeof **ticked);
  for (uint32_t state = 0; state < shape.states; state++) {
    machine->actions[FIRST_STAY + state] = (Action){.next = state, .verdict = VERDICT_STAY};
    (*ticked)[state] = numbered_state(&b, state).ticked;
    fill_state(&b, machine, state, cells);
  }
  machine_summarise(machine);
  return machine;
}
