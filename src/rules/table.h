/* One player's place at a table: the layout, and how a roll settles it. */
#ifndef CRAPS_RULES_TABLE_H
#define CRAPS_RULES_TABLE_H

#include "base/intern.h"
#include "rules/refusal.h"

typedef enum { CALL_DEFAULT, CALL_ON, CALL_OFF } Call;

typedef struct {
  Cents amount;       /* 0 for no bet, and then the rest is 0 too */
  Cents pressed_from; /* what it was before t:press, until the next turn is over; or 0 */
  uint16_t state;
  uint8_t call;
  bool locked;          /* a LOCK_ONCE_SEEN bet that has seen a roll */
  bool pressed_earlier; /* a roll has come since that press */
} Bet;

/* What the last roll did to one bet. */
typedef struct {
  Cents stake, profit; /* a loss is negative */
  uint32_t next;
  uint16_t spot;
  uint8_t verdict;
  bool rounded; /* it won less than its pay, which is no whole number of chips */
} Settlement;

/* Commission that was paid up front. */
typedef struct {
  Cents amount;
  int spot;
} Fee;

/* Signs that a strategy may not do what its author meant. */
typedef enum {
  NOTE_NOTHING_FITS, /* t:fit gave 0, and the cash is short of the least bet, `amount` */
  NOTE_UNDONE,       /* t:bet went back to `amount`, from the `other` that t:press had made it */
  NOTE_ASKED_COME,   /* it asked what a bet in the box won or lost */
  NOTE_ASKED_DONT_COME,
  NOTE_HEARD_COME, /* it asked in a way that covers such bets on their numbers */
  NOTE_HEARD_DONT_COME,
  NOTE_CODES,
} NoteCode;

typedef struct {
  int spot;
  Cents amount, other;
} Note;

/* What happened since the strategy was called. The compiled engine learns from this for which
 * other amounts of cash the call would have gone the same way. */
typedef struct {
  unsigned reads;
  unsigned refused, noted; /* a bit for each code */
  int fee_count;
  Cents spare;       /* with this much less cash, all that was affordable still is */
  Cents shortfall;   /* with this much more, something else becomes affordable */
  Cents lowest_cash; /* after any move */
  bool left;
  Refusal refusals[REFUSAL_CODES]; /* the first of each code in `refused` */
  Note notes[NOTE_CODES];          /* the first of each code in `noted` */
} Turn;

/* Seats at one table are Tables that take every roll together, and so agree on `point`, `rolls`,
 * `shooter`, `shooter_rolls` and `last`. */
typedef struct {
  const House *house;
  Cents cash, staked;
  Cents wagered; /* since the owner last cleared it */
  int point;
  int64_t rolls, shooter, shooter_rolls;
  Cents shooter_start; /* worth when the dice changed hands */
  Roll last;           /* only if `rolls` is not 0 */
  bool rounded;        /* true of any of the last roll's settlements */
  bool in_turn;        /* a turn has begun since the last roll */
  bool has_presses;    /* false only if no bet has a `pressed_from` */
  int up_count, settled_count, settling_count;
  Bet *bets;            /* by spot */
  uint16_t *up;         /* the spots that hold a bet, in order */
  Settlement *settled;  /* by the last roll, in the order of their spots */
  Settlement *settling; /* scratch, so that a roll that fails changes nothing */
  Bet *saved;           /* scratch, to undo a refused move */
  Fee *fees;            /* of this turn: at most one for each spot */
  Turn turn;
} Table;

/* A table's arrays live in zeroed memory of this size, aligned for Cents. */
size_t table_storage_size(const House *house);
void table_open(Table *table, const House *house, void *storage, Cents bankroll);
void table_reset(Table *table, Cents bankroll);

/* Gives a table that has just been opened the point, the hand and the last roll of another. */
void table_join(Table *table, const Table *other);

/* Makes an open table of the same house just like another, and begins a turn. */
void table_copy(Table *table, const Table *other);

static inline Cents table_worth(const Table *table) { return table->cash + table->staked; }

static inline bool table_has_new_shooter(const Table *table) {
  return !table->rolls || roll_is_seven_out(table->last);
}

/* Whether a bet that is up is live on the next roll. */
static inline bool table_is_working(const Table *table, int spot) {
  int call = table->bets[spot].call;
  return call == CALL_DEFAULT ? table->point || !table->house->spots[spot].sleeps : call == CALL_ON;
}

/* Whether the bet is working, and some throw would now settle, pay or move it. */
bool table_can_decide(const Table *table, int spot);

static inline void table_begin_turn(Table *table) {
  Turn *turn = &table->turn;
  table->in_turn = true;
  turn->reads = turn->refused = turn->noted = 0;
  turn->fee_count = 0;
  turn->spare = turn->shortfall = 2 * MONEY_LIMIT;
  turn->lowest_cash = table->cash;
  turn->left = false;
}

static inline void table_note(Table *table, NoteCode code, Note note) {
  if (!(table->turn.noted >> code & 1)) table->turn.notes[code] = note;
  table->turn.noted |= 1U << code;
}

/* Moves money between the cash and a spot, with no questions asked. */
void table_put(Table *table, int spot, Cents amount);

/* Settles every bet, lets bets travel, then moves the point. If it fails, nothing has changed. */
void table_roll(Table *table, Throw thrown, Host *host);

/* The two halves of table_roll. Only the first can fail, and it changes nothing but the scratch, so
 * every seat can be judged before any is settled. */
Roll table_judge(Table *table, Throw thrown, Host *host);
void table_settle(Table *table, Roll roll);

/* What an action does to a stake on this spot. */
Settlement table_result_of(const House *house, int index, const Action *action, Cents stake);

/* The change in worth that this way would bring; over MONEY_LIMIT if the roll would fail. */
Cents table_preview(Table *table, int way);

/* What the last roll did to a spot, or NULL. */
const Settlement *table_settlement(const Table *table, int spot);

/* Takes down the bets that stay up, so that the rest can be rolled to a decision. */
void table_begin_run_out(Table *table);

/* True if two ways to throw one sum can settle this layout differently. */
bool table_sees_faces(const Table *table);

/* Appends the point and the layout to a key. Between a roll and the next turn that includes the
 * presses which the turn can undo; during a turn, only those that it has made. */
void table_save(const Table *table, Pool *pool, Words *key);

/* Appends all that t:won, t:lost and t:settled can tell. */
void table_save_results(const Table *table, Pool *pool, Words *key);

/* Starts afresh with the point and layout of table_save, and this much cash besides. */
void table_load(Table *table, const uint64_t *words, size_t length, Cents cash);

#endif
