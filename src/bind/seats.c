/* A program's own table: its seats, which share the dice and take every roll together.
 *
 * Allocating can run a finalizer, which may use the same table. So each function here makes what it
 * needs first, and only then reads the seats. */
#include "bind/table.h"

/* Far more than a real table holds, and few enough that a roll takes well under a frame. */
enum { SEAT_LIMIT = 1000 };

typedef struct {
  Handle handle;
  Table table;
  Cents storage[];
} Seat;

/* The metatable of a `t` holds what lua/craps/table/init.lua does for its methods. */
static const char HELPERS[] = "helpers";

void check_seated(lua_State *L, const Handle *handle) {
  if (!handle->dice) fail(L, "this seat has left the table");
}

/* Argument 1, for a method that a strategy cannot call. */
static Handle *check_seat(lua_State *L, const char *method) {
  Handle *handle = check_handle(L);
  if (handle->access) fail(L, "a strategy cannot call t:%s: its table is the session's", method);
  check_seated(L, handle);
  return handle;
}

Table *check_own_table(lua_State *L, int index) {
  const Handle *handle = check_object(L, index, TYPE_TABLE, "the table");
  if (handle->access) fail(L, "a strategy's t is the session's table, not one of your own");
  check_seated(L, handle);
  Table *table = handle->table;
  /* No strategy is to be warned of undoing a press that was not its own. */
  for (int i = 0; i < table->up_count; i++) {
    table->bets[table->up[i]].pressed_from = 0;
    table->bets[table->up[i]].pressed_earlier = false;
  }
  return table;
}

static int count_of(lua_State *L, int list) { return (int)lua_rawlen(L, list); }

/* The list keeps the seat alive. */
static Seat *seat_at(lua_State *L, int list, int place) {
  lua_rawgeti(L, list, place);
  Seat *seat = lua_touserdata(L, -1);
  lua_pop(L, 1);
  return seat;
}

/* The places on the stack of what a new seat needs. */
typedef struct {
  int house, dice, list, name;
} Setting;

/* Pushes the house, the dice and the list of argument 1. */
static Setting push_setting(lua_State *L, int name) {
  int top = lua_gettop(L);
  lua_getiuservalue(L, 1, TABLE_HOUSE);
  lua_getiuservalue(L, 1, TABLE_OWNER);
  lua_getiuservalue(L, 1, TABLE_SEATS);
  return (Setting){top + 1, top + 2, top + 3, name};
}

/* Pushes a new seat, which is last in the list. */
static Seat *push_seat(lua_State *L, Setting at, Cents bankroll) {
  const House *house = lua_touserdata(L, at.house);
  Seat *seat = push_handle(L, sizeof *seat + table_storage_size(house), at.house, at.dice);
  seat->handle = (Handle){.table = &seat->table, .dice = lua_touserdata(L, at.dice)};
  table_open(&seat->table, house, seat->storage, bankroll);
  keep_value(L, at.list, TABLE_SEATS);
  keep_value(L, at.name, TABLE_NAME);
  if (count_of(L, at.list) == SEAT_LIMIT)
    fail(L, "the table is full: the limit is %d seats", SEAT_LIMIT);
  lua_pushvalue(L, -1);
  lua_rawseti(L, at.list, count_of(L, at.list) + 1);
  return seat;
}

/* core.table(house, bankroll in cents, dice or nil, name) */
static int core_table(lua_State *L) {
  check_object(L, 1, TYPE_HOUSE, "house");
  Cents bankroll = check_whole(L, 2, "bankroll", 0, BANKROLL_LIMIT);
  lua_settop(L, 4);
  push_dice(L, 3);
  lua_newtable(L);
  push_seat(L, (Setting){.house = 1, .dice = 5, .list = 6, .name = 4}, bankroll);
  return 1;
}

/* core.join(seat, bankroll in cents, name) */
static int core_join(lua_State *L) {
  check_own_table(L, 1);
  Cents bankroll = check_whole(L, 2, "bankroll", 0, BANKROLL_LIMIT);
  lua_settop(L, 3);
  Setting at = push_setting(L, 3);
  Seat *seat = push_seat(L, at, bankroll);
  table_join(&seat->table, &seat_at(L, at.list, 1)->table);
  return 1;
}

/* core.last_refusal(seat): its pattern, subject, amount and limit, for the command to word. */
static int core_last_refusal(lua_State *L) {
  const Handle *handle = check_handle(L);
  lua_pushstring(L, refusal_pattern(handle->table->house, handle->refused));
  lua_pushstring(L, refusal_subject(handle->table->house, handle->refused));
  push_money(L, handle->refused.amount);
  push_money(L, handle->refused.limit);
  return 4;
}

/* core.is_off(seat, name): whether the next roll would pass that bet by. */
static int core_is_off(lua_State *L) {
  const Table *table = check_own_table(L, 1);
  lua_settop(L, 2);
  lua_getiuservalue(L, 1, TABLE_HOUSE);
  lua_pushboolean(L, !table_is_working(table, check_spot_name(L, 2, 3)));
  return 1;
}

/* core.table_setting(seat): its house and its dice. */
static int core_table_setting(lua_State *L) {
  check_own_table(L, 1);
  push_setting(L, 0);
  lua_pop(L, 1);
  return 2;
}

/* core.table_helpers(functions): `join`, `save` and `copy_dice`. */
static int core_table_helpers(lua_State *L) {
  lua_getiuservalue(L, CONTEXT, TYPE_TABLE + 1);
  lua_pushvalue(L, 1);
  lua_setfield(L, -2, HELPERS);
  return 0;
}

