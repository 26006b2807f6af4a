#include "compiled/shortcuts.h"

/* The most rolls between two chances of Ctrl-C. */
enum { STRETCH = 1 << 16 };

/* For one edge. Past this many, a step's binary search is quicker. */
enum { MOST_SHORTCUTS = 6 };

enum { HAND_ROLLS = GAUGE_SHOOTER_ROLLS - 1, HAND_NET = GAUGE_SHOOTER_NET - 1 }; /* in Counters */

void shortcuts_clear(Shortcuts *s) {
  size_t kept = offsetof(Shortcuts, table);
  memset((char *)s + kept, 0, sizeof *s - kept);
  s->row_size = (uint32_t)(s->automaton->columns * sizeof(Shortcut));
}

/* Gives every state up to this one a row, in which no shortcut holds yet, if it can have one. */
static bool add_rows(Shortcuts *s, uint32_t state) {
  Automaton *a = s->automaton;
  size_t needed = ((size_t)state + 1) * a->columns;
  if (state < s->rows) return true;
  if (needed > INT32_MAX / sizeof(Shortcut)) return false;
  ARRAY_RESERVE(&a->pool, s->table, needed);
  s->rows = state + 1;
  if (s->columns[0] == (char *)s->table.items) return true;
  for (int way = 0; way < WAYS; way++)
    s->columns[way] = (char *)(s->table.items + a->column_of[way]);
  return true;
}

static int32_t clamped(int64_t number) {
  return (int32_t)most(least(number, INT32_MAX), INT32_MIN);
}

static void add_ranges(Shortcuts *s, uint32_t counters) {
  Automaton *a = s->automaton;
  while (s->ranges.count <= counters) {
    Decision sample = {.counters = (uint32_t)s->ranges.count};
    CounterRanges *ranges = ARRAY_PUSH(&a->pool, s->ranges);
    for (int i = 0; i < GAUGES - 1; i++) {
      ranges->low[i] = clamped(automaton_range(a, &sample, i + 1).low);
      ranges->high[i] = clamped(automaton_range(a, &sample, i + 1).high);
    }
  }
}

static bool is_in_range(int64_t number) {
  return number < SHORTCUT_RANGE && number > -SHORTCUT_RANGE;
}

/* True if one is the other, grown wider since its decision was joined to a neighbour. */
static bool covers(const Shortcut *wider, const Shortcut *old) {
  return wider->next == old->next && wider->counters == old->counters &&
         wider->floor <= old->floor && wider->ceiling >= old->ceiling;
}

/* Puts it among those of its edge: in place of one that it covers, or else last. */
static void file(Shortcuts *s, Shortcut *slot, Shortcut fresh) {
  ARRAY_RESERVE(&s->automaton->pool, s->others, s->others.count + 2);
  for (int count = 1; slot->next && !covers(&fresh, slot) && count < MOST_SHORTCUTS; count++) {
    if (!slot->other) slot->other = (uint32_t)++s->others.count;
    slot = &s->others.items[slot->other];
  }
  fresh.other = slot->other;
  fresh.hits = covers(&fresh, slot) ? slot->hits : 0;
  *slot = fresh;
}

