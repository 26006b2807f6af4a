/* Which C functions a guarded strategy may call, and with what. */
#include "bind/guard.h"

#include "bind/memory.h"
#include "bind/watch.h"

#include <lualib.h>
#include <string.h>

/* Run in a new state, since a program may have replaced the functions in its own. */
static const char SAFE_FUNCTIONS[] =
    "local PURE, ITERATOR, NEXT, RAW, METATABLE, TEXT, XPCALL = ... "
    "local safe = {} "
    "for _, library in ipairs { string, table, math, utf8, getmetatable '', "
    "  { assert, error, ipairs, pairs, pcall, rawequal, select, tonumber, type, "
    "    (ipairs {}), (utf8.codes ''), (utf8.codes('', true)) } } do "
    "  for _, f in pairs(library) do if type(f) == 'function' then safe[f] = PURE end end "
    "end "
    "safe[math.random], safe[math.randomseed] = nil, nil "
    "safe[string.gmatch('', '')], safe[next], safe[xpcall] = ITERATOR, NEXT, XPCALL "
    "safe[rawget], safe[rawset], safe[rawlen] = RAW, RAW, METATABLE "
    "safe[getmetatable], safe[setmetatable] = METATABLE, METATABLE "
    "safe[tostring], safe[string.format] = TEXT, TEXT "
    "return safe";

static int list_safe_functions(lua_State *L) {
  static const Safety KINDS[] = {CALL_PURE,      CALL_ITERATOR, CALL_NEXT,  CALL_RAW,
                                 CALL_METATABLE, CALL_TEXT,     CALL_XPCALL};
  Context *context = lua_touserdata(L, 1);
  luaL_openlibs(L);
  if (luaL_loadstring(L, SAFE_FUNCTIONS) != LUA_OK) lua_error(L);
  for (size_t i = 0; i < sizeof KINDS / sizeof *KINDS; i++) lua_pushinteger(L, KINDS[i]);
  lua_call(L, sizeof KINDS / sizeof *KINDS, 1);
  for (lua_pushnil(L); lua_next(L, -2); lua_pop(L, 1))
    allow_function(context, lua_tocfunction(L, -2), (Safety)lua_tointeger(L, -1));
  return 0;
}

/* A message handler runs before the stack unwinds, so for an error that the hook raises it would
 * run unseen. */
static int run_handler_if_pure(lua_State *L) {
  const Guard *guard = guard_push_running(L);
  lua_settop(L, 1);
  if (guard && guard->doubted) return 1;
  lua_pushvalue(L, lua_upvalueindex(1)), lua_insert(L, 1);
  lua_call(L, 1, 1);
  return 1;
}

void allow_libraries(lua_State *L, Context *context) {
  if (context->knows_libraries) return;
  lua_State *clean = luaL_newstate();
  if (clean) {
    lua_pushcfunction(clean, list_safe_functions), lua_pushlightuserdata(clean, context);
    context->knows_libraries = lua_pcall(clean, 1, 0, 0) == LUA_OK;
    lua_close(clean);
  }
  if (!context->knows_libraries) fail(L, "not enough memory");
  allow_function(context, run_handler_if_pure, CALL_PURE);
}

/* The name of the function on top, such as "math.random". */
static const char *function_name(lua_State *L, lua_Debug *call) {
  int function = lua_gettop(L);
  lua_getfield(L, LUA_REGISTRYINDEX, LUA_LOADED_TABLE);
  static const char *const LIBRARIES[] = {"_G", "math", "io", "os", "coroutine", "debug", "craps"};
  for (size_t i = 0; i < sizeof LIBRARIES / sizeof *LIBRARIES; i++, lua_settop(L, function + 1)) {
    if (lua_getfield(L, -1, LIBRARIES[i]) != LUA_TTABLE) continue;
    for (lua_pushnil(L); lua_next(L, -2); lua_pop(L, 1)) {
      if (lua_type(L, -2) != LUA_TSTRING || !lua_rawequal(L, -1, function)) continue;
      return i ? lua_pushfstring(L, "%s.%s", LIBRARIES[i], lua_tostring(L, -2))
               : lua_tostring(L, -2);
    }
  }
  if (lua_type(L, 1) == LUA_TUSERDATA && luaL_getmetafield(L, 1, "__name") == LUA_TSTRING)
    return lua_pushfstring(L, "a method of a %s", lua_tostring(L, -1));
  return lua_getinfo(L, "n", call) && call->name ? call->name : "a C function";
}

