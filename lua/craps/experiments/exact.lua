-- craps.exact and craps.long_run.
local check = require "craps.base.check"
local data = require "craps.base.data"
local plan = require "craps.experiments.machinery.plan"
local result = require "craps.experiments.machinery.result"

local exact = { KEYS = data.concat({ "tolerance" }, plan.KEYS) }

exact.STOPPED = "stopped by progress: an exact analysis has no partial result"

local STEPS = 1000 -- that progress counts to

--- The options that only say how to sample are checked, and then have nothing to do.
---@param options any
---@return craps.Plan
function exact.plan(options)
  local given = check.options(options, data.concat({ "strategy" }, exact.KEYS))
  return plan.read(given, { "auto", "compiled", "exact" })
end

---@param checked craps.Plan
---@return craps.Result
function exact.run(checked)
  local run <close> = plan.open(checked, {})
  local done = 0
  while true do
    local answer = run:exact(checked.tolerance)
    local finished = type(answer) == "table"
    done = finished and STEPS or math.max(done, math.min(STEPS - 1, math.floor(answer * STEPS)))
    if checked.progress and checked.progress(done, STEPS) == false and not finished then
      check.fail(exact.STOPPED)
    elseif finished then
      return result.exact(answer, checked.settings)
    end
  end
end

--- A strategy's edge and cost per roll, with no lack of money and no end. It takes the options of
--- craps.exact, so that one table serves both, and has no use for those that bound a session.
---@param options craps.LongRunOptions
---@return craps.LongRun
function exact.long_run(options, ...)
  check.no_more("long_run", ...)
  local checked = exact.plan(options)
  checked.bankroll, checked.rolls, checked.shooters = nil, nil, nil
  checked.win_goal, checked.stop_loss, checked.runout = nil, nil, false
  local run <close> = plan.open(checked, {})
  return run:long_run()
end

return exact
