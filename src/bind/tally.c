#include "bind/tally.h"

#include "sim/tally_text.h"

typedef struct {
  LuaHost host;
  Tally tally;
  bool closed;
} TallyObject;

Tally *check_tally(lua_State *L, int index) {
  TallyObject *self = check_object(L, index, TYPE_TALLY, "tally");
  if (self->closed) fail(L, "this run's tally has been closed or collected");
  self->host.host.context = L;
  return &self->tally;
}

/* core.tally(text or nil) */
static int core_tally(lua_State *L) {
  size_t length;
  const char *text = luaL_optlstring(L, 1, NULL, &length);
  TallyObject *self = new_object(L, TYPE_TALLY, sizeof *self, 0);
  open_host(&self->host, L);
  self->tally.pool = pool_open(&self->host.host, SIZE_MAX);
  if (text) tally_read(&self->tally, text, length);
  return 1;
}

static int tally_close(lua_State *L) {
  TallyObject *self = check_self(L, TYPE_TALLY);
  pool_close(&self->tally.pool);
  self->tally = (Tally){.pool = self->tally.pool};
  self->closed = true;
  return 0;
}

/* core.merge(totals, parts): one call, so that Ctrl-C cannot leave some merged and some not. */
static int core_merge(lua_State *L) {
  for (lua_Integer i = 1; lua_geti(L, 1, i) != LUA_TNIL; i++) {
    lua_geti(L, 2, i);
    luaL_argcheck(L, !lua_rawequal(L, -1, -2), 2, "a tally overlaps itself");
    tally_merge(check_tally(L, -2), check_tally(L, -1));
    lua_settop(L, 2);
  }
  return 0;
}

static int tally_method_text(lua_State *L) {
  Tally *tally = check_tally(L, 1);
  Text text = {0};
  tally_write(tally, &text);
  lua_pushlstring(L, text.items, text.count);
  pool_resize(&tally->pool, text.items, 0);
  return 1;
}

/* A list of { first, last }, and the number of sessions. */
static int tally_method_ranges(lua_State *L) {
  const Tally *tally = check_tally(L, 1);
  lua_newtable(L);
  for (size_t i = 0; i < tally->ranges.count; i++) {
    lua_createtable(L, 0, 2);
    set_integer(L, "first", tally->ranges.items[i].first);
    set_integer(L, "last", tally->ranges.items[i].last);
    lua_rawseti(L, -2, (lua_Integer)i + 1);
  }
  lua_pushinteger(L, tally->sessions);
  return 2;
}

void add_share(lua_State *L, lua_Integer place, const char *key, Cents amount, double share) {
  lua_createtable(L, 0, 2);
  set_money(L, key, amount);
  set_number(L, "share", share);
  lua_rawseti(L, -2, place);
}

void set_bet(lua_State *L, const char *name, double wagered, double net) {
  lua_createtable(L, 0, 2);
  set_number(L, "wagered", wagered);
  set_number(L, "net", net);
  lua_setfield(L, -2, name);
}

void set_warnings(lua_State *L, const Warnings *warnings) {
  lua_newtable(L);
  for (int kind = 0; kind < WARNING_KINDS; kind++) {
    if (!*warnings->kinds[kind].message) continue;
    lua_createtable(L, 0, 2);
    set_string(L, "code", WARNING_CODES[kind]);
    set_string(L, "message", warnings->kinds[kind].message);
    append(L);
  }
  lua_setfield(L, -2, "warnings");
}

static double share_of(const Tally *tally, int64_t count) {
  return (double)count / (double)tally->sessions;
}

/* In dollars. */
static double mean_of(Wide cents, Wide count) { return (double)cents / (100 * (double)count); }

/* Sets `distribution`, and returns the mean. */
static double set_distribution(lua_State *L, Tally *tally, const Counts *counts, const char *key) {
  Count *sorted = counts_sorted(&tally->pool, counts);
  Wide sum = 0;
  lua_createtable(L, (int)counts->used, 0);
  for (size_t i = 0; i < counts->used; i++) {
    add_share(L, (lua_Integer)i + 1, key, sorted[i].value, share_of(tally, sorted[i].count));
    sum += (Wide)sorted[i].value * sorted[i].count;
  }
  lua_setfield(L, -2, "distribution");
  pool_resize(&tally->pool, sorted, 0);
  return mean_of(sum, tally->sessions);
}

static void set_survival(lua_State *L, Tally *tally) {
  Count *lengths = counts_sorted(&tally->pool, &tally->lengths);
  int64_t lasting = tally->sessions;
  int64_t rolls = 1;
  lua_createtable(L, (int)lengths[tally->lengths.used - 1].value, 0);
  for (size_t i = 0; i < tally->lengths.used; i++) {
    for (; rolls <= lengths[i].value; rolls++) {
      lua_pushnumber(L, share_of(tally, lasting));
      lua_rawseti(L, -2, rolls);
    }
    lasting -= lengths[i].count;
  }
  lua_setfield(L, -2, "survival");
  pool_resize(&tally->pool, lengths, 0);
}

