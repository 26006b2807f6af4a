/* What all of the Lua binding shares: the per-state context, userdata types, values and errors. */
#ifndef CRAPS_BIND_BIND_H
#define CRAPS_BIND_BIND_H

#include "evaluator/binding.h"
#include "rules/methods.h"

#include <lauxlib.h>
#include <lua.h>

#if LUA_VERSION_NUM < 504
#error "craps needs Lua 5.4 or later; these are the headers of an older Lua"
#endif

typedef enum {
  TYPE_DICE,
  TYPE_ROLL,
  TYPE_GAME,
  TYPE_TABLE,
  TYPE_RULES,
  TYPE_LINE,
  TYPE_MACHINE,
  TYPE_HOUSE,
  TYPE_SCRATCH,
  TYPE_RUN,
  TYPE_TALLY,
  TYPE_WORKERS,
  TYPES,
} Type;

enum { SAFE_SLOTS = 256 }; /* well above the number of functions that are allowed */

/* One for each Lua state, and the first upvalue of every function here. Its user values are the
 * metatables, by type, and then these. */
enum {
  CONTEXT_ROLLS = TYPES + 1, /* every roll that has been pushed */
  CONTEXT_EXPLAIN,           /* the function that words an unknown name */
  CONTEXT_RUNNING, /* a strategy's `t`, with its own metatable and index: see strategy_table.h */
  CONTEXT_RUNNING_METATABLE,
  CONTEXT_RUNNING_INDEX,
  CONTEXT_DICE, /* the module's own */
  CONTEXT_VALUES = CONTEXT_DICE
};
#define CONTEXT lua_upvalueindex(1)

typedef struct {
  const void *metatables[TYPES];
  unsigned reads;      /* the fields of rolls that have been read */
  const char *guessed; /* a field that was read from a roll that does not have it */
  void *running;       /* the `t` of the strategy that is running: see strategy_table.h */
  int shown_point;     /* in its index */
  struct {
    lua_CFunction function;
    Purity purity;
  } safe[SAFE_SLOTS];
} Context;

static inline Context *context_of(lua_State *L) { return lua_touserdata(L, CONTEXT); }

/* The register of C functions that a compiled strategy may call. Any other is PURE_NEVER. */
void allow_function(lua_State *L, lua_CFunction function, Purity purity);
Purity function_purity(lua_State *L, lua_CFunction function);

/* Pushes a function with the context as its upvalue. */
void push_function(lua_State *L, lua_CFunction function);

/* Sets these functions in the table on top. */
void set_functions(lua_State *L, const luaL_Reg *functions, Purity purity);

/* Defines a userdata type. If it has fields, `index` is its __index, with a second upvalue that
 * maps each name to a method or to a place in `fields`. Anything but `type` may be NULL. */
typedef struct {
  Type type;
  const char *const *fields;
  lua_CFunction index;
  const luaL_Reg *methods, *metamethods;
  Purity purity;
  lua_CFunction close; /* both __close and __gc */
} TypeDefinition;

void define_type(lua_State *L, TypeDefinition definition);

/* For an `index` function: pushes a method and returns -1, or returns the field's place. */
int find_field(lua_State *L, Type type);

/* Pushes a zeroed userdata. */
void *new_object(lua_State *L, Type type, size_t size, int user_values);
void *test_object(lua_State *L, int index, Type type);
void *check_object(lua_State *L, int index, Type type, const char *name);
void *check_self(lua_State *L, Type type);

/* Makes the value at `index` a user value of the userdata on top. */
void keep_value(lua_State *L, int index, int slot);

/* lua_error, but the compiler knows that it does not return. */
_Noreturn void raise_top(lua_State *L);

/* Errors give the caller's file and line. A format may hold terms, as for host_fail. */
_Noreturn void fail(lua_State *L, const char *format, ...) PRINTF_FORMAT(2);
_Noreturn void fail_expected(lua_State *L, const char *name, const char *wanted, int index);

/* The value at `index` is not a key of the table at `names`. */
_Noreturn void fail_unknown(lua_State *L, const char *what, int index, int names);

/* Raises the error on top, with where in play it came: 0 is a session or a roll that is not known.
 * What is raised is a Problem, so only the library's own Lua may be the caller. */
