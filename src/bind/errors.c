/* Raising errors. A user's own code may catch one, and expects a string; so the Problem behind the
 * latest string is kept, for the library to take up again. See lua/craps/base/errors.lua. */
#include "bind/bind.h"

#include <math.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>

/* The name of their metatable, which also holds the latest one and its message. */
static const char PROBLEM[] = "craps.problem";
enum { LATEST_MESSAGE = 1, LATEST_PROBLEM, LATEST_TRACEBACK };

void raise_top(lua_State *L) {
  lua_error(L);
  abort();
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
    if ((unsigned char)shown[i] < ' ' || shown[i] == '\x7f') shown[i] = '?';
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

/* Pushes a Problem, and then its list of parts, which is empty. */
static void push_problem(lua_State *L, const char *code) {
  luaL_checkstack(L, LUA_MINSTACK, NULL);
  lua_newtable(L);
  luaL_setmetatable(L, PROBLEM);
  set_string(L, "code", code);
  lua_newtable(L);
  lua_pushvalue(L, -1);
  lua_setfield(L, -3, "parts");
}

/* Moves the text on top to the end of the parts under it; with a `kind`, as a term or an option. */
static void add_part(lua_State *L, const char *kind) {
  if (kind) {
    lua_newtable(L);
    lua_insert(L, -2);
    lua_setfield(L, -2, kind);
  }
  append(L);
}

/* Takes a Problem and its message from the top, and leaves the message. */
static void remember(lua_State *L) {
  luaL_getmetatable(L, PROBLEM);
  lua_pushvalue(L, -2);
  lua_rawseti(L, -2, LATEST_MESSAGE);
  lua_rotate(L, -3, -1);
  lua_rawseti(L, -2, LATEST_PROBLEM);
  lua_pop(L, 1);
}

/* Pushes the Problem that the value at `index` is or stands for, or else nil. */
static bool push_recalled(lua_State *L, int index) {
  index = lua_absindex(L, index);
  int top = lua_gettop(L);
  luaL_getmetatable(L, PROBLEM);
  lua_rawgeti(L, top + 1, LATEST_MESSAGE);
  if (lua_isstring(L, index) && lua_rawequal(L, index, -1))
    lua_rawgeti(L, top + 1, LATEST_PROBLEM);
  else if (lua_getmetatable(L, index) && lua_rawequal(L, -1, top + 1))
    lua_pushvalue(L, index);
  else
    lua_pushnil(L);
  lua_replace(L, top + 1);
  lua_settop(L, top + 1);
  return !lua_isnil(L, -1);
}

bool is_problem(lua_State *L, int index) {
  bool is_one = push_recalled(L, index);
  lua_pop(L, 1);
  return is_one;
}

/* Raises the Problem under the parts on top, as a string: the caller's line, then `message`. */
_Noreturn static void raise_problem(lua_State *L, const char *message) {
  lua_pop(L, 1);
  luaL_where(L, 1);
  lua_Debug frame;
  if (lua_rawlen(L, -1) && lua_getstack(L, 1, &frame) && lua_getinfo(L, "S", &frame)) {
    lua_pushvalue(L, -1);
    lua_setfield(L, -3, "place");
    lua_pushstring(L, frame.source);
    lua_setfield(L, -3, "source");
  }
  lua_pushstring(L, message);
  lua_concat(L, 2);
  remember(L);
  raise_top(L);
}

void fail(lua_State *L, const char *format, ...) {
  static const char MARK[] = {TERM_MARK, '\0'};
  char message[MESSAGE_SIZE];
  char plain[MESSAGE_SIZE] = "";
  va_list arguments;
  va_start(arguments, format);
  format_message(message, format, arguments);
  va_end(arguments);

  push_problem(L, "failed");
  bool is_term = false;
  for (const char *at = message; *at; is_term = !is_term) {
    size_t length = strcspn(at, MARK);
    strncat(plain, at, length);
    lua_pushlstring(L, at, length);
    add_part(L, is_term ? "term" : NULL);
    at += length + (at[length] == TERM_MARK);
  }
  raise_problem(L, plain);
}

void fail_expected(lua_State *L, const char *name, const char *wanted, int index) {
  index = lua_absindex(L, index);
  bool is_given = !lua_isnone(L, index);
  const char *rest = lua_pushfstring(L, " must be %s, not %s", wanted, push_shown(L, index));
  const char *message = lua_pushfstring(L, "%s%s", name, rest);
  push_problem(L, "expected");
  lua_pushstring(L, name);
  lua_setfield(L, -3, "option");
  if (is_given) {
    lua_pushvalue(L, index);
    lua_setfield(L, -3, "culprit");
  }
  lua_pushstring(L, name);
  add_part(L, "option");
  lua_pushstring(L, rest);
  add_part(L, NULL);
  raise_problem(L, message);
}

void fail_unknown(lua_State *L, const char *what, int index, int names) {
  index = lua_absindex(L, index);
  names = lua_absindex(L, names);
  lua_getiuservalue(L, CONTEXT, CONTEXT_EXPLAIN);
  lua_pushstring(L, what);
  lua_pushvalue(L, index);
  lua_pushvalue(L, names);
  lua_call(L, 3, 1);
  fail(L, "%s", lua_tostring(L, -1));
}

void note_traceback(lua_State *L) {
  luaL_getmetatable(L, PROBLEM);
  luaL_traceback(L, L, NULL, 1);
  lua_rawseti(L, -2, LATEST_TRACEBACK);
  lua_pop(L, 1);
}

/* Moves it to the Problem on top. */
static void take_traceback(lua_State *L) {
  luaL_getmetatable(L, PROBLEM);
  lua_rawgeti(L, -1, LATEST_TRACEBACK);
  lua_setfield(L, -3, "traceback");
  lua_pushnil(L);
  lua_rawseti(L, -2, LATEST_TRACEBACK);
  lua_pop(L, 1);
}

void fail_in_play(lua_State *L, int64_t session, int64_t roll, uint64_t seed) {
  if (roll && (lua_isstring(L, -1) || is_problem(L, -1))) {
    if (!push_recalled(L, -1)) {
      push_problem(L, "raised");
      lua_pushvalue(L, -4);
      add_part(L, NULL);
      lua_pop(L, 1);
    }
    take_traceback(L);
    set_integer(L, "roll", roll);
    if (session) set_integer(L, "session", session);
    set_integer(L, "seed", (int64_t)seed);
  }
  raise_top(L);
}

/* core.remember(message, problem): returns the message. */
static int core_remember(lua_State *L) {
  lua_settop(L, 2);
  lua_insert(L, 1);
  remember(L);
  return 1;
}

/* core.recall(raised) */
static int core_recall(lua_State *L) {
  lua_settop(L, 1);
  push_recalled(L, 1);
  return 1;
}

/* core.show(value) */
static int core_show(lua_State *L) {
  push_shown(L, 1);
  return 1;
}

/* core.explain_with(f): Lua has the code that suggests the nearest name. */
static int core_explain_with(lua_State *L) {
  lua_settop(L, 1);
  lua_setiuservalue(L, CONTEXT, CONTEXT_EXPLAIN);
  return 0;
}

void open_errors(lua_State *L) {
  static const luaL_Reg FUNCTIONS[] = {{"remember", core_remember},
                                       {"recall", core_recall},
                                       {"show", core_show},
                                       {"explain_with", core_explain_with},
                                       {NULL, NULL}};
  set_functions(L, FUNCTIONS, PURE_ALWAYS);
  luaL_newmetatable(L, PROBLEM);
  lua_setfield(L, -2, "Problem");
}
