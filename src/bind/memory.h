/* A strategy's memory as words, so that equal memories can be recognised and rebuilt.
 *
 * A rebuilt table is equal to the original but has none of its history, and two things in Lua
 * depend on history: the order of next, and the length of a list with holes. Rebuilt tables carry
 * a mark, so that the guard can catch both. Functions take the absolute index of the guard. */
#ifndef CRAPS_BIND_MEMORY_H
#define CRAPS_BIND_MEMORY_H

#include "base/intern.h"
#include "bind/bind.h"

/* A value that is not one of the memory's own tables. */
typedef struct {
  int kind;
  uint64_t bits;    /* for a string, its length */
  const char *text; /* alive while its table is */
} Atom;

/* Working space, which belongs to the pool. All zero to start. */
typedef struct {
  ARRAY(Atom) keys;
  ARRAY(const void *) tables;
} MemoryScratch;

/* Appends the table at `index` to `out`. Gives the guard a doubt if it is not plain data. */
void memory_save(lua_State *L, int guard, int index, Pool *pool, MemoryScratch *scratch,
                 Words *out);

/* Pushes a table rebuilt from memory_save's words, or from none. */
void memory_load(lua_State *L, int guard, const uint64_t *words, size_t length);

void push_memory_mark(lua_State *L);

/* From the hook: changes the arguments of next, so that it goes in the guard's order. */
void order_next(lua_State *L, int index, int arguments);

#endif
