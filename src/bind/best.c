/* The search behind craps.best. */
#include "analysis/best_card.h"
#include "analysis/best_plan.h"
#include "bind/table.h"

static const char *const OBJECTIVE_NAMES[] = {"goal", "last", "ahead", NULL};
static const char *const SAYING_NAMES[SAYINGS] = {NULL, "all", "rest", "max"};

/* The stack, while a search runs. */
enum { AT_QUESTION = 1, AT_PROGRESS, AT_HOUSE, AT_SEARCH, AT_POOL, AT_ANSWER, AT_PLAN };

/* Above those: the plan's rows by their bytes, for two numbers of rolls left. */
enum { AT_EARLIER = AT_PLAN + 1, AT_LATEST };

enum { CURVE_POINTS = 300 }; /* about as many as a chart can show */

typedef struct {
  BestQuestion question;
  Best best;
  Effort effort;
} Search;

static void read_bets(lua_State *L, BestQuestion *question) {
  lua_getfield(L, AT_QUESTION, "bets");
  int list = lua_gettop(L);
  question->spot_count = (int)least(luaL_len(L, -1), SPOT_LIMIT);
  for (int i = 0; i < question->spot_count; i++) {
    lua_geti(L, -1, i + 1);
    question->is_line[i] = get_flag(L, lua_gettop(L), "is_line");
    lua_getfield(L, -1, "name");
    question->spots[i] = check_spot_name(L, lua_gettop(L), AT_HOUSE);
    load_spot(L, AT_HOUSE, question->spots[i]);
    lua_settop(L, list);
  }
  lua_pop(L, 1);
}

/* Leaves the stack as far as AT_POOL. */
static Search *measure(lua_State *L) {
  lua_settop(L, AT_PROGRESS);
  lua_getfield(L, AT_QUESTION, "house");
  Search *search = memset(lua_newuserdatauv(L, sizeof *search, 0), 0, sizeof *search);
  BestQuestion *question = &search->question;
  question->house = check_object(L, AT_HOUSE, TYPE_HOUSE, "house");
  lua_getfield(L, AT_QUESTION, "dice");
  question->dice = check_object(L, -1, TYPE_DICE, "dice");
  lua_pop(L, 1);
  question->objective = get_choice(L, AT_QUESTION, "objective", NULL, OBJECTIVE_NAMES);
  question->bankroll = get_integer(L, AT_QUESTION, "bankroll", 0);
  question->win_goal = get_integer(L, AT_QUESTION, "win_goal", 0);
  question->rolls = get_integer(L, AT_QUESTION, "rolls", 0);
  question->step = get_integer(L, AT_QUESTION, "step", question->house->chip);
  read_bets(L, question);
  Pool *pool = push_scratch(L, SIZE_MAX);
  problem_model(&search->best.problem, question, pool);
  search->effort = problem_measure(&search->best.problem);
  search->best.pool = pool;
  return search;
}

/* core.best_effort(question) */
static int core_best_effort(lua_State *L) {
  Effort effort = measure(L)->effort;
  lua_newtable(L);
  set_number(L, "seconds", effort.seconds);
  set_number(L, "bytes", effort.bytes);
  set_flag(L, "drops_a_bet", effort.drops_a_bet);
  set_flag(L, "has_a_bet", effort.has_a_bet);
  return 1;
}

static void push_sizing(lua_State *L, Sizing sizing) {
  int saying = __builtin_ctzll(sizing.sayings);
  if (saying == SAY_AMOUNT)
    push_money(L, sizing.amount);
  else
    lua_pushstring(L, SAYING_NAMES[saying]);
}

static bool takes_odds(Sizing odds) {
  return odds.sayings && (odds.amount || !(odds.sayings >> SAY_AMOUNT & 1));
}

static void push_row(lua_State *L, const Problem *problem, const PlanRow *row) {
  lua_newtable(L);
  set_money(L, "from", worth_amount(problem, row->from));
  if (problem->question->objective == OBJECTIVE_GOAL || row->to < problem->size - 1)
    set_money(L, "to", worth_amount(problem, row->to));
  if (problem->phases > 1 && !row->is_up) set_integer(L, "point", problem->point_of[row->phase]);
  if (row->wager == WAIT) return;
  const Wager *wager = &problem->wagers[row->wager];
  set_string(L, row->is_up ? "behind" : "bet", wager->spot->name);
  push_sizing(L, row->stake);
  lua_setfield(L, -2, "stake");
  for (int point = 0; point < POINTS; point++) {
    if (!takes_odds(row->odds[wager->stage_of[point]])) continue;
    luaL_getsubtable(L, -1, "odds");
    push_sizing(L, row->odds[wager->stage_of[point]]);
    lua_rawseti(L, -2, point);
    lua_pop(L, 1);
  }
}

typedef struct {
  lua_State *L;
  const Best *best;
  lua_Integer count;
  int64_t rolls_left; /* of the rows in AT_LATEST */
} Rows;

/* What a row comes to in Lua, as data, as text and as part of the loaded strategy. */
enum { ROW_BYTES = 1000 };

