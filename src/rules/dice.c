#include "rules/dice.h"

enum { LEHMER_MULTIPLIER = 16807, LEHMER_MODULUS = 2147483647, GLIBC_WORDS = 31, GLIBC_LAG = 3 };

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

/* What rand() returns on each platform. */
static uint32_t classic_rand(Dice *dice) {
  uint32_t *state = dice->classic.state;
  if (dice->generator == MSVC) {
    state[0] = state[0] * 214013 + 2531011;
    return state[0] >> 16 & 0x7FFF;
  }
  if (dice->generator == MACOS) {
    uint64_t x = state[0] ? state[0] : 123459876;
    return state[0] = (uint32_t)(x * LEHMER_MULTIPLIER % LEHMER_MODULUS);
  }
  int front = dice->classic.front;
  dice->classic.front = (front + 1) % GLIBC_WORDS;
  state[front] += state[(front + GLIBC_WORDS - GLIBC_LAG) % GLIBC_WORDS];
  return state[front] >> 1;
}

/* glibc reads the seed as a signed number, and discards ten rounds of output. */
static void seed_glibc(Dice *dice) {
  uint32_t *state = dice->classic.state;
  if (!state[0]) state[0] = 1;
  for (int i = 1; i < GLIBC_WORDS; i++) {
    int64_t word = (int64_t)(int32_t)state[i - 1] * LEHMER_MULTIPLIER % LEHMER_MODULUS;
    state[i] = (uint32_t)(word < 0 ? word + LEHMER_MODULUS : word);
  }
  dice->classic.front = GLIBC_LAG;
  for (int i = 0; i < 10 * GLIBC_WORDS; i++) classic_rand(dice);
}

void dice_seed(Dice *dice, Generator generator, uint64_t seed, int64_t session) {
  *dice = (Dice){.generator = generator, .stream = stream_for(seed, session)};
  dice->classic.state[0] = (uint32_t)seed;
  if (generator == GLIBC) seed_glibc(dice);
}

void dice_weigh(Dice *dice, const uint64_t weights[WAYS]) {
  uint64_t total = 0;
  for (int way = 0; way < WAYS; way++) dice->weights.running[way] = total += weights[way];
  dice->weights.unfair = (0 - total) % total;
  dice->generator = WEIGHTED;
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
  uint32_t first = classic_rand(dice) % 6;
  return (Throw)(6 * first + classic_rand(dice) % 6);
}
