/* What the paired differences of a comparison need: over all sessions, the exact sum of the product
 * of every two strategies' nets. Strategy 0 is a net of 1 in each session, so its products are the
 * number of sessions and the plain sums. Lua holds them as a string: the lower triangle of that
 * matrix, row by row. */
#include "bind/bind.h"

#include <math.h>
#include <string.h>

/* With this many nets below NET_LIMIT, a block's products sum to less than 2^125. So adding them to
 * a sum below SUM_LIMIT cannot overflow, and nor can adding up four such sums. */
enum { BLOCK_LIMIT = 512 };
#define NET_LIMIT (INT64_C(1) << 58)
#define SUM_LIMIT ((Wide)1 << 124)

static size_t place_of(size_t row, size_t column) { return row * (row + 1) / 2 + column; }

/* A string's bytes need not be aligned. */
static Wide sum_at(const char *sums, size_t place) {
  Wide sum;
  memcpy(&sum, sums + place * sizeof sum, sizeof sum);
  return sum;
}

static _Noreturn void fail_overflow(lua_State *L) {
  fail(L, "overflow: the sessions move more money than can be summed");
}

static void append_sum(lua_State *L, luaL_Buffer *sums, Wide sum) {
  if (sum >= SUM_LIMIT || sum <= -SUM_LIMIT) fail_overflow(L);
  luaL_addlstring(sums, (const char *)&sum, sizeof sum);
}

/* Pushes the nets of strategy 0 and of each strategy in the list at 1, `count` to a row. */
static const Cents *push_rows(lua_State *L, size_t strategies, size_t count) {
  Cents *rows = lua_newuserdatauv(L, (strategies + 1) * count * sizeof *rows, 0);
  for (size_t i = 0; i < count; i++) rows[i] = 1;
  for (size_t row = 1; row <= strategies; row++) {
    size_t length;
    lua_geti(L, 1, (lua_Integer)row);
    const char *nets = luaL_checklstring(L, -1, &length);
    luaL_argcheck(L, length == count * sizeof *rows, 1, "not that many nets");
    memcpy(rows + row * count, nets, length);
    lua_pop(L, 1);
  }
  for (size_t i = 0; i < (strategies + 1) * count; i++)
    if (rows[i] >= NET_LIMIT || rows[i] <= -NET_LIMIT) fail_overflow(L);
  return rows;
}

/* core.products(nets, count): the sums over one block, from each strategy's run:nets. */
static int core_products(lua_State *L) {
  luaL_checktype(L, 1, LUA_TTABLE);
  size_t strategies = lua_rawlen(L, 1);
  size_t count = (size_t)check_whole(L, 2, "count", 1, BLOCK_LIMIT);
  const Cents *rows = push_rows(L, strategies, count);
  luaL_Buffer sums;
  luaL_buffinit(L, &sums);
  for (size_t a = 0; a <= strategies; a++) {
    for (size_t b = 0; b <= a; b++) {
      Wide sum = 0;
      for (size_t i = 0; i < count; i++) sum += (Wide)rows[a * count + i] * rows[b * count + i];
      append_sum(L, &sums, sum);
    }
  }
  luaL_pushresult(&sums);
  return 1;
}

/* core.add_products(sums, more): "" is the sums of no sessions. */
static int core_add_products(lua_State *L) {
  size_t length;
  size_t more_length;
  const char *first = luaL_checklstring(L, 1, &length);
  const char *more = luaL_checklstring(L, 2, &more_length);
  luaL_argcheck(L, !length || length == more_length, 2, "not of the same strategies");
  luaL_Buffer sums;
  luaL_buffinitsize(L, &sums, more_length);
  for (size_t place = 0; place < more_length / sizeof(Wide); place++)
    append_sum(L, &sums, (length ? sum_at(first, place) : 0) + sum_at(more, place));
  luaL_pushresult(&sums);
  return 1;
}

/* core.difference(sums, a, b): the mean of a's net less b's, and its standard error if there is
 * more than one session, in dollars. */
static int core_difference(lua_State *L) {
  size_t length;
  const char *sums = luaL_checklstring(L, 1, &length);
  size_t a = (size_t)check_whole(L, 2, "a", 1, INT16_MAX);
  size_t b = (size_t)check_whole(L, 3, "b", (int64_t)a, INT16_MAX);
  luaL_argcheck(L, place_of(b, b) < length / sizeof(Wide), 3, "no such strategy");
  Wide sessions = sum_at(sums, 0);
  Wide sum = sum_at(sums, place_of(a, 0)) - sum_at(sums, place_of(b, 0));
  Wide squares = sum_at(sums, place_of(a, a)) + sum_at(sums, place_of(b, b)) -
                 2 * sum_at(sums, place_of(b, a));
  double n = (double)sessions;
  lua_pushnumber(L, (double)sum / (100 * n));
  if (sessions < 2) return 1;
  /* The squares about the whole part of the mean are exact, so no digit is lost to cancelling. */
  Wide whole = sum / sessions, rest = sum % sessions;
  double spread = (double)(squares - whole * (sum + rest)) - (double)rest * (double)rest / n;
  lua_pushnumber(L, sqrt(fmax(spread, 0) / (n - 1) / n) / 100);
  return 2;
}

void open_products(lua_State *L) {
  static const luaL_Reg FUNCTIONS[] = {{"products", core_products},
                                       {"add_products", core_add_products},
                                       {"difference", core_difference},
                                       {NULL, NULL}};
  set_functions(L, FUNCTIONS, PURE_NEVER);
}
