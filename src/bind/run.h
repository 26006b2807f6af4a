/* A strategy with its house, limits and dice: what simulate.c, replay.c and analyse.c work on. */
#ifndef CRAPS_BIND_RUN_H
#define CRAPS_BIND_RUN_H

#include "analysis/exact.h"
#include "bind/guard.h"
#include "bind/memory.h"
#include "bind/table.h"
#include "compiled/lanes.h"
#include "rules/account.h"

/* The stack of every function that works on a run, once run_enter has laid it out. */
enum { AT_RUN = 1, AT_ARGUMENT, AT_HOUSE, AT_STRATEGY, AT_GUARD, AT_HANDLER, AT_END = AT_HANDLER };

/* User values. */
enum { RUN_HOUSE = 1, RUN_STRATEGY, RUN_GUARD, RUN_STORAGE, RUN_DICE, RUN_REPLAY };

enum { BATCH = 512 };

typedef enum {
  MODE_COMPILED,
  MODE_FORGETFUL, /* pure so far, but played directly: its answers are not worth remembering */
  MODE_DIRECT,
} Mode;

typedef struct {
  Loan loan;
  LuaHost host;
  Context *context;
  Limits limits;
  Dice dice;
  uint64_t seed;
  Table table;
  Guard *guard; /* NULL on the direct engine */
  Automaton automaton;
  MemoryScratch scratch;
  Account account;
  Mode mode;
  bool must_be_pure;     /* a doubt ends the run, where otherwise it would go on directly */
  int64_t processes;     /* that share the sessions */
  bool is_better_alone;  /* one unguarded process would beat them all */
  bool measures_need;    /* the cash that each session needs is tallied in place of its net */
  unsigned hidden;       /* what the strategy may not read, because it has no real value */
  bool calling;          /* the strategy is running */
  int64_t roll;          /* the next one, for errors; 0 if that is not known */
  int64_t next, end;     /* the sessions left to play */
  int64_t careful_until; /* sessions below this are played one at a time */
  bool forgets_one;      /* the next session did not fit in memory */
  bool has_filled_memory, in_lanes;
  Pace pace; /* tests lower it, to compare the results */
  Refusal refusals[REFUSAL_CODES];
  Walker walkers[BATCH];
  Cents nets[BATCH]; /* of the latest sessions, by number modulo BATCH */
  Walker walker;
  Exact exact;
} Run;

_Static_assert(_Alignof(Run) <= 8, "a run lives in a userdata");

Run *run_enter(lua_State *L);

/* Runs `work` in protected mode on the same stack, and disarms the guard afterwards. Returns
 * true with its result on top, or false with the error on top and its kind in host.fault. */
bool run_protected(lua_State *L, Run *run, lua_CFunction work);

/* Forgets all that the automaton has learnt. */
void run_forget(Run *run);

/* Arms the guard, and fails if it has doubts. Returns true if the strategy's data has changed. */
bool run_arm(lua_State *L, Run *run);

/* After guard_call: fails if the guard has doubts or the call raised an error. */
void run_check_call(lua_State *L, Run *run, int status);

/* Plays one session on the direct engine. */
void run_play_directly(lua_State *L, Run *run, Session *session,
                       void (*observe)(void *run, bool settled));

/* Points the dice at a session's own stream. */
void run_seat_dice(Run *run, int64_t session);

/* Raises the error on top, saying where in a session it came. `session` is 0 if it has no number.
 */
_Noreturn void run_raise(lua_State *L, Run *run, int64_t session);

/* Sets `refused` in the table on top, with an example for each code. */
void set_refusal_examples(lua_State *L, const House *house, unsigned codes, const Refusal *first);

int run_method_play(lua_State *L);
int run_method_engine(lua_State *L);
int run_method_subtract(lua_State *L);
int run_method_replay(lua_State *L);
int run_method_exact(lua_State *L);
int run_method_long_run(lua_State *L);
void allow_simulation(Context *context);

#endif
