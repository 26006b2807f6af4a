#include "base/host.h"

#include <stdarg.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>

struct Block {
  _Alignas(16) Block *previous;
  Block *next;
  size_t size;
};

void format_message(char message[MESSAGE_SIZE], const char *format, va_list arguments) {
  char marked[MESSAGE_SIZE];
  snprintf(marked, sizeof marked, "%s", format);
  for (char *open = strchr(marked, '{'); open; open = strchr(open + 1, '{')) {
    char *close = open + strcspn(open, " }");
    if (*close == '}' && close > open + 1) *open = *close = TERM_MARK;
  }
  vsnprintf(message, MESSAGE_SIZE, marked, arguments);
}

void host_fail(Host *host, Fault fault, const char *format, ...) {
  char message[MESSAGE_SIZE];
  va_list arguments;
  va_start(arguments, format);
  format_message(message, format, arguments);
  va_end(arguments);
  host->fault = fault;
  host->raise(host, message);
  abort(); /* raise does not return */
}

Pool pool_open(Host *host, size_t limit) { return (Pool){.host = host, .limit = limit}; }

void pool_close(Pool *pool) {
  while (pool->blocks) pool_resize(pool, pool->blocks + 1, 0);
}

/* Puts `block` between its neighbours, or for NULL joins them. */
static void relink(Pool *pool, Block *previous, Block *block, Block *next) {
  *(previous ? &previous->next : &pool->blocks) = block ? block : next;
  if (next) next->previous = block ? block : previous;
}

/* With the header, and about what an allocator adds. */
static size_t footprint(size_t size) { return size ? size + sizeof(Block) + 16 : 0; }

void *pool_resize(Pool *pool, void *data, size_t size) {
  Host *host = pool->host;
  Block *old = data ? (Block *)data - 1 : NULL;
  Block links = old ? *old : (Block){.next = pool->blocks};
  if (!old && !size) return NULL;
  if (size > links.size && footprint(size) - footprint(links.size) > pool->limit - pool->used)
    host_fail(host, FAULT_FULL, "it needs more memory than is allowed");

  Block *block = host->allocate(host->allocator, old, old ? sizeof *old + links.size : 0,
                                size ? sizeof *old + size : 0);
  if (size && !block) host_fail(host, FAULT_ERROR, "not enough memory");
  pool->used += footprint(size) - footprint(links.size);
  relink(pool, links.previous, size ? block : NULL, links.next);
  if (!size) return NULL;

  *block = (Block){links.previous, links.next, size};
  if (size > links.size) memset((char *)(block + 1) + links.size, 0, size - links.size);
  return block + 1;
}

void *pool_grow(Pool *pool, void *items, size_t *capacity, size_t needed, size_t item_size) {
  size_t wanted = needed + needed / 2 + 8;
  if (needed > SIZE_MAX / 4 / item_size) host_fail(pool->host, FAULT_ERROR, "not enough memory");
  items = pool_resize(pool, items, wanted * item_size);
  *capacity = wanted;
  return items;
}
