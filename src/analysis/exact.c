#include "analysis/exact.h"

#include "sim/tally.h"

#include <math.h>
#include <string.h>

/* Chances below this are dropped, and counted, before they turn into slow denormal numbers. */
#define NEGLIGIBLE 1e-280

/* Work is in the units of host_tick. */
enum { SLICE = 2000000, PATIENCE = 40000000 };
enum { KEY_PAGE, KEY_STATE, KEY_SHOOTER, KEY_SHOOTER_ROLLS, KEY_SHOOTER_NET, KEY_WORDS };

static int64_t page_of(int64_t net) { return (net + PAGE / 2) >> __builtin_ctz(PAGE); }
static int64_t first_in_page(int64_t page) { return page * PAGE - PAGE / 2; }

Cents exact_page_start(const Exact *e, uint32_t page) {
  return first_in_page((int64_t)*intern_key(&e->pages, page, NULL)) * e->grid;
}

/* Counters that nothing depends on stay out of the key, so that their sessions merge. */
static uint32_t cell_for(Exact *e, const Walker *walker, int64_t page) {
  const Automaton *a = e->automaton;
  bool playing = walker->session.ending == PLAYING;
  unsigned tracked = playing ? a->tracked : 0;
  uint64_t key[KEY_WORDS] = {(uint64_t)page, (uint64_t)walker->state << 1 | playing, 1};
  if (tracked & READ_SHOOTER) key[KEY_SHOOTER] = (uint64_t)walker->shooter;
  if (tracked & READ_SHOOTER_ROLLS) key[KEY_SHOOTER_ROLLS] = (uint64_t)walker->shooter_rolls;
  if (tracked & READ_SHOOTER_NET)
    key[KEY_SHOOTER_NET] = (uint64_t)(walker->session.net - walker->shooter_start);
  uint32_t id = intern(&e->automaton->pool, &e->next.keys, key, KEY_WORDS);
  if (id == e->next.cells.count)
    *ARRAY_PUSH(&e->automaton->pool, e->next.cells) = (Cell){INT64_MAX, INT64_MIN, 0};
  return id;
}

static Walker walker_at(const Exact *e, const uint64_t *key, int64_t net) {
  return (Walker){.session = {.net = net * e->grid,
                              .rolls = e->step,
                              .played = e->step,
                              .ending = key[KEY_STATE] & 1 ? PLAYING : ENDED_LIMIT},
                  .state = (uint32_t)(key[KEY_STATE] >> 1),
                  .shooter = (int64_t)key[KEY_SHOOTER],
                  .shooter_rolls = (int64_t)key[KEY_SHOOTER_ROLLS],
                  .shooter_start = net * e->grid - (Cents)key[KEY_SHOOTER_NET]};
}

/* Sends up to `length` nets to where the walker now is, as far as they fit in one page; returns
 * how many did. */
static int64_t add_flow(Exact *e, const Walker *walker, Flow flow, int64_t length) {
  flow.to = walker->session.net / e->grid;
  int64_t page = page_of(flow.to);
  flow.length = (uint16_t)least(length, first_in_page(page + 1) - flow.to);
  flow.cell = cell_for(e, walker, page);
  flow.wagered = walker->session.wagered;
  Cell *cell = &e->next.cells.items[flow.cell];
  cell->low = least(cell->low, flow.to), cell->high = most(cell->high, flow.to + flow.length - 1);

  Flow *last = e->flows.count ? &e->flows.items[e->flows.count - 1] : NULL;
  if (last && last->from + last->length == flow.from && last->to + last->length == flow.to &&
      last->cell == flow.cell && last->column == flow.column && last->ending == flow.ending &&
      last->wagered == flow.wagered)
    last->length += flow.length;
  else
    *ARRAY_PUSH(&e->automaton->pool, e->flows) = flow;
  return flow.length;
}

static void note_refusals(Exact *e, const Decision *decision) {
  if (!decision || !(decision->refused & ~e->refused)) return;
  automaton_refusals(e->automaton, decision, ~e->refused, e->refusals);
  e->refused |= decision->refused;
}

