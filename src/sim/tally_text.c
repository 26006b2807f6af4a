/* Version 1 is "craps-tally", then decimal integers, each after one space:
 *
 *   1; the ranges (their number, then first and last); the sums; the endings;
 *   for each refusal code its sessions, and if any: the lowest, a length and that many bytes;
 *   the nets and the lengths (their number, then the step from the last value, and the count);
 *   a checksum of all before it.
 *
 * Version 2 has sections before the checksum, each a tag and its integers, in this order:
 *
 *   "warning", once for each: its kind, its rank, and its message as a length and bytes;
 *   "drawdowns": as the nets;
 *   "bet", once for each, by name: the name as a length and bytes, the money wagered, and the net;
 *   "hand", once for each length that occurred, ascending: the length, the count and the net.
 *
 * A tally that needs no section is written as version 1, which every release reads. */
#include "sim/tally_text.h"

#include <string.h>

#define MAGIC "craps-tally"
enum { VERSION = 2 };

/* The layout of version 1 depends on these. A new one of any needs a section. */
_Static_assert(SUM_KINDS == 6 && ENDINGS == 5 && REFUSAL_CODES == 7, "the tally's text is stored");

static void write_bytes(Pool *pool, Text *text, const char *bytes, size_t length) {
  ARRAY_RESERVE(pool, *text, text->count + length);
  memcpy(text->items + text->count, bytes, length);
  text->count += length;
}

static void write_number(Pool *pool, Text *text, Wide number) {
  char digits[1 + WIDE_LENGTH];
  char *end = digits + sizeof digits;
  char *at = wide_digits(number, end);
  *--at = ' ';
  write_bytes(pool, text, at, (size_t)(end - at));
}

static void write_counts(Pool *pool, Text *text, const Counts *counts) {
  Count *sorted = counts_sorted(pool, counts);
  write_number(pool, text, counts->used);
  for (size_t i = 0; i < counts->used; i++) {
    write_number(pool, text, (Wide)sorted[i].value - (i ? sorted[i - 1].value : 0));
    write_number(pool, text, sorted[i].count);
  }
  pool_resize(pool, sorted, 0);
}

static void write_string(Pool *pool, Text *text, const char *string) {
  write_number(pool, text, strlen(string));
  for (; *string; string++) write_number(pool, text, (uint8_t)*string);
}

static void write_tag(Pool *pool, Text *text, const char *tag) {
  write_bytes(pool, text, tag, strlen(tag));
}

static void write_sections(Tally *tally, Text *text) {
  Pool *pool = &tally->pool;
  for (int kind = 0; kind < WARNING_KINDS; kind++) {
    const Warning *warning = &tally->warnings.kinds[kind];
    if (!warning_is_given(warning)) continue;
    write_tag(pool, text, " warning");
    write_number(pool, text, kind);
    for (int i = 0; i < RANK_WORDS; i++) write_number(pool, text, warning->rank.words[i]);
    write_string(pool, text, warning->message);
  }
  if (!tally->drawdowns.used) return;
  write_tag(pool, text, " drawdowns");
  write_counts(pool, text, &tally->drawdowns);
  for (size_t i = 0; i < tally->bets.count; i++) {
    const NamedBet *bet = &tally->bets.items[i];
    if (!bet->sums.wagered && !bet->sums.net) continue;
    write_tag(pool, text, " bet");
    write_string(pool, text, bet->name);
    write_number(pool, text, bet->sums.wagered);
    write_number(pool, text, bet->sums.net);
  }
  for (size_t rolls = 0; rolls < tally->hands.count; rolls++) {
    if (!tally->hands.items[rolls].count) continue;
    write_tag(pool, text, " hand");
    write_number(pool, text, rolls);
    write_number(pool, text, tally->hands.items[rolls].count);
    write_number(pool, text, tally->hands.items[rolls].net);
  }
}

