/* The `t` of Lua programs: a table of their own, or the one that a session lends to its strategy.
 */
#ifndef CRAPS_BIND_TABLE_H
#define CRAPS_BIND_TABLE_H

#include "bind/strategy_table.h"

typedef struct {
  Table *table;
  Dice *dice; /* NULL if the table is lent */
  Loan *loan; /* NULL if it is not */
  int64_t serial;
} Handle;

/* Pushes a zeroed `t` that starts with a Handle, and keeps the values at both indices alive. */
void *push_handle(lua_State *L, size_t size, int house, int owner);

typedef enum {
  FIELD_BANKROLL,
  FIELD_WORTH,
  FIELD_POINT,
  FIELD_ROLLS,
  FIELD_SHOOTER,
  FIELD_NEW_SHOOTER,
  FIELD_SHOOTER_ROLLS,
  FIELD_SHOOTER_NET,
  FIELD_LAST,
  FIELD_RULES,
} TableField;

/* For FIELD_RULES, `t` must be argument 1. Returns 1. */
int push_table_field(lua_State *L, Table *table, TableField field);

/* The spot named at `index`, by the names of the house at `house`. */
int check_spot_name(lua_State *L, int index, int house);

#endif
