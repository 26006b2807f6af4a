/* craps.game. A call that fails leaves the game and its dice as they were. */
#include "bind/bind.h"

#include "rules/game.h"
#include "sim/tally.h"

typedef struct {
  Game game;
  const Line *line; /* both kept alive as user values */
  Dice *dice;
} GameObject;

enum { STATUS, POINT, ROLLS };
static const char *const FIELDS[] = {"status", "point", "rolls", NULL};

static void push_status(lua_State *L, const Game *game) {
  lua_pushstring(L, game->status ? outcome_name(game->status) : "playing");
}

static GameObject *check_playing(lua_State *L) {
  GameObject *self = check_self(L, TYPE_GAME);
  if (self->game.status)
    fail(L, "the game is over (%s); call game:reset() to play again",
         outcome_name(self->game.status));
  return self;
}

static int game_method_roll(lua_State *L) {
  GameObject *self = check_playing(L);
  Throw thrown = check_throw(L);
  Dice dice;
  dice_copy(&dice, self->dice);
  LuaHost host;
  open_host(&host, L);
  if (thrown == THROW_NONE) thrown = dice_throw(&dice);
  game_roll(&self->game, self->line, thrown, &host.host);
  dice_copy(self->dice, &dice);
  push_status(L, &self->game);
  return 1 + push_faces(L, thrown);
}

static int game_method_play(lua_State *L) {
  GameObject *self = check_playing(L);
  check_no_more(L, 1, "play");
  Game game = self->game;
  Dice dice;
  dice_copy(&dice, self->dice);
  LuaHost host;
  open_host(&host, L);
  game_play(&game, self->line, &dice, &host.host);
  self->game = game;
  dice_copy(self->dice, &dice);
  push_status(L, &game);
  lua_pushinteger(L, game.rolls);
  return 2;
}

static int game_method_reset(lua_State *L) {
  GameObject *self = check_self(L, TYPE_GAME);
  check_no_more(L, 1, "reset");
  self->game = (Game){0};
  return 0;
}

/* The option `lengths`, or 0. */
static int check_lengths(lua_State *L, int options) {
  if (lua_isnoneornil(L, options)) return 0;
  if (!lua_istable(L, options)) fail_expected(L, "the options", "a table", options);
  lua_newtable(L);
  set_integer(L, "lengths", true);
  int names = lua_gettop(L);
  for (lua_pushnil(L); lua_next(L, options); lua_pop(L, 2)) {
    lua_pushvalue(L, -2);
    if (lua_rawget(L, names) == LUA_TNIL) fail_unknown(L, "option", -3, names);
  }
  if (lua_getfield(L, options, "lengths") == LUA_TNIL) return 0;
  return (int)check_whole(L, lua_gettop(L), "lengths", 1, LENGTHS_LIMIT);
}

static void push_counts(lua_State *L, const GameCounts *counts) {
  lua_createtable(L, 0, 4);
  for (int outcome = OUTCOME_WIN; outcome <= OUTCOME_PUSH; outcome++)
    set_integer(L, outcome_name(outcome), counts->by_outcome[outcome]);
}

static int game_method_tally(lua_State *L) {
  GameObject *self = check_self(L, TYPE_GAME);
  int64_t games = check_whole(L, 2, "the number of games", 0, SESSION_LIMIT);
  check_no_more(L, 3, "tally");
  int longest = check_lengths(L, 3);
  Pool *scratch = push_scratch(L, SIZE_MAX);
  Dice dice;
  dice_copy(&dice, self->dice);
  GameTally tally = game_tally(self->line, &dice, games, longest, scratch);
  push_counts(L, &tally.games);
  set_integer(L, "rolls", tally.rolls);
  if (longest) {
    lua_createtable(L, longest + 1, 0);
    for (int k = 0; k <= longest; k++) {
      push_counts(L, tally.lengths + k);
      lua_seti(L, -2, k + 1);
    }
    lua_setfield(L, -2, "lengths");
  }
  dice_copy(self->dice, &dice);
  return 1;
}

static int game_index(lua_State *L) {
  const Game *game = check_self(L, TYPE_GAME);
  switch (find_field(L, TYPE_GAME)) {
    case STATUS: push_status(L, game); break;
    case POINT: push_nonzero(L, game->point); break;
    case ROLLS: lua_pushinteger(L, game->rolls); break;
    default: break;
  }
  return 1;
}

/* core.game(line, dice or nil) */
static int core_game(lua_State *L) {
  lua_settop(L, 2);
  GameObject *self = new_object(L, TYPE_GAME, sizeof *self, 2);
  self->line = check_object(L, 1, TYPE_LINE, "line");
  keep_value(L, 1, 1);
  self->dice = push_dice(L, 2);
  lua_setiuservalue(L, -2, 2);
  return 1;
}

void open_game(lua_State *L) {
  static const luaL_Reg FUNCTIONS[] = {{"game", core_game}, {NULL, NULL}};
  static const luaL_Reg METHODS[] = {{"roll", game_method_roll},
                                     {"play", game_method_play},
                                     {"reset", game_method_reset},
                                     {"tally", game_method_tally},
                                     {NULL, NULL}};
  set_functions(L, FUNCTIONS, PURE_NEVER);
  export_limit(L, "lengths", LENGTHS_LIMIT);
  define_type(L, (TypeDefinition){TYPE_GAME, FIELDS, game_index, .methods = METHODS});
}
