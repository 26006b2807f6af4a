/* Where values live. There is no collector: the strategy's own values are dropped all together,
 * between calls, once its memory has been saved. */
#include "evaluator/state.h"

#include <string.h>

enum {
  FIRST_CHUNK = 1 << 14,
  HEAP_LIMIT = 128 << 20,
  TEXT_KEPT = 1 << 16, /* passing strings under this many bytes stay, as most will come again */
};

struct Chunk {
  Chunk *older;
  size_t size;
};

void check_room(Evaluator *e, size_t size) {
  if (size > HEAP_LIMIT || e->pool.used > HEAP_LIMIT - size)
    doubt(e, "the strategy makes or reads over %d MiB of values at once", HEAP_LIMIT >> 20);
}

void *arena_grow(Evaluator *e, Arena *arena, size_t size) {
  size_t room = size + FIRST_CHUNK + arena->size / 2;
  check_room(e, room);
  Chunk *chunk = pool_resize(&e->pool, NULL, sizeof *chunk + room);
  *chunk = (Chunk){arena->chunks, room};
  char *start = (char *)(chunk + 1);
  *arena = (Arena){chunk, start + size, start + room, arena->size + room};
  return start;
}

size_t passing_size(const Evaluator *e) {
  return e->passing.size - (size_t)(e->passing.end - e->passing.next) + e->passing_text;
}

static void drop_passing_strings(Evaluator *e) {
  for (size_t i = 0; i <= e->bucket_mask; i++) {
    for (String **link = &e->buckets[i]; *link;) {
      String *string = *link;
      if (string->is_lasting) {
        link = &string->next;
        continue;
      }
      *link = string->next;
      pool_resize(&e->pool, string, 0);
      e->strings--;
    }
  }
  memset(e->joined, 0, sizeof e->joined);
  if (e->recalled) memset(e->recalled, 0, RECALLED_CALLS * sizeof *e->recalled);
  e->passing_text = 0;
}

void drop_passing_values(Evaluator *e) {
  Chunk *kept = e->passing.chunks;
  while (kept && kept->older) {
    Chunk *older = kept->older;
    kept->older = older->older;
    pool_resize(&e->pool, older, 0);
  }
  if (kept) e->passing = (Arena){kept, (char *)(kept + 1), e->passing.end, kept->size};
  if (e->passing_text > TEXT_KEPT + e->bucket_mask) drop_passing_strings(e);
  e->passing_anchors = 0;
  e->memory = NIL;
}

static void grow_buckets(Evaluator *e) {
  size_t mask = e->buckets ? 4 * e->bucket_mask + 3 : 255;
  String **buckets = pool_resize(&e->pool, NULL, (mask + 1) * sizeof(String *));
  for (size_t i = 0; e->buckets && i <= e->bucket_mask; i++) {
    while (e->buckets[i]) {
      String *string = e->buckets[i];
      e->buckets[i] = string->next;
      string->next = buckets[string->hash & mask];
      buckets[string->hash & mask] = string;
    }
  }
  pool_resize(&e->pool, e->buckets, 0);
  e->buckets = buckets;
  e->bucket_mask = mask;
}

static uint32_t hash_text(const char *text, size_t length) {
  uint32_t hash = (uint32_t)length;
  for (size_t i = 0; i < length; i++) hash = hash * 33 + (unsigned char)text[i];
  return (uint32_t)(hash * GOLDEN >> 32);
}

String *new_string(Evaluator *e, const char *text, size_t length) {
  if (e->strings >= e->bucket_mask) grow_buckets(e);
  uint32_t hash = hash_text(text, length);
  String **bucket = &e->buckets[hash & e->bucket_mask];
  for (String *string = *bucket; string; string = string->next)
    if (string->hash == hash && string->length == length && !memcmp(string->text, text, length))
      return string;

  check_room(e, length);
  String *string = pool_resize(&e->pool, NULL, sizeof *string + length + 1);
  *string = (String){.next = *bucket, .hash = hash, .length = (uint32_t)length};
  memcpy(string->text, text, length);
  e->strings++;
  e->passing_text += sizeof *string + length;
  *bucket = string;
  return string;
}

String *lasting_string(Evaluator *e, const char *text, size_t length) {
  size_t passing = e->passing_text;
  String *string = new_string(e, text, length);
  string->is_lasting = true;
  e->passing_text = passing;
  return string;
}

void add_text(Evaluator *e, const char *text, size_t length) {
  size_t count = e->text.count + length;
  if (count > e->text.capacity) check_room(e, 2 * count);
  ARRAY_RESERVE(&e->pool, e->text, count);
  memcpy(e->text.items + e->text.count, text, length);
  e->text.count = count;
}

Value lasting_word(Evaluator *e, const char *word) {
  return string_value(lasting_string(e, word, strlen(word)));
}
