-- Runs a Lua program in an interpreter of its own, which finds craps where this one does.
local command = require "spec.support.command"

local START = "package.path, package.cpath = %q, %q; assert(load(io.read 'a', %q))()"

--- Returns { status, out, err }. Errors call the program by `name`.
return function(program, name)
  local start = START:format(package.path, package.cpath, "@" .. (name or "program"))
  return command.shell(("%s -e %s"):format(command.LUA, command.quote(start)), { input = program })
end
