#include "bind/memory.h"

#include "bind/guard.h"
#include "bind/watch.h"

#include <stdlib.h>
#include <string.h>

/* A value is a word with its kind in the low byte and a count or number above. Numbers and strings
 * follow in more words, and a table's entries in order of key. */
enum { INTEGER, FLOAT, STRING, BOOLEAN, ROLL, CONSTANT, TABLE, SAME_TABLE, NOT_PLAIN };
enum { DEPTH_LIMIT = 100, TABLE_LIMIT = 4096 };

typedef struct {
  lua_State *L;
  Guard *guard;
  int watch;
  Pool *pool;
  MemoryScratch *scratch;
  Words *out;
} Saver;

static Atom atom_at(lua_State *L, int watch, int index) {
  Atom atom = {NOT_PLAIN, 0, NULL};
  int type = lua_type(L, index);
  if (lua_isinteger(L, index)) return (Atom){INTEGER, (uint64_t)lua_tointeger(L, index), NULL};
  if (type == LUA_TSTRING) return (Atom){STRING, lua_rawlen(L, index), lua_tostring(L, index)};
  if (type == LUA_TBOOLEAN) return (Atom){BOOLEAN, (uint64_t)lua_toboolean(L, index), NULL};
  if (type == LUA_TNUMBER) {
    double number = lua_tonumber(L, index);
    memcpy(&atom.bits, &number, sizeof number), atom.kind = FLOAT;
  } else if ((atom.bits = (uint64_t)watch_constant(L, watch, index))) {
    atom.kind = CONSTANT;
  }
  return atom;
}

static void push_atom(lua_State *L, int watch, Atom atom) {
  double number;
  switch (atom.kind) {
    case INTEGER: lua_pushinteger(L, (lua_Integer)atom.bits); break;
    case FLOAT: memcpy(&number, &atom.bits, sizeof number), lua_pushnumber(L, number); break;
    case STRING: lua_pushlstring(L, atom.text, atom.bits); break;
    case BOOLEAN: lua_pushboolean(L, (int)atom.bits); break;
    case ROLL: push_numbered_roll(L, (uint32_t)atom.bits); break;
    default: watch_push_constant(L, watch, (lua_Integer)atom.bits);
  }
}

static int compare_atoms(const void *first, const void *second) {
  const Atom *a = first, *b = second;
  if (a->kind != b->kind) return a->kind - b->kind;
  if (a->bits != b->bits) return a->bits < b->bits ? -1 : 1;
  return a->kind == STRING ? memcmp(a->text, b->text, a->bits) : 0;
}

static void put(Saver *saver, int kind, uint64_t number) {
  *ARRAY_PUSH(saver->pool, *saver->out) = number << 8 | (uint64_t)kind;
}

static void save_atom(Saver *saver, Atom atom) {
  Words *out = saver->out;
  put(saver, atom.kind, atom.kind <= FLOAT ? 0 : atom.bits);
  if (atom.kind <= FLOAT) *ARRAY_PUSH(saver->pool, *out) = atom.bits;
  if (atom.kind != STRING || !atom.bits) return;
  size_t words = (atom.bits + 7) / 8;
  ARRAY_RESERVE(saver->pool, *out, out->count + words);
  out->items[out->count + words - 1] = 0;
  memcpy(out->items + out->count, atom.text, atom.bits);
  out->count += words;
}

static void reject(Saver *saver, const char *what) {
  guard_doubt(saver->L, saver->guard,
              "the strategy's memory holds %s; keep only numbers, strings, booleans, rolls and "
              "plain tables there",
              what);
}

/* A table that the memory holds twice is saved once, so that it is one table when rebuilt. */
static bool save_as_repeat(Saver *saver, const void *table) {
  MemoryScratch *scratch = saver->scratch;
  for (size_t i = 0; i < scratch->tables.count; i++) {
    if (scratch->tables.items[i] != table) continue;
    put(saver, SAME_TABLE, i + 1);
    return true;
  }
  if (scratch->tables.count == TABLE_LIMIT)
    host_fail(saver->pool->host, FAULT_FULL, "its memory holds too many tables");
  *ARRAY_PUSH(saver->pool, scratch->tables) = table;
  return false;
}

static void save_value(Saver *saver, int depth);

static void save_table(Saver *saver, int table, int depth) { /* NOLINT(misc-no-recursion) */
  lua_State *L = saver->L;
  MemoryScratch *scratch = saver->scratch;
  size_t first = scratch->keys.count;
  if (save_as_repeat(saver, lua_topointer(L, table))) return;
  luaL_checkstack(L, 8, NULL);
  if (depth == DEPTH_LIMIT) reject(saver, "tables nested 100 deep");
  if (lua_getmetatable(L, table) && lua_topointer(L, -1) != saver->guard->mark)
    reject(saver, "a table with a metatable");
  for (lua_pushnil(L); lua_next(L, table); lua_pop(L, 1)) {
    Atom key = *ARRAY_PUSH(saver->pool, scratch->keys) = atom_at(L, saver->watch, -2);
    if (key.kind == NOT_PLAIN) reject(saver, "a table, roll or function as a key");
  }
  size_t end = scratch->keys.count;
  if (end - first > 1) qsort(scratch->keys.items + first, end - first, sizeof(Atom), compare_atoms);
  put(saver, TABLE, end - first);
  for (size_t i = first; i < end && !saver->guard->doubted; i++) {
    save_atom(saver, scratch->keys.items[i]);
    push_atom(L, saver->watch, scratch->keys.items[i]), lua_rawget(L, table);
    save_value(saver, depth + 1);
  }
  scratch->keys.count = first;
}

