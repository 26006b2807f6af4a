#include "bind/machine.h"

#include "rules/checklist.h"

static void *push_machine(void *self, size_t size) {
  return new_object(self, TYPE_MACHINE, size, MACHINE_ORIGINAL);
}

Store machine_store(lua_State *L) { return (Store){L, push_machine}; }

void push_machine_state(lua_State *L, int index, uint32_t state) {
  index = lua_absindex(L, index);
  lua_getiuservalue(L, index, MACHINE_STATES);
  lua_rawgeti(L, -1, state);
  lua_replace(L, -2);
  if (lua_getiuservalue(L, index, MACHINE_BOXES) == LUA_TTABLE) {
    lua_Integer count = 0;
    lua_newtable(L);
    for (uint32_t ticked = (uint32_t)lua_tointeger(L, -3); ticked; ticked &= ticked - 1) {
      lua_rawgeti(L, -2, __builtin_ctz(ticked) + 1);
      lua_rawseti(L, -2, ++count);
    }
    lua_replace(L, -3);
  }
  lua_pop(L, 1);
}

/* Pushes a list that is a field of argument 1, and returns its length. */
static int push_list(lua_State *L, const char *key, int limit) {
  lua_getfield(L, 1, key);
  lua_Integer length = luaL_len(L, -1);
  luaL_argcheck(L, length <= limit, 1, "not a checklist");
  return (int)length;
}

static uint32_t get_bits(lua_State *L, int place) {
  lua_geti(L, -1, place + 1);
  uint32_t bits = (uint32_t)lua_tointeger(L, -1);
  lua_pop(L, 1);
  return bits;
}

static void read_checklist(lua_State *L, Checklist *list) {
  int rolls = push_list(L, "ticks", POINTS * WAYS);
  for (int i = 0; i < rolls; i++) list->ticks[i / WAYS][i % WAYS] = get_bits(L, i);
  list->item_count = push_list(L, "items", CHECKLIST_LIMIT);
  for (int i = 0; i < list->item_count; i++) list->items[i] = get_bits(L, i);
  list->level_count = push_list(L, "levels", CHECKLIST_LIMIT);
  for (int i = 0; i < list->level_count; i++) {
    lua_geti(L, -1, i + 1);
    list->levels[i] = (Level){.items = (uint32_t)get_integer(L, -1, "items", 0),
                              .needed = (int)get_integer(L, -1, "needed", 0),
                              .rank = (int)get_integer(L, -1, "rank", 0),
                              .ends = get_flag(L, -1, "ends")};
    lua_pop(L, 1);
  }
}

/* core.checklist(description, line). If its boxes have no names, a state is how many are ticked. */
static int core_checklist(lua_State *L) {
  Checklist list = {.line = check_object(L, 2, TYPE_LINE, "line")};
  read_checklist(L, &list);
  uint32_t *ticked;
  Pool *scratch = push_scratch(L, SIZE_MAX);
  const Machine *machine = checklist_tabulate(scratch, machine_store(L), &list, &ticked);
  bool has_names = lua_getfield(L, 1, "boxes") == LUA_TTABLE;
  lua_setiuservalue(L, -2, MACHINE_BOXES);
  lua_createtable(L, (int)machine->states, 1);
  for (uint32_t state = 0; state < machine->states; state++) {
    lua_pushinteger(L, has_names ? ticked[state] : (uint32_t)__builtin_popcount(ticked[state]));
    lua_rawseti(L, -2, state);
  }
  lua_setiuservalue(L, -2, MACHINE_STATES);
  return 1;
}

/* core.price(machine, a list of pays by outcome) */
static int core_price(lua_State *L) {
  const Machine *machine = check_object(L, 1, TYPE_MACHINE, "machine");
  Ratio pays[OUTCOME_LIMIT] = {{0, 0}};
  for (int i = 0; i < OUTCOME_LIMIT && lua_geti(L, 2, i + 1) != LUA_TNIL; i++) {
    if (!to_ratio(L, -1, &pays[i])) fail_expected(L, "a pay", "at most 1000000000", -1);
    lua_pop(L, 1);
  }
  machine_price(machine_store(L), machine, pays);
  for (int slot = MACHINE_STATES; slot < MACHINE_ORIGINAL; slot++) {
    lua_getiuservalue(L, 1, slot);
    lua_setiuservalue(L, -2, slot);
  }
  keep_value(L, 1, MACHINE_ORIGINAL);
  return 1;
}

/* core.machine_bytes(machine): its actions and cells, for a variant's hash. */
static int core_machine_bytes(lua_State *L) {
  const Machine *machine = check_object(L, 1, TYPE_MACHINE, "machine");
  lua_pushlstring(L, (const char *)machine->actions, machine->action_count * sizeof(Action));
  lua_pushlstring(L, (const char *)machine->cells, machine_cell_count(machine) * sizeof(uint32_t));
  lua_concat(L, 2);
  return 1;
}

/* core.machine_states(machine): the values of its states, and the names of any boxes. */
static int core_machine_states(lua_State *L) {
  check_object(L, 1, TYPE_MACHINE, "machine");
  lua_getiuservalue(L, 1, MACHINE_STATES);
  lua_getiuservalue(L, 1, MACHINE_BOXES);
  return 2;
}

void open_machine(lua_State *L) {
  static const luaL_Reg FUNCTIONS[] = {{"checklist", core_checklist},
                                       {"price", core_price},
                                       {"machine_bytes", core_machine_bytes},
                                       {"machine_states", core_machine_states},
                                       {NULL, NULL}};
  set_functions(L, FUNCTIONS, PURE_NEVER);
  define_type(L, (TypeDefinition){.type = TYPE_MACHINE});
  export_limit(L, "outcomes", OUTCOME_LIMIT);
  export_limit(L, "roll_ends", ROLL_ENDS);
}
