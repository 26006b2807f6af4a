/* The loop that runs instructions. It has the common case of each; operators.c has the rest. */
#include "evaluator/state.h"

#include <math.h>
#include <string.h>

#define INLINE __attribute__((always_inline)) static inline

/* Lua functions call each other in the one loop, so their depth does not use the C stack. */
INLINE void enter(Evaluator *e, Frame *frame, Value *function, int count) {
  Closure *closure = function->closure;
  if (!closure->prototype) open_closure(e, closure);
  const Prototype *p = closure->prototype;
  Value *base = function + 1;
  reserve_values(e, base, count + p->parameters + p->registers);
  for (; count < p->parameters; count++) assign(&base[count], NIL);
  if (p->is_vararg) {
    memcpy(base + count, base, (size_t)p->parameters * sizeof *base);
    base += count;
    assign(&base[p->parameters], NIL);
  }
  frame->closure = closure;
  frame->at = p->code;
  frame->function = function;
  frame->base = base;
  frame->extra = count - p->parameters;
  frame->builtins = 0;
  e->frame = frame;
}

INLINE Frame *push_frame(Evaluator *e, Value *function, int count, int wanted, bool returns_to_c) {
  Frame *frame = e->frame + 1;
  if (frame == e->frames_end) outgrow_stack(e);
  frame->wanted = wanted;
  frame->returns_to_c = returns_to_c;
  enter(e, frame, function, count);
  return frame;
}

/* An instruction usually finds its key where it did the last time. */
INLINE Entry *find_hinted(const Map *map, Value key, Instruction *i) {
  if (i->hint < map->count && is_same(map->entries[i->hint].key, key))
    return &map->entries[i->hint];
  Entry *entry = map_find(map, key);
  if (entry) i->hint = (uint32_t)(entry - map->entries);
  return entry;
}

/* `entry` is what the map has for the key. */
INLINE Value get_from_map(Evaluator *e, Value object, Value key, const Entry *entry) {
  const Map *map = object.map;
  if (entry && entry->value.tag) return entry->value;
  if ((entry || !map->object.anchor) && map->knows_metatable && !map->metatable) return NIL;
  return get_index(e, object, key);
}

INLINE Value get_field(Evaluator *e, Value object, Instruction *i) {
  Value key = i->constant;
  if (object.tag == TAG_MAP) return get_from_map(e, object, key, find_hinted(object.map, key, i));
  if (object.tag == TAG_SEAT) {
    const Entry *member = find_hinted(e->seat_members, key, i);
    if (member && member->value.tag == TAG_BUILTIN) return member->value;
    if (member) return read_field(e, (int)member->value.integer);
  }
  return get_index(e, object, key);
}

INLINE bool is_plain_key(Value key) { return key.tag == TAG_INTEGER || key.tag == TAG_STRING; }

INLINE Value get(Evaluator *e, Value object, Value key) {
  if (object.tag != TAG_MAP || !is_plain_key(key)) return get_index(e, object, key);
  return get_from_map(e, object, key, map_find(object.map, key));
}

INLINE void set(Evaluator *e, Value object, Value key, Value value, Instruction *i) {
  if (object.tag != TAG_MAP || object.map->object.anchor || !is_plain_key(key)) {
    set_index(e, object, key, value);
    return;
  }
  Entry *entry = find_hinted(object.map, key, i);
  if (entry && entry->value.tag && value.tag)
    assign(&entry->value, value);
  else if (!object.map->metatable)
    map_set(e, object.map, key, value);
  else
    set_index(e, object, key, value);
}

INLINE bool is_plain_number(Value v) { return v.tag == TAG_INTEGER || v.tag == TAG_FLOAT; }

