-- Finds the parameters that a strategy file is given and does not read.
--
-- A table that noted its reads would be a side effect, and no plain table. So the real strategy
-- never gets one: a second copy of the file does, which can print and write nothing.
local errors = require "craps.cli.errors"
local globals = require "craps.cli.globals"
local internal = require "craps.internal"

--- How long a copy that has kept its parameters plays, in case it reads them later.
local TRIAL_CALLS = 1000000

local function nothing() end

--- A file that takes whatever is written to it.
local sink = setmetatable({}, { __close = nothing })
getmetatable(sink).__index = function()
  return function()
    return sink
  end
end

--- Leaves only the ways to read a named file or a clock. Any other is an error, and ends the trial.
---@param own table the copy's globals
local function mute(own)
  local function open(path, mode)
    if mode and mode:find "[wa+]" then
      return sink
    end
    return io.open(path, mode)
  end
  local function lines(path, ...)
    return io.lines(assert(path), ...)
  end
  own.print = nothing
  own.io = { open = open, lines = lines, write = sink.write, stdout = sink, stderr = sink }
  own.io.flush = nothing
  own.os = { clock = os.clock, date = os.date, getenv = os.getenv, time = os.time }
  own.os.setlocale = os.setlocale
  own.package.loaded.io = own.io
  own.package.loaded.os = own.os
end

--- Stands in for the parameters, and strikes from `unread` those that are read.
---@param own table the copy's globals, whose raw functions must see through it
---@param params table
---@param unread table<any, true>
---@param by_name? boolean true if a loop over them all is not to count
---@return table
local function watch(own, params, unread, by_name)
  local function strike(key)
    unread[key or false] = nil
  end
  local function strike_all()
    for key in pairs(by_name and {} or unread) do
      strike(key)
    end
  end
  local behaviour = { __newindex = params }
  function behaviour.__index(_, key)
    strike(key)
    return params[key]
  end
  function behaviour.__pairs()
    strike_all()
    return next, params
  end
  for name, notice in pairs { rawget = strike, next = strike_all, setmetatable = nothing } do
    local real = own[name]
    own[name] = function(t, key)
      if getmetatable(t) ~= behaviour then
        return real(t, key)
      end
      notice(key)
      local first, second = real(params, key)
      return rawequal(first, params) and t or first, second
    end
  end
  return setmetatable({}, behaviour)
end

---@class craps.cli.Trial
---@field unread table<any, true>
---@field calls integer those left
---@field by_name? boolean
---@field is_enough boolean true if it was stopped on purpose
---@field play fun(plan: craps.Plan)

---@param trial craps.cli.Trial
---@param program craps.cli.Program
---@param plan craps.Plan
local function try(trial, program, plan)
  local own = globals.new(program.folder)
  mute(own)
  local params = internal.data.copy(plan.settings.strategy.params or {})
  local watched = watch(own, params, trial.unread, trial.by_name)
  local strategy = globals.compile(program.text, program.path, own)(watched)
  local function counted(...)
    trial.calls = trial.calls - 1
    if trial.calls <= 0 or not next(trial.unread) then
      trial.is_enough = true
      error(trial)
    end
    return strategy(...)
  end
  if next(trial.unread) then
    local changes = { strategy = counted, engine = "direct", workers = 1, progress = nothing }
    trial.play(internal.data.with(plan, changes))
  end
end

--- The parameters that none of these plans of one file reads, as a set; and whether that is sure.
---@param program craps.cli.Program
---@param plans craps.Plan[]
---@param play fun(plan: craps.Plan)
---@param by_name? boolean true if a loop over them all is not to count
---@return table<any, true>, boolean
return function(program, plans, play, by_name)
  local trial = { unread = {}, play = play, by_name = by_name }
  for key in pairs(plans[1].settings.strategy.params) do
    trial.unread[key] = true
  end
  for _, plan in ipairs(plans) do
    if not next(trial.unread) then
      break
    end
    trial.calls = TRIAL_CALLS // #plans
    trial.is_enough = false
    local ok = errors.attempt(try, trial, program, plan)
    os.setlocale "C" -- the copy may have changed it
    if not ok and not trial.is_enough then
      return trial.unread, false -- the real run will show the error, unless muting caused it
    end
  end
  return trial.unread, true
end
