-- Runs a Lua program in an interpreter of its own, which finds craps where this one does.
local command = require "spec.support.command"

local START = "package.path, package.cpath = %q, %q; assert(load(io.read 'a', %q))()"

--- Returns { status, out, err }. Errors call the program by `name`; `before` is for the shell.
return function(program, name, before)
  local start = START:format(package.path, package.cpath, "@" .. (name or "program"))
  local line = ("%s\nexec %s -e %s"):format(before or "", command.LUA, command.quote(start))
  return command.shell(line, { input = program })
end
