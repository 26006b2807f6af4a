/* Calls a strategy on a table of its own: in real Lua, or in the evaluator. */
#ifndef CRAPS_BIND_STRATEGY_H
#define CRAPS_BIND_STRATEGY_H

#include "bind/strategy_table.h"
#include "compiled/automaton.h"
#include "evaluator/evaluator.h"

typedef struct {
  LuaHost host;
  Context *context;
  Table table;
  Access access;
  Evaluator *evaluator; /* NULL on the direct engine */
  unsigned hidden;      /* what it may not read, because that has no real value */
  bool sees_totals;     /* the throws are a written list, which may lack faces */
  bool is_calling;      /* real Lua is running it */
  bool is_evaluating;   /* the evaluator is, or was when it raised */
  Play play;            /* its latest session in real Lua */
} Strategy;

/* Gives the strategy an evaluator of the value at `function`, and pushes it. The value at `owner`
 * must keep the strategy alive. An evaluator may call access_begin, so its user ends with
 * access_end. */
void push_evaluator(lua_State *L, Strategy *strategy, int function, int house, int owner);

Oracle strategy_oracle(Strategy *strategy);

/* For a Player. The function, `t` and the memory are the three values on top. */
void strategy_call(void *self);
void strategy_forget(void *self);

/* Raises if the last call read what is hidden. */
void strategy_check_reads(Strategy *strategy);

/* Pushes a message handler, by which whatever the strategy raises becomes text with a file and a
 * line. The strategy must outlive it. */
void push_strategy_handler(lua_State *L, Strategy *strategy);

#endif
