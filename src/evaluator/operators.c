/* Lua's operators in full, with their metamethods. Real Lua does the sums that have subtle cases.
 */
#include "evaluator/state.h"

#include <math.h>
#include <string.h>

enum { INDEX_CHAIN_LIMIT = 1000 }; /* half of real Lua's */

int lua_type_of(Value value) {
  static const uint8_t TYPES[] = {LUA_TNIL,      LUA_TBOOLEAN,  LUA_TBOOLEAN, LUA_TNUMBER,
                                  LUA_TNUMBER,   LUA_TNUMBER,   LUA_TSTRING,  LUA_TSTRING,
                                  LUA_TUSERDATA, LUA_TUSERDATA, LUA_TTABLE,   LUA_TUSERDATA,
                                  LUA_TFUNCTION, LUA_TFUNCTION};
  return value.tag == TAG_OPAQUE ? value.map->real_type : TYPES[value.tag];
}

Value metamethod(Evaluator *e, Value value, Event event) {
  bool is_known = value.tag == TAG_MAP && value.map->knows_metatable;
  Map *metatable = is_known ? value.map->metatable : metatable_of(e, value);
  return metatable ? map_get(e, metatable, e->events[event]) : NIL;
}

/* The only userdata whose C function may be called, t.rules, never changes. So its answers are
 * kept, but for tables, which it makes anew each time. */
static Value index_opaque(Evaluator *e, Value object, Value handler, Value key) {
  const Entry *known = map_search(object.map, key);
  if (known) return known->value;
  Value value = call_for_one(e, handler, 2, (Value[]){object, key});
  if (key.tag != TAG_STRING || value.tag > TAG_STRING || !handler.builtin->is_ours) return value;
  key.string->is_lasting = true;
  if (value.tag == TAG_STRING) value.string->is_lasting = true;
  return map_append(e, object.map, key, value)->value;
}

Value get_index(Evaluator *e, Value object, Value key) {
  for (int depth = 0; depth < INDEX_CHAIN_LIMIT; depth++) {
    if (object.tag == TAG_SEAT) return index_seat(e, key);
    if (object.tag == TAG_ROLL) return index_roll(e, object, key);
    Value value = object.tag == TAG_MAP ? map_get(e, object.map, map_key(e, key)) : NIL;
    if (value.tag) return value;
    Value handler = metamethod(e, object, EVENT_INDEX);
    if (!handler.tag && object.tag == TAG_MAP) return NIL;
    if (!handler.tag) throw_unworded(e);
    if (object.tag == TAG_OPAQUE && handler.tag == TAG_BUILTIN)
      return index_opaque(e, object, handler, key);
    if (is_function(handler)) return call_for_one(e, handler, 2, (Value[]){object, key});
    object = handler;
  }
  doubt(e, "the strategy follows a long chain of __index tables");
}

void set_index(Evaluator *e, Value object, Value key, Value value) {
  for (int depth = 0; depth < INDEX_CHAIN_LIMIT; depth++) {
    Value handler = metamethod(e, object, EVENT_NEWINDEX);
    if (object.tag == TAG_MAP && (!handler.tag || map_get(e, object.map, map_key(e, key)).tag)) {
      map_set(e, object.map, map_key(e, key), value);
      return;
    }
    if (!handler.tag) throw_unworded(e);
    if (is_function(handler)) {
      call_for_one(e, handler, 3, (Value[]){object, key, value});
      return;
    }
    object = handler;
  }
  doubt(e, "the strategy follows a long chain of __newindex tables");
}

static bool is_whole(Value number) {
  int64_t whole;
  return number.tag == TAG_INTEGER || float_to_integer(number.real, &whole);
}

static bool calculate_in_lua(Evaluator *e, Event event, Value x, Value y, Value *result) {
  lua_State *L = lua_of(e);
  bool divides = event == EVENT_MOD || event == EVENT_IDIV;
  bool is_bitwise = event >= EVENT_BAND && event != EVENT_UNM;
  if (divides && x.tag == TAG_INTEGER && is_same(y, integer_value(0))) return false;
  if (is_bitwise && !(is_whole(x) && is_whole(y))) return false;
  push_twin(e, x);
  if (event < EVENT_UNM) push_twin(e, y);
  lua_arith(L, LUA_OPADD + (int)(event - EVENT_ADD));
  assign(result, import(e, -1, NULL));
  lua_pop(L, 1);
  return true;
}

