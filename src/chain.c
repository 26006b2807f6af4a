#include "chain.h"

#include <math.h>
#include <string.h>

static void *zeros(const Chain *chain, size_t count, size_t size) {
  return pool_resize(chain->pool, NULL, (count + 1) * size);
}

/* The entry after the last node marks where that node's arcs and rewards end. */
void chain_add_node(Chain *chain) {
  ARRAY_RESERVE(chain->pool, chain->nodes, chain->nodes.count + 2);
  ChainNode *node = &chain->nodes.items[chain->nodes.count++];
  node[1] = node[0];
}

void chain_add_arc(Chain *chain, uint32_t to, uint64_t weight) {
  ChainNode *node = &chain->nodes.items[chain->nodes.count - 1];
  uint32_t at = node->first_arc;
  while (at < node[1].first_arc && chain->arcs.items[at].to != to) at++;
  if (at == node[1].first_arc)
    *ARRAY_PUSH(chain->pool, chain->arcs) = (Arc){.to = to}, node[1].first_arc++;
  chain->arcs.items[at].weight += weight;
}

void chain_add_reward(Chain *chain, uint32_t kind, Wide amount) {
  ChainNode *node = &chain->nodes.items[chain->nodes.count - 1];
  if (kind >= chain->kinds) chain->kinds = kind + 1;
  if (!amount) return;
  uint32_t at = node->first_reward;
  while (at < node[1].first_reward && chain->rewards.items[at].kind != kind) at++;
  if (at == node[1].first_reward)
    *ARRAY_PUSH(chain->pool, chain->rewards) = (Reward){.kind = kind}, node[1].first_reward++;
  chain->rewards.items[at].amount += amount;
}

/* The arcs, reversed. */
typedef struct {
  uint32_t *last;         /* by node: an arc into it, plus 1 */
  uint32_t *other, *from; /* by arc: another into the same node, plus 1; where it starts */
  uint32_t *queue;
  bool *marked;
} Reverse;

/* Marks every unmarked node that can reach this one; returns how many. */
static size_t mark_ancestors(const Reverse *reverse, uint32_t node) {
  size_t count = 0;
  reverse->marked[reverse->queue[count++] = node] = true;
  for (size_t i = 0; i < count; i++) {
    for (uint32_t arc = reverse->last[reverse->queue[i]]; arc; arc = reverse->other[arc - 1]) {
      uint32_t from = reverse->from[arc - 1];
      if (!reverse->marked[from]) reverse->marked[reverse->queue[count++] = from] = true;
    }
  }
  return count;
}

/* If there is such a node, then the last one that was no ancestor of an earlier one is too. */
uint32_t chain_meeting_node(const Chain *chain) {
  size_t count = chain->nodes.count, arcs = chain->arcs.count;
  uint32_t *block = zeros(chain, 2 * (count + arcs), sizeof *block), candidate = 0;
  Reverse reverse = {block, block + count, block + count + arcs, block + count + 2 * arcs,
                     zeros(chain, count, sizeof(bool))};
  for (uint32_t node = 0, arc = 0; node < count; node++) {
    for (; arc < chain->nodes.items[node + 1].first_arc; arc++) {
      uint32_t *last = &reverse.last[chain->arcs.items[arc].to];
      reverse.from[arc] = node, reverse.other[arc] = *last, *last = arc + 1;
    }
  }
  for (uint32_t node = 0; node < count; node++)
    if (!reverse.marked[node]) mark_ancestors(&reverse, candidate = node);
  memset(reverse.marked, 0, count);
  if (mark_ancestors(&reverse, candidate) < count) candidate = NO_NODE;
  pool_resize(chain->pool, block, 0), pool_resize(chain->pool, reverse.marked, 0);
  return candidate;
}

/* The nodes that a root reaches, each after all that a depth-first search reaches from it.
 * Eliminating in this order adds nothing where there are no cycles, and little along a line. */
typedef struct {
  uint32_t *nodes, *place; /* place is the inverse */
  uint32_t count;
} Order;

