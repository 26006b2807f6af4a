#include "base/money.h"

#include <float.h>
#include <inttypes.h>
#include <math.h>
#include <stdio.h>

Wide wide_gcd(Wide a, Wide b) {
  UnsignedWide x = (UnsignedWide)(a < 0 ? -a : a), y = (UnsignedWide)(b < 0 ? -b : b);
  while (y && (x | y) >> 64) {
    UnsignedWide rest = x % y;
    x = y, y = rest;
  }
  if (!y) return (Wide)x;
  uint64_t u = (uint64_t)x, v = (uint64_t)y; /* narrow division is several times faster */
  while (v) {
    uint64_t rest = u % v;
    u = v, v = rest;
  }
  return u;
}

Ratio ratio_of(int64_t num, int64_t den) {
  int64_t common = most(1, (int64_t)wide_gcd(num, den));
  return (Ratio){num / common, den / common};
}

/* Walks the convergents of x's continued fraction until one rounds to x. */
bool ratio_near(double x, Ratio *ratio) {
  if (!(x >= 0 && x <= (double)PAY_LIMIT)) return false;
  long double rest = x, num = 1, den = 0, older_num = 0, older_den = 1;
  for (;;) {
    long double whole = floorl(rest);
    long double next_num = whole * num + older_num, next_den = whole * den + older_den;
    if (next_num > TERM_LIMIT || next_den > TERM_LIMIT) return false;
    older_num = num, older_den = den, num = next_num, den = next_den;
    if (rest == whole || fabsl(num / den - x) <= 4 * DBL_EPSILON * x) break;
    rest = 1 / (rest - whole);
  }
  *ratio = (Ratio){(int64_t)num, (int64_t)den};
  return true;
}

static const char *read_term(const char *text, int64_t *term) {
  while (*text == ' ') text++;
  if (*text < '0' || *text > '9') return NULL;
  for (*term = 0; *text >= '0' && *text <= '9'; text++) {
    *term = *term * 10 + (*text - '0');
    if (*term > TERM_LIMIT) return NULL;
  }
  while (*text == ' ') text++;
  return text;
}

bool ratio_parse(const char *text, Ratio *ratio) {
  int64_t num, den;
  text = read_term(text, &num);
  if (!text || *text != ':') return false;
  text = read_term(text + 1, &den);
  if (!text || *text || !den || num > (Wide)den * PAY_LIMIT) return false;
  *ratio = ratio_of(num, den);
  return true;
}

bool cents_near(double x, Cents *cents) {
  if (!(fabs(x) * 100 <= (double)MONEY_LIMIT)) return false;
  double whole = nearbyint(x * 100), error = fabs(x - whole / 100);
  *cents = (Cents)whole;
  return error <= 1e-6 || error <= 4 * (nextafter(fabs(x), INFINITY) - fabs(x));
}

Cents money_scale(Cents amount, Wide num, Wide den, Cents chip) {
  Wide product = amount * num, divisor = den * chip;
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
