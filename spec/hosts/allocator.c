/* A host whose allocator fails on demand, and counts what is in use. allocator.lua makes each
 * allocation of each task fail in turn. Build it and the module with AddressSanitizer. */
#include "state.h"

#include <stdbool.h>

typedef struct {
  size_t bytes;
  lua_Integer until_failure, failures; /* the second counts down once the first has */
  bool failed;
} Heap;

static void *allocate(void *self, void *block, size_t old_size, size_t new_size) {
  Heap *heap = self;
  if (new_size && heap->failures && --heap->until_failure <= 0) {
    heap->failures--, heap->failed = true;
    return NULL;
  }
  void *moved = new_size ? realloc(block, new_size) : NULL;
  if (new_size && !moved) return NULL;
  heap->bytes += new_size - (block ? old_size : 0);
  if (!new_size) free(block);
  return moved;
}

static Heap *heap_of(lua_State *L) {
  void *heap;
  lua_getallocf(L, &heap);
  return heap;
}

/* starve(n, count, f): calls f, in which `count` allocations fail, from the nth on. Returns whether
 * any did, whether f succeeded, and its result or error. */
static int starve(lua_State *L) {
  Heap *heap = heap_of(L);
  heap->until_failure = luaL_checkinteger(L, 1), heap->failures = luaL_checkinteger(L, 2);
  heap->failed = false;
  int status = lua_pcall(L, 0, 1, 0);
  heap->failures = 0;
  lua_pushboolean(L, heap->failed), lua_pushboolean(L, status == LUA_OK), lua_pushvalue(L, -3);
  return 3;
}

/* The bytes in use that Lua does not know of: the module's own. */
static int bytes_outside_lua(lua_State *L) {
  size_t known = (size_t)lua_gc(L, LUA_GCCOUNT) * 1024 + (size_t)lua_gc(L, LUA_GCCOUNTB);
  lua_pushinteger(L, (lua_Integer)(heap_of(L)->bytes - known));
  return 1;
}

/* With an argument, runs only the tasks whose names hold it. */
int main(int count, char **arguments) {
  Heap heap = {0};
  lua_State *L = luaL_newstate();
  heap.bytes = (size_t)lua_gc(L, LUA_GCCOUNT) * 1024 + (size_t)lua_gc(L, LUA_GCCOUNTB);
  lua_setallocf(L, allocate, &heap);
  prepare_state(L);
  insist(L, luaL_loadfile(L, "spec/hosts/allocator.lua"));
  lua_pushcfunction(L, starve), lua_pushcfunction(L, bytes_outside_lua);
  lua_pushstring(L, count > 1 ? arguments[1] : "");
  insist(L, lua_pcall(L, 3, 0, 0));
  lua_close(L);
  if (heap.bytes) fprintf(stderr, "%zu bytes were never freed\n", heap.bytes);
  return heap.bytes ? EXIT_FAILURE : EXIT_SUCCESS;
}
