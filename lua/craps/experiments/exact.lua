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

--- What an analysis that is under way can tell of itself.
---@class craps.Outlook
---@field share number a guess at the part of its work that is done
---@field rolls integer that it has reached, in the visit that it is following
---@field playing number the chance that a session is still in play then
---@field states integer that sessions are in
---@field amounts integer pairs of such a state and a net
---@field arrivals integer the ways in which a trip can reach that visit

---@param checked craps.Plan
---@return craps.Result
function exact.run(checked)
  local run <close> = plan.open(checked, {})
  local done = 0
  while true do
    local answer = run:exact(checked.tolerance)
    if answer.distribution then
      if checked.progress then
        checked.progress(STEPS, STEPS)
      end
      return result.exact(answer, checked)
    elseif checked.watch then
      checked.watch(answer)
    end
    done = math.max(done, math.min(STEPS - 1, math.floor(answer.share * STEPS)))
    if checked.progress and checked.progress(done, STEPS) == false then
      check.fail(exact.STOPPED)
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
  for _, key in ipairs { "bankroll", "from", "rolls", "shooters", "win_goal", "stop_loss" } do
    checked[key] = nil
  end
  local endless = data.with(checked, { runout = false, details = false, visits = 1 })
  local run <close> = plan.open(endless, {})
  return run:long_run()
end

return exact
