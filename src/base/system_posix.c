#define _GNU_SOURCE /* NOLINT(bugprone-reserved-identifier): for sched_getaffinity */
#include "base/system.h"

#ifndef _WIN32
#include <dirent.h>
#include <errno.h>
#include <fcntl.h>
#include <langinfo.h>
#include <libgen.h>
#include <locale.h>
#include <poll.h>
#include <signal.h>
#include <stdlib.h>
#include <string.h>
#include <sys/ioctl.h>
#include <sys/random.h>
#include <sys/socket.h>
#include <sys/stat.h>
#include <sys/wait.h>
#include <time.h>
#include <unistd.h>
#include <wchar.h>

#ifdef __linux__
#include <sched.h>
#include <sys/prctl.h>
#elif defined __APPLE__
#include <xlocale.h>
#endif

enum { WAIT_MILLISECONDS = 100 }; /* short enough for Ctrl-C to feel prompt */
static const double ECHO_SECONDS = 1;

/* A signal belongs to the whole process, so these do too. Only the command sets them. */
static void (*interpreters_handler)(int);
static volatile sig_atomic_t has_been_interrupted;
static double interrupted_at;

double system_clock(void) {
  struct timespec now;
  clock_gettime(CLOCK_MONOTONIC, &now);
  return (double)now.tv_sec + 1e-9 * (double)now.tv_nsec;
}

uint64_t system_entropy(void) {
  uint64_t word = 0;
  getentropy(&word, sizeof word);
  return word;
}

int system_cores(void) {
#ifdef __linux__
  cpu_set_t allowed;
  if (!sched_getaffinity(0, sizeof allowed, &allowed)) return CPU_COUNT(&allowed);
#endif
  long cores = sysconf(_SC_NPROCESSORS_ONLN);
  return cores < 1 ? 1 : (int)cores;
}

bool system_handles_interrupts(void) {
  struct sigaction action;
  return !has_been_interrupted && !sigaction(SIGINT, NULL, &action) && action.sa_handler != SIG_DFL;
}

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
  fcntl(ends[0], F_SETFD, FD_CLOEXEC);
  fcntl(ends[1], F_SETFD, FD_CLOEXEC);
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
    if (sent < 0) continue;
    at += sent;
    size -= (size_t)sent;
  }
  return true;
}

bool system_receive(const Child *child, void *data, size_t size) {
  for (char *at = data; size;) {
    ssize_t got = recv(child->socket, at, size, 0);
    if (!got || (got < 0 && errno != EINTR)) return false;
    if (got < 0) continue;
    at += got;
    size -= (size_t)got;
  }
  return true;
}

