/* sprint.c takes the rolls that shortcuts cover. Every other roll (a new edge, short funds, a
 * session's end) is taken here by walk_step, until the lane is back in step with the others. */
#include "lanes.h"

#include "sprint.h"

/* These keep every sum of a sprint within 32 bits. */
enum { NET_RANGE = 1 << 30, SPRINT_ROLLS = 256 };

typedef struct {
  Walker walker;
  int index;             /* of its session in the batch */
  int32_t rolls, sevens; /* what it set off with */
} Lane;

typedef struct {
  Sprint sprint;
  Automaton *automaton;
  uint32_t row_size;
  uint64_t seed;
  int64_t first;
  int started, count;
  Session *sessions;
  Lane lanes[LANES];
} Batch;

bool lanes_can_play(const Automaton *automaton, const Dice *dice) {
  return dice->generator == STANDARD && !(automaton->tracked & READS_HAND) && sprint_is_supported();
}

static bool has_row(const Batch *batch, uint32_t state) {
  return ((uint64_t)state + 1) * batch->row_size <= INT32_MAX;
}

/* Gives every state up to this one a row, in which no shortcut holds yet. */
static void add_rows(Automaton *a, uint32_t state) {
  size_t needed = ((size_t)state + 1) * a->columns;
  ARRAY_RESERVE(&a->pool, a->shortcuts, needed);
  while (a->shortcuts.count < needed)
    a->shortcuts.items[a->shortcuts.count++] = (Shortcut){.floor = INT32_MAX};
}

/* A shortcut stands for a decision that holds from some worth upwards and lets play go on. */
static void add_shortcut(Batch *batch, uint32_t state, int column, const Decision *decision) {
  Automaton *a = batch->automaton;
  const Edge *edge = automaton_edge(a, state, column);
  if (decision->counted || decision->commission || !has_row(batch, state) ||
      !has_row(batch, decision->state) || edge->wagered >> WAGERED_BITS ||
      edge->change >= NET_RANGE || edge->change <= -NET_RANGE)
    return;
  Cents worth = decision->bare ? most(decision->low, a->table->house->min) : decision->low;
  Cents floor = most(worth - a->limits->bankroll - 1, -least(a->limits->stop_loss, NET_RANGE));
  add_rows(a, (uint32_t)most(state, decision->state));
  a->shortcuts.items[(size_t)state * a->columns + column] =
      (Shortcut){.next = decision->state * batch->row_size,
                 .change = (int32_t)edge->change,
                 .weight = (uint32_t)edge->wagered | (uint32_t)decision->refused << WAGERED_BITS |
                           (uint32_t)edge->seven_out << SEVEN_OUT_BIT,
                 .floor = (int32_t)least(floor, INT32_MAX)};
}

/* Takes a lane's session out of the sprint, with its dice just before the roll that stopped it. */
static inline Stream catch_up(Batch *batch, int i, Walker *walker) {
  static const uint64_t POWERS[8] = {1,       36,       1296,       46656,
                                     1679616, 60466176, 2176782336, 78364164096};
  const Sprint *s = &batch->sprint;
  const Lane *lane = &batch->lanes[i];
  Session *session = &walker->session;
  int rolls = lane->rolls - s->rolls[i];
  *walker = lane->walker;
  session_add(session, s->net[i] - session->net, s->wagered[i], batch->automaton->pool.host);
  session->peak = most(session->peak, s->peak[i]);
  session->trough = least(session->trough, s->trough[i]);
  session->rolls += rolls;
  session->refused |= s->flags[i] >> WAGERED_BITS & ((1U << REFUSAL_CODES) - 1);
  walker->shooter += lane->sevens - s->sevens[i];
  walker->state = s->row[i] / batch->row_size;
  return (Stream){{s->generator[0][i], s->generator[1][i], s->generator[2][i], s->generator[3][i]},
                  s->word[i] * POWERS[rolls % 8],
                  word_is_fair(s->word[i]) ? 8 - rolls % 8 : 0};
}

static inline bool can_set_off(const Batch *batch, const Walker *walker, const Stream *stream) {
  Cents net = walker->session.net;
  return !stream->left && net < NET_RANGE && net > -NET_RANGE && has_row(batch, walker->state);
}

