#include "analysis/chain.h"

#include <math.h>
#include <string.h>

/* Steps of elimination: a fraction of a second's at first, and some seconds' as a last resort. */
enum { BRIEF_BUDGET = 20000000, LENGTHY_BUDGET = 300000000 };

/* Iteration stops after so many rounds, or after following some seconds' worth of arcs. */
enum { ROUND_LIMIT = 100000 };
static const int64_t ITERATION_BUDGET = 3000000000;

/* Between these, a node's visits can be multiplied by any weight and reward within a double. */
static const double LEAST_VISITS = 1e-280, MOST_VISITS = 1e200;

/* Iteration is over when no share changes by more than a hundred roundings would. A share too small
 * to show in any figure is not waited for. */
static const double SETTLED = 2e-14, LEAST_WATCHED = 1e-60;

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
  if (at == node[1].first_arc) {
    *ARRAY_PUSH(chain->pool, chain->arcs) = (Arc){.to = to};
    node[1].first_arc++;
  }
  chain->arcs.items[at].weight += weight;
}

void chain_add_reward(Chain *chain, uint32_t kind, Wide amount) {
  ChainNode *node = &chain->nodes.items[chain->nodes.count - 1];
  if (kind >= chain->kinds) chain->kinds = kind + 1;
  if (!amount) return;
  uint32_t at = node->first_reward;
  while (at < node[1].first_reward && chain->rewards.items[at].kind != kind) at++;
  if (at == node[1].first_reward) {
    *ARRAY_PUSH(chain->pool, chain->rewards) = (Reward){.kind = kind};
    node[1].first_reward++;
  }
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
      reverse.from[arc] = node;
      reverse.other[arc] = *last;
      *last = arc + 1;
    }
  }
  for (uint32_t node = 0; node < count; node++)
    if (!reverse.marked[node]) mark_ancestors(&reverse, candidate = node);
  memset(reverse.marked, 0, count);
  if (mark_ancestors(&reverse, candidate) < count) candidate = NO_NODE;
  pool_resize(chain->pool, block, 0);
  pool_resize(chain->pool, reverse.marked, 0);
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
  path[depth++] = root;
  tried[root] = 1;
  while (depth) {
    uint32_t node = path[depth - 1], arc = chain->nodes.items[node].first_arc + tried[node]++ - 1;
    if (arc == chain->nodes.items[node + 1].first_arc) {
      order.place[node] = order.count;
      order.nodes[order.count++] = node;
      depth--;
    } else if (!tried[chain->arcs.items[arc].to]) {
      tried[path[depth++] = chain->arcs.items[arc].to] = 1;
    }
  }
  pool_resize(chain->pool, path, 0);
  return order;
}

/* Elimination gives each node a row: how much of its weight passes through each earlier node, and
 * then where the chain is when it first gets to a later one. Working back from the root, which
 * comes last, gives the visits to each node. Nothing is ever subtracted from a chance, so small
 * ones keep their accuracy. */
typedef struct {
  Number amount;
  uint32_t column; /* a place in the order */
} Term;

typedef struct {
  size_t earlier, later, end; /* its terms */
  Number leaving;             /* the weight that reaches later nodes */
  Number sum;                 /* this column of the row being made; at last, the node's visits */
  uint32_t row_of_sum;        /* plus 1; for any other row the sum is stale */
} Row;

typedef struct {
  const Chain *chain;
  const Order *order;
  uint32_t exact_kinds;
  ARRAY(Term) terms;
  Row *rows;
  ARRAY(uint32_t) later;  /* the columns of the row being made that are not eliminated */
  ARRAY(uint32_t) sooner; /* those that are, in descending order */
  int64_t budget;
} Eliminator;

static void add_term(Eliminator *e, uint32_t row, uint32_t column, Number amount) {
  Row *target = &e->rows[column];
  if (column == row) return;
  if (target->row_of_sum == row + 1) {
    target->sum = number_add(target->sum, amount);
    return;
  }
  target->row_of_sum = row + 1;
  target->sum = amount;
  if (column > row) {
    *ARRAY_PUSH(e->chain->pool, e->later) = column;
    return;
  }
  uint32_t *at = ARRAY_PUSH(e->chain->pool, e->sooner);
  for (; at > e->sooner.items && at[-1] < column; at--, e->budget--) *at = at[-1];
  *at = column;
}

static void gather_row(Eliminator *e, uint32_t row) {
  const Chain *chain = e->chain;
  const ChainNode *node = &chain->nodes.items[e->order->nodes[row]];
  e->later.count = 0;
  e->rows[row].earlier = e->terms.count;
  for (uint32_t i = node->first_arc; i < node[1].first_arc; i++) {
    const Arc *arc = &chain->arcs.items[i];
    add_term(e, row, e->order->place[arc->to], number_of(arc->weight, e->exact_kinds));
  }
  while (e->sooner.count) {
    uint32_t column = e->sooner.items[--e->sooner.count];
    const Row *through = &e->rows[column];
    *ARRAY_PUSH(chain->pool, e->terms) = (Term){through->sum, column};
    for (size_t i = through->later; i < through->end; i++) {
      const Term *term = &e->terms.items[i];
      add_term(e, row, term->column, number_multiply(through->sum, term->amount));
    }
    int64_t work = (int64_t)(through->end - through->later) + 1;
    e->budget -= work;
    host_tick(chain->pool->host, work);
  }
}

