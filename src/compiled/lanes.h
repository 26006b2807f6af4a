/* Plays eight sessions at a time, in vectors. The results are exactly those of
 * runner_play. */
#ifndef CRAPS_COMPILED_LANES_H
#define CRAPS_COMPILED_LANES_H

#include "compiled/runner.h"

/* False if so few sessions, the limits or what the strategy reads call for
 * runner_play. */
bool lanes_can_play(const Runner *r, int count);

/* Plays sessions `first` to `first + count - 1` of this seed, in no particular order. If
 * `is_portable`, it does without AVX2 even where there is that. */
void lanes_play(Runner *r, bool is_portable, uint64_t seed, int64_t first, int count,
                Walker *walkers);

#endif
