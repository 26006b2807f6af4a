/* Lua tables, without their metamethods. */
#include "evaluator/state.h"

#include <math.h>
#include <string.h>

/* Up to this many entries are searched one by one. */
enum { FEW_ENTRIES = 8 };

/* A longer history takes more time to repeat than to try other orders. */
enum { MOST_CHANGES = 64, CHANGES_AT_ONCE = 16 };

static Arena *arena_of(Evaluator *e, const Map *map) {
  return map->object.anchor ? &e->lasting : &e->passing;
}

Map *new_map(Evaluator *e, uint32_t array_size, uint32_t hash_size) {
  uint32_t capacity = array_size + hash_size;
  Map *map = allocate(e, &e->passing, sizeof *map + capacity * sizeof(Entry));
  static const Map EMPTY = {.has_history = true, .knows_metatable = true};
  *map = EMPTY;
  map->entries = (Entry *)(map + 1);
  map->capacity = capacity;
  map->array_size = array_size;
  map->hash_size = hash_size;
  map->is_list = !hash_size;
  return map;
}

/* For a mirror, which sets its own anchor, or for one of the evaluator's own indexes. */
Map *new_lasting_map(Evaluator *e) {
  Map *map = allocate(e, &e->lasting, sizeof *map);
  *map = (Map){.object.anchor = UINT32_MAX, .entries = (Entry *)(map + 1)};
  return map;
}

/* Nil and NaN come back as nil, which no entry has. */
Value map_key(Evaluator *e, Value key) {
  int64_t whole;
  key = pin(e, key);
  if (key.tag == TAG_FLOAT && float_to_integer(key.real, &whole)) return integer_value(whole);
  if (key.tag == TAG_FLOAT && isnan(key.real)) return NIL;
  if (key.tag == TAG_ROLL) e->table->turn.reads |= READS_ROLL;
  if (key.tag == TAG_UNWORDED) doubt_wording(e);
  return key;
}

static uint32_t *slot_for(const Map *map, Value key) {
  uint32_t at = (uint32_t)((key.bits ^ key.bits >> 32) * GOLDEN >> 32) & map->slot_mask;
  while (map->slots[at] && !is_same(map->entries[map->slots[at] - 1].key, key))
    at = (at + 1) & map->slot_mask;
  return &map->slots[at];
}

Entry *map_search(const Map *map, Value key) {
  if (map->slots) {
    uint32_t place = *slot_for(map, key);
    return place ? &map->entries[place - 1] : NULL;
  }
  for (uint32_t i = 0; !map->is_list && i < map->count; i++)
    if (is_same(map->entries[i].key, key)) return &map->entries[i];
  return NULL;
}

static void make_slots(Evaluator *e, Map *map) {
  size_t count = FEW_ENTRIES;
  while (count < 2 * (size_t)map->capacity) count *= 2;
  map->slots = allocate(e, arena_of(e, map), count * sizeof *map->slots);
  map->slot_mask = (uint32_t)count - 1;
  memset(map->slots, 0, count * sizeof *map->slots);
  for (uint32_t i = 0; i < map->count; i++) *slot_for(map, map->entries[i].key) = i + 1;
}

/* Removed keys are dropped, unless they keep a list in place or record what a constant lacks. */
static void grow(Evaluator *e, Map *map) {
  bool keeps_all = map->is_list || map->object.anchor;
  uint32_t capacity = 2 * (keeps_all ? map->count : map->live) + 4, count = 0;
  Entry *entries = allocate(e, arena_of(e, map), capacity * sizeof *entries);
  for (uint32_t i = 0; i < map->count; i++)
    if (keeps_all || map->entries[i].value.tag) entries[count++] = map->entries[i];
  map->entries = entries;
  map->count = count;
  map->capacity = capacity;
  map->slots = NULL;
}

static bool is_positive(Value key) { return key.tag == TAG_INTEGER && key.integer > 0; }

static void count_arrival(Map *map, Value key) {
  map->live++;
  if (!is_positive(key)) return;
  map->integers++;
  if (key.integer != map->length + 1) return;
  for (map->length++; map->length < map->integers; map->length++) {
    const Entry *next = map_find(map, integer_value(map->length + 1));
    if (!next || !next->value.tag) break;
  }
}

static void count_removal(Map *map, Value key) {
  map->live--;
  if (!is_positive(key)) return;
  map->integers--;
  if (key.integer <= map->length) map->length = (uint32_t)key.integer - 1;
}

/* Real Lua grows the array part only to hold a list with no holes. */
static bool extends_list(const Map *map, Value key) {
  return is_same(key, integer_value(map->count + 1)) &&
         (map->length == map->count || map->count < map->array_size);
}

