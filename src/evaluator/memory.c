/* A strategy's memory as words, so that equal memories can be recognised and rebuilt.
 *
 * A value is a word with its tag in the low byte and a number above, and then what that tag needs.
 * A table's entries are in an order of their own, so what is rebuilt has none of its history. */
#include "evaluator/state.h"

#include <lauxlib.h>
#include <stdlib.h>
#include <string.h>

/* Tags for saving only. */
enum {
  SAVED_WORD = TAGS, /* the number is the tag of a value whose bits follow */
  SAVED_AGAIN,       /* the number is that of an object that has been saved already */
  SAVED_DISTANCE,    /* the number is the word that has it */
};

enum { DEPTH_LIMIT = 100, TAG_BITS = 8 };

static void put_word(Evaluator *e, uint64_t word) { *ARRAY_PUSH(&e->pool, e->saved) = word; }

static void put(Evaluator *e, uint32_t tag, uint64_t number) {
  put_word(e, number << TAG_BITS | tag);
}

static void save_string(Evaluator *e, const String *string) {
  size_t words = (string->length + 7) / 8;
  put(e, TAG_STRING, string->length);
  if (!words) return;
  if (e->saved.count + words > e->saved.capacity) check_room(e, 16 * (e->saved.count + words));
  ARRAY_RESERVE(&e->pool, e->saved, e->saved.count + words);
  e->saved.items[e->saved.count + words - 1] = 0;
  memcpy(e->saved.items + e->saved.count, string->text, string->length);
  e->saved.count += words;
}

static bool save_as_distance(Evaluator *e, Value value) {
  Gauge gauge;
  int64_t reading;
  if (!is_gauged(e, value, &gauge, &reading) || gauge > GAUGE_SHOOTER) return false;
  int64_t distance = reading - gauge_reading(e->table, gauge);
  put(e, SAVED_DISTANCE, e->distances.count + 1);
  *ARRAY_PUSH(&e->pool, e->distances) = (uint64_t)distance * DISTANCE_UNIT + gauge;
  return true;
}

/* Any order would do that is the same for equal tables. A list's keys rise, to be a list again. */
static int compare_keys(const void *first, const void *second) {
  Value a = ((const Entry *)first)->key, b = ((const Entry *)second)->key;
  if (a.tag != b.tag) return a.tag < b.tag ? -1 : 1;
  if (a.tag != TAG_STRING) return (a.bits > b.bits) - (a.bits < b.bits);
  if (a.string->hash != b.string->hash) return a.string->hash < b.string->hash ? -1 : 1;
  return compare_bytes(a.string->text, a.string->length, b.string->text, b.string->length);
}

static const Entry *sorted_entries(Evaluator *e, const Map *map) {
  Entry *entries = allocate(e, &e->passing, map->live * sizeof *entries);
  bool is_sorted = true;
  for (uint32_t from = 0, to = 0; from < map->count; from++) {
    if (!map->entries[from].value.tag) continue;
    entries[to] = map->entries[from];
    if (to && is_sorted) is_sorted = compare_keys(&entries[to - 1], &entries[to]) < 0;
    to++;
  }
  if (!is_sorted) qsort(entries, map->live, sizeof *entries, compare_keys);
  return entries;
}

static void save_value(Evaluator *e, Value value, int depth);

static void save_map(Evaluator *e, const Map *map, int depth) {
  put(e, TAG_MAP, 2 * (uint64_t)map->live + (map->is_list && map->length == map->live));
  save_value(e, map->metatable ? map_value(map->metatable) : NIL, depth);
  const Entry *entries = sorted_entries(e, map);
  for (uint32_t i = 0; i < map->live; i++) {
    Value key = entries[i].key;
    if (key.tag >= TAG_MAP && !is_constant(key))
      doubt(e, "the strategy's memory has a new table or function as a key; use a name");
    save_value(e, key, depth);
    save_value(e, entries[i].value, depth);
  }
}

static void save_object(Evaluator *e, Value value, int depth) {
  if (value.tag == TAG_BUILTIN)
    doubt(e, "the strategy's memory holds an iterator; make it anew in each call");
  if (depth > DEPTH_LIMIT)
    doubt(e, "the strategy's memory holds tables nested %d deep", DEPTH_LIMIT);
  *ARRAY_PUSH(&e->pool, e->objects) = value;
  value.object->saved_as = (uint32_t)e->objects.count;
  if (value.tag == TAG_MAP) {
    save_map(e, value.map, depth);
  } else if (value.tag == TAG_CELL) {
    put(e, TAG_CELL, 0);
    save_value(e, value.cell->value, depth);
  } else {
    put(e, TAG_CLOSURE, 0);
    put_word(e, (Value){.prototype = value.closure->prototype}.bits);
    for (int i = 0; i < value.closure->prototype->capture_count; i++)
      save_value(e, (Value){.cell = value.closure->cells[i], .tag = TAG_CELL}, depth);
  }
}

static void save_value(Evaluator *e, Value value, int depth) {
  if (value.tag == TAG_TRACKED && save_as_distance(e, value)) return;
  value = pin(e, value);
  if (value.tag == TAG_ROLL) e->table->turn.reads |= READS_ROLL;
  if (value.tag == TAG_STRING) {
    save_string(e, value.string);
  } else if (value.tag >= TAG_MAP && !is_constant(value)) {
    if (value.object->saved_as)
      put(e, SAVED_AGAIN, value.object->saved_as - 1);
    else
      save_object(e, value, depth + 1);
  } else if (value.bits >> (64 - TAG_BITS) || value.tag >= TAG_MAP) {
    put(e, SAVED_WORD, value.tag);
    put_word(e, value.bits);
  } else {
    put(e, value.tag, value.bits);
  }
}

