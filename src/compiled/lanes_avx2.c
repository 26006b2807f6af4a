/* A roll is one look-up, which needs the one before. Eight sessions keep eight look-ups in flight;
 * their shortcuts are then transposed, so that each sum and test is one instruction for all eight.
 * Nothing branches within a word: a lane that must stop is masked out for the rest of it. */
#include "compiled/lanes_loop.h"

#ifdef __x86_64__

#include <immintrin.h>

#define AVX2 __attribute__((target("avx2")))

typedef uint64_t Words4 __attribute__((vector_size(32), may_alias));
typedef int32_t Ints __attribute__((vector_size(32), may_alias));
typedef uint32_t Sums __attribute__((vector_size(32), may_alias)); /* a masked lane's may wrap */
typedef uint16_t Shorts __attribute__((vector_size(32), may_alias));

/* A word's throws in every lane, each as an offset into a row of shortcuts. */
typedef union {
  Shorts vectors[4];
  uint16_t items[4][LANES][2];
} Offsets;

static inline uint16_t offset_of(const Offsets *offsets, int lane, int step) {
  return offsets->items[(step & 4) / 2 + step % 2][lane][step / 2 % 2];
}

/* stream_next, for the four lanes from `lane` on. */
AVX2 static inline Words4 next_words(Lanes *lanes, int lane) {
  Words4 *s0 = (Words4 *)&lanes->generator[0][lane], *s1 = (Words4 *)&lanes->generator[1][lane];
  Words4 *s2 = (Words4 *)&lanes->generator[2][lane], *s3 = (Words4 *)&lanes->generator[3][lane];
  Words4 a = *s0, b = *s1, c = *s2 ^ a, d = *s3 ^ b, sum = a + *s3;
  *s0 = a ^ d;
  *s1 = b ^ c;
  *s2 = c ^ b << 17;
  *s3 = d << 45 | d >> 19;
  return *(Words4 *)&lanes->word[lane] = (sum << 23 | sum >> 41) + a;
}

AVX2 static inline Words4 loaded_words(Lanes *lanes, const Throws *throws, int lane) {
  for (int i = lane; i < lane + 4; i++)
    lanes->word[i] = throws_loaded_word(throws, &lanes->generator[0][i], LANES);
  return *(Words4 *)&lanes->word[lane];
}

/* word_digit in base 36^2, on words kept as two halves. The digit is left in high >> 32. */
AVX2 static inline void next_pair(Words4 *low, Words4 *high) {
  __m256i base = _mm256_set1_epi64x((int64_t)WAYS * WAYS);
  *low = (Words4)_mm256_mul_epu32((__m256i)*low, base);
  *high = (Words4)_mm256_mul_epu32((__m256i)*high, base) + (*low >> 32);
}

/* One half of each of eight words, in lane order. */
#define HALVES(a, b, which)                                                                        \
  ((Ints)_mm256_permute4x64_epi64((__m256i)_mm256_shuffle_ps((__m256)(a), (__m256)(b), which),     \
                                  0xD8))
enum { LOW_HALVES = 0x88, HIGH_HALVES = 0xDD };

/* x / divisor by multiplying, exact for x under 36^2. */
AVX2 static inline Shorts divide(Shorts x, int divisor) {
  return (Shorts)_mm256_mulhi_epu16((__m256i)x, _mm256_set1_epi16((short)(65536 / divisor + 1)));
}

/* Draws a word in each lane, and writes each throw's offset into a row of shortcuts. Returns the
 * lanes whose word is surely fair. `skip` is 5 to turn a way into its sum, or 0 to keep it. */
AVX2 static inline Ints throw_dice(Lanes *lanes, const Throws *throws, uint16_t skip,
                                   Shorts offsets[4]) {
  Words4 low_a = throws->loaded ? loaded_words(lanes, throws, 0) : next_words(lanes, 0);
  Words4 low_b = throws->loaded ? loaded_words(lanes, throws, 4) : next_words(lanes, 4);
  Words4 high_a = low_a >> 32;
  Words4 high_b = low_b >> 32;
#pragma GCC unroll 2
  for (int half = 0; half < 4; half += 2) {
    next_pair(&low_a, &high_a);
    next_pair(&low_b, &high_b);
    Words4 early_a = high_a, early_b = high_b;
    next_pair(&low_a, &high_a);
    next_pair(&low_b, &high_b);
    Shorts pairs =
        (Shorts)HALVES(early_a | high_a >> 32 << 48, early_b | high_b >> 32 << 48, HIGH_HALVES);
    Shorts first = divide(pairs, WAYS), second = pairs - first * WAYS;
    offsets[half] = (first - skip * divide(first, 6)) * (uint16_t)sizeof(Shortcut);
    offsets[half + 1] = (second - skip * divide(second, 6)) * (uint16_t)sizeof(Shortcut);
  }
  /* What is left of the word is word * 36^8; UNFAIR_WORDS is under 2^37. */
  return (HALVES(high_a, high_b, LOW_HALVES) & ~31) != 0;
}

