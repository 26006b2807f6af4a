/* One player's place at a table: the layout, and how a roll settles it. */
#ifndef CRAPS_TABLE_H
#define CRAPS_TABLE_H

#include "base/intern.h"
#include "rules/house.h"
#include "rules/refusal.h"

typedef enum { CALL_DEFAULT, CALL_ON, CALL_OFF } Call;

typedef struct {
  Cents amount; /* 0 for no bet, and then the rest is 0 too */
  uint16_t state;
  uint8_t call;
  bool locked; /* a LOCK_ONCE_SEEN bet that has seen a roll */
} Bet;

/* What the last roll did to one bet. */
typedef struct {
  Cents stake, profit; /* a loss is negative */
  uint32_t next;
  uint16_t spot;
  uint8_t verdict;
} Settlement;

/* What happened since the strategy was called. The compiled engine learns from this for which
 * other amounts of cash the call would have gone the same way. */
typedef struct {
  unsigned reads;
  Cents spare;       /* with this much less cash, all that was affordable still is */
  Cents shortfall;   /* with this much more, something else becomes affordable */
  Cents lowest_cash; /* after any move */
  bool left;
  unsigned refused;                /* a bit for each code */
  Refusal refusals[REFUSAL_CODES]; /* the first of each code in `refused` */
} Turn;

typedef struct {
  const House *house;
  Cents cash, staked;
  Cents wagered; /* since the owner last cleared it */
  int point;
  int64_t rolls, shooter, shooter_rolls;
  Cents shooter_start; /* worth when the dice changed hands */
  Roll last;
  Turn turn;
  int up_count, settled_count;
  Bet *bets;            /* by spot */
  uint16_t *up;         /* the spots that hold a bet, in order */
  Settlement *settled;  /* by the last roll */
  Settlement *settling; /* scratch, so that a roll that fails changes nothing */
  Bet *saved;           /* scratch, to undo a refused move */
} Table;

/* A table's arrays live in zeroed memory of this size, aligned for Cents. */
size_t table_storage_size(const House *house);
void table_open(Table *table, const House *house, void *storage, Cents bankroll);
void table_reset(Table *table, Cents bankroll);

static inline Cents table_worth(const Table *table) { return table->cash + table->staked; }

static inline bool table_has_new_shooter(const Table *table) {
  return !table->rolls || roll_is_seven_out(table->last);
}

static inline void table_begin_turn(Table *table) {
  Turn *turn = &table->turn;
  turn->reads = turn->refused = 0, turn->left = false;
  turn->spare = turn->shortfall = 2 * MONEY_LIMIT, turn->lowest_cash = table->cash;
}

/* Moves money between the cash and a spot, with no questions asked. */
void table_put(Table *table, int spot, Cents amount);

/* Settles every bet, lets bets travel, then moves the point. If it fails, nothing has changed. */
void table_roll(Table *table, Throw thrown, Host *host);

/* What the last roll did to a spot, or NULL. */
const Settlement *table_settlement(const Table *table, int spot);

/* Takes down the bets that stay up, so that the rest can be rolled to a decision. */
void table_begin_run_out(Table *table);

/* True if two ways to throw one sum can settle this layout differently. */
bool table_sees_faces(const Table *table);

/* Appends the point and the layout to a key. */
void table_save(const Table *table, Pool *pool, Words *key);

/* Starts afresh with the point and layout of table_save, and this much cash besides. */
void table_load(Table *table, const uint64_t *words, size_t length, Cents cash);

#endif
