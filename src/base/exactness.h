/* A fused multiply-add rounds once where a multiply and an add round twice. So that results are the
 * same on every processor, whatever flags it is built with, the core includes this through host.h.
 */
#ifndef CRAPS_BASE_EXACTNESS_H
#define CRAPS_BASE_EXACTNESS_H

#ifdef __clang__
#pragma STDC FP_CONTRACT OFF
#elif defined __FP_FAST_FMA
#pragma GCC optimize("fp-contract=off")
#endif

#endif
