/* Money is whole cents, and a pay is an exact ratio. */
#ifndef CRAPS_BASE_MONEY_H
#define CRAPS_BASE_MONEY_H

#include <stdbool.h>
#include <stdint.h>

typedef int64_t Cents;

/* Lua aligns a userdata to only eight bytes, so what is kept in one must not ask for more. */
__extension__ typedef __int128 Wide __attribute__((aligned(8)));
__extension__ typedef unsigned __int128 UnsignedWide;

#define BET_LIMIT INT64_C(100000000000)         /* $10^9 */
#define BANKROLL_LIMIT INT64_C(100000000000000) /* $10^12 */
#define MONEY_LIMIT (INT64_C(1) << 61)          /* a few such sums still fit in Cents */
#define BOTTOMLESS (MONEY_LIMIT >> 1)           /* a bankroll that never runs short */
#define PAY_LIMIT INT64_C(1000000000)           /* to 1 */
#define TERM_LIMIT INT64_C(1000000000000)       /* either side of a ratio */

typedef struct {
  int64_t num, den; /* in lowest terms */
} Ratio;

Wide wide_gcd(Wide a, Wide b);
Ratio ratio_of(int64_t num, int64_t den);

/* The simplest ratio within rounding error of x; false if x is negative or too large. */
bool ratio_near(double x, Ratio *ratio);

/* Reads "7:6", "7 to 6", or "12 for 1", which counts the stake and so is 11:1. */
bool ratio_parse(const char *text, Ratio *ratio);

/* False unless x is within float error of whole cents. */
bool cents_near(double x, Cents *cents);

/* amount * num / den, rounded down to a chip; just over MONEY_LIMIT if it is more than that. */
Cents money_scale(Cents amount, Wide num, Wide den, Cents chip);

/* Pays round down to a whole chip: the house keeps the breakage. */
static inline Cents money_pay(Cents stake, Ratio pays, Cents chip) {
  return pays.num == pays.den ? stake : money_scale(stake, pays.num, pays.den, chip);
}

typedef struct {
  char text[24];
} MoneyText;

/* "12" or "12.50". */
MoneyText money_text(Cents amount);

/* Writes a number in decimal so that it stops just before `end`, and returns where it starts. */
enum { WIDE_LENGTH = 40 }; /* the most that takes: a sign and 39 digits */
char *wide_digits(Wide number, char *end);

static inline int64_t least(int64_t a, int64_t b) { return a < b ? a : b; }
static inline int64_t most(int64_t a, int64_t b) { return a > b ? a : b; }

#endif
