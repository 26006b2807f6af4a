/* Turns a bet's Lua function into a machine, checking each answer that it gives. */
#include "bind/machine.h"
#include "rules/tabulator.h"

#include <stdio.h>
#include <string.h>

/* The stack of core.tabulate. OUTCOMES maps a name to its number, from 1, if the bet names its
 * pays. STATES maps a number to its value, NUMBERS the other way. */
enum { NAME = 1, DECLARATION, LINE, OUTCOMES, STOCK, TERMS, FUNCTION, STATES, NUMBERS };

/* A string that grows on every roll would fill memory long before it reached STATE_LIMIT. */
enum { STATE_TEXT_LIMIT = 16 << 20 };

/* Set among the context's reads during a call. It is gone if the function ran a simulation, which
 * clears them, and then the function may have read anything. */
enum { READS_INTACT = 1 << 30 };

typedef struct {
  lua_State *L;
  bool stock; /* it may use the private verdicts */
  uint32_t states;
  size_t state_text; /* bytes in those that are strings */
  Roll roll;         /* the case being asked */
  uint32_t state;
} Asker;

_Noreturn static void reject(void *self, const Roll *roll, int point, uint32_t state,
                             const char *why) {
  lua_State *L = ((Asker *)self)->L;
  char where[192] = "";
  size_t used = 0;
  if (roll)
    used += (size_t)sprintf(where, ", on a roll of %d + %d = %d", first_face(roll->way),
                            second_face(roll->way), way_sum(roll->way));
  if (point > 0) used += (size_t)sprintf(where + used, ", with a point of %d", point);
  if (!point) used += (size_t)sprintf(where + used, ", with the point off");
  if (lua_rawgeti(L, STATES, state) != LUA_TNIL)
    snprintf(where + used, sizeof where - used, ", in state %s", push_shown(L, -1));
  lua_pushfstring(L, "bet '%s'%s: %s", lua_tostring(L, NAME), where, why);
  raise_top(L);
}

_Noreturn static void reject_answer(Asker *asker, const char *format, int index) {
  const char *why = lua_pushfstring(asker->L, format, push_shown(asker->L, index));
  reject(asker, &asker->roll, asker->roll.point, asker->state, why);
}

static uint32_t number_state(Asker *asker, int index) {
  lua_State *L = asker->L;
  int whole = 0;
  if (lua_isnil(L, index)) return asker->state;
  lua_Integer value = lua_type(L, index) == LUA_TNUMBER ? lua_tointegerx(L, index, &whole) : 0;
  if (whole) {
    lua_pushinteger(L, value);
    lua_replace(L, index);
  } else if (lua_type(L, index) != LUA_TSTRING) {
    reject_answer(asker, "its state must be an integer or a string, not %s", index);
  }
  lua_pushvalue(L, index);
  if (lua_rawget(L, NUMBERS) != LUA_TNIL) return (uint32_t)lua_tointeger(L, -1);
  if (asker->states == STATE_LIMIT)
    reject_answer(asker, "its state passes the limit of 65536 values, at %s", index);
  asker->state_text += whole ? 0 : lua_rawlen(L, index);
  if (asker->state_text > STATE_TEXT_LIMIT)
    reject_answer(asker, "its state passes the limit of 65536 values in 16 MiB, at %s", index);
  lua_pushvalue(L, index);
  lua_pushinteger(L, asker->states);
  lua_rawset(L, NUMBERS);
  lua_pushvalue(L, index);
  lua_rawseti(L, STATES, asker->states);
  return asker->states++;
}

static Ratio read_pay(Asker *asker, int index) {
  Ratio pay = {0, 1};
  if (to_ratio(asker->L, index, &pay) && pay.num) return pay;
  const char *text = lua_type(asker->L, index) == LUA_TSTRING ? lua_tostring(asker->L, index) : "";
  bool is_name = *text && !strpbrk(text, "0123456789");
  reject_answer(asker,
                is_name ? "the pay must be above 0, or be named in the bet's pays, and %s is not"
                        : "the pay must be above 0 and at most 1000000000, written as 4, 7.5 or "
                          "\"7:6\", not %s",
                index);
}

/* A win that names no outcome is the outcome "win". */
static uint16_t read_outcome(Asker *asker, int index) {
  lua_State *L = asker->L;
  bool is_named = !lua_isnil(L, index);
  if (is_named)
    lua_pushvalue(L, index);
  else
    lua_pushliteral(L, "win");
  if (lua_rawget(L, OUTCOMES) != LUA_TNUMBER)
    reject_answer(asker,
                  is_named ? "the outcome %s has no pay: it is not a name in the bet's pays"
                           : "it must name one of the outcomes in the bet's pays, not %s",
                  index);
  return (uint16_t)(lua_tointeger(L, -1) - 1);
}

static Ratio read_loss(Asker *asker, int index) {
  Ratio part = {1, 1};
  if (!lua_isnil(asker->L, index) &&
      (!to_ratio(asker->L, index, &part) || !part.num || part.num > part.den))
    reject_answer(asker, "the part lost must be above 0 and at most all, such as \"1:2\", not %s",
                  index);
  return part;
}

static Verdict read_verdict(Asker *asker, int index) {
  static const char *const VERDICTS[] = {"stay", "pay", "travel", "return", "win", "lose", "push"};
  if (lua_isnil(asker->L, index)) return VERDICT_STAY;
  size_t size = 0;
  bool is_string = lua_type(asker->L, index) == LUA_TSTRING;
  const char *word = is_string ? lua_tolstring(asker->L, index, &size) : "";
  for (int verdict = VERDICT_STAY; verdict <= VERDICT_PUSH; verdict++) {
    bool private = verdict == VERDICT_TRAVEL || verdict == VERDICT_RETURN;
    if (*word != *VERDICTS[verdict] || (private && !asker->stock)) continue;
    if (!strcmp(word, VERDICTS[verdict]) && size == strlen(word)) return verdict;
  }
  reject_answer(
      asker, "it must return \"win\", \"lose\", \"push\", \"pay\", \"stay\" or nil, not %s", index);
}

