#include "rules/dice.h"

const char *const GENERATOR_NAMES[GENERATORS + 1] = {
    "standard", "glibc", "msvc", "macos", "java", "python", "weighted", "listed", NULL};

uint64_t throw_ways(Throw thrown) {
  if (thrown < WAYS) return UINT64_C(1) << thrown;
  int kind = thrown & ~THROW_SUM_BITS;
  uint64_t ways = 0;
  for (int way = 0; way < WAYS; way++) {
    bool allowed = kind == THROW_TOTAL || (kind == THROW_EASY && !way_is_hard(way));
    if (allowed && way_sum(way) == (thrown & THROW_SUM_BITS)) ways |= UINT64_C(1) << way;
  }
  return ways;
}

void dice_seed(Dice *dice, Generator generator, uint64_t seed, int64_t session) {
  *dice = (Dice){.generator = generator, .stream = stream_for(seed, session)};
  if (generator != STANDARD) textbook_seed(&dice->classic, generator, seed);
}

bool dice_weigh(Dice *dice, const uint64_t weights[WAYS]) {
  uint64_t total = 0;
  for (int way = 0; way < WAYS; way++) {
    if (weights[way] > WEIGHT_LIMIT - total) return false;
    total += weights[way];
    dice->weights.running[way] = total;
  }
  if (!total) return false;
  dice->weights.unfair = (0 - total) % total; /* 2^64 mod total */
  dice->generator = WEIGHTED;
  return true;
}

void dice_list(Dice *dice, const Throw *throws, size_t count) {
  *dice = (Dice){.generator = LISTED, .list = {throws, count, 0}};
}

uint64_t dice_weight(const Dice *dice, int way) {
  if (dice->generator != WEIGHTED) return 1;
  return dice->weights.running[way] - (way ? dice->weights.running[way - 1] : 0);
}

uint64_t dice_total_weight(const Dice *dice) {
  return dice->generator == WEIGHTED ? dice->weights.running[WAYS - 1] : WAYS;
}

static Throw throw_weighted(Dice *dice) {
  const uint64_t *running = dice->weights.running;
  UnsignedWide product;
  do {
    product = (UnsignedWide)stream_next(&dice->stream) * running[WAYS - 1];
  } while ((uint64_t)product < dice->weights.unfair);

  /* Counting the sums that are passed, rows and then cells, leaves no branch to mispredict. */
  uint64_t pick = (uint64_t)(product >> 64);
  int row = 0, cell = 0;
  for (int i = 0; i < 5; i++) row += running[6 * i + 5] <= pick;
  for (int i = 0; i < 5; i++) cell += running[6 * row + i] <= pick;
  return (Throw)(6 * row + cell);
}

Throw dice_throw_other(Dice *dice) {
  if (dice->generator == WEIGHTED) return throw_weighted(dice);
  if (dice->generator == LISTED)
    return dice_are_spent(dice) ? THROW_NONE : dice->list.throws[dice->list.next++];
  return textbook_throw(&dice->classic, dice->generator);
}

/* A stream is four words. Standard dice add the word in use and the throws left in it, and loaded
 * dice their weights. The others are their `front`, and then their words. */
enum { STREAM_WORDS = 4, STANDARD_STATE = STREAM_WORDS + 2, WEIGHTED_STATE = STREAM_WORDS + WAYS };

static int state_size(Generator generator) {
  if (generator == STANDARD) return STANDARD_STATE;
  return generator == WEIGHTED ? WEIGHTED_STATE : 1 + textbook_words(generator);
}

int dice_read_state(const Dice *dice, uint64_t state[DICE_STATE_LIMIT]) {
  int count = state_size(dice->generator);
  memcpy(state, dice->stream.s, sizeof dice->stream.s);
  if (dice->generator == STANDARD) {
    state[STREAM_WORDS] = dice->stream.left ? dice->stream.word : 0;
    state[STREAM_WORDS + 1] = (uint64_t)dice->stream.left;
  } else if (dice->generator == WEIGHTED) {
    for (int way = 0; way < WAYS; way++) state[STREAM_WORDS + way] = dice_weight(dice, way);
  } else {
    state[0] = (uint64_t)dice->classic.front;
    for (int i = 1; i < count; i++) state[i] = dice->classic.state[i - 1];
  }
  return count;
}

bool dice_set_state(Dice *dice, Generator generator, const uint64_t *state, int count) {
  if (generator >= LISTED || count != state_size(generator)) return false;
  *dice = (Dice){.generator = generator};
  if (generator != STANDARD && generator != WEIGHTED) {
    for (int i = 1; i < count; i++) {
      if (state[i] > UINT32_MAX) return false;
      dice->classic.state[i - 1] = (uint32_t)state[i];
    }
    dice->classic.front = (int)state[0];
    return state[0] < (uint64_t)count - 1;
  }
  /* A stream of zeros stays so, and would be redrawn for ever. */
  if (!(state[0] | state[1] | state[2] | state[3])) return false;
  memcpy(dice->stream.s, state, sizeof dice->stream.s);
  if (generator == WEIGHTED) return dice_weigh(dice, state + STREAM_WORDS);
  dice->stream.word = state[STREAM_WORDS];
  dice->stream.left = (int)state[STREAM_WORDS + 1];
  return state[STREAM_WORDS + 1] < 8;
}
