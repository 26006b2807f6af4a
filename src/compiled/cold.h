/* Play outside the automaton, in states too rare to be worth learning: on the real table, with the
 * strategy run by its evaluator. */
#ifndef CRAPS_COMPILED_COLD_H
#define CRAPS_COMPILED_COLD_H

#include "compiled/cost_model.h"
#include "compiled/shortcuts.h"

/* The caller sets these, and the Play's table, first, warnings, details and host. */
typedef struct {
  Automaton *automaton;
  Shortcuts *shortcuts;
  CostModel *cost;
  Play play; /* its `trip` and `drawdown` are those of the session being played, hot or cold */
} Cold;

/* Raises FAULT_WIDENED the first time that it matters how long a table has been bare. */
void cold_note_idling(Cold *cold, const Session *visit);

/* Plays a visit from its first call. On return the walker is done, or is back in a known state. */
void cold_begin(Cold *cold, Walker *walker, Stream *stream);

/* The same for a walker that is about to throw this way. */
void cold_play(Cold *cold, Walker *walker, Stream *stream, int way);

#endif