static bool has_sections(const Tally *tally) {
  bool has = tally->drawdowns.used;
  for (int kind = 0; kind < WARNING_KINDS; kind++)
    has |= warning_is_given(&tally->warnings.kinds[kind]);
  return has;
}

void tally_write(Tally *tally, Text *text) {
  Pool *pool = &tally->pool;
  write_tag(pool, text, MAGIC);
  write_number(pool, text, has_sections(tally) ? VERSION : 1);
  write_number(pool, text, tally->ranges.count);
  for (size_t i = 0; i < tally->ranges.count; i++) {
    write_number(pool, text, tally->ranges.items[i].first);
    write_number(pool, text, tally->ranges.items[i].last);
  }
  for (int sum = 0; sum < SUM_KINDS; sum++) write_number(pool, text, tally->sums[sum]);
  for (int ending = 0; ending < ENDINGS; ending++) write_number(pool, text, tally->ended[ending]);
  for (int code = 0; code < REFUSAL_CODES; code++) {
    const RefusalCount *refused = &tally->refused[code];
    write_number(pool, text, refused->sessions);
    if (!refused->sessions) continue;
    write_number(pool, text, refused->lowest);
    write_string(pool, text, refused->example.text);
  }
  write_counts(pool, text, &tally->nets);
  write_counts(pool, text, &tally->lengths);
  write_sections(tally, text);
  write_number(pool, text, hash_bytes(text->items, text->count));
}

typedef struct {
  Tally *tally;
  const char *at, *end;
} Reader;

static void insist(const Reader *reader, bool condition) {
  if (!condition)
    host_fail(reader->tally->pool.host, FAULT_ERROR, "the tally is damaged or cut short");
}

static Wide read_wide(Reader *reader) {
  insist(reader, reader->at < reader->end && *reader->at++ == ' ');
  bool negative = reader->at < reader->end && *reader->at == '-';
  if (negative) reader->at++;
  const char *start = reader->at;
  const UnsignedWide largest = ~(UnsignedWide)0 >> 1;
  UnsignedWide size = 0;
  for (; reader->at < reader->end && *reader->at >= '0' && *reader->at <= '9'; reader->at++) {
    insist(reader, size <= largest / 10);
    size = size * 10 + (unsigned)(*reader->at - '0');
  }
  insist(reader, reader->at > start && size <= largest);
  return negative ? -(Wide)size : (Wide)size;
}

static int64_t read_number(Reader *reader, int64_t low, int64_t high) {
  Wide number = read_wide(reader);
  insist(reader, number >= low && number <= high);
  return (int64_t)number;
}

/* Into `size` bytes that are all zero. */
static void read_string(Reader *reader, char *string, size_t size) {
  for (int64_t left = read_number(reader, 0, (int64_t)size - 1); left; left--)
    *string++ = (char)read_number(reader, 1, UINT8_MAX);
}

/* Passes over the tag, if it comes next. */
static bool read_tag(Reader *reader, const char *tag) {
  size_t length = strlen(tag);
  if ((size_t)(reader->end - reader->at) < length || memcmp(reader->at, tag, length) != 0)
    return false;
  reader->at += length;
  return true;
}

static void read_ranges(Reader *reader) {
  Tally *tally = reader->tally;
  int64_t last = -1;
  for (int64_t left = read_number(reader, 0, SESSION_LIMIT); left; left--) {
    int64_t first = read_number(reader, last + 2, SESSION_LIMIT);
    last = read_number(reader, first, SESSION_LIMIT);
    *ARRAY_PUSH(&tally->pool, tally->ranges) = (Range){first, last};
    tally->sessions += last - first + 1;
  }
}

static void read_sums(Reader *reader) {
  for (int kind = 0; kind < SUM_KINDS; kind++) {
    Wide sum = reader->tally->sums[kind] = read_wide(reader);
    insist(reader, kind == SUM_NET_TIMES_WAGERED || (kind == SUM_TROUGH ? sum <= 0 : sum >= 0));
  }
}

