/* The session rule, played through the automaton a roll at a time. Simulation and exact analysis
 * are both built on these steps. */
#ifndef CRAPS_COMPILED_WALK_H
#define CRAPS_COMPILED_WALK_H

#include "compiled/automaton.h"

static inline bool walker_is_done(const Walker *walker) { return walker->state == NO_STATE; }

/* A visit before its first call. */
static inline Walker walker_at_start(const Limits *limits) {
  const Table *from = limits->from;
  if (!from) return (Walker){.session.ending = PLAYING, .shooter = 1};
  return (Walker){.session.ending = PLAYING,
                  .shooter = from->shooter,
                  .shooter_rolls = from->shooter_rolls,
                  .shooter_start = from->shooter_start - table_worth(from)};
}

/* The strategy's call. */
static inline void walk_decision(Automaton *a, Walker *walker, const Decision *decision) {
  Session *session = &walker->session;
  session->need = most(session->need, decision->need - session->net);
  session->refused |= decision->refused;
  if (decision->commission)
    session_add(session, -decision->commission, decision->commission, a->pool.host);
  session->ending = ending_after_call(decision->left, decision->bare, decision->refused,
                                      a->limits->bankroll + session->net < a->table->house->min);
  session_note_idling(session, decision->bare, decision->short_of);
  walker->state = session->ending == ENDED_BUST ? NO_STATE : decision->state;
}

/* A roll's money. */
static inline void walk_money(Automaton *a, Session *session, const Edge *edge) {
  session_check_length(a->limits, session, a->pool.host);
  session_add(session, edge->change, edge->wagered, a->pool.host);
  session_mark_extremes(session);
  session->rolls++;
}

/* All of a roll but the move to the next state. */
static inline void walk_edge(Automaton *a, Walker *walker, const Edge *edge) {
  Session *session = &walker->session;
  int64_t same_hand = (int64_t)edge->seven_out - 1; /* a mask: a branch would be mispredicted */
  walk_money(a, session, edge);
  walker->shooter += edge->seven_out;
  walker->shooter_rolls = (walker->shooter_rolls + 1) & same_hand;
  walker->shooter_start = session->net + ((walker->shooter_start - session->net) & same_hand);
  if (session->ending != PLAYING) return;
  session->played = session->rolls;
  session->ending = ending_after_roll(a->limits, session, walker->shooter);
}

static inline const Decision *walk_call(Automaton *a, Walker *walker, uint32_t situation,
                                        int column) {
  const Decision *decision = automaton_find(a, situation, walker);
  if (!decision) decision = automaton_learn_decision(a, walker, column);
  walk_decision(a, walker, decision);
  return decision;
}

/* Starts a visit, up to its first roll. */
static inline const Decision *walk_begin(Automaton *a, Walker *walker) {
  *walker = walker_at_start(a->limits);
  return walk_call(a, walker, automaton_start(a), 0);
}

/* One roll, and then the strategy's call unless the visit has ended: returns that, or NULL. It
 * learns whatever it needs. */
static inline const Decision *walk_step(Automaton *a, Walker *walker, int column) {
  const Edge *edge = automaton_edge(a, walker->state, column);
  walk_edge(a, walker, edge);
  if (walker->session.ending == PLAYING) return walk_call(a, walker, edge->situation, column);
  walker->state = edge->run_out == NOT_LEARNT ? automaton_learn_run_out(a, walker->state, column)
                                              : edge->run_out;
  return NULL;
}

#endif
