#include "sim/session.h"

const char *const ENDING_NAMES[] = {"limit", "bust", "win_goal", "stop_loss", "left", "throws"};

/* For host_tick. A strategy may be slow, and may swallow Ctrl-C with pcall, so this is generous. */
enum { CALL_WORK = 1000 };

void session_overflow(Host *host) {
  host_fail(host, FAULT_ERROR, "overflow: the session moves more money than can be counted");
}

void session_too_long(Ending ending, Host *host) {
  if (ending == PLAYING)
    host_fail(host, FAULT_ERROR,
              "the session has not ended after %d rolls; set 'rolls' to give it a limit",
              UNLIMITED_ROLLS);
  host_fail(host, FAULT_ERROR,
            "the run-out has not decided every bet after %d rolls; set 'runout' to false to count "
            "them at face value",
            UNLIMITED_ROLLS);
}

void session_note_refusals(Session *session, const Turn *turn, Refusal first[REFUSAL_CODES]) {
  for (unsigned fresh = turn->refused & ~session->refused; fresh; fresh &= fresh - 1)
    first[__builtin_ctz(fresh)] = turn->refusals[__builtin_ctz(fresh)];
  session->refused |= turn->refused;
}

static void take_stock(Session *session, Table *table, const Limits *limits, Host *host) {
  session_add(session, table_worth(table) - limits->bankroll - session->net, table->wagered, host);
  table->wagered = 0;
}

__attribute__((always_inline)) static inline void roll(Session *session, Table *table, Dice *dice,
                                                       const Limits *limits, const Player *player,
                                                       Host *host) {
  session_check_length(limits, session, host);
  if (player->observe) player->observe(player->self, false);
  table_roll(table, dice_throw(dice), host);
  take_stock(session, table, limits, host);
  session_mark_extremes(session);
  session->rolls++;
  if (player->observe) player->observe(player->self, true);
  host_tick(host, CALL_WORK);
}

void session_play(Session *session, Table *table, Dice *dice, const Limits *limits,
                  const Player *player, Refusal first[REFUSAL_CODES], Host *host) {
  const Turn *turn = &table->turn;
  *session = (Session){.ending = dice_are_spent(dice) ? ENDED_THROWS : PLAYING};
  table_reset(table, limits->bankroll);
  while (session->ending == PLAYING) {
    table_begin_turn(table);
    player->call(player->self);
    if (table->wagered) take_stock(session, table, limits, host); /* commission was paid */
    if (turn->refused) session_note_refusals(session, turn, first);
    session->need = most(session->need, limits->bankroll - turn->lowest_cash);
    session->ending = ending_after_call(turn->left, !table->up_count, turn->refused,
                                        table->cash < table->house->min);
    if (session->ending != PLAYING) break;
    roll(session, table, dice, limits, player, host);
    session->ending = ending_after_roll(limits, session, table->shooter);
    if (session->ending == PLAYING && dice_are_spent(dice)) session->ending = ENDED_THROWS;
  }
  session->played = session->rolls;
  if (limits->run_out) table_begin_run_out(table);
  while (limits->run_out && table->up_count && !dice_are_spent(dice))
    roll(session, table, dice, limits, player, host);
  session_mark_extremes(session);
  host_tick(host, 100);
}