/* The key must have no entry. */
Entry *map_append(Evaluator *e, Map *map, Value key, Value value) {
  map->is_list = map->is_list && extends_list(map, key);
  if (map->count == map->capacity) grow(e, map);
  Entry *entry = &map->entries[map->count++];
  assign(&entry->key, key);
  assign(&entry->value, value);
  if (map->slots)
    *slot_for(map, key) = map->count;
  else if (map->count > FEW_ENTRIES && !map->is_list)
    make_slots(e, map);
  if (value.tag) count_arrival(map, key);
  return entry;
}

Value map_get(Evaluator *e, Map *map, Value key) {
  const Entry *entry = map_find(map, key);
  if (entry) return entry->value;
  return map->object.anchor && key.tag ? fetch_value(e, map, key) : NIL;
}

/* Sets an entry, and keeps the counts. */
void map_store(Map *map, Entry *entry, Value value) {
  bool was_there = entry->value.tag;
  assign(&entry->value, value);
  if (was_there && !value.tag) count_removal(map, entry->key);
  if (was_there || !value.tag) return;
  count_arrival(map, entry->key);
  map->ordering = NO_ORDER;
}

static void set_in_constant(Evaluator *e, Map *map, Value key, Value value) {
  Value old = map_get(e, map, key);
  if (!old.tag && !value.tag) return;
  if (!old.tag != !value.tag && !map->is_reshaped) {
    fetch_all_entries(e, map);
    if (map->is_trusted)
      doubt(e,
            "the strategy adds or removes keys in %s, and relies on their order; keep what "
            "changes in its memory argument",
            map->object.label->text);
    map->is_reshaped = e->has_reshaped = true;
    map->ordering = NO_ORDER;
  }
  /* A passing key leaves an empty entry, which stays true of whatever next has its address. */
  Entry *entry = map_find(map, key);
  if (!entry) entry = map_append(e, map, key, NIL);
  note_write(e, NULL, map, key, old);
  map_store(map, entry, value);
}

/* Call it before a key comes or goes. `entry` is what the map has for that key. */
static void note_change(Evaluator *e, Map *map, const Entry *entry, Entry change) {
  map->is_hinted = map->is_measured;
  if (!map->changes && !entry && change.value.tag) return;
  uint32_t count = map->changes ? map->change_count : map->count;
  /* Whether a key that is no number gets its old place back is up to the collector. */
  bool may_return = change.value.tag && change.key.tag >= TAG_STRING;
  for (uint32_t i = 0; may_return && map->changes && i < count; i++)
    if (is_same(map->changes[i].key, change.key)) map->has_history = false;
  if (count >= MOST_CHANGES) map->has_history = false;
  if (!map->has_history) return;
  if (!map->changes || count % CHANGES_AT_ONCE == 0) {
    size_t room = count - count % CHANGES_AT_ONCE + CHANGES_AT_ONCE;
    map->changes = memcpy(allocate(e, &e->passing, room * sizeof(Entry)),
                          map->changes ? map->changes : map->entries, count * sizeof(Entry));
  }
  map->changes[count] = change;
  map->change_count = count + 1;
}

void map_set(Evaluator *e, Map *map, Value key, Value value) {
  if (!key.tag) throw_unworded(e);
  if (map->object.anchor) {
    set_in_constant(e, map, key, value);
    return;
  }
  Entry *entry = map_find(map, key);
  /* To early versions of Lua, even removing an absent key is a change. */
  bool is_there = entry && entry->value.tag;
  if (map->has_history && (value.tag ? !is_there : is_there || e->is_early_lua))
    note_change(e, map, entry, (Entry){key, value});
  if (entry) {
    map_store(map, entry, value);
    return;
  }
  if (!value.tag) return;
  map->ordering = NO_ORDER;
  map_append(e, map, key, value);
}

/* A constructor's items, which real Lua puts in the array part whether they are nil or not. */
void map_set_list(Evaluator *e, Map *map, uint32_t before, const Value *values, uint32_t count) {
  if (before + count > map->array_size) {
    map->array_size = before + count;
    map->has_history &= map->is_list;
  }
  for (uint32_t i = 0; i < count; i++) {
    Value key = integer_value(before + i + 1);
    if (map->is_list && map->count == before + i)
      map_append(e, map, key, values[i]);
    else if (values[i].tag || map_find(map, key))
      map_set(e, map, key, values[i]);
  }
}

int64_t map_length(Evaluator *e, Map *map) {
  if (map->object.anchor && !map->is_reshaped) return fetch_length(e, map);
  map->is_measured = true;
  if (map->length == map->integers) return map->length;
  if (!map->has_history || map->is_hinted)
    doubt(e, "the strategy takes the length of a list with holes, which Lua does not define; keep "
             "a count instead");
  return real_length_with_holes(e, map);
}
