#include "sim/session.h"

const char *const ENDING_NAMES[] = {"limit", "bust", "win_goal", "stop_loss", "left", "throws"};

/* For host_tick. A strategy may be slow, and may swallow Ctrl-C with pcall, so these are generous.
 */
enum { CALL_WORK = 1000, VISIT_WORK = 100 };

void session_overflow(Host *host) {
  host_fail(host, FAULT_ERROR, "overflow: the session moves more money than can be counted");
}

void session_too_long(Ending ending, Host *host) {
  if (ending == PLAYING)
    host_fail(host, FAULT_ERROR,
              "the session has not ended after %d rolls; set {'rolls'} to give it a limit",
              UNLIMITED_ROLLS);
  host_fail(host, FAULT_ERROR,
            "the run-out has not decided every bet after %d rolls; set 'runout' to false to count "
            "them at face value",
            UNLIMITED_ROLLS);
}

void limits_start_from(Limits *limits, const Table *from) {
  limits->from = from;
  limits->bankroll = table_worth(from);
  if (limits->shooters != NO_LIMIT) limits->shooters += from->shooter - 1;
}

Limits limits_of_next_visit(const Limits *limits, Cents net) {
  Limits next = *limits;
  next.bankroll += net;
  next.visits--;
  next.from = NULL;
  if (limits->from && limits->shooters != NO_LIMIT) next.shooters -= limits->from->shooter - 1;
  return next;
}

bool trip_add_visit(Session *trip, const Session *visit, Limits *limits, Host *host) {
  trip->peak = most(trip->peak, trip->net + visit->peak);
  trip->trough = least(trip->trough, trip->net + visit->trough);
  trip->need = most(trip->need, visit->need - trip->net);
  session_add(trip, visit->net, visit->wagered, host);
  trip->rolls += visit->rolls;
  trip->played += visit->played;
  trip->refused |= visit->refused;
  trip->ending = visit->ending;
  if (limits->visits <= 1 || visit->ending == ENDED_BUST || visit->ending == ENDED_THROWS)
    return false;
  *limits = limits_of_next_visit(limits, visit->net);
  return true;
}

void session_seat(Table *table, const Limits *limits) {
  if (limits->from)
    table_copy(table, limits->from);
  else
    table_reset(table, limits->bankroll);
}

static void take_stock(Play *play) {
  Table *table = play->table;
  Cents change = table_worth(table) - play->limits.bankroll - play->visit.net;
  session_add(&play->visit, change, table->wagered, play->host);
  table->wagered = 0;
}

static void note_refusals(Play *play) {
  const Turn *turn = &play->table->turn;
  unsigned known = play->trip.refused | play->visit.refused;
  for (unsigned fresh = turn->refused & ~known; fresh; fresh &= fresh - 1)
    play->first[__builtin_ctz(fresh)] = turn->refusals[__builtin_ctz(fresh)];
  play->visit.refused |= turn->refused;
}

static void detail_bets(Play *play, int (*list)(const Table *table, BetLine *lines)) {
  BetLine lines[SPOT_LIMIT];
  for (int i = list(play->table, lines); i--;)
    details_add_bet(play->details, (int)lines[i].spot, lines[i].wagered, lines[i].net);
}

void play_begin(Play *play) {
  play->visit = (Session){.ending = PLAYING};
  session_seat(play->table, &play->limits);
}

void play_call(Play *play) {
  Session *visit = &play->visit;
  Table *table = play->table;
  const Turn *turn = &table->turn;
  table_begin_turn(table);
  play->player->call(play->player->self);
  if (table->wagered) take_stock(play); /* commission was paid */
  if (play->details) detail_bets(play, details_of_call);
  warn_of_call(play->warnings, table);
  if (turn->refused) note_refusals(play);
  visit->need = most(visit->need, play->limits.bankroll - turn->lowest_cash);
  visit->ending = ending_after_call(turn->left, !table->up_count, turn->refused,
                                    table->cash < table->house->min);
  session_note_idling(visit, !table->up_count, turn_short_of(turn));
}

void play_roll(Play *play, Throw thrown) {
  Session *visit = &play->visit;
  Table *table = play->table;
  const Player *player = play->player;
  int64_t hand_rolls = table->shooter_rolls + 1;
  Cents hand_start = table->shooter_start;
  session_check_length(&play->limits, visit, play->host);
  if (player->observe) player->observe(player->self, false);
  table_roll(table, thrown, play->host);
  take_stock(play);
  session_mark_extremes(visit);
  visit->rolls++;
  warn_of_roll(play->warnings, table);
  if (play->details) {
    detail_bets(play, details_of_roll);
    drawdown_mark(&play->drawdown, table_worth(table));
    if (roll_is_seven_out(table->last))
      details_add_hand(play->details, hand_rolls, table_worth(table) - hand_start);
  }
  if (player->observe) player->observe(player->self, true);
  if (visit->ending == PLAYING)
    visit->ending = ending_after_roll(&play->limits, visit, table->shooter);
  host_tick(play->host, CALL_WORK);
}

void play_end(Play *play) {
  Session *visit = &play->visit;
  visit->played = visit->rolls;
  if (visit->short_of) warn_of_idling(play->warnings, play->table->house, visit->short_of);
  if (play->limits.run_out) table_begin_run_out(play->table);
}

static void play_visit(Play *play) {
  Session *visit = &play->visit;
  play_begin(play);
  while (visit->ending == PLAYING && !dice_are_spent(play->dice)) {
    play_call(play);
    if (visit->ending == PLAYING) play_roll(play, dice_throw(play->dice));
  }
  if (visit->ending == PLAYING) visit->ending = ENDED_THROWS;
  play_end(play);
  while (play_runs_out(play) && !dice_are_spent(play->dice))
    play_roll(play, dice_throw(play->dice));
  session_mark_extremes(visit);
  drawdown_mark(&play->drawdown, table_worth(play->table));
  host_tick(play->host, VISIT_WORK);
}

void play_trip(Play *play) {
  play->trip = (Session){0};
  play->drawdown = drawdown_begin(play->limits.bankroll);
  for (;;) {
    play_visit(play);
    if (!trip_add_visit(&play->trip, &play->visit, &play->limits, play->host)) break;
    play->player->forget(play->player->self);
  }
  if (play->details) details_add_drawdown(play->details, play->drawdown);
}
