/* A tally as text, for results and for workers. Users keep this text: a change needs a new
 * version, and a reader for the old one. */
#ifndef CRAPS_SIM_TALLY_TEXT_H
#define CRAPS_SIM_TALLY_TEXT_H

#include "sim/tally.h"

typedef ARRAY(char) Text;

/* Appends to `text`, which belongs to the tally's pool. */
void tally_write(Tally *tally, Text *text);

/* Fills an empty tally, or fails with the reason. */
void tally_read(Tally *tally, const char *text, size_t length);

#endif
