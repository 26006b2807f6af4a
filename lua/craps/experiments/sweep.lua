-- craps.sweep: one strategy under every combination of some parameters.
local check = require "craps.check"
local data = require "craps.data"
local exact = require "craps.experiments.exact"
local series = require "craps.experiments.series"

local sweep = {}

--- These go to the session; any other key goes to the function that makes the strategy.
sweep.SESSION_KEYS = { bankroll = true, win_goal = true, stop_loss = true, rolls = true }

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
    if count == 0 then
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
    local strategy = make(own)
    if type(strategy) ~= "function" then
      check.fail(
        "a sweep's strategy must take the parameters and return a strategy, but it returned %s",
        check.show(strategy)
      )
    end
    settings.strategy = strategy
    plans[i] = series.read_plan(settings)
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
