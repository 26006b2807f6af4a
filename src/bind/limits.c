/* The core's limits and lists, for Lua, which keeps no copy of them. */
#include "bind/bind.h"

#include "base/system.h"
#include "sim/tally.h"

void export_limit(lua_State *L, const char *name, int64_t value) {
  luaL_getsubtable(L, -1, "limits");
  set_integer(L, name, value);
  lua_pop(L, 1);
}

void export_list(lua_State *L, const char *name, const char *const *words, int count) {
  lua_createtable(L, count, 0);
  for (int i = 0; i < count; i++) {
    lua_pushstring(L, words[i]);
    lua_rawseti(L, -2, i + 1);
  }
  lua_setfield(L, -2, name);
}

/* Money is in dollars here, as everywhere that a user sees it. */
void open_limits(lua_State *L) {
  export_limit(L, "bet", BET_LIMIT / 100);
  export_limit(L, "bankroll", BANKROLL_LIMIT / 100);
  export_limit(L, "pay", PAY_LIMIT);
  export_limit(L, "spots", SPOT_LIMIT);
  export_limit(L, "name", NAME_LIMIT);
  export_limit(L, "sessions", SESSION_LIMIT);
  export_limit(L, "rolls", ROLL_LIMIT);
  export_limit(L, "visits", VISIT_LIMIT);
  export_limit(L, "ledger", LEDGER_LIMIT);
  export_limit(L, "survival", SURVIVAL_LIMIT);
  export_limit(L, "unlimited_rolls", UNLIMITED_ROLLS);
  export_limit(L, "workers", WORKER_LIMIT);
  export_list(L, "refusals", REFUSAL_NAMES, REFUSAL_CODES);
  export_list(L, "endings", ENDING_NAMES, ENDINGS);
}
