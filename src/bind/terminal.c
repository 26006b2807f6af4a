/* What the command line needs of terminals, files and signals, beyond Lua's io library. */
#include "bind/bind.h"

#include "base/system.h"

#include <errno.h>

static FILE *check_stream(lua_State *L, int index) {
  const luaL_Stream *stream = luaL_checkudata(L, index, LUA_FILEHANDLE);
  luaL_argcheck(L, stream->closef, index, "the file is closed");
  return stream->f;
}

/* core.terminal_width(file): 0 if the terminal does not say; nil if the file is none. */
static int core_terminal_width(lua_State *L) {
  int width = system_terminal_width(check_stream(L, 1));
  width < 0 ? lua_pushnil(L) : lua_pushinteger(L, width);
  return 1;
}

/* core.file_status(path or file): { kind, identity, size, mode }, or nil and the reason. */
static int core_file_status(lua_State *L) {
  FileStatus status;
  const char *path = lua_tostring(L, 1);
  if (!system_file_status(path, path ? NULL : check_stream(L, 1), &status))
    return luaL_fileresult(L, false, NULL);
  lua_createtable(L, 0, 4);
  set_string(L, "kind", status.kind);
  set_integer(L, "size", status.size), set_integer(L, "mode", status.mode);
  lua_pushfstring(L, "%I:%I", (lua_Integer)status.device, (lua_Integer)status.inode);
  lua_setfield(L, -2, "identity");
  return 1;
}

/* core.read_link(path): where it points, or nil if it is no symbolic link. */
static int core_read_link(lua_State *L) {
  char target[4096];
  bool is_link = system_read_link(luaL_checkstring(L, 1), target, sizeof target);
  lua_pushstring(L, is_link ? target : NULL);
  return 1;
}

/* core.set_mode(file, mode) */
static int core_set_mode(lua_State *L) {
  system_set_mode(check_stream(L, 1), (int)check_whole(L, 2, "mode", 0, 0777));
  return 0;
}

/* core.write(file, text, durable): true, or nil and the reason. A reader that has left wants no
 * more, which is no failure. */
static int core_write(lua_State *L) {
  size_t size;
  const char *text = luaL_checklstring(L, 2, &size);
  bool ok = system_write(check_stream(L, 1), text, size, lua_toboolean(L, 3));
  return luaL_fileresult(L, ok || errno == EPIPE, NULL);
}

static int close_stream(lua_State *L) {
  const luaL_Stream *stream = luaL_checkudata(L, 1, LUA_FILEHANDLE);
  return luaL_fileresult(L, !fclose(stream->f), NULL);
}

/* core.divert_output(): the real standard output as a file, or nil if it is closed. */
static int core_divert_output(lua_State *L) {
  luaL_Stream *stream = lua_newuserdatauv(L, sizeof *stream, 0);
  stream->closef = NULL;
  luaL_setmetatable(L, LUA_FILEHANDLE);
  stream->f = system_divert_output();
  if (stream->f)
    stream->closef = close_stream;
  else
    lua_pushnil(L);
  return 1;
}

static int core_ignore_echoes(lua_State *L) {
  (void)L;
  system_ignore_echoes();
  return 0;
}

static int core_ignore_closed_pipes(lua_State *L) {
  (void)L;
  system_ignore_closed_pipes();
  return 0;
}

void open_terminal(lua_State *L) {
  static const luaL_Reg FUNCTIONS[] = {{"terminal_width", core_terminal_width},
                                       {"file_status", core_file_status},
                                       {"read_link", core_read_link},
                                       {"set_mode", core_set_mode},
                                       {"write", core_write},
                                       {"divert_output", core_divert_output},
                                       {"ignore_echoes", core_ignore_echoes},
                                       {"ignore_closed_pipes", core_ignore_closed_pipes},
                                       {NULL, NULL}};
  set_functions(L, FUNCTIONS, CALL_UNSAFE);
}
