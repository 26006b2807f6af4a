#include "analysis/best_card.h"

#include "analysis/policy.h"

#include <stdlib.h>

/* Cards are drawn up in several ways, and the one with the best chance is kept. A row's stake is so
 * many percent of the way up those that the best play makes in its range, or the greatest of all.
 */
enum { GREATEST = -1 };
static const int PERCENTILES[] = {GREATEST, 50, 80};

/* A card that takes longer than this to evaluate has stakes too small to be worth keeping. */
#define PATIENCE 3e8

typedef struct {
  const Best *best;
  Choice *choices; /* by worth: the card's */
  double *chances;
  Choice *sorted; /* scratch */
} Draft;

/* The choice that a row comes to at one worth. */
static Choice cut_down(const Problem *problem, Choice choice, int worth) {
  if (choice.wager < 0) return choice;
  const Stake *stakes = problem->wagers[choice.wager].stakes;
  int low = -1;
  while (low < choice.stake) {
    int middle = (low + choice.stake + 1) / 2;
    if (stakes[middle].cost <= worth && worth < stakes[middle].end)
      low = middle;
    else
      choice.stake = middle - 1;
  }
  return low >= 0 && choice_can_gain(problem, choice, 0) ? choice : (Choice){LEAVE, 0};
}

static int compare_choices(const void *a, const void *b) {
  const Choice *one = a;
  const Choice *other = b;
  return one->wager != other->wager ? one->wager - other->wager : one->stake - other->stake;
}

/* With the bet that the best play makes most often in the range. */
static Choice usual_choice(const Draft *draft, int from, int to, int percentile) {
  Choice *sorted = draft->sorted;
  int count = to - from + 1;
  memcpy(sorted, best_choices(draft->best, 1) + from, (size_t)count * sizeof *sorted);
  qsort(sorted, (size_t)count, sizeof *sorted, compare_choices);
  Choice usual = {LEAVE, 0};
  for (int first = 0, end = 0, longest = 0; first < count; first = end) {
    while (end < count && sorted[end].wager == sorted[first].wager) end++;
    if (sorted[first].wager < 0 || end - first <= longest) continue;
    longest = end - first;
    usual = sorted[first + (int64_t)longest * most(percentile, 0) / 100];
    if (percentile == GREATEST)
      usual.stake = draft->best->problem.wagers[usual.wager].stake_count - 1;
  }
  return usual;
}

/* A card takes odds if the best play does on most of its points. */
static OddsRule usual_odds(const Best *best) {
  const Problem *problem = &best->problem;
  int votes = 0;
  for (int worth = 0; worth < problem->size; worth++) {
    Choice choice = best_choices(best, 1)[worth];
    const Wager *wager = &problem->wagers[most(choice.wager, 0)];
    for (int i = 0; choice.wager >= 0 && i < wager->stage_count; i++) {
      const Odds *odds = &wager->stages[i].odds;
      if (odds->most)
        votes +=
            odds_choose(problem, wager, odds, ODDS_BEST, best->chances, choice.stake, worth).steps
                ? 1
                : -1;
    }
    host_tick(best->pool->host, 100);
  }
  return votes > 0 ? ODDS_MOST : ODDS_NONE;
}

static Card draw_up(const Draft *draft, int percentile) {
  const Problem *problem = &draft->best->problem;
  Cents width = problem_round_part(problem, CARD_ROWS);
  Card card = {0};
  for (CardRow row = {.to = -1}; row.to + 1 < problem->size;) {
    row.from = ++row.to;
    Cents end = (worth_amount(problem, row.from) / width + 1) * width;
    while (row.to + 1 < problem->size && worth_amount(problem, row.to + 1) < end) row.to++;
    row.choice = usual_choice(draft, row.from, row.to, percentile);
    for (int worth = row.from; worth <= row.to; worth++)
      draft->choices[worth] = cut_down(problem, row.choice, worth);
    while (row.from <= row.to && draft->choices[row.from].wager < 0) row.from++;
    if (row.from > row.to) continue;
    if (card.count && !compare_choices(&card.rows[card.count - 1].choice, &row.choice))
      card.rows[card.count - 1].to = row.to;
    else
      card.rows[card.count++] = row;
  }
  return card;
}

Card best_card(const Best *best) {
  const Problem *problem = &best->problem;
  Card kept = {0};
  if (problem->question->rolls || problem->phases > 1) return kept;
  size_t count = state_count(problem);
  Draft draft = {best, pool_resize(best->pool, NULL, count * sizeof(Choice)),
                 pool_resize(best->pool, NULL, count * sizeof(double)),
                 pool_resize(best->pool, NULL, count * sizeof(Choice))};
  OddsRule odds = usual_odds(best);
  for (size_t i = 0; i < sizeof PERCENTILES / sizeof *PERCENTILES; i++) {
    Card card = draw_up(&draft, PERCENTILES[i]);
    card.odds = odds;
    memcpy(draft.chances, best->chances, count * sizeof(double));
    Policy policy = {draft.choices, odds, best->chances};
    if (!policy_evaluate(problem, policy, PATIENCE, draft.chances, best->pool)) continue;
    card.chance = draft.chances[problem->start];
    if (is_better(card.chance, kept.chance)) kept = card;
  }
  return kept;
}
