/* Trying all odds behind all stakes at all worths would take cubic time. But a stake with odds is
 * only a pair of worths, the one if it loses and the one if it wins, and more odds move that pair
 * along a line. A larger stake at another worth starts further along the same line. So each stake
 * looks at a window of the line, the windows move one way, and a sliding maximum serves them all.
 */
#include "analysis/odds_search.h"

#include <stdlib.h>

/* The fewest steps from `low` to `high` that gain this much, or else `high`. */
static int steps_to_gain(const Odds *odds, int gain, int low, int high) {
  while (low < high) {
    int middle = (low + high) / 2;
    if (odds->gains[middle] >= gain)
      high = middle;
    else
      low = middle + 1;
  }
  return high;
}

OddsChoice odds_choose(const Problem *problem, const Wager *wager, const Odds *odds, OddsRule rule,
                       const double *chances, int stake, int worth) {
  int won = (int)least(worth + stake_profit(problem, wager, odds->flat_win, stake), problem->size);
  int lost = worth - wager->stakes[stake].cost;
  int max_pay = problem_max_pay(problem);
  int first = odds->least;
  int last = rule == ODDS_NONE ? 0 : (int)least(odds->most[stake], lost / problem->step);
  if (rule == ODDS_MOST && first <= last)
    first = won + max_pay < problem->size ? last
                                          : steps_to_gain(odds, problem->size - won, first, last);
  OddsChoice best = {0, won, lost, 0};
  double plain = odds->wins * chances[won] + odds->loses * chances[lost];
  double kept = plain;
  int high = won;
  for (int steps = first; steps <= last && high < problem->size; steps++) {
    int low = lost - steps * problem->step;
    high = (int)least(won + least(odds->gains[steps], max_pay), problem->size);
    double chance = odds->wins * chances[high] + odds->loses * chances[low];
    if (rule == ODDS_BEST && !is_better(chance, kept)) continue;
    kept = chance;
    best = (OddsChoice){steps, high, low, chance - plain};
  }
  return best;
}

/* The same figure for LANES worths in a row. Loops over them compile to vector instructions. */
typedef struct {
  double at[LANES];
} Lanes;

/* A stake, as a place on a line. Position 0 of the line loses to a worth x and wins to x + `span`;
 * position p has p steps of odds more. */
typedef struct {
  int span, stake;
  int position;   /* of this stake with no odds */
  int shift;      /* from x to the worth at which this stake is on the line */
  int win;        /* of the flat bet */
  int last;       /* the most steps of odds that are paid in full */
  int singles[2]; /* amounts that are tried apart from the window, or 0 */
} Start;

typedef struct {
  const Problem *problem;
  const Wager *wager;
  const Odds *odds;
  double weight;
  double *cells;
  double *won, *lost; /* by worth: its chance of success, times the chance of that result */
  Lanes *suffixes;    /* by position: the maximum from there to the pivot */
} Sweep;

/* Under any chance: odds that cannot be afforded are never the best. */
#define UNAFFORDABLE (-4.0)

static inline Lanes pair_chance(const Sweep *sweep, int won, int lost) {
  const double *high = sweep->won + least(won, sweep->problem->size);
  const double *low = sweep->lost + most(lost, -LANES);
  Lanes sum;
#pragma GCC unroll 4
  for (int i = 0; i < LANES; i++) sum.at[i] = high[i] + low[i];
  return sum;
}

static inline Lanes lanes_max(Lanes a, Lanes b) {
#pragma GCC unroll 4
  for (int i = 0; i < LANES; i++) a.at[i] = a.at[i] > b.at[i] ? a.at[i] : b.at[i];
  return a;
}

/* The window is the suffixes up to `pivot`, and then `prefix`, which is the maximum up to `end`. */
typedef struct {
  int x, span;
  int pivot, end;
  Lanes prefix;
} Window;

static inline Lanes chance_at(const Sweep *sweep, const Window *window, int position) {
  return pair_chance(sweep, window->x + window->span + sweep->odds->gains[position],
                     window->x - position * sweep->problem->step);
}

/* The maximum from `first` to `last`, neither of which is less than it was before. */
static inline Lanes window_max(const Sweep *sweep, Window *window, int first, int last) {
  if (first > window->pivot) {
    Lanes running = window->prefix = chance_at(sweep, window, last);
    for (int position = last; position >= first; position--) {
      running = lanes_max(running, chance_at(sweep, window, position));
      sweep->suffixes[position] = running;
    }
    window->pivot = window->end = last;
  }
  Lanes prefix = window->prefix;
  for (int position = window->end + 1; position <= last; position++)
    prefix = lanes_max(prefix, chance_at(sweep, window, position));
  window->end = last;
  window->prefix = prefix;
  return lanes_max(prefix, sweep->suffixes[first]);
}

