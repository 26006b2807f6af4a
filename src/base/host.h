/* What the core needs from whoever runs it: memory, a way to fail, and a chance to be stopped.
 * Failing unwinds the stack, so whatever the core allocates belongs to a Pool. */
#ifndef CRAPS_BASE_HOST_H
#define CRAPS_BASE_HOST_H

#include "base/exactness.h"

#include <stdarg.h>
#include <stdbool.h>
#include <stddef.h>
#include <stdint.h>

/* MinGW's own printf is the standard one, but its compiler would check for Microsoft's. */
#ifdef __MINGW32__
#define PRINTF_FORMAT(at) __attribute__((format(gnu_printf, at, (at) + 1)))
#else
#define PRINTF_FORMAT(at) __attribute__((format(printf, at, (at) + 1)))
#endif

typedef enum {
  FAULT_ERROR,       /* for the user to read */
  FAULT_FULL,        /* a pool reached its limit */
  FAULT_WIDENED,     /* the strategy read something that was not being tracked: start again */
  FAULT_IMPURE,      /* the strategy's answers cannot be remembered */
  FAULT_SLOW,        /* a probe has used up the work that it was allowed */
  FAULT_INTERRUPTED, /* Ctrl-C */
} Fault;

typedef struct Host Host;
struct Host {
  void *(*allocate)(void *allocator, void *block, size_t old_size, size_t new_size);
  void *allocator;
  void (*raise)(Host *host, const char *message); /* does not return */
  void (*poll)(Host *host);                       /* may raise */
  void *context;
  Fault fault;
  int64_t work; /* since the last poll */
};

/* In the format of an error, {max_memory} or {craps.simulate} is a term: a name of the API, which
 * the command words as a flag. In the message a TERM_MARK stands on each side of it. */
enum { TERM_MARK = '\x1f', MESSAGE_SIZE = 1024 };
void format_message(char message[MESSAGE_SIZE], const char *format, va_list arguments);

_Noreturn void host_fail(Host *host, Fault fault, const char *format, ...) PRINTF_FORMAT(3);

/* Counts work in units of roughly ten nanoseconds, and polls every few milliseconds. */
static inline void host_tick(Host *host, int64_t work) {
  host->work += work;
  if (host->work < 1 << 18) return;
  host->work = 0;
  host->poll(host);
}

/* Blocks that are counted against one limit and freed together. */
typedef struct Block Block;
typedef struct {
  Host *host;
  Block *blocks;
  size_t used, limit;
} Pool;

Pool pool_open(Host *host, size_t limit);
void pool_close(Pool *pool);

/* Like realloc, but added bytes are zero and failure raises. A size of 0 frees. */
void *pool_resize(Pool *pool, void *data, size_t size);

/* Returns `items` with room for at least `needed` of them, and updates `capacity`. */
void *pool_grow(Pool *pool, void *items, size_t *capacity, size_t needed, size_t item_size)
    __attribute__((returns_nonnull));

/* A growable array; all zero is an empty one. */
#define ARRAY(Type)                                                                                \
  struct {                                                                                         \
    Type *items; /* NOLINT(bugprone-macro-parentheses): a type */                                  \
    size_t count, capacity;                                                                        \
  }

/* NOLINTNEXTLINE(bugprone-sizeof-expression): any type */
#define ITEM_SIZE(array) (sizeof *(array).items)

#define ARRAY_RESERVE(pool, array, needed)                                                         \
  ((needed) > (array).capacity || !(array).items                                                   \
       ? (void)((array).items =                                                                    \
                    pool_grow(pool, (array).items, &(array).capacity, needed, ITEM_SIZE(array)))   \
       : (void)0)

/* A pointer to a new last item. */
#define ARRAY_PUSH(pool, array)                                                                    \
  (ARRAY_RESERVE(pool, array, (array).count + 1), &(array).items[(array).count++])

#endif
