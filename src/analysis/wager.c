#include "analysis/wager.h"

static double way_chance(const Problem *problem, int way) {
  const Dice *dice = problem->question->dice;
  return (double)dice_weight(dice, way) / (double)dice_total_weight(dice);
}

static int point_after(const Problem *problem, int point, int way) {
  return problem->question->house->line.steps[point][way].point;
}

/* A bit for this point, and for each that these dice can lead to from it. */
static unsigned points_from(const Problem *problem, int start) {
  unsigned points = 1U << start;
  for (int pass = 0; pass < POINTS; pass++) {
    for (int point = 0; point < POINTS; point++) {
      for (int way = 0; way < WAYS && points >> point & 1; way++)
        if (way_chance(problem, way) > 0) points |= 1U << point_after(problem, point, way);
    }
  }
  return points;
}

_Noreturn static void refuse(Host *host, const Spot *spot, const char *why) {
  host_fail(host, FAULT_ERROR, "the search cannot use '%s': %s. Leave it out of {bets}", spot->name,
            why);
}

static bool has_fee(const House *house, const Spot *spot) {
  return house->commission_up_front && house_commission(house, spot, house->chip) > 0;
}

static void check_spot(Host *host, const Spot *spot) {
  bool travels = spot->when == WHEN_NEVER;
  for (int number = 0; number < POINTS; number++) travels |= spot->travels[number] != NO_SPOT;
  if (spot_is_odds(spot)) refuse(host, spot, "odds come with their flat bet");
  if (travels) refuse(host, spot, "come bets travel, and so are up several at a time");
  if (spot->lock == LOCK_ALWAYS) refuse(host, spot, "it can never be taken down");
  if (spot->lock == LOCK_ONCE_SEEN) refuse(host, spot, "it is locked once it has seen a roll");
  if (spot->machine->states > 1) refuse(host, spot, "it remembers earlier rolls");
  if (spot->when == WHEN_NEW_SHOOTER || spot->when == WHEN_AFTER_SEVEN)
    refuse(host, spot, "whether it can be made depends on the last roll");
  if (spot->machine->pays_along && !spot->stays_up)
    refuse(host, spot, "it pays before it is decided, while its stake is still at risk");
}

static const Action *action_at(const Spot *spot, int point, int way) {
  return &spot->machine->actions[machine_row(spot->machine, 0, point)[way]];
}

/* Whether the table can be left bare with a point on. */
static bool can_end_on_a_point(const Problem *problem, const Wager *wager) {
  bool can = !wager->is_line;
  for (int point = 0; point < POINTS; point++) {
    for (int way = 0; way < WAYS && problem->points >> point & 1; way++)
      can |= point_after(problem, point, way) &&
             action_at(wager->spot, point, way)->verdict != VERDICT_STAY;
  }
  return can;
}

/* The point is of no account if it is off whenever the table is bare, if no bet cares about it, or
 * if those that need a come-out can always wait for one at no cost. Cash under the table's minimum
 * cannot wait: it is a bust. */
static bool point_matters(const Problem *problem) {
  const BestQuestion *question = problem->question;
  bool can_be_on = false;
  for (int i = 0; i < question->spot_count; i++)
    can_be_on |= can_end_on_a_point(problem, &problem->wagers[i]);
  if (!can_be_on) return false;
  bool can_wait = !question->rolls;
  for (int point = 0; point < POINTS; point++)
    if (problem->points >> point & 1) can_wait &= points_from(problem, point) & 1;
  for (int i = 0; i < question->spot_count; i++) {
    const Spot *spot = problem->wagers[i].spot;
    bool is_blind = spot->when == WHEN_ANY && spot->machine->rows_per_state == 1;
    if (question->is_line[i] ? !can_wait || spot->min < question->house->min : !is_blind)
      return true;
  }
  return false;
}

