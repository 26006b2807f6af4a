/* craps.exact and craps.long_run, which need a strategy that compiles. */
#include "bind/run.h"

#include "analysis/long_run.h"
#include "bind/tally.h"

#include <math.h>

/* Runs `work` again whenever the automaton must track more. */
static int analyse(lua_State *L, Run *run, lua_CFunction work, const char *what) {
  while (!run_protected(L, run, work)) {
    Fault fault = run->host.host.fault;
    run_forget(run);
    run->exact = (Exact){0};
    if (fault == FAULT_IMPURE)
      lua_pushfstring(L,
                      "%s needs a strategy that compiles, but %s. craps.simulate runs any strategy",
                      what, lua_tostring(L, -1));
    if (fault == FAULT_FULL)
      lua_pushfstring(L,
                      "the strategy has too many states for %s: %s. Raise max_memory, or use "
                      "craps.simulate",
                      what, lua_tostring(L, -1));
    if (fault != FAULT_ERROR || run->hidden) run->roll = 0;
    if (fault != FAULT_WIDENED) run_raise(L, run, 0);
    lua_settop(L, AT_END);
  }
  return 1;
}

static void arm(lua_State *L, Run *run) {
  if (run_arm(L, run) && run->exact.grid)
    host_fail(&run->host.host, FAULT_IMPURE, "something that it reads was changed while it ran");
}

static void set_distribution(lua_State *L, Exact *exact) {
  Pool *pool = &exact->automaton->pool;
  Counts starts = {0};
  for (uint32_t page = 0; page < intern_count(&exact->pages); page++)
    counts_add(pool, &starts, exact_page_start(exact, page), page + 1);
  const Count *pages = counts_sorted(pool, &starts);
  lua_Integer count = 0;
  lua_newtable(L);
  for (const Count *page = pages; page < pages + starts.used; page++) {
    const double *chances = exact->finals.items + (page->count - 1) * PAGE;
    for (int i = 0; i < PAGE; i++)
      if (chances[i] > 0) add_outcome(L, ++count, page->value + i * exact->grid, chances[i]);
  }
  lua_setfield(L, -2, "distribution");
}

static void push_figures(lua_State *L, Exact *exact) {
  lua_newtable(L);
  set_distribution(L, exact);
  lua_createtable(L, (int)exact->survival.count, 0);
  for (size_t i = 0; i < exact->survival.count; i++)
    lua_pushnumber(L, fmin(1, exact->survival.items[i])), lua_rawseti(L, -2, (lua_Integer)i + 1);
  lua_setfield(L, -2, "survival");
  lua_newtable(L);
  for (int ending = 0; ending < ENDINGS; ending++)
    set_number(L, ENDING_NAMES[ending], fmin(1, (double)exact->ended[ending]));
  lua_setfield(L, -2, "ended");
  set_number(L, "rolls", (double)exact->rolls);
  set_number(L, "wagered", (double)(exact->wagered / 100));
  set_number(L, "unaccounted", exact->playing + exact->in_run_out + (double)exact->dropped);
  set_refusal_examples(L, exact->automaton->table->house, exact->refused, exact->refusals);
}

/* Progress is by rolls, or by how many digits of the tolerance have been reached. */
static double share_done(const Run *run) {
  const Exact *exact = &run->exact;
  double left = fmin(1, exact->playing + exact->in_run_out);
  double by_rolls = fmin(0.9, 0.9 * (double)exact->step / (double)run->limits.rolls);
  return fmax(by_rolls, log(left) / log(fmax(exact->tolerance, 1e-280)));
}

static int advance(lua_State *L) {
  Run *run = run_enter(L);
  arm(L, run);
  if (!run->exact.automaton)
    run->exact = (Exact){&run->automaton, &run->dice, .tolerance = lua_tonumber(L, AT_ARGUMENT)};
  if (exact_advance(&run->exact))
    push_figures(L, &run->exact);
  else
    lua_pushnumber(L, share_done(run));
  return 1;
}

/* run:exact(tolerance): works for a moment; returns the figures, or the share done so far. */
int run_method_exact(lua_State *L) { return analyse(L, run_enter(L), advance, "craps.exact"); }

static int solve_long_run(lua_State *L) {
  Run *run = run_enter(L);
  arm(L, run);
  LongRun result = long_run(&run->automaton, &run->dice);
  lua_newtable(L);
  set_number(L, "loss", result.loss / 100), set_number(L, "wagered", result.wagered / 100);
  set_number(L, "edge", result.loss / result.wagered);
  set_refusal_examples(L, run->table.house, result.refused, result.refusals);
  return 1;
}

int run_method_long_run(lua_State *L) {
  Run *run = run_enter(L);
  run->hidden = READS_COUNTERS;
  return analyse(L, run, solve_long_run, "craps.long_run");
}
