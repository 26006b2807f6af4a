-- The ways a command can end badly, and what it then says on standard error.
local check = require "craps.base.check"
local core = require "craps.core"

local errors = { FAILED = 1, USAGE = 2, INTERRUPTED = 130 }

local HAD_HANDLER = core.handles_interrupts()

---@class craps.cli.Problem
---@field status? integer nil while nobody has said whose fault it is
---@field message string
---@field traceback? string
---@field plans? craps.Plan[] those that were being played
local Problem = {}

function Problem:__tostring()
  return self.message
end

---@param status? integer
---@param message string
---@return craps.cli.Problem
local function problem(status, message)
  return setmetatable({ status = status, message = message }, Problem)
end

--- Raises for a command line that is wrong.
---@param format string
---@param ... any
---@return any never
function errors.usage(format, ...)
  error(problem(errors.USAGE, format:format(...)))
end

--- Raises for a run that cannot go on.
---@param format string
---@param ... any
---@return any never
function errors.fail(format, ...)
  error(problem(errors.FAILED, format:format(...)))
end

--- Raises for a word that is not among `names`, with the nearest of them or else where to look.
---@param what string
---@param word string
---@param names string[]
---@param help string a command
---@return any never
function errors.unknown(what, word, names, help)
  local message = check.unknown_message(what, word, names)
  if not message:find "%(did you mean" then
    message = ("unknown %s %s (see '%s')"):format(what, check.show(word), help)
  end
  return errors.usage("%s", message)
end

--- True once Ctrl-C has come: the interpreter then drops its handler.
---@return boolean
function errors.interrupted()
  return HAD_HANDLER and not core.handles_interrupts()
end

--- Raises again for a Ctrl-C that a pcall has caught.
function errors.check_interrupt()
  if errors.interrupted() then
    error("interrupted!", 0)
  end
end

--- A message handler: whatever was raised becomes a Problem.
---@param raised any
---@return craps.cli.Problem
function errors.catch(raised)
  local caught = raised
  if getmetatable(raised) ~= Problem then
    local has_text = type(raised) == "string" or (debug.getmetatable(raised) or {}).__tostring
    caught = problem(nil, has_text and tostring(raised) or "it raised " .. check.show(raised))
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
  io.stderr:write("craps: " .. text .. "\n")
end

---@param format string
---@param ... any
function errors.warn(format, ...)
  errors.say("warning: " .. format, ...)
end

return errors
