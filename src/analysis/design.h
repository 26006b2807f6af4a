/* Tries every table of pays for one bet. Its profit is linear in its pays, so each table's edge and
 * standard deviation follow from a few means that are worked out beforehand. */
#ifndef CRAPS_ANALYSIS_DESIGN_H
#define CRAPS_ANALYSIS_DESIGN_H

#include "base/host.h"

/* The most tables in one search: a few seconds' work. */
enum { DESIGN_LIMIT = 1000000000 };

/* A tier is the outcomes that share one pay. Its choices ascend, and each is less than the last of
 * the next tier, so that every table that is begun can be finished. */
typedef struct {
  const double *choices;
  uint32_t count;
} Tier;

typedef struct {
  double low, high;
} Range;

/* The profit is the sum over terms of a pay times a count. There is a term for each tier, lowest
 * first, and a last one whose pay is 1, for all that is not chosen. */
typedef struct {
  const Tier *tiers;
  size_t tier_count;
  const double *means;       /* of each term's count */
  const double *products;    /* at [i * (tier_count + 1) + j], the mean of two counts' product */
  const double *edges, *sds; /* or NULL; in place of those two, by choice of the only tier */
  Range edge, sd;
  size_t top;
} DesignQuestion;

typedef struct {
  double edge, variance;
  int64_t number;   /* in the order of the search */
  uint32_t *chosen; /* by tier: a place among its choices */
} PayTable;

typedef struct {
  int64_t count;
  ARRAY(PayTable) best;  /* nearest to the middle of the edge's range first */
  PayTable below, above; /* the nearest outside that range; `number` is 0 if there is none */
  Range variances;       /* of the tables whose edge fits; low > high if there are none */
} DesignAnswer;

DesignAnswer design_search(const DesignQuestion *question, Pool *pool);

#endif
