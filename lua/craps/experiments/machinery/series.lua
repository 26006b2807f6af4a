-- Runs plans one after another, each sampled or exact, with one count of progress for all.
local Workers = require "craps.experiments.machinery.workers"
local check = require "craps.base.check"
local data = require "craps.base.data"
local errors = require "craps.base.errors"
local exact = require "craps.experiments.exact"
local plan = require "craps.experiments.machinery.plan"
local simulate = require "craps.experiments.simulate"

local series = {}

---@class craps.Plan
---@field shared_workers? craps.Workers those of the series that it is one of

local ROWS_PER_COLLECTION = 8

local ENGINES = data.concat(plan.ENGINES, { "exact" })

--- Call it after each row. Lua lets garbage grow in step with all that is kept, so in a long series
--- it would outgrow the processor's cache, and later rows would be slower.
---@param row integer
function series.collect_garbage(row)
  if row % ROWS_PER_COLLECTION == 0 and collectgarbage "isrunning" then
    collectgarbage "step"
  end
end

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
  local results, batches = {}, {}
  local status = { interrupted = false, forgetful = false }
  local stopped = false
  local is_interrupted = errors.watch_interrupt()
  for i, each in ipairs(plans) do
    batches[i] = { each }
  end
  local workers <close> = Workers.new(batches)
  for i, each in ipairs(plans) do
    local function progress(done, total)
      stopped = each.progress((i - 1) * total + done, #plans * total) == false
      return not stopped
    end
    local part =
      data.with(each, { progress = each.progress and progress, shared_workers = workers })
    local ok, answer, state = pcall(run_one, part)
    status.interrupted = is_interrupted()
    series.collect_garbage(i)
    if ok then
      results[i] = answer
      status.forgetful = status.forgetful or state.forgetful
    elseif not (status.interrupted or stopped and each.engine == "exact") then
      errors.blame(answer, each.label)
    end
    if stopped or status.interrupted then
      break
    end
  end
  return results, status
end

return series
