#include "analysis/exact.h"

#include "sim/tally.h"

#include <math.h>
#include <stdlib.h>

/* Amounts of work, in the units of host_tick. They are counted, not timed, so that the result is
 * the same on any machine. */
enum {
  SLICE = 2000000,
  EASY_WORK = 5000000,      /* until then nothing is dropped to save time */
  SURVIVAL_WORK = 30000000, /* the most to spend on a trip's survival */
  PATIENCE = 40000000,      /* before sessions are judged not to be ending */
};

/* A run-out that is followed to any usual tolerance costs about as much as this many rolls. */
enum { RUN_OUT_ROLLS = 20 };

/* The mean length of a hand, rounded up. Only guesses rest on it. */
enum { HAND_ROLLS = 9 };

/* A roll's work over the mean so far: 1 if that is steady, 1.5 if it grows as the rolls' root. */
#define SPREADING 1.25

static Pool *pool_of(const Exact *e) { return &e->automaton->pool; }

static double chance_left(const Exact *e) { return e->frontier.playing + e->frontier.in_run_out; }

static void add_finish(Exact *e, Finish finish) {
  uint64_t key[] = {(uint64_t)finish.played, (uint64_t)finish.net};
  uint32_t id = intern(pool_of(e), &e->finish_keys, key, 2);
  if (id == e->finishes.count)
    *ARRAY_PUSH(pool_of(e), e->finishes) = finish;
  else
    e->finishes.items[id].chance += finish.chance;
}

/* Files the sessions of a cell whose visit is over. */
static void empty_cell(Exact *e, Cell *cell) {
  Frontier *f = &e->frontier;
  Finish origin = e->party.origin;
  int64_t played = bands_played(&f->bands, cell->node);
  if (played != TRIP_OVER) played += origin.played;
  f->bands.work += cell->high - cell->low;
  for (; cell->low <= cell->high; cell->low++) {
    Finish finish = {played, origin.net + cell->low * f->bands.grid,
                     f->now.chances.items[cell->start++]};
    if (finish.chance > 0) add_finish(e, finish);
    if (finish.net > MONEY_LIMIT) session_overflow(pool_of(e)->host);
  }
}

/* Half of the tolerance may go on dropping unlikely nets. It is spread over the rolls to come, and
 * the floor moves until a roll drops about its part. */
static void trim(Exact *e) {
  Frontier *f = &e->frontier;
  Party *party = &e->party;
  double spare = party->tolerance / 2 - party->dropped;
  int64_t to_come = least(most(e->limits.rolls - f->rolls, 0), 4 * f->rolls + 400) + RUN_OUT_ROLLS;
  double part = spare / (double)to_come;
  if (f->bands.work > EASY_WORK)
    party->floor = fmax(party->floor, part / (double)(f->now.chances.count + 1));
  double dropped = frontier_trim(f, fmax(party->floor, NEGLIGIBLE), spare);
  party->floor = fmin(part, party->floor * (dropped < part ? 1.25 : 0.5));
  party->dropped += dropped;
}

static void move(Exact *e) {
  Frontier *f = &e->frontier;
  frontier_move(f);
  for (size_t i = 0; i < f->now.cells.count; i++) {
    Cell *cell = &f->now.cells.items[i];
    if (f->bands.nodes.items[cell->node].phase == PHASE_DONE) empty_cell(e, cell);
  }
  trim(e);
  if (f->bands.ends_early && f->bands.work > SURVIVAL_WORK) {
    e->lessons.skips_survival = true;
    host_fail(pool_of(e)->host, FAULT_WIDENED, "survival is too dear");
  }
}

/* Where the sessions that are not over stand. */
static Standing standing_of(const Exact *e) {
  const Frontier *f = &e->frontier;
  Standing standing = {.chance = chance_left(e)};
  for (size_t i = 0; i < f->now.cells.count; i++) {
    const Cell *cell = &f->now.cells.items[i];
    const double *chance = f->now.chances.items + cell->start;
    standing.lowest = fmin(standing.lowest, (double)(cell->low * f->bands.grid));
    for (int64_t net = cell->low; net <= cell->high; net++)
      standing.mean += *chance++ / standing.chance * (double)(net * f->bands.grid);
  }
  return standing;
}

