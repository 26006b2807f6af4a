/* Mirrors of the real objects that a strategy reaches. Each is filled only as far as it is read, so
 * a constant costs nothing until then, and what has been read is all that can go stale. */
#include "evaluator/evaluator.h"
#include "evaluator/state.h"

#include <stdio.h>
#include <string.h>

void push_anchor(const Evaluator *e, uint32_t anchor) {
  lua_State *L = lua_of(e);
  push_anchors(e);
  lua_rawgeti(L, -1, anchor);
  lua_replace(L, -2);
}

static Object new_anchor(Evaluator *e, int index, const String *label) {
  lua_State *L = lua_of(e);
  push_anchors(e);
  lua_pushvalue(L, index);
  lua_rawseti(L, -2, FIXED_ANCHORS + e->anchors);
  lua_pop(L, 1);
  return (Object){.anchor = FIXED_ANCHORS + e->anchors++, .label = label};
}

static const String *new_label(Evaluator *e, const char *kind, const char *name) {
  char text[96];
  snprintf(text, sizeof text, "the %s '%.60s'", kind, name);
  return lasting_word(e, text).string;
}

static Value new_mirror(Evaluator *e, int index, const String *label) {
  lua_State *L = lua_of(e);
  Object object = new_anchor(e, index, label);
  if (lua_iscfunction(L, index)) {
    Builtin *builtin = allocate(e, &e->lasting, sizeof *builtin);
    *builtin = (Builtin){.object = object};
    identify_builtin(e, index, builtin);
    return builtin_value(builtin);
  }
  if (lua_isfunction(L, index)) {
    Closure *closure = allocate(e, &e->lasting, sizeof *closure);
    *closure = (Closure){.object = object};
    return (Value){.closure = closure, .tag = TAG_CLOSURE};
  }
  Map *map = new_lasting_map(e);
  map->object = object;
  map->real_type = (uint8_t)lua_type(L, index);
  lua_pushglobaltable(L);
  map->is_globals = lua_rawequal(L, -1, index);
  lua_pop(L, 1);
  *ARRAY_PUSH(&e->pool, e->maps) = map;
  return (Value){.map = map, .tag = lua_istable(L, index) ? TAG_MAP : TAG_OPAQUE};
}

/* Objects of two types may share an address, so the key's tag is the type. */
static Value address_key(const void *address, int type) {
  return (Value){.bits = (uintptr_t)address, .tag = TAGS + (uint32_t)type};
}

Value import(Evaluator *e, int index, const String *label) {
  lua_State *L = lua_of(e);
  int type = lua_type(L, index);
  if (type == LUA_TNIL) return NIL;
  if (type == LUA_TBOOLEAN) return boolean_value(lua_toboolean(L, index));
  if (lua_isinteger(L, index)) return integer_value(lua_tointeger(L, index));
  if (type == LUA_TNUMBER) return float_value(lua_tonumber(L, index));
  if (type == LUA_TSTRING)
    return string_value(lasting_string(e, lua_tostring(L, index), lua_rawlen(L, index)));

  index = lua_absindex(L, index);
  Value key = address_key(lua_topointer(L, index), type);
  const Entry *known = map_search(e->mirrors, key);
  if (known) return known->value;
  const Roll *roll = type == LUA_TUSERDATA ? e->binding.roll_at(L, index) : NULL;
  if (roll) return roll_value(*roll);
  return map_append(e, e->mirrors, key, new_mirror(e, index, label))->value;
}

/* An upvalue of the real function on top, which is that closure's. */
static Cell *import_cell(Evaluator *e, const Closure *closure, int place) {
  lua_State *L = lua_of(e);
  Value key = address_key(lua_upvalueid(L, -1, place), LUA_NUMTYPES);
  const Entry *known = map_search(e->mirrors, key);
  if (known) return known->value.cell;

  const char *name = lua_getupvalue(L, -1, place);
  Cell *cell = allocate(e, &e->lasting, sizeof *cell);
  *cell = (Cell){.object = closure->object, .at = &cell->value, .place = place};
  cell->object.label = new_label(e, "upvalue", name);
  cell->value = import(e, -1, cell->object.label);
  if (cell->value.tag == TAG_MAP && !strcmp(name, "_ENV")) cell->value.map->is_globals = true;
  lua_pop(L, 1);
  *ARRAY_PUSH(&e->pool, e->cells) = cell;
  map_append(e, e->mirrors, key, (Value){.cell = cell, .tag = TAG_CELL});
  return cell;
}

