/* The figures of craps.edge and craps.design. */
#include "analysis/edge.h"
#include "analysis/design.h"
#include "bind/table.h"

#include <math.h>

enum { EDGE_MEMORY = 1 << 30 };

static bool takes_odds(const House *house, const Spot *spot) {
  bool takes = spot->odds != NO_SPOT;
  for (int number = 0; number < POINTS; number++)
    takes |=
        spot->travels[number] != NO_SPOT && house->spots[spot->travels[number]].odds != NO_SPOT;
  return takes;
}

static void set_payouts(lua_State *L, const char *key, const Payouts *payouts, Cents stake) {
  lua_newtable(L);
  for (size_t i = 0; i < payouts->count; i++) {
    const Payout *payout = &payouts->items[i];
    Ratio pay = ratio_of(payout->profit, stake);
    lua_newtable(L);
    if (pay.den == 1)
      set_integer(L, "pay", pay.num);
    else
      set_number(L, "pay", (double)pay.num / (double)pay.den);
    set_number(L, "probability", payout->count);
    set_string(L, "verdict", VERDICT_WORDS[payout->verdict]);
    set_integer(L, "outcome", payout->outcome + 1);
    lua_rawseti(L, -2, (lua_Integer)i + 1);
  }
  lua_setfield(L, -2, key);
}

static void set_lengths(lua_State *L, const Endings *lengths, int longest) {
  lua_newtable(L);
  for (int k = 0; k <= longest; k++) {
    lua_newtable(L);
    for (int verdict = VERDICT_WIN; verdict <= VERDICT_PUSH; verdict++)
      set_number(L, VERDICT_WORDS[verdict], lengths[k].chances[verdict - VERDICT_WIN]);
    lua_rawseti(L, -2, k + 1);
  }
  lua_setfield(L, -2, "lengths");
}

static void set_numbers(lua_State *L, const char *key, const double *numbers, size_t count) {
  lua_newtable(L);
  for (size_t i = 0; i < count; i++) {
    lua_pushnumber(L, numbers[i]);
    lua_rawseti(L, -2, (lua_Integer)i + 1);
  }
  lua_setfield(L, -2, key);
}

static void push_edge(lua_State *L, const EdgeAnswer *answer, int longest) {
  lua_newtable(L);
  set_number(L, "edge", number_nearest(answer->edge));
  set_number(L, "rolls", answer->rolls);
  set_number(L, "wagered", answer->wagered);
  if (answer->edge.den) {
    char text[2 * (WIDE_LENGTH + 1)] = "";
    char *at = wide_digits(answer->edge.den, text + sizeof text - 1);
    *--at = '/';
    set_string(L, "fraction", wide_digits(answer->edge.num, at));
  }
  set_payouts(L, "payouts", &answer->payouts, answer->stake);
  set_payouts(L, "totals", &answer->totals, answer->stake);
  if (longest) set_lengths(L, answer->lengths, longest);
  if (answer->products)
    set_numbers(L, "products", answer->products, answer->payouts.count * answer->payouts.count);
}

/* core.edge(house, name, dice, { amount in cents, odds, point, lengths, for_design }) */
static int core_edge(lua_State *L) {
  enum { HOUSE = 1, NAME, DICE, QUESTION, ODDS };
  lua_settop(L, QUESTION);
  bool has_multiple = lua_getfield(L, QUESTION, "odds") == LUA_TNUMBER;
  Ratio multiple;
  EdgeQuestion question = {.house = check_object(L, HOUSE, TYPE_HOUSE, "house"),
                           .dice = check_object(L, DICE, TYPE_DICE, "dice"),
                           .amount = get_integer(L, QUESTION, "amount", 0),
                           .with_odds = lua_toboolean(L, ODDS),
                           .multiple = has_multiple ? check_multiple(L, ODDS, &multiple) : NULL,
                           .point = (int)get_integer(L, QUESTION, "point", 0),
                           .longest = (int)get_integer(L, QUESTION, "lengths", 0),
                           .for_design = get_flag(L, QUESTION, "for_design")};
  question.spot = check_spot_name(L, NAME, HOUSE);
  const Spot *spot = &question.house->spots[question.spot];
  if (question.with_odds && !takes_odds(question.house, spot))
    fail(L, "%s",
         refusal_text(question.house, (Refusal){MISTAKE_NO_ODDS, .spot = question.spot}).text);
  load_spot(L, HOUSE, question.spot);
  EdgeAnswer answer = edge_of(&question, push_scratch(L, EDGE_MEMORY));
  push_edge(L, &answer, question.longest);
  return 1;
}

