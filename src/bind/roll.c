/* Rolls in Lua. Equal rolls are one immutable object: a plain value that can be kept. */
#include "bind/table.h"

/* The outcome of a roll that a line function has yet to judge. */
enum { UNJUDGED = OUTCOME_POINT + 1 };

/* Bit 24 keeps every number above 0. */
static uint32_t number_of(Roll roll) {
  return 1U << 24 | (uint32_t)(roll.thrown | roll.way << 8 | roll.point << 16 | roll.outcome << 20);
}

void push_roll(lua_State *L, Roll roll) {
  lua_getiuservalue(L, CONTEXT, CONTEXT_ROLLS);
  if (lua_rawgeti(L, -1, number_of(roll)) == LUA_TNIL) {
    lua_pop(L, 1);
    roll.next_point = 0; /* no field shows it */
    *(Roll *)new_object(L, TYPE_ROLL, sizeof(Roll), 0) = roll;
    lua_pushvalue(L, -1);
    lua_rawseti(L, -3, number_of(roll));
  }
  lua_replace(L, -2);
}

int push_faces(lua_State *L, Throw thrown) {
  int way = __builtin_ctzll(throw_ways(thrown));
  lua_pushinteger(L, way_sum(way));
  if (throw_unknowns(thrown)) {
    lua_pushnil(L);
    lua_pushnil(L);
  } else {
    lua_pushinteger(L, first_face(way));
    lua_pushinteger(L, second_face(way));
  }
  return 3;
}

int check_face(lua_State *L, int index) {
  int whole = 0;
  lua_Integer face = lua_type(L, index) == LUA_TNUMBER ? lua_tointegerx(L, index, &whole) : 0;
  if (!whole || face < 1 || face > 6) fail(L, "a die shows 1 to 6, not %s", push_shown(L, index));
  return (int)face;
}

Throw check_throw(lua_State *L) {
  int count = lua_gettop(L);
  while (count > 1 && lua_isnil(L, count)) count--;
  if (count == 1) return THROW_NONE;
  if (count > 3)
    fail(L, "too many arguments to roll: it takes two faces, but dice:roll() returns three numbers "
            "(the sum comes first)");
  if (count == 3) {
    int first = check_face(L, 2);
    return (Throw)(6 * (first - 1) + check_face(L, 3) - 1);
  }
  const Roll *roll = test_object(L, 2, TYPE_ROLL);
  if (!roll) fail(L, "roll takes two faces, a roll or nothing, not just %s", push_shown(L, 2));
  context_of(L)->reads |= READS_FACES;
  return roll->thrown;
}

static void check_known(lua_State *L, const Roll *roll, int field) {
  unsigned read = 1U << field;
  if (roll->outcome == UNJUDGED && read & (READ_OUTCOME | READ_SEVEN_OUT))
    fail(L, "a line cannot read roll.%s: that is what it decides", ROLL_FIELDS[field]);
  if (!(read & throw_unknowns(roll->thrown))) return;
  context_of(L)->guessed = ROLL_FIELDS[field];
  fail(L,
       "only the total %d was written, but roll.%s depends on the faces, which are never guessed",
       way_sum(roll->way), ROLL_FIELDS[field]);
}

static int roll_index(lua_State *L) {
  const Roll *roll = check_self(L, TYPE_ROLL);
  int field = find_field(L, TYPE_ROLL);
  if (roll->thrown >= WAYS || roll->outcome == UNJUDGED) check_known(L, roll, field);
  context_of(L)->reads |= 1U << field;
  int value = roll_field(*roll, field);
  switch (1 << field) {
    case READ_HARD:
    case READ_SEVEN_OUT: lua_pushboolean(L, value); break;
    case READ_OUTCOME: lua_pushstring(L, outcome_name(value)); break;
    default: push_nonzero(L, value);
  }
  return 1;
}

static int roll_text(lua_State *L) {
  const Roll *roll = check_self(L, TYPE_ROLL);
  int way = roll->way;
  context_of(L)->reads |= READS_FACES | READ_SUM;
  if (throw_unknowns(roll->thrown))
    lua_pushfstring(L, "%d", way_sum(way));
  else
    lua_pushfstring(L, "%d + %d = %d", first_face(way), second_face(way), way_sum(way));
  return 1;
}

/* core.line_roll(way, point): the roll that a line function is given. */
static int core_line_roll(lua_State *L) {
  uint8_t way = (uint8_t)check_whole(L, 1, "way", 0, WAYS - 1);
  push_roll(L, (Roll){way, way, (uint8_t)check_whole(L, 2, "point", 0, POINTS - 1), UNJUDGED, 0});
  return 1;
}

void open_roll(lua_State *L) {
  static const luaL_Reg FUNCTIONS[] = {{"line_roll", core_line_roll}, {NULL, NULL}};
  static const luaL_Reg METAMETHODS[] = {{"__tostring", roll_text}, {NULL, NULL}};
  set_functions(L, FUNCTIONS, PURE_NEVER);
  define_type(L, (TypeDefinition){TYPE_ROLL, ROLL_FIELDS, roll_index, .metamethods = METAMETHODS,
                                  .purity = PURE_ALWAYS});
  lua_newtable(L);
  lua_setiuservalue(L, CONTEXT, CONTEXT_ROLLS);
}
