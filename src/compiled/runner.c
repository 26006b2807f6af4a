#include "compiled/runner.h"

enum {
  PAYING_ROLLS = 2, /* taken by shortcuts, for a try to pay */
  PATIENCE = 20000, /* shortcuts also fail while they are still being made */
  PAUSE = 16,
};

void runner_open(Runner *r, const Limits *trip, const Dice *dice) {
  Automaton *a = &r->automaton;
  throws_open(&r->throws, dice);
  r->shortcuts =
      (Shortcuts){.automaton = a, .throws = &r->throws, .detailing = &r->detailing, .trip = trip};
  r->cold = (Cold){.automaton = a, .shortcuts = &r->shortcuts, .cost = &r->cost};
  r->cold.play = (Play){
      .table = a->table, .first = r->refusals, .warnings = &a->warnings, .host = a->pool.host};
  runner_clear(r);
}

void runner_clear(Runner *r) {
  r->automaton.limits = r->shortcuts.trip;
  automaton_clear(&r->automaton);
  shortcuts_clear(&r->shortcuts);
  r->detailing = (Detailing){.details = r->detailing.details, .drawdown = &r->cold.play.drawdown};
}

__attribute__((always_inline)) static inline void take_decision(Runner *r, Walker *walker,
                                                                const Decision *decision) {
  unsigned fresh = decision->refused & ~(walker->session.refused | r->cold.play.trip.refused);
  if (r->notes_refusals && fresh) automaton_refusals(&r->automaton, decision, fresh, r->refusals);
  if (decision->bets && r->detailing.details) {
    detailing_reserve(&r->detailing, &r->automaton);
    r->detailing.uses.items[decision->bets]++;
  }
  walk_decision(&r->automaton, walker, decision);
  if (walker->session.short_of) cold_note_idling(&r->cold, &walker->session);
}

static bool may_learn_edge(Runner *r, const Walker *walker) {
  if (!cost_allows_learning(&r->cost, r->automaton.pool.used, walker->session.rolls)) return false;
  r->cost.spent += COST_EDGE;
  return true;
}

/* NULL if it is not worth learning. */
static const Decision *learn_decision(Runner *r, const Walker *walker, uint32_t id, int column) {
  Automaton *a = &r->automaton;
  Situation *situation = &a->situations.items[id];
  if (!cost_favours_decision(&r->cost, a->pool.used, walker->session.rolls, situation->misses)) {
    situation->misses += situation->misses < UINT16_MAX;
    return NULL;
  }
  situation->misses = 0;
  r->cost.spent += COST_DECISION;
  return automaton_learn_decision(a, walker, column);
}

/* The edge for this way, or NULL if none will be learnt. `progress` gets that of the side bets. */
static inline const Edge *find_edge(Runner *r, const Walker *walker, int way, Progress *progress) {
  Automaton *a = &r->automaton;
  uint32_t state = walker->state;
  Edge *edge = automaton_slot(a, state, a->column_of[way]);
  int losses = 0;
  if (a->side.count)
    losses = side_bets_roll(&a->side, a->table->house, a->side_layouts.items[state], way, progress);
  if (edge->known) return losses == edge->side_losses ? edge : NULL;
  if (losses == SIDE_EVENT || !may_learn_edge(r, walker)) return NULL;
  automaton_learn_edge(a, state, a->column_of[way]);
  edge = automaton_slot(a, state, a->column_of[way]);
  edge->side_losses = (uint8_t)losses;
  return edge;
}

/* What walk_edge overwrites. The rest it adds to, or would do the same way again. */
typedef struct {
  int64_t rolls;
  Cents start;
} Hand;

/* Takes a walker whose visit was going on back to before an edge. */
static void take_back(Walker *walker, const Edge *edge, Hand hand) {
  Session *session = &walker->session;
  session->net -= edge->change;
  session->wagered -= edge->wagered;
  session->rolls--;
  session->ending = PLAYING;
  walker->shooter -= edge->seven_out;
  walker->shooter_rolls = hand.rolls;
  walker->shooter_start = hand.start;
}

