/* A variant's line, which moves the point, and the roll that a throw becomes under it. */
#ifndef CRAPS_RULES_LINE_H
#define CRAPS_RULES_LINE_H

#include "base/host.h"
#include "rules/dice.h"

enum { POINTS = 13 };                /* a point is 2 to 12, or 0 for off */
enum { UNLIMITED_ROLLS = 10000000 }; /* the most in any play that has no limit of its own */

typedef enum { OUTCOME_NONE, OUTCOME_WIN, OUTCOME_LOSE, OUTCOME_PUSH, OUTCOME_POINT } Outcome;

typedef struct {
  uint8_t outcome, point; /* the point afterwards */
} LineStep;

typedef struct {
  LineStep steps[POINTS][WAYS];
  unsigned points; /* a bit for each value that the point can have, off included */
  bool sees_faces; /* two ways to throw one sum can differ */
} Line;

typedef struct {
  Throw thrown;
  uint8_t way;   /* one way in which `thrown` can have fallen */
  uint8_t point; /* before the roll */
  uint8_t outcome, next_point;
} Roll;

/* What a strategy or a bet can read besides the layout. Answers are remembered by what was read. */
typedef enum {
  READ_FIRST = 1 << 0,
  READ_SECOND = 1 << 1,
  READ_HARD = 1 << 2,
  READ_SUM = 1 << 3,
  READ_POINT = 1 << 4,
  READ_OUTCOME = 1 << 5,
  READ_SEVEN_OUT = 1 << 6,
  READ_RESULTS = 1 << 7,
  READ_MONEY = 1 << 8,
  READ_ROLLS = 1 << 9,
  READ_SHOOTER = 1 << 10,
  READ_SHOOTER_ROLLS = 1 << 11,
  READ_SHOOTER_NET = 1 << 12,
  READ_STATES = 1 << 13, /* how far a bet has got */
  READS_FACES = READ_FIRST | READ_SECOND | READ_HARD,
  READS_LINE = READ_POINT | READ_OUTCOME | READ_SEVEN_OUT,
  READS_ROLL = READS_FACES | READ_SUM | READS_LINE,
  READS_HAND = READ_SHOOTER_ROLLS | READ_SHOOTER_NET,
  READS_COUNTERS = READ_MONEY | READ_ROLLS | READ_SHOOTER | READS_HAND,
} Reads;

static inline bool line_has_point(const Line *line, int point) { return line->points >> point & 1; }

static inline bool outcome_decides(int outcome) {
  return outcome != OUTCOME_NONE && outcome != OUTCOME_POINT;
}

static inline bool roll_is_seven_out(Roll roll) {
  return roll.point && roll.outcome == OUTCOME_LOSE;
}

static inline Roll line_roll(const Line *line, int point, int way) {
  LineStep step = line->steps[point][way];
  return (Roll){(Throw)way, (uint8_t)way, (uint8_t)point, step.outcome, step.point};
}

/* The first of the ways to throw a sum; it stands for all where faces do not matter. */
static inline int way_of_sum(int sum) { return sum <= 7 ? sum - 2 : 6 * (sum - 7) + 5; }

/* Fills in `points` and `sees_faces`; false if the steps are not those of a line. */
bool line_finish(Line *line);

/* Like line_roll, for any throw. Fails on spent dice, and rather than guess a total's faces. */
Roll line_throw(const Line *line, int point, Throw thrown, Host *host);

/* Every field of a roll in one word, and the bits there that hold the fields named by `reads`. */
uint32_t roll_fields(Roll roll);
uint32_t roll_field_mask(unsigned reads);

/* The fields that differ between the ways to throw a bare total. */
unsigned throw_unknowns(Throw thrown);

#endif
