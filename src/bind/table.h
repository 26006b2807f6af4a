/* The `t` of Lua programs: a table of their own, or the one that a session lends to its strategy.
 */
#ifndef CRAPS_BIND_TABLE_H
#define CRAPS_BIND_TABLE_H

#include "../moves.h"
#include "names.h"

/* The terms of the loan. */
typedef struct {
  int64_t serial;                                    /* a `t` is good only until this moves on */
  unsigned strict;                                   /* the refusal codes that are errors */
  void (*on_refusal)(lua_State *L, Refusal refusal); /* the owner is on top; may be NULL */
  Names spots, fields;
} Loan;

/* Readies a zeroed loan of tables of the house at `house`. */
void loan_open(lua_State *L, Loan *loan, int house);

/* Makes the latest `t` void. Call it before that can be collected. */
static inline void loan_end(Context *context, Loan *loan) { context->lent = NULL, loan->serial++; }

/* Pushes a new `t`, which ends the loan of any before it. The value at `owner` keeps the table and
 * the loan alive. */
void lend_table(lua_State *L, Table *table, Loan *loan, int house, int owner);

/* The spot named at `index`, by the names of the house at `house`. */
int check_spot_name(lua_State *L, int index, int house);

#endif
