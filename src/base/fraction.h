/* A double that also carries its exact value as a fraction, for as long as that fits. */
#ifndef CRAPS_BASE_FRACTION_H
#define CRAPS_BASE_FRACTION_H

#include "base/money.h"

typedef struct {
  Wide num, den; /* in lowest terms; den is 0 once the exact value is lost */
  double value;
} Number;

static inline Number number_of(Wide whole, bool exact) {
  return (Number){whole, exact, (double)whole};
}

/* The least common multiple; just over MONEY_LIMIT if it is more than that. */
int64_t common_multiple(Wide a, Wide b);

/* For numbers that are both exact. */
Number fraction_add(Number a, Number b);
Number fraction_multiply(Number a, Number b);

static inline Number number_add(Number a, Number b) {
  return a.den && b.den ? fraction_add(a, b) : (Number){.value = a.value + b.value};
}

static inline Number number_multiply(Number a, Number b) {
  return a.den && b.den ? fraction_multiply(a, b) : (Number){.value = a.value * b.value};
}

Number number_divide(Number a, Number b);

/* The double nearest to its exact value, if it has one. */
double number_nearest(Number number);

#endif
