/* A roll is taken at the fastest of three paces that can take it:
 *   sprint     whole words of eight throws, in eight sessions at once;
 *   stroll     the same shortcuts, one session and one roll at a time;
 *   walk_step  all else: a new edge, short funds, a session's end. */
#include "lanes.h"

#include "run_outs.h"
#include "sprint.h"

/* These keep every sum of a sprint within 32 bits. */
enum { NET_RANGE = 1 << 30, SPRINT_WORDS = 32, SPRINT_SEVENS = 8 * SPRINT_WORDS };

typedef struct {
  Walker *walker;        /* as it was when it set off */
  int32_t words, sevens; /* what it set off with */
} Lane;

typedef struct {
  Sprint sprint;
  Lane lanes[LANES];
  Automaton *automaton;
  Host *host;
  const Shortcut *columns[WAYS]; /* in the first row, by way */
  uint32_t row_size, rows;
  int64_t shooters;
  bool can_sprint;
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
  return batch->can_sprint && net < NET_RANGE && net > -NET_RANGE &&
         has_row(batch, walker->state) && walker->session.rolls + 8 <= batch->plain_rolls;
}

static inline void set_off(Batch *batch, int i, const Stream *stream) {
  Sprint *s = &batch->sprint;
  Lane *lane = &batch->lanes[i];
  const Walker *walker = lane->walker;
  int64_t words = (batch->plain_rolls - walker->session.rolls) / 8;
  int64_t sevens = batch->shooters - walker->shooter;
  s->words[i] = lane->words = (int32_t)least(words, SPRINT_WORDS);
  s->sevens[i] = lane->sevens = (int32_t)least(sevens, SPRINT_SEVENS);
  s->net[i] = (int32_t)walker->session.net;
  s->peak[i] = s->trough[i] = 0;
  s->wagered[i] = s->flags[i] = 0;
  s->row[i] = walker->state * batch->row_size;
  s->generator[0][i] = stream->s[0], s->generator[1][i] = stream->s[1];
  s->generator[2][i] = stream->s[2], s->generator[3][i] = stream->s[3];
}

/* Takes a stopped lane's session out of the sprint, and returns its dice. */
static inline Stream catch_up(Batch *batch, int i) {
  const Sprint *s = &batch->sprint;
  const Lane *lane = &batch->lanes[i];
  Walker *walker = lane->walker;
  Session *session = &walker->session;
  session_add(session, s->net[i] - session->net, s->wagered[i], batch->host);
  session->peak = most(session->peak, s->peak[i]);
  session->trough = least(session->trough, s->trough[i]);
  session->rolls += 8 * (int64_t)(lane->words - s->words[i]);
  session->refused |= refusals_in(s->flags[i]);
  walker->shooter += lane->sevens - s->sevens[i];
  walker->state = s->row[i] / batch->row_size;
  return (Stream){{s->generator[0][i], s->generator[1][i], s->generator[2][i], s->generator[3][i]},
                  s->word[i],
                  s->words[i] && word_is_fair(s->word[i]) ? 8 : 0};
}

/* Plays until the session can join the sprint (true) or has ended. While it needs walk_step for
 * several rolls of a word, the sprint would only drop its next word too. */
static inline bool walk_on(Batch *batch, Walker *walker, Stream *stream) {
  Automaton *a = batch->automaton;
  for (int steps = 0;; steps++) {
    if (has_row(batch, walker->state)) stroll(batch, walker, stream);
    if (!stream->left) {
      if (steps < 2 && can_set_off(batch, walker)) return true;
      stream->word = stream_fair_word(stream), stream->left = 8, steps = -1;
      host_tick(a->pool.host, 10);
      continue;
    }
    uint32_t state = walker->state;
    int column = a->column_of[stream_throw(stream)];
    const Decision *decision = walk_step(a, walker, column);
    if (walker->session.ending != PLAYING) return false;
    offer_shortcut(batch, state, column, decision);
  }
}

/* Plays a lane's sessions until one can join the sprint; false if there are no more. */
__attribute__((noinline)) static bool attend(Batch *batch, int i) {
  Lane *lane = &batch->lanes[i];
  Stream stream = lane->walker ? catch_up(batch, i) : (Stream){0};
  for (;;) {
    Walker *walker = lane->walker;
    if (walker && walker->session.ending == PLAYING && walk_on(batch, walker, &stream)) break;
    if (walker) run_outs_add(&batch->run_outs, batch->automaton, walker, &stream);
    if (batch->started == batch->count) return false;
    stream = stream_for(batch->seed, batch->first + batch->started);
    lane->walker = &batch->walkers[batch->started++];
    *lane->walker = batch->opening;
    if (batch->opening.session.ending == PLAYING && can_set_off(batch, &batch->opening)) break;
  }
  set_off(batch, i, &stream);
  return true;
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
  unsigned busy = (1U << LANES) - 1;
  for (unsigned stopped = busy; busy; host_tick(a->pool.host, 30)) {
    for (; stopped; stopped &= stopped - 1)
      if (!attend(&batch, __builtin_ctz(stopped))) busy ^= stopped & -stopped;
    if (busy) stopped = sprint(&batch.sprint, a->shortcuts.items, a->columns, busy);
  }
  run_outs_play(&batch.run_outs, a, 0);
}
