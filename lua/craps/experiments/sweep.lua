-- craps.sweep: one strategy under every combination of some parameters.
local check = require "craps.base.check"
local data = require "craps.base.data"
local exact = require "craps.experiments.exact"
local series = require "craps.experiments.machinery.series"

local sweep = {}

--- These go to the session; any other key goes to the function that makes the strategy.
sweep.SESSION_KEYS =
  { bankroll = true, win_goal = true, stop_loss = true, rolls = true, shooters = true }

-- As parameters, which a strategy is free to ignore, these would silently do nothing.
local FIXED_KEYS =
  { variant = true, rules = true, weights = true, seed = true, sessions = true, runout = true }

local COMBINATION_LIMIT = 100000

---@class craps.SweepPlan
---@field params table[]
---@field plans craps.Plan[]

--- Keys sorted, and the last varying fastest.
---@param vary any
---@return table[]
local function combinations(vary)
  local all, keys = { {} }, check.keys(check.type(vary, "vary", "table"))
  if #keys == 0 then
    check.fail "vary must name something to vary, as in { unit = { 5, 10 } }"
  end
  for _, key in ipairs(keys) do
    local name = "vary." .. check.type(key, "a key of vary", "string")
    local count, longer = check.list(vary[key], name), {}
    if FIXED_KEYS[key] then
      local keys_allowed = table.concat(check.keys(sweep.SESSION_KEYS), ", ")
      check.fail("'%s' cannot be varied: only parameters can, and %s", key, keys_allowed)
    elseif count == 0 then
      check.fail("%s must list at least one value", name)
    elseif #all * count > COMBINATION_LIMIT then
      check.fail("vary has more combinations than the limit of %d", COMBINATION_LIMIT)
    end
    for _, params in ipairs(all) do
      for i = 1, count do
        local more = { [key] = vary[key][i] }
        for other, value in pairs(params) do
          more[other] = value
        end
        longer[#longer + 1] = more
      end
    end
    all = longer
  end
  return all
end

--- Such as "with bankroll = 500, unit = 10".
---@param params table
---@return string
local function describe(params)
  local parts = {}
  for i, key in ipairs(check.keys(params)) do
    parts[i] = ("%s = %s"):format(key, check.show(params[key]))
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
    series.blame(strategy, "while making the strategy from its parameters, " .. label)
  elseif type(strategy) ~= "function" then
    check.fail(
      "a sweep's strategy must take the parameters and return a strategy, but it returned %s",
      check.show(strategy)
    )
  end
  return strategy
end

--- Every combination is checked before any is run.
---@param options any
---@return craps.SweepPlan
function sweep.plan(options)
  local given = check.options(options, data.concat({ "strategy", "vary" }, exact.KEYS))
  local make = check.type(given.strategy, "strategy", "function")
  local all, plans = combinations(given.vary), {}
  for i, params in ipairs(all) do
    local own, settings = {}, setmetatable({}, { __index = given })
    for key, value in pairs(params) do
      (sweep.SESSION_KEYS[key] and settings or own)[key] = value
    end
    local label = describe(params)
    settings.strategy = make_strategy(make, own, label)
    plans[i] = series.read_plan(settings)
    plans[i].label = label
  end
  return { params = all, plans = plans }
end

---@param checked craps.SweepPlan
---@return craps.SweepRow[], craps.Status
function sweep.run(checked)
  local results, status = series.run(checked.plans)
  local rows = {}
  for i, each in ipairs(results) do
    rows[i] = { params = checked.params[i], result = each }
  end
  return rows, status
end

return sweep
