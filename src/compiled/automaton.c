#include "compiled/automaton.h"

#include <string.h>

/* A state's key is one word, then table_save's. The word is the memory's number, or this. */
#define RUNNING_OUT UINT64_MAX

enum { REFUSAL_WORDS = sizeof(Refusal) / sizeof(uint64_t) };
enum { COUNTER_WORDS = (GAUGES - 1) * sizeof(Interval) / sizeof(uint64_t) };

/* For host_tick. */
enum { EDGE_WORK = 30, DECISION_WORK = 200 };

static const unsigned READ_OF[GAUGES] = {READ_MONEY, READ_ROLLS, READ_SHOOTER, READ_SHOOTER_ROLLS,
                                         READ_SHOOTER_NET};

void automaton_clear(Automaton *a) {
  pool_close(&a->pool);
  if (a->table->house->line.sees_faces) a->tracked |= READS_FACES;
  size_t kept = offsetof(Automaton, columns);
  memset((char *)a + kept, 0, sizeof *a - kept);
  a->columns = a->tracked & READS_FACES ? WAYS : SUMS;
  for (int way = 0; way < WAYS; way++)
    a->column_of[way] = (uint8_t)(a->columns == WAYS ? way : way_sum(way) - 2);
}

void automaton_weights(const Automaton *a, const Dice *dice, uint64_t weights[WAYS]) {
  memset(weights, 0, WAYS * sizeof *weights);
  for (int way = 0; way < WAYS; way++) weights[a->column_of[way]] += dice_weight(dice, way);
}

static bool track(Automaton *a, unsigned reads) {
  reads &= (READS_FACES | READS_COUNTERS) & ~a->tracked;
  a->tracked |= reads & READS_FACES ? reads | READS_FACES : reads;
  return reads;
}

void automaton_require(Automaton *a, unsigned reads) {
  if (track(a, reads)) host_fail(a->pool.host, FAULT_WIDENED, "more must be tracked");
}

/* A distance in the memory is a way to read t.shooter that the turn does not show. */
bool automaton_widen(Automaton *a) {
  return track(a, a->table->turn.reads | (a->has_distances ? READ_SHOOTER : 0));
}

void automaton_refine_grid(Automaton *a, Cents change) {
  if (a->grid ? change % a->grid == 0 : change == 0) return;
  a->grid = (Cents)wide_gcd(a->grid, change);
  if (a->relies_on_grid) host_fail(a->pool.host, FAULT_WIDENED, "the grid is too coarse");
}

static void begin_key(Automaton *a, uint64_t word) {
  a->key.count = 0;
  *ARRAY_PUSH(&a->pool, a->key) = word;
}

/* Appends the table to the key, without the progress of the side bets. */
static void save_table(Automaton *a) {
  Progress progress = side_bets_read(&a->side, a->table);
  side_bets_write(&a->side, a->table, (Progress){{0}});
  table_save(a->table, &a->pool, &a->key);
  side_bets_write(&a->side, a->table, progress);
}

static uint32_t state_of_table(Automaton *a, uint64_t memory) {
  begin_key(a, memory);
  save_table(a);
  uint32_t state = intern(&a->pool, &a->states, a->key.items, a->key.count);
  ARRAY_RESERVE(&a->pool, a->edges, ((size_t)state + 1) * a->columns);
  if (!a->side.count) return state;
  ARRAY_RESERVE(&a->pool, a->side_layouts, (size_t)state + 1);
  a->side_layouts.items[state] = side_bets_layout(&a->side, a->table);
  return state;
}

static uint32_t run_out_state(Automaton *a) {
  if (!a->limits->run_out) return NO_STATE;
  table_begin_run_out(a->table);
  return a->table->up_count ? state_of_table(a, RUNNING_OUT) : NO_STATE;
}

/* Puts a state on the table, with no cash, and its memory in `a->memory`. Returns its first word.
 */
static uint64_t load_state(Automaton *a, uint32_t state) {
  size_t length;
  const uint64_t *key = intern_key(&a->states, state, &length);
  table_load(a->table, key + 1, length - 1, 0);
  side_bets_write(&a->side, a->table, a->side.progress);
  a->memory.count = 0;
  if (!key[0] || key[0] == RUNNING_OUT) return key[0];
  const uint64_t *memory = intern_key(&a->memories, (uint32_t)key[0], &length);
  ARRAY_RESERVE(&a->pool, a->memory, length);
  memcpy(a->memory.items, memory, length * sizeof *memory);
  a->memory.count = length;
  return key[0];
}

void automaton_part_side_bets(Automaton *a) {
  SideBets side = {0};
  if (a->reads_states || a->side.count) return;
  for (uint32_t state = NO_STATE + 1; state < intern_count(&a->states); state++) {
    load_state(a, state);
    side_bets_adopt(&side, a->table);
  }
  a->side = side;
  if (side.count) host_fail(a->pool.host, FAULT_WIDENED, "side bets are to be followed apart");
}

/* Leaves the table and `a->memory` as they are after this column is thrown in this state. Returns
 * the number of the memory before it. */
