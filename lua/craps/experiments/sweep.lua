-- craps.sweep: one strategy under every combination of some parameters and house rules.
local check = require "craps.base.check"
local core = require "craps.core"
local data = require "craps.base.data"
local errors = require "craps.base.errors"
local exact = require "craps.experiments.exact"
local ranking = require "craps.experiments.machinery.ranking"
local series = require "craps.experiments.machinery.series"

local sweep = {}

--- These go to the session; any other key goes to the function that makes the strategy.
sweep.SESSION_KEYS = {
  bankroll = true,
  win_goal = true,
  stop_loss = true,
  rolls = true,
  shooters = true,
}

-- As parameters, which a strategy is free to ignore, these would silently do nothing.
local FIXED_KEYS =
  { variant = true, rules = true, weights = true, seed = true, sessions = true, runout = true }

sweep.COMBINATION_LIMIT = 100000

---@class craps.SweepPlan
---@field rows { params: table, rules: table? }[]
---@field plans craps.Plan[]
---@field rank? craps.Measure

---@param key string
local function refuse_if_fixed(key)
  if key == "rules" then
    check.fail "'rules' cannot be varied as a whole: give {vary_rules}"
  elseif FIXED_KEYS[key] then
    local allowed = table.concat(check.keys(sweep.SESSION_KEYS), ", ")
    check.fail("'%s' cannot be varied: only parameters can, and %s", key, allowed)
  end
end

--- Every combination of the lists of one option: keys sorted, and the last varying fastest.
---@param given table
---@param option "vary"|"vary_rules"
---@param times integer how often each is to be run
---@return table[]
local function combinations(given, option, times)
  local all = { {} }
  local lists = check.type(check.default(given[option], {}), option, "table")
  for _, key in ipairs(check.keys(lists)) do
    local name = option .. "." .. check.type(key, "a key of " .. option, "string")
    local count, longer = check.list(lists[key], name), {}
    if option == "vary" then
      refuse_if_fixed(key)
    end
    if count == 0 then
      check.fail("%s must list at least one value", errors.option(name))
    elseif #all * count * times > sweep.COMBINATION_LIMIT then
      local pattern = "%s has more combinations than the limit of %d"
      check.fail(pattern, errors.option(option), sweep.COMBINATION_LIMIT)
    end
    for _, values in ipairs(all) do
      for i = 1, count do
        longer[#longer + 1] = data.with(values, { [key] = lists[key][i] })
      end
    end
    all = longer
  end
  return all
end

--- Such as "with the rule min = 5, bankroll = 500, unit = 10".
---@param row { params: table, rules: table? }
---@return string
local function describe(row)
  local parts = {}
  for _, key in ipairs(check.keys(row.rules or {})) do
    parts[#parts + 1] = ("the rule %s = %s"):format(key, check.show(row.rules[key]))
  end
  for _, key in ipairs(check.keys(row.params)) do
    parts[#parts + 1] = ("%s = %s"):format(key, check.show(row.params[key]))
  end
  return "with " .. table.concat(parts, ", ")
end

---@param make function
---@param params table
---@param label string
---@return function
local function make_strategy(make, params, label)
  local ok, strategy = pcall(make, params)
  if not ok then
    errors.blame(strategy, "while making the strategy from its parameters, " .. label)
  elseif type(strategy) ~= "function" then
    local rule = "a sweep's strategy must take the parameters and return a strategy"
    check.fail("%s, but it returned %s", rule, check.show(strategy))
  end
  return strategy
end

--- A mistake in a rule that is varied is one in `vary_rules`, though the plan calls it `rules`.
---@param problem craps.Problem
---@param varied table
local function blame_varied(problem, varied)
  local function renamed(option)
    return option and varied[option:match "^rules%.([%w_]+)"] ~= nil and "vary_" .. option or option
  end
  local is_unknown = problem.option == "rules" and varied[problem.culprit] ~= nil
  problem.option = is_unknown and "vary_rules" or renamed(problem.option)
  for i, part in ipairs(problem.parts) do
    problem.parts[i] = type(part) == "table" and part.option and errors.option(renamed(part.option))
      or part
  end
  error(problem)
end

---@param given table
---@param row { params: table, rules: table? }
---@return craps.Plan
local function plan_row(given, row)
  local own, settings = {}, setmetatable({}, { __index = given })
  for key, value in pairs(row.params) do
    -- A program that knows nothing of trips may have a parameter called visits.
    local is_setting = sweep.SESSION_KEYS[key] or key == "visits" and given.visits ~= nil
    local taker = is_setting and settings or own
    taker[key] = value
  end
  local label = describe(row)
  settings.strategy = make_strategy(given.strategy, own, label)
  settings.rules = row.rules and data.overlay(core.plain_rules(given.rules), row.rules)
  local ok, checked = pcall(series.read_plan, settings)
  if not ok then
    blame_varied(errors.caught(checked), row.rules or {})
  end
  checked.label = label
  return checked
end

--- Every combination is checked before any is run. The rules vary slowest.
---@param options any
---@return craps.SweepPlan
function sweep.plan(options)
  local keys = data.concat({ "strategy", "vary", "vary_rules", "rank" }, exact.KEYS)
  local given = check.options(options, keys)
  check.type(given.strategy, "strategy", "function")
  if given.vary_rules == nil then
    check.type(given.vary, "vary", "table")
  elseif given.from ~= nil then
    check.fail "{vary_rules} cannot be given together with {from}, whose table has its own rules"
  elseif given.rules ~= nil then
    check.type(core.plain_rules(given.rules), "rules", "table")
  end
  local all_params = combinations(given, "vary", 1)
  local all_rules = combinations(given, "vary_rules", #all_params)
  if not (next(all_params[1]) or next(all_rules[1])) then
    check.fail "vary must name something to vary, as in { unit = { 5, 10 } }"
  end
  local rows, plans = {}, {}
  for _, rules in ipairs(all_rules) do
    for _, params in ipairs(all_params) do
      rows[#rows + 1] = { params = params, rules = next(rules) and rules }
      plans[#rows] = plan_row(given, rows[#rows])
      series.collect_garbage(#rows)
      ranking.read(given.rank, plans[#rows].settings)
    end
  end
  return { rows = rows, plans = plans, rank = given.rank }
end

---@param checked craps.SweepPlan
---@return craps.SweepRow[], craps.Status
function sweep.run(checked)
  local results, status = series.run(checked.plans)
  local standings = checked.rank and ranking.of(results, checked.rank) or {}
  local rows = {}
  for i, result in ipairs(results) do
    rows[i] = data.with(checked.rows[i], standings[i] or {})
    rows[i].result = result
  end
  return rows, status
end

return sweep
