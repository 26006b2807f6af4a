#include "sim/warning.h"

#include <stdio.h>
#include <string.h>

const char *const WARNING_CODES[] = {"rounding", "idle", "come", "come", "undone"};

/* Negative if `rank` comes before the warning's. */
static int compare(Rank rank, const Warning *held) {
  if (!warning_is_given(held)) return -1;
  for (int i = 0; i < RANK_WORDS; i++)
    if (rank.words[i] != held->rank.words[i]) return rank.words[i] < held->rank.words[i] ? -1 : 1;
  return 0;
}

/* True if a warning of this rank replaces the one held: it must then be worded, from nothing but
 * what the rank tells. */
static bool takes_place(Warning *held, int spot, int64_t first, int64_t second) {
  Rank rank = {{spot + 1, first, second}};
  if (compare(rank, held) >= 0) return false;
  held->rank = rank;
  return true;
}

PRINTF_FORMAT(2) static void word(Warning *warning, const char *format, ...) {
  va_list arguments;
  va_start(arguments, format);
  vsnprintf(warning->message, sizeof warning->message, format, arguments);
  va_end(arguments);
}

/* True if a bet that has left this box is up, or was until the last roll. */
static bool has_travelled(const Table *table, int box) {
  for (int number = 0; number < POINTS; number++) {
    int spot = table->house->spots[box].travels[number];
    if (spot != NO_SPOT && (table->bets[spot].amount || table_settlement(table, spot))) return true;
  }
  return false;
}

enum { RULED_OUT = -2 }; /* in place of a spot */

/* To hear of such bets even once rules the warning out, by a rank that comes before all others. */
static void warn_of_box(Warning *warning, const Table *table, NoteCode asked, NoteCode heard) {
  const Turn *turn = &table->turn;
  if (turn->noted >> heard & 1 && takes_place(warning, RULED_OUT, 0, 0)) warning->message[0] = '\0';
  if (!(turn->noted >> asked & 1)) return;
  int box = turn->notes[asked].spot;
  const char *name = table->house->spots[box].name;
  if (has_travelled(table, box) && takes_place(warning, box, 0, 0))
    word(warning,
         "the strategy asks what \"%s\" won or lost, which covers only a bet's first roll, and "
         "never hears of those that have travelled to a number. Ask about \"%s_bets\"",
         name, name);
}

void warn_of_call(Warnings *warnings, const Table *table) {
  const Turn *turn = &table->turn;
  if (!turn->noted) return;
  warn_of_box(&warnings->kinds[WARN_COME], table, NOTE_ASKED_COME, NOTE_HEARD_COME);
  warn_of_box(&warnings->kinds[WARN_DONT_COME], table, NOTE_ASKED_DONT_COME, NOTE_HEARD_DONT_COME);
  Warning *warning = &warnings->kinds[WARN_UNDONE];
  const Note *note = &turn->notes[NOTE_UNDONE];
  if (turn->noted >> NOTE_UNDONE & 1 && takes_place(warning, note->spot, note->amount, note->other))
    word(warning,
         "a press lasts only one roll: t:press raised %s to $%s, and on the next call t:bet set it "
         "back to $%s. Use t:ensure, which leaves a bet that is up as it is",
         table->house->spots[note->spot].name, money_text(note->other).text,
         money_text(note->amount).text);
}

static void warn_of_rounding(Warning *warning, const House *house, Settlement win, int point) {
  int64_t profit_and_point = least(win.profit, BANKROLL_LIMIT) * POINTS + point;
  if (!takes_place(warning, win.spot, win.stake, profit_and_point)) return;
  const Spot *spot = &house->spots[win.spot];
  Cents unit = spot_proper_unit(spot, point, house->chip);
  char advice[128] = "A smaller chip would lose less";
  Cents proper = (win.stake / unit + 1) * unit;
  if (proper > spot->max) proper -= unit;
  if (proper && proper <= BET_LIMIT)
    snprintf(advice, sizeof advice, "Bet a multiple of $%s, such as $%s, to be paid in full",
             money_text(unit).text, money_text(proper).text);
  word(warning, "a win was rounded down: $%s on %s pays $%s. %s", money_text(win.stake).text,
       spot->name, money_text(win.profit).text, advice);
}

void warn_of_roll(Warnings *warnings, const Table *table) {
  for (int i = 0; table->rounded && i < table->settled_count; i++)
    if (table->settled[i].rounded)
      warn_of_rounding(&warnings->kinds[WARN_ROUNDING], table->house, table->settled[i],
                       table->last.point);
}

void warn_of_idling(Warnings *warnings, const House *house, int short_of) {
  Warning *warning = &warnings->kinds[WARN_IDLE];
  if (takes_place(warning, short_of - 1, 0, 0))
    word(warning,
         "some sessions sat out their last rolls with a bare table, because t:fit found no "
         "affordable bet on %s. That counts as playing time, and at the limit as no bust: call "
         "t:leave() when t:fit gives 0, or bet the full amount, whose refusal is a bust",
         house->spots[short_of - 1].name);
}

void warnings_merge(Warnings *into, const Warnings *other) {
  for (int kind = 0; kind < WARNING_KINDS; kind++) {
    const Warning *theirs = &other->kinds[kind];
    if (warning_is_given(theirs) && compare(theirs->rank, &into->kinds[kind]) < 0)
      into->kinds[kind] = *theirs;
  }
}
