/* craps.exact and craps.long_run, which need a strategy that compiles. */
#include "bind/run.h"

#include "analysis/long_run.h"
#include "bind/tally.h"

#include <math.h>

/* Calls the strategy in real Lua where the evaluator found that it raises an error. */
static int repeat_call(lua_State *L) {
  Run *run = run_enter(L);
  Strategy *strategy = &run->strategy;
  const Words *memory = automaton_restage(run_automaton(run));
  evaluator_push_memory(strategy->evaluator, memory->items, memory->count);
  lua_pushvalue(L, AT_STRATEGY);
  access_begin(L, &strategy->access, &strategy->table, AT_HOUSE, AT_RUN);
  lua_rotate(L, -3, -1);
  strategy_call(strategy);
  fail(L, "the strategy raises an error when it is evaluated, but not in Lua itself");
}

/* Replaces the error on top with Lua's own wording. Returns the roll that it came before, if that
 * means anything. */
static int64_t word_error(lua_State *L, Run *run) {
  strategy_check_reads(&run->strategy);
  run_protected(L, run, repeat_call);
  if (run->strategy.hidden || run->exact.visit > 1) return 0;
  return run_automaton(run)->asked.session.rolls + 1;
}

/* True if a call that has failed may have been shown counters that no session has. */
static bool was_misled(Run *run) {
  if (automaton_widen(run_automaton(run))) return true;
  return run->exact.visit && run_automaton(run)->tracked & (READ_SHOOTER | READ_SHOOTER_ROLLS) &&
         distinctions_lift_caps(&run->exact.lessons.distinctions);
}

/* Runs `work` again whenever the automaton must track more. */
static int analyse(lua_State *L, Run *run, lua_CFunction work, const char *what) {
  while (!run_protected(L, run, work)) {
    Fault fault = run_host(run)->fault;
    bool in_call = run->strategy.is_evaluating;
    if (in_call && was_misled(run)) fault = FAULT_WIDENED;
    int64_t roll = in_call && fault == FAULT_ERROR ? word_error(L, run) : 0;
    engine_clear(&run->engine);
    run->exact = (Exact){.lessons = run->exact.lessons};
    if (fault == FAULT_IMPURE)
      fail(L, "%s needs a strategy that compiles, but %s. {craps.simulate} runs any strategy", what,
           lua_tostring(L, -1));
    if (fault == FAULT_FULL)
      fail(L,
           "the strategy has too many states for %s: %s. Raise {max_memory}, or use "
           "{craps.simulate}",
           what, lua_tostring(L, -1));
    if (fault != FAULT_WIDENED) fail_in_play(L, 0, roll, run->engine.seed);
    lua_settop(L, AT_END);
  }
  return 1;
}

static void refresh(Run *run) {
  if (run_refresh(run) && run->exact.visit)
    host_fail(run_host(run), FAULT_IMPURE, "something that it reads was changed while it ran");
}

static void set_bets(lua_State *L, const Frontier *frontier, const House *house) {
  lua_newtable(L);
  for (int spot = 0; spot < house->spot_count; spot++) {
    BetMeans means = frontier->bets.items[spot];
    if (means.wagered != 0 || means.net != 0)
      set_bet(L, house->spots[spot].name, means.wagered / 100, means.net / 100);
  }
  lua_setfield(L, -2, "bets");
}

static void push_figures(lua_State *L, const Exact *exact) {
  const Frontier *frontier = &exact->frontier;
  const House *house = exact->automaton->table->house;
  lua_newtable(L);
  lua_createtable(L, (int)exact->finishes.count, 0);
  for (size_t i = 0; i < exact->finishes.count; i++) {
    const Finish *finish = &exact->finishes.items[i];
    add_share(L, (lua_Integer)i + 1, "net", finish->net, finish->chance);
  }
  lua_setfield(L, -2, "distribution");
  lua_createtable(L, (int)exact->survival.count, 0);
  for (size_t i = 0; i < exact->survival.count; i++) {
    lua_pushnumber(L, fmin(1, exact->survival.items[i]));
    lua_rawseti(L, -2, (lua_Integer)i + 1);
  }
  lua_setfield(L, -2, "survival");
  lua_newtable(L);
  for (int ending = 0; ending < ENDINGS; ending++)
    set_number(L, ENDING_NAMES[ending], fmin(1, frontier->ended[ending].high));
  lua_setfield(L, -2, "ended");
  set_number(L, "rolls", exact->rolls.high);
  set_number(L, "wagered", frontier->wagered.high / 100);
  set_number(L, "unaccounted", exact->unaccounted.high);
  set_refusal_examples(L, house, frontier->bands.refused, frontier->bands.refusals);
  set_warnings(L, &exact->automaton->warnings);
  if (exact->has_details) set_bets(L, frontier, house);
}

/* What an analysis that is not finished can tell of itself. */
static void push_outlook(lua_State *L, const Exact *exact) {
  lua_newtable(L);
  set_number(L, "share", exact_share_done(exact));
  set_integer(L, "rolls", exact->frontier.rolls);
  set_number(L, "playing", exact->frontier.playing);
  set_integer(L, "states", (int64_t)exact->frontier.now.cells.count);
  set_integer(L, "amounts", (int64_t)exact->frontier.now.chances.count);
  set_integer(L, "arrivals", (int64_t)exact->arrivals.count);
}

static int advance(lua_State *L) {
  Run *run = run_enter(L);
  Exact *exact = &run->exact;
  refresh(run);
  if (!exact->automaton) {
    *exact = (Exact){.automaton = run_automaton(run),
                     .dice = &run->dice,
                     .trip = &run->limits,
                     .tolerance = lua_tonumber(L, AT_ARGUMENT),
                     .has_details = run_automaton(run)->has_details,
                     .lessons = exact->lessons};
  }
  if (exact_advance(exact))
    push_figures(L, exact);
  else
    push_outlook(L, exact);
  return 1;
}

/* run:exact(tolerance): works for a moment; returns the figures, or else its outlook. */
int run_method_exact(lua_State *L) { return analyse(L, run_enter(L), advance, "craps.exact"); }

static int solve_long_run(lua_State *L) {
  Run *run = run_enter(L);
  refresh(run);
  LongRun result = long_run(run_automaton(run), &run->dice);
  lua_newtable(L);
  set_number(L, "loss", result.loss / 100);
  set_number(L, "wagered", result.wagered / 100);
  set_number(L, "edge", result.loss / result.wagered);
  set_refusal_examples(L, run->strategy.table.house, result.refused, result.refusals);
  return 1;
}

int run_method_long_run(lua_State *L) {
  Run *run = run_enter(L);
  run->strategy.hidden = READS_COUNTERS;
  return analyse(L, run, solve_long_run, "craps.long_run");
}
