-- craps.compare: several strategies on the same dice.
local Batch = require "craps.experiments.machinery.batch"
local check = require "craps.base.check"
local data = require "craps.base.data"
local exact = require "craps.experiments.exact"
local plan = require "craps.experiments.machinery.plan"
local result = require "craps.experiments.machinery.result"
local series = require "craps.experiments.machinery.series"

local compare = {}

-- Each pair has a tally of its own.
local STRATEGY_LIMIT = 100

-- An exact difference this small, beside the results' spread, is rounding error.
local ROUNDING = 1e-11

---@class craps.ComparePlan
---@field names string[] sorted
---@field plans craps.Plan[]

---@param options any
---@return craps.ComparePlan
function compare.plan(options)
  local given = check.options(options, data.concat({ "strategies" }, exact.KEYS))
  local names, plans = check.keys(check.type(given.strategies, "strategies", "table")), {}
  if #names > STRATEGY_LIMIT then
    check.fail("strategies has %d entries, which is over the limit of %d", #names, STRATEGY_LIMIT)
  end
  for i, name in ipairs(names) do
    if type(name) ~= "string" then
      check.expected("a key of strategies", "a name, as in { flat = f, bold = g }", name)
    end
    given.strategy = check.type(given.strategies[name], "strategies." .. name, "function")
    plans[i] = series.read_plan(given)
    plans[i].label = "in the strategy " .. check.show(name)
  end
  if #names < 2 then
    check.fail("strategies must name at least two to compare, not %d", #names)
  end
  return { names = names, plans = plans }
end

--- `difference` gives the figures of each pair in turn.
---@param names string[]
---@param results craps.Result[]
---@param difference fun(a: integer, b: integer): table
---@return craps.Comparison
local function comparison(names, results, difference)
  local by_name, differences = {}, {}
  for a, name in ipairs(names) do
    by_name[name] = results[a]
    for b = a + 1, #names do
      local entry = difference(a, b)
      entry.a, entry.b = name, names[b]
      differences[#differences + 1] = entry
    end
  end
  return { results = by_name, differences = differences }
end

---@param checked craps.ComparePlan
---@return craps.Comparison?, craps.Status
local function sample(checked)
  local batch <close> = Batch.run(checked.plans)
  plan.note_changes(batch)
  local results, pair = {}, #checked.plans
  for i = 1, #checked.plans do
    results[i] = batch:result(i)
  end
  local function difference()
    pair = pair + 1
    local net = result.figures(batch.totals[pair]).net
    local within_noise = not net.low or net.low <= 0 and net.high >= 0
    return { mean = net.mean, low = net.low, high = net.high, within_noise = within_noise }
  end
  return results[1] and comparison(checked.names, results, difference), batch:status()
end

--- The comparison is nil only if Ctrl-C came before any session had finished.
---@param checked craps.ComparePlan
---@return craps.Comparison?, craps.Status
function compare.run(checked)
  if checked.plans[1].engine ~= "exact" then
    return sample(checked)
  end
  local results, status = series.run(checked.plans)
  if status.interrupted then
    return nil, status
  elseif #results < #checked.plans then
    check.fail(exact.STOPPED)
  end
  local function difference(a, b)
    local x, y = results[a].net, results[b].net
    local mean = x.mean - y.mean
    return { mean = mean, within_noise = math.abs(mean) <= ROUNDING * (x.sd + y.sd) }
  end
  return comparison(checked.names, results, difference), status
end

return compare
