/* Purity is checked, not assumed. While a guarded strategy runs, a hook stops any C function that
 * could have an effect before it runs, and a watch finds any change to Lua data afterwards. At the
 * first doubt everything is put back, so the strategy can still be run directly.
 * Functions take the absolute index of the guard. */
#ifndef CRAPS_BIND_GUARD_H
#define CRAPS_BIND_GUARD_H

#include "bind/bind.h"

/* User values. */
enum { GUARD_WATCH = 1, GUARD_STRATEGY, GUARD_MARK, GUARD_TABLES, GUARD_VALUES = GUARD_TABLES };

typedef struct {
  Context *context;
  const void *table; /* the `t` that the strategy may use */
  const void *mark;  /* the metatable of tables that were rebuilt from memory */
  int order;         /* in which next goes through those, as in Oracle */
  int most_keys;     /* that it has gone through in one */
  bool doubted;
  char why[400];
  double seconds; /* spent in guarded calls */
  double excused; /* of those, on what is done only once */

  bool running, paused;
  bool announced;  /* the hook saw the call that is now starting */
  bool unfinished; /* the watch was left half made by an error */
  lua_Hook outer_hook;
  int outer_mask, outer_count;
} Guard;

/* Pushes a guard for the function at `strategy`. */
Guard *guard_new(lua_State *L, int strategy);

/* Returns true if something that the strategy reads has changed since the guard was last armed; the
 * watch has then started afresh. It may have doubts already. Disarm it even after an error. */
bool guard_arm(lua_State *L, int index);
void guard_disarm(lua_State *L, int index);

/* Like lua_pcall with no results, on an armed guard. Check `doubted` before the status. */
int guard_call(lua_State *L, int index, int arguments, int handler);

/* Notes the first doubt: what the strategy does, and what to do instead. */
void guard_doubt(lua_State *L, Guard *guard, const char *format, ...)
    __attribute__((format(printf, 3, 4)));

/* The same from inside the strategy, which it stops. */
_Noreturn void guard_stop(lua_State *L, Guard *guard, const char *format, ...)
    __attribute__((format(printf, 3, 4)));

/* Pushes the guard of the strategy that is running, or nil. */
Guard *guard_push_running(lua_State *L);

/* Calls the library's own code, with one result, out of any guard's sight. */
void guard_call_unwatched(lua_State *L, int arguments);

/* stand_in.c: what takes the place of _ENV, to see globals being read and stop them being set. */
void push_guard_watch(lua_State *L);
bool is_stand_in(lua_State *L, int index);
void allow_stand_ins(Context *context);

/* Doubts, and undoes, any change that the watch at `watch` finds. */
void guard_check_watch(lua_State *L, Guard *guard, int watch);

/* safe_calls.c: stops the C function on top unless it is safe with these arguments. */
void check_c_call(lua_State *L, Guard *guard, lua_Debug *call, int arguments);
void allow_libraries(lua_State *L, Context *context);

#endif
