/* The evaluator's state, and what its files offer each other. */
#ifndef CRAPS_EVALUATOR_STATE_H
#define CRAPS_EVALUATOR_STATE_H

#include "compiled/answer.h"
#include "evaluator/binding.h"
#include "evaluator/instruction.h"

/* Zeroed or not, its blocks are freed together. */
typedef struct Chunk Chunk;
typedef struct {
  Chunk *chunks; /* the newest first */
  char *next, *end;
  size_t size;
} Arena;

typedef struct {
  Closure *closure;
  Instruction *at;        /* the one being run */
  Value *function, *base; /* results go to the first; registers start at the second */
  int wanted;             /* results, or ALL */
  int extra;              /* arguments for `...`, which lie just under `base` */
  int builtins;           /* C functions that it is in the middle of, one inside the other */
  bool returns_to_c;
} Frame;

enum { ALL = -1 };

/* A place in the strategy's source. */
typedef struct {
  const String *file;
  int line;
} Site;

/* What a constant held before the strategy wrote to it. */
typedef struct {
  Cell *cell; /* an upvalue; or else */
  Map *map;
  Value key; /* nil for the map's metatable */
  Value old;
  Site site;
} Write;

/* How far a gauge can move, in steps, before the call would go another way. */
typedef struct {
  int64_t start, step;
  int64_t steps[2]; /* down and up */
} Leeway;

/* A string with an integer joined to it. */
typedef struct {
  const String *text;
  int64_t number;
  String *result;
} Joined;

/* A call of a library function on plain values, with its results. */
enum { RECALLED_VALUES = 4 };
typedef struct {
  Value call[RECALLED_VALUES], results[RECALLED_VALUES]; /* the function is first in `call` */
  int count, result_count;
} Recalled;

enum { RECALLED_CALLS = 128, JOINED_NAMES = 128, FUEL = 1 << 11 };

struct Evaluator {
  Binding binding;
  Host *host;
  Table *table;
  int stack_size;       /* in values; it grows by starting again */
  bool tries_orders[2]; /* in play, and when asked: each call is then made repeatable */
  bool is_probing;      /* see evaluator_probe */
  bool has_reshaped;
  int64_t horizon; /* for a probe: about the most rolls that a session has */
  int64_t repeats;
  Pool pool;

  /* All below is forgotten by evaluator_forget. */
  bool is_ready, is_early_lua;
  Arena lasting, passing; /* for constants and code; for the strategy's own values */
  String **buckets;
  size_t bucket_mask, strings, passing_text;
  ARRAY(char) text; /* scratch */
  Joined joined[JOINED_NAMES];
  Recalled *recalled; /* NULL until it is needed */
  Value events[EVENT_COUNT], type_names[LUA_NUMTYPES], letter_n;

  /* Constants. */
  Value strategy;
  Map *mirrors;    /* by address */
  Map *prototypes; /* by bytecode */
  ARRAY(Map *) maps;
  ARRAY(Cell *) cells;
  uint32_t anchors, passing_anchors;
  Map *shared_metatables[LUA_NUMTYPES];
  unsigned known_metatables; /* a bit for each of those */
  Map *own_metatables[2];    /* of `t`, and of rolls */
  Map *seat_members, *roll_members;
  Value *spot_names;
  const void *real_seat; /* the latest real `t` */
  Value rules, real_index, pairs, next, sorted_next, mixed_next, ipairs_next;

  /* The call. */
  Value *stack, *top, *stack_end; /* all from `top` on is free */
  Frame *frames, *frames_end;     /* the first is no function's */
  Frame *frame;
  Cell *open_cells; /* the highest first */
  ARRAY(Value *) to_close;
  ARRAY(Write) writes;
  int nesting; /* of the C stack */
  int fuel;    /* loops and calls until the next look at the host */
  int64_t refuellings;
  int protections;  /* pcalls under way */
  Value handler;    /* of the innermost, if it is an xpcall */
  Value error;      /* while is_throwing */
  bool is_throwing; /* the Lua error in flight is the strategy's own */
  bool in_callback; /* real Lua has called back, and that has not returned */
  bool is_tracking;
  Leeway leeways[GAUGES];

