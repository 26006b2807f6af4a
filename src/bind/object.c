/* Userdata types, and the register of C functions that a compiled strategy may call. */
#include "bind/bind.h"

#include <string.h>

static const char *const TYPE_NAMES[TYPES] = {"dice",    "roll", "game",    "table",
                                              "rules",   "line", "machine", "house",
                                              "scratch", "run",  "tally",   "workers"};

static size_t safe_slot(const Context *context, lua_CFunction function) {
  size_t at = (uintptr_t)function * GOLDEN >> 40;
  while (context->safe[at % SAFE_SLOTS].function &&
         context->safe[at % SAFE_SLOTS].function != function)
    at++;
  return at % SAFE_SLOTS;
}

void allow_function(lua_State *L, lua_CFunction function, Purity purity) {
  Context *context = context_of(L);
  size_t slot = safe_slot(context, function);
  context->safe[slot].function = function;
  context->safe[slot].purity = purity;
}

Purity function_purity(lua_State *L, lua_CFunction function) {
  const Context *context = context_of(L);
  return context->safe[safe_slot(context, function)].purity;
}

void push_function(lua_State *L, lua_CFunction function) {
  lua_pushvalue(L, CONTEXT);
  lua_pushcclosure(L, function, 1);
}

void set_functions(lua_State *L, const luaL_Reg *functions, Purity purity) {
  for (; functions && functions->name; functions++) {
    push_function(L, functions->func);
    lua_setfield(L, -2, functions->name);
    if (purity != PURE_NEVER) allow_function(L, functions->func, purity);
  }
}

static int refuse_assignment(lua_State *L) {
  luaL_getmetafield(L, 1, "__name");
  const char *name = lua_tostring(L, -1);
  fail(L, "cannot set %s: the fields of a %s are read-only", push_shown(L, 2), name ? name : "?");
}

void define_type(lua_State *L, TypeDefinition definition) {
  lua_newtable(L);
  lua_pushfstring(L, "craps.%s", TYPE_NAMES[definition.type]);
  lua_setfield(L, -2, "__name");
  set_flag(L, "__metatable", false);
  push_function(L, refuse_assignment);
  lua_setfield(L, -2, "__newindex");
  allow_function(L, refuse_assignment, PURE_ALWAYS);

  if (definition.index) lua_pushvalue(L, CONTEXT);
  lua_createtable(L, 0, 64); /* roomy, so that a look-up seldom follows a chain */
  set_functions(L, definition.methods, definition.purity);
  for (int i = 0; definition.fields && definition.fields[i]; i++)
    set_integer(L, definition.fields[i], i);
  if (definition.index) {
    lua_pushcclosure(L, definition.index, 2);
    allow_function(L, definition.index, definition.purity);
  }
  lua_setfield(L, -2, "__index");
  set_functions(L, definition.metamethods, definition.purity);
  const luaL_Reg closers[] = {
      {"__close", definition.close}, {"__gc", definition.close}, {NULL, NULL}};
  if (definition.close) set_functions(L, closers, PURE_NEVER);
  context_of(L)->metatables[definition.type] = lua_topointer(L, -1);
  lua_setiuservalue(L, CONTEXT, (int)definition.type + 1);
}

int find_field(lua_State *L, Type type) {
  lua_pushvalue(L, 2);
  int found = lua_rawget(L, lua_upvalueindex(2));
  if (found == LUA_TFUNCTION) return -1;
  if (found == LUA_TNUMBER) return (int)lua_tointeger(L, -1);
  fail_unknown(L, lua_pushfstring(L, "%s field", TYPE_NAMES[type]), 2, lua_upvalueindex(2));
}

void *new_object(lua_State *L, Type type, size_t size, int user_values) {
  void *object = memset(lua_newuserdatauv(L, size, user_values), 0, size);
  lua_getiuservalue(L, CONTEXT, (int)type + 1);
  lua_setmetatable(L, -2);
  return object;
}

void keep_value(lua_State *L, int index, int slot) {
  lua_pushvalue(L, index);
  lua_setiuservalue(L, -2, slot);
}

void *test_object(lua_State *L, int index, Type type) {
  void *object = lua_touserdata(L, index);
  if (!object || !lua_getmetatable(L, index)) return NULL;
  bool matches = lua_topointer(L, -1) == context_of(L)->metatables[type];
  lua_pop(L, 1);
  return matches ? object : NULL;
}

void *check_object(lua_State *L, int index, Type type, const char *name) {
  void *object = test_object(L, index, type);
  if (object) return object;
  const char *shown = push_shown(L, index);
  fail(L, "%s must be a craps.%s, not %s", name, TYPE_NAMES[type], shown);
}

void *check_self(lua_State *L, Type type) {
  void *object = test_object(L, 1, type);
  if (object) return object;
  const char *shown = push_shown(L, 1);
  fail(L, "this method needs a craps.%s, not %s (call it with ':', not '.')", TYPE_NAMES[type],
       shown);
}
