/* Calls of real C functions that have no side effect, such as those of the string library.
 *
 * They never see a real table or function of the strategy's. They get a proxy, which hands each use
 * back to the evaluator, so whatever they read, write or call is checked like anything else. */
#include "evaluator/state.h"

#include <lauxlib.h>
#include <string.h>

void push_callback(Evaluator *e, lua_CFunction function, int more_upvalues) {
  lua_State *L = lua_of(e);
  lua_pushvalue(L, lua_upvalueindex(1));
  lua_pushlightuserdata(L, e);
  lua_rotate(L, -2 - more_upvalues, 2);
  lua_pushcclosure(L, function, 2 + more_upvalues);
}

bool push_twin(Evaluator *e, Value value) {
  lua_State *L = lua_of(e);
  value = pin(e, value);
  switch (value.tag) {
    case TAG_NIL: lua_pushnil(L); return true;
    case TAG_FALSE:
    case TAG_TRUE: lua_pushboolean(L, is_true(value)); return true;
    case TAG_INTEGER: lua_pushinteger(L, value.integer); return true;
    case TAG_FLOAT: lua_pushnumber(L, value.real); return true;
    case TAG_STRING: lua_pushlstring(L, value.string->text, value.string->length); return true;
    case TAG_UNWORDED: doubt_wording(e);
    case TAG_ROLL: e->binding.push_roll(L, roll_of(value)); return true;
    case TAG_SEAT: return false;
    default:
      if (!is_constant(value)) return false;
      push_anchor(e, value.object->anchor);
      return true;
  }
}

void push_real(Evaluator *e, Value value) {
  lua_State *L = lua_of(e);
  if (push_twin(e, value)) return;
  if (value.tag == TAG_BUILTIN) {
    push_anchor(e, ANCHOR_PASSING);
    lua_rawgeti(L, -1, value.builtin->object.anchor);
    lua_replace(L, -2);
    return;
  }
  push_anchor(e, ANCHOR_HOUSE);
  push_anchor(e, ANCHOR_OWNER);
  e->binding.push_seat(L, e->binding.access, e->table);
  e->real_seat = lua_touserdata(L, -1);
  lua_replace(L, -3);
  lua_pop(L, 1);
}

static int call_proxy(lua_State *L);

/* Each kind of proxy holds a pointer to its value. */
static void push_proxy(Evaluator *e, Value value) {
  lua_State *L = lua_of(e);
  if (value.tag < TAG_SEAT) {
    push_twin(e, value);
    return;
  }
  Value *held = allocate(e, &e->passing, sizeof *held);
  *held = value;
  if (is_function(value)) {
    lua_pushlightuserdata(L, held);
    push_callback(e, call_proxy, 1);
    return;
  }
  if (value.tag == TAG_MAP) {
    lua_createtable(L, 0, 1);
    lua_pushlightuserdata(L, held);
    lua_rawsetp(L, -2, e);
  } else {
    *(Value **)lua_newuserdatauv(L, sizeof(Value *), 0) = held;
  }
  push_anchor(e, value.tag == TAG_MAP ? ANCHOR_TABLE_PROXY : ANCHOR_OTHER_PROXY);
  lua_setmetatable(L, -2);
}

/* NULL if the value is no proxy. It may leave values on the stack. */
static const Value *held_by(Evaluator *e, int index) {
  lua_State *L = lua_of(e);
  if (lua_istable(L, index)) lua_rawgetp(L, index, e);
  if (lua_tocfunction(L, index) == call_proxy) lua_getupvalue(L, index, 3);
  if (lua_istable(L, index) || lua_tocfunction(L, index) == call_proxy)
    return lua_touserdata(L, -1);
  if (!lua_isuserdata(L, index) || !lua_getmetatable(L, index)) return NULL;
  push_anchor(e, ANCHOR_OTHER_PROXY);
  return lua_rawequal(L, -1, -2) ? *(Value **)lua_touserdata(L, index) : NULL;
}

/* Only this module returns tables: new ones, of plain data. */
static Value take_table(Evaluator *e, int index) {
  lua_State *L = lua_of(e);
  luaL_checkstack(L, LUA_MINSTACK, NULL);
  Map *map = new_map(e, 0, 0);
  for (lua_pushnil(L); lua_next(L, index); lua_pop(L, 1)) {
    Value key = take_value(e, lua_gettop(L) - 1);
    map_set(e, map, key, take_value(e, lua_gettop(L)));
  }
  map->has_history = false;
  return map_value(map);
}

