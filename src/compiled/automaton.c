#include "compiled/automaton.h"

#include <string.h>

/* A state's key is one word, then table_save's. The word is the memory's number, or this. */
#define RUNNING_OUT UINT64_MAX

/* A strategy that goes through its memory with pairs must do the same in this many orders. */
enum { KEY_ORDERS = 16 };

enum { REFUSAL_WORDS = sizeof(Refusal) / sizeof(uint64_t) };

void automaton_clear(Automaton *a) {
  pool_close(&a->pool);
  if (a->table->house->line.sees_faces) a->tracked |= READS_FACES;
  *a = (Automaton){.pool = a->pool,
                   .table = a->table,
                   .limits = a->limits,
                   .oracle = a->oracle,
                   .tracked = a->tracked,
                   .grid = a->grid,
                   .columns = a->tracked & READS_FACES ? WAYS : SUMS};
  for (int way = 0; way < WAYS; way++)
    a->column_of[way] = (uint8_t)(a->columns == WAYS ? way : way_sum(way) - 2);
}

void automaton_weights(const Automaton *a, const Dice *dice, uint64_t weights[WAYS]) {
  memset(weights, 0, WAYS * sizeof *weights);
  for (int way = 0; way < WAYS; way++) weights[a->column_of[way]] += dice_weight(dice, way);
}

static void require_tracked(Automaton *a, unsigned reads) {
  reads &= (READS_FACES | READS_COUNTERS) & ~a->tracked;
  if (!reads) return;
  a->tracked |= reads & READS_FACES ? reads | READS_FACES : reads;
  host_fail(a->pool.host, FAULT_WIDENED, "more must be tracked");
}

void automaton_check_reads(Automaton *a) { require_tracked(a, a->table->turn.reads); }

/* An answer for one worth is taken to hold up to the next worth on the grid, so that equal answers
 * join into ranges. A finer grid makes those ranges wrong. */
static void refine_grid(Automaton *a, Cents change) {
  if (a->grid ? change % a->grid == 0 : change == 0) return;
  a->grid = (Cents)wide_gcd(a->grid, change);
  if (a->relies_on_grid) host_fail(a->pool.host, FAULT_WIDENED, "the grid is too coarse");
}

static void begin_key(Automaton *a, uint64_t word) {
  a->key.count = 0;
  *ARRAY_PUSH(&a->pool, a->key) = word;
}

static void extend_key(Automaton *a, uint64_t word) { *ARRAY_PUSH(&a->pool, a->key) = word; }

static uint32_t state_of_table(Automaton *a, uint64_t memory) {
  begin_key(a, memory);
  table_save(a->table, &a->pool, &a->key);
  uint32_t state = intern(&a->pool, &a->states, a->key.items, a->key.count);
  ARRAY_RESERVE(&a->pool, a->edges, ((size_t)state + 1) * a->columns);
  return state;
}

static uint32_t run_out_state(Automaton *a) {
  if (!a->limits->run_out) return NO_STATE;
  table_begin_run_out(a->table);
  return a->table->up_count ? state_of_table(a, RUNNING_OUT) : NO_STATE;
}

/* Leaves the table as it is after this column is thrown in this state; returns the memory. */
static uint64_t stage(Automaton *a, uint32_t state, int column, Cents *change) {
  Table *table = a->table;
  if (state == NO_STATE) {
    table_reset(table, 0);
    return 0;
  }
  size_t length;
  const uint64_t *key = intern_key(&a->states, state, &length);
  table_load(table, key + 1, length - 1, 0);
  Cents before = table_worth(table);
  table_roll(table, (Throw)(a->columns == WAYS ? column : way_of_sum(column + 2)), a->pool.host);
  if (change) *change = table_worth(table) - before;
  return key[0];
}

static uint32_t situation_of_key(Automaton *a) {
  uint32_t id = intern(&a->pool, &a->situation_keys, a->key.items, a->key.count);
  if (id == a->situations.count)
    *ARRAY_PUSH(&a->pool, a->situations) = (Situation){.observed = (uint16_t)a->observed};
  return id;
}

static uint32_t situation_of_table(Automaton *a, uint64_t memory) {
  const Table *table = a->table;
  uint64_t roll = roll_fields(table->last) & roll_field_mask(a->observed);
  begin_key(a, roll << 32 | (uint64_t)table->up_count << 16 | a->observed);
  extend_key(a, memory);
  table_save(table, &a->pool, &a->key);
  for (int i = 0; a->observed & READ_RESULTS && i < table->settled_count; i++) {
    const Settlement *result = &table->settled[i];
    if (result->verdict != VERDICT_LOSE && !verdict_pays(result->verdict)) continue;
    extend_key(a, result->spot);
    extend_key(a, (uint64_t)result->profit);
  }
  return situation_of_key(a);
}

