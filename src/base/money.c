#include "base/money.h"

#include <float.h>
#include <inttypes.h>
#include <math.h>
#include <stdio.h>
#include <string.h>

/* Stein's method, which needs no division. `y` is not 0. */
static uint64_t narrow_gcd(uint64_t x, uint64_t y) {
  if (!x) return y;
  int twos = __builtin_ctzll(x | y);
  y >>= __builtin_ctzll(y);
  while (x && y > 1) {
    x >>= __builtin_ctzll(x);
    uint64_t lesser = x < y ? x : y;
    x = x < y ? y - x : x - y;
    y = lesser;
  }
  return y << twos;
}

Wide wide_gcd(Wide a, Wide b) {
  UnsignedWide x = (UnsignedWide)(a < 0 ? -a : a), y = (UnsignedWide)(b < 0 ? -b : b);
  while (y >> 64 || (y && x >> 64)) {
    UnsignedWide rest = x % y;
    x = y;
    y = rest;
  }
  return y ? narrow_gcd((uint64_t)x, (uint64_t)y) : (Wide)x;
}

Ratio ratio_of(int64_t num, int64_t den) {
  int64_t common = most(1, (int64_t)wide_gcd(num, den));
  return (Ratio){num / common, den / common};
}

/* x is exactly top / bottom. Euclid's algorithm on those gives the convergents of its continued
 * fraction, and each remainder is its convergent's error, times den * bottom. */
bool ratio_near(double x, Ratio *ratio) {
  if (!(x >= 0 && x <= (double)PAY_LIMIT) || (x > 0 && x < 0.5 / TERM_LIMIT)) return false;
  int exponent;
  const Wide top = (int64_t)ldexp(frexp(x, &exponent), DBL_MANT_DIG);
  Wide dividend = top, divisor = (Wide)1 << (DBL_MANT_DIG - exponent);
  Ratio now = {1, 0}, older = {0, 1};
  do {
    Wide whole = dividend / divisor, rest = dividend % divisor;
    Wide num = whole * now.num + older.num, den = whole * now.den + older.den;
    if (num > TERM_LIMIT || den > TERM_LIMIT) return false;
    older = now;
    now = (Ratio){(int64_t)num, (int64_t)den};
    dividend = divisor;
    divisor = rest;
  } while (divisor > top * now.den >> (DBL_MANT_DIG - 3)); /* four times DBL_EPSILON of x */
  *ratio = now;
  return true;
}

/* Reads "12" or "7.5" as a ratio that need not be in lowest terms; NULL if there is no number. */
static const char *read_term(const char *text, Ratio *term) {
  text += strspn(text, " ");
  size_t whole = strspn(text, "0123456789");
  size_t decimals = text[whole] == '.' ? strspn(text + whole + 1, "0123456789") : 0;
  size_t length = whole + (decimals ? decimals + 1 : 0);
  *term = (Ratio){0, 1};
  for (size_t i = 0; i < length; i++) {
    if (i != whole) term->num = term->num * 10 + (text[i] - '0');
    if (i > whole) term->den *= 10;
    if (most(term->num, term->den) > TERM_LIMIT) return NULL;
  }
  return whole ? text + length + strspn(text + length, " ") : NULL;
}

/* Skips a word in either case, and the hyphens of "12-for-1"; NULL if it is not there. */
static const char *skip_word(const char *text, const char *word) {
  size_t hyphen = *text == '-';
  for (text += hyphen; *word; text++, word++)
    if (*text != *word && *text != *word - 'a' + 'A') return NULL;
  return hyphen && *text == '-' ? text + 1 : text;
}

bool ratio_parse(const char *text, Ratio *ratio) {
  Ratio won, staked;
  text = read_term(text, &won);
  if (!text) return false;
  const char *after_for = skip_word(text, "for");
  text = after_for ? after_for : *text == ':' ? text + 1 : skip_word(text, "to");
  text = text ? read_term(text, &staked) : NULL;
  if (!text || *text) return false;
  Wide den = (Wide)staked.num * won.den;
  Wide num = (Wide)won.num * staked.den - (after_for ? den : 0);
  Wide common = wide_gcd(num, den);
  if (!common || num < 0 || num > den * PAY_LIMIT) return false; /* so `den` is not 0 */
  *ratio = (Ratio){(int64_t)(num / common), (int64_t)(den / common)};
  return num / common <= TERM_LIMIT && den / common <= TERM_LIMIT;
}

bool cents_near(double x, Cents *cents) {
  if (!(fabs(x) * 100 <= (double)MONEY_LIMIT)) return false;
  double whole = nearbyint(x * 100);
  double error = fabs(x - whole / 100);
  *cents = (Cents)whole;
  /* A millionth forgives sums such as 0.1 + 0.2; large amounts are forgiven their last bits. */
  return error <= 1e-6 || error <= 4 * (nextafter(fabs(x), INFINITY) - fabs(x));
}

Cents money_scale(Cents amount, Wide num, Wide den, Cents chip) {
  Wide product = amount * num, divisor = den * chip;
  /* Narrow division is far quicker, where both fit. */
  Wide chips = (product | divisor) >> 63 ? product / divisor : (int64_t)product / (int64_t)divisor;
  return chips * chip > MONEY_LIMIT ? MONEY_LIMIT + 1 : (Cents)chips * chip;
}

MoneyText money_text(Cents amount) {
  MoneyText out;
  const char *sign = amount < 0 ? "-" : "";
  Cents size = amount < 0 ? -amount : amount;
  if (size % 100)
    snprintf(out.text, sizeof out.text, "%s%" PRId64 ".%02d", sign, size / 100, (int)(size % 100));
  else
    snprintf(out.text, sizeof out.text, "%s%" PRId64, sign, size / 100);
  return out;
}

/* Wide division is slow, so it is used only while it is needed. */
char *wide_digits(Wide number, char *end) {
  char *at = end;
  UnsignedWide size = number < 0 ? -(UnsignedWide)number : (UnsignedWide)number;
  for (; size >> 64; size /= 10) *--at = (char)('0' + size % 10);
  for (uint64_t rest = (uint64_t)size; rest || at == end; rest /= 10)
    *--at = (char)('0' + rest % 10);
  if (number < 0) *--at = '-';
  return at;
}