/* For addition, subtraction and multiplication. False leaves it to the next instruction. */
INLINE bool reckon(Evaluator *e, Event event, Value x, Value y, Value *result) {
  if (x.tag == TAG_INTEGER && y.tag == TAG_INTEGER) {
    result->bits = event == EVENT_ADD   ? x.bits + y.bits
                   : event == EVENT_SUB ? x.bits - y.bits
                                        : x.bits * y.bits;
    result->tag = TAG_INTEGER;
    return true;
  }
  if (!is_plain_number(x) || !is_plain_number(y)) return calculate_any(e, event, x, y, result);
  double a = as_float(x), b = as_float(y);
  assign(result, float_value(event == EVENT_ADD ? a + b : event == EVENT_SUB ? a - b : a * b));
  return true;
}

INLINE bool holds(Evaluator *e, Event event, Value x, Value y) {
  if (x.tag == TAG_INTEGER && y.tag == TAG_INTEGER)
    return event == EVENT_EQ   ? x.integer == y.integer
           : event == EVENT_LT ? x.integer < y.integer
                               : x.integer <= y.integer;
  if (event == EVENT_EQ && (x.tag <= TAG_TRUE || y.tag <= TAG_TRUE)) return x.tag == y.tag;
  if (event == EVENT_EQ && x.tag == TAG_STRING && y.tag == TAG_STRING) return x.bits == y.bits;
  return compare(e, event, x, y);
}

static Value loop_bound(Evaluator *e, Value value) {
  lua_State *L = lua_of(e);
  value = pin(e, value);
  if (is_number(value)) return value;
  if (value.tag == TAG_UNWORDED) doubt_wording(e);
  if (value.tag != TAG_STRING) throw_unworded(e);
  size_t size = lua_stringtonumber(L, value.string->text);
  Value number = size ? import(e, -1, NULL) : NIL;
  lua_pop(L, size > 0);
  if (size != value.string->length + 1) throw_unworded(e);
  return number;
}

/* The start, the limit and the step become the loop's state. False if it has no rounds. */
static bool prepare_for(Evaluator *e, Value *loop) {
  bool has_text = is_text(loop[0]) || is_text(loop[2]);
  Value start = loop_bound(e, loop[0]), limit = loop_bound(e, loop[1]);
  Value step = loop_bound(e, loop[2]);
  if (as_float(step) == 0) throw_unworded(e);
  bool rises = as_float(step) > 0;
  if (has_text || start.tag == TAG_FLOAT || step.tag == TAG_FLOAT) {
    loop[0] = float_value(as_float(limit));
    loop[1] = float_value(as_float(step));
    loop[2] = float_value(as_float(start));
    return !(rises ? loop[0].real < loop[2].real : loop[2].real < loop[0].real);
  }
  int64_t last = limit.integer;
  if (limit.tag == TAG_FLOAT &&
      !float_to_integer(rises ? floor(limit.real) : ceil(limit.real), &last)) {
    if ((limit.real > 0) != rises) return false;
    last = rises ? INT64_MAX : INT64_MIN;
  }
  if (rises ? start.integer > last : start.integer < last) return false;
  uint64_t distance = rises ? (uint64_t)last - start.bits : start.bits - (uint64_t)last;
  uint64_t stride = rises ? step.bits : -step.bits;
  assign(&loop[0], (Value){.bits = stride == 1 ? distance : distance / stride, .tag = TAG_INTEGER});
  assign(&loop[1], step);
  assign(&loop[2], start);
  return true;
}

INLINE bool step_for(Value *loop) {
  if (loop[0].tag == TAG_INTEGER) {
    loop[2].bits += loop[1].bits;
    return loop[0].bits-- != 0;
  }
  loop[2].real += loop[1].real;
  return loop[1].real > 0 ? loop[2].real <= loop[0].real : loop[0].real <= loop[2].real;
}

/* If a generic for is that of ipairs, over a table with no metatable: the entry for its next key,
 * whose value is nil at the end. Otherwise NULL. */
