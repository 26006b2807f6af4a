/* What the binding gives the evaluator, so that the evaluator need not know of it. */
#ifndef CRAPS_EVALUATOR_BINDING_H
#define CRAPS_EVALUATOR_BINDING_H

#include "rules/table.h"

#include <lua.h>

/* On what terms a strategy may call a C function of this module. */
typedef enum {
  PURE_NEVER,
  PURE_ALWAYS,
  PURE_IF_OWN,  /* has state, so the strategy must have made it */
  PURE_ON_SEAT, /* on the session's own table only */
} Purity;

/* These run inside a C function whose first upvalue is that of the one that called the
 * evaluator. */
typedef struct {
  void *access;           /* what a real `t` needs besides the table */
  const unsigned *strict; /* the refusal codes that are errors */
  /* Pushes a real `t`, above the house and the owner. */
  void (*push_seat)(lua_State *L, void *access, Table *table);
  void (*push_roll)(lua_State *L, Roll roll);
  void (*push_state)(lua_State *L, int house, int spot, uint32_t state);
  const Roll *(*roll_at)(lua_State *L, int index);
  Purity (*purity)(lua_State *L, lua_CFunction function);
} Binding;

#endif
