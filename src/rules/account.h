/* What remembering a strategy's answers has cost and saved. It decides only how fast a run is:
 * the result is the same whether or not the engine gives up remembering. */
#ifndef CRAPS_ACCOUNT_H
#define CRAPS_ACCOUNT_H

#include <stdbool.h>
#include <stdint.h>

typedef struct {
  int64_t planned;          /* sessions in all; 0 if remembering is the only way */
  double guessed_length;    /* of a session, until one has ended */
  double learning, calling; /* seconds in all, and within the strategy */
  double longest;           /* of one call, which the system may have paused */
  int64_t calls;
  int64_t sessions, rolls, misses; /* of the sessions finished through the automaton */
} Account;

Account account_open(int64_t planned, int64_t roll_limit);

void account_add_call(Account *account, double learning, double calling);

static inline void account_add_sessions(Account *account, int64_t sessions, int64_t rolls) {
  account->sessions += sessions, account->rolls += rolls, account->misses = account->calls;
}

/* True if the sessions so far would have taken longer to play directly. */
bool account_has_paid(const Account *account);

/* True if it has not paid, even on credit: a part of what the whole run would take directly. */
bool account_is_overdrawn(const Account *account);

#endif
