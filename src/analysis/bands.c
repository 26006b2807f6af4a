#include "analysis/bands.h"

#include <string.h>

enum {
  KEY_PAGE,
  KEY_STATE,   /* and whether play goes on, in the lowest bit */
  KEY_SHOOTER, /* for a visit that is over, its ending: their nets lie far apart */
  KEY_SHOOTER_ROLLS,
  KEY_SHOOTER_NET,
  KEY_IDLING, /* short_of, above bare_rolls; past the end of play, bands_played */
  KEY_WORDS
};

enum { STEP_WORK = 5 };

/* A strategy that tells every value of a counter apart up to here is taken to go on so. */
enum { PATIENT_CAP = 12 };

static int64_t page_of(int64_t net) { return (net + PAGE / 2) >> __builtin_ctz(PAGE); }
static int64_t first_in_page(int64_t page) { return page * PAGE - PAGE / 2; }

static Pool *pool_of(const Bands *b) { return &b->automaton->pool; }

_Noreturn static void start_again(const Bands *b) {
  host_fail(pool_of(b)->host, FAULT_WIDENED, "more must be told apart");
}

bool distinctions_lift_caps(Distinctions *distinctions) {
  bool had_caps = distinctions->hand_rolls != NO_LIMIT || distinctions->shooters != NO_LIMIT;
  distinctions->hand_rolls = NO_LIMIT;
  distinctions->shooters = NO_LIMIT;
  return had_caps;
}

/* The shooters before the walker's that its node tells apart. */
static int64_t shooters_cap(const Bands *b) {
  return b->automaton->limits->shooters == NO_LIMIT ? b->distinctions->shooters : NO_LIMIT;
}

void bands_clear(Bands *b) {
  for (size_t i = 0; i < b->nodes.count; i++) pool_resize(pool_of(b), b->nodes.items[i].bands, 0);
  b->nodes.count = 0;
  intern_clear(&b->keys);
  intern_clear(&b->fans);
  intern_clear(&b->bets);
}

/* Counters that nothing depends on stay out of the key, so that their sessions merge. */
static uint32_t node_of(Bands *b, const Walker *walker, int64_t played) {
  const Session *session = &walker->session;
  bool playing = session->ending == PLAYING;
  unsigned tracked = playing ? b->automaton->tracked : 0;
  int bare_rolls = b->distinctions->counts_bare_rolls ? session->bare_rolls : 0;
  uint64_t key[KEY_WORDS] = {
      [KEY_PAGE] = (uint64_t)page_of(session->net / b->grid),
      [KEY_STATE] = (uint64_t)walker->state << 1 | playing,
      [KEY_SHOOTER] = 1,
      [KEY_IDLING] = (uint64_t)(playing ? session->short_of << 16 | bare_rolls : played)};
  if (walker_is_done(walker)) key[KEY_SHOOTER] = session->ending;
  if (tracked & READ_SHOOTER)
    key[KEY_SHOOTER] += (uint64_t)least(walker->shooter - 1, shooters_cap(b));
  if (tracked & READ_SHOOTER_ROLLS)
    key[KEY_SHOOTER_ROLLS] = (uint64_t)least(walker->shooter_rolls, b->distinctions->hand_rolls);
  if (tracked & READ_SHOOTER_NET)
    key[KEY_SHOOTER_NET] = (uint64_t)(session->net - walker->shooter_start);
  uint32_t id = intern(pool_of(b), &b->keys, key, KEY_WORDS);
  if (id == b->nodes.count) {
    Phase phase = playing ? PHASE_PLAYING : PHASE_RUN_OUT;
    *ARRAY_PUSH(pool_of(b), b->nodes) =
        (Node){.phase = walker_is_done(walker) ? PHASE_DONE : phase};
  }
  return id;
}

int64_t bands_played(const Bands *b, uint32_t node) {
  return (int64_t)intern_key(&b->keys, node, NULL)[KEY_IDLING];
}

