/* Linked into the module by `make coverage`, to count the lines that workers run. gcov saves its
 * counts at exit, but a worker is killed or leaves by _exit: so it saves before each reply. */
#define _DEFAULT_SOURCE /* NOLINT(bugprone-reserved-identifier): for flock */
#include <fcntl.h>
#include <stdlib.h>
#include <sys/file.h>
#include <sys/resource.h>
#include <sys/types.h>
#include <unistd.h>

/* NOLINTBEGIN(bugprone-reserved-identifier): gcov and the linker chose these names */
void __gcov_dump(void);
void __gcov_reset(void);
ssize_t __real_send(int socket, const void *data, size_t size, int flags);
int __real_kill(pid_t process, int signal);
void __real__exit(int status);

/* Tests of a full disk limit the size of files. Such a process must not touch the counts. */
__attribute__((constructor)) static void skip_if_limited(void) {
  struct rlimit limit;
  if (getrlimit(RLIMIT_FSIZE, &limit) || limit.rlim_cur == RLIM_INFINITY) return;
  setenv("GCOV_PREFIX", "/dev/null", 1);
  setenv("GCOV_ERROR_FILE", "/dev/null", 1);
}

static pid_t parent;

__attribute__((constructor)) static void remember_parent(void) { parent = getpid(); }

/* Held while saving and while killing, so that no file of counts is left half written. Closing
 * the descriptor releases it. */
static int take_lock(void) {
  int lock = open(getenv("CRAPS_COVERAGE_LOCK"), O_RDONLY);
  flock(lock, LOCK_EX);
  return lock;
}

static void save_counts(void) {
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
/* NOLINTEND(bugprone-reserved-identifier) */
