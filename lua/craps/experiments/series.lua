-- Runs plans one after another, each sampled or exact, with one count of progress for all.
local check = require "craps.check"
local core = require "craps.core"
local data = require "craps.data"
local exact = require "craps.experiments.exact"
local plan = require "craps.experiments.plan"
local simulate = require "craps.experiments.simulate"

local series = {}

local ENGINES = data.concat(plan.ENGINES, { "exact" })

--- Like plan.read, where the engine may also be "exact".
---@param given table
---@return craps.Plan
function series.read_plan(given)
  local checked = plan.read(given, ENGINES)
  if given.tolerance ~= nil and checked.engine ~= "exact" then
    check.fail "'tolerance' is for exact analysis: give engine = \"exact\" too"
  end
  return checked
end

---@param checked craps.Plan
---@return craps.Result?, craps.Status
local function run_exactly(checked)
  local had_handler = core.handles_interrupts()
  local ok, answer = pcall(exact.run, checked)
  local interrupted = not ok and had_handler and not core.handles_interrupts()
  if not ok and not interrupted then
    error(answer, 0)
  end
  return ok and answer or nil, { interrupted = interrupted, forgetful = false }
end

--- After Ctrl-C, or if progress returns false, there are fewer results than plans.
---@param plans craps.Plan[]
---@return craps.Result[], craps.Status
function series.run(plans)
  local results, status, stopped = {}, { interrupted = false, forgetful = false }, false
  for i, each in ipairs(plans) do
    local progress = each.progress
    each.progress = progress
      and function(done, total)
        stopped = progress((i - 1) * total + done, #plans * total) == false
        return not stopped
      end
    local answer, state = (each.engine == "exact" and run_exactly or simulate.run)(each)
    results[i] = answer
    status.interrupted, status.forgetful = state.interrupted, status.forgetful or state.forgetful
    if stopped or status.interrupted then
      break
    end
  end
  return results, status
end

return series
