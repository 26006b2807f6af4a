#include "rules/methods.h"

#include <string.h>

static const Answer NOTHING = {.kind = ANSWER_NIL};

static Answer boolean(bool value) { return (Answer){.kind = ANSWER_BOOLEAN, .value = value}; }
static Answer integer(int64_t value) { return (Answer){.kind = ANSWER_INTEGER, .value = value}; }
static Answer money(Cents value) { return (Answer){.kind = ANSWER_MONEY, .value = value}; }
static Answer unloaded(int spot) { return (Answer){.kind = ANSWER_UNLOADED, .value = spot}; }

static Answer mistake(RefusalCode code, const Name *name, Cents amount, Cents limit) {
  return (Answer){.kind = ANSWER_MISTAKE, .refusal = {code, name->number, amount, limit}};
}

static Answer not_one_bet(const Name *group) { return mistake(MISTAKE_GROUP, group, 0, 0); }

/* The answer to a move. */
static Answer moved(Table *table, Refusal refusal) {
  Turn *turn = &table->turn;
  if (refusal.code == ACCEPTED) return boolean(true);
  if (!(turn->refused >> refusal.code & 1)) turn->refusals[refusal.code] = refusal;
  turn->refused |= 1U << refusal.code;
  return (Answer){.kind = ANSWER_REFUSED, .refusal = refusal};
}

/* The answer to a question about a move. */
static Answer advised(AnswerKind kind, Refusal refusal) {
  return refusal.code == ACCEPTED ? boolean(true) : (Answer){.kind = kind, .refusal = refusal};
}

const Name *house_name(const House *house, const char *text, size_t length) {
  const Name *names = house->names.items;
  for (const Name *name = names; name < names + house->names.count; name++)
    if (!strcmp(name->text, text) && strlen(name->text) == length) return name;
  return NULL;
}

/* The bets that a name means. Only the methods that list bets read a spot's name as its family. */
static Name meaning(const Name *name) {
  Name meant = *name;
  while (meant.is_spot && *meant.members != meant.number) meant.members++;
  if (meant.is_spot) meant.count = 1;
  return meant;
}

static bool is_member(const Name *name, int spot) {
  for (int i = 0; name && i < name->count; i++)
    if (name->members[i] == spot) return true;
  return !name;
}

/* A method that wants one bet, or a group that takes a total, starts here. Returns false if it
 * cannot go on, and sets its answer. */
static inline bool is_ready(const Table *table, const Name *name, bool or_total, Answer *answer) {
  if (!name->is_spot && !(or_total && name->takes_total)) {
    *answer = not_one_bet(name);
    return false;
  }
  for (int i = 0; i < (name->is_spot ? 1 : name->count); i++) {
    int spot = name->is_spot ? name->number : name->members[i];
    if (table->house->spots[spot].machine) continue;
    *answer = unloaded(spot);
    return false;
  }
  return true;
}

static Cents unit_of(const Table *table, int spot) {
  return spot_proper_unit(&table->house->spots[spot], table->point, table->house->chip);
}

/* Held just over MONEY_LIMIT, as each member's is. */
static Cents group_unit(const Table *table, const Name *group) {
  Cents unit = 0;
  for (int i = 0; i < group->count; i++)
    unit = least(unit + unit_of(table, group->members[i]), MONEY_LIMIT + 1);
  return unit;
}

/* Gives each member the same number of its own units. If the total will not do, returns false and
 * sets the answer. */
static bool share_out(const Table *table, const Name *group, Cents total,
                      Cents amounts[SPREAD_LIMIT], Answer *answer) {
  Cents unit = group_unit(table, group);
  if (total % unit) {
    *answer = mistake(MISTAKE_TOTAL, group, total, unit);
    return false;
  }
  for (int i = 0; i < group->count; i++)
    amounts[i] = total / unit * unit_of(table, group->members[i]);
  return true;
}

/* `before` is the bet as it was before t:bet. */
static void note_undone(Table *table, int spot, Bet before) {
  Cents amount = table->bets[spot].amount;
  if (before.pressed_earlier && amount == before.pressed_from && amount < before.amount)
    table_note(table, NOTE_UNDONE, (Note){spot, amount, before.amount});
}

