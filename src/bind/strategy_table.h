/* Gives a session's table to its strategy, as a `t` that is void once the session is over.
 *
 * Most of the direct engine's time goes on calls from Lua to C. So the `t` of the strategy that is
 * running has a metatable of its own, in which Lua finds the methods and the point with no call. */
#ifndef CRAPS_BIND_STRATEGY_TABLE_H
#define CRAPS_BIND_STRATEGY_TABLE_H

#include "bind/table.h"

/* Readies a zeroed Access, for tables of the house at `house`. */
void access_open(lua_State *L, Access *access, int house);

/* Pushes a new `t`. The value at `owner` keeps the table and the Access alive. */
void access_begin(lua_State *L, Access *access, Table *table, int house, int owner);

/* Makes that `t` void. It does not allocate. */
void access_end(lua_State *L, Access *access);

void access_set_point(lua_State *L, Context *context, int point);

/* Call it before the strategy, whenever the point may have moved. */
static inline void access_show_point(lua_State *L, Context *context, int point) {
  if (point != context->shown_point) access_set_point(L, context, point);
}

#endif
