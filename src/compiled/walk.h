/* The session rule, played through the automaton a roll at a time. This is the plain version of
 * the compiled engine; lanes.c, exact.c and long_run.c are all built on its steps. */
#ifndef CRAPS_WALK_H
#define CRAPS_WALK_H

#include "compiled/automaton.h"

static inline bool walker_is_done(const Walker *walker) { return walker->state == NO_STATE; }

/* Calls the strategy. */
static inline const Decision *walk_call(Automaton *a, Walker *walker, int column) {
  Session *session = &walker->session;
  const Decision *decision = automaton_decision(a, walker, column);
  session->need = most(session->need, decision->need - session->net);
  session->refused |= decision->refused;
  if (decision->commission)
    session_add(session, -decision->commission, decision->commission, a->pool.host);
  session->ending = ending_after_call(decision->left, decision->bare, decision->refused,
                                      a->limits->bankroll + session->net < a->table->house->min);
  walker->state = session->ending == ENDED_BUST ? NO_STATE : decision->state;
  return decision;
}

/* Starts a session, up to its first roll. */
static inline const Decision *walk_begin(Automaton *a, Walker *walker) {
  *walker = (Walker){.session.ending = PLAYING, .shooter = 1};
  return walk_call(a, walker, 0);
}

static inline const Edge *walk_edge(Automaton *a, Walker *walker, int column) {
  Session *session = &walker->session;
  session_check_length(a->limits, session, a->pool.host);
  const Edge *edge = automaton_edge(a, walker->state, column);
  session_add(session, edge->change, edge->wagered, a->pool.host);
  session_mark_extremes(session);
  session->rolls++;
  return edge;
}

/* One roll, and then the strategy's call unless the session has ended: returns that, or NULL. */
__attribute__((always_inline)) static inline const Decision *walk_step(Automaton *a, Walker *walker,
                                                                       int column) {
  Session *session = &walker->session;
  const Edge *edge = walk_edge(a, walker, column);
  if (session->ending == PLAYING) {
    session->played = session->rolls;
    walker->shooter += edge->seven_out;
    walker->shooter_rolls = edge->seven_out ? 0 : walker->shooter_rolls + 1;
    walker->shooter_start = edge->seven_out ? session->net : walker->shooter_start;
    session->ending = ending_after_roll(a->limits, session, walker->shooter);
    if (session->ending == PLAYING) return walk_call(a, walker, column);
  }
  walker->state = edge->run_out;
  return NULL;
}

/* How much higher the net could have been, with the step just taken going exactly the same way. */
Cents walk_headroom(const Automaton *a, const Walker *before, const Walker *after,
                    const Decision *decision);

/* Plays a whole session. `first` gets its first refusal of each code. */
void walk_session(Automaton *a, Walker *walker, Dice *dice, Refusal first[REFUSAL_CODES]);

#endif
