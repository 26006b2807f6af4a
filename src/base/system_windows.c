#define _CRT_RAND_S /* NOLINT(bugprone-reserved-identifier): for rand_s */
#include "base/system.h"

#ifdef _WIN32
#define WIN32_LEAN_AND_MEAN
#include <dirent.h>
#include <errno.h>
#include <fcntl.h>
#include <io.h>
#include <signal.h>
#include <stdlib.h>
#include <string.h>
#include <windows.h>

/* The C library's reading of the command line, for which MinGW has no header. */
int __wgetmainargs(int *count, wchar_t ***words, wchar_t ***environment, int globs, int *startup);

double system_clock(void) {
  LARGE_INTEGER now, rate;
  QueryPerformanceCounter(&now);
  QueryPerformanceFrequency(&rate);
  return (double)now.QuadPart / (double)rate.QuadPart;
}

uint64_t system_entropy(void) {
  unsigned high = 0, low = 0;
  rand_s(&high);
  rand_s(&low);
  return (uint64_t)high << 32 | low;
}

int system_cores(void) { return 1; }

/* A handler can be read only by replacing it. */
bool system_handles_interrupts(void) {
  void (*handler)(int) = signal(SIGINT, SIG_IGN);
  signal(SIGINT, handler);
  return handler != SIG_DFL;
}

/* There is no fork, so there is never a child for the next six to work on. */
bool system_fork(Child *child) {
  (void)child;
  errno = ENOSYS;
  return false;
}

#define UNUSED __attribute__((unused))
bool system_send(UNUSED const Child *child, UNUSED const void *data, UNUSED size_t size) {
  return false;
}
bool system_receive(UNUSED const Child *child, UNUSED void *data, UNUSED size_t size) {
  return false;
}
int system_wait(UNUSED const Child *children, UNUSED int count) { return -1; }
void system_close(UNUSED Child *child) {}
int system_reap(UNUSED Child *child) { return 0; }
void system_exit(int status) { _exit(status); }

typedef struct {
  wchar_t text[PATH_SIZE];
} WideText;

/* Empty, which names no file, if it does not fit. */
static WideText widened(const char *text) {
  WideText wide;
  if (!MultiByteToWideChar(CP_UTF8, 0, text, -1, wide.text, PATH_SIZE)) wide.text[0] = L'\0';
  return wide;
}

static bool narrow(const wchar_t *wide, char *text, int size) {
  return WideCharToMultiByte(CP_UTF8, 0, wide, -1, text, size, NULL, NULL);
}

/* Sets errno from the latest call to Windows itself. */
static bool failed(void) {
  DWORD code = GetLastError();
  bool is_absent = code == ERROR_FILE_NOT_FOUND || code == ERROR_PATH_NOT_FOUND;
  errno = is_absent ? ENOENT : code == ERROR_INVALID_NAME ? EINVAL : EACCES;
  return false;
}

static HANDLE handle_of(FILE *stream) { return (HANDLE)_get_osfhandle(_fileno(stream)); }

static bool is_console(FILE *stream) { return GetConsoleMode(handle_of(stream), &(DWORD){0}); }

void system_begin_command(void) {
  FILE *streams[] = {stdin, stdout, stderr};
  for (int i = 0; i < 3; i++) {
    DWORD mode;
    HANDLE handle = handle_of(streams[i]);
    if (!GetConsoleMode(handle, &mode))
      _setmode(_fileno(streams[i]), _O_BINARY);
    else if (streams[i] != stdin)
      SetConsoleMode(handle, mode | ENABLE_VIRTUAL_TERMINAL_PROCESSING);
  }
}

void system_die_of_interrupt(void) { ExitProcess(CONTROL_C_EXIT); }

/* The interpreter's words have lost what their code page lacks, and cmd expands no wildcard. */
bool system_arguments(int count, TakeText *take, void *context) {
  enum { LINE_SIZE = 3 * 32768 }; /* the longest command line, as UTF-8 */
  static char word[LINE_SIZE];
  int first = __argc - count, total, startup = 0;
  wchar_t **words, **environment;
  if (first < 1 || __wgetmainargs(&total, &words, &environment, true, &startup)) return false;
  for (int i = first; i < total; i++) take(context, narrow(words[i], word, LINE_SIZE) ? word : "");
  return true;
}

int system_terminal_width(FILE *stream) {
  CONSOLE_SCREEN_BUFFER_INFO screen;
  if (!is_console(stream)) return -1;
  if (!GetConsoleScreenBufferInfo(handle_of(stream), &screen)) return 0;
  return screen.srWindow.Right - screen.srWindow.Left + 1;
}

bool system_shows_unicode(void) { return true; }

int system_character_width(uint32_t code) {
  if (code > 0xFFFF) return 2; /* emoji and the rarer ideographs */
  WORD type = 0;
  GetStringTypeW(CT_CTYPE3, &(wchar_t){(wchar_t)code}, 1, &type);
  if (type & C3_NONSPACING) return 0;
  bool is_wide = type & (C3_FULLWIDTH | C3_IDEOGRAPH | C3_HIRAGANA | C3_KATAKANA);
  return is_wide && !(type & C3_HALFWIDTH) ? 2 : 1;
}