void save_memory(Evaluator *e, Words *out) {
  const Map *memory = e->memory.map;
  out->count = 0;
  if (!memory->live && !memory->metatable && memory->is_list) return;
  e->saved.count = e->distances.count = e->objects.count = 0;
  save_value(e, e->memory, 0);
  for (size_t i = 0; i < e->objects.count; i++) e->objects.items[i].object->saved_as = 0;
  size_t head = 1 + e->distances.count;
  ARRAY_RESERVE(&e->pool, *out, head + e->saved.count);
  out->items[0] = e->distances.count;
  for (size_t i = 1; i < head; i++) out->items[i] = e->distances.items[i - 1];
  memcpy(out->items + head, e->saved.items, e->saved.count * sizeof *out->items);
  out->count = head + e->saved.count;
}

typedef struct {
  Evaluator *e;
  const uint64_t *start, *at;
} Loader;

static Value load_value(Loader *loader);

static Value number_object(Evaluator *e, Value object) {
  *ARRAY_PUSH(&e->pool, e->objects) = object;
  return object;
}

static Value load_map(Loader *loader, uint32_t count, bool is_list) {
  Evaluator *e = loader->e;
  Map *map = new_map(e, 0, count + 1); /* with room for one more */
  number_object(e, map_value(map));
  map->is_list = is_list;
  map->has_history = false;
  map->metatable = load_value(loader).map;
  while (count--) {
    Value key = load_value(loader);
    map_append(e, map, key, load_value(loader));
  }
  return map_value(map);
}

static Value load_closure(Loader *loader) {
  Closure *closure = new_closure(loader->e, (Value){.bits = *loader->at++}.prototype);
  Value value = number_object(loader->e, (Value){.closure = closure, .tag = TAG_CLOSURE});
  for (int i = 0; i < closure->prototype->capture_count; i++)
    closure->cells[i] = load_value(loader).cell;
  return value;
}

static Value load_cell(Loader *loader) {
  Cell *cell = allocate(loader->e, &loader->e->passing, sizeof *cell);
  *cell = (Cell){.at = &cell->value};
  Value value = number_object(loader->e, (Value){.cell = cell, .tag = TAG_CELL});
  cell->value = load_value(loader);
  return value;
}

static Value load_value(Loader *loader) {
  Evaluator *e = loader->e;
  uint32_t tag = *loader->at % (1 << TAG_BITS);
  uint64_t number = *loader->at++ >> TAG_BITS;
  switch (tag) {
    case TAG_STRING: {
      const char *text = (const char *)loader->at;
      loader->at += (number + 7) / 8;
      return string_value(new_string(e, text, number));
    }
    case SAVED_DISTANCE: {
      Gauge gauge = loader->start[number] % DISTANCE_UNIT;
      int64_t distance = (int64_t)(loader->start[number] - gauge) / DISTANCE_UNIT;
      return gauged_value(e, gauge, gauge_reading(e->table, gauge) + distance);
    }
    case TAG_MAP: return load_map(loader, (uint32_t)(number / 2), number % 2);
    case TAG_CLOSURE: return load_closure(loader);
    case TAG_CELL: return load_cell(loader);
    case SAVED_AGAIN: return e->objects.items[number];
    case SAVED_WORD: return (Value){.bits = *loader->at++, .tag = (uint32_t)number};
    default: return (Value){.bits = number, .tag = tag};
  }
}

void load_memory(Evaluator *e, const uint64_t *words, size_t length) {
  drop_passing_values(e);
  e->objects.count = 0;
  e->memory =
      length ? load_value(&(Loader){e, words, words + 1 + words[0]}) : map_value(new_map(e, 0, 0));
}

/* `made` is the index of a real table of those made so far. */
static void push_copy(Evaluator *e, Value value, int made) {
  lua_State *L = lua_of(e);
  luaL_checkstack(L, LUA_MINSTACK, NULL);
  if (value.tag == TAG_UNWORDED || (value.tag == TAG_CLOSURE && !is_constant(value)))
    host_fail(e->host, FAULT_ERROR, "the strategy raises an error; {craps.simulate} shows which");
  if (value.tag != TAG_MAP || is_constant(value)) {
    push_real(e, value);
    return;
  }
  const Map *map = value.map;
  if (lua_rawgetp(L, made, map) != LUA_TNIL) return;
  lua_pop(L, 1);
  lua_newtable(L);
  lua_pushvalue(L, -1);
  lua_rawsetp(L, made, map);
  for (uint32_t i = 0; i < map->count; i++) {
    push_copy(e, map->entries[i].key, made);
    push_copy(e, map->entries[i].value, made);
    lua_rawset(L, -3);
  }
  push_copy(e, map->metatable ? map_value(map->metatable) : NIL, made);
  lua_setmetatable(L, -2);
}

void push_memory(Evaluator *e) {
  lua_State *L = lua_of(e);
  lua_newtable(L);
  push_copy(e, e->memory, lua_gettop(L));
  lua_replace(L, -2);
}