static Value take_iterator(Evaluator *e, int index) {
  lua_State *L = lua_of(e);
  Builtin *builtin = allocate(e, &e->passing, sizeof *builtin);
  *builtin = (Builtin){.object.anchor = ++e->passing_anchors, .is_own = true};
  identify_builtin(e, index, builtin);
  push_anchor(e, ANCHOR_PASSING);
  lua_pushvalue(L, index);
  lua_rawseti(L, -2, builtin->object.anchor);
  return builtin_value(builtin);
}

Value take_value(Evaluator *e, int index) {
  lua_State *L = lua_of(e);
  int type = lua_type(L, index), top = lua_gettop(L);
  if (type == LUA_TSTRING)
    return string_value(new_string(e, lua_tostring(L, index), lua_rawlen(L, index)));
  if (type < LUA_TSTRING) return import(e, index, NULL);
  if (lua_touserdata(L, index) == e->real_seat && e->real_seat) return (Value){.tag = TAG_SEAT};
  const Value *held = held_by(e, index);
  Value value = held                        ? *held
                : type == LUA_TTABLE        ? take_table(e, index)
                : lua_iscfunction(L, index) ? take_iterator(e, index)
                                            : import(e, index, lasting_string(e, "t", 1));
  lua_settop(L, top);
  return value;
}

/* Each use of a proxy is a builtin, whose arguments are the real ones after the proxy's function,
 * if that is what it is. */
static int call_back(lua_State *L, Native *use, Value function) {
  Evaluator *e = evaluator_of_callback(L);
  int count = lua_gettop(L);
  Value *slot = e->top;
  e->in_callback = true;
  reserve_values(e, slot, count);
  *slot = function;
  for (int i = 1; i <= count; i++) slot[i] = take_value(e, i);
  e->top = slot + 1 + count;
  count = use(e, slot + 1, count);
  push_proxy(e, count ? *slot : NIL); /* no library function uses more than one result */
  e->top = slot;
  e->in_callback = false;
  return 1;
}

static int use_call(Evaluator *e, Value *arguments, int count) {
  return call_function(e, arguments - 1, count);
}

static int call_proxy(lua_State *L) {
  return call_back(L, use_call, *(Value *)lua_touserdata(L, lua_upvalueindex(3)));
}

/* The "function" is the metamethod's number. */
static int use_metamethod(Evaluator *e, Value *arguments, int count) {
  Value x = arguments[0], y = count > 1 ? arguments[1] : NIL;
  switch (arguments[-1].integer) {
    case EVENT_INDEX: return give(arguments, get_index(e, x, y));
    case EVENT_NEWINDEX: set_index(e, x, y, arguments[2]); return 0;
    case EVENT_LEN: return give(arguments, length_of(e, x));
    case EVENT_TOSTRING: return give(arguments, to_text(e, x));
    default: return give(arguments, boolean_value(compare(e, (Event)arguments[-1].integer, x, y)));
  }
}

static int proxy_metamethod(lua_State *L) {
  return call_back(L, use_metamethod, integer_value(lua_tointeger(L, lua_upvalueindex(3))));
}

void open_bridge(Evaluator *e) {
  static const Event EVENTS[] = {EVENT_LT,    EVENT_TOSTRING, EVENT_EQ,
                                 EVENT_INDEX, EVENT_NEWINDEX, EVENT_LEN};
  lua_State *L = lua_of(e);
  push_anchors(e);
  lua_newtable(L);
  lua_rawseti(L, -2, ANCHOR_PASSING);
  for (int anchor = ANCHOR_TABLE_PROXY; anchor <= ANCHOR_OTHER_PROXY; anchor++) {
    lua_newtable(L);
    for (int i = 0; i < (anchor == ANCHOR_TABLE_PROXY ? 6 : 2); i++) {
      lua_pushinteger(L, EVENTS[i]);
      push_callback(e, proxy_metamethod, 1);
      lua_setfield(L, -2, e->events[EVENTS[i]].string->text);
    }
    lua_rawseti(L, -2, anchor);
  }
  lua_pop(L, 1);
}

