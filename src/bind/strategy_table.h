/* Lends a session's table to its strategy, as a `t` that is void once the session is over.
 *
 * Most of the direct engine's time goes on calls from Lua to C. So the `t` of the strategy that is
 * running has a metatable of its own, in which Lua finds the methods and the point with no call. */
#ifndef CRAPS_BIND_LOAN_H
#define CRAPS_BIND_LOAN_H

#include "bind/names.h"
#include "rules/moves.h"

typedef struct {
  int64_t serial;                                    /* a `t` is good only until this moves on */
  unsigned strict;                                   /* the refusal codes that are errors */
  void (*on_refusal)(lua_State *L, Refusal refusal); /* the owner is on top; may be NULL */
  Names spots, fields;
} Loan;

/* Readies a zeroed loan of tables of the house at `house`. */
void loan_open(lua_State *L, Loan *loan, int house);

/* Pushes a new `t`. The value at `owner` keeps the table and the loan alive. */
void loan_begin(lua_State *L, Loan *loan, Table *table, int house, int owner);

/* Makes that `t` void. It does not allocate. */
void loan_end(lua_State *L, Loan *loan);

/* Makes the metatable, once the table type is defined. */
void open_loan(lua_State *L);

void loan_set_point(lua_State *L, Context *context, int point);

/* Call it before the strategy, whenever the point may have moved. */
static inline void loan_show_point(lua_State *L, Context *context, int point) {
  if (point != context->shown_point) loan_set_point(L, context, point);
}

#endif
