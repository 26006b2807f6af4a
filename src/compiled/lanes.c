/* A session joins the vector loop at the start of a word of eight throws. When it meets a roll that
 * its shortcut does not cover, it is taken out, and played alone up to the start of a later word.
 */
#include "compiled/lanes.h"

#include "compiled/lanes_loop.h"
#include "compiled/run_outs.h"

/* The most rolls in one stay in the loop, so that the amounts wagered add up within 32 bits. */
enum { LOOP_ROLLS = (1 << (32 - WAGERED_BITS)) - 1 };

/* With more stops than one in so many rolls, playing sessions alone is as fast. */
enum { ROLLS_PER_STOP = 6 };

typedef struct {
  Lanes lanes;
  Walker *seated[LANES]; /* each as it was when it joined the loop */
  Runner *runner;
  const Shortcuts *shortcuts;
  Host *host;
  int64_t shooters, plain_rolls;
  uint64_t seed;
  int64_t first;
  int started, count;
  Walker opening; /* every session, after the strategy's first call */
  bool opens_in_loop;
  Walker *walkers;
  RunOuts run_outs;
} Batch;

/* Lanes learn the first call and every run-out, whatever that costs. */
bool lanes_can_play(const Runner *r, int count) {
  return count >= LANES && runner_takes_shortcuts(r) && shortcuts_are_plain(&r->shortcuts) &&
         r->automaton.pool.used < r->cost.room && !cost_forbids_automaton(&r->cost) &&
         r->cost.steps + r->cost.evaluated < r->cost.rolls / ROLLS_PER_STOP;
}

static inline bool can_join(const Batch *batch, const Walker *walker) {
  Cents net = walker->session.net;
  return net < SHORTCUT_RANGE && net > -SHORTCUT_RANGE &&
         shortcuts_can_take(batch->shortcuts, walker);
}

/* The loop may take every roll but one that could end the session. */
static inline void join(Batch *batch, int i, const Walker *walker, const Stream *stream) {
  Lanes *lanes = &batch->lanes;
  int64_t rolls = least(batch->plain_rolls - walker->session.rolls, LOOP_ROLLS);
  lanes->rolls[i] = lanes->first_rolls[i] = (int32_t)rolls - 1;
  lanes->sevens[i] = lanes->first_sevens[i] =
      (int32_t)least(batch->shooters - walker->shooter, LOOP_ROLLS);
  lanes->net[i] = (int32_t)walker->session.net;
  lanes->peak[i] = lanes->trough[i] = 0;
  lanes->wagered[i] = lanes->weights[i] = 0;
  lanes->row[i] = walker->state * batch->shortcuts->row_size;
#pragma GCC unroll 4
  for (int word = 0; word < 4; word++) lanes->generator[word][i] = stream->s[word];
}

/* Takes a stopped lane's session out of the loop, and returns its dice. */
static inline Stream take_out(const Batch *batch, int i, Walker *walker) {
  static const uint64_t POWERS_OF_36[WORD_THROWS] = {1,       36,       1296,       46656,
                                                     1679616, 60466176, 2176782336, 78364164096};
  const Lanes *lanes = &batch->lanes;
  Session *session = &walker->session;
  unsigned rolls = (unsigned)(lanes->first_rolls[i] - lanes->rolls[i]);
  unsigned taken = rolls % WORD_THROWS;
  session_add(session, lanes->net[i] - session->net, lanes->wagered[i], batch->host);
  session->peak = most(session->peak, lanes->peak[i]);
  /* With no roll taken, the lane has only the net after commission, which is no low point. */
  session->trough = least(session->trough, rolls ? lanes->trough[i] : 0);
  session->rolls += rolls;
  session->refused |= refusals_in(lanes->weights[i]);
  walker->shooter += lanes->first_sevens[i] - lanes->sevens[i];
  walker->state = lanes->trail[taken][i] / batch->shortcuts->row_size;
  return (Stream){.s = {lanes->generator[0][i], lanes->generator[1][i], lanes->generator[2][i],
                        lanes->generator[3][i]},
                  .word = lanes->word[i] * POWERS_OF_36[taken],
                  .left = word_is_fair(lanes->word[i]) ? WORD_THROWS - (int)taken : 0};
}

/* Plays until the session can join the loop (true) or has ended. While it needs several steps in a
 * word, the loop would only stop again. */
