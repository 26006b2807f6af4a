/* Makes a run, and calls its strategy for either engine. */
#include "bind/run.h"

#include "base/system.h"
#include "bind/watch.h"

#include <ctype.h>
#include <inttypes.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>

static bool has_position(const char *message) {
  for (const char *colon = strchr(message, ':'); colon; colon = strchr(colon + 1, ':')) {
    const char *end = colon + 1;
    while (isdigit((unsigned char)*end)) end++;
    if (end > colon + 1 && *end == ':') return true;
  }
  return false;
}

/* The message handler: whatever a strategy raises becomes text with a file and a line. */
static int locate_error(lua_State *L) {
  const Run *run = lua_touserdata(L, lua_upvalueindex(1));
  if (!run->calling) return 1;
  if (!lua_isstring(L, 1) && !(luaL_callmeta(L, 1, "__tostring") && lua_isstring(L, -1)))
    lua_pushfstring(L, "the strategy raised %s", push_shown(L, 1));
  const char *message = lua_tostring(L, -1);
  lua_Debug frame;
  for (int level = 1; !has_position(message) && lua_getstack(L, level, &frame); level++) {
    if (!lua_getinfo(L, "Sl", &frame) || frame.currentline <= 0) continue;
    lua_pushfstring(L, "%s:%d: %s", frame.short_src, frame.currentline, message);
    break;
  }
  return 1;
}

Run *run_enter(lua_State *L) {
  Run *run = check_self(L, TYPE_RUN);
  run->host.host.context = L;
  lua_settop(L, AT_ARGUMENT);
  luaL_checkstack(L, 2 * LUA_MINSTACK, NULL);
  for (int value = RUN_HOUSE; value <= RUN_GUARD; value++) lua_getiuservalue(L, AT_RUN, value);
  lua_pushvalue(L, AT_RUN), lua_pushcclosure(L, locate_error, 1);
  return run;
}

bool run_protected(lua_State *L, Run *run, lua_CFunction work) {
  run->host.host.fault = FAULT_ERROR, run->roll = 0;
  push_function(L, work);
  lua_pushvalue(L, AT_RUN), lua_pushvalue(L, AT_ARGUMENT);
  int status = lua_pcall(L, 2, 1, AT_HANDLER);
  run->calling = false, loan_end(L, &run->loan);
  if (run->guard) guard_disarm(L, AT_GUARD);
  if (status == LUA_ERRMEM) lua_error(L);
  if (status != LUA_OK && run->host.host.fault == FAULT_INTERRUPTED) lua_error(L);
  if (status != LUA_OK) check_interrupt(&run->host);
  return status == LUA_OK;
}

void run_raise(lua_State *L, Run *run, int64_t session) {
  char where[96] = "";
  if (session && run->roll)
    snprintf(where, sizeof where,
             "session %" PRId64 ", roll %" PRId64 " (seed %" PRIu64 "): ", session, run->roll,
             run->seed);
  else if (run->roll)
    snprintf(where, sizeof where, "roll %" PRId64 ": ", run->roll);
  if (lua_isstring(L, -1)) lua_pushstring(L, where), lua_insert(L, -2), lua_concat(L, 2);
  lua_error(L);
  abort(); /* lua_error does not return */
}

void run_forget(Run *run) {
  run->scratch = (MemoryScratch){0};
  automaton_clear(&run->automaton);
}

static void check_doubts(Run *run) {
  if (run->guard->doubted) host_fail(&run->host.host, FAULT_IMPURE, "%s", run->guard->why);
}

bool run_arm(lua_State *L, Run *run) {
  bool stale = guard_arm(L, AT_GUARD);
  check_doubts(run);
  return stale;
}

void run_check_call(lua_State *L, Run *run, int status) {
  run->calling = false;
  check_doubts(run);
  if (status != LUA_OK) lua_error(L);
}

void run_seat_dice(Run *run, int64_t session) { run->dice.stream = stream_for(run->seed, session); }

static void check_reads(Run *run, const Context *context) {
  unsigned hidden = run->table.turn.reads & run->hidden;
  if (context->guessed)
    host_fail(&run->host.host, FAULT_ERROR,
              "only a total was written, but the strategy reads roll.%s, which depends on the "
              "faces; they are never guessed",
              context->guessed);
  if (hidden & READ_MONEY)
    host_fail(&run->host.host, FAULT_ERROR,
              "the strategy reads t.bankroll or t.worth, so it cannot be played with no lack of "
              "money; use craps.simulate or craps.exact with a bankroll");
  if (hidden)
    host_fail(&run->host.host, FAULT_ERROR,
              "the strategy reads t.rolls, t.shooter, t.shooter_rolls or t.shooter_net, so it has "
              "no long run; use craps.simulate or craps.exact");
}

