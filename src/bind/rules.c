/* t.rules: a read-only view. A rule that is a table is handed out as a copy. */
#include "bind/bind.h"

void make_rules_view(lua_State *L) {
  luaL_checktype(L, -1, LUA_TTABLE);
  new_object(L, TYPE_RULES, 0, 1);
  lua_insert(L, -2);
  lua_setiuservalue(L, -2, 1);
}

/* Replaces the value on top. Rules nest three deep at most. */
static void copy_value(lua_State *L) { /* NOLINT(misc-no-recursion) */
  if (!lua_istable(L, -1)) return;
  luaL_checkstack(L, 4, NULL);
  lua_newtable(L);
  for (lua_pushnil(L); lua_next(L, -3); lua_rawset(L, -4)) {
    copy_value(L);
    lua_pushvalue(L, -2), lua_insert(L, -2);
  }
  lua_replace(L, -2);
}

static void push_rules(lua_State *L) {
  check_self(L, TYPE_RULES);
  lua_getiuservalue(L, 1, 1);
}

static int rules_index(lua_State *L) {
  push_rules(L);
  lua_pushvalue(L, 2);
  if (lua_rawget(L, -2) == LUA_TNIL) fail_unknown(L, "house rule", 2, -2);
  copy_value(L);
  return 1;
}

static int rules_next(lua_State *L) {
  lua_settop(L, 2);
  push_rules(L);
  lua_pushvalue(L, 2);
  if (!lua_next(L, -2)) return 0;
  copy_value(L);
  return 2;
}

static int rules_pairs(lua_State *L) {
  push_function(L, rules_next);
  lua_pushvalue(L, 1);
  return 2;
}

/* core.plain_rules(value): a view's rules as a table; any other value as it is. */
static int core_plain_rules(lua_State *L) {
  lua_settop(L, 1);
  if (test_object(L, 1, TYPE_RULES)) push_rules(L), copy_value(L);
  return 1;
}

void open_rules(lua_State *L) {
  static const luaL_Reg FUNCTIONS[] = {{"plain_rules", core_plain_rules}, {NULL, NULL}};
  static const luaL_Reg METAMETHODS[] = {
      {"__index", rules_index}, {"__pairs", rules_pairs}, {NULL, NULL}};
  set_functions(L, FUNCTIONS, CALL_UNSAFE);
  define_type(L, (TypeDefinition){TYPE_RULES, .metamethods = METAMETHODS, .safety = CALL_PURE});
  allow_function(context_of(L), rules_next, CALL_PURE);
}
