/* The strategy's `t`, and rolls. The rules are in rules/methods.h; this only converts values. A
 * call that is out of the ordinary, as every mistake is, goes to the real method instead. */
#include "evaluator/state.h"

#include "rules/methods.h"

#include <string.h>

#define INLINE __attribute__((always_inline)) static inline

Value money_value(Cents amount) {
  return amount % 100 ? float_value((double)amount / 100) : integer_value(amount / 100);
}

Value roll_value(Roll roll) {
  Value value = {.tag = TAG_ROLL};
  roll.next_point = 0; /* no field shows it */
  memcpy(&value.bits, &roll, sizeof roll);
  return value;
}

Roll roll_of(Value value) {
  Roll roll;
  memcpy(&roll, &value.bits, sizeof roll);
  return roll;
}

static Value number_or_nil(int number) { return number ? integer_value(number) : NIL; }

INLINE bool to_name(Evaluator *e, Value value, const Name **name) {
  if (value.tag != TAG_STRING) return false;
  String *text = value.string;
  if (!text->name) text->name = house_name(e->table->house, text->text, text->length);
  *name = text->name;
  return *name;
}

INLINE bool to_cents(Evaluator *e, Value value, Cents limit, Cents *cents) {
  value = pin(e, value);
  if (value.tag == TAG_FLOAT)
    return cents_near(value.real, cents) && *cents >= 0 && *cents <= limit;
  *cents = (Cents)(value.bits * 100);
  return value.tag == TAG_INTEGER && value.bits <= (uint64_t)limit / 100;
}

static bool to_multiple(Evaluator *e, Value value, Ratio *multiple) {
  value = pin(e, value);
  *multiple = (Ratio){value.integer, 1};
  if (value.tag == TAG_INTEGER) return value.bits <= PAY_LIMIT;
  return value.tag == TAG_FLOAT && ratio_near(value.real, multiple);
}

INLINE bool to_argument(Evaluator *e, Value value, Parameter parameter, Argument *out) {
  *out = (Argument){.multiple = {0, 0}};
  switch (parameter) {
    case TAKES_NOTHING: return !value.tag;
    case TAKES_NAME: return to_name(e, value, &out->name);
    case TAKES_MAYBE_NAME: return !value.tag || to_name(e, value, &out->name);
    case TAKES_AMOUNT: return to_cents(e, value, BET_LIMIT, &out->amount);
    case TAKES_MAYBE_AMOUNT:
      out->amount = NO_AMOUNT;
      return !value.tag || to_cents(e, value, BET_LIMIT, &out->amount);
    case TAKES_ANY_AMOUNT: return to_cents(e, value, BOTTOMLESS, &out->amount);
    case TAKES_MAYBE_MULTIPLE: return !value.tag || to_multiple(e, value, &out->multiple);
    case TAKES_CALL:
      out->call = is_true(value) ? CALL_ON : CALL_OFF;
      return value.tag == TAG_TRUE || value.tag == TAG_FALSE;
    case TAKES_FACE:
      out->face = (int)value.integer;
      return value.tag == TAG_INTEGER && value.integer >= 1 && value.integer <= 6;
    default: return false;
  }
}

static Value spot_name(Evaluator *e, int spot) {
  if (spot == NO_SPOT) return NIL;
  Value *name = &e->spot_names[spot];
  if (!name->tag) *name = lasting_word(e, e->table->house->spots[spot].name);
  return *name;
}

/* What an iterator has yet to give. */
typedef struct {
  int next, count;
  Listed items[];
} Listing;

/* The variant is true for t:settled. */
static int next_listed(Evaluator *e, Value *arguments, int count) {
  const Builtin *self = arguments[-1].builtin;
  Listing *listing = self->state;
  Value *results = arguments - 1;
  (void)count;
  if (listing->next == listing->count) return 0;
  Listed item = listing->items[listing->next++];
  assign(&results[0], spot_name(e, item.spot));
  if (!self->variant) {
    assign(&results[1], money_value(item.amount));
    assign(&results[2], number_or_nil(e->table->house->spots[item.spot].number));
    return 3;
  }
  results[1] = lasting_word(e, VERDICT_WORDS[item.verdict]);
  results[2] = money_value(item.amount);
  results[3] = spot_name(e, item.to);
  return 4;
}