_Noreturn void fail_in_play(lua_State *L, int64_t session, int64_t roll, uint64_t seed);

/* For a message handler: keeps the stack for the next fail_in_play. */
void note_traceback(lua_State *L);

/* Whether an error is the library's own, and so already says all that it should. */
bool is_problem(lua_State *L, int index);

/* Pushes a value as an error message quotes it. */
const char *push_shown(lua_State *L, int index);

void check_no_more(lua_State *L, int count, const char *function);
int64_t check_whole(lua_State *L, int index, const char *name, int64_t low, int64_t high);
Cents check_money(lua_State *L, int index, const char *name, Cents limit);
void push_money(lua_State *L, Wide cents);

/* A number or a string such as "7:6". */
bool to_ratio(lua_State *L, int index, Ratio *ratio);

/* A multiple for odds, or NULL for nil. */
const Ratio *check_multiple(lua_State *L, int index, Ratio *ratio);

/* Fields of the table on top, for results. */
void set_integer(lua_State *L, const char *key, int64_t value);
void set_number(lua_State *L, const char *key, double value);
void set_flag(lua_State *L, const char *key, bool value);
void set_money(lua_State *L, const char *key, Wide cents);
void set_string(lua_State *L, const char *key, const char *value);

/* Pops a value onto the end of the list under it. */
void append(lua_State *L);

/* Pushes nil for 0. */
static inline void push_nonzero(lua_State *L, int value) {
  if (value)
    lua_pushinteger(L, value);
  else
    lua_pushnil(L);
}

/* Fields of tables that the library's own Lua code has checked. */
int64_t get_integer(lua_State *L, int index, const char *key, int64_t absent);
bool get_flag(lua_State *L, int index, const char *key);
int get_choice(lua_State *L, int index, const char *key, const char *absent,
               const char *const *choices);

/* A Host that raises Lua errors. Its `context` is the thread, which must be the running one. */
typedef struct {
  Host host;
  bool had_handler; /* for Ctrl-C, when last polled */
} LuaHost;

void open_host(LuaHost *host, lua_State *L);

/* Raises if Ctrl-C has come since the host last asked. */
void check_interrupt(LuaHost *host);

/* Pushes a pool, which is freed when the calling function ends in any way. */
Pool *push_scratch(lua_State *L, size_t limit);

/* Each adds its functions to the module on top. */
void open_errors(lua_State *L);
void open_limits(lua_State *L);
void open_host_functions(lua_State *L);
void open_values(lua_State *L);
void open_digest(lua_State *L);
void open_dice(lua_State *L);
void open_roll(lua_State *L);
void open_game(lua_State *L);
void open_bet(lua_State *L);
void open_house(lua_State *L);
void open_rules(lua_State *L);
void open_table(lua_State *L);
void open_tally(lua_State *L);
void open_products(lua_State *L);
void open_run(lua_State *L);
void open_evaluation(lua_State *L);
void open_edge(lua_State *L);
void open_best(lua_State *L);
void open_workers(lua_State *L);
void open_command(lua_State *L);

/* For those: set core.limits[name], and core[name] to a list of words. */
void export_limit(lua_State *L, const char *name, int64_t value);
void export_list(lua_State *L, const char *name, const char *const *words, int count);

/* roll.c */
void push_roll(lua_State *L, Roll roll);

/* The throw given from argument 2 on, or THROW_NONE if there is none. */
Throw check_throw(lua_State *L);

/* Pushes sum, a and b; a face that is not known is nil. */
int push_faces(lua_State *L, Throw thrown);

/* dice.c: pushes the dice at `index`, or for nil the module's own. */
Dice *push_dice(lua_State *L, int index);

/* house.c: the user values of a house. */
enum {
  HOUSE_SPOTS = 1, /* maps a spot's name to its number, counted from 1 */
  HOUSE_NAMES,     /* the same for every Name */
  HOUSE_GROUPS,    /* their description, which keeps their texts alive */
  HOUSE_NAME_LIST, /* their memory */
  HOUSE_LOADER,
  HOUSE_RULES,
  HOUSE_MACHINES,
};
extern const char *const WHEN_NAMES[];

/* Makes sure that a spot of the house at `index` has its machine, as do those that it leads to. */
void load_spot(lua_State *L, int index, int spot);

#endif
