#include "rules/game.h"

void game_roll(Game *game, const Line *line, Throw thrown, Host *host) {
  Roll roll = line_throw(line, game->point, thrown, host);
  game->rolls++;
  if (outcome_decides(roll.outcome))
    game->status = roll.outcome;
  else
    game->point = roll.next_point;
}

static void check_length(int64_t rolls, Host *host) {
  if (rolls >= UNLIMITED_ROLLS)
    host_fail(host, FAULT_ERROR, "a game is still undecided after %d rolls of these dice",
              UNLIMITED_ROLLS);
}

void game_play(Game *game, const Line *line, Dice *dice, Host *host) {
  for (int rolls = 0; game->status == OUTCOME_NONE; rolls++) {
    check_length(rolls, host);
    game_roll(game, line, dice_throw(dice), host);
    host_tick(host, 1);
  }
}

/* Long tallies take two rolls at a time. An entry holds the row of the next point, and three
 * counts in five bits each, so that the entries of one word can simply be added. */
enum { PAIRS = WAYS * WAYS, COUNT_BITS = 5, COUNT_MASK = 31, WORTH_A_TABLE = 4000 };

typedef struct {
  uint16_t row, counts;
} PairStep;

static PairStep *tabulate_pairs(const Line *line, Pool *pool) {
  PairStep *steps = pool_resize(pool, NULL, sizeof *steps * POINTS * PAIRS);
  for (int point = 0; point < POINTS; point++) {
    for (int pair = 0; pair < PAIRS && line_has_point(line, point); pair++) {
      LineStep first = line->steps[point][pair / WAYS];
      LineStep second = line->steps[first.point][pair % WAYS];
      unsigned counts = 0;
      if (outcome_decides(first.outcome)) counts += 1U << COUNT_BITS * (first.outcome - 1);
      if (outcome_decides(second.outcome)) counts += 1U << COUNT_BITS * (second.outcome - 1);
      steps[point * PAIRS + pair] = (PairStep){(uint16_t)(second.point * PAIRS), (uint16_t)counts};
    }
  }
  return steps;
}

/* Plays whole words, starting at this point; returns the point reached. */
static int play_words(const PairStep *steps, Stream *dice, int point, int64_t words,
                      GameTally *tally) {
  Stream stream = *dice;
  unsigned row = (unsigned)point * PAIRS;
  int64_t wins = 0, losses = 0, pushes = 0;
  for (int64_t i = 0; i < words; i++) {
    uint64_t word = stream_fair_word(&stream);
    unsigned counts = 0;
#pragma GCC unroll 4
    for (int pair = 0; pair < 4; pair++) {
      const PairStep *step = steps + word_digit(&word, PAIRS) + row;
      row = step->row;
      counts += step->counts;
    }
    wins += counts & COUNT_MASK;
    losses += counts >> COUNT_BITS & COUNT_MASK;
    pushes += counts >> 2 * COUNT_BITS;
  }
  *dice = stream;
  tally->games.by_outcome[OUTCOME_WIN] += wins;
  tally->games.by_outcome[OUTCOME_LOSE] += losses;
  tally->games.by_outcome[OUTCOME_PUSH] += pushes;
  tally->rolls += 8 * words;
  return (int)row / PAIRS;
}

static int64_t games_in(const GameTally *tally) {
  const int64_t *outcomes = tally->games.by_outcome;
  return outcomes[OUTCOME_WIN] + outcomes[OUTCOME_LOSE] + outcomes[OUTCOME_PUSH];
}

/* Long stretches are played between two looks at Ctrl-C and at the limit on a game's length. */
enum { STRETCH = 1 << 16 };

/* Counts every roll under its outcome, deciding or not, which leaves no branch to mispredict. */
static void play_for_lengths(const Line *line, Dice *dice, int64_t games, GameTally *tally,
                             Host *host) {
  GameCounts *lengths = tally->lengths;
  const int longest = tally->longest;
  int point = 0;
  int64_t length = 0;
  while (games > 0) {
    int64_t rolls = least(games, STRETCH); /* too few to pass the last game's end */
    for (int64_t i = 0; i < rolls; i++) {
      LineStep step = line->steps[point][dice_throw(dice)];
      int64_t decided = outcome_decides(step.outcome);
      lengths[least(length, longest)].by_outcome[step.outcome]++;
      games -= decided;
      length = (length + 1) & (decided - 1);
      point = step.point;
    }
    tally->rolls += rolls;
    check_length(length, host);
    host_tick(host, rolls);
  }
  for (int k = 0; k <= longest; k++)
    for (int outcome = OUTCOME_WIN; outcome <= OUTCOME_PUSH; outcome++)
      tally->games.by_outcome[outcome] += lengths[k].by_outcome[outcome];
}

GameTally game_tally(const Line *line, Dice *dice, int64_t games, int longest, Pool *scratch) {
  GameTally tally = {.longest = longest};
  tally.lengths = pool_resize(scratch, NULL, sizeof *tally.lengths * (size_t)(longest + 1));
  /* A list may run out or hold bare totals, which only game_roll knows how to take. */
  if (longest && dice->generator != LISTED) {
    play_for_lengths(line, dice, games, &tally, scratch->host);
    return tally;
  }
  bool is_long = dice->generator == STANDARD && games >= WORTH_A_TABLE;
  const PairStep *steps = is_long ? tabulate_pairs(line, scratch) : NULL;
  for (int64_t left = games; left > 0; left = games - games_in(&tally)) {
    Game game = {0};
    /* A word ends at most eight games, and one is kept back to finish on the exact roll. */
    for (int64_t undecided = 0; steps && !dice->stream.left && left > 8;) {
      int64_t words = least((left - 1) / 8, STRETCH);
      game.point = play_words(steps, &dice->stream, game.point, words, &tally);
      undecided = games - games_in(&tally) == left ? undecided + 8 * words : 0;
      left = games - games_in(&tally);
      check_length(undecided, scratch->host);
      host_tick(scratch->host, words);
    }
    game_play(&game, line, dice, scratch->host);
    tally.games.by_outcome[game.status]++;
    tally.lengths[least(game.rolls - 1, longest)].by_outcome[game.status]++;
    tally.rolls += game.rolls;
  }
  return tally;
}
