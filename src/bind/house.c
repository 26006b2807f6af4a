/* Builds a House from the description that lua/craps/game/house.lua has checked. */
#include "bind/machine.h"

#include <stdio.h>

const char *const WHEN_NAMES[] = {"any",         "come_out", "point", "new_shooter",
                                  "after_seven", "never",    NULL};

static const char *const ROUNDINGS[] = {"down", "nearest", "up", NULL};

/* All of these read a field of the table on top. */

/* Pops a spot's number, counted from 1, or nil. */
static int pop_spot(lua_State *L, const House *house) {
  int spot = lua_isnil(L, -1) ? NO_SPOT : (int)check_whole(L, -1, "spot", 1, house->spot_count) - 1;
  lua_pop(L, 1);
  return spot;
}

static Ratio pop_ratio(lua_State *L, Ratio absent) {
  to_ratio(L, -1, &absent);
  lua_pop(L, 1);
  return absent;
}

static void get_odds(lua_State *L, const char *key, Ratio *by_point) {
  lua_getfield(L, -1, key);
  for (int point = 0; point < POINTS; point++) {
    lua_geti(L, -1, point);
    by_point[point] = pop_ratio(L, (Ratio){0, 1});
  }
  lua_pop(L, 1);
}

static int get_spot(lua_State *L, const char *key, const House *house) {
  lua_getfield(L, -1, key);
  return pop_spot(L, house);
}

static void read_spot(lua_State *L, const House *house, Spot *spot) {
  static const char *const LOCKS[] = {"never", "once_seen", "on_point", "always", NULL};
  static const char *const COMMISSIONS[] = {"none", "stake", "win", NULL};
  lua_getfield(L, -1, "name");
  snprintf(spot->name, sizeof spot->name, "%s", luaL_checkstring(L, -1));
  lua_pop(L, 1);
  spot->when = get_choice(L, -1, "when", "any", WHEN_NAMES);
  spot->lock = get_choice(L, -1, "lock", "never", LOCKS);
  spot->commission = get_choice(L, -1, "commission", "none", COMMISSIONS);
  spot->min = get_integer(L, -1, "min", 0);
  spot->max = get_integer(L, -1, "max", MONEY_LIMIT);
  spot->stays_up = get_flag(L, -1, "stays_up");
  spot->sleeps = get_flag(L, -1, "sleeps");
  spot->lays = get_flag(L, -1, "lays");
  spot->number = (int)get_integer(L, -1, "number", 0);
  spot->odds = get_spot(L, "odds", house);
  spot->flat = get_spot(L, "flat", house);
  lua_getfield(L, -1, "travels");
  for (int number = 0; number < POINTS; number++) {
    lua_geti(L, -1, number);
    spot->travels[number] = pop_spot(L, house);
  }
  lua_pop(L, 1);
}

static void read_rules(lua_State *L, House *house) {
  house->min = get_integer(L, -1, "min", 0);
  house->chip = most(1, get_integer(L, -1, "chip", 1));
  house->max_pay = get_integer(L, -1, "max_pay", MONEY_LIMIT + 1);
  get_odds(L, "odds", house->odds);
  get_odds(L, "dont_odds", house->dont_odds);
  house->commission_up_front = get_flag(L, -1, "commission_up_front");
  house->commission_rounding = get_choice(L, -1, "commission_rounding", "down", ROUNDINGS);
  lua_getfield(L, -1, "commission_rate");
  house->commission_rate = pop_ratio(L, (Ratio){0, 1});
}

static size_t count_members(lua_State *L, int count) {
  size_t members = 0;
  for (int i = 1; i <= count; i++) {
    lua_rawgeti(L, -1, i);
    members += lua_rawlen(L, -1);
    lua_pop(L, 1);
  }
  return members;
}

