/* Tallies in Lua. */
#ifndef CRAPS_BIND_TALLY_H
#define CRAPS_BIND_TALLY_H

#include "bind/bind.h"
#include "sim/tally.h"

Tally *check_tally(lua_State *L, int index);

/* Appends { net, share } to the list on top, as its item number `place`. */
void add_outcome(lua_State *L, lua_Integer place, Cents net, double share);

#endif
