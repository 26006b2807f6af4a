/* core.system: what only the command needs of terminals, files and signals, beyond Lua's io.
 * lua/craps/types/system.lua describes each function. */
#include "bind/bind.h"

#include "base/system.h"

#include <errno.h>
#include <lualib.h>

static FILE *check_stream(lua_State *L, int index) {
  const luaL_Stream *stream = luaL_checkudata(L, index, LUA_FILEHANDLE);
  luaL_argcheck(L, stream->closef, index, "the file is closed");
  return stream->f;
}

static int close_stream(lua_State *L) {
  const luaL_Stream *stream = luaL_checkudata(L, 1, LUA_FILEHANDLE);
  return luaL_fileresult(L, !fclose(stream->f), NULL);
}

/* Made before the file is opened, so that a lack of memory cannot lose it. */
static luaL_Stream *new_stream(lua_State *L) {
  luaL_Stream *stream = lua_newuserdatauv(L, sizeof *stream, 0);
  stream->closef = NULL;
  luaL_setmetatable(L, LUA_FILEHANDLE);
  return stream;
}

static int return_stream(lua_State *L, luaL_Stream *stream, FILE *file) {
  if (!file) return luaL_fileresult(L, false, NULL);
  *stream = (luaL_Stream){file, close_stream};
  return 1;
}

static int return_path(lua_State *L, bool ok, const char *path) {
  if (!ok) return luaL_fileresult(L, false, NULL);
  lua_pushstring(L, path);
  return 1;
}

static void add_word(void *L, const char *word) {
  lua_pushstring(L, word);
  append(L);
}

static int call_begin_command(lua_State *L) {
  system_begin_command();
  lua_newtable(L);
  if (!system_arguments((int)luaL_len(L, 1), add_word, L)) lua_pushvalue(L, 1);
  return 1;
}

static int call_die_of_interrupt(lua_State *L) {
  (void)L;
  fflush(NULL);
  system_die_of_interrupt();
}

static int call_terminal_width(lua_State *L) {
  int width = system_terminal_width(check_stream(L, 1));
  if (width < 0)
    lua_pushnil(L);
  else
    lua_pushinteger(L, width);
  return 1;
}

static int call_shows_unicode(lua_State *L) {
  lua_pushboolean(L, system_shows_unicode());
  return 1;
}

static int call_character_width(lua_State *L) {
  lua_pushinteger(L, system_character_width((uint32_t)luaL_checkinteger(L, 1)));
  return 1;
}

static int call_divert_output(lua_State *L) {
  luaL_Stream *stream = new_stream(L);
  return return_stream(L, stream, system_divert_output());
}

static int call_status(lua_State *L) {
  FileStatus status;
  const char *path = lua_tostring(L, 1);
  if (!system_file_status(path, path ? NULL : check_stream(L, 1), &status))
    return luaL_fileresult(L, false, NULL);
  lua_createtable(L, 0, 3);
  set_string(L, "kind", status.kind);
  set_integer(L, "size", status.size);
  lua_pushfstring(L, "%I:%I", (lua_Integer)status.device, (lua_Integer)status.inode);
  lua_setfield(L, -2, "identity");
  return 1;
}

static int call_open(lua_State *L) {
  const char *path = luaL_checkstring(L, 1), *mode = luaL_checkstring(L, 2);
  luaL_Stream *stream = new_stream(L);
  return return_stream(L, stream, system_open(path, mode));
}

static int call_remove(lua_State *L) {
  return luaL_fileresult(L, system_remove(luaL_checkstring(L, 1)), NULL);
}

static int call_list(lua_State *L) {
  const char *folder = luaL_checkstring(L, 1);
  lua_newtable(L);
  return system_list(folder, add_word, L) ? 1 : luaL_fileresult(L, false, NULL);
}

static int call_real_path(lua_State *L) {
  char real[PATH_SIZE];
  return return_path(L, system_real_path(luaL_checkstring(L, 1), real), real);
}

static int call_write(lua_State *L) {
  size_t size;
  const char *text = luaL_checklstring(L, 2, &size);
  return luaL_fileresult(L, system_write(check_stream(L, 1), text, size), NULL);
}

static int call_truncate(lua_State *L) {
  return luaL_fileresult(L, system_truncate(check_stream(L, 1), luaL_checkinteger(L, 2)), NULL);
}

static int call_write_temporary(lua_State *L) {
  size_t size;
  const char *text = luaL_checklstring(L, 3, &size);
  char name[PATH_SIZE];
  snprintf(name, sizeof name, "%sXXXXXX", luaL_checkstring(L, 1));
  return return_path(L, system_write_temporary(name, luaL_checkstring(L, 2), text, size), name);
}

static int call_replace(lua_State *L) {
  return luaL_fileresult(L, system_replace(luaL_checkstring(L, 1), luaL_checkstring(L, 2)), NULL);
}

static int finish_hidden(lua_State *L, int status, lua_KContext context) {
  (void)status;
  (void)context;
  return lua_gettop(L);
}

static int call_hidden(lua_State *L) {
  lua_pushvalue(L, lua_upvalueindex(1));
  lua_insert(L, 1);
  lua_callk(L, lua_gettop(L) - 1, LUA_MULTRET, 0, finish_hidden);
  return lua_gettop(L);
}

static int call_opaque(lua_State *L) {
  luaL_checktype(L, 1, LUA_TFUNCTION);
  lua_settop(L, 1);
  lua_pushcclosure(L, call_hidden, 1);
  return 1;
}

void open_command(lua_State *L) {
  static const luaL_Reg FUNCTIONS[] = {{"begin_command", call_begin_command},
                                       {"die_of_interrupt", call_die_of_interrupt},
                                       {"terminal_width", call_terminal_width},
                                       {"shows_unicode", call_shows_unicode},
                                       {"character_width", call_character_width},
                                       {"divert_output", call_divert_output},
                                       {"status", call_status},
                                       {"open", call_open},
                                       {"remove", call_remove},
                                       {"list", call_list},
                                       {"real_path", call_real_path},
                                       {"write", call_write},
                                       {"truncate", call_truncate},
                                       {"write_temporary", call_write_temporary},
                                       {"replace", call_replace},
                                       {"opaque", call_opaque},
                                       {"new_math", luaopen_math},
                                       {NULL, NULL}};
  luaL_newlib(L, FUNCTIONS);
  set_integer(L, "BROKEN_PIPE", EPIPE);
  lua_setfield(L, -2, "system");
}
