#include "bind/watch.h"

#include <string.h>

/* User values. The lists hold records of RECORD values, end to end. */
enum {
  NUMBERS = 1, /* object -> number */
  OBJECTS,     /* list: object, label */
  TABLES,      /* list: table, label, copy, metatable, size */
  UPVALUES,    /* list: function, label, upvalue's number, value */
  SWAPS,       /* list: function, environment, upvalue's number, stand-in */
  ENTRIES,     /* list: table, key, value */
  OPENED,      /* function or upvalue's identity -> true */
  STAND_INS,   /* environment -> stand-in */
  GLOBALS,     /* environment -> name -> value */
  SLOTS = GLOBALS,
  RECORD = 5,
};

typedef struct {
  lua_Integer counts[ENTRIES + 1]; /* of each list's records */
  lua_Integer walked;              /* objects whose contents are watched */
  void (*push_stand_in)(lua_State *L);
  bool (*is_stand_in)(lua_State *L, int index);
  lua_Integer searched; /* objects, from the first, that are no rolls */
} Watch;

static Watch *watch_at(lua_State *L, int watch) { return lua_touserdata(L, watch); }

void watch_new(lua_State *L, void (*push_stand_in)(lua_State *L),
               bool (*is_stand_in)(lua_State *L, int index)) {
  *(Watch *)lua_newuserdatauv(L, sizeof(Watch), SLOTS) =
      (Watch){.push_stand_in = push_stand_in, .is_stand_in = is_stand_in};
  for (int slot = 1; slot <= SLOTS; slot++) lua_newtable(L), lua_setiuservalue(L, -2, slot);
}

/* Pops `size` values into a new record. */
static void add_record(lua_State *L, int watch, int list, int size) {
  lua_Integer start = watch_at(L, watch)->counts[list] * RECORD;
  lua_getiuservalue(L, watch, list);
  for (int i = 0; i < RECORD; i++) { /* a list with no gaps stays an array, which is faster */
    i < size ? lua_pushvalue(L, i - size - 1) : lua_pushboolean(L, false);
    lua_rawseti(L, -2, start + i + 1);
  }
  lua_pop(L, size + 1);
  watch_at(L, watch)->counts[list]++;
}

/* Pushes a record's first `size` values above `top`, dropping all that was there. */
static void get_record(lua_State *L, int top, int watch, int list, lua_Integer record, int size) {
  lua_settop(L, top);
  lua_getiuservalue(L, watch, list);
  for (int i = 1; i <= size; i++) lua_rawgeti(L, top + 1, record * RECORD + i);
  lua_remove(L, top + 1);
}

/* Pushes what one of the watch's maps holds for the key at `index`; returns its type. */
static int get_entry(lua_State *L, int watch, int map, int index) {
  index = lua_absindex(L, index);
  lua_getiuservalue(L, watch, map);
  lua_pushvalue(L, index);
  int type = lua_rawget(L, -2);
  lua_replace(L, -2);
  return type;
}

/* Pops a value into a map, under the key at the absolute `index`. */
static void set_entry(lua_State *L, int watch, int map, int index) {
  lua_getiuservalue(L, watch, map);
  lua_pushvalue(L, index), lua_pushvalue(L, -3), lua_rawset(L, -3);
  lua_pop(L, 2);
}

lua_Integer watch_constant(lua_State *L, int watch, int index) {
  get_entry(L, watch, NUMBERS, index);
  lua_Integer number = lua_tointeger(L, -1);
  lua_pop(L, 1);
  return number;
}

void watch_push_constant(lua_State *L, int watch, lua_Integer number) {
  get_record(L, lua_gettop(L), watch, OBJECTS, number - 1, 1);
}

bool watch_holds_roll(lua_State *L, int watch) {
  Watch *self = watch_at(L, watch);
  for (; self->searched < self->counts[OBJECTS]; self->searched++) {
    watch_push_constant(L, watch, self->searched + 1);
    bool is_roll = roll_number(L, -1);
    lua_pop(L, 1);
    if (is_roll) return true;
  }
  return false;
}

/* Numbers an object, and so puts it in line to be walked. */
static void meet(lua_State *L, int watch, int index, int label) {
  index = lua_absindex(L, index);
  if (lua_type(L, index) < LUA_TTABLE || watch_constant(L, watch, index) ||
      watch_at(L, watch)->is_stand_in(L, index))
    return;
  lua_pushvalue(L, index), lua_pushvalue(L, label);
  add_record(L, watch, OBJECTS, 2);
  lua_pushinteger(L, watch_at(L, watch)->counts[OBJECTS]);
  set_entry(L, watch, NUMBERS, index);
}