INLINE const Entry *next_in_list(const Evaluator *e, const Value *loop) {
  static const Entry END = {0};
  if (!is_same(loop[0], e->ipairs_next) || loop[1].tag != TAG_MAP || loop[3].tag != TAG_INTEGER)
    return NULL;
  const Map *map = loop[1].map;
  const Entry *entry = map_find(map, (Value){.bits = loop[3].bits + 1, .tag = TAG_INTEGER});
  if (entry && entry->value.tag) return entry;
  return (entry || !map->object.anchor) && map->knows_metatable && !map->metatable ? &END : NULL;
}

/* Returns the number of results. */
static int call_iterator(Evaluator *e, const Value *loop, Value *results) {
  assign(&results[2], loop[3]); /* first, since from Lua 5.5 the results start at the key */
  assign(&results[1], loop[1]);
  assign(&results[0], loop[0]);
  return call_function(e, results, 2);
}

static Cell *capture(Evaluator *e, Value *variable) {
  Cell **link = &e->open_cells;
  while (*link && (*link)->at > variable) link = &(*link)->next_open;
  if (*link && (*link)->at == variable) return *link;
  Cell *cell = allocate(e, &e->passing, sizeof *cell);
  *cell = (Cell){.at = variable, .next_open = *link};
  *link = cell;
  return cell;
}

Closure *new_closure(Evaluator *e, Prototype *prototype) {
  size_t size = sizeof(Closure) + (size_t)prototype->capture_count * sizeof(Cell *);
  Closure *closure = allocate(e, &e->passing, size);
  *closure = (Closure){.prototype = prototype, .cells = (Cell **)(closure + 1)};
  return closure;
}

static Value make_closure(Evaluator *e, const Frame *frame, int child) {
  Closure *closure = new_closure(e, frame->closure->prototype->children[child]);
  for (int n = 0; n < closure->prototype->capture_count; n++) {
    Capture from = closure->prototype->captures[n];
    closure->cells[n] =
        from.is_local ? capture(e, frame->base + from.place) : frame->closure->cells[from.place];
  }
  return (Value){.closure = closure, .tag = TAG_CLOSURE};
}

/* Returns how many there are. */
static int copy_varargs(Evaluator *e, const Frame *frame, const Instruction *i) {
  Value *to = frame->base + i->a;
  Map *packed = i->flag ? frame->base[i->b].map : NULL;
  Value count = packed ? pin(e, map_get(e, packed, e->letter_n)) : integer_value(frame->extra);
  if (count.tag != TAG_INTEGER || count.bits > INT32_MAX / 2) throw_unworded(e);
  if (i->c) count.integer = least(count.integer, i->c - 1);
  reserve_values(e, to, count.integer);
  for (int n = 0; n < count.integer; n++)
    to[n] = packed ? map_get(e, packed, integer_value(n + 1)) : frame->base[n - frame->extra];
  return (int)count.integer;
}

static void set_upvalue(Evaluator *e, Cell *cell, Value value) {
  if (cell->object.anchor) note_write(e, cell, NULL, NIL, cell->value);
  assign(cell->at, value);
}

INLINE void pad_with_nil(Value *results, int count, int wanted) {
  for (; count < wanted; count++) assign(&results[count], NIL);
}

#define A (base + i->a)
#define B (base[i->b])
#define X (*(i->has_constant ? &i->constant : &base[i->c]))

/* Each instruction jumps to the next one's code by itself, which a processor predicts best. The
 * empty assembly differs each time, so that the compiler cannot merge those jumps into one. */
#define GO_TO(instruction)                                                                         \
  do {                                                                                             \
    frame->at = i = (instruction);                                                                 \
    __asm__("" : "+r"(i) : "i"(__COUNTER__));                                                      \
    goto *LABELS[i->opcode];                                                                       \
  } while (0)