void shortcuts_offer(Shortcuts *s, uint32_t state, int column, const Decision *decision) {
  Automaton *a = s->automaton;
  const Limits *trip = s->trip;
  const Edge *edge = automaton_slot(a, state, column);
  if (decision->counters && !s->has_counters) {
    s->has_counters = true;
    host_fail(a->pool.host, FAULT_WIDENED, "shortcuts must test counters");
  }
  if (decision->commission || (decision->bare && (decision->short_of || s->counts_bare_rolls)) ||
      edge->wagered > WAGERED_MASK || !is_in_range(edge->change) ||
      decision->counters > UINT16_MAX || edge->bets > UINT16_MAX ||
      !add_rows(s, (uint32_t)most(state, decision->state)))
    return;
  /* The goals of a later visit are not known here. */
  Cents goal = trip->visits == 1 ? least(trip->win_goal, SHORTCUT_RANGE) : SHORTCUT_RANGE;
  Cents stop = trip->visits == 1 ? least(trip->stop_loss, SHORTCUT_RANGE) : SHORTCUT_RANGE;
  Cents low = most(decision->low, decision->bare ? a->table->house->min : 0);
  Cents floor = most(low - trip->bankroll - 1, -stop);
  Cents ceiling = least(decision->high - trip->bankroll + 1, goal);
  if (ceiling <= floor) return;
  add_ranges(s, decision->counters);
  file(s, &s->table.items[(size_t)state * a->columns + column],
       (Shortcut){.change = (int32_t)edge->change,
                  .weight = (uint32_t)edge->wagered | (uint32_t)decision->refused << WAGERED_BITS |
                            (uint32_t)edge->seven_out << SEVEN_OUT_BIT,
                  .floor = (int32_t)floor,
                  .ceiling = (int32_t)ceiling,
                  .next = decision->state * s->row_size,
                  .counters = (uint16_t)decision->counters,
                  .bets = (uint16_t)edge->bets});
}

/* Unsigned, since the shooter's net may wrap round where the shortcut does not hold. */
static inline Counters counters_after(Counters counters, const Shortcut *shortcut) {
  typedef uint32_t Sums __attribute__((vector_size(16)));
  const Sums each_roll = {1, 0, 1, 0};
  const Sums each_shooter = {0, 1, 0, 0};
  const Sums of_hand = {0, 0, UINT32_MAX, UINT32_MAX};
  Sums seven_out = (Sums)(((Counters){0} + (int32_t)shortcut->weight) >> SEVEN_OUT_BIT);
  Sums change = {0, 0, 0, (uint32_t)shortcut->change};
  Sums moved = (Sums)counters + each_roll + change + (seven_out & each_shooter);
  return (Counters)(moved & ~(seven_out & of_hand));
}

static inline bool are_outside(Counters counters, const CounterRanges *ranges) {
  typedef uint64_t Halves __attribute__((vector_size(16)));
  Halves outside = (Halves)((counters < ranges->low) | (counters > ranges->high));
  return outside[0] | outside[1];
}

/* False if they are too large. The shooter's net stays in range, since it is a difference of two
 * nets that are. */
static bool read_counters(const Shortcuts *s, const Walker *walker, Cents earlier,
                          Counters *counters) {
  int64_t readings[GAUGES];
  automaton_readings(s->automaton, walker, readings);
  bool fit = is_in_range(earlier + walker->shooter_start);
  for (int i = 0; i < GAUGES - 1; i++) {
    fit &= is_in_range(readings[i + 1]);
    (*counters)[i] = (int32_t)readings[i + 1];
  }
  return fit;
}

/* What a loop must do. Each kind is compiled by itself, with only what it needs. */
typedef enum {
  LOOP_WORD,     /* plain shortcuts, to the end of the word */
  LOOP_PLAIN,    /* and on from word to word */
  LOOP_CHECKED,  /* and counters, and the goals of a visit */
  LOOP_DETAILED, /* and details */
} Loop;

static inline bool holds(const Shortcuts *s, Loop loop, const Shortcut *shortcut, Cents net,
                         Counters counters) {
  return net > shortcut->floor && net < shortcut->ceiling &&
         (loop < LOOP_CHECKED || !are_outside(counters, &s->ranges.items[shortcut->counters]));
}

static void swap(Shortcut *x, Shortcut *y) {
  Shortcut old = *x;
  *x = *y;
  *y = old;
  y->other = x->other;
  x->other = old.other;
}

/* The first of an edge's later shortcuts that holds, or NULL. Lanes count no hits for the first, so
 * there the order stays. */
static inline Shortcut *find_other(const Shortcuts *s, Loop loop, Shortcut *shortcut, Cents net,
                                   Counters counters) {
  while (shortcut->other) {
    Shortcut *before = shortcut;
    shortcut = &s->others.items[shortcut->other];
    if (!holds(s, loop, shortcut, net, counters)) continue;
    if (loop == LOOP_WORD || shortcut->hits < before->hits) return shortcut;
    swap(before, shortcut);
    return before;
  }
  return NULL;
}