/* The name's spots are written to `members`. */
static Name read_name(lua_State *L, const House *house, int number, uint16_t *members) {
  Name name = {.number = number,
               .is_spot = number < house->spot_count,
               .takes_total = get_flag(L, -1, "takes_total"),
               .travels = get_flag(L, -1, "travels"),
               .against = get_flag(L, -1, "against"),
               .count = (int)lua_rawlen(L, -1),
               .members = members};
  luaL_argcheck(L, !name.takes_total || name.count <= SPREAD_LIMIT, 1, "too many members");
  for (int i = 0; i < name.count; i++) {
    lua_rawgeti(L, -1, i + 1);
    members[i] = (uint16_t)pop_spot(L, house);
  }
  lua_getfield(L, -1, "name");
  name.text = luaL_checkstring(L, -1);
  lua_pop(L, 1);
  return name;
}

/* Gives the house on top the names that lua/craps/game/groups.lua has listed. */
static void read_names(lua_State *L, House *house) {
  int at_house = lua_gettop(L);
  lua_getfield(L, 1, "groups");
  luaL_checktype(L, -1, LUA_TTABLE);
  int count = (int)lua_rawlen(L, -1);
  size_t size = count * sizeof(Name) + count_members(L, count) * sizeof(uint16_t);
  Name *names = lua_newuserdatauv(L, size, 0);
  lua_setiuservalue(L, at_house, HOUSE_NAME_LIST);
  uint16_t *members = (uint16_t *)(names + count);
  lua_createtable(L, 0, count);
  for (int i = 0; i < count; i++) {
    lua_rawgeti(L, -2, i + 1);
    names[i] = read_name(L, house, i, members);
    lua_pop(L, 1);
    members += names[i].count;
    set_integer(L, names[i].text, i + 1);
  }
  lua_setiuservalue(L, at_house, HOUSE_NAMES);
  lua_setiuservalue(L, at_house, HOUSE_GROUPS);
  house->names = (NameList){count, names};
}

static void keep_field(lua_State *L, const char *key, int slot) {
  lua_getfield(L, 1, key);
  lua_setiuservalue(L, -2, slot);
}

/* core.house(description) */
static int core_house(lua_State *L) {
  lua_settop(L, 1);
  lua_getfield(L, 1, "spots");
  lua_getfield(L, 1, "line");
  lua_Integer count = luaL_len(L, 2);
  luaL_argcheck(L, count >= 0 && count <= SPOT_LIMIT, 1, "too many spots");
  House *house =
      new_object(L, TYPE_HOUSE, sizeof *house + (size_t)count * sizeof(Spot), HOUSE_MACHINES);
  house->line = *(const Line *)check_object(L, 3, TYPE_LINE, "line");
  house->spot_count = (int)count;
  lua_pushvalue(L, 1);
  read_rules(L, house);
  lua_pop(L, 1);
  for (int i = 0; i < count; i++) {
    lua_geti(L, 2, i + 1);
    read_spot(L, house, &house->spots[i]);
    lua_pop(L, 1);
  }
  keep_field(L, "names", HOUSE_SPOTS);
  keep_field(L, "load", HOUSE_LOADER);
  keep_field(L, "rules", HOUSE_RULES);
  read_names(L, house);
  lua_createtable(L, house->spot_count, 0);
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
  lua_call(L, 1, 1);
  for (int i = 0; i < house->spot_count; i++) {
    if (house->spots[i].machine) continue;
    lua_geti(L, -1, i + 1);
    house->spots[i].machine = test_object(L, -1, TYPE_MACHINE);
    lua_rawseti(L, -3, i + 1); /* its place was made with the house, so this cannot fail */
  }
  lua_pop(L, 2);
}

void push_state(lua_State *L, int house, int spot, uint32_t state) {
  lua_getiuservalue(L, house, HOUSE_MACHINES);
  lua_rawgeti(L, -1, spot + 1);
  push_machine_state(L, -1, state);
  lua_replace(L, -3);
  lua_pop(L, 1);
}

void open_house(lua_State *L) {
  static const luaL_Reg FUNCTIONS[] = {{"house", core_house}, {NULL, NULL}};
  set_functions(L, FUNCTIONS, PURE_NEVER);
  define_type(L, (TypeDefinition){.type = TYPE_HOUSE});
  export_list(L, "moments", WHEN_NAMES, WHEN_NEVER); /* "never" is for stock bets alone */
  export_list(L, "roundings", ROUNDINGS, ROUND_UP + 1);
  export_limit(L, "rate_parts", RATE_PARTS);
}
