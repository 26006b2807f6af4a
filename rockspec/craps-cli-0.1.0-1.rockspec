rockspec_format = "3.0"
package = "craps-cli"
version = "0.1.0-1"

source = { url = "craps-0.1.0.tar.gz" } -- made by `make dist`

description = {
  summary = "The craps command: play, simulate and compare strategies, and draw reports",
  license = "MIT",
}

supported_platforms = { "unix" }
dependencies = { "lua >= 5.4, < 5.6", "craps == 0.1.0", "argparse >= 0.7", "dkjson >= 2.5" }

build = {
  type = "make",
  build_pass = false,
  install_target = "install-cli",
  variables = { CFLAGS = "$(CFLAGS)", LUADIR = "$(LUADIR)", BINDIR = "$(BINDIR)" },
}
