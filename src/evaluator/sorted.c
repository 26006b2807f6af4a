/* `next` and `pairs` with an order that is the same in every process. These run in real Lua;
 * order.c does the same for the evaluator. */
#include "evaluator/evaluator.h"
#include "evaluator/state.h"

#include <lauxlib.h>
#include <stdlib.h>
#include <string.h>

/* With more keys to sort than this, `pairs` sorts them once, rather than search at each step. */
enum { FEW_KEYS = 6 };

enum { AT_TABLE = 1, AT_KEY, AT_BEST };

int compare_bytes(const char *a, size_t a_length, const char *b, size_t b_length) {
  int sign = memcmp(a, b, a_length < b_length ? a_length : b_length);
  return sign ? sign : (a_length > b_length) - (a_length < b_length);
}

int compare_sorted(SortedKey a, SortedKey b) {
  if (a.text && b.text) return compare_bytes(a.text, (size_t)a.number, b.text, (size_t)b.number);
  if (a.text || b.text) return a.text ? 1 : -1;
  return (a.number > b.number) - (a.number < b.number);
}

static bool is_sorted(lua_State *L, int index, Sorting sorting) {
  return lua_type(L, index) == LUA_TSTRING || (sorting == SORT_MIXED && lua_isinteger(L, index));
}

static SortedKey key_at(lua_State *L, int index) {
  if (lua_isinteger(L, index)) return (SortedKey){NULL, lua_tointeger(L, index)};
  return (SortedKey){lua_tostring(L, index), (int64_t)lua_rawlen(L, index)};
}

static bool precedes(lua_State *L, int a, int b) {
  return compare_sorted(key_at(L, a), key_at(L, b)) < 0;
}

/* Pushes the next entry whose key is not among the sorted, if the key given is not either. */
static bool next_other(lua_State *L, Sorting sorting) {
  luaL_checktype(L, AT_TABLE, LUA_TTABLE);
  lua_settop(L, AT_KEY);
  if (is_sorted(L, AT_KEY, sorting)) return false;
  for (lua_pushvalue(L, AT_KEY); lua_next(L, AT_TABLE); lua_pop(L, 1))
    if (!is_sorted(L, -2, sorting)) return true;
  return false;
}

static int next_by_search(lua_State *L, Sorting sorting) {
  if (next_other(L, sorting)) return 2;
  bool is_first = !is_sorted(L, AT_KEY, sorting);
  lua_settop(L, AT_BEST);
  for (lua_pushnil(L); lua_next(L, AT_TABLE); lua_pop(L, 1)) {
    if (!is_sorted(L, -2, sorting) || !(is_first || precedes(L, AT_KEY, -2))) continue;
    if (lua_isnil(L, AT_BEST) || precedes(L, -2, AT_BEST)) lua_copy(L, -2, AT_BEST);
  }
  if (lua_isnil(L, AT_BEST)) return 1;
  lua_pushvalue(L, AT_BEST);
  lua_rawget(L, AT_TABLE);
  return 2;
}

int sorted_next(lua_State *L) { return next_by_search(L, SORT_STRINGS); }

int mixed_next(lua_State *L) { return next_by_search(L, SORT_MIXED); }

/* Its first upvalue maps each sorted key to the next, and `true` to the first. The second is the
 * Sorting. */
static int next_in_chain(lua_State *L) {
  Sorting sorting = (Sorting)lua_tointeger(L, lua_upvalueindex(2));
  if (next_other(L, sorting)) return 2;
  if (!is_sorted(L, AT_KEY, sorting)) lua_pushboolean(L, true);
  while (lua_rawget(L, lua_upvalueindex(1)) != LUA_TNIL) {
    lua_pushvalue(L, -1);
    if (lua_rawget(L, AT_TABLE) != LUA_TNIL) return 2;
    lua_pop(L, 1);
  }
  return 1;
}

static int compare_listed(const void *a, const void *b) {
  return compare_sorted(*(const SortedKey *)a, *(const SortedKey *)b);
}

/* Counts the keys that are to be sorted, and lists up to `room` of them. */
static size_t list_keys(lua_State *L, Sorting sorting, SortedKey *keys, size_t room) {
  size_t count = 0;
  for (lua_pushnil(L); lua_next(L, AT_TABLE); lua_pop(L, 1)) {
    if (!is_sorted(L, -2, sorting)) continue;
    if (count < room) keys[count] = key_at(L, -2);
    count++;
  }
  return count;
}

static void push_chain(lua_State *L, Sorting sorting, size_t room) {
  SortedKey *keys = lua_newuserdatauv(L, room * sizeof *keys, 0);
  lua_createtable(L, 0, (int)room + 1);
  size_t count = list_keys(L, sorting, keys, room); /* a finalizer may have changed the table */
  if (count > room) count = room;
  qsort(keys, count, sizeof *keys, compare_listed);
  lua_pushboolean(L, true);
  for (size_t i = 0; i < count; i++) {
    if (keys[i].text)
      lua_pushlstring(L, keys[i].text, (size_t)keys[i].number);
    else
      lua_pushinteger(L, keys[i].number);
    lua_pushvalue(L, -1);
    lua_insert(L, -3);
    lua_rawset(L, -4);
  }
  lua_pop(L, 1);
  lua_pushinteger(L, sorting);
  lua_pushcclosure(L, next_in_chain, 2);
}

static int finish_pairs(lua_State *L, int status, lua_KContext context) {
  (void)L;
  (void)status;
  (void)context;
  return PAIRS_RESULTS;
}

int sorted_pairs(lua_State *L) {
  luaL_checkany(L, AT_TABLE);
  if (luaL_getmetafield(L, AT_TABLE, "__pairs") != LUA_TNIL) {
    lua_pushvalue(L, AT_TABLE);
    lua_callk(L, 1, PAIRS_RESULTS, 0, finish_pairs);
    return PAIRS_RESULTS;
  }
  size_t strings = lua_istable(L, AT_TABLE) ? list_keys(L, SORT_STRINGS, NULL, 0) : 0;
  size_t count = strings ? list_keys(L, SORT_MIXED, NULL, 0) : 0;
  if (count > FEW_KEYS)
    push_chain(L, count > strings ? SORT_MIXED : SORT_STRINGS, count);
  else
    lua_pushcfunction(L, count > strings ? mixed_next : sorted_next);
  lua_pushvalue(L, AT_TABLE);
  lua_settop(L, lua_gettop(L) + PAIRS_RESULTS - 2);
  return PAIRS_RESULTS;
}