static Walker walker_at(const Bands *b, uint32_t node, int64_t net, int64_t rolls) {
  const uint64_t *key = intern_key(&b->keys, node, NULL);
  bool playing = key[KEY_STATE] & 1;
  uint64_t idling = playing ? key[KEY_IDLING] : 0;
  return (Walker){.session = {.net = net * b->grid,
                              .rolls = rolls,
                              .played = rolls,
                              .ending = playing ? PLAYING : ENDED_LIMIT,
                              .bare_rolls = (int16_t)idling,
                              .short_of = (int16_t)(idling >> 16)},
                  .state = (uint32_t)(key[KEY_STATE] >> 1),
                  .shooter = (int64_t)key[KEY_SHOOTER],
                  .shooter_rolls = (int64_t)key[KEY_SHOOTER_ROLLS],
                  .shooter_start = net * b->grid - (Cents)key[KEY_SHOOTER_NET]};
}

/* A fan being worked out, and how far from its net, in steps of the grid, it still holds. */
typedef struct {
  uint64_t words[(sizeof(Fan) + WAYS * sizeof(Jump)) / sizeof(uint64_t)];
  int64_t below, above;
  int64_t expires;
} Draft;

static void narrow(const Bands *b, Draft *draft, Cents below, Cents above) {
  draft->below = least(draft->below, below / b->grid);
  draft->above = least(draft->above, above / b->grid);
}

/* Narrows the draft to the nets for which a roll in play and the next call go the same way. */
static void narrow_to_play(const Bands *b, Draft *draft, const Session *after,
                           const Decision *decision) {
  const Limits *limits = b->automaton->limits;
  Cents net = after->net + (decision ? decision->commission : 0);
  Cents goal = least(limits->win_goal, 2 * MONEY_LIMIT);
  Cents stop = -least(limits->stop_loss, 2 * MONEY_LIMIT);
  if (after->ending == ENDED_WIN_GOAL)
    narrow(b, draft, net - goal, MONEY_LIMIT);
  else if (after->ending == ENDED_STOP_LOSS)
    narrow(b, draft, MONEY_LIMIT, stop - net);
  else
    narrow(b, draft, net - stop - 1, goal - 1 - net);
  if (!decision) return;
  Cents worth = limits->bankroll + net;
  narrow(b, draft, worth - most(decision->low, 0), decision->high - worth);
  if (!decision->bare) return;
  Cents spare = worth - decision->commission - b->automaton->table->house->min;
  narrow(b, draft, spare < 0 ? MONEY_LIMIT : spare, spare < 0 ? -1 - spare : MONEY_LIMIT);
}

/* `bets` is an edge's or a decision's. */
static void add_bets(Bands *b, uint32_t bets, double chance) {
  size_t count;
  const BetLine *lines = automaton_bets(b->automaton, bets, &count);
  for (const BetLine *line = lines; line < lines + count; line++) {
    size_t at = 0;
    while (at < b->scratch.count && b->scratch.items[at].spot != line->spot) at++;
    if (at == b->scratch.count)
      *ARRAY_PUSH(pool_of(b), b->scratch) = (BetMeans){.spot = line->spot};
    b->scratch.items[at].wagered += chance * (double)line->wagered;
    b->scratch.items[at].net += chance * (double)line->net;
  }
}

const BetMeans *bands_bets(const Bands *b, const Fan *fan, size_t *count) {
  const uint64_t *words = intern_key(&b->bets, fan->bets, count);
  *count /= sizeof(BetMeans) / sizeof *words;
  return (const BetMeans *)words;
}

static void note_decision(Bands *b, const Walker *walker, const Decision *decision, double chance) {
  Automaton *a = b->automaton;
  if (decision->refused & ~b->refused) automaton_refusals(a, decision, ~b->refused, b->refusals);
  b->refused |= decision->refused;
  if (b->has_details) add_bets(b, decision->bets, chance);
  if (!walker->session.short_of || limits_allow_idling(a->limits)) return;
  if (b->distinctions->counts_bare_rolls) return;
  b->distinctions->counts_bare_rolls = true;
  start_again(b);
}