bool calculate(Evaluator *e, Event event, Value x, Value y, Value *result) {
  bool are_integers = x.tag == TAG_INTEGER && y.tag == TAG_INTEGER;
  bool are_natural = are_integers && x.integer >= 0 && y.integer > 0;
  double a = as_float(x), b = as_float(y);
  Value whole = integer_value(0), real = float_value(0);
  switch (event) {
    case EVENT_ADD:
      whole.bits = x.bits + y.bits;
      real.real = a + b;
      break;
    case EVENT_SUB:
      whole.bits = x.bits - y.bits;
      real.real = a - b;
      break;
    case EVENT_MUL:
      whole.bits = x.bits * y.bits;
      real.real = a * b;
      break;
    case EVENT_UNM:
      whole.bits = -x.bits;
      real.real = -a;
      break;
    case EVENT_DIV: whole = real = float_value(a / b); break;
    case EVENT_IDIV:
    case EVENT_MOD:
      if (!are_natural) return calculate_in_lua(e, event, x, y, result);
      whole.bits = event == EVENT_MOD ? x.bits % y.bits : x.bits / y.bits;
      break;
    default: return calculate_in_lua(e, event, x, y, result);
  }
  assign(result, are_integers ? whole : real);
  return true;
}

bool calculate_any(Evaluator *e, Event event, Value x, Value y, Value *result) {
  if (!is_number(x) || !is_number(y)) return false;
  if (x.tag == TAG_TRACKED || y.tag == TAG_TRACKED)
    return calculate_tracked(e, event, x, y, result);
  return calculate(e, event, x, y, result);
}

static Value either_metamethod(Evaluator *e, Event event, Value x, Value y) {
  Value handler = metamethod(e, x, event);
  return handler.tag ? handler : metamethod(e, y, event);
}

Value operate(Evaluator *e, Event event, Value x, Value y) {
  Value handler = either_metamethod(e, event, x, y);
  if (!handler.tag) throw_unworded(e);
  if (!is_text(x) || y.tag < TAG_SEAT || handler.tag != TAG_BUILTIN)
    return call_for_one(e, handler, 2, (Value[]){x, y});
  /* The string library's arithmetic hands over to the other operand's, which a proxy lacks. */
  Value other = metamethod(e, y, event);
  if (!other.tag || is_same(other, handler)) return call_for_one(e, handler, 2, (Value[]){x, y});
  e->frame->builtins++;
  Value result = call_for_one(e, other, 2, (Value[]){x, y});
  e->frame->builtins--;
  return result;
}

static bool compare_in_lua(Evaluator *e, Event event, Value x, Value y) {
  push_twin(e, x);
  push_twin(e, y);
  int operation = event == EVENT_EQ ? LUA_OPEQ : event == EVENT_LT ? LUA_OPLT : LUA_OPLE;
  bool result = lua_compare(lua_of(e), -2, -1, operation);
  lua_pop(lua_of(e), 2);
  return result;
}

bool numbers_are(Evaluator *e, Event event, Value x, Value y) {
  double a = as_float(x), b = as_float(y);
  /* Where two numbers are equal as floats, one may be an integer that no float holds. */
  if (a == b && fabs(a) >= 0x1p53) return compare_in_lua(e, event, x, y);
  return event == EVENT_EQ ? a == b : event == EVENT_LT ? a < b : a <= b;
}

static bool compare_numbers(Evaluator *e, Event event, Value x, Value y) {
  if (x.tag == TAG_TRACKED || y.tag == TAG_TRACKED) return compare_tracked(e, event, x, y);
  return numbers_are(e, event, x, y);
}

bool raw_equal(Evaluator *e, Value x, Value y) {
  if (is_number(x) && is_number(y)) return compare_numbers(e, EVENT_EQ, x, y);
  if (is_text(x) && is_text(y) && (x.tag == TAG_UNWORDED || y.tag == TAG_UNWORDED))
    doubt_wording(e);
  if (x.tag == TAG_ROLL && y.tag == TAG_ROLL) e->table->turn.reads |= READS_ROLL;
  return is_same(x, y);
}

static bool are_equal(Evaluator *e, Value x, Value y) {
  if (raw_equal(e, x, y)) return true;
  int type = lua_type_of(x);
  if (type != lua_type_of(y) || (type != LUA_TTABLE && type != LUA_TUSERDATA)) return false;
  Value handler = either_metamethod(e, EVENT_EQ, x, y);
  return handler.tag && is_true(call_for_one(e, handler, 2, (Value[]){x, y}));
}