/* A row that also held with one more roll left is not listed again. */
static void take_row(void *self, const PlanRow *row, int64_t rolls_left) {
  Rows *rows = self;
  lua_State *L = rows->L;
  bool says_something = !row->is_up && row->wager != LEAVE;
  for (int stage = 0; stage < POINTS; stage++) says_something |= takes_odds(row->odds[stage]);
  if (!says_something) return;
  for (; rows->rolls_left > rolls_left; rows->rolls_left--) {
    lua_remove(L, AT_EARLIER);
    lua_newtable(L);
  }
  lua_pushlstring(L, (const char *)row, rolls_left ? sizeof *row : 0);
  lua_pushvalue(L, -1);
  if (lua_rawget(L, AT_EARLIER) == LUA_TNIL) {
    if ((size_t)rows->count >= rows->best->pool->limit / ROW_BYTES)
      fail(L, "the best play takes more rows to write down than fit in memory: raise {max_memory}, "
              "or give a larger {step} or fewer {rolls}");
    lua_pop(L, 1);
    push_row(L, &rows->best->problem, row);
    if (rolls_left) set_integer(L, "most_left", rolls_left);
    lua_pushvalue(L, -1);
    lua_rawseti(L, AT_PLAN, ++rows->count);
  }
  if (rolls_left) set_integer(L, "fewest_left", rolls_left);
  lua_rawset(L, AT_LATEST);
}

static void set_curve(lua_State *L, const Best *best) {
  const Problem *problem = &best->problem;
  const double *chances = best_chances(best, best_first_table(best));
  int last = problem->size - (problem->question->objective != OBJECTIVE_GOAL);
  int stride = (int)most(1, problem_round_part(problem, CURVE_POINTS) / problem->unit);
  lua_newtable(L);
  for (int worth = 0; worth <= last; worth++) {
    if (worth % stride && worth != last && worth != problem->start) continue;
    lua_createtable(L, 0, 2);
    set_money(L, "bankroll", worth_amount(problem, worth));
    set_number(L, "chance", chances[worth] < 1 ? chances[worth] : 1);
    append(L);
  }
  lua_setfield(L, -2, "curve");
}

static void set_card(lua_State *L, const Best *best) {
  const Problem *problem = &best->problem;
  Card card = best_card(best);
  if (!card.count) return;
  lua_newtable(L);
  set_number(L, "chance", card.chance);
  set_flag(L, "odds", card.odds == ODDS_MOST);
  lua_createtable(L, card.count, 0);
  for (int i = 0; i < card.count; i++) {
    const CardRow *row = &card.rows[i];
    const Wager *wager = &problem->wagers[row->choice.wager];
    lua_newtable(L);
    set_money(L, "from", worth_amount(problem, row->from));
    set_money(L, "to", worth_amount(problem, row->to));
    set_string(L, "bet", wager->spot->name);
    if (row->choice.stake == wager->stake_count - 1 && wager->stake_count > 1)
      set_string(L, "stake", SAYING_NAMES[SAY_MAX]);
    else
      set_money(L, "stake", stake_amount(problem, wager, row->choice.stake));
    lua_rawseti(L, -2, i + 1);
  }
  lua_setfield(L, -2, "rows");
  lua_setfield(L, -2, "card");
}

static int push_answer(lua_State *L, const Best *best) {
  lua_newtable(L);
  set_number(L, "chance", best->chance);
  set_number(L, "gap", best->gap);
  if (best->ceiling >= 0) set_number(L, "ceiling", best->ceiling);
  set_flag(L, "house_wins", best->least_loss > 0);
  set_curve(L, best);
  set_card(L, best);
  lua_newtable(L);
  lua_newtable(L);
  lua_newtable(L);
  Rows rows = {L, best, 0, best->problem.question->rolls};
  best_list_plan(best, (PlanReader){&rows, take_row});
  lua_settop(L, AT_PLAN);
  lua_setfield(L, AT_ANSWER, "plan");
  return 1;
}

/* A continuation, so that `progress` may yield. */
static int go_on(lua_State *L, int status, lua_KContext unused) {
  (void)status;
  Best *best = &((Search *)lua_touserdata(L, AT_SEARCH))->best;
  for (;;) {
    double share = best_advance(best);
    if (share == 1) return push_answer(L, best);
    lua_pushvalue(L, AT_PROGRESS);
    lua_pushnumber(L, share);
    lua_callk(L, 1, 0, unused, go_on);
  }
}

/* core.best(question, progress), for a question whose effort is finite. */
static int core_best(lua_State *L) {
  Best *best = &measure(L)->best;
  best->pool->limit =
      (size_t)most(get_integer(L, AT_QUESTION, "max_memory", 0), (int64_t)best->pool->used);
  best_open(best, best->pool);
  return go_on(L, LUA_OK, 0);
}

void open_best(lua_State *L) {
  static const luaL_Reg FUNCTIONS[] = {
      {"best", core_best}, {"best_effort", core_best_effort}, {NULL, NULL}};
  set_functions(L, FUNCTIONS, PURE_NEVER);
  export_list(L, "objectives", OBJECTIVE_NAMES, OBJECTIVES);
}
