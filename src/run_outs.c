#include "run_outs.h"

#include <string.h>

void run_outs_open(RunOuts *queue) {
  *queue = (RunOuts){0};
  for (int slot = 0; slot < RUN_OUT_ROOM; slot++) queue->slots[slot] = (uint8_t)slot;
}

/* One roll for each of `playing`, which keeps those that are not done; returns how many. */
static int roll_each(RunOuts *queue, Automaton *a, uint8_t *playing, int count) {
  int kept = 0, used = queue->count;
  for (int i = 0; i < count; i++) {
    uint8_t slot = playing[i];
    RunOut *item = &queue->items[slot];
    int column = a->column_of[word_digit(&item->stream.word, WAYS)];
    uint32_t state = item->walker->state = walk_edge(a, item->walker, column)->run_out;
    playing[kept] = queue->slots[used - 1] = slot;
    kept += state != NO_STATE, used -= state == NO_STATE;
  }
  queue->count = used;
  return kept;
}

/* Each session joins in when the word has come down to its own number of throws. */
static void play_word(RunOuts *queue, Automaton *a) {
  uint8_t *playing = queue->waiting[0];
  int count = queue->counts[0];
  for (int i = 0; i < count; i++) {
    Stream *stream = &queue->items[playing[i]].stream;
    stream->word = stream_fair_word(stream);
  }
  for (int left = WORD_THROWS - 1; left >= 0; left--) {
    count = roll_each(queue, a, playing, count);
    if (!left) break;
    memcpy(playing + count, queue->waiting[left], (size_t)queue->counts[left]);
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
