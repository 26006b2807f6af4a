-- A user's Lua file: a strategy or a variant.
local errors = require "craps.cli.errors"
local files = require "craps.cli.files"
local globals = require "craps.cli.globals"
local internal = require "craps.internal"

---@class craps.cli.Program
---@field path string
---@field folder string
---@field text string
---@field modules table<string, string> the text of each that it loaded when it last ran
local Program = {}
Program.__index = Program

---@param path string
---@return craps.cli.Program
function Program.read(path)
  local text = files.read(path, globals.MEBIBYTES)
  return setmetatable({ path = path, folder = files.split(path), text = text }, Program)
end

--- Calls a function on the file's behalf. An error that has no line names the file.
---@param f function
---@param ... any
---@return any
function Program:call(f, ...)
  return (
    errors.amending(function(problem)
      problem.status = errors.FAILED
      problem.prefix = not problem.place and not problem.has_line and self.path or nil
    end, f, ...)
  )
end

--- Runs it afresh.
---@param ... any its arguments
---@return any
function Program:run(...)
  local own, modules = globals.new(self.folder)
  local chunk, message = globals.compile(self.text, self.path, own)
  if not chunk then
    -- Lua gives the file and line of a mistake in text, and neither for compiled code.
    local is_compiled = self.text:sub(1, 1) == "\27"
    return errors.fail("%s%s", is_compiled and self.path .. ": " or "", message)
  end
  local value = self:call(chunk, ...)
  os.setlocale "C" -- or this file's choice would reach the next one
  self.modules = internal.data.copy(modules)
  return value
end

--- The hash of its text and that of its modules. Release 0.1.0 left out any module that was not
--- beside the file or in the current folder, so where there is one its hash comes second.
---@return string hash
---@return string? old_hash
function Program:hash()
  local all, beside = { self.text }, { self.text }
  for _, name in ipairs(internal.check.keys(self.modules)) do
    table.insert(all, self.modules[name])
    if globals.is_beside(name, self.folder) then
      table.insert(beside, self.modules[name])
    end
  end
  return internal.hash(table.concat(all)),
    #beside < #all and internal.hash(table.concat(beside)) or nil
end

return Program