bool compare(Evaluator *e, Event event, Value x, Value y) {
  if (is_number(x) && is_number(y)) return compare_numbers(e, event, x, y);
  if (event == EVENT_EQ) return are_equal(e, x, y);
  if (is_text(x) && is_text(y)) return compare_in_lua(e, event, x, y);
  Value handler = either_metamethod(e, event, x, y);
  if (handler.tag) return is_true(call_for_one(e, handler, 2, (Value[]){x, y}));
  if (event == EVENT_LE && either_metamethod(e, EVENT_LT, x, y).tag)
    doubt(e, "the strategy uses <= with only __lt, which not every Lua allows; define __le");
  throw_unworded(e);
}

Value length_of(Evaluator *e, Value value) {
  if (value.tag == TAG_STRING) return integer_value(value.string->length);
  if (value.tag == TAG_UNWORDED) doubt_wording(e);
  Value handler = metamethod(e, value, EVENT_LEN);
  if (handler.tag) return call_for_one(e, handler, 2, (Value[]){value, value});
  if (value.tag != TAG_MAP) throw_unworded(e);
  return integer_value(map_length(e, value.map));
}

/* Adds a string or a number to the scratch text. */
static void add_piece(Evaluator *e, Value piece) {
  piece = pin(e, piece);
  if (piece.tag == TAG_STRING) {
    add_text(e, piece.string->text, piece.string->length);
  } else if (piece.tag == TAG_INTEGER && piece.integer >= 0) {
    char digits[20], *end = digits + sizeof digits, *first = end;
    for (uint64_t rest = piece.bits; rest || first == end; rest /= 10)
      *--first = (char)('0' + rest % 10);
    add_text(e, first, (size_t)(end - first));
  } else {
    size_t length;
    push_twin(e, piece);
    const char *text = lua_tolstring(lua_of(e), -1, &length);
    add_text(e, text, length);
    lua_pop(lua_of(e), 1);
  }
}

static Value join(Evaluator *e, const Value *pieces, int count) {
  e->text.count = 0;
  for (int i = 0; i < count; i++)
    if (pieces[i].tag == TAG_UNWORDED) return UNWORDED;
  for (int i = 0; i < count; i++) add_piece(e, pieces[i]);
  return string_value(new_string(e, e->text.items, e->text.count));
}

/* Strategies make the names of bets so, as in "place" .. n, on every roll. */
static Value join_name(Evaluator *e, const Value pieces[2]) {
  Joined *joined = &e->joined[(pieces[0].string->hash + pieces[1].bits) % JOINED_NAMES];
  if (joined->text == pieces[0].string && joined->number == pieces[1].integer)
    return string_value(joined->result);
  *joined = (Joined){pieces[0].string, pieces[1].integer, join(e, pieces, 2).string};
  return string_value(joined->result);
}

static bool is_piece(Value value) { return is_number(value) || is_text(value); }

void concatenate(Evaluator *e, Value *first, int count) {
  if (count == 2 && first[0].tag == TAG_STRING && first[1].tag == TAG_INTEGER) {
    assign(first, join_name(e, first));
    return;
  }
  for (Value *last = first + count - 1; last > first;) {
    Value *from = last - 1;
    if (is_piece(*from) && is_piece(*last)) {
      while (from > first && is_piece(from[-1])) from--;
      assign(from, join(e, from, (int)(last - from) + 1));
    } else {
      assign(from, operate(e, EVENT_CONCAT, *from, *last));
    }
    last = from;
  }
}

Value to_text(Evaluator *e, Value value) {
  Value handler = metamethod(e, value, EVENT_TOSTRING);
  if (handler.tag) value = call_for_one(e, handler, 1, &value);
  if (is_piece(value)) return join(e, &value, 1);
  if (handler.tag) throw_unworded(e);
  if (value.tag > TAG_TRUE) doubt_address(e, value);
  const char *word = value.tag == TAG_NIL ? "nil" : is_true(value) ? "true" : "false";
  return string_value(new_string(e, word, strlen(word)));
}

void doubt_address(Evaluator *e, Value value) {
  doubt(e,
        "the strategy turns the address of a %s into text, which differs from run to run; "
        "format only numbers, strings and booleans",
        lua_typename(lua_of(e), lua_type_of(value)));
}
