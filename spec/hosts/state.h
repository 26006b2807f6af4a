/* What every program that embeds the module for a test does first. They run from the top of the
 * tree, and load the C module from $CRAPS_BUILD. */
#ifndef CRAPS_SPEC_STATE_H
#define CRAPS_SPEC_STATE_H

#include <lauxlib.h>
#include <lua.h>
#include <lualib.h>
#include <stdio.h>
#include <stdlib.h>

/* Aborts, so that a fuzzer keeps the input. */
static inline void insist(lua_State *L, int status) {
  if (status == LUA_OK) return;
  fprintf(stderr, "%s\n", luaL_tolstring(L, -1, NULL));
  abort();
}

static inline void prepare_state(lua_State *L) {
  const char *build = getenv("CRAPS_BUILD");
  luaL_openlibs(L);
  insist(L, luaL_loadstring(L, "package.path = 'lua/?.lua;lua/?/init.lua;?.lua;' .. package.path "
                               "package.cpath = ... .. '/?.so;' .. package.cpath"));
  lua_pushstring(L, build ? build : "build");
  insist(L, lua_pcall(L, 1, 0, 0));
}

#endif
