#include "rules/textbook_dice.h"

/* macOS: Park and Miller's "minimal standard", which also fills glibc's state. */
enum { LEHMER_MULTIPLIER = 16807, LEHMER_MODULUS = 2147483647, MACOS_FOR_ZERO = 123459876 };

static uint32_t macos_rand(uint32_t *state) {
  uint64_t x = *state ? *state : MACOS_FOR_ZERO;
  return *state = (uint32_t)(x * LEHMER_MULTIPLIER % LEHMER_MODULUS);
}

/* Windows: 15 high bits of a linear congruence modulo 2^32. */
static uint32_t msvc_rand(uint32_t *state) {
  *state = *state * 214013 + 2531011;
  return *state >> 16 & 0x7FFF;
}

/* glibc: each word is the sum of those 31 and 3 before it. */
enum { GLIBC_WORDS = 31, GLIBC_LAG = 3 };

static uint32_t glibc_rand(TextbookDice *dice) {
  uint32_t *state = dice->state;
  int front = dice->front;
  dice->front = (front + 1) % GLIBC_WORDS;
  state[front] += state[(front + GLIBC_WORDS - GLIBC_LAG) % GLIBC_WORDS];
  return state[front] >> 1;
}

/* It reads the seed as a signed number, and discards ten rounds of output. */
static void glibc_seed(TextbookDice *dice, uint32_t seed) {
  uint32_t *state = dice->state;
  state[0] = seed ? seed : 1;
  for (int i = 1; i < GLIBC_WORDS; i++) {
    int64_t word = (int64_t)(int32_t)state[i - 1] * LEHMER_MULTIPLIER % LEHMER_MODULUS;
    state[i] = (uint32_t)(word < 0 ? word + LEHMER_MODULUS : word);
  }
  dice->front = GLIBC_LAG;
  for (int i = 0; i < 10 * GLIBC_WORDS; i++) glibc_rand(dice);
}

/* java.util.Random: a linear congruence modulo 2^48, kept in two words, the low one first. */
#define JAVA_MULTIPLIER UINT64_C(0x5DEECE66D)
enum { JAVA_ADDEND = 11, JAVA_FAIR_DRAWS = INT32_MAX / 6 * 6 };

static void java_store(uint32_t *state, uint64_t x) {
  state[0] = (uint32_t)x;
  state[1] = (uint16_t)(x >> 32);
}

/* nextInt(6) draws the top 31 bits, again if they fall past the last whole run of six. */
static uint32_t java_die(uint32_t *state) {
  uint32_t draw;
  do {
    java_store(state, ((uint64_t)state[1] << 32 | state[0]) * JAVA_MULTIPLIER + JAVA_ADDEND);
    draw = state[1] << 15 | state[0] >> 17;
  } while (draw >= JAVA_FAIR_DRAWS);
  return draw % 6;
}

/* Python: the Mersenne Twister MT19937, with the constants of Matsumoto and Nishimura. Twisting
 * one word at a time gives the same words as twisting all 624 at once. */
enum { TWISTER_MIDDLE = 397 };

static int twister_wrap(int i) { return i < TWISTER_WORDS ? i : i - TWISTER_WORDS; }

static uint32_t twister_next(TextbookDice *dice) {
  uint32_t *state = dice->state;
  int front = dice->front;
  dice->front = twister_wrap(front + 1);
  uint32_t y = (state[front] & 0x80000000) | (state[dice->front] & 0x7FFFFFFF);
  y = state[twister_wrap(front + TWISTER_MIDDLE)] ^ y >> 1 ^ (y & 1) * 0x9908B0DF;
  state[front] = y;
  y ^= y >> 11;
  y ^= y << 7 & 0x9D2C5680;
  y ^= y << 15 & 0xEFC60000;
  return y ^ y >> 18;
}

static uint32_t twister_spread(uint32_t word) { return word ^ word >> 30; }

/* random.seed: a fixed state is stirred with the seed's words, one or two, and then with itself. */
static void twister_seed(uint32_t *state, uint64_t seed) {
  state[0] = 19650218;
  for (uint32_t i = 1; i < TWISTER_WORDS; i++)
    state[i] = 1812433253 * twister_spread(state[i - 1]) + i;
  for (uint32_t step = 0; step < 2 * TWISTER_WORDS - 1; step++) {
    uint32_t i = 1 + step % (TWISTER_WORDS - 1);
    uint32_t half = seed > UINT32_MAX ? step % 2 : 0;
    uint32_t before = twister_spread(state[i - 1]);
    if (step < TWISTER_WORDS)
      state[i] = (state[i] ^ before * 1664525) + (uint32_t)(seed >> 32 * half) + half;
    else
      state[i] = (state[i] ^ before * 1566083941) - i;
    if (i == TWISTER_WORDS - 1) state[0] = state[i];
  }
  state[0] = 0x80000000;
}

/* randint(1, 6) takes the top three bits of a word, again while they are 6 or 7. */
static uint32_t python_die(TextbookDice *dice) {
  uint32_t draw = twister_next(dice) >> 29;
  while (draw >= 6) draw = twister_next(dice) >> 29;
  return draw;
}

int textbook_words(Generator generator) {
  static const int WORDS[GENERATORS] = {
      [GLIBC] = GLIBC_WORDS, [MSVC] = 1, [MACOS] = 1, [JAVA] = 2, [PYTHON] = TWISTER_WORDS};
  return WORDS[generator];
}

void textbook_seed(TextbookDice *dice, Generator generator, uint64_t seed) {
  uint32_t *state = dice->state;
  switch (generator) {
    case GLIBC: glibc_seed(dice, (uint32_t)seed); break;
    case JAVA: java_store(state, seed ^ JAVA_MULTIPLIER); break;
    case PYTHON: twister_seed(state, seed); break;
    default: state[0] = (uint32_t)seed;
  }
}

/* A face, counted from 0. */
static uint32_t throw_die(TextbookDice *dice, Generator generator) {
  switch (generator) {
    case GLIBC: return glibc_rand(dice) % 6;
    case MSVC: return msvc_rand(dice->state) % 6;
    case MACOS: return macos_rand(dice->state) % 6;
    case JAVA: return java_die(dice->state);
    default: return python_die(dice);
  }
}

uint8_t textbook_throw(TextbookDice *dice, Generator generator) {
  uint32_t first = throw_die(dice, generator);
  return (uint8_t)(6 * first + throw_die(dice, generator));
}
