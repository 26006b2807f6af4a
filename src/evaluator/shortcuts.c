/* The usual cases of the math and table libraries, done here for speed and to keep money tracked.
 * Every other case goes to the real function. */
#include "evaluator/state.h"

#include <math.h>

int call_abs(Evaluator *e, Value *arguments, int count) {
  if (!count || !is_number(arguments[0])) return call_real(e, arguments, count);
  Value x = is_always_integer(arguments[0]) ? arguments[0] : pin(e, arguments[0]);
  if (x.tag == TAG_FLOAT) return give(arguments, float_value(fabs(x.real)));
  if (compare(e, EVENT_LT, x, integer_value(0))) calculate_any(e, EVENT_UNM, x, x, &x);
  return give(arguments, x);
}

/* math.floor, or for the variant math.ceil. */
int call_round(Evaluator *e, Value *arguments, int count) {
  if (!count || !is_number(arguments[0])) return call_real(e, arguments, count);
  return give(arguments, round_number(e, arguments[0], arguments[-1].builtin->variant));
}

/* math.min, or for the variant math.max. Of equals, the first is kept. */
int call_extreme(Evaluator *e, Value *arguments, int count) {
  bool is_max = arguments[-1].builtin->variant;
  if (!count || !is_number(arguments[0])) return call_real(e, arguments, count);
  Value best = arguments[0];
  for (int i = 1; i < count; i++) {
    if (!is_number(arguments[i])) return call_real(e, arguments, count);
    Value low = is_max ? best : arguments[i], high = is_max ? arguments[i] : best;
    bool are_integers = low.tag == TAG_INTEGER && high.tag == TAG_INTEGER;
    if (are_integers ? low.integer < high.integer : compare(e, EVENT_LT, low, high))
      best = arguments[i];
  }
  return give(arguments, best);
}

static Map *plain_list(const Value *arguments, int count) {
  return count && is_plain_list(arguments[0]) ? arguments[0].map : NULL;
}

/* Of a key from 1 to the length. */
static inline Value *item(const Map *list, int64_t key) {
  return &(list->is_list ? &list->entries[key - 1] : map_find(list, integer_value(key)))->value;
}

static bool is_within(Value place, int64_t last) {
  return place.tag == TAG_INTEGER && place.integer >= 1 && place.integer <= last;
}

int call_insert(Evaluator *e, Value *arguments, int count) {
  Map *list = plain_list(arguments, count);
  if (!list || count < 2 || count > 3 || !arguments[count - 1].tag)
    return call_real(e, arguments, count);
  int64_t end = measure_list(list) + 1;
  if (count == 3 && !is_within(arguments[1], end)) return call_real(e, arguments, count);
  int64_t place = count == 3 ? arguments[1].integer : end;
  map_set(e, list, integer_value(end), arguments[count - 1]);
  for (; end > place; end--) assign(item(list, end), *item(list, end - 1));
  assign(item(list, place), arguments[count - 1]);
  return 0;
}

int call_remove(Evaluator *e, Value *arguments, int count) {
  Map *list = plain_list(arguments, count);
  int64_t last = list ? measure_list(list) : 0;
  Value place = count > 1 ? arguments[1] : integer_value(last);
  if (!is_within(place, last)) return call_real(e, arguments, count);
  give(arguments, *item(list, place.integer));
  for (int64_t key = place.integer; key < last; key++)
    assign(item(list, key), *item(list, key + 1));
  map_set(e, list, integer_value(last), NIL);
  return 1;
}

int call_unpack(Evaluator *e, Value *arguments, int count) {
  if (count != 1 || arguments[0].tag != TAG_MAP || metatable_of(e, arguments[0]))
    return call_real(e, arguments, count);
  Map *list = arguments[0].map;
  int64_t length = map_length(e, list);
  reserve_values(e, arguments, length);
  for (int64_t i = 0; i < length; i++) arguments[i - 1] = map_get(e, list, integer_value(i + 1));
  return (int)length;
}

typedef struct {
  Evaluator *e;
  Value list, order; /* nil for `<` */
} Sort;

static Value at(const Sort *s, int64_t key) { return get_index(s->e, s->list, integer_value(key)); }

static bool precedes(const Sort *s, Value x, Value y) {
  if (!s->order.tag) return compare(s->e, EVENT_LT, x, y);
  return is_true(call_for_one(s->e, s->order, 2, (Value[]){x, y}));
}

/* The values have been read already, and the order may have changed the list since. */
static void put_two(const Sort *s, int64_t i, Value x, int64_t j, Value y) {
  set_index(s->e, s->list, integer_value(i), x);
  set_index(s->e, s->list, integer_value(j), y);
}

/* Swaps two items if the later precedes the earlier. */
static bool mend_pair(const Sort *s, int64_t earlier, int64_t later) {
  Value x = at(s, earlier), y = at(s, later);
  if (!precedes(s, y, x)) return false;
  put_two(s, earlier, y, later, x);
  return true;
}

/* Hoare's partition of three or more items, whose ends are in order. Returns the pivot's place. */
static int64_t partition(const Sort *s, int64_t low, int64_t high, int64_t middle) {
  Value pivot = at(s, middle), x, y;
  put_two(s, middle, at(s, high - 1), high - 1, pivot);
  for (int64_t i = low, j = high - 1;; put_two(s, i, y, j, x)) {
    for (x = at(s, ++i); precedes(s, x, pivot); x = at(s, ++i))
      if (i == high - 1) throw_unworded(s->e);
    for (y = at(s, --j); precedes(s, pivot, y); y = at(s, --j))
      if (j < i) throw_unworded(s->e);
    if (j >= i) continue;
    put_two(s, high - 1, x, i, pivot);
    return i;
  }
}

/* Quicksort about the median of three. Ties, and what the order sees, depend on each step, so the
 * steps are those that Lua takes. */
static void sort_range(const Sort *s, int64_t low, int64_t high) {
  if (low >= high) return;
  mend_pair(s, low, high);
  if (high - low == 1) return;
  int64_t middle = (low + high) / 2;
  if (!mend_pair(s, low, middle)) mend_pair(s, middle, high);
  if (high - low == 2) return;
  int64_t pivot = partition(s, low, high, middle);
  bool is_shorter = pivot - low < high - pivot;
  sort_range(s, is_shorter ? low : pivot + 1, is_shorter ? pivot - 1 : high);
  sort_range(s, is_shorter ? pivot + 1 : low, is_shorter ? high : pivot - 1);
}

int call_sort(Evaluator *e, Value *arguments, int count) {
  enum { MOST_ITEMS = 100 }; /* beyond these, Lua may pick its pivots in another way */
  Map *list = plain_list(arguments, count);
  Value order = count > 1 ? arguments[1] : NIL;
  if (!list || list->length > MOST_ITEMS || (order.tag && !is_function(order)))
    return call_real(e, arguments, count);
  sort_range(&(Sort){e, arguments[0], order}, 1, measure_list(list));
  return 0;
}
