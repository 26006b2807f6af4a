/* Why the house turned a move down, and how that is put in words. */
#ifndef CRAPS_RULES_REFUSAL_H
#define CRAPS_RULES_REFUSAL_H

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
  /* Mistakes in the program, which are errors whatever the state of the table. */
  MISTAKE_GROUP,    /* one bet was wanted */
  MISTAKE_TOTAL,    /* the amount is no multiple of the group's unit, `limit` */
  MISTAKE_NO_ODDS,  /* no odds go behind it */
  MISTAKE_TOO_MUCH, /* the amount is over BET_LIMIT */
  MISTAKE_OVERFLOW,
} RefusalCode;

typedef struct {
  int32_t code;
  int32_t spot; /* the number of a Name, so it may be a group */
  Cents amount;
  /* The limit that the amount broke, or for FUNDS its price. For CLOSED it is 1 if the bet is
   * locked, and for CONTRACT if the move was to call it off. */
  Cents limit;
} Refusal;

#define ROLL_OVERFLOW "overflow: this roll pays more money than can be counted"

extern const char *const REFUSAL_NAMES[REFUSAL_CODES + 1];

typedef struct {
  char text[2 * NAME_LIMIT + 160];
} RefusalText;

static inline const char *refusal_subject(const House *house, Refusal refusal) {
  return house->names.items[refusal.spot].text;
}

/* For a refusal that is no mistake: a format that takes its subject, amount and limit as text. */
const char *refusal_pattern(const House *house, Refusal refusal);

RefusalText refusal_text(const House *house, Refusal refusal);

#endif
