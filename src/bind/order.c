/* Looks for a dependence on the order of `pairs` or `next`, which each process draws anew. */
#include "bind/run.h"

/* The calls to try: a few, to read the strategy's code; more if that can use pairs or next; and
 * still more, with other bankrolls too, if it has not come to them by then. */
enum { FIRST_CALLS = 100, USUAL_CALLS = 4000, MOST_CALLS = 20000 };

static const int BANKROLL_QUARTERS[] = {4, 5, 3, 8, 1};

/* Few hands are longer. */
enum { LONG_HAND = 100 };

typedef struct {
  Run *run;
  int calls;
} Probe;

static void call(void *self) {
  Probe *probe = self;
  Evaluator *evaluator = probe->run->strategy.evaluator;
  if (probe->calls >= MOST_CALLS ||
      (probe->calls == USUAL_CALLS && evaluator_has_run_next(evaluator)) ||
      (probe->calls == FIRST_CALLS && !evaluator_has_pairs(evaluator)))
    host_fail(run_host(probe->run), FAULT_SLOW, "no order was found to matter");
  probe->calls++;
  evaluator_play(evaluator);
}

static void forget(void *self) {
  evaluator_resume(((Probe *)self)->run->strategy.evaluator, NULL, 0);
}

/* It ends when a call raises, as the last must. */
static int play_sessions(lua_State *L) {
  Run *run = run_enter(L);
  Probe probe = {run, 0};
  Player player = {&probe, call, NULL, forget};
  Refusal first[REFUSAL_CODES];
  Warnings warnings = {0};
  const Limits *limits = &run->limits;
  int64_t rolls = least(limits->rolls, least(limits->shooters, UNLIMITED_ROLLS) * LONG_HAND);
  evaluator_probe(run->strategy.evaluator, rolls * limits->visits);
  for (int session = 1; session <= MOST_CALLS + 1; session++) {
    Play play = {.table = &run->strategy.table,
                 .dice = &run->dice,
                 .player = &player,
                 .first = first,
                 .warnings = &warnings,
                 .host = run_host(run),
                 .limits = run->limits};
    if (probe.calls > USUAL_CALLS && !play.limits.from && play.limits.bankroll <= BANKROLL_LIMIT) {
      int quarters = BANKROLL_QUARTERS[session % (sizeof BANKROLL_QUARTERS / sizeof(int))];
      play.limits.bankroll = play.limits.bankroll / 400 * quarters * 100; /* whole dollars */
    }
    run->dice.stream = stream_for(0, session);
    forget(&probe);
    play_trip(&play);
  }
  return 0;
}

/* run:order(): the warning's message, or nil. The run must be new, and is good for nothing else
 * afterwards. The strategy has no side effects meanwhile, and the seed makes no difference. */
int run_method_order(lua_State *L) {
  Run *run = run_enter(L);
  Evaluator *evaluator = run->strategy.evaluator;
  if (run->dice.generator == LISTED) return 0; /* a list is no stream of sessions */
  while (!run_protected(L, run, play_sessions) && run_host(run)->fault == FAULT_WIDENED)
    lua_settop(L, AT_END);
  int line;
  const char *file = evaluator_order_site(evaluator, &line);
  if (!file) return 0;
  lua_pushfstring(L,
                  "%s:%d: the result can depend on the order in which pairs or next goes through "
                  "this table, which changes from one process to the next; use ipairs over a list",
                  file, line);
  return 1;
}