static void read_refusals(Reader *reader, RefusalCount *refused) {
  refused->sessions = read_number(reader, 0, reader->tally->sessions);
  if (!refused->sessions) return;
  refused->lowest = read_number(reader, 1, SESSION_LIMIT);
  read_string(reader, refused->example.text, sizeof refused->example.text);
}

static void read_counts(Reader *reader, Counts *counts, int64_t low, int64_t high) {
  int64_t sessions = reader->tally->sessions, value = 0;
  for (int64_t left = read_number(reader, 0, sessions); left; left--) {
    value += read_number(reader, counts->used ? 1 : low, high - value);
    int64_t count = read_number(reader, 1, sessions);
    counts_add(&reader->tally->pool, counts, value, count);
    sessions -= count;
  }
  insist(reader, !sessions);
}

static void read_warnings(Reader *reader) {
  for (int64_t kind = -1; read_tag(reader, " warning");) {
    kind = read_number(reader, kind + 1, WARNING_KINDS - 1);
    Warning *warning = &reader->tally->warnings.kinds[kind];
    for (int i = 0; i < RANK_WORDS; i++)
      warning->rank.words[i] = read_number(reader, INT64_MIN, INT64_MAX);
    insist(reader, warning_is_given(warning));
    read_string(reader, warning->message, sizeof warning->message);
  }
}

static void read_details(Reader *reader) {
  Tally *tally = reader->tally;
  read_counts(reader, &tally->drawdowns, 0, 2 * MONEY_LIMIT - 1);
  while (read_tag(reader, " bet")) {
    NamedBet bet = {0};
    size_t count = tally->bets.count;
    read_string(reader, bet.name, sizeof bet.name);
    bet.sums.wagered = read_wide(reader);
    bet.sums.net = read_wide(reader);
    insist(reader, bet.sums.wagered >= 0 && count < SPOT_LIMIT);
    insist(reader, !count || strcmp(tally->bets.items[count - 1].name, bet.name) < 0);
    *ARRAY_PUSH(&tally->pool, tally->bets) = bet;
  }
  for (int64_t rolls = 0; read_tag(reader, " hand");) {
    rolls = read_number(reader, rolls + 1, HAND_LIMIT);
    HandSums *sums = hands_at(&tally->pool, &tally->hands, (size_t)rolls);
    sums->count = read_number(reader, 1, INT64_MAX);
    sums->net = read_wide(reader);
  }
}

void tally_read(Tally *tally, const char *text, size_t length) {
  Reader reader = {tally, text, text + length};
  if (!read_tag(&reader, MAGIC))
    host_fail(tally->pool.host, FAULT_ERROR, "the tally is not one that craps wrote");
  int64_t version = read_number(&reader, 1, INT32_MAX);
  if (version > VERSION)
    host_fail(tally->pool.host, FAULT_ERROR,
              "the tally is of version %d, from a newer release of craps", (int)version);
  read_ranges(&reader);
  read_sums(&reader);
  int64_t sessions = tally->sessions;
  for (int ending = 0; ending < ENDINGS; ending++) {
    tally->ended[ending] = read_number(&reader, 0, sessions);
    sessions -= tally->ended[ending];
  }
  insist(&reader, !sessions);
  for (int code = 0; code < REFUSAL_CODES; code++) read_refusals(&reader, &tally->refused[code]);
  read_counts(&reader, &tally->nets, -2 * MONEY_LIMIT, 2 * MONEY_LIMIT - 1);
  read_counts(&reader, &tally->lengths, 0, SURVIVAL_LIMIT);
  if (version > 1) read_warnings(&reader);
  if (version > 1 && read_tag(&reader, " drawdowns")) read_details(&reader);
  Wide expected = hash_bytes(text, (size_t)(reader.at - text));
  insist(&reader, read_wide(&reader) == expected && reader.at == reader.end);
}
