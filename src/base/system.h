/* Every call to the operating system: system_posix.c and system_windows.c each answer them all.
 * Text and paths are UTF-8. A call that returns false or NULL has set errno. */
#ifndef CRAPS_BASE_SYSTEM_H
#define CRAPS_BASE_SYSTEM_H

#include <stdbool.h>
#include <stddef.h>
#include <stdint.h>
#include <stdio.h>

/* Seconds, from no particular start. */
double system_clock(void);

uint64_t system_entropy(void);

/* How many workers can run at once: 1 where there is no fork. */
int system_cores(void);

/* True while some handler is set for Ctrl-C. The lua command drops its handler on the first
 * Ctrl-C, which shows that one came even if a pcall swallowed the error. */
bool system_handles_interrupts(void);

/* Workers */

enum { WORKER_LIMIT = 1024 };

/* A forked process, and this side's end of a socket between the two. */
typedef struct {
  int pid; /* 0 in the child */
  int socket;
} Child;

/* Like fork, returns in both processes. False if there can be no child. */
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

/* Only the command uses the rest. */

/* Called once. From then on a closed pipe or a size limit is an error and not a signal, and the
 * standard streams carry bytes unchanged. One Ctrl-C often comes twice, from the terminal and from
 * a parent such as timeout that passes it on, so any within a second of the first are ignored. */
void system_begin_command(void);

/* Ends the process as Ctrl-C would have, so that a shell's loop stops too. */
_Noreturn void system_die_of_interrupt(void);

typedef void TakeText(void *context, const char *text);

/* Gives `take` the last `count` words of the command line, as a POSIX shell would have passed them.
 * False where the interpreter's own are already so. */
bool system_arguments(int count, TakeText *take, void *context);

/* The columns of a terminal; 0 if it does not say, and -1 if the stream is no terminal. */
int system_terminal_width(FILE *stream);
bool system_shows_unicode(void);

/* The columns that a character takes on a terminal. */
int system_character_width(uint32_t code);

/* Sends standard output to standard error from now on. Returns a stream to where it went before. */
FILE *system_divert_output(void);

enum { PATH_SIZE = 4096 };

typedef struct {
  const char *kind; /* "file", "directory" or "stream" */
  uint64_t device, inode;
  int64_t size;
} FileStatus;

/* Of `path`, links followed, or of `stream` if there is no path. */
bool system_file_status(const char *path, FILE *stream, FileStatus *status);

FILE *system_open(const char *path, const char *mode);
bool system_remove(const char *path);

/* Gives `take` each name in a folder, in no order, "." and ".." among them. */
bool system_list(const char *folder, TakeText *take, void *context);

/* The full path of a file that exists, with no link in it. */
bool system_real_path(const char *path, char real[PATH_SIZE]);

/* Writes past the stream's buffer. Writing nothing still finds a closed stream or a full device. */
bool system_write(FILE *stream, const char *bytes, size_t size);
bool system_truncate(FILE *stream, int64_t size);

/* Writes a new file through to the disk, with the permissions that `model` has or would get. Its
 * name ends in XXXXXX, which is replaced. A file that cannot be written whole is removed. */
bool system_write_temporary(char *name, const char *model, const char *bytes, size_t size);

/* Puts one file in the place of another in the same folder, for good. Both paths are full. */
bool system_replace(const char *from, const char *to);

#endif
