#include "compiled/walk.h"

Cents walk_headroom(const Automaton *a, const Walker *before, const Walker *after,
                    const Decision *decision) {
  const Limits *limits = a->limits;
  Ending ending = after->session.ending;
  Cents net = after->session.net + (decision ? decision->commission : 0), room = MONEY_LIMIT;
  if (before->session.ending != PLAYING || ending == ENDED_WIN_GOAL) return room;
  if (ending == ENDED_STOP_LOSS) return -limits->stop_loss - net;
  if (limits->win_goal != NO_LIMIT) room = limits->win_goal - 1 - net;
  if (decision) room = least(room, decision->high - limits->bankroll - net);
  Cents under_min = a->table->house->min - 1 - limits->bankroll - after->session.net;
  return ending == ENDED_BUST && under_min >= 0 ? least(room, under_min) : room;
}

void walk_session(Automaton *a, Walker *walker, Dice *dice, Refusal first[REFUSAL_CODES]) {
  unsigned noted = 0;
  const Decision *decision = walk_begin(a, walker);
  for (;;) {
    if (decision && decision->refused & ~noted) {
      automaton_refusals(a, decision, ~noted, first);
      noted |= decision->refused;
    }
    host_tick(a->pool.host, 1);
    if (walker_is_done(walker)) break;
    decision = walk_step(a, walker, a->column_of[dice_throw(dice)]);
  }
  session_mark_extremes(&walker->session);
}
