/* The run-outs of a batch of sessions, played side by side. One at a time, each roll would wait for
 * the look-up before it, and each run-out's end would be a mispredicted branch. */
#ifndef CRAPS_COMPILED_RUN_OUTS_H
#define CRAPS_COMPILED_RUN_OUTS_H

#include "compiled/throws.h"
#include "compiled/walk.h"

enum { RUN_OUT_ROOM = 96 };

typedef struct {
  Walker *walker;
  Stream stream;
} RunOut;

typedef struct {
  Automaton *automaton;
  const Throws *throws;
  RunOut items[RUN_OUT_ROOM];
  RunOut *slots[RUN_OUT_ROOM];                /* those from `count` on are free */
  RunOut *waiting[WORD_THROWS][RUN_OUT_ROOM]; /* by the throws left in their word */
  int count, counts[WORD_THROWS];
} RunOuts;

void run_outs_open(RunOuts *queue, Automaton *automaton, const Throws *throws);

/* Plays until no more than `left` sessions are in the queue. */
void run_outs_play(RunOuts *queue, int left);

/* Takes a session that has ended. Its walker is done at the latest when the queue is empty. */
static inline void run_outs_add(RunOuts *queue, Walker *walker, const Stream *stream) {
  bool stays = !walker_is_done(walker); /* if not, what is written here is not kept */
  RunOut *slot = queue->slots[queue->count];
  *slot = (RunOut){walker, *stream};
  queue->waiting[stream->left][queue->counts[stream->left]] = slot;
  queue->count += stays;
  queue->counts[stream->left] += stays;
  Cents last_net = stays ? 0 : walker->session.net; /* a last call may have paid commission */
  walker->session.trough = least(walker->session.trough, last_net);
  if (queue->count == RUN_OUT_ROOM) run_outs_play(queue, RUN_OUT_ROOM * 2 / 3);
}

#endif
