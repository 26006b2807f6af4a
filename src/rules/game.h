/* The classic game: the line alone, with no money. */
#ifndef CRAPS_GAME_H
#define CRAPS_GAME_H

#include "rules/line.h"

typedef struct {
  Outcome status; /* OUTCOME_NONE while playing */
  int point;      /* kept when the game ends */
  int64_t rolls;
} Game;

typedef struct {
  int64_t outcomes[OUTCOME_POINT], rolls; /* by status */
} GameTally;

void game_roll(Game *game, const Line *line, Throw thrown, Host *host);
void game_play(Game *game, const Line *line, Dice *dice, Host *host);

/* Plays fresh games, and leaves the dice just after the last one. */
GameTally game_tally(const Line *line, Dice *dice, int64_t games, Pool *scratch);

#endif
