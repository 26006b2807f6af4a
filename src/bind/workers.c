/* Forked workers that answer the parent's messages. Closing them kills and reaps them all. */
#include "bind/bind.h"

#include "base/system.h"

typedef struct {
  int count;
  Child children[];
} Workers;

static bool send_text(const Child *child, const char *text, size_t length) {
  return system_send(child, &length, sizeof length) && system_send(child, text, length);
}

static bool push_received(lua_State *L, const Child *child) {
  size_t length;
  luaL_Buffer buffer;
  if (!system_receive(child, &length, sizeof length)) return false;
  bool whole = system_receive(child, luaL_buffinitsize(L, &buffer, length), length);
  luaL_pushresultsize(&buffer, whole ? length : 0);
  return whole;
}

/* Takes the function that answers, and the child. */
static int serve(lua_State *L) {
  const Child *child = lua_touserdata(L, 2);
  for (; push_received(L, child); lua_settop(L, 2)) {
    size_t length;
    lua_pushvalue(L, 1);
    lua_insert(L, -2);
    lua_call(L, 1, 1);
    const char *text = luaL_checklstring(L, -1, &length);
    if (!send_text(child, text, length)) break;
  }
  return 0;
}

/* workers:start(answer): in each child, `answer` turns a message into its reply. Returns how many
 * there are, which is fewer than asked if the system allows no more. */
static int workers_start(lua_State *L) {
  Workers *self = check_self(L, TYPE_WORKERS);
  int wanted = (int)((lua_rawlen(L, 1) - sizeof *self) / sizeof(Child));
  for (Child child; self->count < wanted && system_fork(&child); self->count++) {
    self->children[self->count] = child;
    if (child.pid) continue;
    while (self->count) system_close(&self->children[--self->count]);
    lua_pushcfunction(L, serve);
    lua_pushvalue(L, 2);
    lua_pushlightuserdata(L, &child);
    system_exit(lua_pcall(L, 2, 0, 0) != LUA_OK); /* nothing may unwind into the parent's code */
  }
  lua_pushinteger(L, self->count);
  return 1;
}

/* No line of the program is at fault, so the message names none. */
static void fail_worker(lua_State *L, Workers *self, int index) {
  int end = system_reap(&self->children[index]);
  lua_pushfstring(L, "worker %d of %d %s %d before it had finished, so there is no result",
                  index + 1, self->count, end > 0 ? "was killed by signal" : "exited with status",
                  end > 0 ? end : -end);
  lua_error(L);
}

/* workers:send(number, text) */
static int workers_send(lua_State *L) {
  Workers *self = check_self(L, TYPE_WORKERS);
  int index = (int)check_whole(L, 2, "worker", 1, self->count) - 1;
  size_t length;
  const char *text = luaL_checklstring(L, 3, &length);
  if (!send_text(&self->children[index], text, length)) fail_worker(L, self, index);
  return 0;
}

/* workers:receive(): a worker's number and its reply, or nothing if none came for a moment. */
static int workers_receive(lua_State *L) {
  Workers *self = check_self(L, TYPE_WORKERS);
  int index = system_wait(self->children, self->count);
  if (index < 0) return 0;
  lua_pushinteger(L, index + 1);
  if (!push_received(L, &self->children[index])) fail_worker(L, self, index);
  return 2;
}

static int workers_close(lua_State *L) {
  Workers *self = check_self(L, TYPE_WORKERS);
  while (self->count) system_reap(&self->children[--self->count]);
  return 0;
}

/* core.workers(count): none is started yet, so that they can first be marked to be closed. */
static int core_workers(lua_State *L) {
  size_t count = (size_t)check_whole(L, 1, "workers", 1, WORKER_LIMIT);
  new_object(L, TYPE_WORKERS, sizeof(Workers) + count * sizeof(Child), 0);
  return 1;
}

static int core_cores(lua_State *L) {
  lua_pushinteger(L, least(system_cores(), WORKER_LIMIT));
  return 1;
}

void open_workers(lua_State *L) {
  static const luaL_Reg FUNCTIONS[] = {
      {"workers", core_workers}, {"cores", core_cores}, {NULL, NULL}};
  static const luaL_Reg METHODS[] = {
      {"start", workers_start}, {"send", workers_send}, {"receive", workers_receive}, {NULL, NULL}};
  set_functions(L, FUNCTIONS, PURE_NEVER);
  define_type(L, (TypeDefinition){TYPE_WORKERS, .methods = METHODS, .close = workers_close});
}
