/* A roll is taken at the fastest of three paces that can take it:
 *   sprint     by shortcuts, in eight sessions at once, from the start of a word of eight throws;
 *   stroll     the same shortcuts, one session and one roll at a time;
 *   walk_step  all else: a new edge, short funds, a session's end. */
#include "compiled/lanes.h"

#include "compiled/lanes_loop.h"
#include "compiled/run_outs.h"

/* These keep every sum of a sprint within 32 bits. */
enum { NET_RANGE = 1 << 30, SPRINT_ROLLS = 255 };

typedef struct {
  Sprint sprint;
  Walker *lanes[LANES]; /* each as it was when it set off */
  Automaton *automaton;
  Host *host;
  const Shortcut *columns[WAYS]; /* in the first row, by way */
  uint32_t row_size, rows;
  int64_t shooters;
  bool can_sprint, opens_in_sprint;
  int64_t plain_rolls; /* a session cannot reach its limit within so many */
  uint64_t seed;
  int64_t first;
  int started, count;
  Walker opening; /* every session, after the strategy's first call */
  Walker *walkers;
  RunOuts run_outs;
} Batch;

bool lanes_can_play(const Automaton *automaton, const Dice *dice) {
  return dice->generator == STANDARD && !(automaton->tracked & READS_HAND);
}

static bool has_row(const Batch *batch, uint32_t state) { return state < batch->rows; }

static void find_rows(Batch *batch) {
  const Automaton *a = batch->automaton;
  batch->rows = (uint32_t)(a->shortcuts.count / (size_t)a->columns);
  if (!batch->rows || batch->columns[0] == a->shortcuts.items) return;
  for (int way = 0; way < WAYS; way++) batch->columns[way] = a->shortcuts.items + a->column_of[way];
}

/* Gives every state up to this one a row, in which no shortcut holds yet, if it can have one. */
static bool add_rows(Batch *batch, uint32_t state) {
  Automaton *a = batch->automaton;
  size_t needed = ((size_t)state + 1) * a->columns;
  if (has_row(batch, state)) return true;
  if (needed > INT32_MAX / sizeof(Shortcut)) return false;
  ARRAY_RESERVE(&a->pool, a->shortcuts, needed);
  a->shortcuts.count = needed;
  find_rows(batch);
  return true;
}

/* A shortcut stands for one decision that lets play go on: the one that holds most widely. */
__attribute__((noinline)) static void offer_shortcut(Batch *batch, uint32_t state, int column,
                                                     const Decision *decision) {
  Automaton *a = batch->automaton;
  const Limits *limits = a->limits;
  const Edge *edge = automaton_edge(a, state, column);
  if (decision->counted || decision->commission || edge->wagered > WAGERED_MASK ||
      edge->change >= NET_RANGE || edge->change <= -NET_RANGE ||
      !add_rows(batch, (uint32_t)most(state, decision->state)))
    return;
  Cents low = most(decision->low, decision->bare ? a->table->house->min : 0);
  Cents floor = most(low - limits->bankroll - 1, -least(limits->stop_loss, NET_RANGE));
  Cents ceiling = least(decision->high - limits->bankroll + 1, least(limits->win_goal, NET_RANGE));
  Shortcut *shortcut = &a->shortcuts.items[(size_t)state * a->columns + column];
  if (ceiling - floor <= (Cents)shortcut->ceiling - shortcut->floor) return;
  *shortcut =
      (Shortcut){.change = (int32_t)edge->change,
                 .weight = (uint32_t)edge->wagered | (uint32_t)decision->refused << WAGERED_BITS |
                           (uint32_t)edge->seven_out << SEVEN_OUT_BIT,
                 .floor = (int32_t)floor,
                 .ceiling = (int32_t)ceiling,
                 .next = decision->state * batch->row_size};
}

static unsigned refusals_in(uint32_t flags) {
  return flags >> WAGERED_BITS & ((1U << REFUSAL_CODES) - 1);
}

/* Goes on to the end of the word, or up to a roll that its shortcut does not cover. Kept apart, it
 * has the registers to itself. */
