/* Lua as the core's Host: its allocator, its errors, and its way of answering Ctrl-C. */
#include "bind/bind.h"

#include "base/system.h"

static void raise_error(Host *host, const char *message) { fail(host->context, "%s", message); }

static int do_nothing(lua_State *L) {
  (void)L;
  return 0;
}

void check_interrupt(LuaHost *host) {
  bool had_handler = host->had_handler;
  host->had_handler = system_handles_interrupts();
  if (had_handler && !host->had_handler) host_fail(&host->host, FAULT_INTERRUPTED, "interrupted!");
}

/* A call lets the interpreter's own hook fire, so the library needs no signal handler. */
static void poll_lua(Host *host) {
  lua_State *L = host->context;
  luaL_checkstack(L, 8, NULL);
  Fault fault = host->fault;
  host->fault = FAULT_INTERRUPTED; /* if a hook raises, the work must not be tried again */
  lua_pushcfunction(L, do_nothing);
  lua_call(L, 0, 0);
  host->fault = fault;
  check_interrupt((LuaHost *)host);
}

void open_host(LuaHost *host, lua_State *L) {
  *host = (LuaHost){.host = {.raise = raise_error, .poll = poll_lua, .context = L}};
  host->host.allocate = lua_getallocf(L, &host->host.allocator);
}

typedef struct {
  LuaHost host;
  Pool pool;
} Scratch;

static int close_scratch(lua_State *L) {
  pool_close(&((Scratch *)check_self(L, TYPE_SCRATCH))->pool);
  return 0;
}

Pool *push_scratch(lua_State *L, size_t limit) {
  Scratch *scratch = new_object(L, TYPE_SCRATCH, sizeof *scratch, 0);
  open_host(&scratch->host, L);
  scratch->pool = pool_open(&scratch->host.host, limit);
  lua_toclose(L, -1);
  return &scratch->pool;
}

static int core_clock(lua_State *L) {
  lua_pushnumber(L, system_clock());
  return 1;
}

static int core_handles_interrupts(lua_State *L) {
  lua_pushboolean(L, system_handles_interrupts());
  return 1;
}

void open_host_functions(lua_State *L) {
  static const luaL_Reg FUNCTIONS[] = {
      {"clock", core_clock}, {"handles_interrupts", core_handles_interrupts}, {NULL, NULL}};
  set_functions(L, FUNCTIONS, PURE_NEVER);
  define_type(L, (TypeDefinition){.type = TYPE_SCRATCH, .close = close_scratch});
}
