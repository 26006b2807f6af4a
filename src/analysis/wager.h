/* The bets that the search for the best play may make, as gambles. Every chance and pay in them is
 * read from the house's own tables, so nothing here knows one bet from another. */
#ifndef CRAPS_ANALYSIS_WAGER_H
#define CRAPS_ANALYSIS_WAGER_H

#include "rules/house.h"

typedef enum { OBJECTIVE_GOAL, OBJECTIVE_LAST, OBJECTIVE_AHEAD, OBJECTIVES } Objective;

typedef struct {
  const House *house;
  const Dice *dice;
  int spots[SPOT_LIMIT]; /* in a tie, the earlier is preferred */
  bool is_line[SPOT_LIMIT];
  int spot_count;
  Objective objective;
  Cents bankroll, win_goal, step;
  int64_t rolls; /* 0 for no limit */
} BestQuestion;

/* The throws that do one thing to a bet. */
typedef struct {
  const Action *action;
  double chance;
  double to[POINTS]; /* that chance, by the phase that follows */
} Result;

typedef ARRAY(Result) Gamble;

/* The odds behind a line bet on one point. Amounts of odds are counted in steps. */
typedef struct {
  const Action *flat_win; /* NULL where there are no odds that can win */
  Ratio pay;
  double wins, loses; /* the chances, on one roll */
  int least;
  int *most;  /* by the flat bet's stake; NULL if no stake takes any */
  int *gains; /* by amount, as if there were no `max_pay`; at most the problem's size */
} Odds;

/* A bet that is up while the table has some point. */
typedef struct {
  int point;
  Gamble roll;           /* the next roll; for a held bet, only the throws that end it */
  Gamble decision;       /* all rolls until it ends, with no odds */
  double stays[POINTS];  /* by stage: the chance that the next roll leaves it there */
  double visits[POINTS]; /* by stage: the mean number of rolls there, until it ends */
  double ends;           /* the chance that the next roll ends it */
  Odds odds;
} Stage;

/* A stake is searched at every worth from `cost` to just under `end`. From there on, a smaller
 * stake already wins all that is needed. */
typedef struct {
  int cost, end;
  size_t cell; /* the pairs of a stake and a worth that come before its own */
} Stake;

typedef struct {
  const Spot *spot;
  bool is_line;
  bool is_held;  /* it stays as it is until it ends; any other has a stage for each phase */
  unsigned open; /* a bit for each phase in which it can be made */
  int stage_count, stage_of[POINTS];
  Stage stages[POINTS];
  Cents least; /* stake number i is this and i steps */
  int stake_count;
  Stake *stakes;
  size_t cells;
} Wager;

/* A state is a worth and a phase. The phases are the points that can come, with the come-out first;
 * or there is only one, where the point makes no difference to what can be achieved.
 * A worth is a whole number of units: w stands for `spare` + w * `unit` cents. */
typedef struct {
  const BestQuestion *question;
  Wager *wagers; /* as the question's spots */
  unsigned points;
  int phases, phase_of[POINTS], point_of[POINTS];
  double turns[POINTS][POINTS]; /* the chance that a roll leads from one phase to another */
  Cents unit, spare;
  Cents top;           /* the goal; or a worth with which the objective is all but sure */
  bool is_top_a_guess; /* and not a worth that more money could never improve on */
  int size;            /* the worths with a choice to make. A greater one counts as `size` itself */
  int start, step;
  int waits_from; /* with less, a bare table is a bust */
} Problem;

/* Fills in all that does not depend on money. Fails, naming it, for a bet that has no such model.
 */
void problem_model(Problem *problem, const BestQuestion *question, Pool *pool);

/* The commission that is paid on making this bet. */
static inline Cents wager_fee(const House *house, const Wager *wager, Cents stake) {
  return house->commission_up_front ? house_commission(house, wager->spot, stake) : 0;
}

static inline Cents wager_profit(const House *house, const Wager *wager, const Action *action,
                                 Cents stake) {
  return house_profit(house, wager->spot, action, stake) - wager_fee(house, wager, stake);
}

/* What follows a choice of this bet in this phase, odds aside. `is_last`: the run-out is next. */
static inline const Gamble *wager_gamble(const Problem *problem, const Wager *wager, int phase,
                                         bool is_last) {
  const Stage *stage = &wager->stages[phase];
  bool is_repeated = !problem->question->rolls && problem->phases == 1;
  bool runs_out = is_last && !wager->spot->stays_up;
  return wager->is_held || is_repeated || runs_out ? &stage->decision : &stage->roll;
}

#endif
