-- The ways a command can end badly, and what it then says on standard error.
local internal = require "craps.internal"

local check, problems = internal.check, internal.errors

local errors = { FAILED = 1, USAGE = 2, INTERRUPTED = 130 }

problems.own_package "cli" -- its rock may be in another tree than the library's

---@class craps.cli.Problem: craps.Problem
---@field status? integer nil while nobody has said whose fault it is
---@field args? table the command line, if that is what is at fault
---@field prefix? string the file or the stock strategy that it concerns
---@field has_line? boolean true if a user's own error says where it was raised
---@field plans? craps.Plan[] those that were being played

---@param status integer
---@param problem craps.Problem
local function raise(status, problem)
  ---@cast problem craps.cli.Problem
  problem.status = status
  error(problem)
end

--- Raises for a command line that is wrong.
---@param format string
---@param ... any
---@return any never
function errors.usage(format, ...)
  raise(errors.USAGE, problems.new(format, ...))
end

--- Raises for a run that cannot go on.
---@param format string
---@param ... any
---@return any never
function errors.fail(format, ...)
  raise(errors.FAILED, problems.new(format, ...))
end

--- Raises for a word that is not among `names`, with the nearest of them or else where to look.
---@param what string
---@param word string
---@param names string[]
---@param help string a command
---@return any never
function errors.unknown(what, word, names, help)
  if #check.nearest(word, names) == 0 then
    errors.usage("unknown %s %s (see '%s')", what, check.show(word), help)
  end
  return errors.usage("%s", check.unknown_message(what, word, names))
end

--- True once Ctrl-C has come.
errors.interrupted = problems.watch_interrupt()

--- As `pcall` with one result, but Ctrl-C is not caught.
---@param f function
---@param ... any
---@return boolean ok
---@return any
function errors.attempt(f, ...)
  local ok, outcome = pcall(f, ...)
  if errors.interrupted() then
    problems.interrupt()
  end
  return ok, outcome
end

--- True if Lua has put the file and line of a running function before an error's text.
---@param raised any
---@return boolean
local function begins_with_line(raised)
  for level = 3, math.huge do
    local frame = type(raised) == "string" and debug.getinfo(level, "Sl")
    if not frame then
      break
    end
    local place = ("%s:%d:"):format(frame.short_src, frame.currentline)
    if raised:sub(1, #place) == place then
      return true
    end
  end
  return false
end

--- A message handler: whatever was raised becomes a Problem.
---@param raised any
---@return craps.cli.Problem
function errors.catch(raised)
  local caught = problems.caught(raised) --[[@as craps.cli.Problem]]
  if not caught.traceback then
    caught.traceback = debug.traceback(nil, 2)
    caught.has_line = caught.code == "raised" and begins_with_line(raised)
  end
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

--- Calls `f`, which plays these plans. If it raises, the Problem names them.
---@param plans craps.Plan[]
---@param f function
---@param ... any
---@return any, any
function errors.playing(plans, f, ...)
  return errors.amending(function(caught)
    caught.plans = plans
  end, f, ...)
end

--- Writes a line on standard error. Users' text in it cannot command the terminal.
---@param format string
---@param ... any
function errors.say(format, ...)
  local text = format:format(...):gsub("[%z\1-\8\11-\31\127]", "?")
  internal.system.write(io.stderr, "craps: " .. text .. "\n")
end

---@param format string
---@param ... any
function errors.warn(format, ...)
  errors.say("warning: " .. format, ...)
end

return errors