/* The empty keys take number 0: NO_STATE, the first memory and the situation of the first call. */
static void begin(Automaton *a) {
  intern(&a->pool, &a->states, NULL, 0);
  intern(&a->pool, &a->memories, NULL, 0);
  a->key.count = 0;
  a->start = (Edge){.situation = situation_of_key(a), .known = true};
  a->situations.items[a->start.situation].observed = READS_ROLL | READ_RESULTS;
}

const Edge *automaton_learn_edge(Automaton *a, uint32_t state, int column) {
  Edge edge = {.known = true};
  uint64_t memory = stage(a, state, column, &edge.change);
  refine_grid(a, edge.change);
  edge.wagered = a->table->wagered, edge.seven_out = roll_is_seven_out(a->table->last);
  if (memory != RUNNING_OUT) edge.situation = situation_of_table(a, memory);
  edge.run_out = run_out_state(a);
  host_tick(a->pool.host, 30);
  Edge *slot = &a->edges.items[(size_t)state * a->columns + column];
  *slot = edge;
  return slot;
}

static uint32_t number_refusals(Automaton *a, const Turn *turn) {
  uint64_t key[REFUSAL_CODES * REFUSAL_WORDS];
  size_t length = 0;
  if (!turn->refused) return 0;
  for (unsigned codes = turn->refused; codes; codes &= codes - 1, length += REFUSAL_WORDS)
    memcpy(key + length, &turn->refusals[__builtin_ctz(codes)], sizeof(Refusal));
  return intern(&a->pool, &a->refusals, key, length);
}

void automaton_refusals(const Automaton *a, const Decision *decision, unsigned codes,
                        Refusal first[REFUSAL_CODES]) {
  size_t length;
  const uint64_t *key = intern_key(&a->refusals, decision->refusals, &length);
  for (size_t at = 0; at < length; at += REFUSAL_WORDS) {
    Refusal refusal;
    memcpy(&refusal, key + at, sizeof refusal);
    if (codes >> refusal.code & 1) first[refusal.code] = refusal;
  }
}

static Cents worth_of(const Automaton *a, const Walker *walker) {
  return a->limits->bankroll + walker->session.net;
}

/* Runs the real strategy where the walker stands. Returns what the oracle does.
 */
static int ask(Automaton *a, const Walker *walker, int column, int order, Decision *out) {
  Table *table = a->table;
  const Turn *turn = &table->turn;
  Cents worth = worth_of(a, walker);
  uint32_t old_memory = (uint32_t)stage(a, walker->state, column, NULL);
  table->cash = worth - table->staked;
  table->rolls = walker->session.rolls;
  table->shooter = walker->shooter, table->shooter_rolls = walker->shooter_rolls;
  table->shooter_start = a->limits->bankroll + walker->shooter_start;
  table_begin_turn(table);

  size_t length;
  const uint64_t *memory = intern_key(&a->memories, old_memory, &length);
  a->memory.count = 0;
  int keys = a->oracle.call(a->oracle.self, memory, length, &a->memory, order);
  require_tracked(a, table_sees_faces(table) ? turn->reads | READS_FACES : turn->reads);

  *out = (Decision){.low = worth - turn->spare,
                    .high = worth + turn->shortfall - 1,
                    .commission = worth - table_worth(table),
                    .need = worth - turn->lowest_cash,
                    .refusals = number_refusals(a, turn),
                    .refused = (uint8_t)turn->refused,
                    .left = turn->left,
                    .bare = !table->up_count};
  refine_grid(a, out->commission);
  uint32_t new_memory = intern(&a->pool, &a->memories, a->memory.items, a->memory.count);
  out->state = turn->left ? run_out_state(a) : state_of_table(a, new_memory);
  return keys;
}

static bool same_effect(const Decision *x, const Decision *y) {
  return x->state == y->state && x->commission == y->commission && x->refused == y->refused &&
         x->refusals == y->refusals && x->left == y->left && x->bare == y->bare &&
         x->need == y->need;
}

/* Returns what the strategy read. */
static unsigned decide(Automaton *a, const Walker *walker, int column, Decision *decision) {
  int keys = ask(a, walker, column, 0, decision);
  unsigned reads = a->table->turn.reads;
  for (int order = 1; order < (keys > 2 ? KEY_ORDERS : keys); order++) {
    Decision other;
    ask(a, walker, column, order, &other);
    if (!same_effect(decision, &other))
      host_fail(a->pool.host, FAULT_IMPURE,
                "what it does depends on the order in which pairs or next goes through its "
                "memory; use ipairs over a list");
    decision->low = most(decision->low, other.low);
    decision->high = least(decision->high, other.high);
    reads |= a->table->turn.reads;
  }
  if (reads & READ_MONEY) {
    decision->low = worth_of(a, walker);
    decision->high = decision->low + most(a->grid, 1) - 1;
    a->relies_on_grid |= a->grid > 1;
  }
  return reads;
}

