/* Plays sessions one at a time. Each roll is taken in the fastest way that can take it: by a
 * shortcut; by a step through the automaton, learning what is likely to pay; or outside it. */
#ifndef CRAPS_COMPILED_RUNNER_H
#define CRAPS_COMPILED_RUNNER_H

#include "compiled/cold.h"

/* It points into itself, so it must not move once it is open. */
typedef struct {
  Automaton automaton;
  Shortcuts shortcuts;
  Throws throws;
  CostModel cost;
  Cold cold;
  Limits visit;
  Walker walker;
  Detailing detailing;
  int shortfall; /* of the rolls taken by shortcuts lately */
  int pause;     /* steps until they are next tried */
  bool allows_shortcuts;
  bool notes_refusals; /* `refusals` gets a session's first of each code */
  Refusal refusals[REFUSAL_CODES];
} Runner;

/* The automaton's own fields must be set. The limits and the dice must outlive the runner. */
void runner_open(Runner *r, const Limits *trip, const Dice *dice);

/* Shortcuts neither follow side bets nor keep refusals. */
static inline bool runner_takes_shortcuts(const Runner *r) {
  return r->allows_shortcuts && !r->automaton.side.count && !r->notes_refusals;
}

/* Frees all that was learnt. */
void runner_clear(Runner *r);

/* Takes a walker that is not done over one roll, or more if it has to leave the automaton. */
void runner_step(Runner *r, Walker *walker, Stream *stream);

/* If runner_play has raised because a visit would never end, the roll at which it did; or else 0.
 */
int64_t runner_endless_roll(const Runner *r);

/* Plays a whole trip. */
void runner_play(Runner *r, Session *trip, Stream stream);

#endif
