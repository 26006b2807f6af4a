#include "compiled/run_outs.h"

#include <string.h>

void run_outs_open(RunOuts *queue, Automaton *automaton, const Throws *throws) {
  queue->automaton = automaton;
  queue->throws = throws;
  queue->count = 0;
  for (int left = 0; left < WORD_THROWS; left++) queue->counts[left] = 0;
  for (int slot = 0; slot < RUN_OUT_ROOM; slot++) queue->slots[slot] = &queue->items[slot];
}

/* One roll for each of `playing`, which keeps those that are not done; returns how many. */
static int roll_each(RunOuts *queue, RunOut **playing, int count) {
  Automaton *a = queue->automaton;
  RunOut **kept = playing, **first_free = queue->slots + queue->count;
  for (RunOut **next = playing; next < playing + count; next++) {
    RunOut *item = *kept = first_free[-1] = *next;
    Walker *walker = item->walker;
    int column = a->column_of[word_digit(&item->stream.word, WAYS)];
    const Edge *edge = automaton_edge(a, walker->state, column);
    walk_money(a, &walker->session, edge);
    walker->state = edge->run_out;
    kept += !walker_is_done(walker);
    first_free -= walker_is_done(walker);
  }
  queue->count -= count - (int)(kept - playing);
  return (int)(kept - playing);
}

/* Each session joins in when the word has come down to its own number of throws. */
static void play_word(RunOuts *queue) {
  RunOut **playing = queue->waiting[0];
  int count = queue->counts[0];
  for (int i = 0; i < count; i++) {
    Stream *stream = &playing[i]->stream;
    stream->word = throws_word(queue->throws, stream);
  }
  for (int left = WORD_THROWS - 1; left >= 0; left--) {
    count = roll_each(queue, playing, count);
    if (!left) break;
    memcpy(playing + count, queue->waiting[left], (size_t)queue->counts[left] * sizeof(RunOut *));
    count += queue->counts[left];
    queue->counts[left] = 0;
  }
  queue->counts[0] = count;
}

void run_outs_play(RunOuts *queue, int left) {
  while (queue->count > left) {
    host_tick(queue->automaton->pool.host, 4 * (int64_t)queue->count);
    play_word(queue);
  }
}