/* How many of the situation's decisions start at or below this worth. */
static uint32_t rank(const Situation *situation, Cents worth) {
  uint32_t below = 0;
  for (uint32_t span = situation->count; span;) {
    uint32_t half = span / 2;
    bool passed = situation->decisions[below + half].low <= worth;
    below += passed ? span - half : 0;
    span = half;
  }
  return below;
}

static const Decision *find(const Situation *situation, Cents worth) {
  uint32_t below = rank(situation, worth);
  return below && worth <= situation->decisions[below - 1].high ? &situation->decisions[below - 1]
                                                                : NULL;
}

static bool joins(const Decision *lower, const Decision *upper) {
  return lower->high + 1 == upper->low && same_effect(lower, upper);
}

/* Files a decision made at this worth, joining it to equal neighbours. */
static const Decision *file(Pool *pool, Situation *situation, Decision decision, Cents worth) {
  const Decision *known = find(situation, worth);
  if (known) return known;
  if (situation->count == situation->capacity) {
    uint32_t capacity = situation->count + situation->count / 2 + 1;
    situation->decisions = pool_resize(pool, situation->decisions, capacity * sizeof decision);
    situation->capacity = capacity;
  }
  Decision *all = situation->decisions;
  uint32_t from = rank(situation, worth), to = from; /* it replaces all[from] to all[to - 1] */
  if (from) decision.low = most(decision.low, all[from - 1].high + 1);
  if (to < situation->count) decision.high = least(decision.high, all[to].low - 1);
  if (from && joins(&all[from - 1], &decision)) decision.low = all[--from].low;
  if (to < situation->count && joins(&decision, &all[to])) decision.high = all[to++].high;
  memmove(all + from + 1, all + to, (situation->count - to) * sizeof *all);
  situation->count += 1 - (to - from);
  all[from] = decision;
  return &all[from];
}

/* The part of a situation where its counters have the walker's values. */
static Situation *by_counters(Automaton *a, uint32_t id, const Walker *walker) {
  unsigned counters = a->situations.items[id].counters;
  begin_key(a, (uint64_t)id << 32 | UINT64_C(1) << 31 | counters); /* bit 31 is in no other key */
  if (counters & READ_ROLLS) extend_key(a, (uint64_t)walker->session.rolls);
  if (counters & READ_SHOOTER) extend_key(a, (uint64_t)walker->shooter);
  if (counters & READ_SHOOTER_ROLLS) extend_key(a, (uint64_t)walker->shooter_rolls);
  if (counters & READ_SHOOTER_NET)
    extend_key(a, (uint64_t)(walker->session.net - walker->shooter_start));
  id = situation_of_key(a);
  return &a->situations.items[id];
}

static Edge *edge_taken(Automaton *a, const Walker *walker, int column) {
  if (walker->state == NO_STATE) return &a->start;
  return &a->edges.items[(size_t)walker->state * a->columns + column];
}

static const Decision *learn_decision(Automaton *a, const Walker *walker, int column) {
  Decision decision;
  unsigned reads = decide(a, walker, column, &decision);
  uint32_t id = edge_taken(a, walker, column)->situation;
  if (reads & (READS_ROLL | READ_RESULTS) & ~a->situations.items[id].observed) {
    /* Other edges keep the old situation: what is filed there did not read this. */
    a->observed |= reads & (READS_ROLL | READ_RESULTS);
    id = situation_of_table(a, stage(a, walker->state, column, NULL));
    edge_taken(a, walker, column)->situation = id;
  }
  Situation *situation = &a->situations.items[id];
  unsigned counters = reads & READS_COUNTERS & ~READ_MONEY;
  if (counters) {
    decision.counted = true;
    situation->counters |= (uint16_t)counters;
    situation = by_counters(a, id, walker);
  }
  return file(&a->pool, situation, decision, worth_of(a, walker));
}

const Decision *automaton_decision(Automaton *a, const Walker *walker, int column) {
  if (!a->start.known) begin(a);
  uint32_t id = edge_taken(a, walker, column)->situation;
  Cents worth = worth_of(a, walker);
  const Decision *decision = find(&a->situations.items[id], worth);
  if (!decision && a->situations.items[id].counters)
    decision = find(by_counters(a, id, walker), worth);
  return decision ? decision : learn_decision(a, walker, column);
}
