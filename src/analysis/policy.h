/* The chance that a policy reaches the goal, with no limit on rolls: a sparse linear system. */
#ifndef CRAPS_ANALYSIS_POLICY_H
#define CRAPS_ANALYSIS_POLICY_H

#include "analysis/bellman.h"

/* It must not be able to go round in a circle for ever. */
typedef struct {
  const Choice *choices; /* by state */
  OddsRule odds;
  const double *guide; /* the chances by which odds are judged */
} Policy;

/* `chances` comes as a guess, and may be the policy's guide. Gives up, and returns false, after
 * following about `patience` transitions, each of which takes a nanosecond or so. */
bool policy_evaluate(const Problem *problem, Policy policy, double patience, double *chances,
                     Pool *pool);

#endif
