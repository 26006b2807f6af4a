/* Which C functions a strategy may call, and the basic ones, which the evaluator does itself. */
#include "evaluator/evaluator.h"
#include "evaluator/state.h"

#include <lauxlib.h>
#include <lualib.h>
#include <string.h>

static Value argument(Evaluator *e, const Value *arguments, int count, int place) {
  if (place >= count) throw_unworded(e);
  return arguments[place];
}

static Map *map_argument(Evaluator *e, const Value *arguments, int count) {
  if (!count || arguments[0].tag != TAG_MAP) throw_unworded(e);
  return arguments[0].map;
}

/* Gives the arguments from this one on. */
static int give_from(Value *arguments, int count, int first) {
  memmove(arguments - 1, arguments + first, (size_t)(count - first) * sizeof *arguments);
  return count - first;
}

static int call_assert(Evaluator *e, Value *arguments, int count) {
  if (is_true(argument(e, arguments, count, 0))) return give_from(arguments, count, 0);
  static const char USUAL[] = "assertion failed!";
  Value message = count > 1 ? arguments[1] : string_value(new_string(e, USUAL, sizeof USUAL - 1));
  if (!message.tag && !ERRORS_CAN_BE_NIL) message = UNWORDED;
  throw_value(e, is_text(message) ? locate(e, message, 1) : message);
}

static int call_error(Evaluator *e, Value *arguments, int count) {
  Value error = count ? arguments[0] : NIL;
  Value level = count > 1 && arguments[1].tag ? map_key(e, arguments[1]) : integer_value(1);
  if (level.tag != TAG_INTEGER || level.integer != (int)level.integer)
    doubt(e, "the strategy gives error a level that is no small integer");
  if (!error.tag && !ERRORS_CAN_BE_NIL) error = UNWORDED;
  throw_value(e, is_text(error) && level.integer > 0 ? locate(e, error, level.integer) : error);
}

static int call_pcall(Evaluator *e, Value *arguments, int count) {
  Value handler = NIL;
  argument(e, arguments, count, 0);
  if (arguments[-1].builtin->variant) {
    handler = argument(e, arguments, count, 1);
    if (!is_function(handler)) throw_unworded(e);
    memmove(arguments + 1, arguments + 2, (size_t)(--count - 1) * sizeof *arguments);
  }
  count = call_protected(e, arguments, count - 1, handler);
  give(arguments, boolean_value(count >= 0));
  if (count < 0) arguments[0] = !e->error.tag && !ERRORS_CAN_BE_NIL ? UNWORDED : e->error;
  return count < 0 ? 2 : count + 1;
}

static int call_select(Evaluator *e, Value *arguments, int count) {
  Value which = count ? pin(e, arguments[0]) : NIL;
  if (which.tag == TAG_STRING && which.string->text[0] == '#')
    return give(arguments, integer_value(count - 1));
  if (which.tag != TAG_INTEGER || which.integer <= 0) return call_real(e, arguments, count);
  return give_from(arguments, count, (int)least(which.integer, count));
}

static int call_type(Evaluator *e, Value *arguments, int count) {
  int type = lua_type_of(argument(e, arguments, count, 0));
  return give(arguments, e->type_names[type]);
}

static int call_tostring(Evaluator *e, Value *arguments, int count) {
  return give(arguments, to_text(e, argument(e, arguments, count, 0)));
}

static int call_tonumber(Evaluator *e, Value *arguments, int count) {
  if (count == 1 && is_number(arguments[0])) return give(arguments, arguments[0]);
  return call_or_recall(e, arguments, count);
}

/* A proxy would give an address of its own. */
static int call_format(Evaluator *e, Value *arguments, int count) {
  const String *format = count && arguments[0].tag == TAG_STRING ? arguments[0].string : NULL;
  for (uint32_t at = 0, place = 1; format && at < format->length && (int)place < count; at++) {
    if (format->text[at] != '%' || format->text[++at] == '%') continue;
    at += (uint32_t)strspn(format->text + at, "-+ #.0123456789");
    Value value = arguments[place++];
    if (format->text[at] == 'p' || (format->text[at] == 's' && is_function(value)))
      doubt_address(e, value);
  }
  return call_or_recall(e, arguments, count);
}

static int call_next(Evaluator *e, Value *arguments, int count) {
  Map *map = map_argument(e, arguments, count);
  Value key = count > 1 ? pin(e, arguments[1]) : NIL;
  if (key.tag == TAG_ROLL) e->table->turn.reads |= READS_ROLL;
  const Entry *entry = map_next(e, map, key, arguments[-1].builtin->variant);
  if (!entry) return give(arguments, NIL);
  assign(&arguments[-1], entry->key);
  assign(&arguments[0], entry->value);
  return 2;
}

