#define _GNU_SOURCE /* NOLINT(bugprone-reserved-identifier): for sched_getaffinity */
#include "base/system.h"

#include <errno.h>
#include <fcntl.h>
#include <poll.h>
#include <signal.h>
#include <sys/ioctl.h>
#include <sys/socket.h>
#include <sys/stat.h>
#include <sys/wait.h>
#include <time.h>
#include <unistd.h>

#ifdef __linux__
#include <sched.h>
#include <sys/prctl.h>
#endif

double system_clock(void) {
  struct timespec now;
  clock_gettime(CLOCK_MONOTONIC, &now);
  return (double)now.tv_sec + 1e-9 * (double)now.tv_nsec;
}

uint64_t system_entropy(void) {
  uint64_t word = 0;
  FILE *source = fopen("/dev/urandom", "rb");
  bool ok = source && fread(&word, sizeof word, 1, source) == 1;
  if (source) fclose(source);
  return ok ? word : (uint64_t)(system_clock() * 1e9) ^ (uint64_t)time(NULL) << 32;
}

int system_cores(void) {
#ifdef __linux__
  cpu_set_t allowed;
  if (!sched_getaffinity(0, sizeof allowed, &allowed)) return CPU_COUNT(&allowed);
#endif
  long cores = sysconf(_SC_NPROCESSORS_ONLN);
  return cores < 1 ? 1 : (int)cores;
}

static void ignore_echo(int number) { (void)number; }

static void stop_ignoring_echoes(int number) {
  (void)number;
  signal(SIGINT, SIG_DFL);
}

/* The handler that this one stands in for waits under SIGALRM, which saves a global. */
static void pass_on_interrupt(int number) {
  void (*usual)(int) = signal(SIGALRM, stop_ignoring_echoes);
  usual(number);
  signal(SIGINT, ignore_echo);
  alarm(1);
}

bool system_handles_interrupts(void) {
  struct sigaction action;
  return !sigaction(SIGINT, NULL, &action) && action.sa_handler != SIG_DFL &&
         action.sa_handler != ignore_echo;
}

void system_ignore_echoes(void) {
  struct sigaction action;
  if (sigaction(SIGINT, NULL, &action) || action.sa_handler == SIG_DFL ||
      action.sa_handler == SIG_IGN)
    return;
  sigaction(SIGALRM, &action, NULL);
  action.sa_handler = pass_on_interrupt;
  sigaction(SIGINT, &action, NULL);
}

void system_ignore_closed_pipes(void) { signal(SIGPIPE, SIG_IGN); }

/* Ctrl-C reaches the whole process group, and is the parent's to answer. */
static void become_child(pid_t parent) {
  signal(SIGINT, SIG_IGN);
#ifdef __linux__
  prctl(PR_SET_PDEATHSIG, SIGKILL);
#endif
  if (getppid() != parent) _exit(1);
}

bool system_fork(Child *child) {
  int ends[2];
  if (socketpair(AF_UNIX, SOCK_STREAM, 0, ends)) return false;
  fcntl(ends[0], F_SETFD, FD_CLOEXEC), fcntl(ends[1], F_SETFD, FD_CLOEXEC);
  fflush(NULL); /* or both processes would write what is buffered */
  pid_t parent = getpid(), pid = fork();
  int reason = errno;
  if (pid == 0) become_child(parent);
  close(ends[pid != 0]);
  if (pid < 0) close(ends[0]);
  if (pid >= 0) *child = (Child){pid, ends[pid == 0]};
  errno = reason;
  return pid >= 0;
}

bool system_send(const Child *child, const void *data, size_t size) {
  if (!child->pid) fflush(NULL); /* a child may be killed once it has answered */
  for (const char *at = data; size;) {
    ssize_t sent = send(child->socket, at, size, MSG_NOSIGNAL);
    if (sent < 0 && errno != EINTR) return false;
    if (sent > 0) at += sent, size -= (size_t)sent;
  }
  return true;
}

