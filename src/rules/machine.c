#include "rules/machine.h"

#include "base/fraction.h"

#include <string.h>

bool machine_can_arise(const Machine *machine, uint32_t state, int point) {
  if (state >= machine->states) return false;
  const uint32_t *row = machine_row(machine, state, point);
  for (int way = 0; way < WAYS; way++)
    if (row[way]) return true;
  return false;
}

static size_t size_with_actions(const Machine *machine) {
  return sizeof *machine + machine->action_count * sizeof(Action);
}

Machine *machine_allocate(Store store, const Machine *shape, uint32_t **cells) {
  size_t size = size_with_actions(shape) + machine_cell_count(shape) * sizeof **cells;
  Machine *machine = memcpy(store.allocate(store.self, size), shape, sizeof *shape);
  machine->cells = *cells = (uint32_t *)(machine->actions + machine->action_count);
  return machine;
}

void machine_separate_points(Machine *shape, const Line *line) {
  shape->rows_per_state = 0;
  for (int point = 0; point < POINTS; point++)
    if (line_has_point(line, point)) shape->row_of_point[point] = (uint8_t)shape->rows_per_state++;
}

static void summarise_pays(Machine *machine) {
  const Action *first = NULL;
  machine->has_one_pay = true;
  machine->pays_along = false;
  machine->win_unit = machine->loss_unit = 1;
  for (const Action *a = machine->actions; a < machine->actions + machine->action_count; a++) {
    if (a->verdict == VERDICT_LOSE)
      machine->loss_unit = common_multiple(machine->loss_unit, a->pay.den);
    if (!verdict_pays(a->verdict)) continue;
    machine->win_unit = common_multiple(machine->win_unit, a->pay.den);
    if (!first) first = a;
    machine->pays_along |= a->verdict == VERDICT_PAY;
    machine->has_one_pay &= a->pay.num == first->pay.num && a->pay.den == first->pay.den;
  }
  machine->has_one_pay &= first != NULL;
}

static uint32_t first_win(const Machine *machine, int point) {
  const uint32_t *row = machine_row(machine, 0, point);
  for (int way = 0; way < WAYS; way++)
    if (machine->actions[row[way]].verdict == VERDICT_WIN) return row[way];
  return 0;
}

void machine_summarise(Machine *machine) {
  summarise_pays(machine);
  for (int point = 0; point < POINTS; point++)
    machine->first_win[point] = first_win(machine, point);
}

Machine *machine_price(Store store, const Machine *machine, const Ratio *pays) {
  size_t size = size_with_actions(machine);
  Machine *priced = memcpy(store.allocate(store.self, size), machine, size);
  for (Action *a = priced->actions; a < priced->actions + priced->action_count; a++) {
    if (!verdict_pays(a->verdict)) continue;
    if (pays[a->outcome].num)
      a->pay = pays[a->outcome];
    else if (a->verdict == VERDICT_WIN)
      *a = (Action){.pay = {1, 1}, .verdict = VERDICT_LOSE};
    else
      *a = (Action){.next = a->next, .verdict = VERDICT_STAY};
  }
  machine_summarise(priced);
  return priced;
}
