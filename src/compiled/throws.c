#include "compiled/throws.h"

void throws_open(Throws *throws, const Dice *dice) {
  throws->loaded = dice->generator == WEIGHTED ? dice : NULL;
  uint8_t way = 0;
  for (uint64_t entry = 0; throws->loaded && entry < sizeof throws->guide; entry++) {
    while (dice->weights.running[way] <= entry * dice_total_weight(dice) >> GUIDE_BITS) way++;
    throws->guide[entry] = way;
  }
}

/* The middle one of the words whose leading eight digits, in base 36, are this number's. */
static uint64_t word_of_digits(uint64_t digits) {
  const uint64_t whole = UINT64_MAX / WAYS_TO_THE_8TH;
  const uint64_t fraction = (uint64_t)(((UnsignedWide)UNFAIR_WORDS << 64) / WAYS_TO_THE_8TH);
  return digits * whole + (uint64_t)((UnsignedWide)digits * fraction >> 64) + whole / 2;
}

uint64_t throws_loaded_word(const Throws *throws, uint64_t *generator, size_t stride) {
  const uint64_t *running = throws->loaded->weights.running;
  const uint64_t total = running[WAYS - 1];
  const uint64_t unfair = throws->loaded->weights.unfair;
  Stream stream = {
      .s = {generator[0], generator[stride], generator[2 * stride], generator[3 * stride]}};
  uint64_t digits = 0;
#pragma GCC unroll 8
  for (int i = 0; i < WORD_THROWS; i++) {
    uint64_t random;
    UnsignedWide product;
    do {
      random = stream_next(&stream);
      product = (UnsignedWide)random * total;
    } while (__builtin_expect((uint64_t)product < unfair, 0));
    uint64_t way = throws->guide[random >> (64 - GUIDE_BITS)];
    while (__builtin_expect(running[way] <= (uint64_t)(product >> 64), 0)) way++;
    digits = digits * WAYS + way;
  }
#pragma GCC unroll 4
  for (size_t i = 0; i < 4; i++) generator[i * stride] = stream.s[i];
  return word_of_digits(digits);
}