static Answer bet_on_group(Table *table, const Name *group, Cents total, bool only_missing) {
  Answer answer;
  Cents amounts[SPREAD_LIMIT];
  Bet before[SPREAD_LIMIT];
  int count = group->count;
  if (!share_out(table, group, total, amounts, &answer)) return answer;
  for (int i = 0; i < count; i++) {
    before[i] = table->bets[group->members[i]];
    if (only_missing && before[i].amount) amounts[i] = before[i].amount;
  }
  answer = moved(table, move_spread(table, group, amounts));
  for (int i = 0; i < count; i++) note_undone(table, group->members[i], before[i]);
  return answer;
}

/* A method's second argument, and that of `leave` its first, is not always used. */
#define METHOD(name)                                                                               \
  Answer method_##name(Table *table, Argument first __attribute__((unused)),                       \
                       Argument second __attribute__((unused)))

METHOD(bet) {
  Answer answer;
  if (!is_ready(table, first.name, true, &answer)) return answer;
  if (!first.name->is_spot) return bet_on_group(table, first.name, second.amount, false);
  int spot = first.name->number;
  Bet before = table->bets[spot];
  if (before.amount == second.amount) return boolean(true);
  Refusal refusal = move_bet(table, spot, second.amount);
  note_undone(table, spot, before);
  return moved(table, refusal);
}

METHOD(ensure) {
  Answer answer;
  if (!is_ready(table, first.name, true, &answer)) return answer;
  if (!first.name->is_spot) return bet_on_group(table, first.name, second.amount, true);
  if (table->bets[first.name->number].amount) return boolean(true);
  return moved(table, move_bet(table, first.name->number, second.amount));
}

METHOD(press) {
  Answer answer;
  if (!is_ready(table, first.name, false, &answer)) return answer;
  Bet *bet = &table->bets[first.name->number];
  Cents before = bet->amount;
  Cents total = before + (second.amount == NO_AMOUNT ? before : second.amount);
  if (total > BET_LIMIT) return mistake(MISTAKE_TOO_MUCH, first.name, total, 0);
  Refusal refusal = move_bet(table, first.name->number, total);
  if (bet->amount > before && (bet->pressed_earlier || !bet->pressed_from)) {
    bet->pressed_from = before;
    bet->pressed_earlier = false;
    table->has_presses = true;
  }
  return moved(table, refusal);
}

METHOD(take_down) {
  Name meant = meaning(first.name);
  return moved(table, move_take_down(table, meant.members, meant.count));
}

METHOD(move) {
  Answer answer;
  if (!first.name->is_spot) return not_one_bet(first.name);
  if (!is_ready(table, second.name, false, &answer)) return answer;
  int from = first.name->number;
  int to = second.name->number;
  Cents total = table->bets[from].amount + table->bets[to].amount;
  if (from != to && total > BET_LIMIT) return mistake(MISTAKE_TOO_MUCH, second.name, total, 0);
  return moved(table, move_across(table, from, to));
}

/* The name of a bet that travels stands for each bet that it has become. */
METHOD(odds) {
  if (!first.name->is_spot) return not_one_bet(first.name);
  const Spot *spots = table->house->spots;
  const Spot *named = &spots[first.name->number];
  const Ratio *multiple = second.multiple.den ? &second.multiple : NULL;
  int flats[POINTS];
  int count = 0;
  bool takes_odds = false;
  for (int number = 0; number < (named->number ? 1 : POINTS); number++) {
    int flat = number ? named->travels[number] : first.name->number;
    if (flat == NO_SPOT || spots[flat].odds == NO_SPOT) continue;
    takes_odds = true;
    if (!table->bets[flat].amount) continue;
    Cents amount = move_odds_amount(table, flat, multiple);
    if (amount > BET_LIMIT && amount <= move_odds_amount(table, flat, NULL))
      return mistake(MISTAKE_TOO_MUCH, first.name, amount, 0);
    flats[count++] = flat;
  }
  if (!takes_odds) return mistake(MISTAKE_NO_ODDS, first.name, 0, 0);
  return moved(table, move_odds(table, flats, count, multiple));
}

METHOD(working) {
  Name meant = meaning(first.name);
  return moved(table, move_call(table, meant.members, meant.count, second.call));
}

METHOD(leave) {
  table->turn.left = true;
  return boolean(true);
}