static void store_row(Eliminator *e, Row *row) {
  row->later = e->terms.count;
  row->leaving = number_of(0, true);
  for (size_t i = 0; i < e->later.count; i++)
    row->leaving = number_add(row->leaving, e->rows[e->later.items[i]].sum);
  for (size_t i = 0; i < e->later.count; i++) {
    uint32_t column = e->later.items[i];
    *ARRAY_PUSH(e->chain->pool, e->terms) =
        (Term){number_divide(e->rows[column].sum, row->leaving), column};
  }
  row->end = e->terms.count;
}

/* False if some node is visited too often, for each visit to the root, for a double to say. */
static bool count_visits(Eliminator *e) {
  uint32_t count = e->order->count;
  for (uint32_t place = 0; place < count; place++) e->rows[place].sum = number_of(0, true);
  e->rows[count - 1].sum = e->rows[count - 1].leaving = number_of(1, true);
  for (Row *row = e->rows + count; row > e->rows;) {
    row--;
    row->sum = number_divide(row->sum, row->leaving);
    if (!(row->sum.value < MOST_VISITS)) return false;
    if (row->sum.value < LEAST_VISITS) row->sum.value = 0;
    for (size_t i = row->earlier; i < row->later; i++) {
      Number *sum = &e->rows[e->terms.items[i].column].sum;
      *sum = number_add(*sum, number_multiply(row->sum, e->terms.items[i].amount));
    }
  }
  return true;
}

static void earn(const Chain *chain, uint32_t node, Number visits, uint32_t exact_kinds,
                 Number *rates) {
  const ChainNode *at = &chain->nodes.items[node];
  for (uint32_t i = at->first_reward; i < at[1].first_reward; i++) {
    const Reward *reward = &chain->rewards.items[i];
    Number amount = number_of(reward->amount, reward->kind < exact_kinds);
    rates[reward->kind] = number_add(rates[reward->kind], number_multiply(visits, amount));
  }
}

static bool eliminate(const Chain *chain, const Order *order, uint32_t exact_kinds, int64_t budget,
                      Number *rates) {
  Eliminator e = {.chain = chain, .order = order, .exact_kinds = exact_kinds, .budget = budget};
  e.rows = zeros(chain, order->count, sizeof(Row));
  size_t term_limit = (chain->pool->limit - chain->pool->used) / 3 / sizeof(Term);
  bool going = true;
  for (uint32_t row = 0; going && row < order->count; row++) {
    gather_row(&e, row);
    store_row(&e, &e.rows[row]);
    going = e.budget > 0 && e.terms.count < term_limit;
  }
  going = going && count_visits(&e);
  for (uint32_t row = 0; going && row < order->count; row++)
    earn(chain, order->nodes[row], e.rows[row].sum, exact_kinds, rates);
  void *blocks[] = {e.terms.items, e.rows, e.later.items, e.sooner.items};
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
    if (share > LEAST_WATCHED) change = fmax(change, fabs(share - shares[node]) / share);
    shares[node] = share < LEAST_VISITS ? 0 : share;
    next[node] = 0;
  }
  return change;
}

/* Finds the share of time spent at each node by running the chain until nothing changes. The
 * limit on rounds keeps a slow chain, whose changes are all small, from passing as settled. */
static bool iterate(const Chain *chain, const Order *order, Number *rates) {
  double *shares = zeros(chain, 2 * chain->nodes.count, sizeof *shares);
  int64_t rounds = least(ROUND_LIMIT, ITERATION_BUDGET / (int64_t)chain->arcs.count);
  shares[order->nodes[order->count - 1]] = 1;
  while (rounds-- > 0 && spread(chain, order, shares, shares + chain->nodes.count) > SETTLED)
    host_tick(chain->pool->host, (int64_t)chain->arcs.count / 8 + 1);
  for (uint32_t node = 0; rounds >= 0 && node < chain->nodes.count; node++)
    earn(chain, node, (Number){.value = shares[node]}, 0, rates);
  pool_resize(chain->pool, shares, 0);
  return rounds >= 0;
}

/* Elimination suits chains that are long and thin, iteration those that are tangled but mix fast.
 * A chain that drifts away from its root is solved from its far end. */
Number *chain_rates(const Chain *chain, uint32_t root, uint32_t exact_kinds) {
  Number *rates = zeros(chain, chain->kinds, sizeof *rates);
  for (uint32_t kind = 0; kind < chain->kinds; kind++) rates[kind] = number_of(0, true);
  int64_t brief = BRIEF_BUDGET + 10 * (int64_t)chain->arcs.count;
  Order order = order_from(chain, root);
  if (eliminate(chain, &order, exact_kinds, brief, rates)) return rates;
  Order other = order_from(chain, order.nodes[0]);
  bool solved = eliminate(chain, &other, 0, brief, rates) || iterate(chain, &order, rates) ||
                eliminate(chain, &order, 0, LENGTHY_BUDGET, rates);
  return solved ? rates : NULL;
}
