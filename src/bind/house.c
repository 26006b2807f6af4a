/* Builds a House from the description that lua/craps/game/house.lua has checked. */
#include "bind/bind.h"
#include "bind/guard.h"

#include <stdio.h>

const char *const WHEN_NAMES[] = {"any",         "come_out", "point", "new_shooter",
                                  "after_seven", "never",    NULL};

/* All of these read a field of the table on top. */

static int get_choice(lua_State *L, const char *key, const char *const *choices) {
  lua_getfield(L, -1, key);
  int choice = luaL_checkoption(L, -1, choices[0], choices);
  lua_pop(L, 1);
  return choice;
}

/* Pops a spot's number, counted from 1, or nil. */
static int pop_spot(lua_State *L, const House *house) {
  int spot = lua_isnil(L, -1) ? NO_SPOT : (int)check_whole(L, -1, "spot", 1, house->spot_count) - 1;
  lua_pop(L, 1);
  return spot;
}

static Ratio pop_ratio(lua_State *L) {
  Ratio ratio = {0, 0};
  to_ratio(L, -1, &ratio);
  lua_pop(L, 1);
  return ratio;
}

static void read_spot(lua_State *L, const House *house, Spot *spot) {
  static const char *const LOCKS[] = {"never", "once_seen", "on_point", "always", NULL};
  static const char *const COMMISSIONS[] = {"none", "stake", "win", NULL};
  lua_getfield(L, -1, "name");
  snprintf(spot->name, sizeof spot->name, "%s", luaL_checkstring(L, -1));
  lua_pop(L, 1);
  spot->when = get_choice(L, "when", WHEN_NAMES);
  spot->lock = get_choice(L, "lock", LOCKS);
  spot->commission = get_choice(L, "commission", COMMISSIONS);
  spot->stays_up = get_flag(L, -1, "stays_up"), spot->has_minimum = get_flag(L, -1, "has_minimum");
  spot->sleeps = get_flag(L, -1, "sleeps"), spot->lays = get_flag(L, -1, "lays");
  spot->family = (int)get_integer(L, -1, "family", 0);
  spot->number = (int)get_integer(L, -1, "number", 0);
  lua_getfield(L, -1, "pay"), spot->pay = pop_ratio(L);
  lua_getfield(L, -1, "odds"), spot->odds = pop_spot(L, house);
  lua_getfield(L, -1, "flat"), spot->flat = pop_spot(L, house);
  bool travels = lua_getfield(L, -1, "travels") == LUA_TTABLE;
  for (int number = 0; number < POINTS; number++) {
    travels ? (void)lua_geti(L, -1, number) : lua_pushnil(L);
    spot->travels[number] = pop_spot(L, house);
  }
  lua_pop(L, 1);
}

static void keep_field(lua_State *L, const char *key, int slot) {
  lua_getfield(L, 1, key);
  if (slot == HOUSE_RULES) make_rules_view(L);
  lua_setiuservalue(L, -2, slot);
}

/* core.house(description) */
static int core_house(lua_State *L) {
  lua_settop(L, 1);
  lua_getfield(L, 1, "spots"), lua_getfield(L, 1, "line"), lua_getfield(L, 1, "odds");
  lua_Integer count = luaL_len(L, 2);
  luaL_argcheck(L, count >= 0 && count <= SPOT_LIMIT, 1, "too many spots");
  House *house =
      new_object(L, TYPE_HOUSE, sizeof *house + (size_t)count * sizeof(Spot), HOUSE_MACHINES);
  house->line = *(const Line *)check_object(L, 3, TYPE_LINE, "line");
  house->min = get_integer(L, 1, "min", 0), house->max = get_integer(L, 1, "max", 0);
  house->chip = most(1, get_integer(L, 1, "chip", 1));
  house->commission_up_front = get_flag(L, 1, "commission_up_front");
  house->spot_count = (int)count;
  for (int point = 0; point < POINTS; point++) {
    lua_geti(L, 4, point);
    Ratio multiple = pop_ratio(L);
    house->odds[point] = multiple.den ? multiple : (Ratio){0, 1};
  }
  for (int i = 0; i < count; i++) {
    lua_geti(L, 2, i + 1);
    read_spot(L, house, &house->spots[i]);
    lua_pop(L, 1);
  }
  keep_field(L, "names", HOUSE_NAMES), keep_field(L, "families", HOUSE_FAMILIES);
  keep_field(L, "load", HOUSE_LOADER), keep_field(L, "rules", HOUSE_RULES);
  lua_newtable(L);
  lua_setiuservalue(L, -2, HOUSE_MACHINES);
  return 1;
}

/* The loader returns the machines, by spot, of this spot and of all that it leads to. They are
 * installed together, so a spot with a machine never leads to one without. */
void load_spot(lua_State *L, int index, int spot) {
  House *house = lua_touserdata(L, index);
  if (house->spots[spot].machine) return;
  index = lua_absindex(L, index);
  lua_getiuservalue(L, index, HOUSE_MACHINES);
  lua_getiuservalue(L, index, HOUSE_LOADER);
  lua_pushinteger(L, spot + 1);
  guard_call_unwatched(L, 1);
  lua_pushvalue(L, -1);
  lua_rawseti(L, -3, (lua_Integer)lua_rawlen(L, -3) + 1);
  for (int i = 0; i < house->spot_count; i++) {
    lua_geti(L, -1, i + 1);
    if (!house->spots[i].machine) house->spots[i].machine = test_object(L, -1, TYPE_MACHINE);
    lua_pop(L, 1);
  }
  lua_pop(L, 2);
}

void open_house(lua_State *L) {
  static const luaL_Reg FUNCTIONS[] = {{"house", core_house}, {NULL, NULL}};
  set_functions(L, FUNCTIONS, CALL_UNSAFE);
  define_type(L, (TypeDefinition){.type = TYPE_HOUSE});
}
