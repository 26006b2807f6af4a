/* The evaluator's values: Lua's own, and numbers that remember where they came from. */
#ifndef CRAPS_EVALUATOR_VALUE_H
#define CRAPS_EVALUATOR_VALUE_H

#include <stdbool.h>
#include <stddef.h>
#include <stdint.h>

typedef struct Evaluator Evaluator;
typedef struct String String;
typedef struct Map Map;
typedef struct Closure Closure;
typedef struct Builtin Builtin;
typedef struct Cell Cell;
typedef struct Object Object;
typedef struct Tracked Tracked;
typedef struct Prototype Prototype;

typedef enum {
  TAG_NIL,
  TAG_FALSE,
  TAG_TRUE,
  TAG_INTEGER,
  TAG_FLOAT,
  TAG_TRACKED, /* a number that follows a gauge */
  TAG_STRING,
  TAG_UNWORDED, /* a caught error's message, whose text only real Lua knows */
  TAG_SEAT,     /* the strategy's `t` */
  TAG_ROLL,
  TAG_MAP,    /* a Lua table; "table" is taken by the craps table */
  TAG_OPAQUE, /* any other userdata, or a coroutine: a Map that has only a metatable */
  TAG_CLOSURE,
  TAG_BUILTIN, /* a C function */
  TAG_CELL,    /* these two are never values of the strategy */
  TAG_PROTOTYPE,
  TAGS,
} Tag;

/* Unused bits are zero, so two values are the same if their tags and bits are. */
typedef struct {
  union {
    uint64_t bits;
    int64_t integer;
    double real;
    String *string;
    Map *map;
    Closure *closure;
    Builtin *builtin;
    const Tracked *tracked;
    Object *object; /* from TAG_MAP on */
    Cell *cell;
    Prototype *prototype;
  };
  uint32_t tag;
} Value;

_Static_assert(sizeof(void *) == sizeof(uint64_t), "a pointer fills a value's bits");

/* Equal texts are one String. */
struct String {
  String *next; /* in its bucket */
  uint32_t hash, length;
  bool is_lasting;  /* else it goes when the call's or the session's values do */
  const void *name; /* the bet or group that it names, once it has been asked */
  char text[];      /* with a final zero */
};

/* The head of each map and function. One that was there before the strategy ran is a constant: it
 * mirrors a real object. All others are the strategy's own, and have a zero `anchor`. */
struct Object {
  uint32_t anchor;     /* where the real object is kept alive */
  uint32_t saved_as;   /* while a memory is being saved: its number there */
  const String *label; /* how a constant was first reached, for `why` */
};

typedef struct {
  Value key, value;
} Entry;

/* Entries stand in order of arrival, so a list's key is its place. A removed key keeps its entry,
 * with a nil value. A constant has an entry only for each key that has been asked for. */
struct Map {
  Object object;
  Entry *entries;
  uint32_t count, capacity;
  uint32_t *slots; /* a hash of places, from 1; NULL while there are few entries */
  uint32_t slot_mask;
  uint32_t live;     /* entries with a value */
  uint32_t integers; /* of those, with a positive integer key */
  uint32_t length;   /* keys 1 to this all have a value */
  Map *metatable;
  uint32_t *successors;           /* by place, from 1: what `next` gives next; [0] is the first */
  uint32_t ordered;               /* the places that it has room for */
  uint32_t ordering;              /* which order that is, see order.c */
  uint32_t array_size, hash_size; /* that its constructor asked for */

  /* In real Lua, a table's order and its length with holes depend on its history. */
  Entry *changes; /* each key set or removed, in turn; NULL while the entries tell as much */
  uint32_t change_count;
  bool is_list;     /* all its keys would be in the array part */
  bool has_history; /* to make it and repeat its changes gives the real table */
  bool is_measured; /* its length has been taken, which leaves a hint in the real table */
  bool is_hinted;   /* it has changed since, so that hint may decide its length with holes */

  /* For a constant. */
  bool knows_metatable, knows_length, is_complete, is_globals;
  bool is_reshaped; /* the strategy has added or removed a key, if only for a while */
  bool is_trusted;  /* an answer relied on the real table's order, or on its length with holes */
  uint8_t real_type;
  int64_t real_length;
  uint32_t *real_order; /* places, from 0, once it is complete */
};

