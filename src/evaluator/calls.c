/* Calls from C, errors and their catching, and the ends of scopes.
 *
 * The strategy's errors travel as real Lua errors, as do the host's. `is_throwing` tells them
 * apart, so that the strategy's pcall catches only its own. */
#include "evaluator/state.h"

#include <stdarg.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>

/* Each limit is under real Lua's, so that real Lua is always the one to refuse. */
enum { STACK_LIMIT = 1 << 18, NESTING_LIMIT = 120, CALLABLE_LIMIT = 10 };
enum { EARLY_STACK_LIMIT = 1 << 12 }; /* early versions allow about 2,000 calls of any kind */

/* A call that goes on for longer is left to real Lua, where a program's own hooks can stop it. */
enum { REFUELLING_LIMIT = 1 << 16, WORK_OF_FUEL = 4 };

/* For all of a probe's calls together: about a millisecond, since every result pays for one. */
enum { PROBE_REFUELLING_LIMIT = 12 };

Site current_site(const Evaluator *e) {
  const Frame *frame = e->frame;
  if (frame && frame != e->frames) return (Site){frame->closure->prototype->file, frame->at->line};
  const Prototype *strategy =
      e->strategy.tag == TAG_CLOSURE ? e->strategy.closure->prototype : NULL;
  return strategy ? (Site){strategy->file, strategy->line} : (Site){0};
}

static _Noreturn void fail_at(Evaluator *e, Fault fault, Site site, const char *message) {
  if (site.line <= 0) host_fail(e->host, fault, "%s", message);
  host_fail(e->host, fault, "%s:%d: %s", site.file->text, site.line, message);
}

void doubt_at(Evaluator *e, Site site, const char *format, ...) {
  char why[320];
  va_list arguments;
  va_start(arguments, format);
  vsnprintf(why, sizeof why, format, arguments);
  va_end(arguments);
  fail_at(e, FAULT_IMPURE, site, why);
}

void doubt_wording(Evaluator *e) {
  doubt(e, "the strategy reads the text of an error that Lua itself raised; test only whether "
           "pcall succeeded");
}

void doubt_order(Evaluator *e) {
  e->order_matters = true;
  doubt_at(e, e->order_site,
           "what the strategy does depends on the order in which pairs or next goes through a "
           "table; use ipairs over a list");
}

void refuel(Evaluator *e) {
  e->fuel = FUEL;
  host_tick(e->host, (int64_t)FUEL * WORK_OF_FUEL);
  if (e->is_probing && ++e->probe_refuellings > PROBE_REFUELLING_LIMIT)
    host_fail(e->host, FAULT_SLOW, "the probe has run for long enough");
  if (++e->refuellings > REFUELLING_LIMIT)
    doubt(e, "one call of the strategy loops over %d times", FUEL * REFUELLING_LIMIT);
}

void outgrow_stack(Evaluator *e) {
  if (e->stack_size >= (e->is_early_lua ? EARLY_STACK_LIMIT : STACK_LIMIT))
    doubt(e, "the strategy's calls nest too deeply");
  e->stack_size *= 4;
  host_fail(e->host, FAULT_WIDENED, "the evaluator's stack is too small");
}

void throw_value(Evaluator *e, Value error) {
  if (!e->protections && e->tries) doubt_order(e); /* the real order may have no error */
  if (!e->protections) fail_at(e, FAULT_ERROR, current_site(e), "the strategy raises an error");
  Value handler = e->handler;
  if (handler.tag == TAG_TRUE) doubt(e, "the strategy's message handler raises an error");
  if (handler.tag) {
    e->handler = boolean_value(true);
    error = call_for_one(e, handler, 1, &error);
    e->handler = handler;
  }
  e->error = error;
  e->is_throwing = true;
  lua_pushboolean(lua_of(e), true);
  lua_error(lua_of(e));
  abort(); /* lua_error does not return */
}

void throw_unworded(Evaluator *e) { throw_value(e, UNWORDED); }

Value locate(Evaluator *e, Value message, int64_t level) {
  const Frame *frame = e->frame;
  for (; frame != e->frames && level > frame->builtins; frame--) level -= frame->builtins + 1;
  if (message.tag != TAG_STRING || level > frame->builtins) return UNWORDED;
  /* The level is that of a C function, which has no line. One of those calls the strategy. */
  if (level < frame->builtins || frame == e->frames || frame->at->line <= 0) return message;
  char place[LUA_IDSIZE + 16];
  snprintf(place, sizeof place, "%s:%d: ", frame->closure->prototype->file->text, frame->at->line);
  e->text.count = 0;
  add_text(e, place, strlen(place));
  add_text(e, message.string->text, message.string->length);
  return string_value(new_string(e, e->text.items, e->text.count));
}

