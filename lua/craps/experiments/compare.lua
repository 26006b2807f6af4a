-- craps.compare: several strategies on the same dice.
local Batch = require "craps.experiments.machinery.batch"
local check = require "craps.base.check"
local data = require "craps.base.data"
local exact = require "craps.experiments.exact"
local ranking = require "craps.experiments.machinery.ranking"
local series = require "craps.experiments.machinery.series"

local compare = {}

-- The pairs grow as its square, and all share max_memory.
local STRATEGY_LIMIT = 100

---@class craps.ComparePlan
---@field names string[] sorted
---@field plans craps.Plan[]
---@field rank? craps.Measure

---@param options any
---@return craps.ComparePlan
function compare.plan(options)
  local given = check.options(options, data.concat({ "strategies", "rank" }, exact.KEYS))
  local names = check.keys(check.type(given.strategies, "strategies", "table"))
  local plans = {}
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
  return { names = names, plans = plans, rank = ranking.read(given.rank, plans[1].settings) }
end

--- The standings by name. Means are judged by their paired differences, from which the luck that
--- two strategies share has cancelled.
---@param checked craps.ComparePlan
---@param results craps.Result[]
---@param differences craps.Difference[]
---@return table<string, craps.Standing>
local function standings_of(checked, results, differences)
  local standings = {}
  for i, standing in ipairs(ranking.of(results, checked.rank)) do
    standings[checked.names[i]] = standing
  end
  local leader = checked.names[ranking.order(results, checked.rank)[1]]
  for _, pair in ipairs(checked.rank == "mean" and differences or {}) do
    local other = standings[pair.a == leader and pair.b or pair.b == leader and pair.a]
    if other then
      other.within_noise = other.rank > 1 and pair.within_noise
    end
  end
  return standings
end

--- `difference` gives the figures of a pair.
---@param checked craps.ComparePlan
---@param results craps.Result[]
---@param difference fun(a: integer, b: integer): table
---@return craps.Comparison
local function comparison(checked, results, difference)
  local names = checked.names
  local by_name, differences = {}, {}
  for a, name in ipairs(names) do
    by_name[name] = results[a]
    for b = a + 1, #names do
      local entry = difference(a, b)
      entry.a, entry.b = name, names[b]
      differences[#differences + 1] = entry
    end
  end
  local standings = checked.rank and standings_of(checked, results, differences)
  return { results = by_name, differences = differences, standings = standings }
end

---@param checked craps.ComparePlan
---@return craps.Comparison?, craps.Status
local function sample(checked)
  local batch <close> = Batch.run(checked.plans)
  local results = {}
  for i = 1, #checked.plans do
    results[i] = batch:result(i)
  end
  local function difference(a, b)
    local net = batch:difference(a, b) --[[@as craps.Difference]]
    net.within_noise = not net.low or net.low <= 0 and net.high >= 0
    return net
  end
  return results[1] and comparison(checked, results, difference), batch:status()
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
    local x, y = results[a], results[b]
    return { mean = x.net.mean - y.net.mean, within_noise = ranking.ties(x, y, "mean") }
  end
  return comparison(checked, results, difference), status
end

return compare