static int call_pairs(Evaluator *e, Value *arguments, int count) {
  Value object = argument(e, arguments, count, 0), *results = arguments - 1;
  Value handler = metamethod(e, object, EVENT_PAIRS);
  Value next = results->builtin->variant ? e->sorted_next : e->next;
  if (results->builtin->variant && !handler.tag && object.tag == TAG_MAP &&
      has_mixed_keys(e, object.map))
    next = e->mixed_next;
  assign(results, handler.tag ? handler : next);
  count = handler.tag ? call_function(e, results, 1) : 2;
  for (; count < PAIRS_RESULTS; count++) assign(&results[count], NIL);
  return PAIRS_RESULTS;
}

static int call_ipairs(Evaluator *e, Value *arguments, int count) {
  argument(e, arguments, count, 0);
  assign(&arguments[-1], e->ipairs_next);
  assign(&arguments[1], integer_value(0));
  return 3;
}

static int call_ipairs_next(Evaluator *e, Value *arguments, int count) {
  if (count < 2 || arguments[1].tag != TAG_INTEGER)
    doubt(e, "the strategy gives the iterator of ipairs a key that is no integer");
  Value key = {.bits = arguments[1].bits + 1, .tag = TAG_INTEGER};
  Value value = get_index(e, arguments[0], key);
  if (!value.tag) return give(arguments, NIL);
  arguments[-1] = key;
  arguments[0] = value;
  return 2;
}

static int call_rawequal(Evaluator *e, Value *arguments, int count) {
  Value second = argument(e, arguments, count, 1);
  return give(arguments, boolean_value(raw_equal(e, arguments[0], second)));
}

static int call_rawlen(Evaluator *e, Value *arguments, int count) {
  if (count && is_text(arguments[0])) return give(arguments, length_of(e, arguments[0]));
  return give(arguments, integer_value(map_length(e, map_argument(e, arguments, count))));
}

static int call_rawget(Evaluator *e, Value *arguments, int count) {
  Map *map = map_argument(e, arguments, count);
  return give(arguments, map_get(e, map, map_key(e, argument(e, arguments, count, 1))));
}

static int call_rawset(Evaluator *e, Value *arguments, int count) {
  Map *map = map_argument(e, arguments, count);
  Value value = argument(e, arguments, count, 2);
  map_set(e, map, map_key(e, arguments[1]), value);
  return give(arguments, arguments[0]);
}

static int call_getmetatable(Evaluator *e, Value *arguments, int count) {
  Map *metatable = metatable_of(e, argument(e, arguments, count, 0));
  if (!metatable) return give(arguments, NIL);
  Value shown = map_get(e, metatable, e->events[EVENT_METATABLE]);
  return give(arguments, shown.tag ? shown : map_value(metatable));
}

static int call_setmetatable(Evaluator *e, Value *arguments, int count) {
  Map *map = map_argument(e, arguments, count);
  Value given = argument(e, arguments, count, 1);
  if ((given.tag && given.tag != TAG_MAP) || metamethod(e, arguments[0], EVENT_METATABLE).tag)
    throw_unworded(e);
  if (given.tag && (map_get(e, given.map, e->events[EVENT_GC]).tag ||
                    map_get(e, given.map, e->events[EVENT_MODE]).tag))
    doubt(e, "the strategy makes a weak table or one with a finalizer; keep to plain tables");
  if (map->object.anchor)
    note_write(e, NULL, map, NIL, map->metatable ? map_value(map->metatable) : NIL);
  map->metatable = given.map;
  return give(arguments, arguments[0]);
}

Value pack_values(Evaluator *e, const Value *values, int count) {
  Map *map = new_map(e, (uint32_t)count, 1);
  map_set_list(e, map, 0, values, (uint32_t)count);
  map_set(e, map, e->letter_n, integer_value(count));
  return map_value(map);
}

static int call_pack(Evaluator *e, Value *arguments, int count) {
  return give(arguments, pack_values(e, arguments, count));
}

