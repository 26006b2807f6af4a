/* The session rule, and the direct engine that defines what every session comes to. */
#ifndef CRAPS_SESSION_H
#define CRAPS_SESSION_H

#include "rules/table.h"

#define NO_LIMIT INT64_MAX

typedef struct {
  Cents bankroll, win_goal, stop_loss;
  int64_t rolls, shooters;
  bool run_out;
} Limits;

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
  unsigned refused; /* a bit for each code */
} Session;

static inline Ending ending_after_call(bool left, bool bare, unsigned refused, bool under_min) {
  if (left) return ENDED_LEFT;
  return bare && (refused >> REFUSED_FUNDS & 1 || under_min) ? ENDED_BUST : PLAYING;
}

static inline Ending ending_after_roll(const Limits *limits, const Session *session,
                                       int64_t shooter) {
  /* A table, since no processor can foresee which goal a session will reach. */
  static const uint8_t BY_GOAL[] = {PLAYING, ENDED_STOP_LOSS, ENDED_WIN_GOAL, ENDED_WIN_GOAL};
  Ending ending =
      BY_GOAL[2 * (session->net >= limits->win_goal) + (-session->net >= limits->stop_loss)];
  bool at_limit = session->rolls >= limits->rolls || shooter > limits->shooters;
  return at_limit && ending == PLAYING ? ENDED_LIMIT : ending;
}

_Noreturn void session_overflow(Host *host);
_Noreturn void session_too_long(Ending ending, Host *host);

static inline void session_add(Session *session, Cents change, Cents wagered, Host *host) {
  session->net += change, session->wagered += wagered;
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

/* Notes the refusals of one call. `first` keeps the session's first of each code. */
void session_note_refusals(Session *session, const Turn *turn, Refusal first[REFUSAL_CODES]);

typedef struct {
  void *self;
  void (*call)(void *self);                  /* the strategy */
  void (*observe)(void *self, bool settled); /* before and after each roll; may be NULL */
} Player;

/* Plays one session on the real table, calling the strategy before every roll. */
void session_play(Session *session, Table *table, Dice *dice, const Limits *limits,
                  const Player *player, Refusal first[REFUSAL_CODES], Host *host);

#endif