int resolve_callable(Evaluator *e, Value *function, int count) {
  for (int depth = 0; !is_function(*function); depth++) {
    Value handler = metamethod(e, *function, EVENT_CALL);
    if (!handler.tag) throw_unworded(e);
    if (depth == CALLABLE_LIMIT) doubt(e, "the strategy calls a long chain of __call metamethods");
    reserve_values(e, function, ++count);
    memmove(function + 1, function, (size_t)count * sizeof *function);
    *function = handler;
  }
  return count;
}

int call_function(Evaluator *e, Value *function, int count) {
  Value *top = e->top;
  if (++e->nesting > NESTING_LIMIT) doubt(e, "the strategy's calls nest too deeply");
  if (--e->fuel < 0) refuel(e);
  reserve_values(e, function, count);
  if (!is_function(*function)) count = resolve_callable(e, function, count);
  count = function->tag == TAG_CLOSURE ? run_closure(e, function, count)
                                       : call_builtin(e, function, count);
  e->nesting--;
  e->top = top;
  return count;
}

Value call_for_one(Evaluator *e, Value function, int count, const Value *arguments) {
  Value *slot = e->top;
  assign(slot, function);
  for (int i = 0; i < count; i++) assign(slot + 1 + i, arguments[i]);
  return call_function(e, slot, count) ? *slot : NIL;
}

void mark_to_close(Evaluator *e, Value *variable) {
  if (!is_true(*variable)) return;
  if (!metamethod(e, *variable, EVENT_CLOSE).tag) throw_unworded(e);
  *ARRAY_PUSH(&e->pool, e->to_close) = variable;
}

void close_cells(Evaluator *e, const Value *level) {
  for (Cell *cell = e->open_cells; cell && cell->at >= level; cell = e->open_cells) {
    cell->value = *cell->at;
    cell->at = &cell->value;
    e->open_cells = cell->next_open;
  }
}

/* `error` is what ends the scope, or NULL. After one, all above a variable is free. */
static void close_variables(Evaluator *e, const Value *level, const Value *error) {
  close_cells(e, level);
  while (e->to_close.count && e->to_close.items[e->to_close.count - 1] >= level) {
    Value *variable = e->to_close.items[--e->to_close.count];
    Value *call = error ? variable + 1 : e->top;
    call[0] = metamethod(e, *variable, EVENT_CLOSE);
    call[1] = *variable;
    call[2] = error ? *error : NIL;
    if (call_protected(e, call, error ? 2 : CLOSE_ARGUMENTS, NIL) < 0)
      doubt(e, "a __close metamethod of the strategy raises an error, which versions of Lua treat "
               "differently");
  }
}

void close_scope(Evaluator *e, const Value *level) { close_variables(e, level, NULL); }

typedef struct {
  Value *function;
  int count;
} Attempt;

static int run_attempt(lua_State *L) {
  Attempt *attempt = lua_touserdata(L, 1);
  attempt->count = call_function(evaluator_of_callback(L), attempt->function, attempt->count);
  return 0;
}

void open_calls(Evaluator *e) {
  push_anchors(e);
  push_callback(e, run_attempt, 0);
  lua_rawseti(lua_of(e), -2, ANCHOR_ATTEMPT);
  lua_pop(lua_of(e), 1);
}

static int attempt_call(Evaluator *e, Value *function, int count) {
  lua_State *L = lua_of(e);
  Frame *frame = e->frame;
  int builtins = frame->builtins, nesting = e->nesting;
  Attempt attempt = {function, count};
  push_anchor(e, ANCHOR_ATTEMPT);
  lua_pushlightuserdata(L, &attempt);
  if (lua_pcall(L, 1, 0, 0) == LUA_OK) return attempt.count;
  if (!e->is_throwing) lua_error(L);
  lua_pop(L, 1);
  e->is_throwing = e->in_callback = false;
  e->frame = frame;
  e->frame->builtins = builtins;
  e->nesting = nesting;
  return -1;
}

int call_protected(Evaluator *e, Value *function, int count, Value handler) {
  Value outer_handler = e->handler, *top = e->top;
  bool in_callback = e->in_callback;
  e->handler = handler;
  e->protections++;
  count = attempt_call(e, function, count);
  if (count < 0) {
    Value error = e->error;
    close_variables(e, function, &error);
    e->error = error;
  }
  e->protections--;
  e->handler = outer_handler;
  e->in_callback = in_callback;
  e->top = top;
  return count;
}

void reset_call(Evaluator *e) {
  if (e->writes.count) undo_writes(e);
  e->frame = e->frames;
  e->frame->builtins = 0;
  e->top = e->stack;
  e->open_cells = NULL;
  e->to_close.count = 0;
  e->nesting = e->protections = 0;
  e->refuellings = 0;
  e->handler = NIL;
  e->is_throwing = e->in_callback = false;
}
