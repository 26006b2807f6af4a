#include "sim/details.h"

int details_of_call(const Table *table, BetLine *lines) {
  for (int i = 0; i < table->turn.fee_count; i++) {
    Fee fee = table->fees[i];
    lines[i] = (BetLine){fee.spot, fee.amount, -fee.amount};
  }
  return table->turn.fee_count;
}

int details_of_roll(const Table *table, BetLine *lines) {
  int count = 0;
  for (const Settlement *s = table->settled; s < table->settled + table->settled_count; s++) {
    Cents wagered = verdict_decides(s->verdict) ? s->stake : 0;
    if (wagered || s->profit) lines[count++] = (BetLine){s->spot, wagered, s->profit};
  }
  return count;
}

HandSums *hands_at(Pool *pool, Hands *hands, size_t rolls) {
  ARRAY_RESERVE(pool, *hands, rolls + 1);
  while (hands->count <= rolls) hands->items[hands->count++] = (HandSums){0};
  return &hands->items[rolls];
}

void details_clear(Details *details, const House *house) {
  for (int spot = 0; spot < house->spot_count; spot++) details->bets[spot] = (BetSums){0};
  details->hands.count = 0;
  details->drawdowns.count = 0;
}
