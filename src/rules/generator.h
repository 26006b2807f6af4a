/* The kinds of dice. */
#ifndef CRAPS_RULES_GENERATOR_H
#define CRAPS_RULES_GENERATOR_H

#include <stdint.h>

/* A user names those before WEIGHTED. The last two come from dice_weigh and dice_list. */
typedef enum { STANDARD, GLIBC, MSVC, MACOS, JAVA, PYTHON, WEIGHTED, LISTED, GENERATORS } Generator;

/* C's srand takes 32 bits. */
static inline int64_t generator_largest_seed(Generator generator) {
  return generator >= GLIBC && generator <= MACOS ? UINT32_MAX : INT64_MAX;
}

#endif