static void find_phases(Problem *problem) {
  problem->points = points_from(problem, 0);
  problem->phases = 1;
  if (!point_matters(problem)) return;
  for (int point = 1; point < POINTS; point++) {
    if (!(problem->points >> point & 1)) continue;
    problem->point_of[problem->phases] = point;
    problem->phase_of[point] = problem->phases++;
  }
  for (int phase = 0; phase < problem->phases; phase++) {
    for (int way = 0; way < WAYS; way++) {
      int next = point_after(problem, problem->point_of[phase], way);
      problem->turns[phase][problem->phase_of[next]] += way_chance(problem, way);
    }
  }
}

static void add_result(Pool *pool, Gamble *gamble, const Action *action, int phase, double chance) {
  size_t at = 0;
  while (at < gamble->count && gamble->items[at].action != action) at++;
  if (at == gamble->count) *ARRAY_PUSH(pool, *gamble) = (Result){.action = action};
  gamble->items[at].chance += chance;
  gamble->items[at].to[phase] += chance;
}

static Odds read_odds(const Problem *problem, const Spot *flat, int point) {
  if (flat->odds == NO_SPOT || !point) return (Odds){0};
  const Spot *spot = &problem->question->house->spots[flat->odds];
  Odds odds = {.pay = spot_first_pay(spot, point)};
  for (int way = 0; way < WAYS; way++) {
    Verdict verdict = action_at(spot, point, way)->verdict;
    double chance = way_chance(problem, way);
    if (verdict == VERDICT_LOSE) odds.loses += chance;
    if (verdict != VERDICT_WIN || chance == 0) continue;
    odds.wins += chance;
    odds.flat_win = action_at(flat, point, way);
  }
  return odds;
}

/* True if a line bet with odds fares alike on two points, as on the 4 and the 10 of fair dice, and
 * so needs only one search. Such a bet wins or loses with its odds; anything else rules it out. */
static bool are_twins(const Problem *problem, const Spot *flat, int one, int other) {
  const House *house = problem->question->house;
  Odds a = read_odds(problem, flat, one);
  Odds b = read_odds(problem, flat, other);
  if (!a.flat_win || a.flat_win != b.flat_win || a.wins != b.wins || a.loses != b.loses ||
      a.pay.num != b.pay.num || a.pay.den != b.pay.den)
    return false;
  const Spot *odds = &house->spots[flat->odds];
  for (int way = 0; way < WAYS; way++) {
    for (int i = 0; i < 2; i++) {
      Verdict verdict = action_at(odds, i ? one : other, way)->verdict;
      if (verdict == VERDICT_RETURN || verdict == VERDICT_PUSH) return false;
    }
  }
  Ratio x = house_odds_limit(house, odds, one);
  Ratio y = house_odds_limit(house, odds, other);
  return x.num == y.num && x.den == y.den;
}

static void number_stages(const Problem *problem, Wager *wager) {
  for (int point = 0; point < POINTS; point++) {
    if (!(problem->points >> point & 1)) continue;
    int stage = wager->is_line ? 0 : problem->phase_of[point];
    while (wager->is_line && stage < wager->stage_count &&
           !are_twins(problem, wager->spot, wager->stages[stage].point, point))
      stage++;
    wager->stage_of[point] = stage;
    if (stage == wager->stage_count) wager->stages[wager->stage_count++].point = point;
  }
}

static void read_stage(const Problem *problem, const Wager *wager, Stage *stage, Pool *pool) {
  for (int way = 0; way < WAYS; way++) {
    double chance = way_chance(problem, way);
    if (chance == 0) continue;
    const Action *action = action_at(wager->spot, stage->point, way);
    int next = point_after(problem, stage->point, way);
    bool stays = action->verdict == VERDICT_STAY;
    *(stays ? &stage->stays[wager->stage_of[next]] : &stage->ends) += chance;
    if (!stays || !wager->is_held)
      add_result(pool, &stage->roll, action, problem->phase_of[next], chance);
  }
  stage->odds = read_odds(problem, wager->spot, stage->point);
}

