#include "bind/run.h"

Run *run_enter(lua_State *L) {
  Run *run = check_self(L, TYPE_RUN);
  run_host(run)->context = L;
  lua_settop(L, AT_ARGUMENT);
  luaL_checkstack(L, 2 * LUA_MINSTACK, NULL);
  lua_getiuservalue(L, AT_RUN, RUN_HOUSE);
  lua_getiuservalue(L, AT_RUN, RUN_STRATEGY);
  push_strategy_handler(L, &run->strategy);
  return run;
}

static int check_reads(lua_State *L) {
  strategy_check_reads(&run_enter(L)->strategy);
  return 0;
}

bool run_protected(lua_State *L, Run *run, lua_CFunction work) {
  Host *host = run_host(run);
  host->fault = FAULT_ERROR;
  run->strategy.is_evaluating = false;
  push_function(L, work);
  lua_pushvalue(L, AT_RUN);
  lua_pushvalue(L, AT_ARGUMENT);
  int status = lua_pcall(L, 2, 1, AT_HANDLER);
  bool was_misled =
      run->strategy.is_calling && run->strategy.table.turn.reads & run->strategy.hidden;
  run->strategy.is_calling = false;
  access_end(L, &run->strategy.access);
  if (status == LUA_OK) return true;
  if (status == LUA_ERRMEM || host->fault == FAULT_INTERRUPTED) lua_error(L);
  check_interrupt(&run->strategy.host);
  if (!was_misled) return false;
  lua_pop(L, 1); /* an error counts only if what the strategy read was real */
  return run_protected(L, run, check_reads);
}

bool run_refresh(Run *run) {
  Evaluator *evaluator = run->strategy.evaluator;
  if (run->engine.is_direct || !evaluator_is_stale(evaluator)) return false;
  engine_clear(&run->engine);
  evaluator_forget(evaluator);
  return true;
}

void run_play_directly(lua_State *L, Run *run, Play *play, void (*observe)(void *, bool settled)) {
  Strategy *strategy = &run->strategy;
  Player player = {strategy, strategy_call, observe, strategy_forget};
  strategy->play = (Play){.table = &strategy->table,
                          .dice = &run->dice,
                          .player = &player,
                          .first = play->first,
                          .warnings = play->warnings,
                          .details = play->details,
                          .host = run_host(run),
                          .limits = run->limits};
  strategy->sees_totals = run->dice.generator == LISTED;
  strategy->context->guessed = NULL;
  lua_pushvalue(L, AT_STRATEGY);
  access_begin(L, &strategy->access, &strategy->table, AT_HOUSE, AT_RUN);
  lua_newtable(L);
  play_trip(&strategy->play);
  access_end(L, &strategy->access);
  lua_pop(L, 3);
  play->trip = strategy->play.trip;
}

void set_refusal_examples(lua_State *L, const House *house, unsigned codes, const Refusal *first) {
  lua_newtable(L);
  for (int code = 0; code < REFUSAL_CODES; code++) {
    if (!(codes >> code & 1)) continue;
    lua_newtable(L);
    set_string(L, "example", refusal_text(house, first[code]).text);
    lua_setfield(L, -2, REFUSAL_NAMES[code]);
  }
  lua_setfield(L, -2, "refused");
}

int run_method_close(lua_State *L) {
  Run *run = check_self(L, TYPE_RUN);
  if (run_automaton(run)->limits) engine_clear(&run->engine);
  if (run->strategy.evaluator) evaluator_forget(run->strategy.evaluator);
  run->exact = (Exact){0};
  return 0;
}
