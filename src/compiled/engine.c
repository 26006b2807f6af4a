#include "compiled/engine.h"

#include "compiled/lanes.h"

#include <stdio.h>

/* A batch ends early after so many rolls, so that little is lost to Ctrl-C or a fresh start. */
enum { BATCH_ROLLS = 200000 };

/* The share played alone is about this over the number of rolls so far. */
#define SAMPLE_ROLLS INT64_C(25000)

/* The length of a visit that has no limit on its rolls, until one has ended. */
enum { USUAL_ROLLS = 100 };

void engine_open(Engine *e, const Limits *limits, const Dice *dice, int64_t planned) {
  Runner *r = &e->runner;
  Automaton *a = &r->automaton;
  a->tracked = READ_MONEY | READ_ROLLS | (limits->shooters != NO_LIMIT ? READ_SHOOTER : 0);
  e->details.pool = pool_open(a->pool.host, SIZE_MAX);
  r->detailing.details = a->has_details ? &e->details : NULL;
  r->allows_shortcuts = e->pace != PACE_STEPS && !e->measures_need;
  /* An array grows by half, and a set by doubling: the rest is room for that. */
  r->cost = (CostModel){.planned = planned,
                        .guessed_length = limits->visits *
                                          (limits->rolls == NO_LIMIT ? USUAL_ROLLS : limits->rolls),
                        .room = a->pool.limit / 8 * 5};
  runner_open(r, limits, dice);
}

void engine_clear(Engine *e) {
  runner_clear(&e->runner);
  pool_close(&e->details.pool);
  e->details = (Details){.pool = e->details.pool};
  e->runner.detailing.details = e->runner.automaton.has_details ? &e->details : NULL;
  e->runner.notes_refusals = false;
}

void engine_assign(Engine *e, int64_t first, int64_t count, bool is_shared) {
  e->next = first;
  e->end = first + count;
  e->is_shared = is_shared;
  e->has_error = false;
  e->careful_until = 0;
  e->failed_roll = 0;
  e->batch = 0;
}

static bool has_work(const Engine *e) {
  bool must_stop = e->is_shared ? e->why[0] || e->has_error : e->must_be_pure && e->why[0];
  return e->next < e->end && !must_stop;
}

const char *engine_name(const Engine *e) {
  if (e->is_direct) return "direct";
  return cost_is_mostly_evaluated(&e->runner.cost) ? "forgetful" : "compiled";
}

/* The runner's `refusals` must be those of a session that had these codes. */
static void set_examples(const Runner *r, Tally *tally, unsigned codes) {
  for (; codes; codes &= codes - 1) {
    int code = __builtin_ctz(codes);
    tally->refused[code].example = refusal_text(r->automaton.table->house, r->refusals[code]);
  }
}

static void record(Engine *e, Tally *tally, int count) {
  Runner *r = &e->runner;
  for (int i = 0; i < count; i++) {
    Session *session = &e->walkers[i].session;
    if (e->measures_need) session->net = session->need;
    e->nets[(size_t)(e->next + i) % BATCH] = session->net;
  }
  tally_add(tally, e->next, count, &e->walkers->session, sizeof *e->walkers);
  warnings_merge(&tally->warnings, &r->automaton.warnings);
  if (r->detailing.details)
    tally_take_details(tally, r->detailing.details, r->automaton.table->house);
  e->next += count;
}

static void play_directly(Engine *e, Tally *tally) {
  Runner *r = &e->runner;
  Play play = {
      .first = r->refusals, .warnings = &r->automaton.warnings, .details = r->detailing.details};
  e->direct.play(e->direct.self, e->next, &play);
  e->walkers[0].session = play.trip;
  if (play.trip.refused) set_examples(r, tally, play.trip.refused & tally_lacks_examples(tally));
  record(e, tally, 1);
}

/* Shortcuts keep no refusals, so an example takes a second playing. */
static void find_examples(Engine *e, Tally *tally, int count) {
  Runner *r = &e->runner;
  unsigned lacking = tally_lacks_examples(tally);
  for (int i = 0; i < count; i++) {
    unsigned codes = e->walkers[i].session.refused & lacking;
    if (!codes) continue;
    Session again;
    r->detailing.details = NULL;
    r->notes_refusals = true;
    runner_play(r, &again, stream_for(e->seed, e->next + i));
    r->detailing.details = r->automaton.has_details ? &e->details : NULL;
    r->notes_refusals = false;
    set_examples(r, tally, codes);
    lacking ^= codes;
  }
}

/* Some sessions of a batch are played alone, since lanes do not count which shortcuts hold most. */
static int sample_size(const Runner *r, int count) {
  return (int)(count * SAMPLE_ROLLS / (r->cost.rolls + 2 * SAMPLE_ROLLS));
}

/* The first batches are small, since they tell the cost model what to expect. */
static void play_batch(Engine *e, Tally *tally) {
  Runner *r = &e->runner;
  int64_t most_sessions = e->next < e->careful_until ? 1 : least(r->cost.sessions + 1, BATCH);
  int count = e->batch = (int)least(e->end - e->next, most_sessions);
  if (!e->has_tried_parting && cost_is_outgrown(&r->cost)) {
    e->has_tried_parting = true;
    automaton_part_side_bets(&r->automaton);
  }
  int64_t until = r->cost.rolls + BATCH_ROLLS;
  int alone = e->pace >= PACE_PORTABLE && lanes_can_play(r, count) ? sample_size(r, count) : count;
  int played = 0;
  for (; played < alone && r->cost.rolls < until; played++)
    runner_play(r, &e->walkers[played].session, stream_for(e->seed, e->next + played));
  if (played == alone && alone < count)
    lanes_play(r, e->pace == PACE_PORTABLE, e->seed, e->next + played, count - played,
               e->walkers + played);
  else
    count = played;
  find_examples(e, tally, count);
  if (r->detailing.details) detailing_flush(&r->detailing, &r->automaton);
  e->batch = 0; /* a tally that fails cannot be tried again */
  record(e, tally, count);
}

static void go_directly(Engine *e, const char *why) {
  snprintf(e->why, sizeof e->why, "%s", why);
  e->is_direct = true;
  e->has_error = false;
}

void engine_play(Engine *e, Tally *tally) {
  while (has_work(e)) {
    if (e->is_direct) {
      play_directly(e, tally);
    } else if (e->has_error) {
      play_directly(e, tally);
      go_directly(e, "the strategy raises an error when it is evaluated, but not in Lua itself");
    } else {
      play_batch(e, tally);
    }
  }
}

bool engine_recover(Engine *e, Fault fault, const char *message) {
  Runner *r = &e->runner;
  if (!e->batch) return false;
  if (fault == FAULT_FULL && r->cost.room) {
    r->cost.room /= 2;
  } else if (fault == FAULT_WIDENED || automaton_widen(&r->automaton)) {
    e->careful_until = 0;
  } else if (e->batch > 1) {
    e->careful_until = e->next + e->batch; /* so that what is found is the lowest session's */
  } else if (fault == FAULT_IMPURE) {
    go_directly(e, message);
  } else {
    e->failed_roll = runner_endless_roll(r); /* which would take seconds to reach directly */
    if (e->failed_roll) return false;
    e->has_error = true;
  }
  engine_clear(e);
  cost_restart(&r->cost);
  e->batch = 0;
  return true;
}