static Value new_iterator(Evaluator *e, const Name *name, bool of_results) {
  const Table *table = e->table;
  size_t room = (size_t)(of_results ? table->settled_count : table->up_count);
  Builtin *iterator = allocate(e, &e->passing, sizeof *iterator);
  Listing *listing = allocate(e, &e->passing, sizeof *listing + room * sizeof(Listed));
  listing->next = 0;
  listing->count = (of_results ? table_list_results : table_list_bets)(table, name, listing->items);
  *iterator =
      (Builtin){.call = next_listed, .variant = of_results, .is_own = true, .state = listing};
  return builtin_value(iterator);
}

/* Few strategies read the message, and it takes longer to write than the rest of their call. */
static int give_refusal(Evaluator *e, Value *arguments, Value first, Refusal refusal) {
  const Frame *frame = e->frame;
  give(arguments, first);
  if (frame->builtins == 1 && frame->at && frame->at->opcode == OP_CALL &&
      frame->base + frame->at->a == arguments - 1 && (frame->at->c == 1 || frame->at->c == 2))
    return 1;
  RefusalText message = refusal_text(e->table->house, refusal);
  arguments[0] = string_value(new_string(e, message.text, strlen(message.text)));
  arguments[1] = lasting_word(e, REFUSAL_NAMES[refusal.code]);
  return 3;
}

static Value state_of(Evaluator *e, int spot) {
  lua_State *L = lua_of(e);
  int top = lua_gettop(L);
  push_anchor(e, ANCHOR_HOUSE);
  e->binding.push_state(L, top + 1, spot, e->table->bets[spot].state);
  Value state = take_value(e, lua_gettop(L));
  lua_settop(L, top);
  return state;
}

static int give_other(Evaluator *e, Value *arguments, int count, const Answer *answer,
                      Argument first) {
  switch (answer->kind) {
    case ANSWER_RANGE:
      arguments[-1] = money_value(answer->value);
      arguments[0] = money_value(answer->refusal.limit);
      return 2;
    case ANSWER_REFUSED: /* a second refusal adds nothing to the turn */
      if (*e->binding.strict >> answer->refusal.code & 1) return call_real(e, arguments, count);
      return give_refusal(e, arguments, NIL, answer->refusal);
    case ANSWER_WOULD_REFUSE: return give_refusal(e, arguments, NIL, answer->refusal);
    case ANSWER_CLOSED: return give_refusal(e, arguments, boolean_value(false), answer->refusal);
    case ANSWER_STATE: return give(arguments, state_of(e, (int)answer->value));
    case ANSWER_BETS:
    case ANSWER_SETTLED:
      return give(arguments, new_iterator(e, first.name, answer->kind == ANSWER_SETTLED));
    default: return call_real(e, arguments, count);
  }
}

/* Inlined into each method, where the parameters are constants. */
INLINE int call_method(Evaluator *e, Value *arguments, int count, Method *method,
                       Parameter takes_first, Parameter takes_second) {
  Argument first, second;
  if (!count || count > 3 || arguments[0].tag != TAG_SEAT ||
      !to_argument(e, count > 1 ? arguments[1] : NIL, takes_first, &first) ||
      !to_argument(e, count > 2 ? arguments[2] : NIL, takes_second, &second))
    return call_real(e, arguments, count);
  Answer answer = method(e->table, first, second);
  switch (answer.kind) {
    case ANSWER_NIL: return give(arguments, NIL);
    case ANSWER_BOOLEAN:
      if (e->is_probing) note_spending(e, first.name);
      return give(arguments, boolean_value(answer.value));
    case ANSWER_INTEGER: return give(arguments, integer_value(answer.value));
    case ANSWER_MONEY: return give(arguments, money_value(answer.value));
    default: return give_other(e, arguments, count, &answer, first);
  }
}

#define DEFINE_CALL(name, first, second)                                                           \
  static int seat_##name(Evaluator *e, Value *arguments, int count) {                              \
    return call_method(e, arguments, count, method_##name, first, second);                         \
  }
