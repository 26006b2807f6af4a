#include "compiled/run_outs.h"

#include <string.h>

void run_outs_open(RunOuts *queue) {
  queue->count = 0;
  for (int left = 0; left < WORD_THROWS; left++) queue->counts[left] = 0;
  for (int slot = 0; slot < RUN_OUT_ROOM; slot++) queue->slots[slot] = &queue->items[slot];
}

/* One roll for each of `playing`, which keeps those that are not done; returns how many. */
static int roll_each(RunOuts *queue, Automaton *a, RunOut **playing, int count) {
  RunOut **kept = playing, **first_free = queue->slots + queue->count;
  for (RunOut **next = playing; next < playing + count; next++) {
    RunOut *item = *kept = first_free[-1] = *next;
    Walker *walker = item->walker;
    int column = a->column_of[word_digit(&item->stream.word, WAYS)];
    walker->state = walk_edge(a, walker, column)->run_out;
    kept += !walker_is_done(walker), first_free -= walker_is_done(walker);
  }
  queue->count -= count - (int)(kept - playing);
  return (int)(kept - playing);
}

/* Each session joins in when the word has come down to its own number of throws. */
static void play_word(RunOuts *queue, Automaton *a) {
  RunOut **playing = queue->waiting[0];
  int count = queue->counts[0];
  for (int i = 0; i < count; i++) {
    Stream *stream = &playing[i]->stream;
    stream->word = stream_fair_word(stream);
  }
  for (int left = WORD_THROWS - 1; left >= 0; left--) {
    count = roll_each(queue, a, playing, count);
    if (!left) break;
    memcpy(playing + count, queue->waiting[left], (size_t)queue->counts[left] * sizeof(RunOut *));
    count += queue->counts[left], queue->counts[left] = 0;
  }
  queue->counts[0] = count;
}

void run_outs_play(RunOuts *queue, Automaton *a, int left) {
  while (queue->count > left) {
    host_tick(a->pool.host, 4 * (int64_t)queue->count);
    play_word(queue, a);
  }
}
