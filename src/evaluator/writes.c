/* Writes to constants. They reach only the mirrors, and are logged: a call that has put everything
 * back by its end has had no side effect. */
#include "evaluator/state.h"

void note_write(Evaluator *e, Cell *cell, Map *map, Value key, Value old) {
  check_room(e, e->writes.count * sizeof(Write));
  *ARRAY_PUSH(&e->pool, e->writes) = (Write){cell, map, key, old, current_site(e)};
}

static Value written(const Write *write) {
  if (write->cell) return write->cell->value;
  if (write->key.tag) return map_find(write->map, write->key)->value;
  return write->map->metatable ? map_value(write->map->metatable) : NIL;
}

static void put_back(const Write *write) {
  if (write->cell)
    write->cell->value = write->old;
  else if (write->key.tag)
    map_store(write->map, map_find(write->map, write->key), write->old);
  else
    write->map->metatable = write->old.map;
}

void undo_writes(Evaluator *e) {
  for (size_t i = e->writes.count; i-- > 0;) put_back(&e->writes.items[i]);
  e->writes.count = 0;
}

void check_writes(Evaluator *e) {
  const Write *writes = e->writes.items;
  size_t count = e->writes.count;
  Value *last = allocate(e, &e->passing, count * sizeof *last);
  for (size_t i = 0; i < count; i++) last[i] = pin(e, written(&writes[i]));
  undo_writes(e);
  for (size_t i = 0; i < count && !e->is_probing; i++) {
    const Write *write = &writes[i];
    if (is_same(last[i], written(write))) continue;
    const String *label =
        write->cell ? write->cell->object.label : label_of_entry(e, write->map, write->key);
    bool is_global = write->map && write->map->is_globals;
    doubt_at(e, write->site, "the strategy changes %s; %s in its memory argument", label->text,
             is_global ? "make it local, or keep it" : "keep what changes");
  }
}
