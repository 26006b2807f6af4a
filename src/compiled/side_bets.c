#include "compiled/side_bets.h"

void side_bets_adopt(SideBets *side, const Table *table) {
  for (int i = 0; i < table->up_count && side->count < SIDE_BETS; i++) {
    const Spot *spot = &table->house->spots[table->up[i]];
    bool is_new = spot->lock == LOCK_ONCE_SEEN && spot->machine->states > 1;
    for (int known = 0; known < side->count; known++) is_new &= side->spots[known] != table->up[i];
    if (is_new) side->spots[side->count++] = table->up[i];
  }
}

SideLayout side_bets_layout(const SideBets *side, const Table *table) {
  SideLayout layout = {.point = (uint8_t)table->point};
  for (int i = 0; i < side->count; i++)
    if (table->bets[side->spots[i]].amount && table_is_working(table, side->spots[i]))
      layout.working |= 1U << i;
  return layout;
}

Progress side_bets_read(const SideBets *side, const Table *table) {
  Progress progress = {{0}};
  for (int i = 0; i < side->count; i++) progress.states[i] = table->bets[side->spots[i]].state;
  return progress;
}

void side_bets_write(const SideBets *side, Table *table, Progress progress) {
  for (int i = 0; i < side->count; i++) {
    Bet *bet = &table->bets[side->spots[i]];
    if (bet->amount) bet->state = progress.states[i];
  }
}

int side_bets_roll(const SideBets *side, const House *house, SideLayout layout, int way,
                   Progress *after) {
  int lost = 0;
  *after = side->progress;
  for (unsigned working = layout.working; working; working &= working - 1) {
    int i = __builtin_ctz(working);
    const Machine *machine = house->spots[side->spots[i]].machine;
    const uint32_t *row = machine_row(machine, side->progress.states[i], layout.point);
    const Action *action = &machine->actions[row[way]];
    bool loses = (action->verdict == VERDICT_LOSE) & (action->pay.num == action->pay.den);
    if (!loses & (action->verdict != VERDICT_STAY)) return SIDE_EVENT;
    after->states[i] = (uint16_t)(action->next * !loses);
    lost |= loses << i;
  }
  return lost;
}
