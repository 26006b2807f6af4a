#include "bind/table.h"

#include <string.h>

typedef struct {
  Handle handle;
  Table table;
  Cents storage[];
} OwnTable;

/* User values. OWNER is the dice, or the lender. */
enum { NAMES = 1, HOUSE, OWNER };

void *push_handle(lua_State *L, size_t size, int house, int owner) {
  void *handle = new_object(L, TYPE_TABLE, size, OWNER);
  lua_getiuservalue(L, house, HOUSE_NAMES), lua_setiuservalue(L, -2, NAMES);
  lua_pushvalue(L, house), lua_setiuservalue(L, -2, HOUSE);
  lua_pushvalue(L, owner), lua_setiuservalue(L, -2, OWNER);
  return handle;
}

/* core.table(house, bankroll in cents, dice or nil) */
static int core_table(lua_State *L) {
  const House *house = check_object(L, 1, TYPE_HOUSE, "house");
  Cents bankroll = check_whole(L, 2, "bankroll", 0, BANKROLL_LIMIT);
  lua_settop(L, 3);
  Dice *dice = push_dice(L, 3);
  OwnTable *own = push_handle(L, sizeof *own + table_storage_size(house), 1, 4);
  own->handle = (Handle){.table = &own->table, .dice = dice};
  table_open(&own->table, house, own->storage, bankroll);
  return 1;
}

static inline Handle *check_handle(lua_State *L) {
  Handle *handle = context_of(L)->lent;
  if (handle && handle == lua_touserdata(L, 1)) return handle;
  handle = check_self(L, TYPE_TABLE);
  if (handle->loan && handle->loan->serial != handle->serial)
    fail(L, "this table's session is over: a strategy cannot keep t for later");
  return handle;
}

/* Pushes what the table on top holds for the name at `index`, and returns it less 1. */
static int look_up(lua_State *L, int index, const char *what) {
  lua_pushvalue(L, index);
  if (lua_rawget(L, -2) == LUA_TNUMBER) return (int)lua_tointeger(L, -1) - 1;
  if (lua_type(L, index) != LUA_TSTRING)
    fail(L, "the %s must be given by name, not as %s", what, push_shown(L, index));
  fail_unknown(L, what, index, -2);
}

int check_spot_name(lua_State *L, int index, int house) {
  lua_getiuservalue(L, house, HOUSE_NAMES);
  return look_up(L, index, "bet");
}

/* Every method starts here. Afterwards its arguments have fixed places, and it may push freely. */
static inline Handle *begin(lua_State *L, int arguments, const char *method) {
  Handle *handle = check_handle(L);
  if (lua_gettop(L) != arguments + 1) {
    check_no_more(L, arguments + 1, method);
    lua_settop(L, arguments + 1);
  }
  return handle;
}

static inline int check_spot(lua_State *L, const Handle *handle, int index) {
  int number = handle->loan ? names_find(L, &handle->loan->spots, index) : NO_NAME;
  if (number != NO_NAME) return number - 1;
  lua_getiuservalue(L, 1, NAMES);
  return look_up(L, index, "bet");
}

static int check_loaded_spot(lua_State *L, const Handle *handle, int index) {
  int spot = check_spot(L, handle, index);
  if (handle->table->house->spots[spot].machine) return spot;
  lua_getiuservalue(L, 1, HOUSE);
  load_spot(L, -1, spot);
  return spot;
}

/* The family named by argument 2, or -1 for all. */
static int check_family(lua_State *L) {
  if (lua_isnil(L, 2)) return -1;
  lua_getiuservalue(L, 1, HOUSE), lua_getiuservalue(L, -1, HOUSE_FAMILIES);
  return look_up(L, 2, "family of bets") + 1;
}

static bool in_family(const Table *table, int spot, int family) {
  return family < 0 || table->house->spots[spot].family == family;
}

static int answer(lua_State *L, const Handle *handle, Refusal refusal) {
  if (refusal.code == ACCEPTED) {
    lua_pushboolean(L, true);
    return 1;
  }
  Turn *turn = &handle->table->turn;
  RefusalText message = refusal_text(handle->table->house, refusal);
  if (!(turn->refused >> refusal.code & 1)) turn->refusals[refusal.code] = refusal;
  turn->refused |= 1U << refusal.code;
  const Loan *loan = handle->loan;
  if (loan && loan->on_refusal) lua_getiuservalue(L, 1, OWNER), loan->on_refusal(L, refusal);
  if (loan && loan->strict >> refusal.code & 1)
    fail(L, "%s ('%s' is an error unless it is left out of strict)", message.text,
         REFUSAL_NAMES[refusal.code]);
  lua_pushnil(L);
  lua_pushstring(L, message.text);
  lua_pushstring(L, REFUSAL_NAMES[refusal.code]);
  return 3;
}

static Cents check_total(lua_State *L, Cents total) {
  if (total > BET_LIMIT)
    fail(L, "the bet would come to %s, which is over the limit of %s", money_text(total).text,
         money_text(BET_LIMIT).text);
  return total;
}

