/* Lua values to C and back, and the errors for those that will not do. */
#include "bind/bind.h"

#include "base/intern.h"
#include "bind/guard.h"

#include <inttypes.h>
#include <math.h>
#include <stdarg.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>

void fail(lua_State *L, const char *format, ...) {
  char message[1024];
  va_list arguments;
  va_start(arguments, format);
  vsnprintf(message, sizeof message, format, arguments);
  va_end(arguments);
  luaL_error(L, "%s", message);
  abort(); /* luaL_error does not return */
}

/* Kept short and on one line, and never cut inside a character. */
static const char *push_quoted(lua_State *L, int index) {
  size_t length;
  const char *text = lua_tolstring(L, index, &length);
  char shown[61] = "";
  size_t kept = length < sizeof shown ? length : sizeof shown - sizeof "...";
  while (kept && kept < length && (text[kept] & 0xC0) == 0x80) kept--;
  memcpy(shown, text, kept);
  for (size_t i = 0; i < kept; i++)
    if ((unsigned char)shown[i] < ' ') shown[i] = '?';
  return lua_pushfstring(L, "'%s%s'", shown, kept < length ? "..." : "");
}

/* With all its digits, if the usual few would make it look like another. */
static const char *push_float(lua_State *L, int index) {
  double value = lua_tonumber(L, index);
  if (isnan(value)) return lua_pushliteral(L, "NaN");
  char digits[32];
  snprintf(digits, sizeof digits, "%.14g", value);
  if (strtod(digits, NULL) == value) return luaL_tolstring(L, index, NULL);
  snprintf(digits, sizeof digits, "%.17g", value);
  return lua_pushstring(L, digits);
}

const char *push_shown(lua_State *L, int index) {
  int type = lua_type(L, index);
  if (type == LUA_TNONE || type == LUA_TNIL) return lua_pushliteral(L, "nil");
  if (type == LUA_TSTRING) return push_quoted(L, index);
  if (type == LUA_TBOOLEAN) return lua_pushstring(L, lua_toboolean(L, index) ? "true" : "false");
  if (lua_isinteger(L, index)) return lua_pushfstring(L, "%I", lua_tointeger(L, index));
  if (type == LUA_TNUMBER) return push_float(L, index);
  bool named = luaL_getmetafield(L, index, "__name") == LUA_TSTRING;
  return lua_pushfstring(L, "a %s", named ? lua_tostring(L, -1) : lua_typename(L, type));
}

void fail_expected(lua_State *L, const char *name, const char *wanted, int index) {
  fail(L, "%s must be %s, not %s", name, wanted, push_shown(L, index));
}

void fail_unknown(lua_State *L, const char *what, int index, int names) {
  index = lua_absindex(L, index), names = lua_absindex(L, names);
  lua_getiuservalue(L, CONTEXT, CONTEXT_EXPLAIN);
  lua_pushstring(L, what);
  lua_pushvalue(L, index);
  lua_pushvalue(L, names);
  guard_call_unwatched(L, 3);
  fail(L, "%s", lua_tostring(L, -1));
}

void check_no_more(lua_State *L, int count, const char *function) {
  for (int index = lua_gettop(L); index > count; index--)
    if (!lua_isnil(L, index))
      fail(L, "too many arguments to %s: %s", function, push_shown(L, index));
}

int64_t check_whole(lua_State *L, int index, const char *name, int64_t low, int64_t high) {
  int whole = 0;
  int64_t value = lua_type(L, index) == LUA_TNUMBER ? lua_tointegerx(L, index, &whole) : 0;
  if (whole && value >= low && value <= high) return value;
  fail(L, "%s must be a whole number from %" PRId64 " to %" PRId64 ", not %s", name, low, high,
       push_shown(L, index));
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
  if (exact ? cents > limit : value > (double)limit / 100)
    fail(L, "%s must be within the limit of %s, not %s", name, money_text(limit).text,
         push_shown(L, index));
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

void set_money(lua_State *L, const char *key, Wide cents) {
  push_money(L, cents);
  lua_setfield(L, -2, key);
}

void set_string(lua_State *L, const char *key, const char *value) {
  lua_pushstring(L, value);
  lua_setfield(L, -2, key);
}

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

void open_values(lua_State *L) {
  static const luaL_Reg FUNCTIONS[] = {{"cents", core_cents},
                                       {"money", core_money},
                                       {"ratio", core_ratio},
                                       {"hash", core_hash},
                                       {NULL, NULL}};
  set_functions(L, FUNCTIONS, CALL_PURE);
}
