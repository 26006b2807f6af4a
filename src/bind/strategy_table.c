#include "bind/strategy_table.h"

#include "bind/table.h"

/* Pushes the table type's metatable, its __index, and that function's map of names. */
static void push_type(lua_State *L) {
  lua_getiuservalue(L, CONTEXT, TYPE_TABLE + 1);
  lua_getfield(L, -1, "__index");
  lua_getupvalue(L, -1, 2);
}

void loan_open(lua_State *L, Loan *loan, int house) {
  int top = lua_gettop(L);
  lua_getiuservalue(L, house, HOUSE_NAMES), names_add(L, &loan->spots);
  push_type(L), names_add(L, &loan->fields);
  lua_settop(L, top);
}

/* Makes the running `t` like any other. It still works: a strategy may start a simulation. */
static void set_aside(lua_State *L, Context *context) {
  if (!context->lent) return;
  lua_getiuservalue(L, CONTEXT, CONTEXT_LENT);
  lua_getiuservalue(L, CONTEXT, TYPE_TABLE + 1), lua_setmetatable(L, -2);
  lua_pop(L, 1);
  lua_pushnil(L), lua_setiuservalue(L, CONTEXT, CONTEXT_LENT);
  context->lent = NULL;
}

void loan_begin(lua_State *L, Loan *loan, Table *table, int house, int owner) {
  Context *context = context_of(L);
  Handle *handle = push_handle(L, sizeof *handle, house, owner);
  *handle = (Handle){table, NULL, loan, ++loan->serial};
  set_aside(L, context);
  lua_getiuservalue(L, CONTEXT, CONTEXT_LENT_METATABLE), lua_setmetatable(L, -2);
  lua_pushvalue(L, -1), lua_setiuservalue(L, CONTEXT, CONTEXT_LENT);
  context->lent = handle;
}

void loan_end(lua_State *L, Loan *loan) {
  set_aside(L, context_of(L));
  loan->serial++;
}

void loan_set_point(lua_State *L, Context *context, int point) {
  lua_getiuservalue(L, CONTEXT, CONTEXT_LENT_INDEX);
  point ? lua_pushinteger(L, point) : lua_pushnil(L);
  lua_setfield(L, -2, "point");
  lua_pop(L, 1);
  context->shown_point = point;
}

/* For all that is not in the running t's own index, which is argument 1. */
static int index_the_rest(lua_State *L) {
  const Handle *handle = context_of(L)->lent;
  if (!handle) fail(L, "no strategy is running");
  int field = names_find(L, &handle->loan->fields, 2);
  if (field == NO_NAME) field = find_field(L, TYPE_TABLE);
  if (field < 0) return 1;
  if (field == FIELD_RULES) lua_getiuservalue(L, CONTEXT, CONTEXT_LENT), lua_replace(L, 1);
  return push_table_field(L, handle->table, field);
}

/* Pushes a copy of the table at `index`, without its numbers. */
static void push_copy(lua_State *L, int index) {
  lua_createtable(L, 0, 64); /* roomy, so that a look-up seldom follows a chain */
  for (lua_pushnil(L); lua_next(L, index);) {
    if (lua_isinteger(L, -1)) lua_pop(L, 1), lua_pushnil(L);
    lua_pushvalue(L, -2), lua_insert(L, -2), lua_rawset(L, -4);
  }
}

void open_loan(lua_State *L) {
  int top = lua_gettop(L), metatable = top + 1, names = top + 3;
  push_type(L);
  push_copy(L, metatable), push_copy(L, names), lua_newtable(L);
  lua_pushvalue(L, CONTEXT), lua_pushvalue(L, names), lua_pushcclosure(L, index_the_rest, 2);
  lua_setfield(L, -2, "__index"), lua_setmetatable(L, -2);
  lua_pushvalue(L, -1), lua_setiuservalue(L, CONTEXT, CONTEXT_LENT_INDEX);
  lua_setfield(L, -2, "__index"), lua_setiuservalue(L, CONTEXT, CONTEXT_LENT_METATABLE);
  allow_function(context_of(L), index_the_rest, CALL_PURE);
  lua_settop(L, top);
}
