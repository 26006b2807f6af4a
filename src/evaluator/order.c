/* The order in which `next` goes through a table, which Lua leaves to the table's history.
 *
 * A list goes in order, a constant as the real one does, and a table whose history is known as a
 * real one with that history. For any other the order is not known: the call is then repeated in
 * several, and must come to the same in all. */
#include "evaluator/state.h"

#include <stdlib.h>
#include <string.h>

/* Up to four keys are tried in every order; more in twelve, each also backwards. Several tables are
 * tried in every combination of their orders, or in as many as MOST_TRIES allows. */
enum { PERMUTED_KEYS = 4, MOST_ORDERS = 24, MOST_TRIES = 48 };

static uint32_t orders_of(uint32_t keys) {
  static const uint32_t FACTORIALS[PERMUTED_KEYS] = {1, 1, 2, 6};
  return keys < PERMUTED_KEYS ? FACTORIALS[keys] : MOST_ORDERS;
}

bool is_early_lua(lua_State *L) {
  lua_newtable(L);
  int bytes = lua_gc(L, LUA_GCCOUNTB);
  lua_pushnil(L);
  lua_rawseti(L, -2, 0);
  lua_pop(L, 1);
  return lua_gc(L, LUA_GCCOUNTB) != bytes;
}

/* A real table with the same history, which holds each entry's place. False if a key has no real
 * twin. */
static bool push_replica(Evaluator *e, const Map *map) {
  lua_State *L = lua_of(e);
  lua_createtable(L, (int)map->array_size, (int)map->hash_size);
  bool is_faithful = true;
  for (uint32_t i = 0; i < (map->changes ? map->change_count : map->count); i++) {
    const Entry *change = map->changes ? &map->changes[i] : &map->entries[i];
    const Entry *entry = map_find(map, change->key);
    if (!push_twin(e, change->key)) {
      is_faithful = false;
      lua_pushlightuserdata(L, change->key.object);
    }
    if (change->value.tag)
      lua_pushinteger(L, entry ? entry - map->entries : 0);
    else
      lua_pushnil(L);
    lua_rawset(L, -3);
  }
  return is_faithful;
}

int64_t real_length_with_holes(Evaluator *e, Map *map) {
  push_replica(e, map);
  int64_t length = (int64_t)lua_rawlen(lua_of(e), -1);
  lua_pop(lua_of(e), 1);
  return length;
}

/* These fill `order` with the entries that have a value. */

static void list_in_place(const Map *map, const Entry **order) {
  for (uint32_t i = 0; i < map->count; i++)
    if (map->entries[i].value.tag) *order++ = &map->entries[i];
}

static void list_as_constant(const Map *map, const Entry **order) {
  for (uint32_t i = 0; i < map->live; i++) order[i] = &map->entries[map->real_order[i]];
}

static bool list_as_replica(Evaluator *e, const Map *map, const Entry **order) {
  lua_State *L = lua_of(e);
  bool is_faithful = push_replica(e, map);
  for (lua_pushnil(L); lua_next(L, -2); lua_pop(L, 1))
    *order++ = &map->entries[lua_tointeger(L, -1)];
  lua_pop(L, 1);
  return is_faithful;
}

static void swap(const Entry **order, uint32_t i, uint32_t j) {
  const Entry *held = order[i];
  order[i] = order[j];
  order[j] = held;
}

/* Puts the entries in the order that this repeat of the call is to try. */
static void shuffle(Evaluator *e, const Entry **order, uint32_t count) {
  if (!e->tries_orders[e->is_tracking]) {
    e->tries_orders[e->is_tracking] = true;
    host_fail(e->host, FAULT_WIDENED, "calls must be repeated");
  }
  if (!e->tries) e->order_site = current_site(e);
  uint32_t before = e->combinations, orders = orders_of(count);
  uint32_t own = e->order / before % orders;
  if (before * orders > MOST_TRIES) own = splitmix((uint64_t)e->order << 32 | e->shuffles) % orders;
  e->shuffles++;
  e->combinations = (uint32_t)least((int64_t)before * orders, MOST_TRIES);
  e->tries = (uint32_t)most(e->tries, e->combinations);

  bool is_permuted = count <= PERMUTED_KEYS;
  for (uint32_t n = count, digits = own; n > 1; digits /= n--) {
    uint64_t pick = is_permuted ? digits : splitmix((uint64_t)(own / 2) << 32 | n);
    if (is_permuted || own > 1) swap(order, n - 1, n - 1 - (uint32_t)(pick % n));
  }
  for (uint32_t i = 0; !is_permuted && own % 2 && i < count / 2; i++) swap(order, i, count - 1 - i);
}