/* Gauss-Jordan elimination of the stages, with no subtraction. False if the bet may never end. */
static bool count_visits(Wager *wager) {
  enum { STAYS = 0, VISITS = POINTS, ENDS = 2 * POINTS, COLUMNS };
  double rows[POINTS][COLUMNS] = {{0}};
  int count = wager->stage_count;
  for (int i = 0; i < count; i++) {
    memcpy(rows[i] + STAYS, wager->stages[i].stays, sizeof wager->stages[i].stays);
    rows[i][VISITS + i] = 1;
    rows[i][ENDS] = wager->stages[i].ends;
  }
  for (int k = 0; k < count; k++) {
    rows[k][STAYS + k] = 0;
    double leaves = rows[k][ENDS];
    for (int j = 0; j < count; j++) leaves += rows[k][STAYS + j];
    if (leaves == 0) return false;
    for (int j = 0; j < COLUMNS; j++) rows[k][j] /= leaves;
    for (int i = 0; i < count; i++) {
      double share = rows[i][STAYS + k];
      rows[i][STAYS + k] = 0;
      for (int j = 0; j < COLUMNS; j++) rows[i][j] += share * rows[k][j];
    }
  }
  for (int i = 0; i < count; i++)
    memcpy(wager->stages[i].visits, rows[i] + VISITS, sizeof wager->stages[i].visits);
  return true;
}

static void find_decision(const Problem *problem, const Wager *wager, Stage *from, Pool *pool) {
  for (int i = 0; i < wager->stage_count; i++) {
    const Gamble *roll = &wager->stages[i].roll;
    for (size_t k = 0; k < roll->count && from->visits[i] > 0; k++) {
      const Result *result = &roll->items[k];
      for (int phase = 0; phase < problem->phases && result->action->verdict != VERDICT_STAY;
           phase++)
        add_result(pool, &from->decision, result->action, phase,
                   from->visits[i] * result->to[phase]);
    }
  }
}

static void model_wager(const Problem *problem, Wager *wager, Pool *pool) {
  const House *house = problem->question->house;
  const Spot *spot = wager->spot;
  /* To change such a bet wastes its commission. With time enough and no point to heed, nothing is
   * lost by holding it, since the worth stays as it is until the bet ends. */
  if (has_fee(house, spot) && (problem->question->rolls || problem->phases > 1))
    refuse(pool->host, spot,
           problem->question->rolls
               ? "its commission is paid up front, which it can model only with no limit on rolls"
               : "its commission is paid up front, and another of the bets depends on the point");
  wager->is_held = wager->is_line || has_fee(house, spot);
  unsigned points = wager->is_line ? 1 : when_points(spot->when, &house->line);
  for (int phase = 0; phase < problem->phases; phase++)
    wager->open |= (points >> problem->point_of[phase] & 1) << phase;
  number_stages(problem, wager);
  for (int i = 0; i < wager->stage_count; i++) read_stage(problem, wager, &wager->stages[i], pool);
  if (!count_visits(wager) && (wager->is_line || !spot->stays_up))
    refuse(pool->host, spot, "these dice may never decide it");
  for (int i = 0; i < wager->stage_count; i++)
    find_decision(problem, wager, &wager->stages[i], pool);
}

void problem_model(Problem *problem, const BestQuestion *question, Pool *pool) {
  *problem = (Problem){.question = question};
  problem->wagers = pool_resize(pool, NULL, (size_t)question->spot_count * sizeof(Wager));
  for (int i = 0; i < question->spot_count; i++) {
    problem->wagers[i].spot = &question->house->spots[question->spots[i]];
    problem->wagers[i].is_line = question->is_line[i];
    check_spot(pool->host, problem->wagers[i].spot);
  }
  find_phases(problem);
  for (int i = 0; i < question->spot_count; i++) model_wager(problem, &problem->wagers[i], pool);
}