/* True if sessions that go on as they have since the rolls were half as many come to an end of
 * their money in time. They drift in step with the rolls, and spread as the root of the rolls. */
static bool is_heading_for_an_end(const Exact *e, Standing before, Standing now) {
  double halves = 2.0 * UNLIMITED_ROLLS / (double)e->frontier.rolls;
  double drift = (now.mean - before.mean) * halves;
  double spread = (now.lowest - before.lowest) * sqrt(halves) / (sqrt(2) - 1);
  return now.mean + drift >= (double)e->limits.win_goal ||
         -(now.lowest + drift + spread) >= (double)least(e->limits.bankroll, e->limits.stop_loss);
}

/* About how many rolls the limits allow. */
static int64_t rolls_allowed(const Limits *limits) {
  if (limits->shooters == NO_LIMIT) return limits->rolls;
  int64_t shooters = limits->shooters - (limits->from ? limits->from->shooter - 1 : 0);
  return least(limits->rolls, shooters * HAND_ROLLS);
}

/* How many times by a factor of e the chance in play has still to fall. */
static double falls_to_come(const Exact *e) {
  return log(chance_left(e) / fmax(e->party.tolerance, NEGLIGIBLE));
}

/* Judges by how fast sessions have ended since the rolls were half as many. */
static bool is_stuck(Exact *e) {
  const Frontier *f = &e->frontier;
  Party *party = &e->party;
  Standing before = party->standing;
  party->standing = standing_of(e);
  double falls = log(before.chance / chance_left(e));
  double rate = falls / (double)f->rolls * 2;
  bool is_slowing = rate < party->rate || falls < 1e-9; /* less is only rounding */
  party->rate = rate;
  if (f->bands.work - party->work_before < PATIENCE) return false;
  if (e->limits.rolls <= UNLIMITED_ROLLS && f->playing > 0) return false;
  int64_t allowed = rolls_allowed(&e->limits);
  if (allowed <= UNLIMITED_ROLLS && f->rolls < 2 * allowed) return false;
  if (e->lessons.distinctions.counts_bare_rolls && f->rolls / 2 < IDLE_ROLLS) return false;
  return is_slowing && rate * UNLIMITED_ROLLS < falls_to_come(e) &&
         !(f->playing > 0 && is_heading_for_an_end(e, before, party->standing));
}

static void check_progress(Exact *e) {
  int64_t rolls = e->frontier.rolls;
  bool has_doubled = rolls && !(rolls & (rolls - 1));
  if ((has_doubled && is_stuck(e)) || rolls >= UNLIMITED_ROLLS)
    host_fail(pool_of(e)->host, FAULT_ERROR,
              "its sessions are not ending (%d in a million are still playing after %d rolls), so "
              "it would pass the limit of %d steps; give a lower {'rolls'}, or use "
              "{craps.simulate}",
              (int)ceil(fmin(1, chance_left(e)) * 1e6), (int)rolls, UNLIMITED_ROLLS);
}

static void add_survival(Exact *e) {
  size_t at = (size_t)(e->party.origin.played + e->frontier.rolls);
  if (e->frontier.playing == 0 || at >= SURVIVAL_LIMIT || e->lessons.skips_survival) return;
  ARRAY_RESERVE(pool_of(e), e->survival, at + 1);
  e->survival.items[at] += e->frontier.playing;
  if (at >= e->survival.count) e->survival.count = at + 1;
}

static void roll(Exact *e) {
  Frontier *f = &e->frontier;
  int64_t before = f->bands.work;
  check_progress(e);
  twofold_gain(&e->rolls, chance_left(e));
  add_survival(e);
  frontier_roll(f);
  move(e);
  f->bands.work += 20;
  e->party.roll_work = f->bands.work - before;
}

/* Seats the arrivals from this one on that can be followed together. Parties share the tolerance
 * by how many arrivals they have. */