/* The name of the real function on top, such as "math.random". */
static const char *name_of(Evaluator *e, const Value *arguments, int count) {
  static const char *const LIBRARIES[] = {"_G", "math", "io", "os", "coroutine", "debug", "craps"};
  lua_State *L = lua_of(e);
  int function = lua_gettop(L);
  lua_getfield(L, LUA_REGISTRYINDEX, LUA_LOADED_TABLE);
  for (size_t i = 0; i < sizeof LIBRARIES / sizeof *LIBRARIES; i++, lua_settop(L, function + 1)) {
    if (lua_getfield(L, -1, LIBRARIES[i]) != LUA_TTABLE) continue;
    for (lua_pushnil(L); lua_next(L, -2); lua_pop(L, 1)) {
      if (lua_type(L, -2) != LUA_TSTRING || lua_tocfunction(L, -1) != lua_tocfunction(L, function))
        continue;
      return i ? lua_pushfstring(L, "%s.%s", LIBRARIES[i], lua_tostring(L, -2))
               : lua_tostring(L, -2);
    }
  }
  if (count && arguments[0].tag == TAG_OPAQUE && push_twin(e, arguments[0]) &&
      luaL_getmetafield(L, -1, "__name") == LUA_TSTRING)
    return lua_pushfstring(L, "a method of a %s", lua_tostring(L, -1));
  const String *label = arguments[-1].builtin->object.label;
  return lua_pushfstring(L, "a C function in %s", label ? label->text : "a constant");
}

static int call_unsafe(Evaluator *e, Value *arguments, int count) {
  /* A probe goes on past print and the like, with an answer that would do for math.random. */
  if (e->is_probing) return give(arguments, count ? arguments[0] : float_value(0.5));
  if (arguments[-1].builtin->purity == PURE_IF_OWN)
    doubt(e, "the strategy uses an iterator made outside it; make it inside");
  push_real(e, arguments[-1]);
  doubt(e,
        "the strategy calls %s; to be compiled it may use only t, its memory, constants, and "
        "the string, table and math libraries without math.random",
        name_of(e, arguments, count));
}

/* The functions that LIBRARY names. Real Lua runs all its others. */
enum {
  KNOWN_ITERATOR = 1,
  KNOWN_NEXT,
  KNOWN_IPAIRS_NEXT,
  KNOWN_SORTED_NEXT,
  KNOWN_MIXED_NEXT,
  KNOWN_SORTED_PAIRS,
  KNOWN_PAIRS
};
static const struct {
  const char *name;
  Native *call;
  int variant;
} KNOWN[] = {{"", call_or_recall, 0},
             [KNOWN_ITERATOR] = {"gmatch_next", call_real, 0},
             [KNOWN_NEXT] = {"next", call_next, SORT_NONE},
             [KNOWN_IPAIRS_NEXT] = {"ipairs_next", call_ipairs_next, 0},
             [KNOWN_SORTED_NEXT] = {"sorted_next", call_next, SORT_STRINGS},
             [KNOWN_MIXED_NEXT] = {"mixed_next", call_next, SORT_MIXED},
             [KNOWN_SORTED_PAIRS] = {"sorted_pairs", call_pairs, true},
             [KNOWN_PAIRS] = {"pairs", call_pairs, false},
             {"ipairs", call_ipairs, 0},
             {"assert", call_assert, 0},
             {"error", call_error, 0},
             {"pcall", call_pcall, false},
             {"xpcall", call_pcall, true},
             {"select", call_select, 0},
             {"type", call_type, 0},
             {"tostring", call_tostring, 0},
             {"tonumber", call_tonumber, 0},
             {"rawequal", call_rawequal, 0},
             {"rawlen", call_rawlen, 0},
             {"rawget", call_rawget, 0},
             {"rawset", call_rawset, 0},
             {"getmetatable", call_getmetatable, 0},
             {"setmetatable", call_setmetatable, 0},
             {"string.format", call_format, 0},
             {"math.abs", call_abs, 0},
             {"math.floor", call_round, false},
             {"math.ceil", call_round, true},
             {"math.min", call_extreme, false},
             {"math.max", call_extreme, true},
             {"table.insert", call_insert, 0},
             {"table.remove", call_remove, 0},
             {"table.unpack", call_unpack, 0},
             {"table.sort", call_sort, 0},
             {"table.pack", call_pack, 0}};

/* The safe functions by name. It is run in a new state, since a program may have replaced those in
 * its own. */
static const char LIBRARY[] =
    "local safe = { gmatch_next = string.gmatch('', ''), ipairs_next = ipairs {}, "
    "  utf8.codes '', (utf8.codes('', true)) } "
    "for name in ('assert error getmetatable ipairs next pairs pcall rawequal rawget rawlen rawset "
    "  select setmetatable tonumber tostring type xpcall'):gmatch '%S+' do safe[name] = _G[name] "
    "end "
    "for prefix, library in pairs { string = string, table = table, math = math, utf8 = utf8, "
    "  metatable = getmetatable '' } do "
    "  for name, f in pairs(library) do safe[prefix .. '.' .. name] = f end "
    "end "
    "safe['math.random'], safe['math.randomseed'], safe['string.dump'] = nil "
    "return safe";

