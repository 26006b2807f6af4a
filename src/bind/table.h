/* The `t` of Lua programs: a seat of their own, or the one that a session gives its strategy. */
#ifndef CRAPS_BIND_TABLE_H
#define CRAPS_BIND_TABLE_H

#include "bind/names.h"
#include "rules/methods.h"

/* A strategy's access to the table of its session. */
typedef struct {
  int64_t serial;                                    /* a `t` is good only until this moves on */
  unsigned strict;                                   /* the refusal codes that are errors */
  void (*on_refusal)(lua_State *L, Refusal refusal); /* the owner is on top; may be NULL */
  Names spots, fields;
} Access;

typedef struct {
  Table *table;
  Dice *dice;     /* NULL for a strategy's `t`, or if the seat has left */
  Access *access; /* NULL for a seat of the program's own */
  int64_t serial;
  Refusal refused; /* the latest move of a seat to be turned down */
} Handle;

/* The user values of a `t`. The owner is the dice, or the run; only a seat has those after it.
 * The list of seats is shared by all who are in it. */
enum { TABLE_NAMES = 1, TABLE_HOUSE, TABLE_OWNER, TABLE_SEATS, TABLE_NAME };

/* Pushes a zeroed `t` that starts with a Handle, and keeps the values at both indices alive. */
void *push_handle(lua_State *L, size_t size, int house, int owner);

/* Argument 1, which must be a `t` that is not void. */
Handle *check_handle(lua_State *L);

/* From FIELD_RULES on, `t` must be argument 1. Returns 1. */
int push_table_field(lua_State *L, Table *table, TableField field);

/* Pushes nil, the message and the code. */
int push_refusal(lua_State *L, const House *house, Refusal refusal);

/* The spot named at `index`, by the names of the house at `house`. */
int check_spot_name(lua_State *L, int index, int house);

/* roll.c */
int check_face(lua_State *L, int index);

/* seats.c: the table of the seat at `index`, which must be neither a strategy's nor gone. */
Table *check_own_table(lua_State *L, int index);

/* Raises if the seat has left. */
void check_seated(lua_State *L, const Handle *handle);

/* The methods that only a seat has; `leave` means something else in a strategy. */
int seat_roll(lua_State *L);
int seat_leave(lua_State *L);
int seat_join(lua_State *L);
int seat_buy_in(lua_State *L);
int seat_copy(lua_State *L);
int seat_save(lua_State *L);

/* Pushes a new list of the seats at the table of argument 1. */
void push_seats(lua_State *L);

/* The other parts of the table type, once it is defined. */
void open_strategy_table(lua_State *L);
void open_seats(lua_State *L);
void open_place(lua_State *L);

#endif