__attribute__((noinline)) static bool play_alone(Batch *batch, Walker *walker, Stream *stream) {
  for (int steps = 0;;) {
    if (stream->left && shortcuts_can_take(batch->shortcuts, walker))
      shortcuts_finish_word(batch->shortcuts, walker, stream);
    if (stream->left) {
      runner_step(batch->runner, walker, stream);
      if (walker->session.ending != PLAYING) return false;
      steps++;
    } else if (steps < 2 && can_join(batch, walker)) {
      return true;
    } else {
      stream->word = throws_word(batch->shortcuts->throws, stream);
      stream->left = WORD_THROWS;
      steps = 0;
      host_tick(batch->host, 10);
    }
  }
}

/* Plays a lane's next sessions until one can join the loop; false if there are no more. */
__attribute__((always_inline)) static inline bool start(Batch *batch, int i) {
  const Walker *opening = &batch->opening;
  while (batch->started < batch->count) {
    Stream stream = stream_for(batch->seed, batch->first + batch->started);
    Walker *walker = batch->seated[i] = &batch->walkers[batch->started++];
    *walker = *opening;
    if (batch->opens_in_loop) {
      join(batch, i, opening, &stream);
      return true;
    }
    Stream dice = stream; /* so that the other stays in registers */
    if (opening->session.ending == PLAYING && play_alone(batch, walker, &dice)) {
      join(batch, i, walker, &dice);
      return true;
    }
    run_outs_add(&batch->run_outs, walker, &dice);
  }
  return false;
}

/* Ends a session with this roll, if it reaches a limit or a goal and needs nothing to be learnt.
 * That is why most lanes stop. */
static inline bool try_last_roll(Batch *batch, Walker *walker, Stream *stream) {
  Automaton *a = &batch->runner->automaton;
  const Session *session = &walker->session;
  uint64_t word = stream->word;
  const Edge *edge = automaton_slot(a, walker->state, a->column_of[word_digit(&word, WAYS)]);
  if (!stream->left || !edge->known || edge->run_out == NOT_LEARNT) return false;
  Session after = {.net = session->net + edge->change, .rolls = session->rolls + 1};
  if (ending_after_roll(a->limits, &after, walker->shooter + edge->seven_out) == PLAYING)
    return false;
  walk_edge(a, walker, edge);
  walker->state = edge->run_out;
  stream->word = word;
  stream->left--;
  return true;
}

/* Sees a stopped lane past its roll; false if its session has ended. */
static inline bool resume(Batch *batch, int i) {
  Walker *walker = batch->seated[i];
  Stream stream = take_out(batch, i, walker);
  if (!try_last_roll(batch, walker, &stream) && play_alone(batch, walker, &stream)) {
    join(batch, i, walker, &stream);
    return true;
  }
  run_outs_add(&batch->run_outs, walker, &stream);
  return false;
}

void lanes_play(Runner *r, bool is_portable, uint64_t seed, int64_t first, int count,
                Walker *walkers) {
  Automaton *a = &r->automaton;
  Batch batch = {.runner = r,
                 .shortcuts = &r->shortcuts,
                 .host = a->pool.host,
                 .shooters = a->limits->shooters,
                 .plain_rolls = plain_rolls(a->limits),
                 .seed = seed,
                 .first = first,
                 .count = count,
                 .walkers = walkers};
  run_outs_open(&batch.run_outs, a, &r->throws);
  walk_begin(a, &batch.opening);
  cold_note_idling(&r->cold, &batch.opening.session);
  batch.opens_in_loop = batch.opening.session.ending == PLAYING && can_join(&batch, &batch.opening);
  LanesLoop *loop = !is_portable && lanes_avx2_loop() ? lanes_avx2_loop() : lanes_run_portably;
  unsigned busy = 0;
  for (int i = 0; i < LANES; i++) {
    batch.lanes.generator[0][i] = 1; /* an empty lane throws too, and all zeros would be redrawn */
    busy |= (unsigned)start(&batch, i) << i;
  }
  for (; busy; host_tick(batch.host, 30)) {
    for (unsigned stopped = loop(&batch.lanes, &r->shortcuts, busy); stopped;
         stopped &= stopped - 1) {
      int i = __builtin_ctz(stopped);
      if (!resume(&batch, i) && !start(&batch, i)) busy ^= 1U << i;
    }
  }
  run_outs_play(&batch.run_outs, 0);
  for (const Walker *walker = walkers; walker < walkers + count; walker++) {
    const Session *session = &walker->session;
    if (session->short_of) warn_of_idling(&a->warnings, a->table->house, session->short_of);
    r->cost.rolls += session->rolls;
  }
  r->cost.sessions += count;
}
