rockspec_format = "3.0"
package = "craps"
version = "0.1.0-1"

source = { url = "craps-0.1.0.tar.gz" } -- made by `make dist`

description = {
  summary = "Play, simulate and exactly analyse the dice game craps",
  detailed = [[
    The classic game and a casino table with every usual bet, in C. Strategies, new bets and
    variants are plain Lua. The craps-cli rock adds the command line.
  ]],
  license = "MIT",
}

supported_platforms = { "unix" }
dependencies = { "lua >= 5.4, < 5.6" }

build = {
  type = "make",
  build_pass = false,
  install_target = "install-module",
  variables = {
    CFLAGS = "$(CFLAGS)",
    LIBFLAG = "$(LIBFLAG)",
    LUA_INCDIR = "$(LUA_INCDIR)",
    LUADIR = "$(LUADIR)",
    LIBDIR = "$(LIBDIR)",
  },
  copy_directories = { "docs" },
}
