#include "bind/strategy.h"

#include "bind/machine.h"

#include <ctype.h>
#include <string.h>

static bool has_position(const char *message) {
  for (const char *colon = strchr(message, ':'); colon; colon = strchr(colon + 1, ':')) {
    const char *end = colon + 1;
    while (isdigit((unsigned char)*end)) end++;
    if (end > colon + 1 && *end == ':') return true;
  }
  return false;
}

static int locate_error(lua_State *L) {
  const Strategy *strategy = lua_touserdata(L, lua_upvalueindex(1));
  if (strategy->is_calling) note_traceback(L);
  if (!strategy->is_calling || is_problem(L, 1)) return 1;
  if (!lua_isstring(L, 1) && !(luaL_callmeta(L, 1, "__tostring") && lua_isstring(L, -1)))
    lua_pushfstring(L, "the strategy raised %s", push_shown(L, 1));
  const char *message = lua_tostring(L, -1);
  lua_Debug frame;
  for (int level = 1; !has_position(message) && lua_getstack(L, level, &frame); level++) {
    if (!lua_getinfo(L, "Sl", &frame) || frame.currentline <= 0) continue;
    lua_pushfstring(L, "%s:%d: %s", frame.short_src, frame.currentline, message);
    break;
  }
  return 1;
}

void push_strategy_handler(lua_State *L, Strategy *strategy) {
  lua_pushlightuserdata(L, strategy);
  lua_pushcclosure(L, locate_error, 1);
}

void strategy_check_reads(Strategy *strategy) {
  Host *host = &strategy->host.host;
  const char *guessed = strategy->sees_totals ? strategy->context->guessed : NULL;
  unsigned hidden = strategy->table.turn.reads & strategy->hidden;
  if (guessed)
    host_fail(host, FAULT_ERROR,
              "only a total was written, but the strategy reads roll.%s, which depends on the "
              "faces; they are never guessed",
              guessed);
  if (hidden & READ_MONEY)
    host_fail(host, FAULT_ERROR,
              "the strategy reads t.bankroll or t.worth, so it cannot be played with no lack of "
              "money; use {craps.simulate} or {craps.exact} with a bankroll");
  if (hidden)
    host_fail(host, FAULT_ERROR,
              "the strategy reads t.rolls, t.shooter, t.shooter_rolls or t.shooter_net, so it has "
              "no long run; use {craps.simulate} or {craps.exact}");
}

void strategy_call(void *self) {
  Strategy *strategy = self;
  lua_State *L = strategy->host.host.context;
  strategy->is_calling = true;
  access_show_point(L, strategy->context, strategy->table.point);
  for (int i = 0; i < 3; i++) lua_pushvalue(L, -3);
  lua_call(L, 2, 0);
  strategy->is_calling = false;
  if (strategy->hidden || strategy->sees_totals) strategy_check_reads(strategy);
}

void strategy_forget(void *self) {
  lua_State *L = ((Strategy *)self)->host.host.context;
  lua_pop(L, 1);
  lua_newtable(L);
}

static const Reply *ask(void *self, const uint64_t *memory, size_t length, Cents step) {
  Strategy *strategy = self;
  strategy->is_evaluating = true;
  const Reply *reply = evaluator_ask(strategy->evaluator, memory, length, step);
  strategy->is_evaluating = false;
  if (strategy->hidden) strategy_check_reads(strategy);
  return reply;
}

static void resume(void *self, const uint64_t *memory, size_t length) {
  evaluator_resume(((Strategy *)self)->evaluator, memory, length);
}

static void play(void *self) {
  Strategy *strategy = self;
  evaluator_play(strategy->evaluator);
  if (strategy->hidden) strategy_check_reads(strategy);
}

static const Words *memory(void *self) { return evaluator_memory(((Strategy *)self)->evaluator); }

static int64_t repeats(void *self) { return evaluator_repeats(((Strategy *)self)->evaluator); }

Oracle strategy_oracle(Strategy *strategy) {
  return (Oracle){strategy, ask, resume, play, memory, repeats};
}

static void push_seat(lua_State *L, void *access, Table *table) {
  access_begin(L, access, table, lua_absindex(L, -2), lua_absindex(L, -1));
}

static const Roll *roll_at(lua_State *L, int index) { return test_object(L, index, TYPE_ROLL); }

void push_evaluator(lua_State *L, Strategy *strategy, int function, int house, int owner) {
  Access *access = &strategy->access;
  Binding binding = {access,     &access->strict, push_seat,      push_roll,
                     push_state, roll_at,         function_purity};
  lua_pushvalue(L, function);
  lua_pushvalue(L, house);
  lua_pushvalue(L, owner);
  strategy->evaluator = evaluator_new(L, &strategy->host.host, &strategy->table, binding);
}

void open_evaluation(lua_State *L) {
  static const luaL_Reg FUNCTIONS[] = {
      {"sorted_next", sorted_next}, {"sorted_pairs", sorted_pairs}, {NULL, NULL}};
  luaL_setfuncs(L, FUNCTIONS, 0);
}
