-- The ways a command can end badly, and what it then says on standard error.
local errors = { FAILED = 1, USAGE = 2, INTERRUPTED = 130 }

---@class craps.cli.Problem
---@field status integer
---@field message string
---@field traceback? string
local Problem = {}

function Problem:__tostring()
  return self.message
end

---@param status integer
---@param message string
---@return craps.cli.Problem
local function problem(status, message)
  return setmetatable({ status = status, message = message }, Problem)
end

--- Raises for a command line that is wrong.
---@param format string
---@param ... any
function errors.usage(format, ...)
  error(problem(errors.USAGE, format:format(...)))
end

--- Raises for a run that cannot go on.
---@param format string
---@param ... any
function errors.fail(format, ...)
  error(problem(errors.FAILED, format:format(...)))
end

--- A message handler: whatever was raised becomes a Problem, by default a failed run.
---@param raised any
---@return craps.cli.Problem
function errors.catch(raised)
  local caught = raised
  if getmetatable(raised) ~= Problem then
    caught = problem(errors.FAILED, tostring(raised))
  end
  caught.traceback = caught.traceback or debug.traceback(nil, 2)
  return caught
end

--- Calls `f`. If it raises, `amend` may change the Problem on its way up.
---@param amend fun(problem: craps.cli.Problem)
---@param f function
---@param ... any
---@return any, any
function errors.amending(amend, f, ...)
  local ok, first, second = xpcall(f, errors.catch, ...)
  if not ok then
    amend(first)
    error(first)
  end
  return first, second
end

--- Writes a line on standard error. Users' text in it cannot command the terminal.
---@param format string
---@param ... any
function errors.say(format, ...)
  local text = format:format(...):gsub("[%z\1-\8\11-\31\127]", "?")
  io.stderr:write("craps: " .. text .. "\n")
end

---@param format string
---@param ... any
function errors.warn(format, ...)
  errors.say("warning: " .. format, ...)
end

return errors