static Order order_from(const Chain *chain, uint32_t root) {
  size_t count = chain->nodes.count, depth = 0;
  Order order = {zeros(chain, count, sizeof(uint32_t)), zeros(chain, count, sizeof(uint32_t)), 0};
  uint32_t *path = zeros(chain, 2 * count, sizeof *path), *tried = path + count; /* arcs, plus 1 */
  path[depth++] = root, tried[root] = 1;
  while (depth) {
    uint32_t node = path[depth - 1], arc = chain->nodes.items[node].first_arc + tried[node]++ - 1;
    if (arc == chain->nodes.items[node + 1].first_arc) {
      order.place[node] = order.count, order.nodes[order.count++] = node, depth--;
    } else if (!tried[chain->arcs.items[arc].to]) {
      tried[path[depth++] = chain->arcs.items[arc].to] = 1;
    }
  }
  pool_resize(chain->pool, path, 0);
  return order;
}

/* Elimination gives each node a row: where the chain is when it first gets to a later node, and
 * what it earns until then. The root comes last, so its row is one whole cycle. Nothing is ever
 * subtracted from a chance, so small ones keep their accuracy. */
typedef struct {
  Number amount;
  uint32_t column; /* a place in the order, or the order's count plus a kind */
} Term;

typedef struct {
  const Chain *chain;
  const Order *order;
  uint32_t exact_kinds;
  ARRAY(Term) terms;
  size_t *row_ends;
  Number *sums;           /* the row being made, by column */
  uint32_t *row_of_sum;   /* plus 1; other sums are stale */
  ARRAY(uint32_t) later;  /* its columns that are not eliminated */
  ARRAY(uint32_t) sooner; /* those that are, in descending order */
  int64_t budget;
} Eliminator;

static void add_term(Eliminator *e, uint32_t row, uint32_t column, Number amount) {
  if (e->row_of_sum[column] == row + 1) {
    e->sums[column] = number_add(e->sums[column], amount);
    return;
  }
  e->row_of_sum[column] = row + 1, e->sums[column] = amount;
  if (column >= row) {
    *ARRAY_PUSH(e->chain->pool, e->later) = column;
    return;
  }
  uint32_t *at = ARRAY_PUSH(e->chain->pool, e->sooner);
  for (; at > e->sooner.items && at[-1] < column; at--) *at = at[-1];
  *at = column;
}

static void gather_row(Eliminator *e, uint32_t row) {
  const Chain *chain = e->chain;
  const ChainNode *node = &chain->nodes.items[e->order->nodes[row]];
  e->later.count = 0;
  for (uint32_t i = node->first_arc; i < node[1].first_arc; i++) {
    const Arc *arc = &chain->arcs.items[i];
    add_term(e, row, e->order->place[arc->to], number_of(arc->weight, e->exact_kinds));
  }
  for (uint32_t i = node->first_reward; i < node[1].first_reward; i++) {
    const Reward *reward = &chain->rewards.items[i];
    add_term(e, row, e->order->count + reward->kind,
             number_of(reward->amount, reward->kind < e->exact_kinds));
  }
  while (e->sooner.count) {
    uint32_t column = e->sooner.items[--e->sooner.count];
    size_t start = column ? e->row_ends[column - 1] : 0, end = e->row_ends[column];
    for (const Term *term = e->terms.items + start; term < e->terms.items + end; term++)
      add_term(e, row, term->column, number_multiply(e->sums[column], term->amount));
    e->budget -= (int64_t)(end - start);
    host_tick(chain->pool->host, (int64_t)(end - start));
  }
}

/* False if the chain leaves this node too seldom for a double to hold its earnings. */
static bool store_row(Eliminator *e, uint32_t row) {
  Number leaving = number_of(0, true);
  for (size_t i = 0; i < e->later.count; i++) {
    uint32_t column = e->later.items[i];
    if (column > row && column < e->order->count) leaving = number_add(leaving, e->sums[column]);
  }
  for (size_t i = 0; i < e->later.count; i++) {
    uint32_t column = e->later.items[i];
    if (column == row) continue;
    Number amount = number_divide(e->sums[column], leaving);
    if (!(fabs(amount.value) < 1e200)) return false;
    *ARRAY_PUSH(e->chain->pool, e->terms) = (Term){amount, column};
  }
  e->row_ends[row] = e->terms.count;
  return true;
}

