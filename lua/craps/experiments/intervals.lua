-- craps.share_interval and craps.quantile_interval.
local check = require "craps.base.check"
local quantile = require("craps.experiments.machinery.result").quantile
local statistics = require "craps.experiments.machinery.statistics"

local intervals = {}

---@param r any
---@return integer? nil for an exact result
local function sessions_of(r)
  if type(r) ~= "table" or r.sessions == nil and r.engine ~= "exact" then
    check.expected("the result", "that of a simulation or an exact analysis", r)
  end
  return r.sessions ~= nil and check.integer(r.sessions, "the result's sessions", 1, 1 << 53) or nil
end

--- The 95% interval of one of a result's shares, such as `r.broke`; none for an exact result.
---@param r craps.Result
---@param share number
---@return number? low, number? high
function intervals.of_share(r, share, ...)
  check.no_more("share_interval", ...)
  local figure = statistics.share(check.number(share, "share", 0, 1), sessions_of(r))
  return figure.low, figure.high
end

--- The 95% interval of a quantile, from the ranks on either side of its own, which holds whatever
--- the distribution. There is none for an exact result, nor where too few sessions lie beyond it.
---@param r craps.Result
---@param q number
---@return number? low, number? high
function intervals.of_quantile(r, q, ...)
  check.no_more("quantile_interval", ...)
  local sessions = sessions_of(r)
  check.number(q, "q", 0, 1)
  if not (sessions and statistics.supports(math.max(q, 1 - q), sessions)) then
    return nil, nil
  end
  local low, high = statistics.interval(q, math.sqrt(q * (1 - q) / sessions))
  return quantile(r, assert(low)), quantile(r, assert(high))
end

return intervals