/* Nets are stored on the grid, so a finer one means starting again. */
static void check_grid(const Exact *e) {
  if (e->automaton->grid && e->automaton->grid != e->grid)
    host_fail(e->automaton->pool.host, FAULT_WIDENED, "the grid is too coarse");
}

/* Only nets that can occur are walked: elsewhere the strategy might raise an error. */
static void plan_roll(Exact *e, uint32_t id, int column) {
  Automaton *a = e->automaton;
  const Cell *cell = &e->now.cells.items[id];
  const uint64_t *key = intern_key(&e->now.keys, id, NULL);
  for (int64_t net = cell->low; net <= cell->high;) {
    Flow flow = {.from = cell->start + (size_t)(net - cell->low), .column = (uint8_t)column};
    if (e->now.chances.items[flow.from] == 0) {
      net++;
      continue;
    }
    Walker before = walker_at(e, key, net), after = before;
    const Decision *decision = walk_step(a, &after, column);
    check_grid(e);
    note_refusals(e, decision);
    flow.ending = (uint8_t)(before.session.ending == PLAYING ? after.session.ending : PLAYING);
    Cents room = walk_headroom(a, &before, &after, decision), rest = (cell->high - net) * e->grid;
    net += add_flow(e, &after, flow, 1 + (room >= rest ? cell->high - net : room / e->grid));
    e->work += 5;
    host_tick(a->pool.host, 5);
  }
}

typedef double Pair __attribute__((vector_size(16), aligned(8), may_alias));

/* Adds `chance` times each of `from` to `to`; returns the total moved. */
static double pour(double *to, const double *from, size_t length, double chance) {
  Pair early = {0}, late = {0};
  size_t i = 0;
  for (; i + 4 <= length; i += 4) {
    Pair x = *(const Pair *)(from + i) * chance, y = *(const Pair *)(from + i + 2) * chance;
    *(Pair *)(to + i) += x, *(Pair *)(to + i + 2) += y;
    early += x, late += y;
  }
  double total = early[0] + early[1] + late[0] + late[1];
  for (; i < length; i++) to[i] += from[i] * chance, total += from[i] * chance;
  return total;
}

static void run_flows(Exact *e, const double *chance_of_column) {
  Frontier *next = &e->next;
  size_t size = 0;
  for (Cell *cell = next->cells.items; cell < next->cells.items + next->cells.count; cell++)
    cell->start = size, size += (size_t)(cell->high - cell->low + 1);
  ARRAY_RESERVE(&e->automaton->pool, next->chances, size + 1);
  memset(next->chances.items, 0, size * sizeof(double));

  double wagered = 0, ended[PLAYING + 1] = {0};
  for (const Flow *flow = e->flows.items; flow < e->flows.items + e->flows.count; flow++) {
    const Cell *cell = &next->cells.items[flow->cell];
    double moved =
        pour(next->chances.items + cell->start + (flow->to - cell->low),
             e->now.chances.items + flow->from, flow->length, chance_of_column[flow->column]);
    wagered += moved * (double)flow->wagered, ended[flow->ending] += moved;
    e->work += flow->length / 32;
    host_tick(e->automaton->pool.host, 1 + flow->length / 32);
  }
  e->wagered += wagered;
  for (int ending = 0; ending < ENDINGS; ending++) e->ended[ending] += ended[ending];
  e->flows.count = 0;
}

static double *final_chance(Exact *e, int64_t net) {
  uint64_t page = (uint64_t)page_of(net);
  size_t start = (size_t)intern(&e->automaton->pool, &e->pages, &page, 1) * PAGE;
  ARRAY_RESERVE(&e->automaton->pool, e->finals, start + PAGE);
  return e->finals.items + start + (net - first_in_page((int64_t)page));
}

/* Files the sessions that are over, and counts the rest. */
static void take_stock(Exact *e, uint32_t id) {
  Cell *cell = &e->now.cells.items[id];
  double *chances = e->now.chances.items + cell->start, total = 0;
  uint64_t state = intern_key(&e->now.keys, id, NULL)[KEY_STATE];
  size_t length = (size_t)(cell->high - cell->low + 1);
  if (state >> 1 == NO_STATE) {
    pour(final_chance(e, cell->low), chances, length, 1);
    cell->high = cell->low - 1;
    return;
  }
  for (size_t i = 0; i < length; i++) {
    if (chances[i] < NEGLIGIBLE && chances[i] > 0) e->dropped += chances[i], chances[i] = 0;
    total += chances[i];
  }
  *(state & 1 ? &e->playing : &e->in_run_out) += total;
  while (cell->high >= cell->low && chances[cell->high - cell->low] == 0) cell->high--;
  while (cell->low <= cell->high && *chances++ == 0) cell->low++, cell->start++;
}

