/* The session rule, and the direct engine that defines what every session comes to.
 * A session is a trip of one or more visits. Each visit is played as a Session of its own, under
 * Limits of its own, and then added to the trip's. */
#ifndef CRAPS_SIM_SESSION_H
#define CRAPS_SIM_SESSION_H

#include "sim/details.h"
#include "sim/warning.h"

#define NO_LIMIT INT64_MAX

/* The most that `rolls` and `shooters`, and `visits`, may be; and the most rolls in a replay. */
enum { ROLL_LIMIT = 1000000000, VISIT_LIMIT = 1000000, LEDGER_LIMIT = 1000000 };

/* So many rolls at a bare table are a bust, for want of a bet and of any other limit. */
enum { IDLE_ROLLS = 1000 };

typedef struct {
  Cents bankroll; /* the worth at the start */
  Cents win_goal, stop_loss;
  int64_t rolls;
  int64_t shooters; /* the number of the last one, as t.shooter counts */
  int64_t visits;   /* this one and those after it */
  bool run_out;
  const Table *from; /* the place to start at; NULL for a fresh table */
} Limits;

/* Makes limits that are for a fresh table start at this place, which must outlive them. */
void limits_start_from(Limits *limits, const Table *from);

static inline bool limits_allow_idling(const Limits *limits) {
  return limits->rolls != NO_LIMIT || limits->shooters != NO_LIMIT;
}

typedef enum {
  ENDED_LIMIT,
  ENDED_BUST,
  ENDED_WIN_GOAL,
  ENDED_STOP_LOSS,
  ENDED_LEFT,
  ENDINGS,
  ENDED_THROWS = ENDINGS, /* a list of throws was spent */
  PLAYING,
} Ending;

extern const char *const ENDING_NAMES[PLAYING];

typedef struct {
  Cents net, wagered, peak, trough;
  Cents need;            /* the most cash that it has needed */
  int64_t rolls, played; /* with and without the run-out */
  Ending ending;
  uint8_t refused;    /* a bit for each code */
  int16_t bare_rolls; /* since a bet was last up, the coming roll included; at most IDLE_ROLLS */
  int16_t short_of;   /* the first turn_short_of in that time: if any, the session is idle */
} Session;

_Static_assert(REFUSAL_CODES <= 8, "Session.refused has a bit for each code");

static inline Ending ending_after_call(bool left, bool bare, unsigned refused, bool under_min) {
  if (left) return ENDED_LEFT;
  return bare && (refused >> REFUSED_FUNDS & 1 || under_min) ? ENDED_BUST : PLAYING;
}

/* After each call, once `ending` is set. A call that ends the session sits out no roll. */
static inline void session_note_idling(Session *session, bool bare, int short_of) {
  if (!bare) {
    session->bare_rolls = 0;
    session->short_of = 0;
  } else if (session->ending == PLAYING) {
    if (session->bare_rolls < IDLE_ROLLS) session->bare_rolls++;
    if (!session->short_of) session->short_of = (int16_t)short_of;
  }
}

static inline Ending ending_after_roll(const Limits *limits, const Session *session,
                                       int64_t shooter) {
  /* A table, since no processor can foresee which goal a session will reach. */
  static const uint8_t BY_GOAL[] = {PLAYING, ENDED_STOP_LOSS, ENDED_WIN_GOAL, ENDED_WIN_GOAL};
  Ending ending =
      BY_GOAL[2 * (session->net >= limits->win_goal) + (-session->net >= limits->stop_loss)];
  bool at_limit = session->rolls >= limits->rolls || shooter > limits->shooters;
  if (session->short_of && session->bare_rolls == IDLE_ROLLS && !limits_allow_idling(limits))
    return ENDED_BUST;
  return at_limit && ending == PLAYING ? ENDED_LIMIT : ending;
}

_Noreturn void session_overflow(Host *host);
_Noreturn void session_too_long(Ending ending, Host *host);

static inline void session_add(Session *session, Cents change, Cents wagered, Host *host) {
  session->net += change;
  session->wagered += wagered;
  if (session->wagered > MONEY_LIMIT || session->net > MONEY_LIMIT) session_overflow(host);
}

static inline void session_mark_extremes(Session *session) {
  session->peak = most(session->peak, session->net);
  session->trough = least(session->trough, session->net);
}

/* Call before each roll. */
static inline void session_check_length(const Limits *limits, const Session *session, Host *host) {
  if (session->rolls < UNLIMITED_ROLLS) return;
  if (session->ending == PLAYING ? limits->rolls == NO_LIMIT
                                 : session->rolls - session->played >= UNLIMITED_ROLLS)
    session_too_long(session->ending, host);
}

/* Adds a finished visit to a trip, which starts as all zero. If another visit follows, returns true
 * and turns `limits`, the finished visit's, into those of the next. */
bool trip_add_visit(Session *trip, const Session *visit, Limits *limits, Host *host);

/* The limits of the visit after one that had these, and this net. */
Limits limits_of_next_visit(const Limits *limits, Cents net);

/* Puts the table as it is before a visit's first call. */
void session_seat(Table *table, const Limits *limits);

typedef struct {
  void *self;
  void (*call)(void *self);                  /* the strategy */
  void (*observe)(void *self, bool settled); /* before and after each roll; may be NULL */
  void (*forget)(void *self);                /* empties its memory, for each visit but the first */
} Player;

/* A session being played on the real table. The caller sets all above `visit`. */
typedef struct {
  Table *table;
  Dice *dice;
  const Player *player;
  Refusal *first; /* gets the session's first refusal of each code */
  Warnings *warnings;
  Details *details; /* may be NULL */
  Host *host;
  Limits limits; /* of the visit */

  Session visit;
  Session trip; /* the visits before it */
  Drawdown drawdown;
} Play;

/* The steps of a visit: begin; call and roll in turn while its ending is PLAYING; end; roll while
 * the run-out needs it. Only play_trip throws the dice. */
void play_begin(Play *play);
void play_call(Play *play);
void play_roll(Play *play, Throw thrown);
void play_end(Play *play);

static inline bool play_runs_out(const Play *play) {
  return play->limits.run_out && play->table->up_count;
}

/* The rolls of the session so far. */
static inline int64_t play_rolls(const Play *play) { return play->trip.rolls + play->visit.rolls; }

/* Plays a whole session into `trip`, calling the strategy before every roll. */
void play_trip(Play *play);

#endif