void open_closure(Evaluator *e, Closure *closure) {
  push_anchor(e, closure->object.anchor);
  Prototype *prototype = read_bytecode(e);
  closure->cells = allocate(e, &e->lasting, (size_t)prototype->capture_count * sizeof(Cell *));
  for (int i = 0; i < prototype->capture_count; i++)
    closure->cells[i] = import_cell(e, closure, i + 1);
  closure->prototype = prototype;
  lua_pop(lua_of(e), 1);
}

const String *label_of_entry(Evaluator *e, const Map *map, Value key) {
  if (!map->is_globals || key.tag != TAG_STRING) return map->object.label;
  return new_label(e, "global", key.string->text);
}

/* After this many misses a constant is read whole, so that made-up keys cannot fill its mirror. */
enum { MOST_ABSENT_KEYS = 1 << 16 };

Value fetch_value(Evaluator *e, Map *map, Value key) {
  lua_State *L = lua_of(e);
  if (map->is_complete) return NIL;
  if (map->count - map->live > MOST_ABSENT_KEYS) {
    fetch_all_entries(e, map);
    return map_get(e, map, key);
  }
  Value value = NIL;
  int top = lua_gettop(L);
  push_anchor(e, map->object.anchor);
  if (push_twin(e, key)) { /* no real table has a key that the strategy made */
    lua_rawget(L, -2);
    value = import(e, -1, label_of_entry(e, map, key));
    if (key.tag == TAG_STRING) key.string->is_lasting = true;
    map_append(e, map, key, value);
  }
  lua_settop(L, top);
  return value;
}

void fetch_all_entries(Evaluator *e, Map *map) {
  lua_State *L = lua_of(e);
  if (map->is_complete) return;
  uint32_t count = 0;
  push_anchor(e, map->object.anchor);
  for (lua_pushnil(L); lua_next(L, -2); lua_pop(L, 1)) count++;
  map->real_order = allocate(e, &e->lasting, count * sizeof *map->real_order);
  uint32_t listed = 0;
  for (lua_pushnil(L); listed < count && lua_next(L, -2); lua_pop(L, 1)) {
    Value key = import(e, -2, map->object.label);
    const Entry *entry = map_find(map, key);
    if (!entry) entry = map_append(e, map, key, import(e, -1, label_of_entry(e, map, key)));
    map->real_order[listed++] = (uint32_t)(entry - map->entries);
  }
  lua_pop(L, listed == count ? 2 : 1);
  if (listed != map->live) doubt(e, "%s changes while it is being read", map->object.label->text);
  map->is_complete = true;
  map->is_trusted = map->knows_length && map->length != map->integers;
}

int64_t fetch_length(Evaluator *e, Map *map) {
  if (map->knows_length) return map->real_length;
  push_anchor(e, map->object.anchor);
  map->real_length = (int64_t)lua_rawlen(lua_of(e), -1);
  map->knows_length = true;
  map->is_trusted |= map->is_complete && map->length != map->integers;
  lua_pop(lua_of(e), 1);
  return map->real_length;
}

/* Pops a real value. */
static Map *import_metatable(Evaluator *e, const String *label) {
  lua_State *L = lua_of(e);
  bool has_one = lua_getmetatable(L, -1);
  Map *metatable = has_one ? import(e, -1, label).map : NULL;
  lua_pop(L, 1 + has_one);
  return metatable;
}

/* Any value of a type whose values all share one metatable. */
static void push_sample(lua_State *L, int type) {
  switch (type) {
    case LUA_TBOOLEAN: lua_pushboolean(L, true); break;
    case LUA_TNUMBER: lua_pushinteger(L, 0); break;
    case LUA_TSTRING: lua_pushliteral(L, ""); break;
    case LUA_TFUNCTION: lua_pushcfunction(L, lua_error); break;
    default: lua_pushnil(L);
  }
}