bool system_receive(const Child *child, void *data, size_t size) {
  for (char *at = data; size;) {
    ssize_t got = recv(child->socket, at, size, 0);
    if (!got || (got < 0 && errno != EINTR)) return false;
    if (got > 0) at += got, size -= (size_t)got;
  }
  return true;
}

int system_wait(const Child *children, int count) {
  struct pollfd sockets[WORKER_LIMIT];
  for (int i = 0; i < count; i++) sockets[i] = (struct pollfd){children[i].socket, POLLIN, 0};
  if (poll(sockets, (nfds_t)count, 100) <= 0) return -1;
  int ready = 0;
  while (ready < count - 1 && !sockets[ready].revents) ready++;
  return ready;
}

void system_close(Child *child) {
  if (child->socket >= 0) close(child->socket);
  child->socket = -1;
}

int system_reap(Child *child) {
  int status = 0;
  if (child->pid > 0) {
    kill(child->pid, SIGKILL);
    while (waitpid(child->pid, &status, 0) < 0 && errno == EINTR) continue;
  }
  child->pid = 0;
  system_close(child);
  return WIFSIGNALED(status) ? WTERMSIG(status) : -WEXITSTATUS(status);
}

void system_exit(int status) {
  fflush(NULL);
  _exit(status);
}

int system_terminal_width(FILE *stream) {
  struct winsize size;
  if (!isatty(fileno(stream))) return -1;
  return ioctl(fileno(stream), TIOCGWINSZ, &size) ? 0 : size.ws_col;
}

bool system_file_status(const char *path, FILE *stream, FileStatus *status) {
  struct stat found;
  if (path ? stat(path, &found) : fstat(fileno(stream), &found)) return false;
  const char *kind = S_ISREG(found.st_mode)   ? "file"
                     : S_ISDIR(found.st_mode) ? "directory"
                                              : "stream";
  *status =
      (FileStatus){kind, found.st_dev, found.st_ino, found.st_size, (int)(found.st_mode & 0777)};
  return true;
}

bool system_read_link(const char *path, char *target, size_t size) {
  ssize_t length = readlink(path, target, size - 1);
  if (length >= 0) target[length] = '\0';
  return length >= 0;
}

void system_set_mode(FILE *stream, int mode) { fchmod(fileno(stream), (mode_t)mode); }

static bool write_all(int file, const char *bytes, size_t size) {
  do {
    ssize_t written = write(file, bytes, size);
    if (written >= 0)
      bytes += written, size -= (size_t)written;
    else if (errno == EAGAIN)
      poll(&(struct pollfd){file, POLLOUT, 0}, 1, -1);
    else
      return false;
  } while (size);
  return true;
}

bool system_write(FILE *stream, const char *bytes, size_t size, bool durable) {
  void (*on_pipe)(int) = signal(SIGPIPE, SIG_IGN), (*on_limit)(int) = signal(SIGXFSZ, SIG_IGN);
  int file = fileno(stream);
  bool ok = !fflush(stream) && write_all(file, bytes, size) &&
            (!durable || !fsync(file) || errno == EINVAL); /* some file systems cannot sync */
  int reason = errno;
  signal(SIGPIPE, on_pipe), signal(SIGXFSZ, on_limit);
  errno = reason;
  return ok;
}

FILE *system_divert_output(void) {
  fflush(stdout);
  int kept = fcntl(STDOUT_FILENO, F_DUPFD_CLOEXEC, STDERR_FILENO + 1);
  FILE *stream = kept < 0 ? NULL : fdopen(kept, "w");
  int spare; /* A standard stream that was left closed would lend its number to the next file. */
  do spare = open("/dev/null", O_RDWR);
  while (spare >= 0 && spare <= STDERR_FILENO);
  if (spare >= 0) close(spare);
  dup2(STDERR_FILENO, STDOUT_FILENO);
  return stream;
}
