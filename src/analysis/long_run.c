#include "analysis/long_run.h"

#include "analysis/chain.h"
#include "compiled/walk.h"

enum { EARNS_NET, EARNS_WAGERED, EARNS_ROLLS };

static void reject(const Automaton *a, const char *why) {
  host_fail(a->pool.host, FAULT_ERROR,
            "the strategy has no long run: %s; use {craps.exact} or {craps.simulate}", why);
}

static uint32_t node_after(Automaton *a, const Walker *walker, const Decision *decision,
                           Interner *states, LongRun *result) {
  if (!decision || walker->session.ending != PLAYING) reject(a, "it leaves the table");
  if (decision->refused & ~result->refused)
    automaton_refusals(a, decision, ~result->refused, result->refusals);
  result->refused |= decision->refused;
  uint64_t key = walker->state;
  return intern(&a->pool, states, &key, 1);
}

LongRun long_run(Automaton *a, const Dice *dice) {
  LongRun result = {0};
  Chain chain = {.pool = &a->pool};
  Interner states = {0};
  uint64_t weights[WAYS];
  automaton_weights(a, dice, weights);
  Walker walker;
  const Decision *decision = walk_begin(a, &walker);
  node_after(a, &walker, decision, &states, &result);

  for (uint32_t node = 0; node < intern_count(&states); node++) {
    chain_add_node(&chain);
    chain_add_reward(&chain, EARNS_ROLLS, dice_total_weight(dice));
    for (int column = 0; column < a->columns; column++) {
      if (!weights[column]) continue;
      walker = (Walker){.session.ending = PLAYING,
                        .state = (uint32_t)*intern_key(&states, node, NULL),
                        .shooter = 1};
      decision = walk_step(a, &walker, column);
      chain_add_arc(&chain, node_after(a, &walker, decision, &states, &result), weights[column]);
      chain_add_reward(&chain, EARNS_NET, (Wide)walker.session.net * weights[column]);
      chain_add_reward(&chain, EARNS_WAGERED, (Wide)walker.session.wagered * weights[column]);
    }
  }

  uint32_t root = chain_meeting_node(&chain);
  if (root == NO_NODE) reject(a, "early rolls decide which of several cycles it settles into");
  const Number *rates = chain_rates(&chain, root, 0);
  if (!rates) reject(a, "its states mix too slowly to be solved");
  if (rates[EARNS_WAGERED].value <= 0) reject(a, "in the end it wagers nothing");
  result.loss = 0 - rates[EARNS_NET].value / rates[EARNS_ROLLS].value;
  result.wagered = rates[EARNS_WAGERED].value / rates[EARNS_ROLLS].value;
  return result;
}
