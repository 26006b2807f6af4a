/* craps.seed, craps.roll_dice and dice objects. game/dice.lua checks their options. */
#include "bind/bind.h"

#include "base/system.h"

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
  Generator generator = luaL_checkoption(L, 2, NULL, GENERATOR_NAMES);
  luaL_argcheck(L, generator < WEIGHTED, 2, "takes no seed");
  dice_seed(dice, generator, (uint64_t)luaL_checkinteger(L, 1), session);
}

/* core.seed(seed, generator) */
static int core_seed(lua_State *L) {
  lua_settop(L, 3);
  seed_dice(L, push_dice(L, 3), 1);
  return 0;
}

static void read_words(lua_State *L, int list, uint64_t *words, int count) {
  for (int i = 0; i < count; i++) {
    lua_geti(L, list, i + 1);
    words[i] = (uint64_t)luaL_checkinteger(L, -1);
    lua_pop(L, 1);
  }
}

/* core.dice(seed, generator, session, the 36 weights or nil) */
static int core_dice(lua_State *L) {
  lua_settop(L, 4);
  Dice *dice = new_object(L, TYPE_DICE, sizeof *dice, 0);
  seed_dice(L, dice, luaL_checkinteger(L, 3));
  if (lua_isnil(L, 4)) return 1;
  uint64_t weights[WAYS];
  read_words(L, 4, weights, WAYS);
  luaL_argcheck(L, dice->generator == STANDARD && dice_weigh(dice, weights), 4, "not weights");
  return 1;
}

/* core.listed_dice(a string of throws) */
static int core_listed_dice(lua_State *L) {
  size_t count;
  const Throw *throws = (const Throw *)luaL_checklstring(L, 1, &count);
  for (size_t i = 0; i < count; i++) luaL_argcheck(L, throw_ways(throws[i]), 1, "not a throw");
  dice_list(new_object(L, TYPE_DICE, sizeof(Dice), 1), throws, count);
  keep_value(L, 1, 1);
  return 1;
}

/* core.dice_state(dice or nil): the generator's name, and a list of numbers; for listed dice, the
 * string of the throws that are left. */
static int core_dice_state(lua_State *L) {
  const Dice *dice = push_dice(L, 1);
  lua_pushstring(L, GENERATOR_NAMES[dice->generator]);
  if (dice->generator == LISTED) {
    size_t next = dice->list.next;
    lua_pushlstring(L, (const char *)dice->list.throws + next, dice->list.count - next);
    return 2;
  }
  uint64_t state[DICE_STATE_LIMIT];
  int count = dice_read_state(dice, state);
  lua_createtable(L, count, 0);
  for (int i = 0; i < count; i++) {
    lua_pushinteger(L, (lua_Integer)state[i]);
    lua_seti(L, -2, i + 1);
  }
  return 2;
}

/* core.dice_in_state(name, numbers): nothing if they are no state of such a generator. */
static int core_dice_in_state(lua_State *L) {
  const char *name = luaL_checkstring(L, 1);
  Generator generator = STANDARD;
  while (generator < LISTED && strcmp(name, GENERATOR_NAMES[generator]) != 0) generator++;
  lua_Integer count = luaL_len(L, 2);
  if (count < 0 || count > DICE_STATE_LIMIT) return 0;
  uint64_t state[DICE_STATE_LIMIT];
  read_words(L, 2, state, (int)count);
  return dice_set_state(new_object(L, TYPE_DICE, sizeof(Dice), 0), generator, state, (int)count);
}

/* core.copy_dice(dice or nil). Listed dice share their list, which the user value keeps alive. */
static int core_copy_dice(lua_State *L) {
  const Dice *dice = push_dice(L, 1);
  dice_copy(new_object(L, TYPE_DICE, sizeof *dice, 1), dice);
  lua_getiuservalue(L, -2, 1);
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

/* core.generators lists the names that a user can give, and core.largest_seeds maps them. */
static void export_generators(lua_State *L) {
  export_list(L, "generators", GENERATOR_NAMES, WEIGHTED);
  lua_newtable(L);
  for (Generator generator = STANDARD; generator < WEIGHTED; generator++)
    set_integer(L, GENERATOR_NAMES[generator], generator_largest_seed(generator));
  lua_setfield(L, -2, "largest_seeds");
}

void open_dice(lua_State *L) {
  static const luaL_Reg FUNCTIONS[] = {{"seed", core_seed},
                                       {"roll_dice", core_roll_dice},
                                       {"entropy", core_entropy},
                                       {"dice", core_dice},
                                       {"listed_dice", core_listed_dice},
                                       {"dice_state", core_dice_state},
                                       {"dice_in_state", core_dice_in_state},
                                       {"copy_dice", core_copy_dice},
                                       {NULL, NULL}};
  static const luaL_Reg METHODS[] = {{"roll", dice_roll}, {NULL, NULL}};
  set_functions(L, FUNCTIONS, PURE_NEVER);
  export_generators(L);
  export_limit(L, "weight", WEIGHT_LIMIT);
  define_type(L, (TypeDefinition){.type = TYPE_DICE, .index = dice_index, .methods = METHODS});
  dice_seed(new_object(L, TYPE_DICE, sizeof(Dice), 0), STANDARD, 1, 1);
  lua_setiuservalue(L, CONTEXT, CONTEXT_DICE);
}
