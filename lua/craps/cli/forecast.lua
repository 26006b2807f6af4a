-- Says early, on standard error, when an exact analysis will be slow: why, and what to do instead.
local errors = require "craps.cli.errors"
local internal = require "craps.internal"
local terminal = require "craps.cli.terminal"

local forecast = {}

--- The pace of the first moments says little; and a shorter wait than this needs no advice.
local SETTLING_SECONDS, SLOW_SECONDS = 1.5, 15

--- Beyond these, sessions count as long, and their situations or their visits as many.
local LONG_ROLLS, MANY_STATES, MANY_VISITS = 2000, 5000, 30

---@param seconds number
---@return string
local function duration(seconds)
  if seconds < 45 then
    return "half a minute"
  elseif seconds < 90 then
    return "a minute"
  elseif seconds < 90 * 60 then
    return ("%.0f minutes"):format(seconds / 60)
  end
  return "some hours"
end

---@param plan craps.Plan
---@param outlook craps.Outlook
---@return string cause, string remedy
local function diagnose(plan, outlook)
  local limit = plan.rolls and "--rolls" or plan.shooters and "--shooters"
  local shorten = limit and "Give fewer " .. limit or "Set a limit with --rolls or --hours"
  if outlook.arrivals > 1 and (plan.win_goal or plan.stop_loss) then
    local cause = "a visit can begin in %d ways, and each has a goal or a stop-loss of its own"
    return cause:format(outlook.arrivals), "Give fewer --visits"
  elseif plan.visits > MANY_VISITS then
    return ("it follows %d visits in turn"):format(plan.visits), "Give fewer --visits"
  elseif outlook.rolls > LONG_ROLLS then
    local cause = "sessions can be very long, and some are still playing after %d rolls"
    return cause:format(outlook.rolls), shorten .. (limit and "" or ", raise the stakes")
  elseif outlook.states > MANY_STATES then
    local cause = "after %d rolls the bets and the strategy's memory can stand in %d ways"
    return cause:format(outlook.rolls, outlook.states), shorten
  end
  local cause = "after %d rolls it is following %d combinations of bets and money"
  return cause:format(outlook.rolls, outlook.amounts), shorten
end

---@param plan craps.Plan
---@param outlook craps.Outlook
---@param seconds number that are left
local function advise(plan, outlook, seconds)
  local cause, remedy = diagnose(plan, outlook)
  io.stderr:write(terminal.is_capable(io.stderr) and terminal.CLEAR or "") -- wipes the progress bar
  errors.say(
    "%sat its present pace this exact analysis may take %s: %s. %s%s, or %s",
    plan.label and plan.label .. ": " or "",
    duration(seconds),
    cause,
    remedy,
    plan.tolerance < 1e-6 and ", accept --tolerance 1e-6" or "",
    plan.label and "leave out --engine exact" or "use 'craps sim'"
  )
end

--- Copies of the plans that give such advice, at most once for them all.
---@param plans craps.Plan[]
---@return craps.Plan[]
function forecast.watched(plans)
  local copies, has_spoken = {}, false
  for i, plan in ipairs(plans) do
    local start
    local function watch(outlook)
      start = start or internal.clock()
      local spent = internal.clock() - start
      local left = spent / outlook.share - spent
      if not has_spoken and spent >= SETTLING_SECONDS and left >= SLOW_SECONDS then
        has_spoken = true
        advise(plan, outlook, left)
      end
    end
    copies[i] = internal.data.with(plan, { watch = watch })
  end
  return copies
end

return forecast
