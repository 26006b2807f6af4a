#include "base/fraction.h"

int64_t common_multiple(Wide a, Wide b) {
  if (a > MONEY_LIMIT || b > MONEY_LIMIT) return MONEY_LIMIT + 1;
  Wide multiple = a == 1 || b == 1 ? a * b : a / wide_gcd(a, b) * b;
  return multiple > MONEY_LIMIT ? MONEY_LIMIT + 1 : (int64_t)multiple;
}

static int bits(Wide x) {
  UnsignedWide size = (UnsignedWide)(x < 0 ? -x : x);
  uint64_t high = (uint64_t)(size >> 64);
  return high ? 128 - __builtin_clzll(high) : 64 - __builtin_clzll((uint64_t)size | 1);
}

/* With room to add two such products. */
static bool fits(Wide a, Wide b) { return bits(a) + bits(b) <= 125; }

/* Most divisors here are 1, and wide division is slow. */
static Wide over(Wide x, Wide divisor) { return divisor > 1 ? x / divisor : x; }

Number fraction_add(Number a, Number b) {
  Number sum = {.value = a.value + b.value};
  Wide common = wide_gcd(a.den, b.den), x = over(b.den, common), y = over(a.den, common);
  if (!fits(a.num, x) || !fits(b.num, y) || !fits(a.den, x)) return sum;
  Wide num = a.num * x + b.num * y, shared = wide_gcd(num, common);
  sum.num = over(num, shared), sum.den = num ? y * over(b.den, shared) : 1;
  return sum;
}

Number fraction_multiply(Number a, Number b) {
  Number product = {.value = a.value * b.value};
  Wide first = wide_gcd(a.num, b.den), second = wide_gcd(b.num, a.den);
  a.num = over(a.num, first), b.den = over(b.den, first);
  b.num = over(b.num, second), a.den = over(a.den, second);
  if (fits(a.num, b.num) && fits(a.den, b.den))
    product.num = a.num * b.num, product.den = a.den * b.den;
  return product;
}

Number number_divide(Number a, Number b) {
  Wide sign = b.num < 0 ? -1 : 1;
  Number inverse = {sign * b.den, b.den ? sign * b.num : 0, 1};
  Number quotient = number_multiply(a, inverse);
  quotient.value = a.value / b.value;
  return quotient;
}
