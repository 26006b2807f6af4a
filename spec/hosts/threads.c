/* Two Lua states on two threads do the same work at once, and must get the same answers as a state
 * on its own. Build it and the module with ThreadSanitizer. */
#include "state.h"

#include <pthread.h>
#include <string.h>

enum { THREADS = 2, ROUNDS = 3 };

typedef struct {
  char text[4096];
} Answer;

static void *work(void *answer) {
  lua_State *L = luaL_newstate();
  prepare_state(L);
  insist(L, luaL_dofile(L, "spec/hosts/threads.lua"));
  snprintf(((Answer *)answer)->text, sizeof(Answer), "%s", lua_tostring(L, -1));
  lua_close(L);
  return NULL;
}

int main(void) {
  Answer answers[ROUNDS][THREADS], alone;
  /* Keeps the library loaded: ThreadSanitizer cannot see the dynamic loader's own lock. */
  lua_State *holder = luaL_newstate();
  prepare_state(holder);
  insist(holder,
         luaL_dostring(holder,
                       "package.loadlib(package.searchpath('craps.core', package.cpath), '*')"));
  for (int round = 0; round < ROUNDS; round++) {
    pthread_t threads[THREADS];
    for (int i = 0; i < THREADS; i++)
      if (pthread_create(&threads[i], NULL, work, &answers[round][i])) return EXIT_FAILURE;
    for (int i = 0; i < THREADS; i++) pthread_join(threads[i], NULL);
  }
  work(&alone); /* last, so that it is the threads that meet anything done only once */
  lua_close(holder);
  for (int i = 0; i < ROUNDS * THREADS; i++) {
    const char *text = answers[i / THREADS][i % THREADS].text;
    if (!strcmp(text, alone.text)) continue;
    fprintf(stderr, "on a thread:\n%s\nalone:\n%s\n", text, alone.text);
    return EXIT_FAILURE;
  }
  printf("%d states on %d threads agree with one alone\n", ROUNDS * THREADS, THREADS);
  return EXIT_SUCCESS;
}
