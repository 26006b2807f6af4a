/* libFuzzer's way into spec/fuzz/$CRAPS_FUZZ.lua, which returns a function of the input. An error
 * from that function is a find. */
#include "../hosts/state.h"

#include <stdint.h>

int LLVMFuzzerInitialize(int *count, char ***arguments);
int LLVMFuzzerTestOneInput(const uint8_t *bytes, size_t size);

static lua_State *state;
static unsigned previous_line;

/* Much of the module is Lua, so steps from line to line guide the search as C's branches do. */
__attribute__((used, section("__libfuzzer_extra_counters"))) static uint8_t steps[1 << 16];

__attribute__((no_sanitize("coverage", "address", "undefined"))) static void
count_step(lua_State *L, lua_Debug *event) {
  lua_getinfo(L, "S", event);
  unsigned line = (unsigned)event->currentline;
  for (const char *at = event->short_src; *at; at++) line = line * 31 + (unsigned char)*at;
  steps[(previous_line * 331 + line) % sizeof steps] = 1;
  previous_line = line;
}

/* NOLINTNEXTLINE(readability-non-const-parameter): the signature belongs to libFuzzer */
int LLVMFuzzerInitialize(int *count, char ***arguments) {
  (void)count, (void)arguments;
  const char *target = getenv("CRAPS_FUZZ");
  if (!target) {
    fputs("set CRAPS_FUZZ to rolls, results, tables or calls\n", stderr);
    exit(EXIT_FAILURE);
  }
  state = luaL_newstate();
  prepare_state(state);
  lua_getglobal(state, "require");
  lua_pushfstring(state, "spec.fuzz.%s", target);
  insist(state, lua_pcall(state, 1, 1, 0));
  lua_sethook(state, count_step, LUA_MASKLINE, 0);
  return 0;
}

int LLVMFuzzerTestOneInput(const uint8_t *bytes, size_t size) {
  previous_line = 0;
  lua_pushvalue(state, -1);
  lua_pushlstring(state, (const char *)bytes, size);
  insist(state, lua_pcall(state, 1, 0, 0));
  return 0;
}
