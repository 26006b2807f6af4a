/* Plays sessions into a tally, on the fastest engine that gives the direct engine's answer.
 * Sessions that the compiled engine has finished had no side effects, so when it gives up, play
 * goes on directly from the first that it has not finished. */
#include "bind/run.h"

#include "base/system.h"
#include "bind/tally.h"
#include "bind/watch.h"

#include <stdio.h>

/* `run->refusals` must be those of a session that had these codes. */
static void set_examples(const Run *run, Tally *tally, unsigned codes) {
  for (; codes; codes &= codes - 1) {
    int code = __builtin_ctz(codes);
    tally->refused[code].example = refusal_text(run->table.house, run->refusals[code]);
  }
}

static void record_all(Run *run, Tally *tally, const Walker *walkers, int count) {
  tally_add(tally, run->next, count, &walkers->session, sizeof *walkers);
  for (int i = 0; i < count; i++)
    run->nets[(size_t)(run->next + i) % BATCH] = walkers[i].session.net;
  run->next += count;
}

/* The session just played, on its own. */
static void record(Run *run, Tally *tally) {
  Session *session = &run->walker.session;
  if (session->refused) set_examples(run, tally, session->refused & tally_lacks_examples(tally));
  if (run->measures_need) session->net = session->need;
  record_all(run, tally, &run->walker, 1);
}

static void walk(Run *run, int64_t session) {
  run_seat_dice(run, session);
  walk_session(&run->automaton, &run->walker, &run->dice, run->refusals);
}

/* Lanes play sessions out of order. If one fails, the batch is played again in order, so that the
 * error is the lowest session's. They keep no refusals, so an example takes a second playing. */
static void play_batch(Run *run, Tally *tally) {
  int count = (int)least(run->end - run->next, BATCH);
  run->careful_until = run->next + count, run->in_lanes = true;
  lanes_play(&run->automaton, run->pace, run->seed, run->next, count, run->walkers);
  run->in_lanes = false;
  unsigned lacking = tally_lacks_examples(tally);
  int64_t rolls = 0;
  for (int i = 0; i < count; i++) {
    unsigned codes = run->walkers[i].session.refused & lacking;
    if (codes) walk(run, run->next + i), set_examples(run, tally, codes), lacking ^= codes;
    rolls += run->walkers[i].session.played;
  }
  account_add_sessions(&run->account, count, rolls);
  record_all(run, tally, run->walkers, count);
}

static bool can_play_batch(const Run *run) {
  return run->next >= run->careful_until && run->end - run->next >= LANES && !run->measures_need &&
         run->pace != PACE_WALK && lanes_can_play(&run->automaton, &run->dice);
}

static int play_compiled(lua_State *L) {
  Run *run = run_enter(L);
  Tally *tally = check_tally(L, AT_ARGUMENT);
  if (run_arm(L, run)) run_forget(run);
  while (run->next < run->end) {
    if (can_play_batch(run)) {
      play_batch(run, tally);
    } else {
      walk(run, run->next);
      account_add_sessions(&run->account, 1, run->walker.session.played);
      record(run, tally);
    }
  }
  return 0;
}

static int play_one_directly(lua_State *L) {
  Run *run = run_enter(L);
  run_seat_dice(run, run->next);
  run_play_directly(L, run, &run->walker.session, NULL);
  return 0;
}

/* A strategy with large constants takes longer to check than to play. */
static bool outweighs_workers(const Run *run, double seconds, double playing) {
  const double noise = 0.01;
  return run->processes > 1 && seconds > noise + playing * (double)run->processes;
}

/* A session that leaves all outside it as it was can be played in any process, in any order. */
static int play_guarded(lua_State *L) {
  Run *run = run_enter(L);
  Tally *tally = check_tally(L, AT_ARGUMENT);
  if (run_arm(L, run)) run_forget(run);
  double start = system_clock(), before = run->guard->seconds;
  do {
    push_function(L, play_one_directly), lua_pushvalue(L, AT_RUN);
    run_check_call(L, run, guard_call(L, AT_GUARD, 1, AT_HANDLER));
    record(run, tally);
    run->is_better_alone =
        outweighs_workers(run, system_clock() - start, run->guard->seconds - before);
  } while (run->mode == MODE_FORGETFUL && run->next < run->end && !run->is_better_alone);
  run->forgets_one = false;
  return 0;
}

static int play_directly(lua_State *L) {
  Run *run = run_enter(L);
  Tally *tally = check_tally(L, AT_ARGUMENT);
  while (run->next < run->end) {
    run_seat_dice(run, run->next);
    run_play_directly(L, run, &run->walker.session, NULL);
    record(run, tally);
  }
  return 0;
}

/* In one process, unguarded play is right whatever the strategy does. Comparing its data before and
 * after costs almost nothing, and only keeps the result's `engine` and `why` up to date. */