/* What the node of a walker whose play has just ended says of its rolls. */
static int64_t note_ending(Bands *b, Draft *draft, const Session *session) {
  Automaton *a = b->automaton;
  if (session->short_of) warn_of_idling(&a->warnings, a->table->house, session->short_of);
  if (b->is_last || session->ending == ENDED_BUST) return TRIP_OVER;
  if (!b->keeps_rolls) return 0;
  b->ends_early |= session->rolls < a->limits->rolls;
  draft->expires = least(draft->expires, session->rolls);
  return session->rolls;
}

/* Adds to the fan the way from a net to where the walker now is. */
static void add_jump(Bands *b, Draft *draft, int64_t from, const Walker *walker, int64_t played,
                     Jump jump) {
  /* Nets are stored on the grid, so a finer one means starting again. */
  if (b->automaton->grid && b->automaton->grid != b->grid) start_again(b);
  int64_t to = walker->session.net / b->grid, first = first_in_page(page_of(to));
  draft->below = least(draft->below, to - first);
  draft->above = least(draft->above, first + PAGE - 1 - to);
  jump.change = to - from;
  jump.node = node_of(b, walker, played);

  Fan *fan = (Fan *)draft->words;
  fan->wagered += jump.chance * (double)walker->session.wagered;
  for (Jump *same = fan->jumps; same < fan->jumps + fan->count; same++) {
    if (same->node != jump.node || same->change != jump.change || same->ending != jump.ending)
      continue;
    same->chance += jump.chance;
    return;
  }
  fan->jumps[fan->count++] = jump;
}

/* Chances have been summed as whole weights, and so with no rounding. */
static uint32_t finish_fan(Bands *b, Draft *draft, double total_weight) {
  Fan *fan = (Fan *)draft->words;
  fan->wagered /= total_weight;
  for (uint32_t i = 0; i < fan->count; i++) fan->jumps[i].chance /= total_weight;
  for (size_t i = 0; i < b->scratch.count; i++) {
    b->scratch.items[i].wagered /= total_weight;
    b->scratch.items[i].net /= total_weight;
  }
  fan->bets = intern(pool_of(b), &b->bets, (const uint64_t *)b->scratch.items,
                     b->scratch.count * sizeof(BetMeans) / sizeof(uint64_t));
  b->scratch.count = 0;
  return intern(pool_of(b), &b->fans, draft->words,
                (sizeof(Fan) + fan->count * sizeof(Jump)) / sizeof(uint64_t));
}

uint32_t bands_begin(Bands *b, Limits *limits, int64_t net) {
  Draft draft = {0};
  Walker walker;
  Cents head_start = net * b->grid;
  limits->bankroll += head_start;
  const Decision *decision = walk_begin(b->automaton, &walker);
  limits->bankroll -= head_start;
  walker.session.net += head_start;
  walker.shooter_start += head_start;
  if (!b->grid) b->grid = most(b->automaton->grid, 1);
  note_decision(b, &walker, decision, 1);
  Ending ending = walker.session.ending;
  int64_t played = ending == PLAYING ? 0 : note_ending(b, &draft, &walker.session);
  add_jump(b, &draft, net, &walker, played, (Jump){.chance = 1, .ending = ending});
  b->work += STEP_WORK;
  return finish_fan(b, &draft, 1);
}

/* What t.rolls is when the visit begins. */
static int64_t earlier_rolls(const Bands *b) {
  const Table *from = b->automaton->limits->from;
  return from ? from->rolls : 0;
}

/* A decision that was taken at a cap must hold as far as any counter can get. */
static void check_cap(Bands *b, int64_t *cap, Interval range) {
  if (range.high > earlier_rolls(b) + UNLIMITED_ROLLS) return;
  *cap = *cap >= PATIENT_CAP ? NO_LIMIT : most(range.high, *cap + 1);
  start_again(b);
}

