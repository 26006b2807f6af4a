/* A seat as plain data, for lua/craps/table/ to save and restore. Money is in cents. */
#include "bind/table.h"

#include "rules/possible.h"

#include <string.h>

/* Counters stay far enough under 2^63 to go on counting. */
#define COUNT_LIMIT (INT64_C(1) << 62)

static const char *const CALL_WORDS[] = {[CALL_ON] = "on", [CALL_OFF] = "off"};

/* core.get_hand(seat): all that the seats of a table share, but for the dice. */
static int core_get_hand(lua_State *L) {
  const Table *table = check_own_table(L, 1);
  lua_newtable(L);
  set_integer(L, "point", table->point);
  set_integer(L, "rolls", table->rolls);
  set_integer(L, "shooter", table->shooter);
  set_integer(L, "shooter_rolls", table->shooter_rolls);
  if (!table->rolls) return 1;
  set_integer(L, "last", table->last.thrown);
  set_integer(L, "last_point", table->last.point);
  return 1;
}

/* core.get_place(seat): all that is the seat's own. */
static int core_get_place(lua_State *L) {
  const Table *table = check_own_table(L, 1);
  const Spot *spots = table->house->spots;
  lua_newtable(L);
  set_integer(L, "cash", table->cash);
  set_integer(L, "shooter_net", table_worth(table) - table->shooter_start);
  lua_newtable(L);
  for (int i = 0; i < table->up_count; i++) {
    int spot = table->up[i];
    Bet bet = table->bets[spot];
    lua_newtable(L);
    set_string(L, "name", spots[spot].name);
    set_integer(L, "amount", bet.amount);
    set_integer(L, "state", bet.state);
    set_string(L, "call", CALL_WORDS[bet.call]);
    set_flag(L, "locked", bet.locked);
    append(L);
  }
  lua_setfield(L, -2, "bets");
  lua_newtable(L);
  for (int i = 0; i < table->settled_count; i++) {
    Settlement result = table->settled[i];
    const Spot *spot = &spots[result.spot];
    if (result.verdict == VERDICT_STAY) continue;
    lua_newtable(L);
    set_string(L, "name", spot->name);
    set_integer(L, "stake", result.stake);
    set_string(L, "verdict", VERDICT_WORDS[result.verdict]);
    set_integer(L, "profit", result.profit);
    if (result.verdict == VERDICT_TRAVEL)
      set_string(L, "to", spots[spot->travels[result.next]].name);
    append(L);
  }
  lua_setfield(L, -2, "results");
  return 1;
}

/* The stack of core.set_place. */
enum { SEAT = 1, HAND, PLACE, HOUSE };

static int64_t get_within(lua_State *L, int index, const char *key, int64_t low, int64_t high) {
  int64_t value = get_integer(L, index, key, 0);
  if (value < low || value > high) fail(L, "its %s is out of range", key);
  return value;
}

/* The place in `words` of a field of the table on top; 0 if it is none of them. */
static int get_word(lua_State *L, const char *key, const char *const *words, int count) {
  const char *word = lua_getfield(L, -1, key) == LUA_TSTRING ? lua_tostring(L, -1) : "";
  while (--count && strcmp(words[count], word) != 0) continue;
  lua_pop(L, 1);
  return count;
}

/* The spot that a field of the table on top names, with its machine; NO_SPOT for nil. */
static int get_spot(lua_State *L, const char *key) {
  int top = lua_gettop(L);
  int spot = lua_getfield(L, top, key) == LUA_TNIL ? NO_SPOT : check_spot_name(L, top + 1, HOUSE);
  if (spot != NO_SPOT) load_spot(L, HOUSE, spot);
  lua_settop(L, top);
  return spot;
}

static int get_point(lua_State *L, const Line *line, const char *key) {
  int64_t point = get_integer(L, HAND, key, 0);
  if (point < 0 || point >= POINTS || !line_has_point(line, (int)point))
    fail(L, "%lld is never the point", (long long)point);
  return (int)point;
}