static void turn_over(Exact *e) {
  Frontier spent = e->now;
  e->now = e->next, e->next = spent;
  intern_clear(&e->next.keys);
  e->next.cells.count = 0;
  e->playing = e->in_run_out = 0;
  for (uint32_t id = 0; id < e->now.cells.count; id++) take_stock(e, id);
}

static void begin(Exact *e) {
  static const double CERTAIN = 1;
  Walker walker;
  note_refusals(e, walk_begin(e->automaton, &walker));
  e->grid = most(e->automaton->grid, 1);
  e->playing_at_last_check = 1;
  *ARRAY_PUSH(&e->automaton->pool, e->now.chances) = 1;
  add_flow(e, &walker, (Flow){.ending = (uint8_t)walker.session.ending}, 1);
  run_flows(e, &CERTAIN);
  turn_over(e);
}

/* True if, at the speed at which they have spread so far, some sessions could lose all in time. */
static bool can_reach_bottom(const Exact *e) {
  const Limits *limits = e->automaton->limits;
  int64_t lowest = 0;
  for (size_t i = 0; i < e->now.cells.count; i++) lowest = least(lowest, e->now.cells.items[i].low);
  return -(double)(lowest * e->grid) * UNLIMITED_ROLLS / (double)e->step >=
         (double)least(limits->bankroll, limits->stop_loss);
}

/* Judges by how fast sessions have ended since the rolls were half as many. */
static bool is_stuck(Exact *e, double left) {
  double rate = log(e->playing_at_last_check / left) / (double)e->step * 2;
  bool is_slowing = rate < e->rate_at_last_check;
  bool is_too_slow = rate * UNLIMITED_ROLLS < log(left / fmax(e->tolerance, NEGLIGIBLE));
  e->playing_at_last_check = left, e->rate_at_last_check = rate;
  if (e->work < PATIENCE || (e->automaton->limits->rolls <= UNLIMITED_ROLLS && e->playing > 0))
    return false;
  return rate * (double)e->step < 1e-9 || (is_slowing && is_too_slow && !can_reach_bottom(e));
}

static void check_progress(Exact *e) {
  double left = e->playing + e->in_run_out;
  bool has_doubled = e->step && !(e->step & (e->step - 1));
  if ((has_doubled && is_stuck(e, left)) || e->step >= UNLIMITED_ROLLS)
    host_fail(e->automaton->pool.host, FAULT_ERROR,
              "its sessions are not ending (a share of %.3g is still playing after %ld rolls), so "
              "it would pass the limit of %d steps; give a lower 'rolls', or use craps.simulate",
              left, (long)e->step, UNLIMITED_ROLLS);
}

static void roll(Exact *e) {
  Automaton *a = e->automaton;
  uint64_t weights[WAYS];
  double chances[WAYS];
  automaton_weights(a, e->dice, weights);
  for (int column = 0; column < a->columns; column++)
    chances[column] = (double)weights[column] / (double)dice_total_weight(e->dice);

  check_progress(e);
  e->rolls += e->playing + e->in_run_out;
  if (e->playing > 0 && e->step < SURVIVAL_LIMIT) *ARRAY_PUSH(&a->pool, e->survival) = e->playing;
  for (uint32_t id = 0; id < e->now.cells.count; id++) {
    for (int column = 0; column < a->columns; column++)
      if (weights[column]) plan_roll(e, id, column);
  }
  run_flows(e, chances);
  turn_over(e);
  e->step++, e->work += 20;
}

bool exact_advance(Exact *e) {
  if (!e->grid) begin(e);
  for (int64_t until = e->work + SLICE; e->work < until; roll(e)) {
    double left = e->playing + e->in_run_out;
    if (left < e->tolerance || left == 0) return true;
  }
  return false;
}