static uint64_t stage(Automaton *a, uint32_t state, int column, Cents *change) {
  Table *table = a->table;
  uint64_t memory = load_state(a, state);
  Cents before = table_worth(table);
  table_roll(table, (Throw)(a->columns == WAYS ? column : way_of_sum(column + 2)), a->pool.host);
  *change = table_worth(table) - before;
  memory_follow_roll(a->memory.items, a->memory.count, *change, roll_is_seven_out(table->last));
  return memory;
}

static uint32_t situation_of_key(Automaton *a, unsigned observed) {
  uint32_t id = intern(&a->pool, &a->situation_keys, a->key.items, a->key.count);
  if (id == a->situations.count)
    *ARRAY_PUSH(&a->pool, a->situations) = (Situation){.observed = (uint16_t)observed};
  return id;
}

/* Just after `stage`, with what that returned. */
static uint32_t situation_of_table(Automaton *a, uint64_t memory) {
  const Table *table = a->table;
  if (memory_has_distances(a->memory.items, a->memory.count))
    memory = intern(&a->pool, &a->memories, a->memory.items, a->memory.count);
  uint64_t roll = roll_fields(table->last) & roll_field_mask(a->observed);
  begin_key(a, roll << 32 | (uint64_t)table->up_count << 16 | a->observed);
  *ARRAY_PUSH(&a->pool, a->key) = memory;
  save_table(a);
  if (a->observed & READ_RESULTS) table_save_results(table, &a->pool, &a->key);
  return situation_of_key(a, a->observed);
}

/* Number 0 is NO_STATE, the first memory, no refusals, no bets, and counters that do not matter. */
static void begin(Automaton *a) {
  Interner *sets[] = {&a->states, &a->memories, &a->refusals, &a->bets};
  for (size_t i = 0; i < sizeof sets / sizeof(Interner *); i++) intern(&a->pool, sets[i], NULL, 0);
  Interval any[GAUGES - 1];
  for (int i = 0; i < GAUGES - 1; i++) any[i] = (Interval){-UNBOUNDED, UNBOUNDED};
  uint64_t words[COUNTER_WORDS];
  intern(&a->pool, &a->counters, memcpy(words, any, sizeof words), COUNTER_WORDS);
  for (uint64_t kind = 0; kind < 2; kind++) {
    begin_key(a, kind);
    a->starts[kind] = (Edge){.situation = situation_of_key(a, READS_ROLL | READ_RESULTS)};
    a->starts[kind].known = true;
  }
}

uint32_t automaton_start(Automaton *a) {
  const Table *from = a->limits->from;
  if (!a->starts[1].known) begin(a);
  if (from)
    automaton_refine_grid(a,
                          table_worth(from) - from->shooter_start); /* a seven-out takes it off */
  return a->starts[from != NULL].situation;
}

static uint32_t number_bets(Automaton *a, int (*list)(const Table *table, BetLine *lines)) {
  if (!a->has_details) return 0;
  union {
    BetLine lines[SPOT_LIMIT];
    uint64_t words[SPOT_LIMIT * sizeof(BetLine) / sizeof(uint64_t)];
  } key;
  size_t size = (size_t)list(a->table, key.lines) * sizeof(BetLine);
  return intern(&a->pool, &a->bets, key.words, size / sizeof(uint64_t));
}

const Edge *automaton_learn_edge(Automaton *a, uint32_t state, int column) {
  Edge edge = {.known = true, .run_out = a->limits->run_out ? NOT_LEARNT : NO_STATE};
  uint64_t memory = stage(a, state, column, &edge.change);
  automaton_refine_grid(a, edge.change);
  warn_of_roll(&a->warnings, a->table);
  edge.wagered = a->table->wagered;
  edge.seven_out = roll_is_seven_out(a->table->last);
  edge.bets = number_bets(a, details_of_roll);
  if (memory == RUNNING_OUT)
    edge.run_out = run_out_state(a);
  else
    edge.situation = situation_of_table(a, memory);
  host_tick(a->pool.host, EDGE_WORK);
  Edge *slot = automaton_slot(a, state, column);
  *slot = edge;
  return slot;
}