METHOD(amount) {
  const Name *name = first.name;
  if (name->is_spot) return money(table->bets[name->number].amount);
  Cents total = 0;
  for (int i = 0; i < name->count; i++) total += table->bets[name->members[i]].amount;
  return money(total);
}

METHOD(fit) {
  Answer answer;
  if (!is_ready(table, first.name, false, &answer)) return answer;
  return money(move_fit(table, first.name->number, second.amount));
}

/* Notes whether a question about results reaches bets that travel: in the box, or on a number. */
static void note_question(Table *table, const Name *name) {
  table->turn.reads |= READ_RESULTS;
  if (name && !name->travels) return;
  for (int against = 0; against < 2; against++) {
    if (name && name->against != against) continue;
    bool only_the_box =
        name && name->count == 1 && table->house->spots[*name->members].when != WHEN_NEVER;
    NoteCode code = only_the_box ? NOTE_ASKED_COME : NOTE_HEARD_COME;
    table_note(table, code + against, (Note){.spot = name ? *name->members : 0});
  }
}

/* What the last roll paid to these bets, or took from them. */
static Answer sum_results(Table *table, const Name *name, bool won) {
  Name meant = meaning(name);
  Answer sum = NOTHING;
  note_question(table, &meant);
  for (const Settlement *s = table->settled; s < table->settled + table->settled_count; s++) {
    bool counts = won ? verdict_pays(s->verdict) : s->verdict == VERDICT_LOSE;
    if (counts && is_member(&meant, s->spot))
      sum = money(sum.value + (won ? s->profit : -s->profit));
  }
  return sum;
}

METHOD(won) { return sum_results(table, first.name, true); }

METHOD(lost) { return sum_results(table, first.name, false); }

METHOD(count) {
  const Name *name = first.name;
  if (!name) return integer(table->up_count);
  int count = 0;
  for (int i = 0; i < name->count; i++) count += table->bets[name->members[i]].amount != 0;
  return integer(count);
}

METHOD(bets) {
  (void)table;
  return (Answer){.kind = ANSWER_BETS};
}

METHOD(settled) {
  note_question(table, first.name);
  return (Answer){.kind = ANSWER_SETTLED};
}

METHOD(can_bet) {
  Answer answer;
  const Name *name = first.name;
  if (!is_ready(table, name, true, &answer)) return answer;
  if (second.amount == NO_AMOUNT) {
    Name meant = meaning(name);
    Refusal refusal = {.code = ACCEPTED};
    for (int i = 0; i < meant.count && refusal.code == ACCEPTED; i++)
      refusal = move_check_open(table, meant.members[i]);
    return advised(ANSWER_CLOSED, refusal);
  }
  if (name->is_spot)
    return advised(ANSWER_WOULD_REFUSE, move_check_bet(table, name->number, second.amount));
  Cents amounts[SPREAD_LIMIT];
  if (!share_out(table, name, second.amount, amounts, &answer)) return answer;
  return advised(ANSWER_WOULD_REFUSE, move_check_spread(table, name, amounts));
}

METHOD(is_working) {
  if (!first.name->is_spot) return not_one_bet(first.name);
  int spot = first.name->number;
  if (!table->bets[spot].amount) return boolean(false);
  if (table->house->spots[spot].machine->states > 1) table->turn.reads |= READ_STATES;
  return boolean(table_can_decide(table, spot));
}

METHOD(state) {
  table->turn.reads |= READ_STATES;
  if (!first.name->is_spot) return not_one_bet(first.name);
  int spot = first.name->number;
  return table->bets[spot].amount ? (Answer){.kind = ANSWER_STATE, .value = spot} : NOTHING;
}

METHOD(unit) {
  Answer answer;
  if (!is_ready(table, first.name, true, &answer)) return answer;
  Name meant = meaning(first.name);
  Cents unit = group_unit(table, &meant);
  return unit > MONEY_LIMIT ? NOTHING : money(unit);
}

METHOD(limits) {
  Answer answer;
  if (!is_ready(table, first.name, false, &answer)) return answer;
  Cents chip = table->house->chip;
  Cents low = table->house->spots[first.name->number].min;
  Cents high = least(BET_LIMIT, move_most(table, first.name->number));
  return (Answer){.kind = ANSWER_RANGE,
                  .value = (low + chip - 1) / chip * chip,
                  .refusal.limit = high / chip * chip};
}

