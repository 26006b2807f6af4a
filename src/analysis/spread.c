#include "analysis/spread.h"

#include <string.h>

/* These keep a refusal within a few seconds and a hundred megabytes. */
enum { TOTALS_LIMIT = 1000000, STEPS_LIMIT = 400000000 };

/* A share of the whole that cannot show in a double, even when thousands are dropped. */
static const double NEGLIGIBLE = 1e-20;

/* Arithmetic on smaller numbers is slow, and soon loses its digits. */
static const double LEAST_CHANCE = 1e-290;

/* Rolls that do the same from one node share a step. */
void spread_add_step(Pool *pool, BetSteps *steps, BetStep step) {
  for (size_t i = steps->count; i > 0 && steps->items[i - 1].from == step.from; i--) {
    BetStep *other = &steps->items[i - 1];
    if (other->to != step.to || other->payout != step.payout) continue;
    other->weight += step.weight;
    return;
  }
  *ARRAY_PUSH(pool, *steps) = step;
}

typedef struct {
  const Course *course;
  const BetStep *steps;
  size_t nodes;
  size_t *first_step; /* by node, and one more for the end of the last */
  double start_weight;
  int64_t taken;
} Follower;

static Follower open_follower(const Course *course) {
  Follower f = {.course = course, .steps = course->steps->items};
  f.nodes = (size_t)f.steps[course->steps->count - 1].from + 1;
  f.first_step = pool_resize(course->pool, NULL, (f.nodes + 1) * sizeof *f.first_step);
  for (size_t i = 0; i < course->steps->count; i++) f.first_step[f.steps[i].from + 1] = i + 1;
  for (size_t i = 0; i < f.first_step[1]; i++) f.start_weight += f.steps[i].weight;
  return f;
}

static double chance_of(const Follower *f, const BetStep *step) {
  return step->weight / (step->from == BETWEEN_BETS ? f->start_weight : f->course->roll_weight);
}

void spread_add_chance(Pool *pool, Spread *spread, uint64_t first, uint64_t second, double chance) {
  uint64_t key[] = {first, second};
  uint32_t id = intern(pool, &spread->keys, key, 2);
  if (id == spread->chances.count) *ARRAY_PUSH(pool, spread->chances) = 0;
  spread->chances.items[id] += chance;
}

/* Where the bets go on one roll. Those that are still playing are keyed by node and total. */
typedef struct {
  Spread playing, *ended;
  Endings *endings;
} Round;

static bool take_steps(Follower *f, Round *round, uint64_t node, Cents so_far, double chance) {
  Pool *pool = f->course->pool;
  for (size_t i = f->first_step[node]; i < f->first_step[node + 1]; i++, f->taken++) {
    const BetStep *step = &f->steps[i];
    Cents total = so_far + step->profit;
    double share = chance * chance_of(f, step);
    if (total > MONEY_LIMIT) return false;
    if (step->to != BETWEEN_BETS) {
      spread_add_chance(pool, &round->playing, step->to, (uint64_t)total, share);
      continue;
    }
    Verdict by_sign = total > 0 ? VERDICT_WIN : total ? VERDICT_LOSE : VERDICT_PUSH;
    Verdict verdict = f->course->pays_along ? by_sign : step->verdict;
    spread_add_chance(pool, round->ended, (uint64_t)total, verdict, share);
    round->endings->chances[verdict - VERDICT_WIN] += share;
  }
  host_tick(pool->host, 20);
  return f->taken <= STEPS_LIMIT &&
         round->playing.chances.count + round->ended->chances.count <= TOTALS_LIMIT;
}

bool spread_follow(const Course *course, Spread *ended, int longest, Endings *lengths) {
  Follower f = open_follower(course);
  Round round = {.ended = ended};
  Spread spare = {0};
  double dropped_below = NEGLIGIBLE;
  spread_add_chance(course->pool, &round.playing, BETWEEN_BETS, 0, 1);
  for (int64_t roll = 0; round.playing.chances.count; roll++) { /* "roll" 0 places the bet */
    Spread now = round.playing;
    round.playing = spare;
    round.endings = &lengths[most(0, least(roll - 1, longest))];
    if (longest && roll <= longest + 1) { /* each row is as accurate as the first, however small */
      dropped_below = LEAST_CHANCE;
      for (size_t id = 0; id < now.chances.count; id++)
        dropped_below += NEGLIGIBLE * now.chances.items[id];
    }
    for (uint32_t id = 0; id < now.chances.count; id++) {
      const uint64_t *key = intern_key(&now.keys, id, NULL);
      double chance = now.chances.items[id];
      if (chance >= dropped_below && !take_steps(&f, &round, key[0], (Cents)key[1], chance))
        return false;
    }
    spare = now;
    intern_clear(&spare.keys);
    spare.chances.count = 0;
  }
  return true;
}

/* `from` and `to` are rows of spread_products. */
static void carry_counts(const BetStep *step, double chance, const double *from, double *to,
                         size_t payouts, double *products) {
  for (size_t i = 0; i <= payouts; i++) to[i] += chance * from[i];
  if (step->payout == NO_PAYOUT) return;
  size_t paid = step->payout;
  to[paid] += chance * from[payouts];
  products[paid * payouts + paid] += chance * from[payouts];
  for (size_t i = 0; i < payouts; i++) { /* this one pairs with each that came before it */
    products[paid * payouts + i] += chance * from[i];
    products[i * payouts + paid] += chance * from[i];
  }
}

/* Each node has a row: how often each payout has come to the bets that are there, summed over their
 * chances, and last the chance of being there. */
double *spread_products(const Course *course, uint32_t payouts) {
  Follower f = open_follower(course);
  size_t width = (size_t)payouts + 1, size = f.nodes * width * sizeof(double);
  double *products = pool_resize(course->pool, NULL, (size_t)payouts * payouts * sizeof(double));
  double *now = pool_resize(course->pool, NULL, size),
         *next = pool_resize(course->pool, NULL, size);
  now[payouts] = 1;
  for (bool playing = true; playing;) {
    playing = false;
    for (size_t node = 0; node < f.nodes; node++) {
      const double *from = now + node * width;
      if (from[payouts] < NEGLIGIBLE * NEGLIGIBLE) continue; /* a rare pay counts by its square */
      playing = true;
      for (size_t i = f.first_step[node]; i < f.first_step[node + 1]; i++) {
        const BetStep *step = &f.steps[i];
        carry_counts(step, chance_of(&f, step), from, next + step->to * width, payouts, products);
        f.taken += (int64_t)width;
      }
    }
    f.taken += (int64_t)(f.nodes * width);
    if (f.taken > 10 * (int64_t)STEPS_LIMIT) return NULL; /* these are ten times cheaper */
    host_tick(course->pool->host, (int64_t)(f.nodes * width));
    memset(next, 0, width * sizeof *next); /* those that have ended are not placed again */
    memcpy(now, next, size);
    memset(next, 0, size);
  }
  return products;
}
