/* The methods and fields of `t`, free of Lua. The binding and the evaluator both read the lists
 * here, turn their own values into Arguments, and turn the Answer back. */
#ifndef CRAPS_RULES_METHODS_H
#define CRAPS_RULES_METHODS_H

#include "rules/moves.h"

/* What a method takes in one place. Those called MAYBE also take nil. */
typedef enum {
  TAKES_NOTHING,
  TAKES_NAME,           /* name: of a spot or a group */
  TAKES_MAYBE_NAME,     /* name, or NULL */
  TAKES_AMOUNT,         /* amount: 0 to BET_LIMIT */
  TAKES_MAYBE_AMOUNT,   /* amount, or NO_AMOUNT */
  TAKES_ANY_AMOUNT,     /* amount: 0 to BOTTOMLESS */
  TAKES_MAYBE_MULTIPLE, /* multiple, or { 0, 0 } */
  TAKES_CALL,           /* call: from true, false or "default" */
  TAKES_FACE,           /* face: 1 to 6 */
} Parameter;

enum { NO_AMOUNT = -1 };

typedef union {
  const Name *name;
  Cents amount;
  Ratio multiple;
  Call call;
  int face;
} Argument;

typedef enum {
  ANSWER_NIL,
  ANSWER_BOOLEAN,
  ANSWER_INTEGER,
  ANSWER_MONEY,        /* in cents */
  ANSWER_RANGE,        /* two amounts: `value`, and `refusal.limit` */
  ANSWER_LAST_ROLL,    /* table->last */
  ANSWER_REFUSED,      /* nil, message, code. It is in the turn, and an error if `strict` has it */
  ANSWER_WOULD_REFUSE, /* nil, message, code, with no effect */
  ANSWER_CLOSED,       /* false, message, code, with no effect */
  ANSWER_STATE,        /* the state of the bet on the spot `value` */
  ANSWER_BETS,         /* an iterator over table_list_bets of the first argument */
  ANSWER_SETTLED,      /* an iterator over table_list_results of the first argument */
  ANSWER_MISTAKE,      /* an error, which refusal_text words. Nothing has changed */
  ANSWER_UNLOADED,     /* nothing has changed: give the spot `value` its machine, and call again */
} AnswerKind;

typedef struct {
  AnswerKind kind;
  int64_t value;
  Refusal refusal;
} Answer;

/* Each method's name, and what it takes. `leave` is that of a strategy. */
#define TABLE_METHODS(X)                                                                           \
  X(bet, TAKES_NAME, TAKES_AMOUNT)                                                                 \
  X(ensure, TAKES_NAME, TAKES_AMOUNT)                                                              \
  X(press, TAKES_NAME, TAKES_MAYBE_AMOUNT)                                                         \
  X(take_down, TAKES_NAME, TAKES_NOTHING)                                                          \
  X(move, TAKES_NAME, TAKES_NAME)                                                                  \
  X(odds, TAKES_NAME, TAKES_MAYBE_MULTIPLE)                                                        \
  X(working, TAKES_NAME, TAKES_CALL)                                                               \
  X(leave, TAKES_NOTHING, TAKES_NOTHING)                                                           \
  X(amount, TAKES_NAME, TAKES_NOTHING)                                                             \
  X(fit, TAKES_NAME, TAKES_ANY_AMOUNT)                                                             \
  X(won, TAKES_NAME, TAKES_NOTHING)                                                                \
  X(lost, TAKES_NAME, TAKES_NOTHING)                                                               \
  X(count, TAKES_MAYBE_NAME, TAKES_NOTHING)                                                        \
  X(bets, TAKES_MAYBE_NAME, TAKES_NOTHING)                                                         \
  X(settled, TAKES_MAYBE_NAME, TAKES_NOTHING)                                                      \
  X(can_bet, TAKES_NAME, TAKES_MAYBE_AMOUNT)                                                       \
  X(is_working, TAKES_NAME, TAKES_NOTHING)                                                         \
  X(state, TAKES_NAME, TAKES_NOTHING)                                                              \
  X(unit, TAKES_NAME, TAKES_NOTHING)                                                               \
  X(limits, TAKES_NAME, TAKES_NOTHING)                                                             \
  X(odds_amount, TAKES_NAME, TAKES_MAYBE_MULTIPLE)                                                 \
  X(preview, TAKES_FACE, TAKES_FACE)

/* NULL if the house has no such name. It is a search, so keep what it finds. */
const Name *house_name(const House *house, const char *text, size_t length);

/* Every method notes in table->turn what it read, and each comparison that it made with cash. */
typedef Answer Method(Table *table, Argument first, Argument second);

#define DECLARE_METHOD(name, first, second) Method method_##name;
TABLE_METHODS(DECLARE_METHOD)

typedef enum {
  FIELD_BANKROLL,
  FIELD_WORTH,
  FIELD_POINT,
  FIELD_ROLLS,
  FIELD_SHOOTER,
  FIELD_NEW_SHOOTER,
  FIELD_SHOOTER_ROLLS,
  FIELD_SHOOTER_NET,
  FIELD_LAST,
  FIELD_RULES, /* from here on they are Lua values, which only the binding has */
  FIELD_SEATS,
  FIELD_NAME,
  TABLE_FIELDS,
} TableField;

extern const char *const FIELD_NAMES[TABLE_FIELDS + 1];

/* A field before FIELD_RULES. It notes the read in table->turn. */
Answer table_field(Table *table, TableField field);

/* A roll's fields, in the order of Reads. A point or an outcome of 0 is nil. */
extern const char *const ROLL_FIELDS[];
int roll_field(Roll roll, int field);

/* NULL for none. */
const char *outcome_name(int outcome);

/* One step of an iterator. `t:bets` gives the spot's name, the amount and the spot's number.
 * `t:settled` gives the spot's name, VERDICT_WORDS[verdict], the amount and the name of `to`. */
typedef struct {
  Cents amount;
  int16_t spot, to; /* NO_SPOT unless it moved */
  uint8_t verdict;
} Listed;

extern const char *const VERDICT_WORDS[VERDICT_PUSH + 1];

/* These fill `out`, which has room for up_count or settled_count, and return how many there are.
 * With no name they list every bet. */
int table_list_bets(const Table *table, const Name *name, Listed *out);
int table_list_results(const Table *table, const Name *name, Listed *out);

#endif
