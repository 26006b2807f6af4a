-- Turns a tally, or an exact distribution, into the result that users see.
local check = require "craps.base.check"
local data = require "craps.base.data"
local notes = require "craps.bots.notes"
local plan = require "craps.experiments.machinery.plan"
local statistics = require "craps.experiments.machinery.statistics"

local result = {}

--- Shares are summed in floating point, so one that should reach q exactly may fall just short.
local ROUNDING = 1e-14

--- Amounts are whole cents, held as dollars in floating point.
local HALF_A_CENT = 0.005

--- The value under `key` of the first entry whose cumulative share reaches q.
---@param distribution table[]
---@param key string
---@param q number
---@return number
local function quantile_of(distribution, key, q)
  local sum, lost, value = 0, 0, nil
  for i, entry in ipairs(distribution) do
    if type(entry) ~= "table" or type(entry.share) ~= "number" or type(entry[key]) ~= "number" then
      check.expected(("the result's distribution[%d]"):format(i), "{ net =, share = }", entry)
    end
    local share = entry.share - lost -- Kahan's summation: a million shares stay accurate
    local total = sum + share
    lost = (total - sum) - share
    sum = total
    value = entry[key]
    if q < 1 and sum >= q * (1 - ROUNDING) then
      break
    end
  end
  return value
end

--- The least net whose cumulative share reaches q.
---@param r { distribution: { net: number, share: number }[] }
---@param q number from 0 to 1
---@return number
function result.quantile(r, q, ...)
  check.no_more("quantile", ...)
  local distribution = type(r) == "table" and r.distribution or {}
  if type(distribution) ~= "table" or #distribution == 0 then
    check.expected("the result", "one with a distribution", r)
  end
  return quantile_of(distribution, "net", check.number(q, "q", 0, 1))
end

--- The share whose net is from `low` to `high`. That of a sample is a whole count, divided once.
---@param r table
---@param low number
---@param high number
---@return number
local function share_between(r, low, high)
  local sum = 0.0
  for _, entry in ipairs(r.distribution) do
    if entry.net >= low and entry.net <= high then
      sum = sum + (r.sessions and math.floor(entry.share * r.sessions + 0.5) or entry.share)
    end
  end
  return math.min(sum / (r.sessions or 1), 1.0)
end

--- Adds all that follows from the distribution and the settings.
---@param r table
---@param settings craps.Settings
local function add_outcomes(r, settings)
  r.settings = data.copy(settings)
  r.net.min = r.distribution[1].net
  r.net.max = r.distribution[#r.distribution].net
  r.net.median = quantile_of(r.distribution, "net", 0.5)
  r.ahead = share_between(r, HALF_A_CENT, math.huge)
  if settings.bankroll then
    r.broke = share_between(r, -math.huge, settings.rules.min - settings.bankroll - HALF_A_CENT)
  end
  if settings.win_goal and not settings.visits then
    r.reached_goal = share_between(r, settings.win_goal - HALF_A_CENT, math.huge)
  end
end

---@param tally craps.core.Tally
---@param settings craps.Settings
---@param engine string
---@param why? string
---@return craps.Result
function result.sampled(tally, settings, engine, why)
  local r, edge_error = check.call(tally.figures, tally)
  local ranges = tally:ranges()
  if r.sessions > 1 then
    r.net.low, r.net.high = statistics.interval(r.net.mean, r.net.sd / math.sqrt(r.sessions))
    r.edge.low, r.edge.high = statistics.interval(r.edge.mean, edge_error)
  end
  if r.drawdown then
    r.drawdown.median = quantile_of(r.drawdown.distribution, "fall", 0.5)
  end
  r.engine, r.why = engine, why
  r.tally = tally:text()
  add_outcomes(r, settings)
  r.settings.first, r.settings.sessions = ranges[1].first, r.sessions
  r.settings.ranges = #ranges > 1 and ranges or nil
  return r
end

--- Adds what is known of the strategy itself, whichever sessions were played. Returns `r`.
---@param r craps.Result|craps.Replay
---@param checked craps.Plan
---@return any r
function result.with_notes(r, checked)
  local stakes, messages = notes.of(checked.strategy, checked.house)
  r.stakes = stakes
  for _, message in ipairs(messages) do
    table.insert(r.warnings, { code = "adjusted", message = message })
  end
  local probe <close> = plan.open(checked, {})
  local order = probe:order()
  if order then
    table.insert(r.warnings, { code = "order", message = order })
  end
  return r
end

---@param r table the C core's figures
---@param checked craps.Plan
---@return craps.Result
function result.exact(r, checked)
  local mean, variance = 0.0, 0.0
  for _, entry in ipairs(r.distribution) do
    mean = mean + entry.net * entry.share
  end
  for _, entry in ipairs(r.distribution) do
    variance = variance + (entry.net - mean) * (entry.net - mean) * entry.share
  end
  r.engine = "exact"
  r.net = { mean = mean, sd = math.sqrt(variance) }
  r.edge = { mean = r.wagered > 0 and (0.0 - mean) / r.wagered or 0.0 }
  add_outcomes(r, checked.settings)
  r.settings.seed = nil
  return result.with_notes(r, checked)
end

return result
