/* core.run, and the methods of a run that play sessions into a tally. */
#include "bind/run.h"

#include "bind/tally.h"

/* The stack of core.run. */
enum { PLAN = 1, HOUSE, STRATEGY, DICE, RUN };

/* The order of a real table's keys depends on all that was ever put in it. So if compiled sessions
 * have used a constant for scratch, real Lua plays them again before it goes on. */
static void catch_up(Run *run, int64_t session) {
  Refusal first[REFUSAL_CODES];
  Warnings warnings = {0};
  for (; run->unseen < session; run->unseen++) {
    run_seat_dice(run, run->unseen);
    run_play_directly(run_host(run)->context, run, &(Play){.first = first, .warnings = &warnings},
                      NULL);
  }
  run->unseen = INT64_MAX;
}

static void play_directly(void *self, int64_t session, Play *play) {
  Run *run = self;
  const Evaluator *evaluator = run->strategy.evaluator;
  if (run->unseen != INT64_MAX && evaluator && evaluator_has_reshaped(evaluator))
    catch_up(run, session);
  run_seat_dice(run, session);
  run_play_directly(run_host(run)->context, run, play, NULL);
}

static int play(lua_State *L) {
  Run *run = run_enter(L);
  run_refresh(run);
  engine_play(&run->engine, check_tally(L, AT_ARGUMENT));
  return 0;
}

/* run:play(tally, first, count, is_shared): false if it had to be shown pure, and was not. */
static int run_play(lua_State *L) {
  int64_t first = check_whole(L, 3, "first", 1, SESSION_LIMIT);
  int64_t count = check_whole(L, 4, "count", 0, SESSION_LIMIT);
  bool is_shared = lua_toboolean(L, 5);
  Run *run = run_enter(L);
  Engine *engine = &run->engine;
  engine_assign(engine, first, count, is_shared);
  while (!run_protected(L, run, play)) {
    if (!engine_recover(engine, run_host(run)->fault, lua_tostring(L, -1))) {
      int64_t roll =
          engine->failed_roll ? engine->failed_roll : play_rolls(&run->strategy.play) + 1;
      fail_in_play(L, engine->next, roll, engine->seed);
    }
    lua_settop(L, AT_END);
  }
  lua_pushboolean(L, engine->next == engine->end);
  return 1;
}

/* run:engine(): its name, and why the strategy could not be compiled. */
static int run_engine(lua_State *L) {
  const Engine *engine = &((const Run *)check_self(L, TYPE_RUN))->engine;
  lua_pushstring(L, engine_name(engine));
  lua_pushstring(L, engine->why[0] ? engine->why : NULL);
  return 2;
}

/* run:nets(first, count): the nets of these latest sessions, as the bytes of an array of cents. */
static int run_nets(lua_State *L) {
  const Run *run = check_self(L, TYPE_RUN);
  int64_t first = check_whole(L, 2, "first", 1, SESSION_LIMIT);
  int64_t count = check_whole(L, 3, "count", 0, BATCH);
  Cents nets[BATCH];
  for (int64_t i = 0; i < count; i++) nets[i] = run->engine.nets[(first + i) % BATCH];
  lua_pushlstring(L, (const char *)nets, (size_t)count * sizeof *nets);
  return 1;
}

/* run:memory(): the bytes that count against its max_memory. */
static int run_memory(lua_State *L) {
  lua_pushinteger(L, (lua_Integer)run_automaton(check_self(L, TYPE_RUN))->pool.used);
  return 1;
}

static void read_limits(lua_State *L, Limits *limits) {
  *limits = (Limits){.bankroll = get_integer(L, PLAN, "bankroll", BOTTOMLESS),
                     .win_goal = get_integer(L, PLAN, "win_goal", NO_LIMIT),
                     .stop_loss = get_integer(L, PLAN, "stop_loss", NO_LIMIT),
                     .rolls = get_integer(L, PLAN, "rolls", NO_LIMIT),
                     .shooters = get_integer(L, PLAN, "shooters", NO_LIMIT),
                     .visits = get_integer(L, PLAN, "visits", 1),
                     .run_out = get_flag(L, PLAN, "runout")};
  if (lua_getfield(L, PLAN, "from") != LUA_TNIL) limits_start_from(limits, check_own_table(L, -1));
  lua_setiuservalue(L, RUN, RUN_FROM);
}