int system_wait(const Child *children, int count) {
  struct pollfd sockets[WORKER_LIMIT];
  for (int i = 0; i < count; i++) sockets[i] = (struct pollfd){children[i].socket, POLLIN, 0};
  if (poll(sockets, (nfds_t)count, WAIT_MILLISECONDS) <= 0) return -1;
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

/* Without SA_RESTART, so that Ctrl-C also ends a wait for input. */
static void set_handler(int number, void (*handler)(int)) {
  sigaction(number, &(struct sigaction){.sa_handler = handler}, NULL);
}

static void on_interrupt(int number) {
  if (has_been_interrupted) {
    if (system_clock() - interrupted_at > ECHO_SECONDS) system_die_of_interrupt();
    return;
  }
  has_been_interrupted = true;
  interrupted_at = system_clock();
  interpreters_handler(number); /* which puts the default action back */
  set_handler(number, on_interrupt);
}

/* Unlike SIG_IGN, a handler is not passed on to the programs that a strategy runs. */
static void do_nothing(int number) { (void)number; }

void system_begin_command(void) {
  set_handler(SIGPIPE, do_nothing);
  set_handler(SIGXFSZ, do_nothing);
  struct sigaction action;
  sigaction(SIGINT, NULL, &action);
  if (action.sa_handler == SIG_DFL || action.sa_handler == SIG_IGN) return;
  interpreters_handler = action.sa_handler;
  set_handler(SIGINT, on_interrupt);
}

void system_die_of_interrupt(void) {
  sigset_t none;
  sigemptyset(&none);
  set_handler(SIGINT, SIG_DFL);
  sigprocmask(SIG_SETMASK, &none, NULL);
  raise(SIGINT);
  _exit(128 + SIGINT); /* the first process of a container cannot die of a signal */
}

bool system_arguments(int count, TakeText *take, void *context) {
  (void)count;
  (void)take;
  (void)context;
  return false;
}

int system_terminal_width(FILE *stream) {
  struct winsize size;
  if (!isatty(fileno(stream))) return -1;
  return ioctl(fileno(stream), TIOCGWINSZ, &size) ? 0 : size.ws_col;
}

bool system_shows_unicode(void) {
  locale_t users = newlocale(LC_CTYPE_MASK, "", NULL);
  if (!users) return false;
  bool shows = !strcmp(nl_langinfo_l(CODESET, users), "UTF-8");
  freelocale(users);
  return shows;
}

/* In a locale of its own, so that a report is the same for every user. */
int system_character_width(uint32_t code) {
  enum { FIRST_COMBINING = 0x300 }; /* so most reports load no locale */
  locale_t unicode = code < FIRST_COMBINING ? NULL : newlocale(LC_CTYPE_MASK, "C.UTF-8", NULL);
  if (!unicode) return 1;
  locale_t usual = uselocale(unicode);
  int width = wcwidth((wchar_t)code);
  uselocale(usual);
  freelocale(unicode);
  return width < 0 ? 1 : width;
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

bool system_file_status(const char *path, FILE *stream, FileStatus *status) {
  struct stat found;
  if (path ? stat(path, &found) : fstat(fileno(stream), &found)) return false;
  const char *kind = S_ISREG(found.st_mode)   ? "file"
                     : S_ISDIR(found.st_mode) ? "directory"
                                              : "stream";
  *status = (FileStatus){kind, found.st_dev, found.st_ino, found.st_size};
  return true;
}

FILE *system_open(const char *path, const char *mode) { return fopen(path, mode); }

bool system_remove(const char *path) { return !unlink(path); }

bool system_list(const char *folder, TakeText *take, void *context) {
  DIR *list = opendir(folder);
  if (!list) return false;
  for (const struct dirent *entry; (entry = readdir(list));) take(context, entry->d_name);
  return !closedir(list);
}

bool system_real_path(const char *path, char real[PATH_SIZE]) { return realpath(path, real); }

static bool write_all(int file, const char *bytes, size_t size) {
  do {
    ssize_t written = write(file, bytes, size);
    if (written >= 0) {
      bytes += written;
      size -= (size_t)written;
    } else if (errno == EAGAIN) {
      poll(&(struct pollfd){file, POLLOUT, 0}, 1, -1);
    } else {
      return false;
    }
  } while (size);
  return true;
}

bool system_write(FILE *stream, const char *bytes, size_t size) {
  return !fflush(stream) && write_all(fileno(stream), bytes, size);
}

bool system_truncate(FILE *stream, int64_t size) { return !ftruncate(fileno(stream), size); }

static mode_t mode_for(const char *path) {
  struct stat old;
  if (!stat(path, &old)) return old.st_mode & 0777;
  mode_t mask = umask(0);
  umask(mask);
  return 0666 & ~mask;
}

bool system_write_temporary(char *name, const char *model, const char *bytes, size_t size) {
  int file = mkstemp(name);
  if (file < 0) return false;
  fchmod(file, mode_for(model));
  /* Some file systems cannot sync. */
  bool ok = write_all(file, bytes, size) && (!fsync(file) || errno == EINVAL);
  int reason = errno;
  close(file);
  if (!ok) unlink(name);
  errno = reason;
  return ok;
}

/* The new name is part of the folder, so it outlasts a power cut only once that is synced. */
bool system_replace(const char *from, const char *to) {
  if (rename(from, to)) return false;
  char path[PATH_SIZE];
  snprintf(path, sizeof path, "%s", to);
  int folder = open(dirname(path), O_RDONLY);
  if (folder >= 0) {
    fsync(folder);
    close(folder);
  }
  return true;
}
#endif