__attribute__((always_inline)) static inline void follow(const Shortcuts *s, Walker *walker,
                                                         Stream *stream, Loop loop) {
  const Limits *limits = s->automaton->limits;
  Session *session = &walker->session;
  Cents earlier = loop < LOOP_CHECKED ? 0 : limits->bankroll - s->trip->bankroll; /* past visits' */
  Cents goal = earlier + least(limits->win_goal, 2 * MONEY_LIMIT);
  Cents stop = earlier - least(limits->stop_loss, 2 * MONEY_LIMIT);
  Counters counters = {0};
  if (loop >= LOOP_CHECKED && !read_counters(s, walker, earlier, &counters)) return;

  Cents net = earlier + session->net;
  Cents peak = earlier + session->peak;
  Cents trough = earlier + session->trough;
  Cents wagered = 0;
  int64_t sevens = limits->shooters - walker->shooter; /* that it may still have */
  uint32_t row = walker->state * s->row_size;
  uint32_t weights = 0;
  int64_t room = least(plain_rolls(limits) - session->rolls, STRETCH);
  int64_t rolls = 0;
  do {
    if (loop != LOOP_WORD && !stream->left) {
      stream->word = throws_word(s->throws, stream);
      stream->left = WORD_THROWS;
    }
    uint64_t word = stream->word;
    int64_t wanted = least(stream->left, room - rolls);
    int64_t left = wanted;
    for (; left > 0; left--) {
      Shortcut *shortcut = (Shortcut *)(s->columns[word_digit(&word, WAYS)] + row);
      Cents after = net + shortcut->change;
      int64_t seven_out = shortcut->weight >> SEVEN_OUT_BIT;
      Counters moved = counters_after(counters, shortcut);
      if (seven_out > sevens || (loop >= LOOP_CHECKED && (after >= goal || after <= stop))) break;
      if (__builtin_expect(!holds(s, loop, shortcut, after, moved), 0)) {
        shortcut = find_other(s, loop, shortcut, after, moved);
        if (!shortcut) break;
      }
      if (loop != LOOP_WORD) shortcut->hits++;
      if (loop == LOOP_DETAILED)
        detailing_add_roll(s->detailing, shortcut->bets, s->trip->bankroll + after, seven_out,
                           counters[HAND_ROLLS] + 1, counters[HAND_NET] + (after - net));
      counters = moved;
      net = after;
      peak = most(peak, net);
      trough = least(trough, net);
      wagered += shortcut->weight & WAGERED_MASK;
      sevens -= seven_out;
      weights |= shortcut->weight;
      row = shortcut->next;
      stream->word = word;
    }
    rolls += wanted - left;
    stream->left -= (int)(wanted - left);
  } while (loop != LOOP_WORD && !stream->left);

  session_add(session, net - earlier - session->net, wagered, s->automaton->pool.host);
  session->peak = peak - earlier;
  session->trough = trough - earlier;
  session->rolls += rolls;
  session->refused |= refusals_in(weights);
  walker->shooter = limits->shooters - sevens;
  walker->state = row / s->row_size;
  if (loop < LOOP_CHECKED) return;
  walker->shooter_rolls = counters[HAND_ROLLS];
  walker->shooter_start = session->net - counters[HAND_NET];
}

void shortcuts_follow(const Shortcuts *s, Walker *walker, Stream *stream) {
  int64_t before = walker->session.rolls;
  if (shortcuts_are_plain(s))
    follow(s, walker, stream, LOOP_PLAIN);
  else if (s->detailing->details)
    follow(s, walker, stream, LOOP_DETAILED);
  else
    follow(s, walker, stream, LOOP_CHECKED);
  host_tick(s->automaton->pool.host, (walker->session.rolls - before) / 4);
}

void shortcuts_finish_word(const Shortcuts *s, Walker *walker, Stream *stream) {
  follow(s, walker, stream, LOOP_WORD);
}