static void set_shares(lua_State *L, const Tally *tally) {
  lua_newtable(L);
  for (int ending = 0; ending < ENDINGS; ending++)
    set_number(L, ENDING_NAMES[ending], share_of(tally, tally->ended[ending]));
  lua_setfield(L, -2, "ended");
  lua_newtable(L);
  for (int code = 0; code < REFUSAL_CODES; code++) {
    if (!tally->refused[code].sessions) continue;
    lua_newtable(L);
    set_number(L, "share", share_of(tally, tally->refused[code].sessions));
    set_string(L, "example", tally->refused[code].example.text);
    lua_setfield(L, -2, REFUSAL_NAMES[code]);
  }
  lua_setfield(L, -2, "refused");
}

static void set_sums(lua_State *L, const Tally *tally, Wide net) {
  const Wide *sums = tally->sums;
  if (sums[SUM_ROLLS] != (int64_t)sums[SUM_ROLLS]) fail(L, "overflow: too many rolls to count");
  set_number(L, "rolls", (double)sums[SUM_ROLLS] / (double)tally->sessions);
  set_number(L, "wagered", mean_of(sums[SUM_WAGERED], tally->sessions));
  set_number(L, "peak", mean_of(sums[SUM_PEAK], tally->sessions));
  set_number(L, "trough", mean_of(sums[SUM_TROUGH], tally->sessions));
  lua_newtable(L);
  set_money(L, "net", net);
  set_money(L, "wagered", sums[SUM_WAGERED]);
  set_integer(L, "rolls", (int64_t)sums[SUM_ROLLS]);
  lua_setfield(L, -2, "totals");
}

static void set_hands(lua_State *L, const Hands *hands) {
  Wide all = 0;
  for (size_t rolls = 1; rolls < hands->count; rolls++) all += hands->items[rolls].count;
  lua_createtable(L, (int)hands->count, 0);
  for (size_t rolls = 1; rolls < hands->count; rolls++) {
    HandSums sums = hands->items[rolls];
    lua_createtable(L, 0, 2);
    set_number(L, "share", (double)sums.count / (double)all);
    set_number(L, "net", sums.count ? mean_of(sums.net, sums.count) : 0);
    lua_rawseti(L, -2, (lua_Integer)rolls);
  }
  lua_setfield(L, -2, "hands");
}

static void set_details(lua_State *L, Tally *tally) {
  lua_newtable(L);
  for (size_t i = 0; i < tally->bets.count; i++) {
    const NamedBet *bet = &tally->bets.items[i];
    if (bet->sums.wagered || bet->sums.net)
      set_bet(L, bet->name, mean_of(bet->sums.wagered, tally->sessions),
              mean_of(bet->sums.net, tally->sessions));
  }
  lua_setfield(L, -2, "bets");
  lua_newtable(L);
  set_number(L, "mean", set_distribution(L, tally, &tally->drawdowns, "fall"));
  lua_setfield(L, -2, "drawdown");
  set_hands(L, &tally->hands);
}

/* The figures of a result that come straight from the sums, and the edge's standard error. */
static int tally_method_figures(lua_State *L) {
  Tally *tally = check_tally(L, 1);
  if (!tally->sessions) fail(L, "the tally has no sessions");
  Summary summary = tally_summary(tally);
  lua_newtable(L);
  set_integer(L, "sessions", tally->sessions);
  double mean = set_distribution(L, tally, &tally->nets, "net");
  lua_newtable(L);
  set_number(L, "mean", mean);
  set_number(L, "sd", summary.sd);
  lua_setfield(L, -2, "net");
  lua_newtable(L);
  set_number(L, "mean", summary.edge);
  lua_setfield(L, -2, "edge");
  set_survival(L, tally);
  set_shares(L, tally);
  set_sums(L, tally, summary.net);
  set_warnings(L, &tally->warnings);
  if (tally->drawdowns.used) set_details(L, tally);
  lua_pushnumber(L, summary.edge_error);
  return 2;
}

void open_tally(lua_State *L) {
  static const luaL_Reg FUNCTIONS[] = {{"tally", core_tally}, {"merge", core_merge}, {NULL, NULL}};
  static const luaL_Reg METHODS[] = {{"text", tally_method_text},
                                     {"ranges", tally_method_ranges},
                                     {"figures", tally_method_figures},
                                     {"close", tally_close},
                                     {NULL, NULL}};
  set_functions(L, FUNCTIONS, PURE_NEVER);
  define_type(L, (TypeDefinition){TYPE_TALLY, .methods = METHODS, .close = tally_close});
}
