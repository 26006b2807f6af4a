/* Numbers distinct sequences of words 0, 1, 2, ... in the order in which they are first seen. */
#ifndef CRAPS_BASE_INTERN_H
#define CRAPS_BASE_INTERN_H

#include "base/host.h"

typedef ARRAY(uint64_t) Words;

/* All zero is an empty one. */
typedef struct {
  Words words;          /* the keys, end to end */
  ARRAY(uint32_t) ends; /* by id: where its key ends */
  uint64_t *slots;      /* the hash's high half, and id + 1 */
  size_t mask;
} Interner;

/* FNV-1a. Results store it, so it must never change. It guards against accidents, not forgery. */
uint64_t hash_bytes(const char *bytes, size_t length);

/* The key's id; a new key gets the next one. `key` must not point into the interner. */
uint32_t intern(Pool *pool, Interner *set, const uint64_t *key, size_t length);

#define NOT_INTERNED UINT32_MAX

/* The key's id, or NOT_INTERNED. */
uint32_t intern_find(const Interner *set, const uint64_t *key, size_t length);

/* Forgets every key but keeps the memory. */
void intern_clear(Interner *set);

static inline size_t intern_count(const Interner *set) { return set->ends.count; }

/* Valid until the next call of intern. */
static inline const uint64_t *intern_key(const Interner *set, uint32_t id, size_t *length) {
  uint32_t start = id ? set->ends.items[id - 1] : 0;
  if (length) *length = set->ends.items[id] - start;
  return set->words.items + start;
}

#endif
