/* Mistakes that give a plausible number. A run keeps one example of each kind: the least, by an
 * order that has nothing to do with when it was met. So the same sessions give the same warnings
 * on any engine and in any order, and it is enough to see each case once. */
#ifndef CRAPS_SIM_WARNING_H
#define CRAPS_SIM_WARNING_H

#include "rules/table.h"

/* Tallies store these numbers: add only at the end. */
typedef enum {
  WARN_ROUNDING,
  WARN_IDLE,
  WARN_COME,
  WARN_DONT_COME,
  WARN_UNDONE,
  WARNING_KINDS,
} WarningKind;

/* The code that users see. */
extern const char *const WARNING_CODES[WARNING_KINDS];

enum { RANK_WORDS = 3, WARNING_LENGTH = NAME_LIMIT + 319 };

/* Compared word by word. The first is the spot plus 1; or 0 if there is no warning, and -1 if the
 * kind has been ruled out. */
typedef struct {
  int64_t words[RANK_WORDS];
} Rank;

typedef struct {
  Rank rank;
  char message[WARNING_LENGTH + 1]; /* empty if the kind has been ruled out */
} Warning;

/* All zero is none. */
typedef struct {
  Warning kinds[WARNING_KINDS];
} Warnings;

static inline bool warning_is_given(const Warning *warning) { return warning->rank.words[0]; }

/* The spot for which t:fit first found nothing affordable in this turn, plus 1; or 0. */
static inline int turn_short_of(const Turn *turn) {
  return turn->noted >> NOTE_NOTHING_FITS & 1 ? turn->notes[NOTE_NOTHING_FITS].spot + 1 : 0;
}

/* Look at the table just after a call, or a roll. */
void warn_of_call(Warnings *warnings, const Table *table);
void warn_of_roll(Warnings *warnings, const Table *table);

/* A visit has ended with this Session.short_of, which is not 0. */
void warn_of_idling(Warnings *warnings, const House *house, int short_of);

void warnings_merge(Warnings *into, const Warnings *other);

#endif