static bool eliminate(const Chain *chain, const Order *order, uint32_t exact_kinds, int64_t budget,
                      Number *rates) {
  size_t columns = (size_t)order->count + chain->kinds;
  size_t term_limit = (chain->pool->limit - chain->pool->used) / 3 / sizeof(Term);
  Eliminator e = {.chain = chain, .order = order, .exact_kinds = exact_kinds, .budget = budget};
  e.row_ends = zeros(chain, order->count, sizeof(size_t));
  e.sums = zeros(chain, columns, sizeof(Number));
  e.row_of_sum = zeros(chain, columns, sizeof(uint32_t));
  bool going = true;
  for (uint32_t row = 0; going && row < order->count; row++) {
    gather_row(&e, row);
    going = row + 1 == order->count ||
            (store_row(&e, row) && e.budget > 0 && e.terms.count < term_limit);
  }
  for (uint32_t kind = 0; going && kind < chain->kinds; kind++) {
    size_t column = (size_t)order->count + kind;
    rates[kind] = e.row_of_sum[column] == order->count ? e.sums[column] : number_of(0, true);
  }
  void *blocks[] = {e.terms.items, e.row_ends, e.sums, e.row_of_sum, e.later.items, e.sooner.items};
  for (size_t i = 0; i < sizeof blocks / sizeof *blocks; i++)
    pool_resize(chain->pool, blocks[i], 0);
  return going;
}

/* Moves three quarters of each node's share one step on (the rest stays, or a periodic chain would
 * never settle). Returns the largest relative change. */
static double spread(const Chain *chain, const Order *order, double *shares, double *next) {
  double total = 0, change = 0;
  for (uint32_t i = 0; i < chain->nodes.items[1].first_arc; i++)
    total += (double)chain->arcs.items[i].weight;
  for (uint32_t i = 0; i < order->count; i++) {
    const ChainNode *node = &chain->nodes.items[order->nodes[i]];
    double moving = 0.75 * shares[order->nodes[i]] / total;
    for (uint32_t arc = node->first_arc; arc < node[1].first_arc; arc++)
      next[chain->arcs.items[arc].to] += moving * (double)chain->arcs.items[arc].weight;
  }
  for (uint32_t i = 0; i < order->count; i++) {
    uint32_t node = order->nodes[i];
    double share = next[node] + 0.25 * shares[node];
    if (share > 1e-60) change = fmax(change, fabs(share - shares[node]) / share);
    shares[node] = share < 1e-280 ? 0 : share, next[node] = 0;
  }
  return change;
}

/* Finds the share of time spent at each node by running the chain until nothing changes. The
 * limit on rounds keeps a slow chain, whose changes are all small, from passing as settled. */
static bool iterate(const Chain *chain, const Order *order, Number *rates) {
  double *shares = zeros(chain, 2 * chain->nodes.count, sizeof *shares);
  int64_t rounds = least(100000, 3000000000 / (int64_t)chain->arcs.count);
  shares[order->nodes[order->count - 1]] = 1;
  while (rounds-- > 0 && spread(chain, order, shares, shares + chain->nodes.count) > 2e-14)
    host_tick(chain->pool->host, (int64_t)chain->arcs.count / 8 + 1);
  for (uint32_t node = 0, i = 0; rounds >= 0 && node < chain->nodes.count; node++) {
    for (; i < chain->nodes.items[node + 1].first_reward; i++) {
      const Reward *reward = &chain->rewards.items[i];
      rates[reward->kind].value += shares[node] * (double)reward->amount;
    }
  }
  pool_resize(chain->pool, shares, 0);
  return rounds >= 0;
}

/* Elimination suits chains that are long and thin, iteration those that are tangled but mix fast.
 * A chain that drifts away from its root is solved from its far end. */
Number *chain_rates(const Chain *chain, uint32_t root, uint32_t exact_kinds) {
  Number *rates = zeros(chain, chain->kinds, sizeof *rates);
  int64_t brief = 1000000 + 30 * (int64_t)chain->arcs.count, lengthy = 500000000;
  Order order = order_from(chain, root);
  if (eliminate(chain, &order, exact_kinds, brief, rates)) return rates;
  Order other = order_from(chain, order.nodes[0]);
  bool solved = eliminate(chain, &other, 0, brief, rates) || iterate(chain, &order, rates) ||
                eliminate(chain, &order, 0, lengthy, rates);
  return solved ? rates : NULL;
}
