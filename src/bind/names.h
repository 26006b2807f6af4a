/* Finds a name's number by the address of its string, which is several times cheaper than asking a
 * Lua table. Lua keeps one copy of each short string; for any other the caller asks the table. */
#ifndef CRAPS_BIND_NAMES_H
#define CRAPS_BIND_NAMES_H

#include "bind/bind.h"

/* A power of two, well above the most names: each spot's, each family's and a few groups. */
enum { NAME_SLOTS = 4 * SPOT_LIMIT, NO_NAME = -1 };

typedef struct {
  const void *addresses[NAME_SLOTS];
  int16_t numbers[NAME_SLOTS];
} Names;

static inline size_t name_slot(const Names *names, const void *address) {
  size_t at = (uintptr_t)address * GOLDEN >> 40 & (NAME_SLOTS - 1);
  while (names->addresses[at] && names->addresses[at] != address) at = (at + 1) % NAME_SLOTS;
  return at;
}

/* Adds each key whose value is a number, from the table on top, which must stay alive. */
static inline void names_add(lua_State *L, Names *names) {
  for (lua_pushnil(L); lua_next(L, -2); lua_pop(L, 1)) {
    if (!lua_isinteger(L, -1)) continue;
    size_t at = name_slot(names, lua_topointer(L, -2));
    names->addresses[at] = lua_topointer(L, -2);
    names->numbers[at] = (int16_t)lua_tointeger(L, -1);
  }
}

static inline int names_find(lua_State *L, const Names *names, int index) {
  size_t at = name_slot(names, lua_topointer(L, index));
  return names->addresses[at] ? names->numbers[at] : NO_NAME;
}

#endif
