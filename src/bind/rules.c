/* t.rules: a read-only view. A rule that is a table is handed out as a copy. */
#include "bind/bind.h"

/* Its user values. The stated rules are those that results store, and that `pairs` gives. */
enum { STATED = 1, EVERY_RULE };

/* core.rules_view(the stated rules, every rule): in the second, false stands for none. */
static int core_rules_view(lua_State *L) {
  new_object(L, TYPE_RULES, 0, EVERY_RULE);
  for (int slot = STATED; slot <= EVERY_RULE; slot++) {
    luaL_checktype(L, slot, LUA_TTABLE);
    keep_value(L, slot, slot);
  }
  return 1;
}

/* Replaces the value on top. Rules nest three deep at most. */
static void copy_value(lua_State *L) { /* NOLINT(misc-no-recursion) */
  if (!lua_istable(L, -1)) return;
  luaL_checkstack(L, 4, NULL);
  lua_newtable(L);
  for (lua_pushnil(L); lua_next(L, -3); lua_rawset(L, -4)) {
    copy_value(L);
    lua_pushvalue(L, -2);
    lua_insert(L, -2);
  }
  lua_replace(L, -2);
}

static void push_rules(lua_State *L, int slot) {
  check_self(L, TYPE_RULES);
  lua_getiuservalue(L, 1, slot);
}

static int rules_index(lua_State *L) {
  push_rules(L, EVERY_RULE);
  lua_pushvalue(L, 2);
  if (lua_rawget(L, -2) == LUA_TNIL) fail_unknown(L, "house rule", 2, -2);
  if (!lua_toboolean(L, -1)) lua_pushnil(L);
  copy_value(L);
  return 1;
}

static int rules_next(lua_State *L) {
  lua_settop(L, 2);
  push_rules(L, STATED);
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
  if (!test_object(L, 1, TYPE_RULES)) return 1;
  push_rules(L, STATED);
  copy_value(L);
  return 1;
}

void open_rules(lua_State *L) {
  static const luaL_Reg FUNCTIONS[] = {
      {"rules_view", core_rules_view}, {"plain_rules", core_plain_rules}, {NULL, NULL}};
  static const luaL_Reg METAMETHODS[] = {
      {"__index", rules_index}, {"__pairs", rules_pairs}, {NULL, NULL}};
  set_functions(L, FUNCTIONS, PURE_NEVER);
  define_type(L, (TypeDefinition){TYPE_RULES, .metamethods = METAMETHODS, .purity = PURE_ALWAYS});
  allow_function(L, rules_next, PURE_ALWAYS);
}
