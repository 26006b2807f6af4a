-- Runs busted in the interpreter that runs this file: the `busted` command may start another Lua.
require "busted.runner" { standalone = false }
