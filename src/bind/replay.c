/* One session on the direct engine, with a ledger of every roll. */
#include "bind/run.h"

#include "bind/tally.h"

/* The argument is the result being built. It holds the refusals since the last roll. */
enum { RESULT = AT_ARGUMENT };

static void note_refusal(lua_State *L, Refusal refusal) {
  const Run *run = lua_touserdata(L, -1);
  lua_getiuservalue(L, -1, RUN_REPLAY);
  lua_getfield(L, -1, "refusals");
  lua_createtable(L, 0, 3);
  set_string(L, "code", REFUSAL_NAMES[refusal.code]);
  set_string(L, "bet", refusal_subject(run->strategy.table.house, refusal));
  set_string(L, "message", refusal_text(run->strategy.table.house, refusal).text);
  append(L);
  lua_pop(L, 2);
}

static void open_entry(lua_State *L, const Run *run) {
  const Table *table = &run->strategy.table;
  const Play *play = &run->strategy.play;
  if (play_rolls(play) == LEDGER_LIMIT)
    fail(L, "a ledger holds at most %d rolls; set {stop_after} to replay only the first",
         LEDGER_LIMIT);
  lua_createtable(L, 0, 14);
  set_integer(L, "roll", play_rolls(play) + 1);
  set_integer(L, "shooter", table->shooter);
  if (run->limits.visits > 1) set_integer(L, "visit", run->limits.visits - play->limits.visits + 1);
  if (table->point) set_integer(L, "point", table->point);
  if (play->visit.ending != PLAYING) {
    set_flag(L, "runout", true);
  }
  lua_newtable(L);
  for (int i = 0; i < table->up_count; i++)
    set_money(L, table->house->spots[table->up[i]].name, table->bets[table->up[i]].amount);
  lua_setfield(L, -2, "bets");
  lua_getfield(L, RESULT, "refusals");
  lua_setfield(L, -2, "refusals");
  lua_newtable(L);
  lua_setfield(L, RESULT, "refusals");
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
  lua_setfield(L, -4, "b");
  lua_setfield(L, -3, "a");
  lua_setfield(L, -2, "sum");
  set_string(L, "outcome", outcome_name(table->last.outcome));
  set_results(L, table, "won", true);
  set_results(L, table, "lost", false);
  set_money(L, "bankroll", table->cash);
  set_money(L, "worth", table_worth(table));
}

static void observe(void *self, bool settled) {
  const Run *run = self;
  lua_State *L = run->strategy.host.host.context;
  lua_getfield(L, RESULT, "ledger");
  if (settled) {
    lua_rawgeti(L, -1, play_rolls(&run->strategy.play));
    close_entry(L, &run->strategy.table);
    lua_pop(L, 1);
  } else {
    open_entry(L, run);
    append(L);
  }
  lua_pop(L, 1);
}

static int replay(lua_State *L) {
  Run *run = run_enter(L);
  Refusal first[REFUSAL_CODES];
  Warnings warnings = {0};
  Play play = {.first = first, .warnings = &warnings};
  const Session *session = &play.trip;
  lua_pushvalue(L, RESULT);
  lua_setiuservalue(L, AT_RUN, RUN_REPLAY);
  run_play_directly(L, run, &play, observe);
  lua_pushvalue(L, RESULT);
  set_money(L, "net", session->net);
  set_money(L, "wagered", session->wagered);
  set_money(L, "peak", session->peak);
  set_money(L, "trough", session->trough);
  set_integer(L, "rolls", session->rolls);
  set_string(L, "ended", ENDING_NAMES[session->ending]);
  set_warnings(L, &warnings);
  return 1;
}

/* Leaves the run's dice with no more than so many throws. */
static void cut_dice(lua_State *L, Run *run, size_t most_throws) {
  Throw *throws = lua_newuserdatauv(L, most_throws, 0);
  size_t count = 0;
  while (count < most_throws && !dice_are_spent(&run->dice))
    throws[count++] = dice_throw(&run->dice);
  dice_list(&run->dice, throws, count);
  lua_setiuservalue(L, AT_RUN, RUN_DICE);
}

/* run:replay(the session's number, or 0 for a list of throws; the most rolls, or nil) */
int run_method_replay(lua_State *L) {
  int64_t session = luaL_checkinteger(L, 2);
  int64_t stop_after = lua_isnoneornil(L, 3) ? 0 : check_whole(L, 3, "stop_after", 1, LEDGER_LIMIT);
  Run *run = run_enter(L);
  lua_newtable(L);
  lua_newtable(L);
  lua_setfield(L, -2, "ledger");
  lua_newtable(L);
  lua_setfield(L, -2, "refusals");
  lua_replace(L, RESULT);
  run->strategy.access.on_refusal = note_refusal;
  run_seat_dice(run, session);
  if (stop_after) cut_dice(L, run, (size_t)stop_after);
  if (run_protected(L, run, replay)) return 1;
  fail_in_play(L, session, play_rolls(&run->strategy.play) + 1, run->engine.seed);
}