/* The sprint may take every roll but one that could end the session. */
static inline void set_off(Batch *batch, int i, const Walker *walker, const Stream *stream) {
  Automaton *a = batch->automaton;
  Sprint *s = &batch->sprint;
  Lane *lane = &batch->lanes[i];
  int64_t last_roll = a->limits->rolls == NO_LIMIT ? UNLIMITED_ROLLS : a->limits->rolls;
  if ((size_t)walker->state * a->columns >= a->shortcuts.count) add_rows(a, walker->state);
  lane->walker = *walker;
  s->rolls[i] = lane->rolls = (int32_t)least(last_roll - 1 - walker->session.rolls, SPRINT_ROLLS);
  s->sevens[i] = lane->sevens = (int32_t)least(a->limits->shooters - walker->shooter, SPRINT_ROLLS);
  s->net[i] = (int32_t)walker->session.net;
  s->peak[i] = s->trough[i] = 0;
  s->wagered[i] = s->flags[i] = 0;
  s->row[i] = walker->state * batch->row_size;
  for (int j = 0; j < 4; j++) s->generator[j][i] = stream->s[j];
}

/* Walks until the session can rejoin the sprint (true) or is over. */
static inline bool walk_on(Batch *batch, Walker *walker, Stream *stream) {
  Automaton *a = batch->automaton;
  do {
    uint32_t state = walker->state;
    int column = a->column_of[stream_throw(stream)];
    const Decision *decision = walk_step(a, walker, column);
    if (walker->session.ending != PLAYING) return false;
    size_t at = (size_t)state * a->columns + column;
    bool is_new = at >= a->shortcuts.count || a->shortcuts.items[at].floor == INT32_MAX;
    if (is_new && decision->high >= MONEY_LIMIT) add_shortcut(batch, state, column, decision);
    host_tick(a->pool.host, 1);
  } while (!can_set_off(batch, walker, stream));
  return true;
}

static inline void finish(Batch *batch, int i, Walker *walker, Stream *stream) {
  Automaton *a = batch->automaton;
  while (!walker_is_done(walker))
    walker->state = walk_edge(a, walker, a->column_of[stream_throw(stream)])->run_out;
  session_mark_extremes(&walker->session);
  batch->sessions[batch->lanes[i].index] = walker->session;
}

/* Gives a lane its next session; false if there is none. */
static bool start(Batch *batch, int i) {
  while (batch->started < batch->count) {
    Walker walker;
    Stream stream = stream_for(batch->seed, batch->first + batch->started);
    batch->lanes[i].index = batch->started++;
    walk_begin(batch->automaton, &walker);
    if (walker.session.ending == PLAYING &&
        (can_set_off(batch, &walker, &stream) || walk_on(batch, &walker, &stream))) {
      set_off(batch, i, &walker, &stream);
      return true;
    }
    finish(batch, i, &walker, &stream);
  }
  return false;
}

/* Sees a stopped lane past its roll; false if it has no more to do. */
static bool resume(Batch *batch, int i) {
  Walker walker;
  Stream stream = catch_up(batch, i, &walker);
  if (walk_on(batch, &walker, &stream)) {
    set_off(batch, i, &walker, &stream);
    return true;
  }
  finish(batch, i, &walker, &stream);
  return start(batch, i);
}

void lanes_play(Automaton *a, uint64_t seed, int64_t first, int count, Session *sessions) {
  Batch batch = {.sprint.ceiling = (int32_t)least(a->limits->win_goal, NET_RANGE),
                 .automaton = a,
                 .row_size = (uint32_t)(a->columns * sizeof(Shortcut)),
                 .seed = seed,
                 .first = first,
                 .count = count,
                 .sessions = sessions};
  unsigned busy = 0;
  for (int i = 0; i < LANES; i++) busy |= (unsigned)start(&batch, i) << i;
  while (busy) {
    unsigned stopped = sprint(&batch.sprint, a->shortcuts.items, a->columns, busy);
    for (; stopped; stopped &= stopped - 1)
      if (!resume(&batch, __builtin_ctz(stopped))) busy ^= stopped & -stopped;
    host_tick(a->pool.host, 20);
  }
}
