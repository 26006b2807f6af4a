-- craps.simulate and craps.bankroll_needed.
local Batch = require "craps.experiments.machinery.batch"
local check = require "craps.base.check"
local data = require "craps.base.data"
local errors = require "craps.base.errors"
local plan = require "craps.experiments.machinery.plan"

local simulate = {}

---@param options any
---@return craps.Plan
function simulate.plan(options)
  return plan.read(check.options(options, data.concat({ "strategy" }, plan.KEYS)))
end

--- The result is nil only if Ctrl-C came before any session had finished.
---@param checked craps.Plan
---@return craps.Result?, craps.Status
function simulate.run(checked)
  local batch <close> = Batch.run { checked }
  return batch:result(1), batch:status()
end

--- A plan whose result has, in place of each session's net, the most cash that it needed.
---@param options any
---@return craps.Plan, number confidence
function simulate.plan_need(options)
  local given = check.options(options, data.concat({ "strategy", "confidence" }, plan.KEYS))
  local confidence = check.number(check.default(given.confidence, 0.95), "confidence", 0, 1)
  if confidence == 0 then
    check.expected("confidence", "more than 0", confidence)
  end
  if given.from ~= nil then
    check.fail("%s has its own cash, so no bankroll can be found for it", errors.option "from")
  end
  local checked = plan.read(given)
  checked.details, checked.settings.details = false, nil
  checked.bankroll, checked.settings.bankroll = nil, nil
  checked.measures_need = true
  return checked, confidence
end

return simulate