__attribute__((noinline)) static void stroll(const Batch *batch, Walker *walker, Stream *stream) {
  const uint64_t counted = WAGERED_MASK | UINT32_C(1) << SEVEN_OUT_BIT;
  Session *session = &walker->session;
  const Shortcut *const *columns = batch->columns;
  Cents net = session->net, peak = session->peak, trough = session->trough;
  uint32_t row = walker->state * batch->row_size, flags = 0;
  int64_t room = least(stream->left, batch->plain_rolls - session->rolls), left = room;
  /* The amount wagered, under a count of seven-outs that overflows at one too many. */
  uint64_t start = (uint64_t)~least(batch->shooters - walker->shooter, 8) << SEVEN_OUT_BIT;
  uint64_t sums = start, word = stream->word;
  for (; left > 0; left--) {
    const Shortcut *shortcut =
        (const Shortcut *)((const char *)columns[word_digit(&word, WAYS)] + row);
    Cents after = net + shortcut->change;
    uint64_t more = sums + (shortcut->weight & counted);
    if (after <= shortcut->floor || after >= shortcut->ceiling || more < sums) break;
    net = after, peak = most(peak, net), trough = least(trough, net);
    sums = more, flags |= shortcut->weight, row = shortcut->next, stream->word = word;
  }
  sums -= start, stream->left -= (int)(room - left);
  session_add(session, net - session->net, (Cents)(sums & INT32_MAX), batch->host);
  session->peak = peak, session->trough = trough;
  session->rolls += room - left, session->refused |= refusals_in(flags);
  walker->shooter += (int64_t)(sums >> SEVEN_OUT_BIT), walker->state = row / batch->row_size;
}

static inline bool can_set_off(const Batch *batch, const Walker *walker) {
  Cents net = walker->session.net;
  return batch->can_sprint && net < NET_RANGE && net > -NET_RANGE && has_row(batch, walker->state);
}

/* The sprint may take every roll but one that could end the session. */
static inline void set_off(Batch *batch, int i, const Walker *walker, const Stream *stream) {
  Sprint *s = &batch->sprint;
  int64_t rolls = least(batch->plain_rolls - walker->session.rolls, SPRINT_ROLLS);
  s->rolls[i] = s->first_rolls[i] = (int32_t)rolls - 1;
  s->sevens[i] = s->first_sevens[i] =
      (int32_t)least(batch->shooters - walker->shooter, SPRINT_ROLLS);
  s->net[i] = (int32_t)walker->session.net;
  s->peak[i] = s->trough[i] = 0;
  s->wagered[i] = s->flags[i] = 0;
  s->row[i] = walker->state * batch->row_size;
  s->generator[0][i] = stream->s[0], s->generator[1][i] = stream->s[1];
  s->generator[2][i] = stream->s[2], s->generator[3][i] = stream->s[3];
}

/* Takes a stopped lane's session out of the sprint, and returns its dice. */
static inline Stream catch_up(const Batch *batch, int i, Walker *walker) {
  static const uint64_t POWERS[8] = {1,       36,       1296,       46656,
                                     1679616, 60466176, 2176782336, 78364164096};
  const Sprint *s = &batch->sprint;
  Session *session = &walker->session;
  unsigned rolls = (unsigned)(s->first_rolls[i] - s->rolls[i]);
  session_add(session, s->net[i] - session->net, s->wagered[i], batch->host);
  session->peak = most(session->peak, s->peak[i]);
  /* With no roll taken, the lane has only the net after commission, which is no low point. */
  session->trough = least(session->trough, rolls ? s->trough[i] : 0);
  session->rolls += rolls, session->refused |= refusals_in(s->flags[i]);
  walker->shooter += s->first_sevens[i] - s->sevens[i];
  walker->state = s->trail[rolls % 8][i] / batch->row_size;
  return (Stream){{s->generator[0][i], s->generator[1][i], s->generator[2][i], s->generator[3][i]},
                  s->word[i] * POWERS[rolls % 8],
                  word_is_fair(s->word[i]) ? 8 - (int)(rolls % 8) : 0};
}

