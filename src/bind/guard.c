#include "bind/guard.h"

#include "base/system.h"
#include "bind/memory.h"
#include "bind/watch.h"

#include <stdarg.h>
#include <stdio.h>
#include <stdlib.h>

/* The registry holds the armed guard under this address, or false. */
static const char ARMED = 0;

static void note_doubt(lua_State *L, Guard *guard, const char *format, va_list arguments) {
  if (guard->doubted) return;
  lua_Debug frame;
  int used = 0;
  for (int level = 0; guard->running && !used && lua_getstack(L, level, &frame); level++) {
    if (lua_getinfo(L, "Sl", &frame) && frame.currentline > 0)
      used = snprintf(guard->why, sizeof guard->why, "%s:%d: ", frame.short_src, frame.currentline);
  }
  vsnprintf(guard->why + used, sizeof guard->why - (size_t)used, format, arguments);
  guard->doubted = true;
}

void guard_doubt(lua_State *L, Guard *guard, const char *format, ...) {
  va_list arguments;
  va_start(arguments, format);
  note_doubt(L, guard, format, arguments);
  va_end(arguments);
}

void guard_stop(lua_State *L, Guard *guard, const char *format, ...) {
  va_list arguments;
  va_start(arguments, format);
  note_doubt(L, guard, format, arguments);
  va_end(arguments);
  lua_pushstring(L, guard->why);
  lua_error(L);
  abort(); /* lua_error does not return */
}

Guard *guard_push_running(lua_State *L) {
  lua_rawgetp(L, LUA_REGISTRYINDEX, &ARMED);
  Guard *guard = lua_touserdata(L, -1);
  return guard && guard->running && !guard->paused ? guard : NULL;
}

static void open_function(lua_State *L, Guard *guard, int watch, int function) {
  double start = system_clock();
  guard->unfinished = true;
  watch_open(L, watch, function);
  guard->unfinished = false;
  guard->excused += system_clock() - start;
}

/* A hook runs on the stack of the function being called, so its arguments are at 1 and up. */
static void hook(lua_State *L, lua_Debug *event) {
  int arguments = lua_gettop(L);
  Guard *guard = guard_push_running(L);
  if (!guard) return;
  bool is_call = event->event == LUA_HOOKCALL || event->event == LUA_HOOKTAILCALL;
  if (guard->outer_mask & (is_call ? LUA_MASKCALL : 1 << event->event)) guard->outer_hook(L, event);
  if (!is_call) return;
  if (guard->doubted || guard->unfinished) guard_stop(L, guard, "there was not enough memory");
  lua_settop(L, arguments + 1);
  lua_getinfo(L, "f", event);
  if (lua_iscfunction(L, -1)) {
    check_c_call(L, guard, event, arguments);
    return;
  }
  lua_getiuservalue(L, arguments + 1, GUARD_WATCH);
  if (watch_is_closed(L, arguments + 3, arguments + 2))
    open_function(L, guard, arguments + 3, arguments + 2);
}

static void set_hook(lua_State *L, const Guard *guard) {
  lua_sethook(L, hook, guard->outer_mask | LUA_MASKCALL, guard->outer_count);
}

/* Ctrl-C sets a hook too, which must stay. */
static void unset_hook(lua_State *L, const Guard *guard) {
  if (lua_gethook(L) == hook)
    lua_sethook(L, guard->outer_hook, guard->outer_mask, guard->outer_count);
}

void guard_call_unwatched(lua_State *L, int arguments) {
  Guard *guard = guard_push_running(L);
  lua_pop(L, 1);
  if (!guard) {
    lua_call(L, arguments, 1);
    return;
  }
  double start = system_clock();
  bool hooked = lua_gethook(L) == hook;
  unset_hook(L, guard), guard->paused = true;
  int status = lua_pcall(L, arguments, 1, 0);
  if (hooked && lua_gethook(L) == guard->outer_hook) set_hook(L, guard);
  guard->paused = false, guard->excused += system_clock() - start;
  if (status != LUA_OK) lua_error(L);
}

void guard_check_watch(lua_State *L, Guard *guard, int watch) {
  if (guard->unfinished) guard_doubt(L, guard, "there was not enough memory");
  if (!watch_find_change(L, watch)) return;
  guard_doubt(L, guard, "the strategy changes %s; keep what changes in its memory argument",
              lua_tostring(L, -1));
  lua_pop(L, 1);
  watch_restore(L, watch);
}

static int hooked_call(lua_State *L, Guard *guard, int arguments, int handler) {
  guard->outer_hook = lua_gethook(L);
  guard->outer_mask = lua_gethookmask(L), guard->outer_count = lua_gethookcount(L);
  guard->running = true;
  set_hook(L, guard);
  double start = system_clock();
  int status = lua_pcall(L, arguments, 0, handler);
  guard->seconds += system_clock() - start;
  unset_hook(L, guard);
  guard->running = guard->announced = false;
  return status;
}

