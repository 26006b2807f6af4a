/* core.digest: the part of a strategy's fingerprint that must be quick, since its constants may be
 * many. Results keep these numbers, so they must never change. */
#include "bind/bind.h"

#include "base/intern.h"

#include <string.h>

static bool is_plain(lua_State *L, int index) {
  int type = lua_type(L, index);
  return type == LUA_TBOOLEAN || type == LUA_TNUMBER || type == LUA_TSTRING;
}

/* Anything that is not plain counts only by its type. */
static uint64_t digest_of(lua_State *L, int index) {
  int type = lua_type(L, index);
  uint64_t bits = (uint64_t)lua_toboolean(L, index);
  if (lua_isinteger(L, index)) {
    bits = (uint64_t)lua_tointeger(L, index);
    type = LUA_NUMTYPES;
  } else if (type == LUA_TNUMBER) {
    double number = lua_tonumber(L, index);
    memcpy(&bits, &number, sizeof bits);
  } else if (type == LUA_TSTRING) {
    bits = hash_bytes(lua_tostring(L, index), lua_rawlen(L, index));
  }
  return splitmix(splitmix(bits) + (uint64_t)type);
}

enum { AT_TABLE = 1, AT_KNOWN, AT_KEYS };

/* Entries are added up, so that their order does not count. */
static uint64_t entry_digest(uint64_t key, uint64_t value) { return splitmix(key + 3 * value); }

/* A table with more entries than this is read once, however many others hold it. */
enum { FEW_ENTRIES = 16 };

/* True for a plain value, or a table of them with no metatable: most constants are such rows. */
static bool flat_digest(lua_State *L, int index, uint64_t *digest) {
  *digest = digest_of(L, index);
  if (!lua_istable(L, index)) return is_plain(L, index);
  int top = lua_gettop(L), table = lua_absindex(L, index);
  bool is_flat = !lua_getmetatable(L, table);
  lua_pushvalue(L, table);
  if (lua_rawget(L, AT_KNOWN) == LUA_TNIL) {
    uint64_t sum = 0;
    size_t count = 0;
    for (; is_flat && lua_next(L, table); lua_pop(L, 1)) {
      is_flat = is_plain(L, -2) && is_plain(L, -1);
      sum += entry_digest(digest_of(L, -2), digest_of(L, -1));
      count++;
    }
    if (is_flat)
      lua_pushinteger(L, (lua_Integer)sum);
    else
      lua_pushboolean(L, false);
    if (count > FEW_ENTRIES) {
      lua_pushvalue(L, table);
      lua_pushvalue(L, -2);
      lua_rawset(L, AT_KNOWN);
    }
  }
  is_flat = lua_toboolean(L, -1);
  *digest = splitmix(*digest + (uint64_t)lua_tointeger(L, -1));
  lua_settop(L, top);
  return is_flat;
}

static int core_digest(lua_State *L) {
  luaL_checktype(L, AT_TABLE, LUA_TTABLE);
  luaL_checktype(L, AT_KNOWN, LUA_TTABLE);
  lua_settop(L, AT_KNOWN);
  lua_pushnil(L); /* the list of keys, once there is one */
  uint64_t sum = 0;
  lua_Integer count = 0;
  for (lua_pushnil(L); lua_next(L, AT_TABLE); lua_pop(L, 1)) {
    uint64_t key, value;
    bool is_key_flat = flat_digest(L, -2, &key);
    bool is_value_flat = flat_digest(L, -1, &value);
    sum += entry_digest(key, value);
    if (is_key_flat && is_value_flat) continue;
    if (!count) {
      lua_newtable(L);
      lua_replace(L, AT_KEYS);
    }
    lua_pushvalue(L, -2);
    lua_rawseti(L, AT_KEYS, ++count);
  }
  lua_pushinteger(L, (lua_Integer)sum);
  lua_insert(L, AT_KEYS);
  return 2;
}

void open_digest(lua_State *L) {
  lua_pushcfunction(L, core_digest);
  lua_setfield(L, -2, "digest");
}
