/* A snapshot of all the Lua data that a strategy can reach, to tell whether it has changed any.
 *
 * It grows as the strategy runs: a function's upvalues are added when it is first called, and a
 * global when it is first read. To see those reads, each _ENV upvalue is swapped for a stand-in.
 * Every function takes the absolute index of the watch. */
#ifndef CRAPS_BIND_WATCH_H
#define CRAPS_BIND_WATCH_H

#include "bind/bind.h"

/* Pushes an empty watch. `push_stand_in` replaces the environment on top with a new stand-in. */
void watch_new(lua_State *L, void (*push_stand_in)(lua_State *L),
               bool (*is_stand_in)(lua_State *L, int index));

/* Pops a value, and watches it and all that it holds. `label` is the index of its name. */
void watch_value(lua_State *L, int watch, int label);

/* Pops a table, and watches its own entries only. */
void watch_shallowly(lua_State *L, int watch, int label);

/* True if the function at `index` was there before the strategy ran, and has not been opened. */
bool watch_is_closed(lua_State *L, int watch, int index);

/* Watches the upvalues of the Lua function at `index`. */
void watch_open(lua_State *L, int watch, int index);

/* Replaces the environment on top with its stand-in. */
void watch_stand_in(lua_State *L, int watch);

/* Pushes the table of values that have been read from the environment at `index`, by name. */
void watch_push_globals(lua_State *L, int watch, int index);

/* Notes that the table at `table` holds the value on top under the key at `key`. */
void watch_entry(lua_State *L, int watch, int table, int key);

/* Watched objects are constants, numbered from 1; other values give 0. */
lua_Integer watch_constant(lua_State *L, int watch, int index);
void watch_push_constant(lua_State *L, int watch, lua_Integer number);

/* True if one of the constants is a roll. */
bool watch_holds_roll(lua_State *L, int watch);

/* Puts the stand-ins in place, or takes them out. Neither allocates. */
void watch_swap(lua_State *L, int watch, bool in);

/* If anything has changed, pushes the name of one such thing. Upvalues must be swapped in. */
bool watch_find_change(lua_State *L, int watch);

/* Likewise for the entries that were noted. Only code other than the strategy can change these. */
bool watch_entries_changed(lua_State *L, int watch);

/* Undoes every change. */
void watch_restore(lua_State *L, int watch);

#endif