static int method_bet(lua_State *L) {
  const Handle *handle = begin(L, 2, "bet");
  int spot = check_loaded_spot(L, handle, 2);
  return answer(L, handle, move_bet(handle->table, spot, check_money(L, 3, "amount", BET_LIMIT)));
}

static int method_press(lua_State *L) {
  const Handle *handle = begin(L, 2, "press");
  int spot = check_loaded_spot(L, handle, 2);
  Cents total = check_money(L, 3, "amount", BET_LIMIT) + handle->table->bets[spot].amount;
  return answer(L, handle, move_bet(handle->table, spot, check_total(L, total)));
}

static int method_take_down(lua_State *L) {
  const Handle *handle = begin(L, 1, "take_down");
  return answer(L, handle, move_bet(handle->table, check_spot(L, handle, 2), 0));
}

static int method_move(lua_State *L) {
  const Handle *handle = begin(L, 2, "move");
  Table *table = handle->table;
  int from = check_spot(L, handle, 2), to = check_loaded_spot(L, handle, 3);
  if (from != to) check_total(L, table->bets[from].amount + table->bets[to].amount);
  return answer(L, handle, move_across(table, from, to));
}

/* The name of a bet that travels stands for each bet that it has become. */
static int method_odds(lua_State *L) {
  const Handle *handle = begin(L, 2, "odds");
  Table *table = handle->table;
  int named = check_spot(L, handle, 2), flats[POINTS], count = 0;
  const Spot *spots = table->house->spots;
  bool takes_odds = false;
  Ratio ratio;
  const Ratio *multiple = check_multiple(L, 3, &ratio);
  for (int number = 0; number < (spots[named].number ? 1 : POINTS); number++) {
    int flat = number ? spots[named].travels[number] : named;
    if (flat == NO_SPOT || spots[flat].odds == NO_SPOT) continue;
    takes_odds = true;
    if (!table->bets[flat].amount) continue;
    Cents amount = move_odds_amount(table, flat, multiple);
    if (amount > BET_LIMIT && amount <= move_odds_amount(table, flat, NULL)) check_total(L, amount);
    flats[count++] = flat;
  }
  if (!takes_odds)
    fail(L, "'%s' takes no odds in this variant: name a bet that they go behind",
         spots[named].name);
  return answer(L, handle, move_odds(table, flats, count, multiple));
}

static int method_working(lua_State *L) {
  const Handle *handle = begin(L, 2, "working");
  int spot = check_spot(L, handle, 2);
  Call call = lua_toboolean(L, 3) ? CALL_ON : CALL_OFF;
  if (lua_type(L, 3) == LUA_TSTRING && !strcmp(lua_tostring(L, 3), "default"))
    call = CALL_DEFAULT;
  else if (!lua_isboolean(L, 3))
    fail_expected(L, "working", "true, false or \"default\"", 3);
  return answer(L, handle, move_call(handle->table, spot, call));
}

static int method_leave(lua_State *L) {
  const Handle *handle = begin(L, 0, "leave");
  if (!handle->loan) fail(L, "t:leave ends a session, so only a strategy can call it");
  handle->table->turn.left = true;
  lua_pushboolean(L, true);
  return 1;
}

static int method_roll(lua_State *L) {
  const Handle *handle = check_handle(L);
  if (handle->loan) fail(L, "a strategy cannot call t:roll: the session rolls when it returns");
  Throw thrown = check_throw(L);
  LuaHost host;
  open_host(&host, L);
  Dice dice = *handle->dice; /* so that a roll that fails uses none */
  table_roll(handle->table, thrown == THROW_NONE ? dice_throw(&dice) : thrown, &host.host);
  handle->table->wagered = 0;
  *handle->dice = dice;
  push_roll(L, handle->table->last);
  return 1;
}

static int method_amount(lua_State *L) {
  const Handle *handle = begin(L, 1, "amount");
  push_money(L, handle->table->bets[check_spot(L, handle, 2)].amount);
  return 1;
}

static int method_fit(lua_State *L) {
  const Handle *handle = begin(L, 2, "fit");
  int spot = check_loaded_spot(L, handle, 2);
  push_money(L, move_fit(handle->table, spot, check_money(L, 3, "amount", BOTTOMLESS)));
  return 1;
}

static const Settlement *check_settlement(lua_State *L, const char *method) {
  const Handle *handle = begin(L, 1, method);
  handle->table->turn.reads |= READ_RESULTS;
  return table_settlement(handle->table, check_spot(L, handle, 2));
}

static int method_won(lua_State *L) {
  const Settlement *result = check_settlement(L, "won");
  result &&verdict_pays(result->verdict) ? push_money(L, result->profit) : lua_pushnil(L);
  return 1;
}