/* Takes one lane's shortcut. After one that does not hold, it wanders on through valid rows. */
AVX2 static inline __m128i look_up(Lanes *lanes, const char *table, const Offsets *offsets,
                                   uint32_t at[LANES], int lane, int step) {
  uint32_t place = at[lane] + offset_of(offsets, lane, step);
  const Shortcut *shortcut = (const Shortcut *)(table + place);
  ((volatile uint32_t *)lanes->trail[step])[lane] = place; /* plain stores are the cheapest */
  at[lane] = shortcut->next;
  return _mm_loadu_si128((const __m128i *)shortcut);
}

/* Plays a word from the rows in `at`. Returns the lanes that played all of it; true is -1. */
AVX2 static inline Ints play_word(Lanes *lanes, const char *table, Ints going,
                                  const Offsets *offsets, uint32_t at[LANES]) {
  Sums net = *(Sums *)lanes->net, wagered = *(Sums *)lanes->wagered,
       weights = *(Sums *)lanes->weights;
  Ints rolls = *(Ints *)lanes->rolls, sevens = *(Ints *)lanes->sevens;
  __m256i peak = *(__m256i *)lanes->peak, trough = *(__m256i *)lanes->trough;
#pragma GCC unroll 8
  for (int step = 0; step < 8; step++) {
    __m256i both[4];
#pragma GCC unroll 4
    for (int lane = 0; lane < 4; lane++)
      both[lane] = _mm256_set_m128i(look_up(lanes, table, offsets, at, lane + 4, step),
                                    look_up(lanes, table, offsets, at, lane, step));
    __m256i a = _mm256_unpacklo_epi32(both[0], both[1]);
    __m256i b = _mm256_unpacklo_epi32(both[2], both[3]);
    __m256i c = _mm256_unpackhi_epi32(both[0], both[1]);
    __m256i d = _mm256_unpackhi_epi32(both[2], both[3]);
    Sums change = (Sums)_mm256_unpacklo_epi64(a, b);
    Ints weight = (Ints)_mm256_unpackhi_epi64(a, b);
    Ints floor = (Ints)_mm256_unpacklo_epi64(c, d), ceiling = (Ints)_mm256_unpackhi_epi64(c, d);

    Ints after = (Ints)(net + change);
    Ints spent = (rolls | (sevens + (weight >> SEVEN_OUT_BIT))) >> 31;
    going &= (after > floor) & (after < ceiling) & ~spent;
    weight &= going;
    net += change & (Sums)going;
    rolls += going;
    sevens += weight >> SEVEN_OUT_BIT;
    wagered += (Sums)weight & WAGERED_MASK;
    weights |= (Sums)weight;
    peak = _mm256_max_epi32(peak, (__m256i)net);
    trough = _mm256_min_epi32(trough, (__m256i)net);
    /* Or the compiler gathers all eight steps' values before it adds any, and runs out of room. */
    __asm__("" : "+x"(wagered), "+x"(weights), "+x"(going), "+x"(peak), "+x"(trough));
  }
  *(Sums *)lanes->net = net;
  *(Sums *)lanes->wagered = wagered;
  *(Sums *)lanes->weights = weights;
  *(Ints *)lanes->rolls = rolls;
  *(Ints *)lanes->sevens = sevens;
  *(__m256i *)lanes->peak = peak;
  *(__m256i *)lanes->trough = trough;
  return going;
}

AVX2 static unsigned run_in_avx2(Lanes *lanes, const Shortcuts *shortcuts, unsigned busy) {
  const char *table = (const char *)shortcuts->table.items;
  uint16_t skip = shortcuts->automaton->columns == SUMS ? 5 : 0;
  Offsets offsets;
  unsigned stopped;
  uint32_t at[LANES];
#pragma GCC unroll 8
  for (int lane = 0; lane < LANES; lane++) at[lane] = lanes->row[lane];
  do {
    Ints fair = throw_dice(lanes, shortcuts->throws, skip, offsets.vectors);
    stopped =
        busy & ~(unsigned)_mm256_movemask_ps((__m256)play_word(lanes, table, fair, &offsets, at));
  } while (!stopped);

#pragma GCC unroll 8
  for (int lane = 0; lane < LANES; lane++) ((volatile uint32_t *)lanes->row)[lane] = at[lane];
  return stopped;
}

LanesLoop *lanes_avx2_loop(void) { return __builtin_cpu_supports("avx2") ? run_in_avx2 : NULL; }

#else

LanesLoop *lanes_avx2_loop(void) { return NULL; }

#endif