/* This module's functions take its own userdata as they are. */
static void push_argument(Evaluator *e, const Builtin *callee, Value value) {
  if (!callee->is_ours || value.tag < TAG_SEAT || value.tag == TAG_MAP || is_function(value)) {
    push_proxy(e, value);
    return;
  }
  if (value.tag == TAG_OPAQUE && callee->purity == PURE_ON_SEAT)
    doubt(e, "the strategy uses another craps table; it may use only its own t");
  if (value.tag == TAG_ROLL) e->table->turn.reads |= READS_ROLL;
  push_real(e, value);
}

/* The real error is on top. Its text lacks the caller's line, and the name by which Lua's library
 * was called, unless a C function called it. A proxy also hides the name of its value's type. */
static _Noreturn void throw_real_error(Evaluator *e, const Value *arguments, int count) {
  e->host->poll(e->host); /* it may have been Ctrl-C */
  bool is_ours = arguments[-1].builtin->is_ours;
  bool is_exact = is_ours || e->frame->builtins > 1;
  for (int i = 0; i < count; i++) {
    if (arguments[i].tag == TAG_OPAQUE && !is_ours) /* it may do what its proxy cannot */
      doubt(e, "the strategy gives a userdata to Lua's library; keep to plain tables");
    is_exact &= arguments[i].tag < TAG_SEAT || (is_ours && arguments[i].tag != TAG_MAP);
  }
  if (!is_exact) throw_unworded(e);
  if (e->protections && lua_type(lua_of(e), -1) != LUA_TSTRING)
    doubt(e, "the strategy catches an error in the rules of a bet");
  throw_value(e, e->protections ? locate(e, take_value(e, lua_gettop(lua_of(e))), 1) : NIL);
}

int call_real(Evaluator *e, Value *arguments, int count) {
  lua_State *L = lua_of(e);
  int top = lua_gettop(L);
  if (!lua_checkstack(L, count + LUA_MINSTACK)) doubt(e, "the strategy's calls nest too deeply");
  push_real(e, arguments[-1]);
  for (int i = 0; i < count; i++) push_argument(e, arguments[-1].builtin, arguments[i]);
  bool in_callback = e->in_callback;
  e->in_callback = false;
  int status = lua_pcall(L, count, LUA_MULTRET, 0);
  if (status != LUA_OK && (e->in_callback || status == LUA_ERRMEM)) lua_error(L);
  e->in_callback = in_callback;
  if (status != LUA_OK) throw_real_error(e, arguments, count);

  count = lua_gettop(L) - top;
  luaL_checkstack(L, LUA_MINSTACK, NULL);
  reserve_values(e, arguments, count);
  for (int i = 0; i < count; i++) arguments[i - 1] = take_value(e, top + 1 + i);
  lua_settop(L, top);
  e->fuel -= 8; /* about what it costs, in rounds of a loop */
  return count;
}

static bool are_plain(const Value *values, int count) {
  for (int i = 0; i < count; i++)
    if (values[i].tag > TAG_STRING) return false;
  return true;
}

int call_or_recall(Evaluator *e, Value *arguments, int count) {
  if (count >= RECALLED_VALUES || !are_plain(arguments, count))
    return call_real(e, arguments, count);
  if (!e->recalled) e->recalled = pool_resize(&e->pool, NULL, RECALLED_CALLS * sizeof(Recalled));
  Value *call = arguments - 1;
  uint64_t hash = 0;
  for (int i = 0; i <= count; i++) {
    if (i) call[i] = pin(e, call[i]);
    hash = (hash + call[i].bits + (call[i].bits >> 32)) * GOLDEN;
  }
  Recalled *known = &e->recalled[(hash >> 32) % RECALLED_CALLS];
  bool is_known = known->count == count;
  for (int i = 0; is_known && i <= count; i++) is_known = is_same(known->call[i], call[i]);
  if (is_known) {
    for (int i = 0; i < known->result_count; i++) assign(&call[i], known->results[i]);
    return known->result_count;
  }
  Recalled made = {.count = count};
  memcpy(made.call, call, (size_t)(count + 1) * sizeof *call);
  made.result_count = call_real(e, arguments, count);
  if (made.result_count > RECALLED_VALUES || !are_plain(call, made.result_count))
    return made.result_count;
  memcpy(made.results, call, (size_t)made.result_count * sizeof *call);
  *known = made;
  return made.result_count;
}