static int method_lost(lua_State *L) {
  const Settlement *result = check_settlement(L, "lost");
  result && result->verdict == VERDICT_LOSE ? push_money(L, -result->profit) : lua_pushnil(L);
  return 1;
}

static int method_count(lua_State *L) {
  const Table *table = begin(L, 1, "count")->table;
  int family = check_family(L), count = 0;
  for (int i = 0; i < table->up_count; i++) count += in_family(table, table->up[i], family);
  lua_pushinteger(L, count);
  return 1;
}

typedef struct {
  int next, count;
  struct {
    const Spot *spot; /* the iterator keeps the house alive */
    Cents amount;
  } bets[];
} Snapshot;

static int next_bet(lua_State *L) {
  Snapshot *snapshot = lua_touserdata(L, lua_upvalueindex(1));
  if (snapshot->next == snapshot->count) return 0;
  const Spot *spot = snapshot->bets[snapshot->next].spot;
  lua_pushstring(L, spot->name);
  push_money(L, snapshot->bets[snapshot->next++].amount);
  spot->number ? lua_pushinteger(L, spot->number) : lua_pushnil(L);
  return 3;
}

static int method_bets(lua_State *L) {
  const Table *table = begin(L, 1, "bets")->table;
  int family = check_family(L), room = table->up_count;
  Snapshot *snapshot = lua_newuserdatauv(L, sizeof *snapshot + room * sizeof *snapshot->bets, 0);
  snapshot->next = snapshot->count = 0;
  for (int i = 0; i < least(room, table->up_count); i++) { /* a finalizer may just have bet */
    if (!in_family(table, table->up[i], family)) continue;
    snapshot->bets[snapshot->count].spot = &table->house->spots[table->up[i]];
    snapshot->bets[snapshot->count++].amount = table->bets[table->up[i]].amount;
  }
  lua_getiuservalue(L, 1, HOUSE);
  lua_pushcclosure(L, next_bet, 2);
  return 1;
}

/* In the order of TableField. */
static const char *const FIELDS[] = {
    "bankroll",      "worth",       "point", "rolls", "shooter", "new_shooter",
    "shooter_rolls", "shooter_net", "last",  "rules", NULL};

int push_table_field(lua_State *L, Table *table, TableField field) {
  static const unsigned READS[FIELD_RULES + 1] = {[FIELD_BANKROLL] = READ_MONEY,
                                                  [FIELD_WORTH] = READ_MONEY,
                                                  [FIELD_ROLLS] = READ_ROLLS,
                                                  [FIELD_SHOOTER] = READ_SHOOTER,
                                                  [FIELD_NEW_SHOOTER] = READ_SEVEN_OUT,
                                                  [FIELD_SHOOTER_ROLLS] = READ_SHOOTER_ROLLS,
                                                  [FIELD_SHOOTER_NET] = READ_SHOOTER_NET};
  table->turn.reads |= READS[field];
  switch (field) {
    case FIELD_BANKROLL: push_money(L, table->cash); break;
    case FIELD_WORTH: push_money(L, table_worth(table)); break;
    case FIELD_POINT: table->point ? lua_pushinteger(L, table->point) : lua_pushnil(L); break;
    case FIELD_ROLLS: lua_pushinteger(L, table->rolls); break;
    case FIELD_SHOOTER: lua_pushinteger(L, table->shooter); break;
    case FIELD_NEW_SHOOTER: lua_pushboolean(L, table_has_new_shooter(table)); break;
    case FIELD_SHOOTER_ROLLS: lua_pushinteger(L, table->shooter_rolls); break;
    case FIELD_SHOOTER_NET: push_money(L, table_worth(table) - table->shooter_start); break;
    case FIELD_LAST: table->rolls ? push_roll(L, table->last) : lua_pushnil(L); break;
    default: lua_getiuservalue(L, 1, HOUSE), lua_getiuservalue(L, -1, HOUSE_RULES);
  }
  return 1;
}

static int table_index(lua_State *L) {
  int field = find_field(L, TYPE_TABLE);
  if (field < 0) return 1; /* a method checks its table itself */
  return push_table_field(L, check_handle(L)->table, field);
}

void open_table(lua_State *L) {
  static const luaL_Reg FUNCTIONS[] = {{"table", core_table}, {NULL, NULL}};
  static const luaL_Reg METHODS[] = {
      {"bet", method_bet},     {"press", method_press}, {"take_down", method_take_down},
      {"move", method_move},   {"odds", method_odds},   {"working", method_working},
      {"leave", method_leave}, {"roll", method_roll},   {"amount", method_amount},
      {"fit", method_fit},     {"won", method_won},     {"lost", method_lost},
      {"count", method_count}, {"bets", method_bets},   {NULL, NULL}};
  set_functions(L, FUNCTIONS, CALL_UNSAFE);
  define_type(L, (TypeDefinition){TYPE_TABLE, FIELDS, table_index, METHODS, NULL, CALL_TABLE});
  allow_function(context_of(L), next_bet, CALL_ITERATOR);
  open_loan(L);
}