/* The strategy, `t` and the memory are the three values on top. */
static void call_directly(void *self) {
  Run *run = self;
  lua_State *L = run->host.host.context;
  run->roll = run->table.rolls + 1, run->calling = true;
  loan_show_point(L, run->context, run->table.point);
  lua_pushvalue(L, -3), lua_pushvalue(L, -3), lua_pushvalue(L, -3);
  lua_call(L, 2, 0);
  run->calling = false;
  if (run->hidden || run->dice.generator == LISTED) check_reads(run, run->context);
}

void run_play_directly(lua_State *L, Run *run, Session *session,
                       void (*observe)(void *run, bool settled)) {
  lua_pushvalue(L, AT_STRATEGY);
  loan_begin(L, &run->loan, &run->table, AT_HOUSE, AT_RUN);
  if (run->guard) run->guard->table = lua_touserdata(L, -1);
  lua_newtable(L);
  context_of(L)->guessed = NULL;
  Player player = {run, call_directly, observe};
  session_play(session, &run->table, &run->dice, &run->limits, &player, run->refusals,
               &run->host.host);
  loan_end(L, &run->loan);
  lua_pop(L, 3);
}

/* The automaton's oracle. */
static int call_guarded(void *self, const uint64_t *memory, size_t length, Words *out, int order) {
  Run *run = self;
  Guard *guard = run->guard;
  Context *context = run->context;
  lua_State *L = run->host.host.context;
  if (account_is_overdrawn(&run->account)) host_fail(&run->host.host, FAULT_SLOW, "too slow");
  double start = system_clock() - guard->excused;

  memory_load(L, AT_GUARD, memory, length);
  int memory_index = lua_gettop(L);
  lua_pushvalue(L, AT_STRATEGY);
  loan_begin(L, &run->loan, &run->table, AT_HOUSE, AT_RUN);
  guard->table = lua_touserdata(L, -1), guard->order = order, guard->most_keys = 0;
  loan_show_point(L, context, run->table.point);
  lua_pushvalue(L, memory_index);
  context->reads = 0, context->guessed = NULL;
  run->roll = run->table.rolls + 1, run->calling = true;
  double before = guard->seconds - guard->excused;
  int status = guard_call(L, AT_GUARD, 2, AT_HANDLER);
  run->calling = false, loan_end(L, &run->loan);
  if (status == LUA_OK && !guard->doubted)
    memory_save(L, AT_GUARD, memory_index, &run->automaton.pool, &run->scratch, out);

  /* Comparing t.last with a constant roll tells all its fields, and reads none. */
  lua_getiuservalue(L, AT_GUARD, GUARD_WATCH);
  if (watch_holds_roll(L, lua_gettop(L))) context->reads |= READS_ROLL;
  lua_pop(L, 1);

  /* An error counts only if what the strategy read was real. */
  run->table.turn.reads |= context->reads;
  if (!guard->doubted) check_reads(run, context), automaton_check_reads(&run->automaton);
  run_check_call(L, run, status);
  lua_settop(L, memory_index - 1);
  run->roll = 0;
  account_add_call(&run->account, system_clock() - guard->excused - start,
                   guard->seconds - guard->excused - before);
  host_tick(&run->host.host, 5000);
  return guard->most_keys;
}

void set_refusal_examples(lua_State *L, const House *house, unsigned codes, const Refusal *first) {
  lua_newtable(L);
  for (int code = 0; code < REFUSAL_CODES; code++) {
    if (!(codes >> code & 1)) continue;
    lua_newtable(L), set_string(L, "example", refusal_text(house, first[code]).text);
    lua_setfield(L, -2, REFUSAL_NAMES[code]);
  }
  lua_setfield(L, -2, "refused");
}