static SortedKey key_of(const Entry *const *entry) {
  Value key = (*entry)->key;
  if (key.tag == TAG_INTEGER) return (SortedKey){NULL, key.integer};
  return (SortedKey){key.string->text, (int64_t)key.string->length};
}

static int compare_entries(const void *a, const void *b) {
  return compare_sorted(key_of(a), key_of(b));
}

/* Moves the keys that are to be sorted to the end, and sorts them. Returns the number of others. */
static uint32_t sort_keys(const Entry **order, uint32_t count, Sorting sorting) {
  uint32_t others = 0;
  for (uint32_t i = 0; i < count; i++) {
    Tag tag = order[i]->key.tag;
    if (tag != TAG_STRING && (tag != TAG_INTEGER || sorting != SORT_MIXED))
      swap(order, i, others++);
  }
  qsort(order + others, count - others, sizeof(Entry *), compare_entries);
  return others;
}

bool has_mixed_keys(Evaluator *e, Map *map) {
  unsigned tags = 0;
  if (map->object.anchor) fetch_all_entries(e, map);
  for (uint32_t i = 0; !map->is_list && i < map->count; i++)
    if (map->entries[i].value.tag) tags |= 1U << map->entries[i].key.tag;
  return tags >> TAG_STRING & tags >> TAG_INTEGER & 1;
}

/* Strings are hashed with a seed that each process draws, and objects by their address. */
static bool varies_by_process(const Entry **order, uint32_t count) {
  for (uint32_t i = 0; i < count; i++)
    if (order[i]->key.tag >= TAG_STRING) return true;
  return false;
}

/* An order is numbered by its kind; one that is only being tried, by the trial too. */
static uint32_t ordering(const Evaluator *e, Sorting sorting, bool is_known) {
  return NO_ORDER + 1 + sorting + (is_known ? 0 : SORTINGS * e->trial);
}

static void put_in_order(Evaluator *e, Map *map, Sorting sorting) {
  bool is_mirror = map->object.anchor, is_known = true;
  if (is_mirror) fetch_all_entries(e, map);
  const Entry **order = allocate(e, &e->passing, map->live * sizeof(Entry *));
  if (is_mirror && !map->is_reshaped) {
    list_as_constant(map, order);
  } else if (map->has_history && map->live > 1) {
    is_known = list_as_replica(e, map, order);
  } else {
    list_in_place(map, order);
    is_known = false;
  }
  uint32_t unsorted = sorting ? sort_keys(order, map->live, sorting) : map->live;
  if (e->is_probing) is_known = !varies_by_process(order, unsorted);
  if (unsorted < 2) is_known = true;
  if (!is_known) shuffle(e, order, unsorted);
  map->is_trusted |= is_mirror && is_known && unsorted > 1;

  if (map->ordered < map->count || !map->successors)
    map->successors = allocate(e, is_mirror ? &e->lasting : &e->passing,
                               (map->count + 1) * sizeof *map->successors);
  map->ordered = map->count;
  memset(map->successors, UINT8_MAX, (map->count + 1) * sizeof *map->successors);
  uint32_t place = 0;
  for (uint32_t i = 0; i < map->live; i++)
    place = map->successors[place] = (uint32_t)(order[i] - map->entries) + 1;
  map->successors[place] = 0;
  map->ordering = ordering(e, sorting, is_known);
}

const Entry *map_next(Evaluator *e, Map *map, Value key, Sorting sorting) {
  e->has_run_next = true;
  if (!map->is_list && map->ordering != ordering(e, sorting, true) &&
      map->ordering != ordering(e, sorting, false))
    put_in_order(e, map, sorting);
  const Entry *entry = key.tag ? map_find(map, key) : NULL;
  uint32_t place = entry ? (uint32_t)(entry - map->entries) + 1 : 0;
  if ((key.tag && !entry) ||
      (!map->is_list && (place > map->ordered || map->successors[place] == UINT32_MAX)))
    doubt(e, "the strategy adds keys to a table while going through it, or gives next a key that "
             "is not there, which Lua does not define");
  do {
    place = !map->is_list ? map->successors[place] : place < map->count ? place + 1 : 0;
  } while (place && !map->entries[place - 1].value.tag);
  return place ? &map->entries[place - 1] : NULL;
}