static void open_strategy(lua_State *L, Strategy *strategy, const House *house) {
  size_t size = table_storage_size(house);
  strategy->context = context_of(L);
  open_host(&strategy->host, L);
  check_interrupt(&strategy->host);
  access_open(L, &strategy->access, HOUSE);
  lua_getfield(L, PLAN, "strict");
  for (int code = 0; code < REFUSAL_CODES; code++)
    strategy->access.strict |= (unsigned)get_flag(L, -1, REFUSAL_NAMES[code]) << code;
  lua_pop(L, 1);
  table_open(&strategy->table, house, memset(lua_newuserdatauv(L, size, 0), 0, size), 0);
  lua_setiuservalue(L, RUN, RUN_STORAGE);
  if (get_flag(L, PLAN, "direct")) return;
  push_evaluator(L, strategy, STRATEGY, HOUSE, RUN);
  lua_setiuservalue(L, RUN, RUN_EVALUATOR);
}

static void open_engine(lua_State *L, Run *run) {
  static const char *const PACES[] = {"steps", "shortcuts", "portable", "avx2", NULL};
  Engine *engine = &run->engine;
  Automaton *automaton = run_automaton(run);
  engine->pace = get_choice(L, PLAN, "plain", "avx2", PACES);
  engine->direct = (Direct){run, play_directly};
  engine->seed = (uint64_t)get_integer(L, PLAN, "seed", 1);
  engine->is_direct = !run->strategy.evaluator;
  engine->must_be_pure = get_flag(L, PLAN, "must_be_pure");
  engine->measures_need = get_flag(L, PLAN, "measures_need");
  automaton->pool = pool_open(run_host(run), (size_t)get_integer(L, PLAN, "max_memory", 0));
  automaton->table = &run->strategy.table;
  automaton->oracle = strategy_oracle(&run->strategy);
  automaton->has_details = get_flag(L, PLAN, "details");
  engine_open(engine, &run->limits, &run->dice, get_integer(L, PLAN, "planned", 0));
}

/* core.run(plan), for a plan that has been checked. Money is in cents. */
static int core_run(lua_State *L) {
  lua_settop(L, PLAN);
  lua_getfield(L, PLAN, "house");
  lua_getfield(L, PLAN, "strategy");
  lua_getfield(L, PLAN, "dice");
  const House *house = check_object(L, HOUSE, TYPE_HOUSE, "house");
  Run *run = new_object(L, TYPE_RUN, sizeof *run, RUN_REPLAY);
  run->dice = *(const Dice *)check_object(L, DICE, TYPE_DICE, "dice");
  run->unseen = get_integer(L, PLAN, "first", INT64_MAX);
  read_limits(L, &run->limits);
  if (run->limits.bankroll == BOTTOMLESS) run->strategy.hidden = READ_MONEY;
  open_strategy(L, &run->strategy, house);
  open_engine(L, run);
  keep_value(L, HOUSE, RUN_HOUSE);
  keep_value(L, STRATEGY, RUN_STRATEGY);
  keep_value(L, DICE, RUN_DICE);
  return 1;
}

void open_run(lua_State *L) {
  static const luaL_Reg FUNCTIONS[] = {{"run", core_run}, {NULL, NULL}};
  static const luaL_Reg METHODS[] = {{"play", run_play},
                                     {"engine", run_engine},
                                     {"memory", run_memory},
                                     {"nets", run_nets},
                                     {"replay", run_method_replay},
                                     {"exact", run_method_exact},
                                     {"order", run_method_order},
                                     {"long_run", run_method_long_run},
                                     {"close", run_method_close},
                                     {NULL, NULL}};
  set_functions(L, FUNCTIONS, PURE_NEVER);
  define_type(L, (TypeDefinition){TYPE_RUN, .methods = METHODS, .close = run_method_close});
}
