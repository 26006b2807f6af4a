/* A Markov chain whose steps earn rewards of several kinds, and the long-run rate of each. */
#ifndef CRAPS_ANALYSIS_CHAIN_H
#define CRAPS_ANALYSIS_CHAIN_H

#include "base/fraction.h"
#include "base/host.h"

#define NO_NODE UINT32_MAX

typedef struct {
  uint64_t weight;
  uint32_t to;
} Arc;

typedef struct {
  Wide amount; /* summed over the node's arcs, each times its weight */
  uint32_t kind;
} Reward;

typedef struct {
  uint32_t first_arc, first_reward;
} ChainNode;

/* Start with only `pool` set. Every node's weights must have the same total. */
typedef struct {
  Pool *pool;
  ARRAY(ChainNode) nodes;
  ARRAY(Arc) arcs;
  ARRAY(Reward) rewards;
  uint32_t kinds;
} Chain;

/* Arcs and rewards belong to the node added last. Nodes are numbered from 0. */
void chain_add_node(Chain *chain);
void chain_add_arc(Chain *chain, uint32_t to, uint64_t weight);
void chain_add_reward(Chain *chain, uint32_t kind, Wide amount);

/* A node that every node can reach, or NO_NODE. It is node 0 if that will do. */
uint32_t chain_meeting_node(const Chain *chain);

/* The rate of each kind in the cycle of nodes through `root`, up to a common factor. Kinds below
 * `exact_kinds` keep their fractions where they can. NULL if it is too hard to solve. */
Number *chain_rates(const Chain *chain, uint32_t root, uint32_t exact_kinds);

#endif
