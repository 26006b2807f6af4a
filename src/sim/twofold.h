/* Numbers of about 32 digits, each the unevaluated sum of two doubles. They take only operations
 * that IEEE 754 defines to the last bit, so every machine gives the same. */
#ifndef CRAPS_SIM_TWOFOLD_H
#define CRAPS_SIM_TWOFOLD_H

#include "base/money.h"

typedef struct {
  double high; /* the double nearest to the number */
  double low;
} Twofold;

Twofold twofold(Wide number);
Twofold twofold_add(Twofold a, Twofold b);
Twofold twofold_multiply(Twofold a, Twofold b);
Twofold twofold_divide(Twofold a, Twofold b);

/* 0 for a negative number. */
Twofold twofold_root(Twofold a);

static inline void twofold_gain(Twofold *sum, double more) {
  *sum = twofold_add(*sum, (Twofold){more, 0});
}

#endif
