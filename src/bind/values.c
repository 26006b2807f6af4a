/* Lua values to C and back, and the errors for those that will not do. */
#include "bind/bind.h"

#include "base/intern.h"

#include <inttypes.h>
#include <math.h>
#include <stdio.h>
#include <string.h>

void check_no_more(lua_State *L, int count, const char *function) {
  for (int index = lua_gettop(L); index > count; index--)
    if (!lua_isnil(L, index))
      fail(L, "too many arguments to %s: %s", function, push_shown(L, index));
}

int64_t check_whole(lua_State *L, int index, const char *name, int64_t low, int64_t high) {
  int whole = 0;
  int64_t value = lua_type(L, index) == LUA_TNUMBER ? lua_tointegerx(L, index, &whole) : 0;
  if (whole && value >= low && value <= high) return value;
  char wanted[80];
  snprintf(wanted, sizeof wanted, "a whole number from %" PRId64 " to %" PRId64, low, high);
  fail_expected(L, name, wanted, index);
}

Cents check_money(lua_State *L, int index, const char *name, Cents limit) {
  Cents cents;
  if (lua_isinteger(L, index)) {
    lua_Integer whole = lua_tointeger(L, index);
    if (whole >= 0 && whole <= limit / 100) return whole * 100;
  }
  double value = lua_tonumber(L, index);
  if (lua_type(L, index) != LUA_TNUMBER || isnan(value)) fail_expected(L, name, "a number", index);
  bool exact = cents_near(value, &cents);
  if (exact ? cents < 0 : value < 0) fail_expected(L, name, "0 or more", index);
  if (exact ? cents > limit : value > (double)limit / 100) {
    char wanted[80];
    snprintf(wanted, sizeof wanted, "within the limit of %s", money_text(limit).text);
    fail_expected(L, name, wanted, index);
  }
  if (!exact) fail_expected(L, name, "a whole number of cents", index);
  return cents;
}

void push_money(lua_State *L, Wide cents) {
  bool narrow = cents == (int64_t)cents; /* and then division is cheap */
  Wide whole = narrow ? (int64_t)cents / 100 : cents / 100;
  if (whole != (lua_Integer)whole) fail(L, "overflow: a sum of money is too large for Lua");
  if (whole * 100 == cents)
    lua_pushinteger(L, (lua_Integer)whole);
  else
    lua_pushnumber(L, (double)cents / 100);
}

bool to_ratio(lua_State *L, int index, Ratio *ratio) {
  if (lua_type(L, index) == LUA_TNUMBER) return ratio_near(lua_tonumber(L, index), ratio);
  return lua_type(L, index) == LUA_TSTRING &&
         strlen(lua_tostring(L, index)) == lua_rawlen(L, index) &&
         ratio_parse(lua_tostring(L, index), ratio);
}

const Ratio *check_multiple(lua_State *L, int index, Ratio *ratio) {
  if (lua_isnoneornil(L, index)) return NULL;
  if (lua_type(L, index) != LUA_TNUMBER || !to_ratio(L, index, ratio))
    fail_expected(L, "the odds multiple", "a number from 0 to 1000000000", index);
  return ratio;
}

void set_integer(lua_State *L, const char *key, int64_t value) {
  lua_pushinteger(L, value);
  lua_setfield(L, -2, key);
}

void set_number(lua_State *L, const char *key, double value) {
  lua_pushnumber(L, value);
  lua_setfield(L, -2, key);
}

void set_flag(lua_State *L, const char *key, bool value) {
  lua_pushboolean(L, value);
  lua_setfield(L, -2, key);
}

void set_money(lua_State *L, const char *key, Wide cents) {
  push_money(L, cents);
  lua_setfield(L, -2, key);
}

void set_string(lua_State *L, const char *key, const char *value) {
  lua_pushstring(L, value);
  lua_setfield(L, -2, key);
}

void append(lua_State *L) { lua_rawseti(L, -2, (lua_Integer)lua_rawlen(L, -2) + 1); }

int64_t get_integer(lua_State *L, int index, const char *key, int64_t absent) {
  int64_t value = lua_getfield(L, index, key) == LUA_TNIL ? absent : luaL_checkinteger(L, -1);
  lua_pop(L, 1);
  return value;
}

bool get_flag(lua_State *L, int index, const char *key) {
  lua_getfield(L, index, key);
  bool value = lua_toboolean(L, -1);
  lua_pop(L, 1);
  return value;
}

int get_choice(lua_State *L, int index, const char *key, const char *absent,
               const char *const *choices) {
  lua_getfield(L, index, key);
  int choice = luaL_checkoption(L, -1, absent, choices);
  lua_pop(L, 1);
  return choice;
}

/* core.cents(value, name, limit) */
static int core_cents(lua_State *L) {
  Cents limit = check_whole(L, 3, "the limit", 0, BANKROLL_LIMIT / 100) * 100;
  lua_pushinteger(L, check_money(L, 1, luaL_checkstring(L, 2), limit));
  return 1;
}

/* core.money(cents) */
static int core_money(lua_State *L) {
  push_money(L, luaL_checkinteger(L, 1));
  return 1;
}

/* core.ratio(value): its two terms, or nothing. */
static int core_ratio(lua_State *L) {
  Ratio ratio;
  if (!to_ratio(L, 1, &ratio)) return 0;
  lua_pushinteger(L, ratio.num);
  lua_pushinteger(L, ratio.den);
  return 2;
}

/* core.hash(text): stored in results, so it must never change. */
static int core_hash(lua_State *L) {
  size_t length;
  const char *text = luaL_checklstring(L, 1, &length);
  char digits[17];
  snprintf(digits, sizeof digits, "%016" PRIx64, hash_bytes(text, length));
  lua_pushstring(L, digits);
  return 1;
}

/* core.precedes(a, b): the order of their bytes, where `<` would follow the locale. */
static int core_precedes(lua_State *L) {
  size_t a_length, b_length;
  const char *a = luaL_checklstring(L, 1, &a_length), *b = luaL_checklstring(L, 2, &b_length);
  int order = memcmp(a, b, a_length < b_length ? a_length : b_length);
  lua_pushboolean(L, order ? order < 0 : a_length < b_length);
  return 1;
}

void open_values(lua_State *L) {
  static const luaL_Reg FUNCTIONS[] = {{"cents", core_cents},       {"money", core_money},
                                       {"ratio", core_ratio},       {"hash", core_hash},
                                       {"precedes", core_precedes}, {NULL, NULL}};
  set_functions(L, FUNCTIONS, PURE_ALWAYS);
}
