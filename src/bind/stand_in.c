/* The stand-in for a guarded strategy's _ENV. Its metamethods have the real one as an upvalue.
 * A finalizer or a debug hook may run in the middle of the strategy and share its _ENV. The hook
 * does not see their calls, which tells them apart: they go straight through. */
#include "bind/guard.h"

#include "base/system.h"
#include "bind/watch.h"

#define ENVIRONMENT lua_upvalueindex(1)

/* The stack of read_global. */
enum { KEY = 2, GUARD, WATCH, READ };
enum { INHERITANCE_LIMIT = 100 };

static Guard *push_calling_guard(lua_State *L) {
  Guard *guard = guard_push_running(L);
  if (!guard || !guard->announced) return NULL;
  guard->announced = false;
  return guard;
}

/* Calls the __index function on top for the environment under it, in a watch of its own: once it
 * is known to be pure, what it can reach need not be compared after every call. */
static void ask_fallback(lua_State *L, Guard *guard) {
  int function = lua_gettop(L), watch = function + 1, label = function + 2;
  push_guard_watch(L);
  lua_pushliteral(L, "something each time that it reads a missing global");
  lua_pushvalue(L, function), watch_value(L, watch, label);
  lua_pushvalue(L, function), lua_pushvalue(L, function - 1), watch_stand_in(L, watch);
  lua_pushvalue(L, KEY);
  lua_pushvalue(L, watch), lua_setiuservalue(L, GUARD, GUARD_WATCH);
  int status = lua_pcall(L, 2, 1, 0);
  lua_pushvalue(L, WATCH), lua_setiuservalue(L, GUARD, GUARD_WATCH);
  guard_check_watch(L, guard, watch);
  watch_swap(L, watch, false);
  if (status != LUA_OK) lua_error(L);
}

/* Pushes the global's value, as indexing the environment would find it. */
static void look_up(lua_State *L, Guard *guard) {
  lua_pushvalue(L, ENVIRONMENT);
  int table = lua_gettop(L);
  for (int depth = 0; depth < INHERITANCE_LIMIT && lua_istable(L, table); depth++) {
    lua_pushvalue(L, KEY), lua_rawget(L, table);
    watch_entry(L, WATCH, table, KEY);
    if (!lua_isnil(L, -1) || luaL_getmetafield(L, table, "__index") == LUA_TNIL) return;
    lua_remove(L, -2);
    if (lua_isfunction(L, -1)) {
      ask_fallback(L, guard);
      return;
    }
    lua_replace(L, table);
  }
  guard_stop(L, guard, "its globals come from something other than a table");
}

static bool is_globals(lua_State *L, int index) {
  lua_pushglobaltable(L);
  bool found = lua_rawequal(L, -1, index) || lua_rawequal(L, ENVIRONMENT, index);
  lua_pop(L, 1);
  return found;
}

static void read_anew(lua_State *L, Guard *guard) {
  double start = system_clock(), excused = guard->excused;
  luaL_checkstack(L, 2 * LUA_MINSTACK, NULL);
  look_up(L, guard);
  int value = lua_gettop(L);
  guard->unfinished = true;
  if (is_globals(L, value)) watch_stand_in(L, WATCH);
  lua_pushfstring(L, "the global %s", push_shown(L, KEY));
  lua_pushvalue(L, value), watch_value(L, WATCH, lua_gettop(L) - 1);
  lua_settop(L, value);
  if (lua_rawequal(L, KEY, KEY) && !lua_isnil(L, KEY)) { /* nil and NaN cannot be keys */
    lua_pushvalue(L, KEY), lua_pushvalue(L, lua_isnil(L, value) ? READ : value);
    lua_rawset(L, READ);
  }
  guard->unfinished = false, guard->excused = excused + system_clock() - start;
}

static int read_global(lua_State *L) {
  lua_settop(L, KEY);
  Guard *guard = push_calling_guard(L);
  if (!guard) {
    lua_pushvalue(L, KEY), lua_gettable(L, ENVIRONMENT);
    return 1;
  }
  lua_getiuservalue(L, GUARD, GUARD_WATCH);
  watch_push_globals(L, WATCH, ENVIRONMENT);
  lua_pushvalue(L, KEY);
  if (lua_rawget(L, READ) == LUA_TNIL) read_anew(L, guard);
  return !lua_rawequal(L, -1, READ); /* the table itself stands for nil */
}

static int write_global(lua_State *L) {
  lua_settop(L, 3);
  Guard *guard = push_calling_guard(L);
  if (guard)
    guard_stop(L, guard,
               "the strategy sets the global %s; make it local, or keep it in the memory argument",
               push_shown(L, KEY));
  lua_settop(L, 3);
  lua_settable(L, ENVIRONMENT);
  return 0;
}

static int measure_globals(lua_State *L) {
  lua_len(L, ENVIRONMENT);
  return 1;
}

static void push_stand_in(lua_State *L) {
  static const luaL_Reg METAMETHODS[] = {{"__index", read_global},
                                         {"__newindex", write_global},
                                         {"__len", measure_globals},
                                         {NULL, NULL}};
  lua_newtable(L), lua_newtable(L);
  lua_pushvalue(L, -3), luaL_setfuncs(L, METAMETHODS, 1);
  lua_setmetatable(L, -2);
  lua_replace(L, -2);
}

bool is_stand_in(lua_State *L, int index) {
  if (!lua_istable(L, index) || luaL_getmetafield(L, index, "__index") == LUA_TNIL) return false;
  bool found = lua_tocfunction(L, -1) == read_global;
  lua_pop(L, 1);
  return found;
}

void push_guard_watch(lua_State *L) { watch_new(L, push_stand_in, is_stand_in); }

void allow_stand_ins(Context *context) {
  allow_function(context, read_global, CALL_GLOBAL);
  allow_function(context, write_global, CALL_GLOBAL);
}