/* Narrows the draft to the counters for which the decision holds. */
static void follow_counters(Bands *b, Draft *draft, const Walker *before, const Walker *after,
                            const Decision *decision) {
  const Automaton *a = b->automaton;
  Distinctions *caps = b->distinctions;
  int64_t last_roll = automaton_range(a, decision, GAUGE_ROLLS).high - earlier_rolls(b);
  draft->expires = least(draft->expires, last_roll);
  if (before->shooter - 1 >= shooters_cap(b))
    check_cap(b, &caps->shooters, automaton_range(a, decision, GAUGE_SHOOTER));
  if (after->shooter_rolls > caps->hand_rolls)
    check_cap(b, &caps->hand_rolls, automaton_range(a, decision, GAUGE_SHOOTER_ROLLS));
}

static void add_column(Bands *b, Draft *draft, uint32_t node, const Walker *before, int column,
                       double weight) {
  Automaton *a = b->automaton;
  Walker after = *before;
  if (b->has_details) add_bets(b, automaton_edge(a, before->state, column)->bets, weight);
  const Decision *decision = walk_step(a, &after, column);
  Jump jump = {.chance = weight, .ending = PLAYING};
  int64_t played = bands_played(b, node);
  if (decision) {
    note_decision(b, &after, decision, weight);
    follow_counters(b, draft, before, &after, decision);
  }
  if (before->session.ending == PLAYING) {
    narrow_to_play(b, draft, &after.session, decision);
    jump.ending = after.session.ending;
    if (jump.ending != PLAYING) played = note_ending(b, draft, &after.session);
  }
  add_jump(b, draft, before->session.net / b->grid, &after, played, jump);
  b->work += STEP_WORK;
  host_tick(a->pool.host, STEP_WORK);
}

/* Puts a band in its place, clipped by its neighbours and joined to those with the same fan. */
static uint32_t insert(Pool *pool, Node *node, uint32_t place, Band band) {
  if (node->count == node->capacity) {
    uint32_t capacity = node->count + node->count / 2 + 1;
    node->bands = pool_resize(pool, node->bands, capacity * sizeof band);
    node->capacity = capacity;
  }
  Band *all = node->bands;
  uint32_t from = place, to = place; /* it replaces all[from] to all[to - 1] */
  if (from) band.low = most(band.low, all[from - 1].high + 1);
  if (to < node->count) band.high = least(band.high, all[to].low - 1);
  if (from && all[from - 1].high + 1 == band.low && all[from - 1].fan == band.fan)
    band.low = all[--from].low;
  if (to < node->count && band.high + 1 == all[to].low && all[to].fan == band.fan)
    band.high = all[to++].high;
  memmove(all + from + 1, all + to, (node->count - to) * sizeof band);
  node->count += 1 - (to - from);
  all[from] = band;
  return from;
}

uint32_t bands_learn(Bands *b, uint32_t id, uint32_t place, int64_t net, int64_t rolls) {
  Automaton *a = b->automaton;
  uint64_t weights[WAYS];
  automaton_weights(a, b->dice, weights);
  Walker walker = walker_at(b, id, net, rolls);
  Draft draft = {.below = PAGE, .above = PAGE, .expires = INT32_MAX};
  /* The roll that reaches the limit goes another way than those before it. */
  if (walker.session.ending == PLAYING)
    draft.expires = least(draft.expires, most(a->limits->rolls - 1, rolls + 1));
  for (int column = 0; column < a->columns; column++)
    if (weights[column]) add_column(b, &draft, id, &walker, column, (double)weights[column]);
  Band band = {net - draft.below, net + draft.above,
               finish_fan(b, &draft, (double)dice_total_weight(b->dice))};
  Node *node = &b->nodes.items[id];
  node->expires = (int32_t)(node->count ? least(node->expires, draft.expires) : draft.expires);
  return insert(pool_of(b), node, place, band);
}