static void set_hand(lua_State *L, Table *table) {
  const Line *line = &table->house->line;
  table->point = get_point(L, line, "point");
  table->rolls = get_within(L, HAND, "rolls", 0, COUNT_LIMIT);
  table->shooter = get_within(L, HAND, "shooter", 1, COUNT_LIMIT);
  table->shooter_rolls = get_within(L, HAND, "shooter_rolls", 0, COUNT_LIMIT);
  int64_t last = get_integer(L, HAND, "last", THROW_NONE);
  if (!table->rolls != (last == THROW_NONE)) fail(L, "its last roll disagrees with its rolls");
  LuaHost host;
  open_host(&host, L);
  if (table->rolls)
    table->last = line_throw(line, get_point(L, line, "last_point"), (Throw)last, &host.host);
  const char *flaw = hand_flaw(table);
  if (flaw) fail(L, "%s", flaw);
}

/* The bet is on top. It is paid for out of the cash, which is then made good. */
static void set_bet(lua_State *L, Table *table) {
  int spot = get_spot(L, "name");
  const char *name = table->house->spots[spot].name;
  Cents amount = get_integer(L, -1, "amount", 0);
  if (table->bets[spot].amount) fail(L, "%s is bet twice", name);
  if (amount <= 0 || amount > MONEY_LIMIT - table_worth(table))
    fail(L, "the amount on %s is out of range", name);
  table_put(table, spot, amount);
  table->cash += amount;
  table->bets[spot].state = (uint16_t)get_within(L, -1, "state", 0, STATE_LIMIT - 1);
  table->bets[spot].call = (uint8_t)get_word(L, "call", CALL_WORDS, CALL_OFF + 1);
  table->bets[spot].locked = get_flag(L, -1, "locked");
}

/* The result is on top. Results are kept in the order of their spots. */
static void set_result(lua_State *L, Table *table) {
  Settlement result = {.spot = (uint16_t)get_spot(L, "name"),
                       .stake = get_within(L, -1, "stake", 1, MONEY_LIMIT),
                       .profit = get_within(L, -1, "profit", -MONEY_LIMIT, MONEY_LIMIT),
                       .verdict = (uint8_t)get_word(L, "verdict", VERDICT_WORDS, VERDICT_PUSH + 1)};
  const char *name = table->house->spots[result.spot].name;
  if (result.verdict == VERDICT_STAY) fail(L, "%s has no verdict", name);
  if (table_settlement(table, result.spot)) fail(L, "%s is settled twice", name);
  const char *flaw = result_flaw(table, &result, get_spot(L, "to"));
  if (flaw) fail(L, "%s %s", name, flaw);
  int at = table->settled_count++;
  for (; at && table->settled[at - 1].spot > result.spot; at--)
    table->settled[at] = table->settled[at - 1];
  table->settled[at] = result;
}

static void set_each(lua_State *L, Table *table, const char *key, void set(lua_State *, Table *)) {
  lua_getfield(L, PLACE, key);
  for (int i = 1; lua_rawgeti(L, HOUSE + 1, i) == LUA_TTABLE; i++) {
    set(L, table);
    lua_pop(L, 1);
  }
  lua_settop(L, HOUSE);
}

/* core.set_place(a new seat, hand, place). It raises if no play leads there, and then the seat must
 * be thrown away. */
static int core_set_place(lua_State *L) {
  Table *table = check_own_table(L, SEAT);
  lua_settop(L, PLACE);
  lua_getiuservalue(L, SEAT, TABLE_HOUSE);
  set_hand(L, table);
  table->cash = get_within(L, PLACE, "cash", 0, MONEY_LIMIT);
  set_each(L, table, "bets", set_bet);
  set_each(L, table, "results", set_result);
  for (int i = 0; i < table->up_count; i++) {
    const char *flaw = bet_flaw(table, table->up[i]);
    if (flaw) fail(L, "%s %s", table->house->spots[table->up[i]].name, flaw);
  }
  Cents worth = table_worth(table);
  /* Only commission moves it before a shooter's first roll. */
  Cents most_won = table->shooter_rolls ? worth : 0;
  table->shooter_start = worth - get_within(L, PLACE, "shooter_net", worth - MONEY_LIMIT, most_won);
  return 0;
}

void open_place(lua_State *L) {
  static const luaL_Reg FUNCTIONS[] = {{"get_hand", core_get_hand},
                                       {"get_place", core_get_place},
                                       {"set_place", core_set_place},
                                       {NULL, NULL}};
  set_functions(L, FUNCTIONS, PURE_NEVER);
}