/* Pops a list of numbers. */
static double *pop_numbers(lua_State *L, Pool *pool, size_t count) {
  double *numbers = pool_resize(pool, NULL, count * sizeof *numbers);
  for (size_t i = 0; i < count; i++) {
    lua_geti(L, -1, (lua_Integer)i + 1);
    numbers[i] = lua_tonumber(L, -1);
    lua_pop(L, 1);
  }
  lua_pop(L, 1);
  return numbers;
}

/* NULL if the search has no such list. */
static double *get_numbers(lua_State *L, const char *key, Pool *pool, size_t count) {
  return lua_getfield(L, 1, key) == LUA_TNIL ? NULL : pop_numbers(L, pool, count);
}

static DesignQuestion read_design(lua_State *L, Pool *pool) {
  lua_getfield(L, 1, "tiers");
  size_t count = (size_t)luaL_len(L, -1);
  luaL_argcheck(L, count >= 1 && count <= OUTCOME_LIMIT, 1, "not a search");
  Tier *tiers = pool_resize(pool, NULL, count * sizeof *tiers);
  for (size_t i = 0; i < count; i++) {
    lua_geti(L, -1, (lua_Integer)i + 1);
    tiers[i].count = (uint32_t)luaL_len(L, -1);
    tiers[i].choices = pop_numbers(L, pool, tiers[i].count);
  }
  const double *edge = get_numbers(L, "edge", pool, 2);
  const double *sd = get_numbers(L, "sd", pool, 2);
  luaL_argcheck(L, edge && sd, 1, "not a search");
  return (DesignQuestion){.tiers = tiers,
                          .tier_count = count,
                          .means = get_numbers(L, "means", pool, count + 1),
                          .products = get_numbers(L, "products", pool, (count + 1) * (count + 1)),
                          .edges = get_numbers(L, "edges", pool, tiers[0].count),
                          .sds = get_numbers(L, "sds", pool, tiers[0].count),
                          .edge = {edge[0], edge[1]},
                          .sd = {sd[0], sd[1]},
                          .top = (size_t)most(1, get_integer(L, 1, "top", 1))};
}

/* Pushes a list of the places chosen, from 1, with the table's figures; or nil for no table. */
static void push_pay_table(lua_State *L, const PayTable *table, size_t tier_count) {
  if (!table->number) {
    lua_pushnil(L);
    return;
  }
  lua_newtable(L);
  set_number(L, "edge", table->edge);
  set_number(L, "sd", sqrt(table->variance));
  for (size_t i = 0; i < tier_count; i++) {
    lua_pushinteger(L, table->chosen[i] + 1);
    lua_rawseti(L, -2, (lua_Integer)i + 1);
  }
}

/* core.design { the fields of a DesignQuestion }: a list of the best, with more fields. */
static int core_design(lua_State *L) {
  Pool *pool = push_scratch(L, EDGE_MEMORY);
  DesignQuestion question = read_design(L, pool);
  DesignAnswer answer = design_search(&question, pool);
  lua_newtable(L);
  for (size_t i = 0; i < answer.best.count; i++) {
    push_pay_table(L, &answer.best.items[i], question.tier_count);
    lua_rawseti(L, -2, (lua_Integer)i + 1);
  }
  set_integer(L, "count", answer.count);
  push_pay_table(L, &answer.below, question.tier_count);
  lua_setfield(L, -2, "below");
  push_pay_table(L, &answer.above, question.tier_count);
  lua_setfield(L, -2, "above");
  Range range = answer.variances;
  if (range.low <= range.high)
    set_numbers(L, "sds", (double[]){sqrt(range.low), sqrt(range.high)}, 2);
  return 1;
}

void open_edge(lua_State *L) {
  static const luaL_Reg FUNCTIONS[] = {{"edge", core_edge}, {"design", core_design}, {NULL, NULL}};
  set_functions(L, FUNCTIONS, PURE_NEVER);
  export_limit(L, "pay_tables", DESIGN_LIMIT);
}
