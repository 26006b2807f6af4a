-- Runs plans one after another, each sampled or exact, with one count of progress for all.
local check = require "craps.base.check"
local core = require "craps.core"
local data = require "craps.base.data"
local exact = require "craps.experiments.exact"
local plan = require "craps.experiments.machinery.plan"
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

--- Raises an error again, adding which of several runs it came from.
---@param problem any
---@param label string
function series.blame(problem, label)
  error(type(problem) == "string" and ("%s (%s)"):format(problem, label) or problem, 0)
end

---@param checked craps.Plan
---@return craps.Result?, craps.Status
local function run_one(checked)
  if checked.engine ~= "exact" then
    return simulate.run(checked)
  end
  return exact.run(checked), { interrupted = false, forgetful = false }
end

--- After Ctrl-C, or if progress returns false, there may be fewer results than plans.
---@param plans craps.Plan[]
---@return craps.Result[], craps.Status
function series.run(plans)
  local results, status, stopped = {}, { interrupted = false, forgetful = false }, false
  local had_handler = core.handles_interrupts()
  for i, each in ipairs(plans) do
    local function progress(done, total)
      stopped = each.progress((i - 1) * total + done, #plans * total) == false
      return not stopped
    end
    local part = setmetatable({ progress = each.progress and progress }, { __index = each })
    local ok, answer, state = pcall(run_one, part)
    status.interrupted = had_handler and not core.handles_interrupts()
    if ok then
      results[i], status.forgetful = answer, status.forgetful or state.forgetful
    elseif not (status.interrupted or stopped and each.engine == "exact") then
      series.blame(answer, each.label)
    end
    if stopped or status.interrupted then
      break
    end
  end
  return results, status
end

return series
