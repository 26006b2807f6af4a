/* Turns a call of one of t's methods into the arguments of rules/methods.h, and its answer back. */
#include "bind/table.h"

#include "bind/machine.h"

#include <string.h>

void *push_handle(lua_State *L, size_t size, int house, int owner) {
  void *handle = new_object(L, TYPE_TABLE, size, size > sizeof(Handle) ? TABLE_NAME : TABLE_OWNER);
  lua_getiuservalue(L, house, HOUSE_NAMES);
  lua_setiuservalue(L, -2, TABLE_NAMES);
  keep_value(L, house, TABLE_HOUSE);
  keep_value(L, owner, TABLE_OWNER);
  return handle;
}

Handle *check_handle(lua_State *L) {
  Handle *handle = context_of(L)->running;
  if (handle && handle == lua_touserdata(L, 1)) return handle;
  handle = check_self(L, TYPE_TABLE);
  if (handle->access && handle->access->serial != handle->serial)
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
  lua_getiuservalue(L, house, HOUSE_SPOTS);
  return look_up(L, index, "bet");
}

static const Name *check_name(lua_State *L, const Handle *handle, int index, const char *what) {
  int number = handle->access ? names_find(L, &handle->access->spots, index) : NO_NAME;
  if (number != NO_NAME) return &handle->table->house->names.items[number - 1];
  /* For a mistaken name with a number in it, only spots are suggested. */
  if (lua_type(L, index) == LUA_TSTRING && strpbrk(lua_tostring(L, index), "0123456789")) {
    lua_getiuservalue(L, 1, TABLE_HOUSE);
    lua_getiuservalue(L, -1, HOUSE_SPOTS);
  } else {
    lua_getiuservalue(L, 1, TABLE_NAMES);
  }
  return &handle->table->house->names.items[look_up(L, index, what)];
}

static Call check_call(lua_State *L, int index) {
  if (lua_isboolean(L, index)) return lua_toboolean(L, index) ? CALL_ON : CALL_OFF;
  if (lua_type(L, index) != LUA_TSTRING || strcmp(lua_tostring(L, index), "default") != 0)
    fail_expected(L, "working", "true, false or \"default\"", index);
  return CALL_DEFAULT;
}

/* This and `call` are inlined into each method, where the parameters are constants. */
__attribute__((always_inline)) static inline Argument
check_argument(lua_State *L, const Handle *handle, int index, Parameter parameter) {
  Argument argument = {.multiple = {0, 0}};
  switch (parameter) {
    case TAKES_NOTHING: break;
    case TAKES_NAME: argument.name = check_name(L, handle, index, "bet"); break;
    case TAKES_MAYBE_NAME:
      argument.name = lua_isnil(L, index) ? NULL : check_name(L, handle, index, "family of bets");
      break;
    case TAKES_AMOUNT: argument.amount = check_money(L, index, "amount", BET_LIMIT); break;
    case TAKES_MAYBE_AMOUNT:
      argument.amount =
          lua_isnil(L, index) ? NO_AMOUNT : check_money(L, index, "amount", BET_LIMIT);
      break;
    case TAKES_ANY_AMOUNT: argument.amount = check_money(L, index, "amount", BOTTOMLESS); break;
    case TAKES_MAYBE_MULTIPLE: check_multiple(L, index, &argument.multiple); break;
    case TAKES_CALL: argument.call = check_call(L, index); break;
    case TAKES_FACE: argument.face = check_face(L, index); break;
  }
  return argument;
}

int push_refusal(lua_State *L, const House *house, Refusal refusal) {
  lua_pushnil(L);
  lua_pushstring(L, refusal_text(house, refusal).text);
  lua_pushstring(L, REFUSAL_NAMES[refusal.code]);
  return 3;
}

/* Tells the session of a move that the house has turned down. */
static void report_refusal(lua_State *L, const Handle *handle, Refusal refusal) {
  const Access *access = handle->access;
  if (access->on_refusal) {
    lua_getiuservalue(L, 1, TABLE_OWNER);
    access->on_refusal(L, refusal);
  }
  if (access->strict >> refusal.code & 1)
    fail(L, "%s ('%s' is an error unless it is left out of {strict})",
         refusal_text(handle->table->house, refusal).text, REFUSAL_NAMES[refusal.code]);
}

/* What an iterator goes through. Its second upvalue keeps the house alive. */
typedef struct {
  const House *house;
  bool of_results;
  int next, count;
  Listed items[];
} Snapshot;

static int next_listed(lua_State *L) {
  Snapshot *snapshot = lua_touserdata(L, lua_upvalueindex(1));
  if (snapshot->next == snapshot->count) return 0;
  const Spot *spots = snapshot->house->spots;
  Listed item = snapshot->items[snapshot->next++];
  lua_pushstring(L, spots[item.spot].name);
  if (snapshot->of_results) {
    lua_pushstring(L, VERDICT_WORDS[item.verdict]);
    push_money(L, item.amount);
    lua_pushstring(L, item.to == NO_SPOT ? NULL : spots[item.to].name);
    return 4;
  }
  push_money(L, item.amount);
  push_nonzero(L, spots[item.spot].number);
  return 3;
}

