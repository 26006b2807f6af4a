-- Turns a tally, or an exact distribution, into the result that users see.
local check = require "craps.base.check"
local data = require "craps.base.data"

local result = {}

local Z_95 = 1.96

--- Shares are summed in floating point, so one that should reach q exactly may fall just short.
local ROUNDING = 1e-14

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
  check.number(q, "q", 0, 1)
  local sum, lost, net = 0, 0, nil
  for i, entry in ipairs(distribution) do
    if type(entry) ~= "table" or type(entry.share) ~= "number" or type(entry.net) ~= "number" then
      check.expected(("the result's distribution[%d]"):format(i), "{ net =, share = }", entry)
    end
    local share = entry.share - lost -- Kahan's summation: a million shares stay accurate
    local total = sum + share
    sum, lost, net = total, (total - sum) - share, entry.net
    if q < 1 and sum >= q * (1 - ROUNDING) then
      break
    end
  end
  return net
end

---@param r table
local function add_extremes(r)
  r.net.min, r.net.max = r.distribution[1].net, r.distribution[#r.distribution].net
  r.net.median = result.quantile(r, 0.5)
end

---@param figure { mean: number, low: number?, high: number? }
---@param standard_error number
local function add_interval(figure, standard_error)
  figure.low, figure.high = figure.mean - Z_95 * standard_error, figure.mean + Z_95 * standard_error
end

--- The figures of a tally, with their intervals.
---@param tally craps.core.Tally
---@return table
function result.figures(tally)
  local r, edge_error = check.call(tally.figures, tally)
  add_extremes(r)
  if r.sessions > 1 then
    add_interval(r.net, r.net.sd / math.sqrt(r.sessions))
    add_interval(r.edge, edge_error)
  end
  return r
end

---@param tally craps.core.Tally
---@param settings craps.Settings
---@param engine string
---@param why? string
---@return craps.Result
function result.sampled(tally, settings, engine, why)
  local r, ranges = result.figures(tally), tally:ranges()
  r.engine, r.why, r.tally, r.settings = engine, why, tally:text(), data.copy(settings)
  r.settings.first, r.settings.sessions = ranges[1].first, r.sessions
  r.settings.ranges = #ranges > 1 and ranges or nil
  return r
end

---@param r table the C core's figures
---@param settings craps.Settings
---@return craps.Result
function result.exact(r, settings)
  local mean, variance, ahead = 0.0, 0.0, 0.0
  for _, entry in ipairs(r.distribution) do
    mean = mean + entry.net * entry.share
    ahead = ahead + (entry.net > 0 and entry.share or 0)
  end
  for _, entry in ipairs(r.distribution) do
    variance = variance + (entry.net - mean) ^ 2 * entry.share
  end
  r.engine, r.ahead, r.settings = "exact", math.min(ahead, 1.0), data.copy(settings)
  r.settings.seed = nil
  r.net = { mean = mean, sd = math.sqrt(variance) }
  r.edge = { mean = r.wagered > 0 and (0.0 - mean) / r.wagered or 0.0 }
  add_extremes(r)
  return r
end

return result
