/* Linked into the module by `make coverage`, to count the lines that workers run. gcov saves its
 * counts at exit, but a worker is killed or leaves by _exit: so it saves before each reply. */
/* NOLINTBEGIN(bugprone-reserved-identifier): libc, gcov and the linker chose these names */
#define _DEFAULT_SOURCE
#include <fcntl.h>
#include <stdbool.h>
#include <stdlib.h>
#include <sys/file.h>
#include <sys/resource.h>
#include <unistd.h>

void __gcov_dump(void);
void __gcov_reset(void);
void __real___gcov_exit(void);
ssize_t __real_send(int socket, const void *data, size_t size, int flags);
int __real_kill(pid_t process, int signal);
void __real__exit(int status);

static pid_t parent;

__attribute__((constructor)) static void remember_parent(void) { parent = getpid(); }

/* Tests of a full disk limit the size of files, which would cut the counts short. */
static bool can_save(void) {
  struct rlimit limit;
  return !getrlimit(RLIMIT_FSIZE, &limit) && limit.rlim_cur == RLIM_INFINITY;
}

/* Held while saving and while killing, so that no file of counts is left half written. Closing
 * the descriptor releases it. */
static int take_lock(void) {
  const char *path = getenv("CRAPS_COVERAGE_LOCK");
  int lock = path ? open(path, O_RDONLY) : -1;
  flock(lock, LOCK_EX);
  return lock;
}

static void save_counts(void) {
  if (!can_save()) return;
  int lock = take_lock();
  __gcov_dump();
  __gcov_reset();
  close(lock);
}

ssize_t __wrap_send(int socket, const void *data, size_t size, int flags) {
  if (getpid() != parent) save_counts();
  return __real_send(socket, data, size, flags);
}

int __wrap_kill(pid_t process, int signal) {
  int lock = take_lock(), result = __real_kill(process, signal);
  close(lock);
  return result;
}

void __wrap__exit(int status) {
  save_counts();
  __real__exit(status);
}

void __wrap___gcov_exit(void) {
  if (can_save()) __real___gcov_exit();
}
/* NOLINTEND(bugprone-reserved-identifier) */