  /* Orders of keys. */
  uint32_t order, trial;           /* the try within this call, and ever */
  uint32_t tries;                  /* that the call needs; 0 if every order in it is known */
  uint32_t shuffles, combinations; /* the tables shuffled in this try, and their orders */
  Site order_site;
  uint64_t spending; /* a hash of the order in which cash was spent */
  Cents cash;        /* when that was last noted */
  int probe_refuellings;
  bool order_matters;
  bool has_run_next;
  bool names_pairs; /* some code reads a global called pairs or next */

  /* Memory. */
  Value memory;
  size_t tidy_at; /* the size at which its garbage is next dropped */
  Reply reply;
  Words kept, saved, distances, outcome, first_outcome;
  ARRAY(Value) objects;        /* of the memory, in the order in which they are saved */
  Table before, layout_before; /* to repeat a call: the table's own fields, and its arrays */
};

static inline lua_State *lua_of(const Evaluator *e) { return e->host->context; }

/* evaluator.c: for a probe, after a move on that bet or group. */
void note_spending(Evaluator *e, const void *name);

/* bytecode.c: reads the Lua function on top of the real stack. */
Prototype *read_bytecode(Evaluator *e);

/* heap.c */
void add_text(Evaluator *e, const char *text, size_t length);
void *arena_grow(Evaluator *e, Arena *arena, size_t size);

/* Not zeroed. */
static inline void *allocate(Evaluator *e, Arena *arena, size_t size) {
  size = (size + 7) & ~(size_t)7;
  if (size >= (size_t)(arena->end - arena->next)) return arena_grow(e, arena, size);
  arena->next += size;
  return arena->next - size;
}

/* Doubts a strategy that would take the evaluator over its limit. */
void check_room(Evaluator *e, size_t size);
size_t passing_size(const Evaluator *e);
void drop_passing_values(Evaluator *e);
String *new_string(Evaluator *e, const char *text, size_t length);
String *lasting_string(Evaluator *e, const char *text, size_t length);
Value lasting_word(Evaluator *e, const char *word);

/* map.c. Keys are as map_key gives them. */
Map *new_map(Evaluator *e, uint32_t array_size, uint32_t hash_size);
Map *new_lasting_map(Evaluator *e);
Value map_key(Evaluator *e, Value key);
Entry *map_search(const Map *map, Value key);
Entry *map_append(Evaluator *e, Map *map, Value key, Value value);
Value map_get(Evaluator *e, Map *map, Value key);
void map_set(Evaluator *e, Map *map, Value key, Value value);
void map_store(Map *map, Entry *entry, Value value);
void map_set_list(Evaluator *e, Map *map, uint32_t before, const Value *values, uint32_t count);
int64_t map_length(Evaluator *e, Map *map);

/* The key's entry, or NULL. */
static inline Entry *map_find(const Map *map, Value key) {
  uint64_t place = key.bits - 1;
  if (!map->entries) __builtin_unreachable(); /* not even an empty map's: the analyser must know */
  if (place < map->count && is_same(map->entries[place].key, key)) return &map->entries[place];
  return map_search(map, key);
}

/* A table of the strategy's own, with no metatable and no holes. */
static inline bool is_plain_list(Value value) {
  return value.tag == TAG_MAP && !value.map->object.anchor && !value.map->metatable &&
         value.map->length == value.map->integers;
}

static inline int64_t measure_list(Map *list) {
  list->is_measured = true;
  return list->length;
}

/* Which keys `next` gives last, and sorted: none, strings, or integers and then strings. */
typedef enum { SORT_NONE, SORT_STRINGS, SORT_MIXED, SORTINGS } Sorting;

/* order.c */
int64_t real_length_with_holes(Evaluator *e, Map *map);
bool has_mixed_keys(Evaluator *e, Map *map); /* both strings and integers */

