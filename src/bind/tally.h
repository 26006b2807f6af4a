/* Tallies in Lua. */
#ifndef CRAPS_BIND_TALLY_H
#define CRAPS_BIND_TALLY_H

#include "bind/bind.h"
#include "sim/tally.h"

Tally *check_tally(lua_State *L, int index);

/* Appends { [key] = amount, share } to the list on top, as its item number `place`. */
void add_share(lua_State *L, lua_Integer place, const char *key, Cents amount, double share);

/* Set a field of the table on top: one of a result's `bets`, in dollars; and its `warnings`. */
void set_bet(lua_State *L, const char *name, double wagered, double net);
void set_warnings(lua_State *L, const Warnings *warnings);

#endif
