#include "evaluator/evaluator.h"
#include "evaluator/state.h"

#include <lauxlib.h>
#include <string.h>

enum {
  FIRST_STACK = 1 << 10,
  VALUES_PER_FRAME = 4,
  GARBAGE_LIMIT = 1 << 18, /* bytes, beyond a multiple of the memory's own size */
};

/* The registry has a table of each evaluator's anchors under this address. It is weak, since the
 * anchors lead back to the evaluator, whose user value they are. */
static const char ANCHORS = 0;

void push_anchors(const Evaluator *e) {
  lua_State *L = lua_of(e);
  lua_rawgetp(L, LUA_REGISTRYINDEX, &ANCHORS);
  lua_rawgetp(L, -1, e);
  lua_replace(L, -2);
}

void evaluator_forget(Evaluator *e) {
  pool_close(&e->pool);
  size_t kept = offsetof(Evaluator, is_ready);
  memset((char *)e + kept, 0, sizeof *e - kept);
}

static int collect(lua_State *L) {
  pool_close(&((Evaluator *)lua_touserdata(L, 1))->pool);
  return 0;
}

static void push_weak_registry(lua_State *L) {
  if (lua_rawgetp(L, LUA_REGISTRYINDEX, &ANCHORS) == LUA_TTABLE) return;
  lua_pop(L, 1);
  lua_newtable(L);
  lua_newtable(L);
  lua_pushliteral(L, "v");
  lua_setfield(L, -2, "__mode");
  lua_setmetatable(L, -2);
  lua_pushvalue(L, -1);
  lua_rawsetp(L, LUA_REGISTRYINDEX, &ANCHORS);
}

Evaluator *evaluator_new(lua_State *L, Host *host, Table *table, Binding binding) {
  lua_newtable(L);
  lua_insert(L, -4);
  for (int anchor = ANCHOR_OWNER; anchor >= ANCHOR_STRATEGY; anchor--)
    lua_rawseti(L, -1 - anchor, anchor);
  Evaluator *e = lua_newuserdatauv(L, sizeof *e, 1);
  *e = (Evaluator){.binding = binding,
                   .host = host,
                   .table = table,
                   .stack_size = FIRST_STACK,
                   .pool = pool_open(host, SIZE_MAX)};
  lua_newtable(L);
  lua_pushcfunction(L, collect);
  lua_setfield(L, -2, "__gc");
  lua_pushboolean(L, false);
  lua_setfield(L, -2, "__metatable");
  lua_setmetatable(L, -2);
  push_weak_registry(L);
  lua_pushvalue(L, -3);
  lua_rawsetp(L, -2, e);
  lua_pop(L, 1);
  lua_insert(L, -2);
  lua_setiuservalue(L, -2, 1);
  return e;
}

static void open_evaluator(Evaluator *e) {
  evaluator_forget(e); /* a first try may have run out of memory */
  e->mirrors = new_lasting_map(e);
  e->prototypes = new_lasting_map(e);
  e->is_early_lua = is_early_lua(lua_of(e));
  open_library(e);
  open_calls(e);
  open_bridge(e);
  open_seat(e);
  push_anchor(e, ANCHOR_STRATEGY);
  e->strategy = import(e, -1, lasting_word(e, "the strategy").string);
  lua_pop(lua_of(e), 1);
  size_t size = table_storage_size(e->table->house);
  table_open(&e->layout_before, e->table->house, pool_resize(&e->pool, NULL, size), 0);
}

static void prepare(Evaluator *e) {
  luaL_checkstack(lua_of(e), 2 * LUA_MINSTACK, NULL);
  if (!e->is_ready) open_evaluator(e);
  if (!e->is_ready || e->stack_end - e->stack != e->stack_size) {
    size_t frames = (size_t)e->stack_size / VALUES_PER_FRAME;
    e->frame = NULL;
    e->frames = pool_resize(&e->pool, e->frames, frames * sizeof *e->frames);
    e->frames_end = e->frames + frames;
    e->stack = pool_resize(&e->pool, e->stack, (size_t)e->stack_size * sizeof *e->stack);
    e->stack_end = e->stack + e->stack_size;
  }
  e->is_ready = true;
  e->is_tracking = false;
  e->tries = 0;
  reset_call(e);
}

static void call_strategy(Evaluator *e) {
  Value *function = e->stack;
  e->refuellings = 0;
  assign(&function[0], e->strategy);
  assign(&function[1], (Value){.tag = TAG_SEAT});
  assign(&function[2], e->memory);
  call_function(e, function, 2);
  if (e->writes.count) check_writes(e);
}

void note_spending(Evaluator *e, const void *name) {
  if (e->table->cash < e->cash) e->spending = splitmix(e->spending) + (uintptr_t)name;
  e->cash = e->table->cash;
}