/* Pops the value. */
static void save_value(Saver *saver, int depth) { /* NOLINT(misc-no-recursion) */
  lua_State *L = saver->L;
  int index = lua_gettop(L);
  Atom atom = atom_at(L, saver->watch, index);
  if (atom.kind == NOT_PLAIN && (atom.bits = roll_number(L, index)))
    atom.kind = ROLL, context_of(L)->reads |= READS_ROLL;
  if (atom.kind != NOT_PLAIN)
    save_atom(saver, atom);
  else if (lua_istable(L, index))
    save_table(saver, index, depth);
  else
    reject(saver, push_shown(L, index));
  lua_settop(L, index - 1);
}

void memory_save(lua_State *L, int guard, int index, Pool *pool, MemoryScratch *scratch,
                 Words *out) {
  lua_getiuservalue(L, guard, GUARD_WATCH);
  Saver saver = {L, lua_touserdata(L, guard), lua_gettop(L), pool, scratch, out};
  scratch->keys.count = scratch->tables.count = 0;
  lua_pushvalue(L, index);
  save_value(&saver, 0);
  lua_pop(L, 1);
  if (out->count == 1) out->count = 0; /* an empty table is the memory that sessions start with */
}

typedef struct {
  lua_State *L;
  int watch, mark, tables;
  lua_Integer table_count;
  const uint64_t *at;
} Loader;

static void load_value(Loader *loader) { /* NOLINT(misc-no-recursion) */
  lua_State *L = loader->L;
  Atom atom = {(int)(*loader->at & 255), *loader->at >> 8, (const char *)(loader->at + 1)};
  loader->at++;
  if (atom.kind == SAME_TABLE) {
    lua_rawgeti(L, loader->tables, (lua_Integer)atom.bits);
  } else if (atom.kind == TABLE) {
    luaL_checkstack(L, 8, NULL);
    lua_newtable(L);
    lua_pushvalue(L, loader->mark), lua_setmetatable(L, -2);
    lua_pushvalue(L, -1), lua_rawseti(L, loader->tables, ++loader->table_count);
    for (uint64_t i = 0; i < atom.bits; i++)
      load_value(loader), load_value(loader), lua_rawset(L, -3);
  } else {
    if (atom.kind <= FLOAT) atom.bits = *loader->at++;
    if (atom.kind == STRING) loader->at += (atom.bits + 7) / 8;
    push_atom(L, loader->watch, atom);
  }
}

void memory_load(lua_State *L, int guard, const uint64_t *words, size_t length) {
  static const uint64_t EMPTY = TABLE;
  int top = lua_gettop(L);
  lua_getiuservalue(L, guard, GUARD_WATCH), lua_getiuservalue(L, guard, GUARD_MARK);
  lua_getiuservalue(L, guard, GUARD_TABLES);
  Loader loader = {L, top + 1, top + 2, top + 3, 0, length ? words : &EMPTY};
  load_value(&loader);
  lua_replace(L, top + 1), lua_settop(L, top + 1);
}

/* The mark's __len. */
static int length_without_holes(lua_State *L) {
  lua_Integer count = 0, last = 0;
  for (lua_pushnil(L); lua_next(L, 1); lua_pop(L, 1)) {
    lua_Integer key = lua_isinteger(L, -2) ? lua_tointeger(L, -2) : 0;
    count += key > 0, last = most(last, key);
  }
  Guard *guard = guard_push_running(L);
  if (guard && count != last)
    guard_stop(L, guard,
               "the strategy takes the length of a list with holes in its memory, which Lua does "
               "not define; keep a count instead");
  lua_pushinteger(L, last);
  return 1;
}

void push_memory_mark(lua_State *L) {
  allow_function(context_of(L), length_without_holes, CALL_PURE);
  lua_newtable(L);
  lua_pushcfunction(L, length_without_holes), lua_setfield(L, -2, "__len");
}

static uint64_t shuffled(const Atom *atom, int shuffle) {
  uint64_t bits = atom->kind == STRING ? hash_bytes(atom->text, atom->bits) : atom->bits;
  return shuffle ? splitmix(splitmix(bits) + (uint64_t)shuffle * GOLDEN) : 0;
}

static int compare_in_order(const Atom *a, const Atom *b, int order) {
  uint64_t x = shuffled(a, order / 2), y = shuffled(b, order / 2);
  int sign = x == y ? compare_atoms(a, b) : x < y ? -1 : 1;
  return order % 2 ? -sign : sign;
}

/* next is given a table that holds only the entry that it should return. */
void order_next(lua_State *L, int index, int arguments) {
  Guard *guard = lua_touserdata(L, index);
  int order = guard->order, count = 0;
  bool from_start = arguments < 2 || lua_isnil(L, 2);
  lua_getiuservalue(L, index, GUARD_WATCH), lua_pushnil(L), lua_pushnil(L);
  int watch = lua_gettop(L) - 2, best_key = watch + 1, best_value = watch + 2;
  Atom after = from_start ? (Atom){0} : atom_at(L, watch, 2), best = {0};
  for (lua_pushnil(L); lua_next(L, 1); lua_pop(L, 1), count++) {
    Atom key = atom_at(L, watch, -2);
    if (key.kind == NOT_PLAIN)
      guard_stop(L, guard, "the strategy's memory has a table or function as a key; use a name");
    if (!from_start && compare_in_order(&key, &after, order) <= 0) continue;
    if (!lua_isnil(L, best_key) && compare_in_order(&key, &best, order) > 0) continue;
    best = key, lua_copy(L, -2, best_key), lua_copy(L, -1, best_value);
  }
  guard->most_keys = (int)most(guard->most_keys, count);
  lua_createtable(L, 0, 1), lua_replace(L, 1);
  if (!lua_isnil(L, best_key)) lua_rawset(L, 1);
  if (arguments > 1) lua_pushnil(L), lua_replace(L, 2);
}