/* The function's results are on the stack from `first` up. */
static Action read_answer(Asker *asker, int first) {
  lua_State *L = asker->L;
  int last = lua_gettop(L), next = first + 1;
  luaL_checkstack(L, LUA_MINSTACK, NULL);
  if (last < first + 2) lua_settop(L, first + 2);
  Action action = {.verdict = (uint16_t)read_verdict(asker, first)};
  if (verdict_pays(action.verdict) && lua_isnil(L, OUTCOMES)) {
    action.pay = read_pay(asker, next++);
  } else if (verdict_pays(action.verdict)) {
    action.pay = (Ratio){1, 1}; /* until the machine is priced */
    action.outcome = read_outcome(asker, next++);
  }
  if (action.verdict == VERDICT_LOSE) action.pay = read_loss(asker, next++);
  if (action.verdict == VERDICT_TRAVEL)
    action.next = (uint32_t)check_whole(L, next++, "the number", 0, POINTS - 1);
  if (verdict_keeps(action.verdict))
    action.next = lua_isnil(L, first) ? asker->state : number_state(asker, next++);
  for (; next <= last; next++)
    if (!lua_isnil(L, next)) reject_answer(asker, "it returned too many values: %s", next);
  return action;
}

static Action ask(void *self, Roll roll, uint32_t state, unsigned *reads) {
  Asker *asker = self;
  lua_State *L = asker->L;
  Context *context = context_of(L);
  int top = lua_gettop(L);
  unsigned outer_reads = context->reads; /* the function may itself make a variant */
  asker->roll = roll;
  asker->state = state;
  lua_pushvalue(L, FUNCTION);
  push_roll(L, roll);
  lua_rawgeti(L, STATES, state);
  if (asker->stock) lua_pushvalue(L, TERMS);
  context->reads = READS_INTACT;
  int status = lua_pcall(L, asker->stock ? 3 : 2, LUA_MULTRET, 0);
  *reads = context->reads & READS_INTACT ? context->reads & READS_ROLL : READS_ROLL;
  context->reads = outer_reads;
  if (status == LUA_ERRMEM) lua_error(L);
  if (status != LUA_OK)
    reject(asker, &roll, roll.point, state,
           lua_type(L, -1) == LUA_TSTRING ? lua_tostring(L, -1)
                                          : lua_pushfstring(L, "it raised %s", push_shown(L, -1)));
  Action action = read_answer(asker, top + 1);
  lua_settop(L, top);
  return action;
}

/* Pushes the pay of each outcome that can arise, counted from 1, or nothing if the pays differ.
 * Named outcomes all pay 1 as yet, so that is only for a bet that names none. */
static void push_pays_given(lua_State *L, const Machine *machine) {
  lua_newtable(L);
  for (uint32_t i = 0; i < machine->action_count && machine->has_one_pay; i++) {
    const Action *action = &machine->actions[i];
    if (!verdict_pays(action->verdict)) continue;
    lua_pushfstring(L, "%I:%I", (lua_Integer)action->pay.num, (lua_Integer)action->pay.den);
    lua_rawseti(L, -2, action->outcome + 1);
  }
}

/* core.tabulate(name, declaration, line, outcomes, is_stock, a stock bet's terms) */
static int core_tabulate(lua_State *L) {
  const Line *line = check_object(L, LINE, TYPE_LINE, "line");
  Asker asker = {.L = L, .stock = lua_toboolean(L, STOCK)};
  lua_settop(L, TERMS);
  lua_getfield(L, DECLARATION, "on_roll");
  luaL_checktype(L, NAME, LUA_TSTRING);
  if (!lua_isnil(L, OUTCOMES)) luaL_checktype(L, OUTCOMES, LUA_TTABLE);
  lua_newtable(L);
  lua_newtable(L);
  lua_getfield(L, DECLARATION, "start");
  number_state(&asker, lua_gettop(L));
  asker.states = 1; /* a start of nil is a state too */
  When when = get_choice(L, DECLARATION, "when", "any", WHEN_NAMES);
  Declaration declaration = {.line = line,
                             .start_points = when_points(when, line),
                             .stays_up = get_flag(L, DECLARATION, "stays_up"),
                             .verify = !asker.stock,
                             .self = &asker,
                             .ask = ask,
                             .reject = reject};
  if (!declaration.start_points)
    reject(&asker, NULL, -1, 0, "it needs a point, and this line never sets one");
  const Machine *machine = tabulate(push_scratch(L, SIZE_MAX), machine_store(L), &declaration);
  keep_value(L, STATES, MACHINE_STATES);
  push_pays_given(L, machine);
  return 2;
}

/* core.line(steps): an outcome and a point, a byte each, for every point and way. */
static int core_line(lua_State *L) {
  size_t length;
  const char *steps = luaL_checklstring(L, 1, &length);
  Line *line = new_object(L, TYPE_LINE, sizeof *line, 0);
  luaL_argcheck(L, length == sizeof line->steps, 1, "not a line");
  memcpy(line->steps, steps, length);
  luaL_argcheck(L, line_finish(line), 1, "not a line");
  return 1;
}

void open_bet(lua_State *L) {
  static const luaL_Reg FUNCTIONS[] = {
      {"line", core_line}, {"tabulate", core_tabulate}, {NULL, NULL}};
  set_functions(L, FUNCTIONS, PURE_NEVER);
  define_type(L, (TypeDefinition){.type = TYPE_LINE});
  open_machine(L);
}