/* All that a call has come to, as words. */
static void save_outcome(Evaluator *e, Words *out) {
  const Table *table = e->table;
  const Turn *turn = &table->turn;
  /* Which bets are made first matters once cash is short, though a probe may not see that. */
  bool may_run_short = e->is_probing && table->cash < BANKROLL_LIMIT / 2 &&
                       table->cash / e->horizon <= table->staked;
  int64_t spending = may_run_short ? (int64_t)e->spending : 0;
  const int64_t facts[] = {table->cash, table->wagered,
                           turn->left,  turn->refused,
                           turn->noted, e->is_probing ? spending : turn->lowest_cash};
  out->count = 0;
  for (size_t i = 0; i < sizeof facts / sizeof *facts; i++)
    *ARRAY_PUSH(&e->pool, *out) = (uint64_t)facts[i];
  for (unsigned codes = turn->refused; codes; codes &= codes - 1) {
    const Refusal *refusal = &turn->refusals[__builtin_ctz(codes)];
    *ARRAY_PUSH(&e->pool, *out) = (uint64_t)refusal->spot;
    *ARRAY_PUSH(&e->pool, *out) = (uint64_t)refusal->amount;
    *ARRAY_PUSH(&e->pool, *out) = (uint64_t)refusal->limit;
  }
  for (size_t i = 0; i < e->reply.memory.count; i++)
    *ARRAY_PUSH(&e->pool, *out) = e->reply.memory.items[i];
  table_save(table, &e->pool, out);
}

static void try_order(Evaluator *e, uint32_t order) {
  e->order = order;
  e->trial = e->trial % (UINT32_MAX / 4) + 1;
  e->shuffles = 0;
  e->combinations = 1;
  e->spending = 0;
  e->cash = e->table->cash;
  call_strategy(e);
}

static void mark_table(Evaluator *e) {
  table_copy(&e->layout_before, e->table);
  e->before = *e->table;
}

/* Takes the table back to before the call, but keeps what each try has read and compared. */
static void rewind_table(Evaluator *e) {
  Turn tried = e->table->turn, *turn = &e->table->turn;
  e->repeats++;
  table_copy(e->table, &e->layout_before);
  *e->table = e->before;
  turn->reads = tried.reads;
  turn->spare = tried.spare;
  turn->shortfall = tried.shortfall;
}

/* The first try tells whether any other is needed. */
static void try_all_orders(Evaluator *e, const uint64_t *memory, size_t length) {
  e->tries = 0;
  for (uint32_t order = 0; !order || order < e->tries; order++) {
    if (order) rewind_table(e);
    load_memory(e, memory, length);
    try_order(e, order);
    save_memory(e, &e->reply.memory);
    if (!e->tries) return;
    Words *first = &e->first_outcome, *outcome = order ? &e->outcome : first;
    save_outcome(e, outcome);
    if (outcome->count != first->count ||
        memcmp(outcome->items, first->items, first->count * sizeof *first->items) != 0)
      doubt_order(e);
  }
}

const Reply *evaluator_ask(Evaluator *e, const uint64_t *memory, size_t length, Cents step) {
  prepare(e);
  e->is_tracking = true;
  begin_tracking(e, step);
  if (e->tries_orders[true]) mark_table(e);
  try_all_orders(e, memory, length);
  finish_tracking(e, e->reply.ranges);
  return &e->reply;
}

void evaluator_resume(Evaluator *e, const uint64_t *memory, size_t length) {
  prepare(e);
  load_memory(e, memory, length);
  e->tidy_at = 4 * passing_size(e) + GARBAGE_LIMIT;
}

const Words *evaluator_memory(Evaluator *e) {
  save_memory(e, &e->kept);
  return &e->kept;
}

void evaluator_play(Evaluator *e) {
  if (passing_size(e) > e->tidy_at) {
    evaluator_memory(e);
    evaluator_resume(e, e->kept.items, e->kept.count);
  }
  if (!e->tries_orders[false]) {
    call_strategy(e);
    return;
  }
  /* The memory as it stands may know its real order, which a saved one has lost. */
  evaluator_memory(e);
  mark_table(e);
  e->tries = 0;
  try_order(e, 0);
  if (!e->tries) return;
  rewind_table(e);
  try_all_orders(e, e->kept.items, e->kept.count);
}

void evaluator_push_memory(Evaluator *e, const uint64_t *memory, size_t length) {
  evaluator_resume(e, memory, length);
  push_memory(e);
}

bool evaluator_has_reshaped(const Evaluator *e) { return e->has_reshaped; }

int64_t evaluator_repeats(const Evaluator *e) { return e->repeats; }

void evaluator_probe(Evaluator *e, int64_t rolls) {
  e->is_probing = true;
  e->has_run_next = false;
  e->horizon = most(rolls, 1);
}

bool evaluator_has_run_next(const Evaluator *e) { return e->has_run_next; }

static bool is_unsorted_pairs(Evaluator *e, Value value) {
  return is_same(value, e->next) || is_same(value, e->pairs);
}

bool evaluator_has_pairs(Evaluator *e) {
  for (size_t i = 0; i < e->cells.count; i++) { /* the list grows meanwhile */
    Value value = e->cells.items[i]->value;
    if (is_unsorted_pairs(e, value)) return true;
    if (value.tag == TAG_CLOSURE && !value.closure->prototype) open_closure(e, value.closure);
  }
  for (size_t i = 0; e->names_pairs && i < e->maps.count; i++) {
    Value globals = map_value(e->maps.items[i]);
    if (globals.map->is_globals &&
        (is_unsorted_pairs(e, get_index(e, globals, lasting_word(e, "pairs"))) ||
         is_unsorted_pairs(e, get_index(e, globals, lasting_word(e, "next")))))
      return true;
  }
  return false;
}

const char *evaluator_order_site(const Evaluator *e, int *line) {
  *line = e->order_site.line;
  return e->order_matters ? e->order_site.file->text : NULL;
}