static int play_forgetfully(lua_State *L) {
  Run *run = run_enter(L);
  enum { GLOBALS = AT_END + 1, LABEL };
  if (run_arm(L, run)) run_forget(run);
  guard_disarm(L, AT_GUARD);
  push_guard_watch(L), lua_pushliteral(L, "a global");
  lua_pushglobaltable(L), watch_shallowly(L, GLOBALS, LABEL);
  push_function(L, play_directly), lua_pushvalue(L, AT_RUN), lua_pushvalue(L, AT_ARGUMENT);
  lua_call(L, 2, 0);
  if (guard_arm(L, AT_GUARD) || watch_find_change(L, GLOBALS))
    host_fail(
        &run->host.host, FAULT_IMPURE,
        "the strategy changes an upvalue or a global; keep what changes in its memory argument");
  return 0;
}

static void go_directly(lua_State *L, Run *run) {
  snprintf(run->guard->why, sizeof run->guard->why, "%s", lua_tostring(L, -1));
  run->guard->doubted = true, run->mode = MODE_DIRECT;
  run_forget(run);
}

/* Memory that was filled and freed is fragmented, so as much would now take more room. */
static void leave_room_for_gaps(Run *run) {
  if (!run->has_filled_memory) run->automaton.pool.limit -= run->automaton.pool.limit / 3;
  run->has_filled_memory = true;
}

static void recover(lua_State *L, Run *run) {
  Fault fault = run->host.host.fault;
  if (fault == FAULT_IMPURE) {
    go_directly(L, run);
  } else if (fault == FAULT_SLOW || (fault == FAULT_FULL && !account_has_paid(&run->account))) {
    run->mode = MODE_FORGETFUL;
    run_forget(run);
  } else if (fault == FAULT_FULL || fault == FAULT_WIDENED) {
    run->forgets_one = fault == FAULT_FULL;
    if (fault == FAULT_WIDENED) run->careful_until = 0;
    run_forget(run);
    if (fault == FAULT_FULL) leave_room_for_gaps(run);
  } else if (!run->in_lanes) {
    bool walking = run->mode == MODE_COMPILED && !run->forgets_one;
    run->roll = walking && run->roll ? run->roll
                                     : (walking ? run->walker.session.rolls : run->table.rolls) + 1;
    run_raise(L, run, run->next);
  }
}

static bool must_stop(const Run *run) {
  return run->is_better_alone || (run->must_be_pure && run->guard && run->guard->doubted);
}

/* run:play(tally, first, count, processes): false if it had to be shown pure, and was not. */
int run_method_play(lua_State *L) {
  int64_t first = check_whole(L, 3, "first", 1, SESSION_LIMIT);
  int64_t count = check_whole(L, 4, "count", 0, SESSION_LIMIT);
  int64_t processes = check_whole(L, 5, "processes", 1, WORKER_LIMIT);
  Run *run = run_enter(L);
  run->processes = processes;
  run->next = first, run->end = first + count, run->careful_until = 0;
  while (run->next < run->end && !must_stop(run)) {
    lua_CFunction work = run->forgets_one ? play_guarded : play_compiled;
    if (run->mode == MODE_FORGETFUL) work = run->must_be_pure ? play_guarded : play_forgetfully;
    if (run->mode == MODE_DIRECT) work = play_directly;
    run->in_lanes = false;
    if (!run_protected(L, run, work)) recover(L, run);
    lua_settop(L, AT_END);
  }
  lua_pushboolean(L, run->next == run->end);
  return 1;
}

/* run:engine(): "compiled", "forgetful" or "direct", and why it could not be compiled. */
int run_method_engine(lua_State *L) {
  static const char *const NAMES[] = {"compiled", "forgetful", "direct"};
  const Run *run = check_self(L, TYPE_RUN);
  lua_pushstring(L, NAMES[run->mode]);
  lua_pushstring(L, run->guard && run->guard->doubted ? run->guard->why : NULL);
  return 2;
}

/* run:subtract(other, tally, first, count): tallies this run's latest nets less the other's. */
int run_method_subtract(lua_State *L) {
  const Run *run = check_self(L, TYPE_RUN), *other = check_object(L, 2, TYPE_RUN, "run");
  Tally *tally = check_tally(L, 3);
  int64_t first = check_whole(L, 4, "first", 1, SESSION_LIMIT);
  int64_t end = first + check_whole(L, 5, "count", 0, BATCH);
  for (int64_t number = first; number < end; number++) {
    Session difference = {.net = run->nets[number % BATCH] - other->nets[number % BATCH]};
    tally_add(tally, number, 1, &difference, 0);
  }
  return 0;
}

void allow_simulation(Context *context) { allow_function(context, play_one_directly, CALL_PURE); }