#define NEXT GO_TO(i + 1)
#define JUMP                                                                                       \
  do {                                                                                             \
    if (i->jump < 0 && --e->fuel < 0) refuel(e);                                                   \
    GO_TO(i + 1 + i->jump);                                                                        \
  } while (0)
#define BRANCH(result)                                                                             \
  do {                                                                                             \
    if ((result) == i->flag) JUMP;                                                                 \
    GO_TO(i + 2);                                                                                  \
  } while (0)
#define RECKON(is_done)                                                                            \
  do {                                                                                             \
    if (is_done) GO_TO(i + 2);                                                                     \
    NEXT;                                                                                          \
  } while (0)
#define AS_LABEL(NAME) &&do_##NAME,

/* NOLINTNEXTLINE(readability-function-size): one label for each instruction */
int run_closure(Evaluator *e, Value *function, int count) {
  static const void *const LABELS[] = {OPCODES(AS_LABEL)};
  Frame *frame = push_frame(e, function, count, ALL, true);
  Value *base, *limit, value;
  Value *open_end = function; /* of the values that an instruction has left in any number */
  const Entry *entry;
  Instruction *i;

start:
  base = frame->base;
  e->top = limit = base + frame->closure->prototype->registers;
  GO_TO(frame->at);

do_MOVE:
  assign(A, B);
  NEXT;
do_LOAD:
  assign(A, i->constant);
  NEXT;
do_FALSE_SKIP:
  assign(A, boolean_value(false));
  GO_TO(i + 2);
do_LOAD_NIL:
  pad_with_nil(A, 0, i->b + 1);
  NEXT;
do_GET_UPVALUE:
  assign(A, *frame->closure->cells[i->b]->at);
  NEXT;
do_SET_UPVALUE:
  set_upvalue(e, frame->closure->cells[i->b], *A);
  NEXT;
do_GET_GLOBAL:
  assign(A, get_field(e, *frame->closure->cells[i->b]->at, i));
  NEXT;
do_SET_GLOBAL:
  set_index(e, *frame->closure->cells[i->a]->at, *i->key, X);
  NEXT;
do_GET:
  assign(A, get(e, B, base[i->c]));
  NEXT;
do_GET_FIELD:
  assign(A, get_field(e, B, i));
  NEXT;
do_SET:
  set(e, *A, B, X, i);
  NEXT;
do_SET_FIELD:
  set(e, *A, *i->key, X, i);
  NEXT;
do_NEW_MAP:
  assign(A, map_value(new_map(e, (uint32_t)i->c, (uint32_t)i->b)));
  GO_TO(i + 2); /* past the rest of its size */
do_SET_LIST:
  map_set_list(e, A->map, (uint32_t)i->c, A + 1, (uint32_t)(i->b ? i->b : open_end - A - 1));
  NEXT;
do_SELF:
  value = i->has_constant ? get_field(e, B, i) : get(e, B, base[i->c]);
  assign(A + 1, B);
  assign(A, value);
  NEXT;

do_ADD:
  RECKON(reckon(e, EVENT_ADD, B, X, A));
do_SUBTRACT:
  RECKON(reckon(e, EVENT_SUB, B, X, A));
do_MULTIPLY:
  RECKON(reckon(e, EVENT_MUL, B, X, A));
do_ARITHMETIC:
  RECKON(i->flag ? calculate_any(e, i->event, X, B, A) : calculate_any(e, i->event, B, X, A));
do_FALLBACK:
  assign(A, i->flag ? operate(e, i->event, X, B) : operate(e, i->event, B, X));
  NEXT;
do_UNARY:
  if (!calculate_any(e, i->event, B, B, A)) assign(A, operate(e, i->event, B, B));
  NEXT;
do_NOT:
  assign(A, boolean_value(!is_true(B)));
  NEXT;
do_LENGTH:
  assign(A, is_plain_list(B) ? integer_value(measure_list(B.map)) : length_of(e, B));
  NEXT;
do_CONCAT:
  concatenate(e, A, i->b);
  NEXT;

do_CLOSE:
  if (e->open_cells || e->to_close.count) close_scope(e, A);
  NEXT;
do_TO_CLOSE:
  mark_to_close(e, A);
  NEXT;
do_JUMP:
  JUMP;
do_EQUAL:
  BRANCH(holds(e, EVENT_EQ, B, X));
do_LESS:
  BRANCH(holds(e, EVENT_LT, B, X));
do_LESS_EQUAL:
  BRANCH(holds(e, EVENT_LE, B, X));
do_GREATER:
  BRANCH(holds(e, EVENT_LT, i->constant, B));
do_GREATER_EQUAL:
  BRANCH(holds(e, EVENT_LE, i->constant, B));
do_TEST:
  BRANCH(is_true(B));
do_TEST_SET:
  if (is_true(B) != i->flag) GO_TO(i + 2);
  assign(A, B);
  JUMP;

do_CALL:
do_TAIL_CALL:
  function = A;
  count = i->b ? i->b - 1 : (int)(open_end - function) - 1;
  if (!is_function(*function)) count = resolve_callable(e, function, count);
  if (function->tag == TAG_BUILTIN) {
    count = call_builtin(e, function, count);
    e->top = limit;
    open_end = function + count;
    if (i->opcode == OP_CALL) pad_with_nil(function, count, i->c - 1);
    NEXT;
  }
  if (--e->fuel < 0) refuel(e);
  if (i->opcode == OP_CALL) {
    frame = push_frame(e, function, count, i->c - 1, false);
    goto start;
  }
  close_cells(e, base);
  for (int n = 0; n <= count; n++) assign(&frame->function[n], function[n]);
  enter(e, frame, frame->function, count);
  goto start;
do_RETURN:
  count = i->b ? i->b - 1 : (int)(open_end - A);
  if (i->flag && (e->open_cells || e->to_close.count)) {
    if (A + count > limit) e->top = A + count;
    close_scope(e, base);
  }
  for (int n = 0; n < count; n++) assign(&frame->function[n], A[n]);
  e->frame = frame - 1;
  if (frame->returns_to_c) return count;
  pad_with_nil(frame->function, count, frame->wanted);
  open_end = frame->function + count;
  frame--;
  frame->at++;
  goto start;

do_FOR_PREPARE:
  if (!prepare_for(e, A)) JUMP;
  assign(&base[i->c], A[2]);
  NEXT;
do_FOR_LOOP:
  if (!step_for(A)) NEXT;
  assign(&base[i->c], A[2]);
  JUMP;
do_EACH_PREPARE:
  assign(&value, A[2]);
  assign(A + 2, A[3]);
  assign(A + 3, value);
  if (is_true(A[2])) mark_to_close(e, A + 2);
  JUMP;
do_EACH_CALL:
  entry = i->b <= 2 ? next_in_list(e, A) : NULL;
  if (!entry) {
    pad_with_nil(&base[i->c], call_iterator(e, A, &base[i->c]), i->b);
    NEXT;
  }
  if (!entry->value.tag) GO_TO(i + 2);
  A[3].bits++;
  assign(&base[i->c], entry->key);
  assign(&base[i->c + 1], entry->value);
  i++; /* to the EACH_LOOP */
  JUMP;
do_EACH_LOOP:
  if (!base[i->c].tag) NEXT;
  assign(A + 3, base[i->c]);
  JUMP;

do_CLOSURE:
  assign(A, make_closure(e, frame, i->b));
  NEXT;
do_VARARG:
  count = copy_varargs(e, frame, i);
  pad_with_nil(A, count, i->c - 1);
  open_end = A + count;
  NEXT;
do_PACK_VARARGS:
  assign(A, pack_values(e, base - frame->extra, frame->extra));
  NEXT;
do_REQUIRE_NIL:
  if (A->tag) throw_unworded(e);
  NEXT;
}
