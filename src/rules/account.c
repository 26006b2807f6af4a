#include "rules/account.h"

#include <math.h>

/* Seconds: what no user will notice, and the table's part in a direct roll. */
#define GRACE 0.01
#define TABLE_ROLL 25e-9

/* How much the guard slows a call, and what learning costs in all for each second that is timed. */
#define HOOK_SLOWDOWN 4.0
#define OVERHEAD 1.3

Account account_open(int64_t planned, int64_t roll_limit) {
  return (Account){.planned = planned,
                   .guessed_length = roll_limit == INT64_MAX ? 100 : (double)roll_limit};
}

void account_add_call(Account *account, double learning, double calling) {
  account->learning += learning, account->calling += calling, account->calls++;
  account->longest = fmax(account->longest, learning);
}

static bool is_covered(const Account *account, double rolls) {
  double call = account->calling / HOOK_SLOWDOWN / fmax((double)account->calls, 1);
  double cost = OVERHEAD * (account->learning - account->longest);
  return !account->planned || cost <= GRACE + (TABLE_ROLL + call) * rolls;
}

bool account_has_paid(const Account *account) {
  return is_covered(account, (double)(account->rolls - account->misses));
}

/* The more often answers have served again, the more credit there is. */
bool account_is_overdrawn(const Account *account) {
  double rolls = (double)account->rolls;
  double hits = fmax(rolls - (double)account->misses, 0);
  double length = account->sessions ? rolls / (double)account->sessions : account->guessed_length;
  double credit = 0.06 + 0.2 * hits / fmax(rolls, 1);
  return !is_covered(account, hits + credit * length * (double)account->planned);
}
