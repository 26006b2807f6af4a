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
  Dice dice = *self->dice;
  LuaHost host;
  open_host(&host, L);
  if (thrown == THROW_NONE) thrown = dice_throw(&dice);
  game_roll(&self->game, self->line, thrown, &host.host);
  *self->dice = dice;
  push_status(L, &self->game);
  return 1 + push_faces(L, thrown);
}

static int game_method_play(lua_State *L) {
  GameObject *self = check_playing(L);
  check_no_more(L, 1, "play");
  Game game = self->game;
  Dice dice = *self->dice;
  LuaHost host;
  open_host(&host, L);
  game_play(&game, self->line, &dice, &host.host);
  self->game = game, *self->dice = dice;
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

static int game_method_tally(lua_State *L) {
  GameObject *self = check_self(L, TYPE_GAME);
  int64_t games = check_whole(L, 2, "the number of games", 0, SESSION_LIMIT);
  check_no_more(L, 2, "tally");
  Pool *scratch = push_scratch(L, SIZE_MAX);
  Dice dice = *self->dice;
  GameTally tally = game_tally(self->line, &dice, games, scratch);
  lua_createtable(L, 0, 4);
  for (int outcome = OUTCOME_WIN; outcome <= OUTCOME_PUSH; outcome++)
    set_integer(L, outcome_name(outcome), tally.outcomes[outcome]);
  set_integer(L, "rolls", tally.rolls);
  *self->dice = dice;
  return 1;
}

static int game_index(lua_State *L) {
  const Game *game = check_self(L, TYPE_GAME);
  switch (find_field(L, TYPE_GAME)) {
    case STATUS: push_status(L, game); break;
    case POINT: game->point ? lua_pushinteger(L, game->point) : lua_pushnil(L); break;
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
  lua_pushvalue(L, 1);
  lua_setiuservalue(L, -2, 1);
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
  set_functions(L, FUNCTIONS, CALL_UNSAFE);
  define_type(L, (TypeDefinition){TYPE_GAME, FIELDS, game_index, METHODS, NULL, CALL_UNSAFE});
}
