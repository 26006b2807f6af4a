#include "sim/twofold.h"

#include <math.h>

/* Knuth's two-sum: the rounded sum, and exactly what rounding left out. */
static Twofold exact_sum(double a, double b) {
  double sum = a + b, from_b = sum - a;
  return (Twofold){sum, (a - (sum - from_b)) + (b - from_b)};
}

/* Veltkamp's split into halves of 26 bits, whose products are exact. */
static Twofold halves(double a) {
  double scaled = a * (0x1p27 + 1), high = scaled - (scaled - a);
  return (Twofold){high, a - high};
}

/* Dekker's product, which needs no fused multiply-add. */
static Twofold exact_product(double a, double b) {
  Twofold x = halves(a), y = halves(b);
  double product = a * b;
  return (Twofold){product,
                   x.high * y.high - product + x.high * y.low + x.low * y.high + x.low * y.low};
}

/* In three pieces, each of which a double holds exactly. */
Twofold twofold(Wide number) {
  const int64_t mask = (INT64_C(1) << 48) - 1;
  Twofold sum = exact_sum((double)(int64_t)(number >> 96) * 0x1p96,
                          (double)(int64_t)(number >> 48 & mask) * 0x1p48);
  twofold_gain(&sum, (double)(int64_t)(number & mask));
  return sum;
}

Twofold twofold_add(Twofold a, Twofold b) {
  Twofold sum = exact_sum(a.high, b.high);
  return exact_sum(sum.high, sum.low + (a.low + b.low));
}

Twofold twofold_multiply(Twofold a, Twofold b) {
  Twofold product = exact_product(a.high, b.high);
  return exact_sum(product.high, product.low + (a.high * b.low + a.low * b.high));
}

Twofold twofold_divide(Twofold a, Twofold b) {
  double first = a.high / b.high;
  Twofold rest = twofold_add(a, twofold_multiply(b, (Twofold){-first, 0}));
  return exact_sum(first, rest.high / b.high);
}

/* One step of Newton's method. */
Twofold twofold_root(Twofold a) {
  if (a.high <= 0) return (Twofold){0, 0};
  double first = sqrt(a.high);
  Twofold rest = twofold_add(a, exact_product(first, -first));
  return exact_sum(first, rest.high / (2 * first));
}
