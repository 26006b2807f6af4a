/* Every call to the operating system. */
#ifndef CRAPS_SYSTEM_H
#define CRAPS_SYSTEM_H

#include <stdbool.h>
#include <stddef.h>
#include <stdint.h>
#include <stdio.h>

/* Seconds, from no particular start. */
double system_clock(void);

uint64_t system_entropy(void);
int system_cores(void);

/* True while some handler is set for Ctrl-C. The lua command drops its handler on the first
 * Ctrl-C, which shows that one came even if a pcall swallowed the error. */
bool system_handles_interrupts(void);

/* One Ctrl-C often comes twice: from the terminal, and from a parent such as timeout that passes it
 * on. After this call, which is made once, any that follow within a second are ignored. */
void system_ignore_echoes(void);

/* From now on, writing to a pipe that nobody reads is an error and not a signal. */
void system_ignore_closed_pipes(void);

/* A forked process, and this side's end of a socket between the two. */
typedef struct {
  int pid; /* 0 in the child */
  int socket;
} Child;

/* Like fork, returns in both processes. False, with errno set, if there can be no child. */
bool system_fork(Child *child);

/* Each moves all `size` bytes, or returns false because the other side has gone. */
bool system_send(const Child *child, const void *data, size_t size);
bool system_receive(const Child *child, void *data, size_t size);

/* The index of a child that has something to say or has died; -1 if none has for a moment. */
int system_wait(const Child *children, int count);

void system_close(Child *child);

/* Kills and reaps a child. Returns the signal that ended it, or minus its exit status. */
int system_reap(Child *child);

/* Ends a child without running the exit handlers that belong to its parent. */
_Noreturn void system_exit(int status);

/* The columns of a terminal; 0 if it does not say, and -1 if the stream is no terminal. */
int system_terminal_width(FILE *stream);

typedef struct {
  const char *kind; /* "file", "directory" or "stream" */
  uint64_t device, inode;
  int64_t size;
  int mode;
} FileStatus;

/* Of `path`, links followed, or of `stream` if there is no path. False sets errno. */
bool system_file_status(const char *path, FILE *stream, FileStatus *status);

/* Where a symbolic link points; false if the path is no link. */
bool system_read_link(const char *path, char *target, size_t size);

void system_set_mode(FILE *stream, int mode);

/* Writes straight to the file, and with `durable` to its disk. A closed pipe or a size limit is an
 * error here, not a signal. Writing nothing still finds a closed stream or a full device. */
bool system_write(FILE *stream, const char *bytes, size_t size, bool durable);

/* Sends standard output to standard error from now on. Returns a stream to where it went before. */
FILE *system_divert_output(void);

enum { WORKER_LIMIT = 1024 };

#endif