uint32_t automaton_learn_run_out(Automaton *a, uint32_t state, int column) {
  Cents change;
  stage(a, state, column, &change);
  uint32_t run_out = run_out_state(a);
  automaton_slot(a, state, column)->run_out = run_out;
  return run_out;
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

static void set_gauges(Automaton *a, const Walker *walker) {
  Table *table = a->table;
  int64_t readings[GAUGES];
  automaton_readings(a, walker, readings);
  table->cash = readings[GAUGE_WORTH] - table->staked;
  table->rolls = readings[GAUGE_ROLLS];
  table->shooter = readings[GAUGE_SHOOTER];
  table->shooter_rolls = readings[GAUGE_SHOOTER_ROLLS];
  table->shooter_start = readings[GAUGE_WORTH] - readings[GAUGE_SHOOTER_NET];
}

const Words *automaton_restage(Automaton *a) {
  if (a->asked.state == NO_STATE) {
    session_seat(a->table, a->limits);
    a->memory.count = 0;
  } else {
    Cents change;
    stage(a, a->asked.state, a->asked_column, &change);
  }
  set_gauges(a, &a->asked);
  table_begin_turn(a->table);
  return &a->memory;
}

/* The counters that an answer depends on, as reads. */
static unsigned counters_of(const Reply *reply) {
  unsigned reads = 0;
  for (Gauge gauge = GAUGE_WORTH + 1; gauge < GAUGES; gauge++)
    if (interval_is_bounded(reply->ranges[gauge])) reads |= READ_OF[gauge];
  return reads;
}

static uint32_t number_counters(Automaton *a, const Reply *reply) {
  uint64_t words[COUNTER_WORDS];
  if (!counters_of(reply)) return 0;
  memcpy(words, &reply->ranges[GAUGE_WORTH + 1], sizeof words);
  return intern(&a->pool, &a->counters, words, COUNTER_WORDS);
}

/* What the call just made, at this worth, has done. */
static Decision decision_of(Automaton *a, const Reply *reply, Cents worth) {
  const Table *table = a->table;
  const Turn *turn = &table->turn;
  Decision decision = {.low = most(reply->ranges[GAUGE_WORTH].low, worth - turn->spare),
                       .high = least(reply->ranges[GAUGE_WORTH].high, worth + turn->shortfall - 1),
                       .commission = worth - table_worth(table),
                       .need = worth - turn->lowest_cash,
                       .counters = number_counters(a, reply),
                       .refusals = number_refusals(a, turn),
                       .bets = number_bets(a, details_of_call),
                       .short_of = (int16_t)turn_short_of(turn),
                       .refused = (uint8_t)turn->refused,
                       .left = turn->left,
                       .bare = !table->up_count};
  automaton_refine_grid(a, decision.commission);
  warn_of_call(&a->warnings, table);
  const Words *memory = &reply->memory;
  uint32_t number =
      memory->count ? intern(&a->pool, &a->memories, memory->items, memory->count) : 0;
  decision.state = turn->left ? run_out_state(a) : state_of_table(a, number);
  return decision;
}

/* The situation in which to file a call that has read this of the roll. */
static Situation *situation_for(Automaton *a, uint32_t state, int column, unsigned reads) {
  if (state == NO_STATE) return &a->situations.items[automaton_start(a)];
  Edge *edge = automaton_slot(a, state, column);
  reads &= READS_ROLL | READ_RESULTS;
  if (reads & ~a->situations.items[edge->situation].observed) {
    /* Other edges keep the old situation: what is filed there did not read this. */
    Cents change;
    a->observed |= reads;
    edge->situation = situation_of_table(a, stage(a, state, column, &change));
  }
  return &a->situations.items[edge->situation];
}

const Decision *automaton_learn_decision(Automaton *a, const Walker *walker, int column) {
  int64_t readings[GAUGES];
  automaton_readings(a, walker, readings);
  a->asked = *walker;
  a->asked_column = column;
  const Words *memory = automaton_restage(a);
  const Reply *reply =
      a->oracle.ask(a->oracle.self, memory->items, memory->count, automaton_step(a));
  unsigned reads = a->table->turn.reads;
  a->reads_states |= reads & READ_STATES;
  if (a->reads_states && a->side.count) {
    a->side.count = 0;
    host_fail(a->pool.host, FAULT_WIDENED, "side bets must be in the states");
  }
  /* At the first call every walker has its counters right. */
  automaton_require(a, (reads & READS_FACES) | (table_sees_faces(a->table) ? READS_FACES : 0) |
                           (walker->state == NO_STATE ? 0 : counters_of(reply)));
  a->has_distances |= memory_has_distances(reply->memory.items, reply->memory.count);
  a->relies_on_grid |= a->has_distances || reads & (READ_MONEY | READ_SHOOTER_NET);
  Decision decision = decision_of(a, reply, readings[GAUGE_WORTH]);
  Situation *situation = situation_for(a, walker->state, column, reads);
  host_tick(a->pool.host, DECISION_WORK);
  return decisions_file(&a->pool, &situation->decisions, decision, reply->ranges, readings);
}

void automaton_seat(Automaton *a, const Walker *walker) {
  load_state(a, walker->state);
  set_gauges(a, walker);
}

bool automaton_rejoin(Automaton *a, const Words *memory, Walker *walker) {
  const Table *table = a->table;
  uint32_t number = intern_find(&a->memories, memory->items, memory->count);
  if (number == NOT_INTERNED) return false;
  begin_key(a, number);
  save_table(a);
  uint32_t state = intern_find(&a->states, a->key.items, a->key.count);
  if (state == NOT_INTERNED) return false;
  a->side.progress = side_bets_read(&a->side, table);
  walker->state = state;
  walker->shooter = table->shooter;
  walker->shooter_rolls = table->shooter_rolls;
  walker->shooter_start = table->shooter_start - a->limits->bankroll;
  automaton_refine_grid(a, table_worth(table) - a->limits->bankroll);
  automaton_refine_grid(a, walker->shooter_start);
  return true;
}
