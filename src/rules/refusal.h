/* Why the house turned a move down, and how that is put in words. */
#ifndef CRAPS_REFUSAL_H
#define CRAPS_REFUSAL_H

#include "rules/house.h"

/* In the order in which they are tested. */
typedef enum {
  REFUSED_CLOSED,
  REFUSED_CONTRACT,
  REFUSED_CHIP,
  REFUSED_MIN,
  REFUSED_MAX,
  REFUSED_ODDS,
  REFUSED_FUNDS,
  REFUSAL_CODES,
  ACCEPTED = REFUSAL_CODES,
} RefusalCode;

typedef struct {
  int32_t code, spot;
  Cents amount, limit;
} Refusal;

extern const char *const REFUSAL_NAMES[REFUSAL_CODES + 1];

typedef struct {
  char text[NAME_LIMIT + 128];
} RefusalText;

RefusalText refusal_text(const House *house, Refusal refusal);

#endif