/* Serves all the stakes that are on the lines of x and the next few worths. */
static void sweep_lines(const Sweep *sweep, const Start *starts, int count, int x) {
  const Problem *problem = sweep->problem;
  const Odds *odds = sweep->odds;
  Window window = {.x = x, .span = starts->span, .pivot = -1};
  /* The position after this is unaffordable, or wins more than is needed. */
  int limit =
      steps_to_gain(odds, problem->size - x - starts->span, 0, (x + LANES - 1) / problem->step);
  int max_pay = problem_max_pay(problem);
  for (const Start *start = starts; start < starts + count && start->position < limit; start++) {
    const Stake *stake = &sweep->wager->stakes[start->stake];
    int worth = x + start->shift;
    if (worth + LANES <= stake->cost || worth >= stake->end) continue;
    Lanes plain = pair_chance(sweep, worth + start->win, worth - stake->cost);
    Lanes best = plain;
    for (int i = 0; i < 2 && start->singles[i]; i++) {
      int steps = start->singles[i];
      int won = worth + start->win + (int)least(odds->gains[steps], max_pay);
      best = lanes_max(best, pair_chance(sweep, won, worth - stake->cost - steps * problem->step));
    }
    int first = start->position + odds->least;
    int last = (int)least(start->position + start->last, limit);
    if (first <= last) best = lanes_max(best, window_max(sweep, &window, first, last));
    double *cells = sweep->cells + stake->cell;
    int end = (int)least(LANES, stake->end - worth);
    for (int i = (int)most(0, stake->cost - worth); i < end; i++)
      cells[worth + i - stake->cost] += sweep->weight * (best.at[i] - plain.at[i]);
  }
}

/* The most steps of odds whose win is not cut to `max_pay`. */
static int paid_in_full(const Problem *problem, const Odds *odds) {
  int steps = 0;
  while (steps < problem->size / problem->step &&
         odds->gains[steps + 1] <= problem_max_pay(problem))
    steps++;
  return steps;
}

static int compare_starts(const void *a, const void *b) {
  const Start *one = a;
  const Start *other = b;
  return one->span != other->span ? one->span - other->span : one->stake - other->stake;
}

/* After a period of odds, pays have been rounded to nothing, so a line can start afresh there. */
static void place_stakes(const Problem *problem, const Wager *wager, const Odds *odds,
                         Start *starts) {
  const House *house = problem->question->house;
  Cents step = problem->question->step;
  int64_t period = odds->pay.den / (int64_t)wide_gcd(odds->pay.den, step / house->chip);
  int64_t growth =
      period * problem->step + money_pay(period * step, odds->pay, house->chip) / problem->unit;
  int in_full = paid_in_full(problem, odds);
  for (int stake = 0; stake < wager->stake_count; stake++) {
    int cost = wager->stakes[stake].cost;
    int win = stake_profit(problem, wager, odds->flat_win, stake);
    int position = (int)((cost + win) / growth * period);
    Start start = {.span = (int)((cost + win) % growth),
                   .stake = stake,
                   .position = position,
                   .shift = cost - position * problem->step,
                   .win = win,
                   .last = (int)least(odds->most[stake], in_full)};
    /* The least odds may be past the window's end, and the first that are cut are off the line. */
    int singles = 0;
    if (odds->least > 1 && odds->least <= odds->most[stake]) start.singles[singles++] = odds->least;
    if (in_full >= odds->least - 1 && in_full < odds->most[stake])
      start.singles[singles] = in_full + 1;
    starts[stake] = start;
  }
  qsort(starts, (size_t)wager->stake_count, sizeof *starts, compare_starts);
}

static void sweep_span(const Sweep *sweep, const Start *starts, int count, Host *host) {
  int low = INT32_MAX;
  int high = 0;
  for (const Start *start = starts; start < starts + count; start++) {
    const Stake *stake = &sweep->wager->stakes[start->stake];
    low = (int)least(low, stake->cost - start->shift);
    high = (int)most(high, stake->end - start->shift);
  }
  for (int x = low; x < high; x += LANES) {
    sweep_lines(sweep, starts, count, x);
    host_tick(host, 4 * (int64_t)count);
  }
}

void odds_add_gains(const Problem *problem, const Wager *wager, const Odds *odds,
                    const double *chances, double weight, double *cells, Pool *pool) {
  int size = problem->size;
  size_t length = (size_t)size + 2 * (size_t)LANES;
  double *products = pool_resize(pool, NULL, 2 * length * sizeof *products);
  Start *starts = pool_resize(pool, NULL, (size_t)wager->stake_count * sizeof *starts);
  size_t positions = (2 * (size_t)size + LANES) / (size_t)problem->step + 1;
  Sweep sweep = {problem,
                 wager,
                 odds,
                 weight,
                 NULL,
                 products + LANES,
                 products + length + LANES,
                 pool_resize(pool, NULL, positions * sizeof(Lanes))};
  sweep.cells = cells;
  for (int worth = -LANES; worth < size + LANES; worth++) {
    double chance = chances[most(0, least(worth, size))];
    sweep.won[worth] = odds->wins * chance;
    sweep.lost[worth] = worth < 0 ? UNAFFORDABLE : odds->loses * chance;
  }
  place_stakes(problem, wager, odds, starts);
  for (int first = 0, next = 0; first < wager->stake_count; first = next) {
    while (next < wager->stake_count && starts[next].span == starts[first].span) next++;
    sweep_span(&sweep, starts + first, next - first, pool->host);
  }
  pool_resize(pool, sweep.suffixes, 0);
  pool_resize(pool, starts, 0);
  pool_resize(pool, products, 0);
}
