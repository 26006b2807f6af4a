/* Machines as Lua objects. */
#ifndef CRAPS_BIND_MACHINE_H
#define CRAPS_BIND_MACHINE_H

#include "bind/bind.h"

/* A machine's user values: the value of each state, by its number; for a checklist, what its boxes
 * are called; and for a priced machine, the one whose cells it shares. */
enum { MACHINE_STATES = 1, MACHINE_BOXES, MACHINE_ORIGINAL };

/* A store whose allocation pushes the new machine. */
Store machine_store(lua_State *L);

/* Pushes a state of the machine at `index`, as t:state gives it. */
void push_machine_state(lua_State *L, int index, uint32_t state);

/* Pushes a state of a spot of the house at `house`. The spot must have its machine. */
void push_state(lua_State *L, int house, int spot, uint32_t state);

void open_machine(lua_State *L);

#endif