/* Whether the running Lua is older than 5.4.3, by its making room for a key that is set to nil. */
bool is_early_lua(lua_State *L);

/* The entry after this key, or NULL at the end. */
const Entry *map_next(Evaluator *e, Map *map, Value key, Sorting sorting);

/* sorted.c */
typedef struct {
  const char *text; /* NULL for an integer */
  int64_t number;   /* that integer, or the length of the text */
} SortedKey;
int compare_sorted(SortedKey a, SortedKey b);
int mixed_next(lua_State *L);
int compare_bytes(const char *a, size_t a_length, const char *b, size_t b_length);

/* constants.c */
enum {
  ANCHOR_STRATEGY = 1,
  ANCHOR_HOUSE,
  ANCHOR_OWNER,
  ANCHOR_PASSING, /* a list of the iterators that real Lua has made for the strategy */
  ANCHOR_ATTEMPT,
  ANCHOR_TABLE_PROXY, /* metatables, see bridge.c */
  ANCHOR_OTHER_PROXY,
  FIXED_ANCHORS, /* constants follow */
};
void push_anchors(const Evaluator *e);
void push_anchor(const Evaluator *e, uint32_t anchor);
Value import(Evaluator *e, int index, const String *label);
void open_closure(Evaluator *e, Closure *closure);
const String *label_of_entry(Evaluator *e, const Map *map, Value key);
Value fetch_value(Evaluator *e, Map *map, Value key);
void fetch_all_entries(Evaluator *e, Map *map);
int64_t fetch_length(Evaluator *e, Map *map);
Map *metatable_of(Evaluator *e, Value value);

/* writes.c */
void note_write(Evaluator *e, Cell *cell, Map *map, Value key, Value old);
void check_writes(Evaluator *e);
void undo_writes(Evaluator *e);

/* bridge.c */
void open_bridge(Evaluator *e);

/* Pushes the real value, if there is one that is the same in every call. */
bool push_twin(Evaluator *e, Value value);

/* Pushes a real `t`, or the value's twin. */
void push_real(Evaluator *e, Value value);

/* Pushes a C function that has the module's context, and then the evaluator, as upvalues. */
void push_callback(Evaluator *e, lua_CFunction function, int more_upvalues);
static inline Evaluator *evaluator_of_callback(lua_State *L) {
  return lua_touserdata(L, lua_upvalueindex(2));
}

/* What real Lua hands back, at an absolute index. */
Value take_value(Evaluator *e, int index);

/* Has real Lua run the builtin at `arguments[-1]`. */
Native call_real;

/* The same, for a function with no state: an earlier call like this one gives the results. */
Native call_or_recall;

/* calls.c */
Site current_site(const Evaluator *e);
_Noreturn void doubt_at(Evaluator *e, Site site, const char *format, ...) PRINTF_FORMAT(3);
#define doubt(e, ...) doubt_at(e, current_site(e), __VA_ARGS__)
_Noreturn void throw_value(Evaluator *e, Value error);

_Noreturn void doubt_wording(Evaluator *e);
_Noreturn void doubt_order(Evaluator *e);
void open_calls(Evaluator *e);

/* Drops what a call that failed has left behind. */
void reset_call(Evaluator *e);

/* An error of Lua's own, such as arithmetic on nil. */
_Noreturn void throw_unworded(Evaluator *e);

/* The message, after the file and line of that level of calls, as `error` gives it. */
Value locate(Evaluator *e, Value message, int64_t level);
void refuel(Evaluator *e);
_Noreturn void outgrow_stack(Evaluator *e);

/* Some values above these may always be used without asking. */
enum { SPARE_VALUES = 16 };
static inline void reserve_values(Evaluator *e, const Value *from, int64_t count) {
  if (count > e->stack_end - from - SPARE_VALUES) outgrow_stack(e);
}

/* Puts __call metamethods before the arguments until a function is first; returns their number. */
int resolve_callable(Evaluator *e, Value *function, int count);