/* Replaces this many arguments on top with the helper's result. */
static int call_helper(lua_State *L, const char *name, int arguments) {
  luaL_getmetafield(L, 1, HELPERS);
  lua_getfield(L, -1, name);
  lua_remove(L, -2);
  lua_insert(L, -arguments - 1);
  lua_call(L, arguments, 1);
  return 1;
}

int seat_join(lua_State *L) {
  check_seat(L, "join");
  check_no_more(L, 2, "join");
  lua_settop(L, 2);
  return call_helper(L, "join", 2);
}

int seat_save(lua_State *L) {
  check_seat(L, "save");
  check_no_more(L, 1, "save");
  lua_settop(L, 1);
  return call_helper(L, "save", 1);
}

int seat_copy(lua_State *L) {
  const Handle *handle = check_seat(L, "copy");
  check_no_more(L, 1, "copy");
  lua_settop(L, 2); /* the place of the result */
  Setting from = push_setting(L, 0);
  lua_pushvalue(L, from.dice);
  call_helper(L, "copy_dice", 1);
  lua_newtable(L);
  /* In the loop, the old seat and then its name lie above the new dice and list. */
  Setting to = {from.house, .dice = from.list + 1, .list = from.list + 2, .name = from.list + 4};
  for (int place = 1; lua_rawgeti(L, from.list, place) != LUA_TNIL; place++) {
    const Seat *seat = lua_touserdata(L, -1);
    lua_getiuservalue(L, -1, TABLE_NAME);
    table_copy(&push_seat(L, to, 0)->table, &seat->table);
    if (&seat->handle == handle) lua_replace(L, 2);
    lua_settop(L, to.list);
  }
  lua_settop(L, 2);
  return 1;
}

int seat_roll(lua_State *L) {
  if (check_handle(L)->access)
    fail(L, "a strategy cannot call t:roll: the session rolls when it returns");
  Throw thrown = check_throw(L);
  LuaHost host;
  open_host(&host, L);
  const Handle *handle = check_seat(L, "roll");
  Dice dice; /* a copy, so that a roll that fails uses no throw */
  dice_copy(&dice, handle->dice);
  if (thrown == THROW_NONE) thrown = dice_throw(&dice);

  lua_getiuservalue(L, 1, TABLE_SEATS);
  int list = lua_gettop(L);
  int count = count_of(L, list);
  Roll roll = {0};
  for (int place = 1; place <= count; place++)
    roll = table_judge(&seat_at(L, list, place)->table, thrown, &host.host);
  for (int place = 1; place <= count; place++) {
    Table *table = &seat_at(L, list, place)->table;
    table_settle(table, roll);
    table->wagered = 0;
    table_begin_turn(table);
  }
  dice_copy(handle->dice, &dice);
  push_roll(L, roll);
  return 1;
}

int seat_buy_in(lua_State *L) {
  Table *table = check_seat(L, "buy_in")->table;
  check_no_more(L, 2, "buy_in");
  Cents amount = check_money(L, 2, "amount", BANKROLL_LIMIT);
  if (table_worth(table) + amount > BANKROLL_LIMIT)
    fail(L, "buying in for %s would take the seat's worth over the limit of %s",
         money_text(amount).text, money_text(BANKROLL_LIMIT).text);
  table->cash += amount;
  table->shooter_start += amount;
  lua_pushboolean(L, true);
  return 1;
}

int seat_leave(lua_State *L) {
  Handle *handle = check_seat(L, "leave");
  Table *table = handle->table;
  uint16_t spots[SPOT_LIMIT]; /* a copy, since taking a bet down changes `up` */
  for (int i = 0; i < table->up_count; i++) spots[i] = table->up[i];
  Refusal refusal = move_take_down(table, spots, table->up_count);
  if (refusal.code != ACCEPTED) return push_refusal(L, table->house, refusal);

  handle->dice = NULL;
  lua_getiuservalue(L, 1, TABLE_SEATS);
  int list = lua_gettop(L);
  int count = count_of(L, list);
  int place = 1;
  while (&seat_at(L, list, place)->handle != handle) place++;
  for (; place <= count; place++) {
    lua_rawgeti(L, list, place + 1);
    lua_rawseti(L, list, place);
  }
  lua_pushboolean(L, true);
  return 1;
}

void push_seats(lua_State *L) {
  lua_newtable(L);
  int copy = lua_gettop(L);
  if (lua_getiuservalue(L, 1, TABLE_SEATS) != LUA_TTABLE) { /* a strategy plays alone */
    lua_pushvalue(L, 1);
    lua_rawseti(L, copy, 1);
  } else {
    for (int place = 1; lua_rawgeti(L, copy + 1, place) != LUA_TNIL; place++)
      lua_rawseti(L, copy, place);
  }
  lua_settop(L, copy);
}

void open_seats(lua_State *L) {
  static const luaL_Reg FUNCTIONS[] = {{"table", core_table},
                                       {"join", core_join},
                                       {"table_setting", core_table_setting},
                                       {"last_refusal", core_last_refusal},
                                       {"is_off", core_is_off},
                                       {"table_helpers", core_table_helpers},
                                       {NULL, NULL}};
  set_functions(L, FUNCTIONS, PURE_NEVER);
  export_limit(L, "seats", SEAT_LIMIT);
}