static void begin_party(Exact *e, size_t first) {
  Frontier *f = &e->frontier;
  const Finish *arrivals = e->arrivals.items;
  bool has_goals = e->trip->win_goal != NO_LIMIT || e->trip->stop_loss != NO_LIMIT;
  Finish origin = arrivals[first];
  size_t end = first + 1;
  while (!has_goals && end < e->arrivals.count && arrivals[end].played == origin.played) end++;
  double part = (double)(end - first) / (double)e->arrivals.count / (double)e->trip->visits;
  e->party = (Party){first, end, origin, e->tolerance * part, .work_before = f->bands.work};
  e->limits = e->visit == 1 ? *e->trip : limits_of_next_visit(e->trip, origin.net);
  e->automaton->limits = &e->limits;
  frontier_clear(f);
  for (size_t i = first; i < end; i++) {
    int64_t net = i == first ? 0 : (arrivals[i].net - origin.net) / f->bands.grid;
    frontier_seat(f, &e->limits, net, arrivals[i].chance);
    e->party.standing.chance += arrivals[i].chance;
  }
  move(e);
}

static int by_played_and_net(const void *a, const void *b) {
  const Finish *x = a, *y = b;
  if (x->played != y->played) return x->played < y->played ? -1 : 1;
  return (x->net > y->net) - (x->net < y->net);
}

/* Makes arrivals of the finishes whose trips go on; false if there are none. */
static bool begin_visit(Exact *e) {
  size_t count = e->finishes.count;
  qsort(e->finishes.items, count, sizeof(Finish), by_played_and_net);
  intern_clear(&e->finish_keys);
  e->finishes.count = 0;
  e->arrivals.count = 0;
  for (size_t i = 0; i < count; i++) {
    Finish finish = e->finishes.items[i];
    if (finish.played == TRIP_OVER)
      add_finish(e, finish);
    else
      *ARRAY_PUSH(pool_of(e), e->arrivals) = finish;
  }
  e->frontier.bands.work += (int64_t)count;
  e->frontier.bands.is_last = ++e->visit == e->trip->visits;
  if (e->arrivals.count) begin_party(e, 0);
  return e->arrivals.count;
}

static void begin(Exact *e) {
  e->frontier.bands = (Bands){e->automaton, e->dice, &e->lessons.distinctions, e->has_details,
                              .keeps_rolls = !e->lessons.skips_survival};
  add_finish(e, (Finish){.chance = 1});
  begin_visit(e);
}

bool exact_advance(Exact *e) {
  if (!e->visit) begin(e);
  for (int64_t until = e->frontier.bands.work + SLICE; e->frontier.bands.work < until;) {
    double lost = chance_left(e) + e->party.dropped;
    if (lost >= e->party.tolerance && chance_left(e) > 0) {
      roll(e);
      continue;
    }
    twofold_gain(&e->unaccounted, lost);
    if (e->party.end < e->arrivals.count)
      begin_party(e, e->party.end);
    else if (!begin_visit(e))
      return true;
  }
  return false;
}

/* The rolls to come are those up to the limit, or fewer if sessions go on ending as they have. */
double exact_share_done(const Exact *e) {
  const Frontier *f = &e->frontier;
  const Party *party = &e->party;
  int64_t limit = rolls_allowed(&e->limits);
  if (f->rolls >= limit && f->playing > 0) limit = e->limits.rolls; /* long hands */
  double rolls = (double)(most(least(limit, UNLIMITED_ROLLS) - f->rolls, 0) + RUN_OUT_ROLLS);
  if (party->rate > 0) rolls = fmin(rolls, fmax(falls_to_come(e), 0) / party->rate);
  double done = (double)(f->bands.work - party->work_before);
  /* While the nets are still spreading, each roll takes more work than the last. */
  double work = (double)party->roll_work;
  if (limit <= UNLIMITED_ROLLS && work * (double)f->rolls > SPREADING * done)
    work *= sqrt(1 + rolls / 2 / (double)f->rolls);
  double own = done / (done + rolls * work + 1);
  double seated = (double)party->first + own * (double)(party->end - party->first);
  return ((double)e->visit - 1 + seated / (double)e->arrivals.count) / (double)e->trip->visits;
}
