/* Bounds on the best play that follow from what its bets lose on average. */
#ifndef CRAPS_ANALYSIS_CEILING_H
#define CRAPS_ANALYSIS_CEILING_H

#include "analysis/stakes.h"

/* No play with these bets, at any stakes and any number at once, is more likely to reach the goal.
 * Negative if a bet favours the player. */
double goal_ceiling(const Problem *problem, Host *host);

/* The least mean loss, in cents, of any choice of a bet that is searched, with any odds. */
double least_loss(const Problem *problem);

#endif