FILE *system_divert_output(void) {
  fflush(stdout);
  int kept = _dup(_fileno(stdout));
  _dup2(_fileno(stderr), _fileno(stdout));
  return kept < 0 ? NULL : _fdopen(kept, "wb");
}

/* Asks for no access, so that it opens whatever exists, a folder too. */
static HANDLE look_at(const char *path) {
  DWORD shared = FILE_SHARE_READ | FILE_SHARE_WRITE | FILE_SHARE_DELETE;
  return CreateFileW(widened(path).text, 0, shared, NULL, OPEN_EXISTING, FILE_FLAG_BACKUP_SEMANTICS,
                     NULL);
}

bool system_file_status(const char *path, FILE *stream, FileStatus *status) {
  HANDLE file = path ? look_at(path) : handle_of(stream);
  if (file == INVALID_HANDLE_VALUE) return failed();
  BY_HANDLE_FILE_INFORMATION found;
  *status =
      (FileStatus){.kind = "stream", .inode = (uintptr_t)file}; /* like no other that is open */
  if (GetFileType(file) == FILE_TYPE_DISK && GetFileInformationByHandle(file, &found))
    *status = (FileStatus){found.dwFileAttributes & FILE_ATTRIBUTE_DIRECTORY ? "directory" : "file",
                           found.dwVolumeSerialNumber,
                           (uint64_t)found.nFileIndexHigh << 32 | found.nFileIndexLow,
                           (int64_t)found.nFileSizeHigh << 32 | found.nFileSizeLow};
  if (path) CloseHandle(file);
  return true;
}

FILE *system_open(const char *path, const char *mode) {
  return _wfopen(widened(path).text, widened(mode).text);
}

bool system_remove(const char *path) { return !_wremove(widened(path).text); }

bool system_list(const char *folder, TakeText *take, void *context) {
  _WDIR *list = _wopendir(widened(folder).text);
  if (!list) return false;
  char name[PATH_SIZE];
  for (const struct _wdirent *entry; (entry = _wreaddir(list));)
    if (narrow(entry->d_name, name, PATH_SIZE)) take(context, name);
  return !_wclosedir(list);
}

bool system_real_path(const char *path, char real[PATH_SIZE]) {
  HANDLE file = look_at(path);
  if (file == INVALID_HANDLE_VALUE) return failed();
  WideText wide;
  DWORD length = GetFinalPathNameByHandleW(file, wide.text, PATH_SIZE, 0);
  bool ok = (length && length < PATH_SIZE && narrow(wide.text, real, PATH_SIZE)) || failed();
  CloseHandle(file);
  return ok;
}

/* As UTF-16, so that the console's code page does not matter. */
static bool write_to_console(FILE *stream, const char *bytes, int size) {
  int length = MultiByteToWideChar(CP_UTF8, 0, bytes, size, NULL, 0);
  wchar_t *wide = calloc((size_t)length + 1, sizeof *wide);
  if (!wide) return false;
  MultiByteToWideChar(CP_UTF8, 0, bytes, size, wide, length);
  bool ok = WriteConsoleW(handle_of(stream), wide, (DWORD)length, &(DWORD){0}, NULL) || failed();
  free(wide);
  return ok;
}

bool system_write(FILE *stream, const char *bytes, size_t size) {
  if (is_console(stream)) return !fflush(stream) && write_to_console(stream, bytes, (int)size);
  if (fwrite(bytes, 1, size, stream) == size && !fflush(stream)) return true;
  if (GetFileType(handle_of(stream)) == FILE_TYPE_PIPE) errno = EPIPE; /* Windows says EINVAL */
  return false;
}

bool system_truncate(FILE *stream, int64_t size) { return !_chsize_s(_fileno(stream), size); }

/* Permissions come from the folder, so there is no use for a model. */
bool system_write_temporary(char *name, UNUSED const char *model, const char *bytes, size_t size) {
  WideText wide = widened(name);
  if (!_wmktemp(wide.text) || !narrow(wide.text, name, (int)strlen(name) + 1)) return false;
  int file = _wopen(wide.text, _O_WRONLY | _O_CREAT | _O_EXCL | _O_BINARY, 0600);
  FILE *stream = file < 0 ? NULL : _fdopen(file, "wb");
  if (!stream) return false;
  bool ok = system_write(stream, bytes, size) && !_commit(file);
  int reason = errno;
  fclose(stream);
  if (!ok) _wremove(wide.text);
  errno = reason;
  return ok;
}

bool system_replace(const char *from, const char *to) {
  DWORD how = MOVEFILE_REPLACE_EXISTING | MOVEFILE_WRITE_THROUGH;
  return MoveFileExW(widened(from).text, widened(to).text, how) || failed();
}
#endif
