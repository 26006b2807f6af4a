/* The classic game: the line alone, with no money. */
#ifndef CRAPS_RULES_GAME_H
#define CRAPS_RULES_GAME_H

#include "rules/line.h"

typedef struct {
  Outcome status; /* OUTCOME_NONE while playing */
  int point;      /* kept when the game ends */
  int64_t rolls;
} Game;

enum { LENGTHS_LIMIT = 1000 }; /* the most rolls that a table of lengths tells apart */

typedef struct {
  int64_t by_outcome[OUTCOME_POINT + 1]; /* only the outcomes that decide a game mean anything */
} GameCounts;

typedef struct {
  GameCounts games;
  int64_t rolls;
  int longest;         /* 0 if lengths are not wanted */
  GameCounts *lengths; /* [k] for games of k + 1 rolls, and [longest] for all longer ones */
} GameTally;

void game_roll(Game *game, const Line *line, Throw thrown, Host *host);
void game_play(Game *game, const Line *line, Dice *dice, Host *host);

/* Plays fresh games, and leaves the dice just after the last one. */
GameTally game_tally(const Line *line, Dice *dice, int64_t games, int longest, Pool *scratch);

#endif