TABLE_METHODS(DEFINE_CALL)

Value read_field(Evaluator *e, int field) {
  if (field == FIELD_RULES) return e->rules;
  Answer answer = table_field(e->table, (TableField)field);
  switch (field) {
    case FIELD_BANKROLL:
    case FIELD_WORTH: return gauged_value(e, GAUGE_WORTH, answer.value);
    case FIELD_ROLLS: return gauged_value(e, GAUGE_ROLLS, answer.value);
    case FIELD_SHOOTER: return gauged_value(e, GAUGE_SHOOTER, answer.value);
    case FIELD_SHOOTER_ROLLS: return gauged_value(e, GAUGE_SHOOTER_ROLLS, answer.value);
    case FIELD_SHOOTER_NET: return gauged_value(e, GAUGE_SHOOTER_NET, answer.value);
    case FIELD_NEW_SHOOTER: return boolean_value(answer.value);
    case FIELD_LAST: return answer.kind == ANSWER_NIL ? NIL : roll_value(e->table->last);
    default: return answer.kind == ANSWER_NIL ? NIL : integer_value(answer.value);
  }
}

static Value index_really(Evaluator *e, Value object, Value key) {
  return call_for_one(e, e->real_index, 2, (Value[]){object, key});
}

Value index_seat(Evaluator *e, Value key) {
  const Entry *member = map_search(e->seat_members, key);
  if (!member) return index_really(e, (Value){.tag = TAG_SEAT}, key);
  if (member->value.tag == TAG_BUILTIN) return member->value;
  return read_field(e, (int)member->value.integer);
}

Value index_roll(Evaluator *e, Value value, Value key) {
  Roll roll = roll_of(value);
  const Entry *member = map_search(e->roll_members, key);
  if (!member || roll.thrown >= WAYS || roll.outcome > OUTCOME_POINT)
    return index_really(e, value, key);
  unsigned read = 1U << member->value.integer;
  int field = roll_field(roll, (int)member->value.integer);
  e->table->turn.reads |= read;
  if (read & (READ_HARD | READ_SEVEN_OUT)) return boolean_value(field);
  return read == READ_OUTCOME && field ? lasting_word(e, outcome_name(field))
                                       : number_or_nil(field);
}

static int get_real_field(lua_State *L) {
  lua_gettable(L, 1);
  return 1;
}

/* Pops a real function. */
static Value adopt(Evaluator *e, Native *call) {
  Value function = import(e, -1, NULL);
  function.builtin->call = call;
  lua_pop(lua_of(e), 1);
  return function;
}

void open_seat(Evaluator *e) {
#define LIST_CALL(name, first, second) {#name, seat_##name},
  static const struct {
    const char *name;
    Native *call;
  } METHODS[] = {TABLE_METHODS(LIST_CALL)};
  lua_State *L = lua_of(e);
  size_t names_size = (size_t)e->table->house->spot_count * sizeof(Value);
  e->spot_names = memset(allocate(e, &e->lasting, names_size), 0, names_size);
  push_callback(e, get_real_field, 0);
  e->real_index = adopt(e, call_real);

  e->roll_members = new_lasting_map(e);
  for (int i = 0; ROLL_FIELDS[i]; i++)
    map_append(e, e->roll_members, lasting_word(e, ROLL_FIELDS[i]), integer_value(i));
  e->seat_members = new_lasting_map(e);
  for (int i = 0; i <= FIELD_RULES; i++)
    map_append(e, e->seat_members, lasting_word(e, FIELD_NAMES[i]), integer_value(i));
  push_real(e, (Value){.tag = TAG_SEAT});
  for (size_t i = 0; i < sizeof METHODS / sizeof *METHODS; i++) {
    lua_getfield(L, -1, METHODS[i].name);
    map_append(e, e->seat_members, lasting_word(e, METHODS[i].name), adopt(e, METHODS[i].call));
  }
  lua_getfield(L, -1, FIELD_NAMES[FIELD_RULES]);
  e->rules = import(e, -1, lasting_word(e, "t.rules").string);
  lua_pop(L, 2);
}
