/* One session on the direct engine, with a ledger of every roll. */
#include "bind/run.h"

enum { LEDGER_LIMIT = 1000000 };

/* The argument is the result being built. It holds the refusals since the last roll. */
enum { RESULT = AT_ARGUMENT };

static void append(lua_State *L) { lua_rawseti(L, -2, (lua_Integer)lua_rawlen(L, -2) + 1); }

static void note_refusal(lua_State *L, Refusal refusal) {
  const Run *run = lua_touserdata(L, -1);
  lua_getiuservalue(L, -1, RUN_REPLAY);
  lua_getfield(L, -1, "refusals");
  lua_createtable(L, 0, 3);
  set_string(L, "code", REFUSAL_NAMES[refusal.code]);
  set_string(L, "bet", run->table.house->spots[refusal.spot].name);
  set_string(L, "message", refusal_text(run->table.house, refusal).text);
  append(L);
  lua_pop(L, 2);
}

static void open_entry(lua_State *L, const Run *run) {
  const Table *table = &run->table;
  if (table->rolls == LEDGER_LIMIT)
    fail(L, "a ledger holds at most %d rolls; set 'rolls' to replay only the first", LEDGER_LIMIT);
  lua_createtable(L, 0, 14);
  set_integer(L, "roll", table->rolls + 1), set_integer(L, "shooter", table->shooter);
  if (table->point) set_integer(L, "point", table->point);
  if (run->walker.session.ending != PLAYING)
    lua_pushboolean(L, true), lua_setfield(L, -2, "runout");
  lua_newtable(L);
  for (int i = 0; i < table->up_count; i++)
    set_money(L, table->house->spots[table->up[i]].name, table->bets[table->up[i]].amount);
  lua_setfield(L, -2, "bets");
  lua_getfield(L, RESULT, "refusals"), lua_setfield(L, -2, "refusals");
  lua_newtable(L), lua_setfield(L, RESULT, "refusals");
}

static void set_results(lua_State *L, const Table *table, const char *key, bool won) {
  lua_newtable(L);
  for (const Settlement *s = table->settled; s < table->settled + table->settled_count; s++) {
    if (won ? verdict_pays(s->verdict) : s->verdict == VERDICT_LOSE)
      set_money(L, table->house->spots[s->spot].name, won ? s->profit : -s->profit);
  }
  lua_setfield(L, -2, key);
}

static void close_entry(lua_State *L, const Table *table) {
  push_faces(L, table->last.thrown);
  lua_setfield(L, -4, "b"), lua_setfield(L, -3, "a"), lua_setfield(L, -2, "sum");
  set_string(L, "outcome", outcome_name(table->last.outcome));
  set_results(L, table, "won", true), set_results(L, table, "lost", false);
  set_money(L, "bankroll", table->cash), set_money(L, "worth", table_worth(table));
}

static void observe(void *self, bool settled) {
  const Run *run = self;
  lua_State *L = run->host.host.context;
  lua_getfield(L, RESULT, "ledger");
  if (settled) {
    lua_rawgeti(L, -1, run->table.rolls), close_entry(L, &run->table), lua_pop(L, 1);
  } else {
    open_entry(L, run), append(L);
  }
  lua_pop(L, 1);
}

static int replay(lua_State *L) {
  Run *run = run_enter(L);
  const Session *session = &run->walker.session;
  lua_pushvalue(L, RESULT), lua_setiuservalue(L, AT_RUN, RUN_REPLAY);
  run_play_directly(L, run, &run->walker.session, observe);
  lua_pushvalue(L, RESULT);
  set_money(L, "net", session->net), set_money(L, "wagered", session->wagered);
  set_money(L, "peak", session->peak), set_money(L, "trough", session->trough);
  set_integer(L, "rolls", session->rolls), set_string(L, "ended", ENDING_NAMES[session->ending]);
  return 1;
}

/* run:replay(the session's number, or 0 for a list of throws) */
int run_method_replay(lua_State *L) {
  int64_t session = luaL_checkinteger(L, 2);
  Run *run = run_enter(L);
  lua_newtable(L);
  lua_newtable(L), lua_setfield(L, -2, "ledger");
  lua_newtable(L), lua_setfield(L, -2, "refusals");
  lua_replace(L, RESULT);
  run->loan.on_refusal = note_refusal;
  run_seat_dice(run, session);
  if (run_protected(L, run, replay)) return 1;
  run->roll = run->table.rolls + 1;
  run_raise(L, run, session);
}