Map *metatable_of(Evaluator *e, Value value) {
  if (value.tag == TAG_MAP || value.tag == TAG_OPAQUE) {
    Map *map = value.map;
    if (map->knows_metatable) return map->metatable;
    push_anchor(e, map->object.anchor);
    map->metatable = import_metatable(e, map->object.label);
    map->knows_metatable = true;
    return map->metatable;
  }
  /* All rolls share one, and so would every `t`, but for an __index that is never asked for. */
  Tag kind = value.tag == TAG_SEAT || value.tag == TAG_ROLL ? value.tag : TAG_NIL;
  int type = lua_type_of(value);
  Map **metatable = kind ? &e->own_metatables[kind - TAG_SEAT] : &e->shared_metatables[type];
  if (kind ? *metatable != NULL : e->known_metatables >> type & 1) return *metatable;
  if (kind)
    push_real(e, value);
  else
    push_sample(lua_of(e), type);
  *metatable =
      import_metatable(e, new_label(e, "metatable of the type", lua_typename(lua_of(e), type)));
  if (!kind) e->known_metatables |= 1U << type;
  return *metatable;
}

/* Pops the real value. */
static bool pop_is_same(Evaluator *e, Value mirrored, const String *label) {
  bool is_fresh = is_same(import(e, -1, label), mirrored);
  lua_pop(lua_of(e), 1);
  return is_fresh;
}

/* The real table is on top, and stays there; more may be left above it. */
static bool entries_are_fresh(Evaluator *e, const Map *map) {
  lua_State *L = lua_of(e);
  int table = lua_gettop(L);
  const String *label = map->object.label;
  if (map->knows_length && (int64_t)lua_rawlen(L, table) != map->real_length) return false;
  for (uint32_t i = 0; !map->is_complete && i < map->count; i++) {
    if (!push_twin(e, map->entries[i].key)) continue;
    lua_rawget(L, table);
    if (!pop_is_same(e, map->entries[i].value, label)) return false;
  }
  if (!map->is_complete) return true;
  uint32_t seen = 0;
  for (lua_pushnil(L); lua_next(L, table); seen++) {
    if (seen == map->live) return false;
    const Entry *entry = &map->entries[map->real_order[seen]];
    if (!is_same(import(e, -2, label), entry->key) || !pop_is_same(e, entry->value, label))
      return false;
  }
  return seen == map->live;
}

static bool map_is_fresh(Evaluator *e, const Map *map) {
  if (!map->count && !map->knows_length && !map->knows_metatable && !map->is_complete) return true;
  push_anchor(e, map->object.anchor);
  lua_pushvalue(lua_of(e), -1);
  if (map->knows_metatable && import_metatable(e, map->object.label) != map->metatable)
    return false;
  return map->real_type != LUA_TTABLE || entries_are_fresh(e, map);
}

static bool all_are_fresh(Evaluator *e) {
  lua_State *L = lua_of(e);
  int top = lua_gettop(L);
  for (size_t i = 0; i < e->cells.count; i++) {
    const Cell *cell = e->cells.items[i];
    push_anchor(e, cell->object.anchor);
    lua_getupvalue(L, -1, cell->place);
    if (!pop_is_same(e, cell->value, cell->object.label)) return false;
    lua_settop(L, top);
  }
  for (size_t i = 0; i < e->maps.count; i++) {
    if (!map_is_fresh(e, e->maps.items[i])) return false;
    lua_settop(L, top);
  }
  for (int type = 0; type < LUA_NUMTYPES; type++) {
    if (!(e->known_metatables >> type & 1)) continue;
    push_sample(L, type);
    if (import_metatable(e, NULL) != e->shared_metatables[type]) return false;
  }
  return true;
}

bool evaluator_is_stale(Evaluator *e) {
  if (!e->is_ready) return false;
  int top = lua_gettop(lua_of(e));
  reset_call(e);
  bool is_stale = !all_are_fresh(e);
  lua_settop(lua_of(e), top);
  return is_stale;
}
