/* Version 1 is "craps-tally", then decimal integers, each after one space:
 *
 *   1; the ranges (their number, then first and last); the sums; the endings;
 *   for each refusal code its sessions, and if any: the lowest, a length and that many bytes;
 *   the nets and the lengths (their number, then the step from the last value, and the count);
 *   a checksum of all before it. */
#include "sim/tally_text.h"

#include <string.h>

#define MAGIC "craps-tally"
enum { VERSION = 1, DIGITS = 40 };

static void write_bytes(Pool *pool, Text *text, const char *bytes, size_t length) {
  ARRAY_RESERVE(pool, *text, text->count + length);
  memcpy(text->items + text->count, bytes, length);
  text->count += length;
}

static void write_number(Pool *pool, Text *text, Wide number) {
  char digits[DIGITS + 2], *end = digits + sizeof digits, *at = end;
  UnsignedWide size = number < 0 ? -(UnsignedWide)number : (UnsignedWide)number;
  for (; size >> 64; size /= 10) *--at = (char)('0' + size % 10);
  for (uint64_t rest = (uint64_t)size; rest || at == end; rest /= 10)
    *--at = (char)('0' + rest % 10);
  if (number < 0) *--at = '-';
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

void tally_write(Tally *tally, Text *text) {
  Pool *pool = &tally->pool;
  write_bytes(pool, text, MAGIC, strlen(MAGIC));
  write_number(pool, text, VERSION);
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
    size_t length = strlen(refused->example.text);
    write_number(pool, text, refused->lowest);
    write_number(pool, text, length);
    for (size_t i = 0; i < length; i++) write_number(pool, text, (uint8_t)refused->example.text[i]);
  }
  write_counts(pool, text, &tally->nets);
  write_counts(pool, text, &tally->lengths);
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
  const char *start = reader->at += negative;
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
  int64_t length = read_number(reader, 0, sizeof refused->example.text - 1);
  for (int64_t i = 0; i < length; i++) refused->example.text[i] = (char)read_number(reader, 1, 255);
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

void tally_read(Tally *tally, const char *text, size_t length) {
  if (length < strlen(MAGIC) || memcmp(text, MAGIC, strlen(MAGIC)) != 0)
    host_fail(tally->pool.host, FAULT_ERROR, "the tally is not one that craps wrote");
  Reader reader = {tally, text + strlen(MAGIC), text + length};
  int64_t version = read_number(&reader, 1, INT32_MAX);
  if (version > VERSION)
    host_fail(tally->pool.host, FAULT_ERROR,
              "the tally is of version %d, from a newer release of craps", (int)version);
  read_ranges(&reader);
  read_sums(&reader);
  int64_t sessions = tally->sessions;
  for (int ending = 0; ending < ENDINGS; ending++)
    sessions -= tally->ended[ending] = read_number(&reader, 0, sessions);
  insist(&reader, !sessions);
  for (int code = 0; code < REFUSAL_CODES; code++) read_refusals(&reader, &tally->refused[code]);
  read_counts(&reader, &tally->nets, -2 * MONEY_LIMIT, 2 * MONEY_LIMIT - 1);
  read_counts(&reader, &tally->lengths, 0, SURVIVAL_LIMIT);
  Wide expected = hash_bytes(text, (size_t)(reader.at - text));
  insist(&reader, read_wide(&reader) == expected && reader.at == reader.end);
}
