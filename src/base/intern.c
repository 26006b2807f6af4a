#include "base/intern.h"

#include <string.h>

uint64_t hash_bytes(const char *bytes, size_t length) {
  uint64_t hash = UINT64_C(0xCBF29CE484222325);
  for (size_t i = 0; i < length; i++) hash = (hash ^ (uint8_t)bytes[i]) * UINT64_C(0x100000001B3);
  return hash;
}

static uint64_t hash_words(const uint64_t *words, size_t length) {
  uint64_t hash = length;
  for (size_t i = 0; i < length; i++) {
    hash = (hash ^ words[i]) * UINT64_C(0x9E3779B97F4A7C15);
    hash ^= hash >> 29;
  }
  return hash * UINT64_C(0xBF58476D1CE4E5B9);
}

static void rehash(Pool *pool, Interner *set) {
  size_t size = set->slots ? 2 * (set->mask + 1) : 32;
  uint64_t *slots = pool_resize(pool, NULL, size * sizeof *slots);
  for (size_t i = 0; set->slots && i <= set->mask; i++) {
    if (!set->slots[i]) continue;
    size_t at = set->slots[i] >> 32;
    while (slots[at & (size - 1)]) at++;
    slots[at & (size - 1)] = set->slots[i];
  }
  pool_resize(pool, set->slots, 0);
  set->slots = slots;
  set->mask = size - 1;
}

static bool is_key(const Interner *set, uint32_t id, const uint64_t *key, size_t length) {
  size_t stored_length;
  const uint64_t *stored = intern_key(set, id, &stored_length);
  if (stored_length != length) return false;
  for (size_t i = 0; i < length; i++)
    if (stored[i] != key[i]) return false;
  return true;
}

static uint32_t append(Pool *pool, Interner *set, const uint64_t *key, size_t length) {
  size_t end = set->words.count + length;
  if (end >= INT32_MAX) host_fail(pool->host, FAULT_FULL, "it has too many states");
  ARRAY_RESERVE(pool, set->words, end + 1);
  *ARRAY_PUSH(pool, set->ends) = (uint32_t)end;
  if (length) memcpy(set->words.items + set->words.count, key, length * sizeof *key);
  set->words.count = end;
  return (uint32_t)set->ends.count - 1;
}

/* The slot that holds the key, or else the empty one where it belongs. */
static inline uint64_t *slot_for(const Interner *set, uint64_t tag, const uint64_t *key,
                                 size_t length) {
  for (size_t at = tag;; at++) {
    uint64_t *slot = &set->slots[at & set->mask];
    if (!*slot || (*slot >> 32 == tag && is_key(set, (uint32_t)*slot - 1, key, length)))
      return slot;
  }
}

uint32_t intern(Pool *pool, Interner *set, const uint64_t *key, size_t length) {
  if (2 * set->ends.count >= set->mask) rehash(pool, set);
  uint64_t tag = hash_words(key, length) >> 32;
  uint64_t *slot = slot_for(set, tag, key, length);
  if (!*slot) *slot = tag << 32 | (append(pool, set, key, length) + 1);
  return (uint32_t)*slot - 1;
}

uint32_t intern_find(const Interner *set, const uint64_t *key, size_t length) {
  if (!set->slots) return NOT_INTERNED;
  return (uint32_t)*slot_for(set, hash_words(key, length) >> 32, key, length) - 1;
}

void intern_clear(Interner *set) {
  if (set->slots) memset(set->slots, 0, (set->mask + 1) * sizeof *set->slots);
  set->words.count = set->ends.count = 0;
}
