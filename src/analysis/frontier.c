#include "analysis/frontier.h"

#include <string.h>

/* So many nets take a jump in one unit of work. */
enum { NETS_PER_WORK = 32 };

typedef double Pair __attribute__((vector_size(16), aligned(8), may_alias));

static Pool *pool_of(Frontier *f) { return &f->bands.automaton->pool; }

/* In an order of its own, so that it is quick and yet the same with any compiler. */
static double sum_of(const double *chances, size_t length) {
  Pair early = {0}, late = {0};
  size_t i = 0;
  for (; i + 4 <= length; i += 4) {
    early += *(const Pair *)(chances + i);
    late += *(const Pair *)(chances + i + 2);
  }
  double total = early[0] + early[1] + late[0] + late[1];
  for (; i < length; i++) total += chances[i];
  return total;
}

static void pour(double *restrict to, const double *restrict from, size_t length, double chance) {
  size_t i = 0;
  for (; i + 4 <= length; i += 4) {
    *(Pair *)(to + i) += *(const Pair *)(from + i) * chance;
    *(Pair *)(to + i + 2) += *(const Pair *)(from + i + 2) * chance;
  }
  for (; i < length; i++) to[i] += from[i] * chance;
}

void frontier_clear(Frontier *f) {
  bands_clear(&f->bands);
  f->now.cells.count = 0;
  f->now.chances.count = 0;
  f->rolls = 0;
}

/* Makes room in the next layer for all that the flow will bring. */
static void add_flow(Frontier *f, Flow flow) {
  const Fan *fan = bands_fan(&f->bands, flow.fan);
  *ARRAY_PUSH(pool_of(f), f->flows) = flow;
  ARRAY_RESERVE(pool_of(f), f->places, f->bands.nodes.count);
  for (const Jump *jump = fan->jumps; jump < fan->jumps + fan->count; jump++) {
    int64_t low = flow.low + jump->change, high = low + flow.length - 1;
    uint32_t *place = &f->places.items[jump->node];
    if (*place < f->next.cells.count && f->next.cells.items[*place].node == jump->node) {
      Cell *cell = &f->next.cells.items[*place];
      cell->low = least(cell->low, low);
      cell->high = most(cell->high, high);
    } else {
      *place = (uint32_t)f->next.cells.count;
      *ARRAY_PUSH(pool_of(f), f->next.cells) = (Cell){low, high, 0, jump->node};
    }
  }
}

void frontier_seat(Frontier *f, Limits *limits, int64_t net, double chance) {
  *ARRAY_PUSH(pool_of(f), f->now.chances) = chance;
  add_flow(f, (Flow){f->now.chances.count - 1, net, 1, bands_begin(&f->bands, limits, net)});
}

static void plan_cell(Frontier *f, const Cell *cell) {
  Node *node = &f->bands.nodes.items[cell->node];
  if (f->rolls >= node->expires) node->count = 0;
  uint32_t place = 0;
  for (int64_t net = cell->low; net <= cell->high;) {
    size_t start = cell->start + (size_t)(net - cell->low);
    if (f->now.chances.items[start] == 0) {
      net++;
      continue;
    }
    while (place < node->count && node->bands[place].high < net) place++;
    if (place == node->count || node->bands[place].low > net) {
      place = bands_learn(&f->bands, cell->node, place, net, f->rolls);
      node = &f->bands.nodes.items[cell->node];
    }
    const Band *band = &node->bands[place];
    int64_t length = least(band->high, cell->high) - net + 1;
    add_flow(f, (Flow){start, net, (uint32_t)length, band->fan});
    net += length;
  }
}

void frontier_roll(Frontier *f) {
  for (size_t i = 0; i < f->now.cells.count; i++) plan_cell(f, &f->now.cells.items[i]);
  f->rolls++;
}

static void lay_out(Pool *pool, Layer *layer) {
  size_t size = 0;
  for (size_t i = 0; i < layer->cells.count; i++) {
    Cell *cell = &layer->cells.items[i];
    cell->start = size;
    size += (size_t)(cell->high - cell->low + 1);
  }
  ARRAY_RESERVE(pool, layer->chances, size);
  memset(layer->chances.items, 0, size * sizeof(double));
  layer->chances.count = size;
}

static void add_bets(Frontier *f, const Fan *fan, double moved) {
  size_t count;
  const BetMeans *means = bands_bets(&f->bands, fan, &count);
  ARRAY_RESERVE(pool_of(f), f->bets, SPOT_LIMIT);
  for (size_t i = 0; i < count; i++) {
    f->bets.items[means[i].spot].wagered += moved * means[i].wagered;
    f->bets.items[means[i].spot].net += moved * means[i].net;
  }
}

void frontier_move(Frontier *f) {
  double wagered = 0, ended[PLAYING + 1] = {0};
  lay_out(pool_of(f), &f->next);
  for (size_t i = 0; i < f->flows.count; i++) {
    const Flow *flow = &f->flows.items[i];
    const Fan *fan = bands_fan(&f->bands, flow->fan);
    const double *from = f->now.chances.items + flow->start;
    double moved = sum_of(from, flow->length);
    for (const Jump *jump = fan->jumps; jump < fan->jumps + fan->count; jump++) {
      const Cell *cell = &f->next.cells.items[f->places.items[jump->node]];
      double *to = f->next.chances.items + cell->start + (flow->low + jump->change - cell->low);
      pour(to, from, flow->length, jump->chance);
      if (jump->ending != PLAYING) ended[jump->ending] += moved * jump->chance;
    }
    wagered += moved * fan->wagered;
    if (f->bands.has_details) add_bets(f, fan, moved);
    int64_t work = (int64_t)fan->count * (1 + flow->length / NETS_PER_WORK);
    f->bands.work += work;
    host_tick(pool_of(f)->host, work);
  }
  twofold_gain(&f->wagered, wagered);
  for (int ending = 0; ending < ENDINGS; ending++)
    if (f->bands.is_last || ending == ENDED_BUST) twofold_gain(&f->ended[ending], ended[ending]);

  Layer spent = f->now;
  f->now = f->next;
  f->next = spent;
  f->next.cells.count = 0;
  f->flows.count = 0;
}

double frontier_trim(Frontier *f, double floor, double most) {
  double dropped = 0, left[PHASE_DONE + 1] = {0};
  size_t kept = 0;
  for (size_t i = 0; i < f->now.cells.count; i++) {
    Cell cell = f->now.cells.items[i];
    const double *first = f->now.chances.items + cell.start;
    const double *last = first + (cell.high - cell.low);
    double least_kept = dropped + floor * (double)(last - first + 1) < most ? floor : NEGLIGIBLE;
    for (; first <= last && *last < least_kept; cell.high--) dropped += *last--;
    for (; first <= last && *first < least_kept; cell.low++) dropped += *first++;
    if (first > last) continue;
    cell.start = (size_t)(first - f->now.chances.items);
    left[f->bands.nodes.items[cell.node].phase] += sum_of(first, (size_t)(last - first + 1));
    f->now.cells.items[kept++] = cell;
  }
  f->now.cells.count = kept;
  f->playing = left[PHASE_PLAYING];
  f->in_run_out = left[PHASE_RUN_OUT];
  return dropped;
}
