#include "analysis/spread.h"

enum { TOTALS_LIMIT = 1000000, STEPS_LIMIT = 400000000 };

static const double NEGLIGIBLE = 1e-20;

/* Rolls that do the same from one node share a step. */
void spread_add_step(Pool *pool, BetSteps *steps, BetStep step) {
  for (size_t i = steps->count; i > 0 && steps->items[i - 1].from == step.from; i--) {
    BetStep *other = &steps->items[i - 1];
    if (other->to != step.to || other->profit != step.profit) continue;
    other->weight += step.weight;
    return;
  }
  *ARRAY_PUSH(pool, *steps) = step;
}

typedef struct {
  Pool *pool;
  const BetStep *steps;
  size_t *first_step; /* by node */
  double start_weight, roll_weight;
  Spread playing, *ended;
  int64_t taken;
} Follower;

static void index_steps(Follower *f, size_t count) {
  size_t nodes = (size_t)f->steps[count - 1].from + 1;
  f->first_step = pool_resize(f->pool, NULL, (nodes + 1) * sizeof *f->first_step);
  for (size_t i = 0; i < count; i++) f->first_step[f->steps[i].from + 1] = i + 1;
  for (size_t i = 0; i < f->first_step[1]; i++) f->start_weight += f->steps[i].weight;
}

static void add_chance(Pool *pool, Spread *spread, uint64_t first, uint64_t second, double chance) {
  uint64_t key[] = {first, second};
  uint32_t id = intern(pool, &spread->keys, key, 2);
  if (id == spread->chances.count) *ARRAY_PUSH(pool, spread->chances) = 0;
  spread->chances.items[id] += chance;
}

static bool take_steps(Follower *f, uint64_t node, Cents so_far, double chance) {
  double weight = node == BETWEEN_BETS ? f->start_weight : f->roll_weight;
  for (size_t i = f->first_step[node]; i < f->first_step[node + 1]; i++, f->taken++) {
    const BetStep *step = &f->steps[i];
    Cents total = so_far + step->profit;
    double share = chance * (step->weight / weight);
    Verdict verdict = total > 0 ? VERDICT_WIN : total ? VERDICT_LOSE : VERDICT_PUSH;
    if (total > MONEY_LIMIT) return false;
    if (step->to == BETWEEN_BETS)
      add_chance(f->pool, f->ended, (uint64_t)total, verdict, share);
    else
      add_chance(f->pool, &f->playing, step->to, (uint64_t)total, share);
  }
  host_tick(f->pool->host, 20);
  return f->taken <= STEPS_LIMIT &&
         f->playing.chances.count + f->ended->chances.count <= TOTALS_LIMIT;
}

bool spread_follow(Pool *pool, const BetSteps *steps, double roll_weight, Spread *ended) {
  Follower f = {.pool = pool, .steps = steps->items, .roll_weight = roll_weight, .ended = ended};
  Spread spare = {0};
  index_steps(&f, steps->count);
  add_chance(pool, &f.playing, BETWEEN_BETS, 0, 1);
  while (f.playing.chances.count) {
    Spread now = f.playing;
    f.playing = spare;
    for (uint32_t id = 0; id < now.chances.count; id++) {
      const uint64_t *key = intern_key(&now.keys, id, NULL);
      double chance = now.chances.items[id];
      if (chance >= NEGLIGIBLE && !take_steps(&f, key[0], (Cents)key[1], chance)) return false;
    }
    spare = now;
    intern_clear(&spare.keys), spare.chances.count = 0;
  }
  return true;
}
