#include "base/fraction.h"

#include <math.h>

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

/* With room to add two such products in the 127 bits of a Wide. */
static bool fits(Wide a, Wide b) { return bits(a) + bits(b) <= 125; }

/* Most divisors here are 1, and wide division is slow. */
static Wide over(Wide x, Wide divisor) { return divisor > 1 ? x / divisor : x; }

Number fraction_add(Number a, Number b) {
  Number sum = {.value = a.value + b.value};
  Wide common = wide_gcd(a.den, b.den);
  Wide x = over(b.den, common), y = over(a.den, common);
  if (!fits(a.num, x) || !fits(b.num, y) || !fits(a.den, x)) return sum;
  Wide num = a.num * x + b.num * y;
  Wide shared = wide_gcd(num, common);
  sum.num = over(num, shared);
  sum.den = num ? y * over(b.den, shared) : 1;
  return sum;
}

Number fraction_multiply(Number a, Number b) {
  Number product = {.value = a.value * b.value};
  Wide first = wide_gcd(a.num, b.den), second = wide_gcd(b.num, a.den);
  Wide a_num = over(a.num, first), b_den = over(b.den, first);
  Wide b_num = over(b.num, second), a_den = over(a.den, second);
  if (!fits(a_num, b_num) || !fits(a_den, b_den)) return product;
  return (Number){a_num * b_num, a_den * b_den, product.value};
}

Number number_divide(Number a, Number b) {
  Wide sign = b.num < 0 ? -1 : 1;
  Number inverse = {sign * b.den, b.den ? sign * b.num : 0, 1};
  Number quotient = number_multiply(a, inverse);
  quotient.value = a.value / b.value;
  return quotient;
}

/* Long division to more bits than a double has, the last of which notes any remainder. */
double number_nearest(Number number) {
  if (!number.den || !number.num) return number.den ? 0 : number.value;
  Wide size = number.num < 0 ? -number.num : number.num;
  Wide quotient = size / number.den, rest = size % number.den;
  int shift = 0;
  for (; bits(quotient) < 64; shift++) {
    quotient = 2 * quotient + 2 * rest / number.den;
    rest = 2 * rest % number.den;
  }
  double nearest = ldexp((double)(quotient | (rest != 0)), -shift);
  return number.num < 0 ? -nearest : nearest;
}