enum { NO_ORDER };

/* An upvalue. */
struct Cell {
  Object object; /* a constant's anchor is that of a function that has it */
  Value *at;     /* in the stack while its variable is in scope, and then `value` */
  Value value;
  Cell *next_open;
  int place; /* a constant's, among that function's upvalues */
};

struct Closure {
  Object object;
  Prototype *prototype; /* NULL for a constant that has never been called */
  Cell **cells;
};

/* Takes `count` arguments, and leaves its results from `arguments[-1]` on. Returns their number. */
typedef int Native(Evaluator *e, Value *arguments, int count);

struct Builtin {
  Object object;
  Native *call;
  int variant; /* tells apart those that share a `call` */
  uint8_t purity;
  bool is_own;  /* it was made during play; its anchor, if any, is among the passing ones */
  bool is_ours; /* it is of this module, not of Lua's library */
  void *state;
};

#define NIL ((Value){.tag = TAG_NIL})
#define UNWORDED ((Value){.tag = TAG_UNWORDED})

static inline Value boolean_value(bool truth) { return (Value){.tag = TAG_FALSE + truth}; }
static inline Value integer_value(int64_t n) { return (Value){.integer = n, .tag = TAG_INTEGER}; }
static inline Value float_value(double x) { return (Value){.real = x, .tag = TAG_FLOAT}; }
static inline Value string_value(String *s) { return (Value){.string = s, .tag = TAG_STRING}; }
static inline Value map_value(Map *map) { return (Value){.map = map, .tag = TAG_MAP}; }
static inline Value builtin_value(Builtin *b) { return (Value){.builtin = b, .tag = TAG_BUILTIN}; }

static inline bool is_true(Value v) { return v.tag > TAG_FALSE; }
static inline bool is_number(Value v) { return v.tag >= TAG_INTEGER && v.tag <= TAG_TRACKED; }
static inline bool is_text(Value v) { return v.tag == TAG_STRING || v.tag == TAG_UNWORDED; }
static inline bool is_function(Value v) { return v.tag >= TAG_CLOSURE; }
static inline bool is_same(Value a, Value b) { return a.bits == b.bits && a.tag == b.tag; }

/* For a value from TAG_MAP on. */
static inline bool is_constant(Value v) {
  return v.object->anchor && !(v.tag == TAG_BUILTIN && v.builtin->is_own);
}

/* For an integer or a float. */
static inline double as_float(Value v) { return v.tag == TAG_FLOAT ? v.real : (double)v.integer; }

/* Field by field: a processor stalls on reading in one piece what it has just written in two. */
static inline void assign(Value *to, Value from) {
  to->bits = from.bits;
  to->tag = from.tag;
}

/* False unless the float is a whole number that an integer can hold. */
static inline bool float_to_integer(double x, int64_t *n) {
  if (!(x >= -0x1p63 && x < 0x1p63)) return false;
  *n = (int64_t)x;
  return (double)*n == x;
}

/* The metamethods, in Lua's own order, which its bytecode uses; then other fields of metatables.
 * Those from EVENT_ADD to EVENT_BNOT also name the operators. */
/* clang-format off */
#define EVENTS(X) \
  X(INDEX, index) X(NEWINDEX, newindex) X(GC, gc) X(MODE, mode) X(LEN, len) X(EQ, eq) \
  X(ADD, add) X(SUB, sub) X(MUL, mul) X(MOD, mod) X(POW, pow) X(DIV, div) X(IDIV, idiv) \
  X(BAND, band) X(BOR, bor) X(BXOR, bxor) X(SHL, shl) X(SHR, shr) X(UNM, unm) X(BNOT, bnot) \
  X(LT, lt) X(LE, le) X(CONCAT, concat) X(CALL, call) X(CLOSE, close) \
  X(TOSTRING, tostring) X(PAIRS, pairs) X(METATABLE, metatable)
/* clang-format on */

#define AS_EVENT(NAME, name) EVENT_##NAME,
typedef enum { EVENTS(AS_EVENT) EVENT_COUNT } Event;
#undef AS_EVENT

#endif
