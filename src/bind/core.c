/* The entry point of craps.core, which is private: programs use craps. */
#include "bind/bind.h"

#include <string.h>

static int open_all(lua_State *L) {
  lua_newtable(L);
  open_errors(L);
  open_limits(L);
  open_host_functions(L);
  open_values(L);
  open_digest(L);
  open_dice(L);
  open_roll(L);
  open_game(L);
  open_bet(L);
  open_house(L);
  open_rules(L);
  open_table(L);
  open_tally(L);
  open_products(L);
  open_run(L);
  open_evaluation(L);
  open_edge(L);
  open_best(L);
  open_workers(L);
  open_command(L);
  return 1;
}

/* The only name that is exported. A DLL exports all of its names, with no such mark. */
__attribute__((visibility("default"))) int luaopen_craps_core(lua_State *L);

int luaopen_craps_core(lua_State *L) {
  luaL_checkversion(L);
  memset(lua_newuserdatauv(L, sizeof(Context), CONTEXT_VALUES), 0, sizeof(Context));
  lua_pushcclosure(L, open_all, 1);
  lua_call(L, 0, 1);
  return 1;
}