static bool is_remembered(lua_State *L, const Guard *guard, int index) {
  if (!lua_getmetatable(L, index)) return false;
  bool found = lua_topointer(L, -1) == guard->mark;
  lua_pop(L, 1);
  return found;
}

static bool has_field(lua_State *L, int table, const char *key) {
  lua_pushstring(L, key);
  bool found = lua_rawget(L, table) != LUA_TNIL;
  lua_pop(L, 1);
  return found;
}

static void check_metatable_call(lua_State *L, Guard *guard, int arguments) {
  if (!lua_istable(L, 1) && lua_type(L, 1) != LUA_TSTRING && !lua_getmetatable(L, 1)) return;
  if (!lua_istable(L, 1) || is_remembered(L, guard, 1))
    guard_stop(L, guard,
               "the strategy uses rawlen or a metatable function on its memory, or on something "
               "that is no table; keep to plain tables");
  if (arguments > 1 && lua_istable(L, 2) && (has_field(L, 2, "__gc") || has_field(L, 2, "__mode")))
    guard_stop(L, guard,
               "the strategy makes a weak table or one with a finalizer; keep to plain tables");
}

static void check_text_call(lua_State *L, Guard *guard, int arguments) {
  for (int index = 1; index <= arguments; index++) {
    if (lua_type(L, index) < LUA_TTABLE) continue;
    if (luaL_getmetafield(L, index, "__tostring") == LUA_TNIL)
      guard_stop(L, guard,
                 "the strategy turns a %s into text, which differs from run to run; "
                 "format only numbers, strings and booleans",
                 luaL_typename(L, index));
    lua_pop(L, 1);
  }
}

void check_c_call(lua_State *L, Guard *guard, lua_Debug *call, int arguments) {
  int function = arguments + 2; /* the guard is under it */
  Safety safety = function_safety(guard->context, lua_tocfunction(L, function));
  if (safety && !arguments && safety != CALL_GLOBAL && safety != CALL_ITERATOR) return;
  if ((safety == CALL_NEXT || safety == CALL_RAW || safety == CALL_METATABLE) && is_stand_in(L, 1))
    guard_stop(L, guard, "the strategy looks into the table of globals; read each global by name");
  switch (safety) {
    case CALL_UNSAFE:
      guard_stop(L, guard,
                 "the strategy calls %s; to be compiled it may use only t, its memory, constants, "
                 "and the string, table and math libraries without math.random",
                 function_name(L, call));
    case CALL_TABLE:
      if (lua_touserdata(L, 1) && lua_touserdata(L, 1) != guard->table)
        guard_stop(L, guard, "the strategy uses another craps table; it may use only its own t");
      break;
    case CALL_ITERATOR:
      lua_getiuservalue(L, function - 1, GUARD_WATCH);
      if (watch_constant(L, function + 1, function))
        guard_stop(L, guard, "the strategy uses an iterator made outside it; make it inside");
      break;
    case CALL_NEXT:
      if (is_remembered(L, guard, 1)) order_next(L, function - 1, arguments);
      break;
    case CALL_METATABLE: check_metatable_call(L, guard, arguments); break;
    case CALL_TEXT: check_text_call(L, guard, arguments); break;
    case CALL_XPCALL:
      if (arguments < 2 || !lua_isfunction(L, 2)) break;
      lua_pushvalue(L, 2), lua_pushcclosure(L, run_handler_if_pure, 1), lua_replace(L, 2);
      break;
    case CALL_GLOBAL: guard->announced = true; break;
    default: break;
  }
}