/* False, with the walker still before the roll, if the automaton will not learn what that needs. */
static inline bool try_step(Runner *r, Walker *walker, int way) {
  Automaton *a = &r->automaton;
  uint32_t state = walker->state;
  int column = a->column_of[way];
  Progress progress;
  const Edge *edge = find_edge(r, walker, way, &progress);
  if (!edge) return false;
  Hand hand = {walker->shooter_rolls, walker->shooter_start};
  walk_edge(a, walker, edge);
  const Decision *decision = NULL;
  bool is_known = true;
  if (walker->session.ending == PLAYING) {
    decision = automaton_find(a, edge->situation, walker);
    if (!decision) decision = learn_decision(r, walker, edge->situation, column);
    is_known = decision;
  } else if (edge->run_out == NOT_LEARNT) {
    is_known = may_learn_edge(r, walker);
    if (is_known) automaton_learn_run_out(a, state, column);
  }
  edge = automaton_slot(a, state, column); /* learning may have moved it */
  if (!is_known) {
    take_back(walker, edge, hand);
    return false;
  }

  if (a->side.count) a->side.progress = progress;
  if (r->detailing.details) {
    Cents net = walker->session.net;
    detailing_reserve(&r->detailing, a);
    detailing_add_roll(&r->detailing, edge->bets, a->limits->bankroll + net, edge->seven_out,
                       hand.rolls + 1, net - hand.start);
  }
  if (!decision) {
    walker->state = edge->run_out;
    return true;
  }
  take_decision(r, walker, decision);
  if (walker->session.ending == PLAYING && runner_takes_shortcuts(r)) {
    r->cost.steps++;
    if (!r->pause) shortcuts_offer(&r->shortcuts, state, column, decision);
  }
  return true;
}

void runner_step(Runner *r, Walker *walker, Stream *stream) {
  int way = throws_next(&r->throws, stream);
  if (!try_step(r, walker, way)) cold_play(&r->cold, walker, stream, way);
}

static void begin_visit(Runner *r, Walker *walker, Stream *stream) {
  Automaton *a = &r->automaton;
  const Decision *decision = NULL;
  *walker = walker_at_start(a->limits);
  a->side.progress = a->limits->from ? side_bets_read(&a->side, a->limits->from) : (Progress){{0}};
  int64_t repeats = a->oracle.repeats(a->oracle.self);
  r->cost.spent += most(repeats - r->cost.repeats, 0);
  r->cost.repeats = repeats;
  if (!cost_forbids_automaton(&r->cost)) {
    Cents earlier = a->limits->bankroll - r->shortcuts.trip->bankroll;
    if (earlier) automaton_refine_grid(a, earlier); /* it may have been won outside the automaton */
    uint32_t situation = automaton_start(a);
    decision = automaton_find(a, situation, walker);
    if (!decision) decision = learn_decision(r, walker, situation, 0);
  }
  if (decision)
    take_decision(r, walker, decision);
  else
    cold_begin(&r->cold, walker, stream);
}

/* Where an edge has more decisions than shortcuts, trying them only wastes time. So after many vain
 * tries, most rolls are left to steps. */
static void try_shortcuts(Runner *r, Walker *walker, Stream *stream) {
  if (r->pause && --r->pause) return;
  int64_t before = walker->session.rolls;
  shortcuts_follow(&r->shortcuts, walker, stream);
  int64_t taken = walker->session.rolls - before;
  r->shortfall = (int)least(most(r->shortfall + PAYING_ROLLS - taken, 0), 2 * (int64_t)PATIENCE);
  if (r->shortfall > PATIENCE) r->pause = PAUSE;
}

static void play_visit(Runner *r, Walker *walker, Stream *stream) {
  Automaton *a = &r->automaton;
  Session *visit = &walker->session;
  bool hurries = runner_takes_shortcuts(r);
  begin_visit(r, walker, stream);
  while (!walker_is_done(walker)) {
    if (hurries && visit->ending == PLAYING && shortcuts_can_take(&r->shortcuts, walker))
      try_shortcuts(r, walker, stream);
    runner_step(r, walker, stream);
    host_tick(a->pool.host, 1);
  }
  session_mark_extremes(visit);
  drawdown_mark(&r->cold.play.drawdown, a->limits->bankroll + visit->net);
  if (visit->short_of) warn_of_idling(&a->warnings, a->table->house, visit->short_of);
  host_tick(a->pool.host, 5);
}

int64_t runner_endless_roll(const Runner *r) {
  const Session *visit = &r->walker.session;
  bool was_called = r->automaton.asked.session.rolls == visit->rolls; /* the error may be its */
  bool is_endless = visit->ending == PLAYING && visit->rolls == UNLIMITED_ROLLS &&
                    r->visit.rolls == NO_LIMIT && !was_called;
  return is_endless ? r->cold.play.trip.rolls + visit->rolls + 1 : 0;
}

void runner_play(Runner *r, Session *trip, Stream stream) {
  Automaton *a = &r->automaton;
  Play *play = &r->cold.play;
  r->visit = *r->shortcuts.trip;
  a->limits = &r->visit;
  play->details = r->detailing.details;
  play->trip = (Session){0};
  play->drawdown = drawdown_begin(r->visit.bankroll);
  do {
    play_visit(r, &r->walker, &stream);
    r->cost.rolls += r->walker.session.rolls;
  } while (trip_add_visit(&play->trip, &r->walker.session, &r->visit, a->pool.host));
  r->cost.sessions++;
  a->limits = r->shortcuts.trip;
  r->pause = 0;
  if (r->detailing.details) details_add_drawdown(r->detailing.details, play->drawdown);
  *trip = play->trip;
}
