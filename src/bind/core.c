/* The entry point of craps.core, which is private: programs use craps. */
#include "bind/bind.h"

#include <string.h>

static int open_all(lua_State *L) {
  static void (*const PARTS[])(lua_State *) = {
      open_host_functions, open_values,  open_dice,  open_roll,  open_game, open_bet,
      open_house,          open_rules,   open_table, open_tally, open_run,  open_edge,
      open_workers,        open_terminal};
  /* Lua has the code that suggests the nearest name. */
  lua_getglobal(L, "require");
  lua_pushliteral(L, "craps.base.check");
  lua_call(L, 1, 1);
  lua_getfield(L, -1, "unknown_key_message");
  lua_setiuservalue(L, CONTEXT, CONTEXT_EXPLAIN);

  lua_newtable(L);
  for (size_t i = 0; i < sizeof PARTS / sizeof *PARTS; i++) PARTS[i](L);
  return 1;
}

__attribute__((visibility("default"))) int luaopen_craps_core(lua_State *L);

int luaopen_craps_core(lua_State *L) {
  luaL_checkversion(L);
  memset(lua_newuserdatauv(L, sizeof(Context), CONTEXT_VALUES), 0, sizeof(Context));
  lua_pushcclosure(L, open_all, 1);
  lua_call(L, 0, 1);
  return 1;
}