enum { SAFE_LIMIT = 160 };

typedef struct {
  int count;
  struct {
    lua_CFunction function;
    int known;
  } items[SAFE_LIMIT];
} SafeList;

static int list_safe_functions(lua_State *L) {
  SafeList *list = lua_touserdata(L, 1);
  luaL_openlibs(L);
  if (luaL_loadstring(L, LIBRARY) != LUA_OK) lua_error(L);
  lua_call(L, 0, 1);
  lua_pushcfunction(L, sorted_next);
  lua_setfield(L, -2, KNOWN[KNOWN_SORTED_NEXT].name);
  lua_pushcfunction(L, mixed_next);
  lua_setfield(L, -2, KNOWN[KNOWN_MIXED_NEXT].name);
  lua_pushcfunction(L, sorted_pairs);
  lua_setfield(L, -2, KNOWN[KNOWN_SORTED_PAIRS].name);
  for (lua_pushnil(L); lua_next(L, -2) && list->count < SAFE_LIMIT; lua_pop(L, 1)) {
    if (!lua_iscfunction(L, -1)) continue;
    int known = lua_type(L, -2) == LUA_TSTRING ? sizeof KNOWN / sizeof *KNOWN - 1 : 0;
    while (known && strcmp(KNOWN[known].name, lua_tostring(L, -2)) != 0) known--;
    list->items[list->count].function = lua_tocfunction(L, -1);
    list->items[list->count++].known = known;
  }
  return 0;
}

/* The registry keeps a table from each safe function to its place in KNOWN, and back. */
static void push_safe_functions(lua_State *L) {
  if (lua_rawgetp(L, LUA_REGISTRYINDEX, KNOWN) == LUA_TTABLE) return;
  lua_pop(L, 1);
  SafeList list = {0};
  int status = LUA_ERRMEM;
  lua_State *clean = luaL_newstate();
  if (clean) {
    lua_pushcfunction(clean, list_safe_functions);
    lua_pushlightuserdata(clean, &list);
    status = lua_pcall(clean, 1, 0, 0);
    lua_close(clean);
  }
  if (status != LUA_OK) luaL_error(L, "not enough memory");
  lua_newtable(L);
  for (int i = 0; i < list.count; i++) {
    lua_pushcfunction(L, list.items[i].function);
    lua_pushvalue(L, -1);
    lua_rawseti(L, -3, list.items[i].known);
    lua_pushinteger(L, list.items[i].known);
    lua_rawset(L, -3);
  }
  lua_pushvalue(L, -1);
  lua_rawsetp(L, LUA_REGISTRYINDEX, KNOWN);
}

void identify_builtin(Evaluator *e, int index, Builtin *builtin) {
  lua_State *L = lua_of(e);
  lua_CFunction function = lua_tocfunction(L, index);
  push_safe_functions(L);
  lua_pushcfunction(L, function);
  builtin->is_ours = lua_rawget(L, -2) == LUA_TNIL;
  lua_Integer known = lua_tointeger(L, -1);
  lua_pop(L, 2);
  Purity purity = known == KNOWN_ITERATOR ? PURE_IF_OWN : PURE_ALWAYS;
  if (builtin->is_ours) purity = e->binding.purity(L, function);
  bool is_safe = purity != PURE_NEVER && (purity != PURE_IF_OWN || builtin->is_own);
  builtin->purity = (uint8_t)purity;
  builtin->call = !is_safe ? call_unsafe : builtin->is_ours ? call_real : KNOWN[known].call;
  builtin->variant = KNOWN[known].variant;
}

static Value known_function(Evaluator *e, int known) {
  lua_State *L = lua_of(e);
  push_safe_functions(L);
  lua_rawgeti(L, -1, known);
  Value function = import(e, -1, NULL);
  lua_pop(L, 2);
  return function;
}

void open_library(Evaluator *e) {
#define AS_NAME(NAME, name) "__" #name,
  static const char *const NAMES[] = {EVENTS(AS_NAME)};
  for (int event = 0; event < EVENT_COUNT; event++)
    e->events[event] = lasting_word(e, NAMES[event]);
  for (int type = 0; type < LUA_NUMTYPES; type++)
    e->type_names[type] = lasting_word(e, lua_typename(lua_of(e), type));
  e->letter_n = lasting_word(e, "n");
  e->pairs = known_function(e, KNOWN_PAIRS);
  e->next = known_function(e, KNOWN_NEXT);
  e->sorted_next = known_function(e, KNOWN_SORTED_NEXT);
  e->mixed_next = known_function(e, KNOWN_MIXED_NEXT);
  e->ipairs_next = known_function(e, KNOWN_IPAIRS_NEXT);
}
