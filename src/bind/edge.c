/* The figures of craps.edge. */
#include "analysis/edge.h"
#include "bind/table.h"

enum { EDGE_MEMORY = 1 << 30 };

static void push_wide(lua_State *L, Wide number) {
  char digits[48], *at = digits + sizeof digits - 1;
  *at = '\0';
  for (Wide rest = number < 0 ? -number : number; rest || !*at; rest /= 10)
    *--at = (char)('0' + rest % 10);
  if (number < 0) *--at = '-';
  lua_pushstring(L, at);
}

static bool takes_odds(const House *house, const Spot *spot) {
  bool takes = spot->odds != NO_SPOT;
  for (int number = 0; number < POINTS; number++)
    takes |=
        spot->travels[number] != NO_SPOT && house->spots[spot->travels[number]].odds != NO_SPOT;
  return takes;
}

static void set_payouts(lua_State *L, const EdgeAnswer *answer) {
  lua_newtable(L);
  for (size_t i = 0; i < answer->payouts.count; i++) {
    const Payout *payout = &answer->payouts.items[i];
    Ratio pay = ratio_of(payout->profit, answer->stake);
    lua_newtable(L);
    pay.den == 1 ? set_integer(L, "pay", pay.num)
                 : set_number(L, "pay", (double)pay.num / (double)pay.den);
    set_number(L, "probability", payout->chance);
    set_string(L, "verdict", outcome_name(OUTCOME_WIN + (int)payout->verdict - VERDICT_WIN));
    lua_rawseti(L, -2, (lua_Integer)i + 1);
  }
  lua_setfield(L, -2, "payouts");
}

/* core.edge(house, name, dice, the amount in cents or 0, odds: a boolean or a multiple) */
static int core_edge(lua_State *L) {
  lua_settop(L, 5);
  Ratio multiple;
  EdgeQuestion question = {.house = check_object(L, 1, TYPE_HOUSE, "house"),
                           .dice = check_object(L, 3, TYPE_DICE, "dice"),
                           .amount = check_whole(L, 4, "amount", 0, BET_LIMIT),
                           .with_odds = lua_toboolean(L, 5),
                           .multiple =
                               lua_isboolean(L, 5) ? NULL : check_multiple(L, 5, &multiple)};
  question.spot = check_spot_name(L, 2, 1);
  const Spot *spot = &question.house->spots[question.spot];
  if (question.with_odds && !takes_odds(question.house, spot))
    fail(L, "'%s' takes no odds in this variant: name a bet that they go behind", spot->name);
  load_spot(L, 1, question.spot);

  EdgeAnswer answer = edge_of(&question, push_scratch(L, EDGE_MEMORY));
  Number edge = answer.edge;
  lua_newtable(L);
  set_number(L, "edge",
             edge.den ? (double)((long double)edge.num / (long double)edge.den) : edge.value);
  set_number(L, "rolls", answer.rolls);
  if (edge.den) {
    push_wide(L, edge.num), lua_pushliteral(L, "/"), push_wide(L, edge.den);
    lua_concat(L, 3), lua_setfield(L, -2, "fraction");
  }
  set_payouts(L, &answer);
  return 1;
}

void open_edge(lua_State *L) {
  static const luaL_Reg FUNCTIONS[] = {{"edge", core_edge}, {NULL, NULL}};
  set_functions(L, FUNCTIONS, CALL_UNSAFE);
}
