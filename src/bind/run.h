/* A strategy with its house, limits and dice: what simulate.c, replay.c, analyse.c and order.c
 * work on. */
#ifndef CRAPS_BIND_RUN_H
#define CRAPS_BIND_RUN_H

#include "analysis/exact.h"
#include "bind/strategy.h"
#include "compiled/engine.h"

/* The stack of every function that works on a run, once run_enter has laid it out. */
enum { AT_RUN = 1, AT_ARGUMENT, AT_HOUSE, AT_STRATEGY, AT_HANDLER, AT_END = AT_HANDLER };

/* User values. */
enum { RUN_HOUSE = 1, RUN_STRATEGY, RUN_EVALUATOR, RUN_STORAGE, RUN_DICE, RUN_FROM, RUN_REPLAY };

typedef struct {
  Strategy strategy; /* first, so that a Player that is given it has the run too */
  Limits limits;
  Dice dice;
  int64_t unseen; /* the first session of the plan that real Lua has not played: see catch_up */
  Engine engine;
  Exact exact; /* works on the engine's automaton */
} Run;

_Static_assert(_Alignof(Run) <= 8, "a run lives in a userdata");

static inline Automaton *run_automaton(Run *run) { return &run->engine.runner.automaton; }

static inline Host *run_host(Run *run) { return &run->strategy.host.host; }

Run *run_enter(lua_State *L);

/* Runs `work` in protected mode on the same stack. Returns true with its result on top, or false
 * with the error on top and its kind in the host's `fault`. */
bool run_protected(lua_State *L, Run *run, lua_CFunction work);

/* Forgets all that was learnt if something that the strategy reads has changed since, and then
 * returns true. */
bool run_refresh(Run *run);

/* Plays a session in real Lua, on the run's dice as they stand. `play` needs its `first`,
 * `warnings` and `details`. `observe` is as in a Player, and is given the run's `strategy`. */
void run_play_directly(lua_State *L, Run *run, Play *play, void (*observe)(void *, bool settled));

/* Points the dice at a session's own stream. */
static inline void run_seat_dice(Run *run, int64_t session) {
  run->dice.stream = stream_for(run->engine.seed, session);
}

/* Sets `refused` in the table on top, with an example for each code. */
void set_refusal_examples(lua_State *L, const House *house, unsigned codes, const Refusal *first);

/* For core.run: frees all that a run holds. */
int run_method_close(lua_State *L);

int run_method_replay(lua_State *L);
int run_method_order(lua_State *L);
int run_method_exact(lua_State *L);
int run_method_long_run(lua_State *L);

#endif