static void push_iterator(lua_State *L, const Table *table, const Name *name, bool of_results) {
  Listed items[SPOT_LIMIT]; /* listed before allocating, since a finalizer may bet */
  int count = (of_results ? table_list_results : table_list_bets)(table, name, items);
  Snapshot *snapshot = lua_newuserdatauv(L, sizeof *snapshot + count * sizeof *items, 0);
  *snapshot = (Snapshot){table->house, of_results, 0, count};
  memcpy(snapshot->items, items, count * sizeof *items);
  lua_getiuservalue(L, 1, TABLE_HOUSE);
  lua_pushcclosure(L, next_listed, 2);
}

/* False if the answer is no single plain value. */
static inline bool push_plain_answer(lua_State *L, const Answer *answer) {
  switch (answer->kind) {
    case ANSWER_NIL: lua_pushnil(L); return true;
    case ANSWER_BOOLEAN: lua_pushboolean(L, (int)answer->value); return true;
    case ANSWER_INTEGER: lua_pushinteger(L, answer->value); return true;
    case ANSWER_MONEY: push_money(L, answer->value); return true;
    default: return false;
  }
}

static int push_other_answer(lua_State *L, Handle *handle, const Answer *answer, Argument first) {
  const Table *table = handle->table;
  switch (answer->kind) {
    case ANSWER_RANGE:
      push_money(L, answer->value);
      push_money(L, answer->refusal.limit);
      return 2;
    case ANSWER_REFUSED:
      handle->refused = answer->refusal;
      if (handle->access) report_refusal(L, handle, answer->refusal);
      return push_refusal(L, table->house, answer->refusal);
    case ANSWER_WOULD_REFUSE: return push_refusal(L, table->house, answer->refusal);
    case ANSWER_CLOSED:
      push_refusal(L, table->house, answer->refusal);
      lua_pushboolean(L, false);
      lua_replace(L, -4);
      return 3;
    case ANSWER_STATE:
      lua_getiuservalue(L, 1, TABLE_HOUSE);
      push_state(L, -1, (int)answer->value, table->bets[answer->value].state);
      return 1;
    case ANSWER_BETS:
    case ANSWER_SETTLED:
      push_iterator(L, table, first.name, answer->kind == ANSWER_SETTLED);
      return 1;
    default: fail(L, "%s", refusal_text(table->house, answer->refusal).text);
  }
}

/* What a seat that has left cannot do. With no bets up, its other moves do nothing. */
static bool needs_seat(Method *method) {
  return method == method_bet || method == method_ensure || method == method_press ||
         method == method_can_bet;
}

__attribute__((always_inline)) static inline int call(lua_State *L, Method *method,
                                                      const char *name, Parameter takes_first,
                                                      Parameter takes_second) {
  Handle *handle = check_handle(L);
  int top = 1 + (takes_first != TAKES_NOTHING) + (takes_second != TAKES_NOTHING);
  if (lua_gettop(L) != top) {
    check_no_more(L, top, name);
    lua_settop(L, top);
  }
  if (method == method_leave && !handle->access) return seat_leave(L);
  Argument first = check_argument(L, handle, 2, takes_first);
  Argument second = check_argument(L, handle, 3, takes_second);
  for (;;) {
    if (needs_seat(method) && !handle->access) check_seated(L, handle);
    Answer answer = method(handle->table, first, second);
    if (push_plain_answer(L, &answer)) return 1;
    if (answer.kind != ANSWER_UNLOADED) return push_other_answer(L, handle, &answer, first);
    lua_getiuservalue(L, 1, TABLE_HOUSE);
    load_spot(L, -1, (int)answer.value);
    lua_pop(L, 1);
  }
}

#define DEFINE_CALL(name, first, second)                                                           \
  static int call_##name(lua_State *L) { return call(L, method_##name, #name, first, second); }
TABLE_METHODS(DEFINE_CALL)

int push_table_field(lua_State *L, Table *table, TableField field) {
  if (field == FIELD_RULES) {
    lua_getiuservalue(L, 1, TABLE_HOUSE);
    lua_getiuservalue(L, -1, HOUSE_RULES);
  } else if (field == FIELD_SEATS) {
    push_seats(L);
  } else if (field == FIELD_NAME) {
    lua_getiuservalue(L, 1, TABLE_NAME);
  } else {
    Answer answer = table_field(table, field);
    if (!push_plain_answer(L, &answer)) push_roll(L, table->last);
  }
  return 1;
}

static int table_index(lua_State *L) {
  int field = find_field(L, TYPE_TABLE);
  if (field < 0) return 1; /* a method checks its table itself */
  return push_table_field(L, check_handle(L)->table, field);
}

#define LIST_CALL(name, first, second) {#name, call_##name},

void open_table(lua_State *L) {
  static const luaL_Reg METHODS[] = {{"roll", seat_roll}, {"join", seat_join},
                                     {"copy", seat_copy}, {"buy_in", seat_buy_in},
                                     {"save", seat_save}, TABLE_METHODS(LIST_CALL){NULL, NULL}};
  define_type(
      L, (TypeDefinition){TYPE_TABLE, FIELD_NAMES, table_index, METHODS, .purity = PURE_ON_SEAT});
  allow_function(L, next_listed, PURE_IF_OWN);
  open_seats(L);
  open_place(L);
  open_strategy_table(L);
}
