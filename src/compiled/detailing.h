/* Gathers details from the automaton. What a roll does to each bet is only counted, and is
 * multiplied out when the sessions are tallied. */
#ifndef CRAPS_COMPILED_DETAILING_H
#define CRAPS_COMPILED_DETAILING_H

#include "compiled/automaton.h"

typedef struct {
  Details *details;    /* NULL if none are wanted */
  Drawdown *drawdown;  /* of the session being played */
  ARRAY(int64_t) uses; /* of each Edge.bets and Decision.bets; in the automaton's pool */
} Detailing;

/* Makes room to count all that the automaton knows. */
static inline void detailing_reserve(Detailing *d, Automaton *a) {
  ARRAY_RESERVE(&a->pool, d->uses, intern_count(&a->bets));
  d->uses.count = intern_count(&a->bets);
}

/* A roll that has left this worth, and has brought its hand to so many rolls and this net. */
static inline void detailing_add_roll(Detailing *d, uint32_t bets, Cents worth, bool seven_out,
                                      int64_t hand_rolls, Cents hand_net) {
  d->uses.items[bets]++;
  drawdown_mark(d->drawdown, worth);
  if (seven_out) details_add_hand(d->details, hand_rolls, hand_net);
}

/* Moves what has been counted into the details. */
static inline void detailing_flush(Detailing *d, const Automaton *a) {
  for (uint32_t bets = 0; bets < d->uses.count; bets++) {
    Wide uses = d->uses.items[bets];
    if (!uses) continue;
    size_t count;
    const BetLine *lines = automaton_bets(a, bets, &count);
    for (size_t i = 0; i < count; i++)
      details_add_bet(d->details, (int)lines[i].spot, uses * lines[i].wagered, uses * lines[i].net);
    d->uses.items[bets] = 0;
  }
}

#endif
