#include "bind/strategy_table.h"

/* Pushes the table type's metatable, its __index, and that function's map of names. */
static void push_type(lua_State *L) {
  lua_getiuservalue(L, CONTEXT, TYPE_TABLE + 1);
  lua_getfield(L, -1, "__index");
  lua_getupvalue(L, -1, 2);
}

void access_open(lua_State *L, Access *access, int house) {
  int top = lua_gettop(L);
  lua_getiuservalue(L, house, HOUSE_SPOTS);
  names_add(L, &access->spots);
  push_type(L);
  names_add(L, &access->fields);
  lua_settop(L, top);
}

/* Makes the running `t` like any other. It still works: a strategy may start a simulation. */
static void set_aside(lua_State *L, Context *context) {
  if (!context->running) return;
  lua_getiuservalue(L, CONTEXT, CONTEXT_RUNNING);
  lua_getiuservalue(L, CONTEXT, TYPE_TABLE + 1);
  lua_setmetatable(L, -2);
  lua_pop(L, 1);
  lua_pushnil(L);
  lua_setiuservalue(L, CONTEXT, CONTEXT_RUNNING);
  context->running = NULL;
}

void access_begin(lua_State *L, Access *access, Table *table, int house, int owner) {
  Context *context = context_of(L);
  Handle *handle = push_handle(L, sizeof *handle, house, owner);
  *handle = (Handle){.table = table, .access = access, .serial = ++access->serial};
  set_aside(L, context);
  lua_getiuservalue(L, CONTEXT, CONTEXT_RUNNING_METATABLE);
  lua_setmetatable(L, -2);
  lua_pushvalue(L, -1);
  lua_setiuservalue(L, CONTEXT, CONTEXT_RUNNING);
  context->running = handle;
}

void access_end(lua_State *L, Access *access) {
  set_aside(L, context_of(L));
  access->serial++;
}

void access_set_point(lua_State *L, Context *context, int point) {
  lua_getiuservalue(L, CONTEXT, CONTEXT_RUNNING_INDEX);
  push_nonzero(L, point);
  lua_setfield(L, -2, "point");
  lua_pop(L, 1);
  context->shown_point = point;
}

/* For all that is not in the running t's own index, which is argument 1. */
static int index_the_rest(lua_State *L) {
  const Handle *handle = context_of(L)->running;
  if (!handle) fail(L, "no strategy is running");
  int field = names_find(L, &handle->access->fields, 2);
  if (field == NO_NAME) field = find_field(L, TYPE_TABLE);
  if (field < 0) return 1;
  if (field >= FIELD_RULES) {
    lua_getiuservalue(L, CONTEXT, CONTEXT_RUNNING);
    lua_replace(L, 1);
  }
  return push_table_field(L, handle->table, field);
}

/* Pushes a copy of the table at `index`, without its numbers. */
static void push_copy(lua_State *L, int index) {
  lua_createtable(L, 0, 64); /* roomy, so that a look-up seldom follows a chain */
  for (lua_pushnil(L); lua_next(L, index);) {
    if (lua_isinteger(L, -1)) {
      lua_pop(L, 1);
      lua_pushnil(L);
    }
    lua_pushvalue(L, -2);
    lua_insert(L, -2);
    lua_rawset(L, -4);
  }
}

void open_strategy_table(lua_State *L) {
  int top = lua_gettop(L);
  int metatable = top + 1, names = top + 3; /* where push_type leaves them */
  push_type(L);
  push_copy(L, metatable);
  push_copy(L, names);
  lua_newtable(L);
  lua_pushvalue(L, CONTEXT);
  lua_pushvalue(L, names);
  lua_pushcclosure(L, index_the_rest, 2);
  lua_setfield(L, -2, "__index");
  lua_setmetatable(L, -2);
  lua_pushvalue(L, -1);
  lua_setiuservalue(L, CONTEXT, CONTEXT_RUNNING_INDEX);
  lua_setfield(L, -2, "__index");
  lua_setiuservalue(L, CONTEXT, CONTEXT_RUNNING_METATABLE);
  allow_function(L, index_the_rest, PURE_ALWAYS);
  lua_settop(L, top);
}