/* Returns false if the roll ends the session. */
__attribute__((always_inline)) static inline bool step(Batch *batch, Walker *walker,
                                                       Stream *stream) {
  uint32_t state = walker->state;
  int column = batch->automaton->column_of[stream_throw(stream)];
  const Decision *decision = walk_step(batch->automaton, walker, column);
  if (walker->session.ending != PLAYING) return false;
  offer_shortcut(batch, state, column, decision);
  return true;
}

/* Plays until the session can join the sprint (true) or has ended. While it needs several steps
 * in a word, the sprint would only stop again. */
__attribute__((noinline)) static bool walk_on(Batch *batch, Walker *walker, Stream *stream,
                                              int steps) {
  for (;;) {
    if (stream->left && has_row(batch, walker->state)) stroll(batch, walker, stream);
    if (stream->left) {
      if (!step(batch, walker, stream)) return false;
      steps++;
    } else if (steps < 2 && can_set_off(batch, walker)) {
      return true;
    } else {
      stream->word = stream_fair_word(stream), stream->left = 8, steps = 0;
      host_tick(batch->host, 10);
    }
  }
}

/* Plays a lane's next sessions until one can join the sprint; false if there are no more. */
__attribute__((always_inline)) static inline bool start(Batch *batch, int i) {
  const Walker *opening = &batch->opening;
  while (batch->started < batch->count) {
    Stream stream = stream_for(batch->seed, batch->first + batch->started);
    Walker *walker = batch->lanes[i] = &batch->walkers[batch->started++];
    *walker = *opening;
    if (batch->opens_in_sprint) {
      set_off(batch, i, opening, &stream);
      return true;
    }
    Stream dice = stream; /* so that the other stays in registers */
    if (opening->session.ending == PLAYING && walk_on(batch, walker, &dice, 0)) {
      set_off(batch, i, walker, &dice);
      return true;
    }
    run_outs_add(&batch->run_outs, batch->automaton, walker, &dice);
  }
  return false;
}

/* Sees a stopped lane past its roll; false if its session has ended. */
static inline bool resume(Batch *batch, int i) {
  Walker *walker = batch->lanes[i];
  Stream stream = catch_up(batch, i, walker);
  if (step(batch, walker, &stream) && walk_on(batch, walker, &stream, 1)) {
    set_off(batch, i, walker, &stream);
    return true;
  }
  run_outs_add(&batch->run_outs, batch->automaton, walker, &stream);
  return false;
}

void lanes_play(Automaton *a, Pace pace, uint64_t seed, int64_t first, int count, Walker *walkers) {
  int64_t last_roll = a->limits->rolls == NO_LIMIT ? UNLIMITED_ROLLS : a->limits->rolls;
  Batch batch = {.automaton = a,
                 .host = a->pool.host,
                 .shooters = a->limits->shooters,
                 .row_size = (uint32_t)(a->columns * sizeof(Shortcut)),
                 .can_sprint = pace == PACE_SPRINT && sprint_is_supported(),
                 .plain_rolls = last_roll - 1,
                 .seed = seed,
                 .first = first,
                 .count = count,
                 .walkers = walkers};
  find_rows(&batch), run_outs_open(&batch.run_outs);
  walk_begin(a, &batch.opening);
  batch.opens_in_sprint =
      batch.opening.session.ending == PLAYING && can_set_off(&batch, &batch.opening);
  unsigned busy = 0;
  for (int i = 0; i < LANES; i++) busy |= (unsigned)start(&batch, i) << i;
  for (; busy; host_tick(batch.host, 30)) {
    unsigned stopped = sprint(&batch.sprint, a->shortcuts.items, a->columns, busy);
    for (; stopped; stopped &= stopped - 1) {
      int i = __builtin_ctz(stopped);
      if (!resume(&batch, i) && !start(&batch, i)) busy ^= 1U << i;
    }
  }
  run_outs_play(&batch.run_outs, a, 0);
}
