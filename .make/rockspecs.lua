-- Usage: rockspecs.lua FOLDER VERSION C_FLAGS FILE...
-- Writes the two rockspecs, so that the version and the list of files each have one home. On Unix a
-- rock is built by make. Windows may have neither make nor a shell, so there every file is named.
local folder, version, c_flags = table.unpack(arg, 1, 3)

local TEMPLATE = [=[
-- Written by `make rockspecs`.
rockspec_format = "3.0"
package = "@NAME@"
version = "@VERSION@-1"

source = { url = "craps-@VERSION@.tar.gz" } -- made by `make dist`

description = {
  summary = "@SUMMARY@",
  license = "MIT",
}

supported_platforms = { "unix", "mingw32" }
dependencies = { "lua >= 5.4, < 5.6"@DEPENDENCIES@ }

build = {
  type = "make",
  build_pass = false,
  install_target = "@TARGET@",
  variables = {
    CFLAGS = "$(CFLAGS)",
    LUADIR = "$(LUADIR)",
@VARIABLES@
  },
  install = { conf = { "LICENSE" } },
  copy_directories = { @FOLDERS@ },
  platforms = {
    mingw32 = {
@WINDOWS@
        lua = {
@MODULES@
        },
      },
    },
  },
}
]=]

local sources, library, command = {}, {}, {}
for _, file in ipairs { table.unpack(arg, 4) } do
  local module = file:match "^lua/(.*)%.lua$"
  if module then
    local list = (file:find "^lua/craps/cli/" or file:find "^lua/craps/report/") and command
      or library
    list[#list + 1] = ('          ["%s"] = "%s",'):format(module:gsub("/", "."), file)
  else
    sources[#sources + 1] = ('        .. " %s"'):format(file)
  end
end

---@param fields table<string, string>
local function write(fields)
  fields.VERSION = version
  local path = ("%s/%s-%s-1.rockspec"):format(folder, fields.NAME, version)
  local file <close> = assert(io.open(path, "w"))
  assert(file:write((TEMPLATE:gsub("@(%u+)@", fields))))
end

write {
  NAME = "craps",
  SUMMARY = "Play, simulate and exactly analyse the dice game craps, with strategies in plain Lua",
  DEPENDENCIES = "",
  TARGET = "install-module",
  VARIABLES = [[
    LIBDIR = "$(LIBDIR)",
    LIBFLAG = "$(LIBFLAG)",
    LUA_INCDIR = "$(LUA_INCDIR)",]],
  FOLDERS = '"docs"',
  WINDOWS = ([[
      type = "command",
      build_command = '$(CC) $(CFLAGS) $(LIBFLAG) -static-libgcc -o core.dll -I"$(LUA_INCDIR)"'
        .. " %s"
%s
        .. ' "$(LUA_LIBDIR)/$(LUALIB)"',
      install = {
        lib = { ["craps.core"] = "core.dll" },]]):format(c_flags, table.concat(sources, "\n")),
  MODULES = table.concat(library, "\n"),
}

write {
  NAME = "craps-cli",
  SUMMARY = "The craps command: play, simulate and compare strategies, and draw reports",
  DEPENDENCIES = (', "craps == %s", "argparse >= 0.7.1", "dkjson >= 2.5"'):format(version),
  TARGET = "install-cli",
  VARIABLES = '    BINDIR = "$(BINDIR)",\n    LUA = "$(LUA)",',
  FOLDERS = "",
  WINDOWS = [[
      type = "none",
      install = {
        bin = { "lua/bin/craps" },]],
  MODULES = table.concat(command, "\n"),
}