METHOD(odds_amount) {
  Answer answer;
  if (!is_ready(table, first.name, false, &answer)) return answer;
  int flat = first.name->number;
  if (table->house->spots[flat].odds == NO_SPOT) return mistake(MISTAKE_NO_ODDS, first.name, 0, 0);
  Cents amount = move_odds_amount(table, flat, second.multiple.den ? &second.multiple : NULL);
  return amount < 0 ? NOTHING : money(amount);
}

METHOD(preview) {
  table->turn.reads |= READ_STATES;
  Cents change = table_preview(table, 6 * (first.face - 1) + second.face - 1);
  if (change <= MONEY_LIMIT) return money(change);
  return (Answer){.kind = ANSWER_MISTAKE, .refusal.code = MISTAKE_OVERFLOW};
}

const char *const FIELD_NAMES[] = {
    "bankroll",    "worth", "point", "rolls", "shooter", "new_shooter", "shooter_rolls",
    "shooter_net", "last",  "rules", "seats", "name",    NULL};

Answer table_field(Table *table, TableField field) {
  static const unsigned READS[TABLE_FIELDS] = {[FIELD_BANKROLL] = READ_MONEY,
                                               [FIELD_WORTH] = READ_MONEY,
                                               [FIELD_ROLLS] = READ_ROLLS,
                                               [FIELD_SHOOTER] = READ_SHOOTER,
                                               [FIELD_NEW_SHOOTER] = READ_SEVEN_OUT,
                                               [FIELD_SHOOTER_ROLLS] = READ_SHOOTER_ROLLS,
                                               [FIELD_SHOOTER_NET] = READ_SHOOTER_NET};
  table->turn.reads |= READS[field];
  switch (field) {
    case FIELD_BANKROLL: return money(table->cash);
    case FIELD_WORTH: return money(table_worth(table));
    case FIELD_POINT: return table->point ? integer(table->point) : NOTHING;
    case FIELD_ROLLS: return integer(table->rolls);
    case FIELD_SHOOTER: return integer(table->shooter);
    case FIELD_NEW_SHOOTER: return boolean(table_has_new_shooter(table));
    case FIELD_SHOOTER_ROLLS: return integer(table->shooter_rolls);
    case FIELD_SHOOTER_NET: return money(table_worth(table) - table->shooter_start);
    default: return table->rolls ? (Answer){.kind = ANSWER_LAST_ROLL} : NOTHING;
  }
}

const char *const ROLL_FIELDS[] = {"a", "b", "hard", "sum", "point", "outcome", "seven_out", NULL};

int roll_field(Roll roll, int field) { return (int)(roll_fields(roll) >> 4 * field & 15); }

const char *outcome_name(int outcome) {
  static const char *const NAMES[] = {NULL, "win", "lose", "push", "point"};
  return outcome <= OUTCOME_POINT ? NAMES[outcome] : NULL;
}

const char *const VERDICT_WORDS[] = {
    [VERDICT_PAY] = "pay", [VERDICT_TRAVEL] = "move", [VERDICT_RETURN] = "return",
    [VERDICT_WIN] = "win", [VERDICT_LOSE] = "lose",   [VERDICT_PUSH] = "push"};

int table_list_bets(const Table *table, const Name *name, Listed *out) {
  const uint16_t *spots = name ? name->members : table->up;
  int count = 0;
  for (int i = 0; i < (name ? name->count : table->up_count); i++) {
    Cents amount = table->bets[spots[i]].amount;
    if (amount) out[count++] = (Listed){.amount = amount, .spot = (int16_t)spots[i], .to = NO_SPOT};
  }
  return count;
}

int table_list_results(const Table *table, const Name *name, Listed *out) {
  int count = 0;
  for (const Settlement *s = table->settled; s < table->settled + table->settled_count; s++) {
    if (s->verdict == VERDICT_STAY || !is_member(name, s->spot)) continue;
    int to = s->verdict == VERDICT_TRAVEL ? table->house->spots[s->spot].travels[s->next] : NO_SPOT;
    out[count++] = (Listed){s->profit, (int16_t)s->spot, (int16_t)to, s->verdict};
  }
  return count;
}
