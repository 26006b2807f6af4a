/* craps.seed, craps.roll_dice and dice objects. lua/craps/game/dice.lua checks their options. */
#include "bind/bind.h"

#include "base/system.h"

static const char *const GENERATORS[] = {"standard", "glibc", "msvc", "macos", NULL};

Dice *push_dice(lua_State *L, int index) {
  if (lua_isnoneornil(L, index))
    lua_getiuservalue(L, CONTEXT, CONTEXT_DICE);
  else
    lua_pushvalue(L, index);
  return check_object(L, -1, TYPE_DICE, "dice");
}

static int roll_these(lua_State *L, Dice *dice) {
  if (dice_are_spent(dice))
    fail(L, "the dice have no throws left in their list of %zu", dice->list.count);
  return push_faces(L, dice_throw(dice));
}

static int dice_roll(lua_State *L) {
  Dice *dice = check_self(L, TYPE_DICE);
  check_no_more(L, 1, "roll");
  return roll_these(L, dice);
}

static int core_roll_dice(lua_State *L) {
  check_no_more(L, 0, "roll_dice");
  return roll_these(L, push_dice(L, 1));
}

static void seed_dice(lua_State *L, Dice *dice, int64_t session) {
  dice_seed(dice, luaL_checkoption(L, 2, NULL, GENERATORS), (uint64_t)luaL_checkinteger(L, 1),
            session);
}

/* core.seed(seed, generator) */
static int core_seed(lua_State *L) {
  lua_settop(L, 3);
  seed_dice(L, push_dice(L, 3), 1);
  return 0;
}

/* core.dice(seed, generator, session, the 36 weights or nil) */
static int core_dice(lua_State *L) {
  lua_settop(L, 4);
  Dice *dice = new_object(L, TYPE_DICE, sizeof *dice, 0);
  seed_dice(L, dice, luaL_checkinteger(L, 3));
  if (lua_isnil(L, 4)) return 1;
  uint64_t weights[WAYS], total = 0;
  for (int way = 0; way < WAYS; way++) {
    lua_geti(L, 4, way + 1);
    total += weights[way] = (uint64_t)check_whole(L, -1, "a weight", 0, INT64_C(1) << 32);
    lua_pop(L, 1);
  }
  luaL_argcheck(L, total, 4, "no weight");
  dice_weigh(dice, weights);
  return 1;
}

/* core.listed_dice(a string of throws) */
static int core_listed_dice(lua_State *L) {
  size_t count;
  const Throw *throws = (const Throw *)luaL_checklstring(L, 1, &count);
  for (size_t i = 0; i < count; i++) luaL_argcheck(L, throw_ways(throws[i]), 1, "not a throw");
  dice_list(new_object(L, TYPE_DICE, sizeof(Dice), 1), throws, count);
  lua_pushvalue(L, 1);
  lua_setiuservalue(L, -2, 1);
  return 1;
}

static int core_entropy(lua_State *L) {
  lua_pushinteger(L, (lua_Integer)(system_entropy() >> 1));
  return 1;
}

static int dice_index(lua_State *L) {
  find_field(L, TYPE_DICE);
  return 1;
}

void open_dice(lua_State *L) {
  static const luaL_Reg FUNCTIONS[] = {
      {"seed", core_seed}, {"roll_dice", core_roll_dice},     {"entropy", core_entropy},
      {"dice", core_dice}, {"listed_dice", core_listed_dice}, {NULL, NULL}};
  static const luaL_Reg METHODS[] = {{"roll", dice_roll}, {NULL, NULL}};
  set_functions(L, FUNCTIONS, CALL_UNSAFE);
  define_type(L, (TypeDefinition){.type = TYPE_DICE, .index = dice_index, .methods = METHODS});
  dice_seed(new_object(L, TYPE_DICE, sizeof(Dice), 0), STANDARD, 1, 1);
  lua_setiuservalue(L, CONTEXT, CONTEXT_DICE);
}