static void copy_table(lua_State *L, int watch, int table, int label, bool deep) {
  lua_Integer size = 0;
  lua_pushvalue(L, table), lua_pushvalue(L, label), lua_newtable(L);
  for (lua_pushnil(L); lua_next(L, table); size++) {
    if (deep) meet(L, watch, -2, label), meet(L, watch, -1, label);
    lua_pushvalue(L, -2), lua_insert(L, -2), lua_rawset(L, -4);
  }
  if (!lua_getmetatable(L, table)) lua_pushboolean(L, false);
  if (deep) meet(L, watch, -1, label);
  lua_pushinteger(L, size);
  add_record(L, watch, TABLES, 5);
}

static void walk(lua_State *L, int watch) {
  Watch *self = watch_at(L, watch);
  int top = lua_gettop(L), object = top + 1, label = top + 2;
  while (self->walked < self->counts[OBJECTS]) {
    get_record(L, top, watch, OBJECTS, self->walked++, 2);
    if (lua_istable(L, object))
      copy_table(L, watch, object, label, true);
    else if (lua_isuserdata(L, object) && lua_getmetatable(L, object))
      meet(L, watch, -1, label);
  }
  lua_settop(L, top);
}

void watch_value(lua_State *L, int watch, int label) {
  luaL_checkstack(L, LUA_MINSTACK, NULL);
  meet(L, watch, -1, label);
  lua_pop(L, 1);
  walk(L, watch);
}

void watch_shallowly(lua_State *L, int watch, int label) {
  luaL_checkstack(L, LUA_MINSTACK, NULL);
  copy_table(L, watch, lua_gettop(L), label, false);
  lua_pop(L, 1);
}

bool watch_is_closed(lua_State *L, int watch, int index) {
  bool opened = get_entry(L, watch, OPENED, index) != LUA_TNIL;
  lua_pop(L, 1);
  return !opened && watch_constant(L, watch, index);
}

/* Replaces the key on top with its value in a map; `make` does so if there is none yet. */
static void memoise(lua_State *L, int watch, int map, void (*make)(lua_State *L)) {
  int key = lua_gettop(L);
  if (get_entry(L, watch, map, key) == LUA_TNIL) {
    lua_copy(L, key, -1);
    make(L);
    lua_pushvalue(L, -1);
    set_entry(L, watch, map, key);
  }
  lua_replace(L, key);
}

void watch_stand_in(lua_State *L, int watch) {
  memoise(L, watch, STAND_INS, watch_at(L, watch)->push_stand_in);
}

static void replace_with_table(lua_State *L) { lua_pop(L, 1), lua_newtable(L); }

void watch_push_globals(lua_State *L, int watch, int index) {
  lua_pushvalue(L, index);
  memoise(L, watch, GLOBALS, replace_with_table);
}

void watch_entry(lua_State *L, int watch, int table, int key) {
  lua_pushvalue(L, table), lua_pushvalue(L, key), lua_pushvalue(L, -3);
  add_record(L, watch, ENTRIES, 3);
}

/* True if the upvalue's value, on top, is an environment that needs a stand-in. */
static bool is_environment(lua_State *L, int watch, const char *name) {
  lua_pushglobaltable(L);
  bool found = lua_rawequal(L, -1, -2) || (lua_istable(L, -2) && !strcmp(name, "_ENV"));
  lua_pop(L, 1);
  return found && !watch_at(L, watch)->is_stand_in(L, -1);
}

void watch_open(lua_State *L, int watch, int index) {
  luaL_checkstack(L, 2 * LUA_MINSTACK, NULL);
  int top = lua_gettop(L), value = top + 1, identity = top + 2, label = top + 4;
  const char *name;
  for (int n = 1; (name = lua_getupvalue(L, index, n)); n++, lua_settop(L, top)) {
    bool swap = is_environment(L, watch, name);
    lua_pushlightuserdata(L, lua_upvalueid(L, index, n));
    if (get_entry(L, watch, OPENED, identity) != LUA_TNIL) continue;
    lua_pushfstring(L, "the upvalue '%s'", name);
    if (swap) {
      lua_pushvalue(L, index), lua_pushvalue(L, value), lua_pushinteger(L, n);
      lua_pushvalue(L, value), watch_stand_in(L, watch), lua_copy(L, -1, value);
      add_record(L, watch, SWAPS, 4);
      lua_pushvalue(L, value), lua_setupvalue(L, index, n);
    }
    lua_pushvalue(L, index), lua_pushvalue(L, label), lua_pushinteger(L, n),
        lua_pushvalue(L, value);
    add_record(L, watch, UPVALUES, 4);
    lua_pushvalue(L, value), watch_value(L, watch, label);
    lua_pushboolean(L, true), set_entry(L, watch, OPENED, identity);
  }
  lua_pushboolean(L, true), set_entry(L, watch, OPENED, index);
}