static void read_limits(lua_State *L, Run *run) {
  run->limits = (Limits){.bankroll = get_integer(L, 1, "bankroll", BOTTOMLESS),
                         .win_goal = get_integer(L, 1, "win_goal", NO_LIMIT),
                         .stop_loss = get_integer(L, 1, "stop_loss", NO_LIMIT),
                         .rolls = get_integer(L, 1, "rolls", NO_LIMIT),
                         .shooters = get_integer(L, 1, "shooters", NO_LIMIT),
                         .run_out = get_flag(L, 1, "runout")};
  if (run->limits.bankroll == BOTTOMLESS) run->hidden = READ_MONEY;
  lua_getfield(L, 1, "strict");
  for (int code = 0; code < REFUSAL_CODES; code++)
    run->loan.strict |= (unsigned)get_flag(L, -1, REFUSAL_NAMES[code]) << code;
  lua_pop(L, 1);
}

/* core.run(plan): lua/craps/experiments/machinery/plan.lua has checked it. Money is in cents. */
static int core_run(lua_State *L) {
  static const char *const PACES[] = {"walk", "stroll", "sprint", NULL};
  enum { HOUSE = 2, STRATEGY, DICE, RUN };
  lua_settop(L, 1);
  lua_getfield(L, 1, "house"), lua_getfield(L, 1, "strategy"), lua_getfield(L, 1, "dice");
  const House *house = check_object(L, HOUSE, TYPE_HOUSE, "house");
  Run *run = new_object(L, TYPE_RUN, sizeof *run, RUN_REPLAY);
  run->context = context_of(L);
  open_host(&run->host, L), check_interrupt(&run->host);
  read_limits(L, run), loan_open(L, &run->loan, HOUSE);
  run->dice = *(const Dice *)check_object(L, DICE, TYPE_DICE, "dice");
  run->seed = (uint64_t)get_integer(L, 1, "seed", 1);
  run->must_be_pure = get_flag(L, 1, "must_be_pure");
  run->measures_need = get_flag(L, 1, "measures_need");
  lua_getfield(L, 1, "plain"), run->pace = (Pace)luaL_checkoption(L, -1, "sprint", PACES),
                               lua_pop(L, 1);
  run->account = account_open(get_integer(L, 1, "planned", 0), run->limits.rolls);
  run->mode = get_flag(L, 1, "direct") ? MODE_DIRECT : MODE_COMPILED;

  size_t size = table_storage_size(house);
  table_open(&run->table, house, memset(lua_newuserdatauv(L, size, 0), 0, size), 0);
  lua_setiuservalue(L, RUN, RUN_STORAGE);
  run->automaton = (Automaton){
      .pool = pool_open(&run->host.host, (size_t)get_integer(L, 1, "max_memory", 0)),
      .table = &run->table,
      .limits = &run->limits,
      .oracle = {run, call_guarded},
      .tracked = READ_MONEY | READ_ROLLS | (run->limits.shooters != NO_LIMIT ? READ_SHOOTER : 0)};
  run_forget(run);
  if (run->mode == MODE_COMPILED)
    run->guard = guard_new(L, STRATEGY), lua_setiuservalue(L, RUN, RUN_GUARD);
  lua_pushvalue(L, HOUSE), lua_setiuservalue(L, RUN, RUN_HOUSE);
  lua_pushvalue(L, STRATEGY), lua_setiuservalue(L, RUN, RUN_STRATEGY);
  lua_pushvalue(L, DICE), lua_setiuservalue(L, RUN, RUN_DICE);
  return 1;
}

static int run_close(lua_State *L) {
  Run *run = check_self(L, TYPE_RUN);
  if (run->automaton.table) run_forget(run);
  run->exact = (Exact){0};
  return 0;
}

void open_run(lua_State *L) {
  static const luaL_Reg FUNCTIONS[] = {{"run", core_run}, {NULL, NULL}};
  static const luaL_Reg METHODS[] = {{"play", run_method_play},
                                     {"engine", run_method_engine},
                                     {"subtract", run_method_subtract},
                                     {"replay", run_method_replay},
                                     {"exact", run_method_exact},
                                     {"long_run", run_method_long_run},
                                     {"close", run_close},
                                     {NULL, NULL}};
  static const luaL_Reg METAMETHODS[] = {{"__close", run_close}, {"__gc", run_close}, {NULL, NULL}};
  set_functions(L, FUNCTIONS, CALL_UNSAFE);
  define_type(L, (TypeDefinition){TYPE_RUN, .methods = METHODS, .metamethods = METAMETHODS});
  allow_function(context_of(L), locate_error, CALL_PURE);
  allow_simulation(context_of(L));
}