static inline int call_builtin(Evaluator *e, Value *function, int count) {
  Frame *frame = e->frame;
  frame->builtins++;
  e->top = function + 1 + count;
  count = function->builtin->call(e, function + 1, count);
  frame->builtins--;
  return count;
}

/* Calls with the `count` arguments after `function`. The results take their place. */
int call_function(Evaluator *e, Value *function, int count);
Value call_for_one(Evaluator *e, Value function, int count, const Value *arguments);

/* Like call_function, but returns -1 after an error, which is in `e->error`. */
int call_protected(Evaluator *e, Value *function, int count, Value handler);
void mark_to_close(Evaluator *e, Value *variable);
void close_cells(Evaluator *e, const Value *level);
void close_scope(Evaluator *e, const Value *level);

/* loop.c: runs a closure to its end, as call_function does. */
int run_closure(Evaluator *e, Value *function, int count);
Closure *new_closure(Evaluator *e, Prototype *prototype);

/* operators.c */
Value metamethod(Evaluator *e, Value value, Event event);
Value get_index(Evaluator *e, Value object, Value key);
void set_index(Evaluator *e, Value object, Value key, Value value);

/* On integers and floats; false if Lua would raise an error. */
bool calculate(Evaluator *e, Event event, Value x, Value y, Value *result);
bool numbers_are(Evaluator *e, Event event, Value x, Value y);

/* On any values; false unless both are numbers. For one operand, give it twice. */
bool calculate_any(Evaluator *e, Event event, Value x, Value y, Value *result);

/* Calls the metamethod. */
Value operate(Evaluator *e, Event event, Value x, Value y);
bool compare(Evaluator *e, Event event, Value x, Value y);
bool raw_equal(Evaluator *e, Value x, Value y);
Value length_of(Evaluator *e, Value value);
void concatenate(Evaluator *e, Value *first, int count);
Value to_text(Evaluator *e, Value value);
_Noreturn void doubt_address(Evaluator *e, Value value);
int lua_type_of(Value value);

/* tracking.c */
void begin_tracking(Evaluator *e, Cents step);
void finish_tracking(const Evaluator *e, Interval ranges[GAUGES]);
int64_t gauge_reading(const Table *table, Gauge gauge);
Value money_value(Cents amount);

/* A value that stands at `reading` now, and moves with the gauge. */
Value gauged_value(Evaluator *e, Gauge gauge, int64_t reading);

/* False unless the value is just that, and its gauge has not been pinned. */
bool is_gauged(const Evaluator *e, Value value, Gauge *gauge, int64_t *reading);
Value pin_tracked(Evaluator *e, const Tracked *tracked);
bool calculate_tracked(Evaluator *e, Event event, Value x, Value y, Value *result);
bool compare_tracked(Evaluator *e, Event event, Value x, Value y);
Value round_number(Evaluator *e, Value value, bool upward);
bool is_always_integer(Value value);

/* The plain value. The answer then holds only where that would be the same. */
static inline Value pin(Evaluator *e, Value value) {
  return value.tag == TAG_TRACKED ? pin_tracked(e, value.tracked) : value;
}

/* library.c: sets `call` and `variant` for the C function at `index`. */
void identify_builtin(Evaluator *e, int index, Builtin *builtin);
void open_library(Evaluator *e);
Value pack_values(Evaluator *e, const Value *values, int count);

/* Leaves one result. */
static inline int give(Value *arguments, Value result) {
  assign(&arguments[-1], result);
  return 1;
}

/* shortcuts.c */
Native call_abs, call_round, call_extreme, call_insert, call_remove, call_unpack, call_sort;

/* seat.c */
void open_seat(Evaluator *e);
Value roll_value(Roll roll);
Roll roll_of(Value value);
Value read_field(Evaluator *e, int field);
Value index_seat(Evaluator *e, Value key);
Value index_roll(Evaluator *e, Value value, Value key);

/* memory.c */
void save_memory(Evaluator *e, Words *out);
void load_memory(Evaluator *e, const uint64_t *words, size_t length);
void push_memory(Evaluator *e);

#endif