/* An upvalue that has since been assigned something else is left alone. */
void watch_swap(lua_State *L, int watch, bool in) {
  int top = lua_gettop(L), function = top + 1, environment = top + 2, stand_in = top + 4;
  for (lua_Integer i = 0; i < watch_at(L, watch)->counts[SWAPS]; i++) {
    get_record(L, top, watch, SWAPS, i, 4);
    int n = (int)lua_tointeger(L, top + 3);
    lua_getupvalue(L, function, n);
    if (!lua_rawequal(L, -1, in ? environment : stand_in)) continue;
    lua_pushvalue(L, in ? stand_in : environment);
    lua_setupvalue(L, function, n);
  }
  lua_settop(L, top);
}

/* Unlike ==, this tells 1 from 1.0 and 0.0 from -0.0, and finds NaN the same as itself. */
static bool same_value(lua_State *L, int a, int b) {
  if (lua_type(L, a) != LUA_TNUMBER || lua_type(L, b) != LUA_TNUMBER) return lua_rawequal(L, a, b);
  if (lua_isinteger(L, a) || lua_isinteger(L, b))
    return lua_isinteger(L, a) == lua_isinteger(L, b) && lua_rawequal(L, a, b);
  union {
    lua_Number number;
    uint64_t bits;
  } x = {lua_tonumber(L, a)}, y = {lua_tonumber(L, b)};
  return x.bits == y.bits;
}

/* These two push a record above `top`. */

static bool table_changed(lua_State *L, int top, int watch, lua_Integer record) {
  int table = top + 1, copy = top + 3, metatable = top + 4;
  get_record(L, top, watch, TABLES, record, 5);
  lua_Integer size = lua_tointeger(L, top + 5);
  if (!lua_getmetatable(L, table)) lua_pushboolean(L, false);
  if (!lua_rawequal(L, -1, metatable)) return true;
  for (lua_pushnil(L); lua_next(L, table); lua_pop(L, 2), size--) {
    lua_pushvalue(L, -2), lua_rawget(L, copy);
    if (!same_value(L, -1, -2)) return true;
  }
  return size != 0;
}

static bool upvalue_changed(lua_State *L, int top, int watch, lua_Integer record) {
  get_record(L, top, watch, UPVALUES, record, 4);
  lua_getupvalue(L, top + 1, (int)lua_tointeger(L, top + 3));
  return !same_value(L, -1, -2);
}

bool watch_find_change(lua_State *L, int watch) {
  const Watch *self = watch_at(L, watch);
  int top = lua_gettop(L);
  bool changed = false;
  luaL_checkstack(L, LUA_MINSTACK, NULL);
  for (lua_Integer i = 0; !changed && i < self->counts[UPVALUES]; i++)
    changed = upvalue_changed(L, top, watch, i);
  for (lua_Integer i = 0; !changed && i < self->counts[TABLES]; i++)
    changed = table_changed(L, top, watch, i);
  if (changed) lua_copy(L, top + 2, top + 1);
  lua_settop(L, top + changed);
  return changed;
}

bool watch_entries_changed(lua_State *L, int watch) {
  int top = lua_gettop(L);
  bool changed = false;
  for (lua_Integer i = 0; !changed && i < watch_at(L, watch)->counts[ENTRIES]; i++) {
    get_record(L, top, watch, ENTRIES, i, 3);
    lua_pushvalue(L, top + 2), lua_rawget(L, top + 1);
    changed = !same_value(L, -1, -2);
  }
  lua_settop(L, top);
  return changed;
}

static void restore_table(lua_State *L, int table, int copy, int metatable) {
  for (lua_pushnil(L); lua_next(L, table); lua_pop(L, 1)) {
    lua_pushvalue(L, -2), lua_pushvalue(L, -1), lua_rawget(L, copy);
    lua_rawset(L, table);
  }
  for (lua_pushnil(L); lua_next(L, copy); lua_rawset(L, table))
    lua_pushvalue(L, -2), lua_insert(L, -2);
  lua_istable(L, metatable) ? lua_pushvalue(L, metatable) : lua_pushnil(L);
  lua_setmetatable(L, table);
}

void watch_restore(lua_State *L, int watch) {
  const Watch *self = watch_at(L, watch);
  int top = lua_gettop(L);
  luaL_checkstack(L, LUA_MINSTACK, NULL);
  for (lua_Integer i = 0; i < self->counts[UPVALUES]; i++) {
    if (!upvalue_changed(L, top, watch, i)) continue;
    lua_pushvalue(L, top + 4);
    lua_setupvalue(L, top + 1, (int)lua_tointeger(L, top + 3));
  }
  for (lua_Integer i = 0; i < self->counts[TABLES]; i++)
    if (table_changed(L, top, watch, i)) restore_table(L, top + 1, top + 3, top + 4);
  lua_settop(L, top);
}