int guard_call(lua_State *L, int index, int arguments, int handler) {
  Guard *guard = lua_touserdata(L, index);
  int status = hooked_call(L, guard, arguments, handler);
  lua_getiuservalue(L, index, GUARD_WATCH);
  guard_check_watch(L, guard, lua_gettop(L));
  lua_pop(L, 1);
  return status;
}

/* Any string, number or nil reaches its type's metatable. C functions there are the hook's concern,
 * and the tables themselves cannot be had without a global or getmetatable. */
static void watch_shared_metatable(lua_State *L, int watch, int label) {
  int top = lua_gettop(L);
  bool more = lua_getmetatable(L, top);
  for (int depth = 0; more && depth < 2; depth++) {
    int table = lua_gettop(L);
    more = lua_getfield(L, table, "__index") == LUA_TTABLE && !depth;
    for (lua_pushnil(L); lua_next(L, table);) {
      bool skip = lua_iscfunction(L, -1) || (more && lua_rawequal(L, -1, table + 1));
      skip ? lua_pop(L, 1) : watch_value(L, watch, label);
    }
  }
  lua_settop(L, top - 1);
}

static void start_watch(lua_State *L, int index) {
  push_guard_watch(L);
  int watch = lua_gettop(L), label = watch + 1;
  lua_pushliteral(L, "something in the string library");
  lua_getiuservalue(L, index, GUARD_STRATEGY), watch_value(L, watch, label);
  lua_pushliteral(L, ""), watch_shared_metatable(L, watch, label);
  lua_pushnil(L), watch_shared_metatable(L, watch, label);
  lua_pushinteger(L, 0), watch_shared_metatable(L, watch, label);
  lua_pushboolean(L, true), watch_shared_metatable(L, watch, label);
  lua_pushcfunction(L, lua_error), watch_shared_metatable(L, watch, label);
  lua_pop(L, 1);
  lua_setiuservalue(L, index, GUARD_WATCH);
}

/* Lua calls no hooks inside a finalizer or another hook. */
static int probe(lua_State *L) {
  Guard *guard = guard_push_running(L);
  if (guard && !guard->announced)
    guard_doubt(L, guard, "a strategy cannot be checked from inside a finalizer or a debug hook");
  return 0;
}

Guard *guard_new(lua_State *L, int strategy) {
  Context *context = context_of(L);
  allow_libraries(L, context), allow_stand_ins(context);
  allow_function(context, probe, CALL_GLOBAL);
  Guard *guard = lua_newuserdatauv(L, sizeof *guard, GUARD_VALUES);
  *guard = (Guard){.context = context};
  lua_pushvalue(L, strategy), lua_setiuservalue(L, -2, GUARD_STRATEGY);
  push_memory_mark(L), guard->mark = lua_topointer(L, -1), lua_setiuservalue(L, -2, GUARD_MARK);
  lua_newtable(L), lua_setiuservalue(L, -2, GUARD_TABLES);
  start_watch(L, lua_gettop(L));
  return guard;
}

bool guard_arm(lua_State *L, int index) {
  Guard *guard = lua_touserdata(L, index);
  int top = lua_gettop(L), watch = top + 2;
  if (lua_rawgetp(L, LUA_REGISTRYINDEX, &ARMED) == LUA_TUSERDATA) {
    guard_doubt(L, guard, "a strategy cannot be checked while another one is");
    lua_settop(L, top);
    return false;
  }
  lua_pushvalue(L, index), lua_rawsetp(L, LUA_REGISTRYINDEX, &ARMED);
  lua_getiuservalue(L, index, GUARD_WATCH);
  watch_swap(L, watch, true);
  bool stale = watch_find_change(L, watch) || watch_entries_changed(L, watch);
  if (stale) watch_swap(L, watch, false), start_watch(L, index);
  lua_pushcfunction(L, probe);
  if (hooked_call(L, guard, 0, 0) != LUA_OK) lua_error(L);
  lua_settop(L, top);
  return stale;
}

void guard_disarm(lua_State *L, int index) {
  int top = lua_gettop(L);
  lua_rawgetp(L, LUA_REGISTRYINDEX, &ARMED);
  if (lua_rawequal(L, -1, index)) {
    lua_pushboolean(L, false), lua_rawsetp(L, LUA_REGISTRYINDEX, &ARMED);
    lua_getiuservalue(L, index, GUARD_WATCH);
    watch_swap(L, top + 2, false);
  }
  lua_settop(L, top);
}
