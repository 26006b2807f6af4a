-- Figures that follow from a result: intervals, playing time, and exact sums less their rounding.
local check = require "craps.base.check"
local core = require "craps.core"

local statistics = {}

--- Standard errors each way that hold 95% of a normal distribution.
local Z_95 = 1.96

--- A quantile with fewer sessions beyond it is little more than the worst that was seen.
local LEAST_BEYOND = 10

--- With fewer sessions than this, the intervals hold the truth much less often than they claim.
statistics.FEW_SESSIONS = 30

--- The usual pace of a busy table.
statistics.ROLLS_AN_HOUR = 100

--- An exact sum this small, beside what was summed, is only the rounding of floats.
local SPECK = 1e-12

--- The float just under 1.
local NEARLY_CERTAIN = 1 - 0x1p-53

--- The shortest hand of each group that `statistics.hands` makes.
local HAND_GROUPS = { 1, 5, 10, 15, 20, 30 }

--- The families whose number the dice choose, and not the player.
local TRAVELLERS = { come = true, come_odds = true, dont_come = true, dont_come_odds = true }

---@param mean number
---@param standard_error? number nil for one session, which has no interval
---@return number? low, number? high
function statistics.interval(mean, standard_error)
  if not standard_error then
    return nil, nil
  end
  return mean - Z_95 * standard_error, mean + Z_95 * standard_error
end

---@class craps.Share: craps.Estimate
---@field sessions? integer of which it is a share

--- A share with Wilson's interval, which holds up near 0 and 1.
---@param share number
---@param sessions? integer nil for an exact share
---@return craps.Share
function statistics.share(share, sessions)
  if not sessions or sessions < 2 then
    return { mean = share }
  end
  local pull = Z_95 * Z_95 / sessions
  local centre = (share + pull / 2) / (1 + pull)
  local margin = math.sqrt(pull * share * (1 - share) + pull * pull / 4) / (1 + pull)
  return {
    mean = share,
    sessions = sessions,
    low = share > 0 and centre - margin or 0,
    high = share < 1 and centre + margin or 1,
  }
end

--- Whether a sample says much about a quantile.
---@param level number
---@param sessions integer
---@return boolean
function statistics.supports(level, sessions)
  return sessions * (1 - level) >= LEAST_BEYOND - 1e-6 -- 1 - level is rounded
end

--- An exact mean is a sum of floats, so a fair game leaves a speck in place of zero.
---@param mean number
---@param scale number the size of what was summed
---@return number
function statistics.without_speck(mean, scale)
  return math.abs(mean) < SPECK * scale and 0 or mean
end

---@param result craps.Result
---@return craps.Estimate net, craps.Estimate edge
function statistics.means(result)
  if result.sessions then
    return result.net, result.edge
  end
  local mean = statistics.without_speck(result.net.mean, result.net.sd + result.wagered)
  return { mean = mean }, mean == 0 and { mean = 0 } or result.edge
end

--- In floats 1 - 1e-200 is 1, and a sum of everything may not be: the rest says which is certain.
---@param share number
---@param rest number
---@return number
function statistics.against(share, rest)
  return rest == 0 and share > 0 and 1 or math.min(share, NEARLY_CERTAIN)
end

--- The share of sessions that stopped for this reason.
---@param result craps.Result
---@param ending string
---@return craps.Share
function statistics.ended(result, ending)
  local rest = result.unaccounted or 0
  for other, share in pairs(result.ended) do
    rest = math.max(rest, other ~= ending and share or 0)
  end
  return statistics.share(statistics.against(result.ended[ending] or 0, rest), result.sessions)
end

--- The share of sessions that end in this way; nil if the result has no such field.
---@param result craps.Result
---@param field "ahead"|"reached_goal"|"broke"
---@return craps.Share?
function statistics.outcome(result, field)
  local share, net, given = result[field], result.net, result.settings
  if not share then
    return nil
  end
  local holds_for_all = field == "ahead" and net.min > 0
    or field == "reached_goal" and net.min >= given.win_goal
    or field == "broke" and given.bankroll + net.max < given.rules.min
  local rest = holds_for_all and (result.unaccounted or 0) or 1
  return statistics.share(statistics.against(share, rest), result.sessions)
end

--- The share that lose more than the stop-loss.
---@param result craps.Result
---@return craps.Share
function statistics.beyond_stop_loss(result)
  local share, floor = 0, -(result.settings.stop_loss or math.huge)
  for _, entry in ipairs(result.distribution) do
    share = share + (entry.net < floor and entry.share or 0)
  end
  local rest = result.net.max < floor and 0 or 1
  return statistics.share(statistics.against(share, rest), result.sessions)
end

--- The mean playing time of a result, or that of a replay.
---@param played { rolls: number }
---@param pace? number rolls an hour
---@return number
function statistics.hours(played, pace)
  return played.rolls / (pace or statistics.ROLLS_AN_HOUR)
end

---@param figure craps.Estimate
---@return craps.Estimate
function statistics.negated(figure)
  local low, high = figure.high and -figure.high, figure.low and -figure.low
  return { mean = 0.0 - figure.mean, low = low, high = high }
end

--- The mean loss over the mean playing time; nil if no die was thrown. Its interval allows only for
--- the noise in the loss.
---@param result craps.Result
---@param pace? number
---@return craps.Estimate?
function statistics.hourly_cost(result, pace)
  local net, hours = statistics.means(result), statistics.hours(result, pace)
  if hours == 0 then
    return nil
  end
  local low, high = net.low and net.low / hours, net.high and net.high / hours
  return statistics.negated { mean = net.mean / hours, low = low, high = high }
end

--- A result's bets, the costliest first. A bet that travels is counted once, with its numbers:
--- alone, the come box would look like a winner, since it sends its worse chances on.
---@param result craps.Result
---@return { name: string, wagered: number, net: number }[]
function statistics.bets(result)
  local list, by_name = {}, {}
  for _, spot in ipairs(check.keys(result.bets or {})) do
    local family = spot:match "^(.-)%d+$"
    local name = TRAVELLERS[family] and family or spot
    if not by_name[name] then
      by_name[name] = { name = name, wagered = 0, net = 0 }
      list[#list + 1] = by_name[name]
    end
    by_name[name].wagered = by_name[name].wagered + result.bets[spot].wagered
    by_name[name].net = by_name[name].net + result.bets[spot].net
  end
  for _, bet in ipairs(result.sessions and {} or list) do
    bet.net = statistics.without_speck(bet.net, bet.wagered)
  end
  table.sort(list, function(a, b)
    return a.net < b.net or a.net == b.net and core.precedes(a.name, b.name)
  end)
  return list
end

--- A result's drawdowns in the shape of a result, for whatever reads a distribution of nets.
---@param result craps.Result
---@return craps.Result
function statistics.falls(result)
  local distribution = {}
  for i, entry in ipairs(result.drawdown.distribution) do
    distribution[i] = { net = entry.fall, share = entry.share }
  end
  return setmetatable({ distribution = distribution }, { __index = result })
end

--- A result's hands in a few groups of lengths. The last has no `longest`.
---@param hands { share: number, net: number }[]
---@return { shortest: integer, longest: integer?, share: number, net: number }[]
function statistics.hands(hands)
  local groups = {}
  for i, shortest in ipairs(HAND_GROUPS) do
    local longest = HAND_GROUPS[i + 1] and HAND_GROUPS[i + 1] - 1
    local share, sum = 0, 0
    for length = shortest, math.min(#hands, longest or #hands) do
      share = share + hands[length].share
      sum = sum + hands[length].share * hands[length].net
    end
    if share > 0 then
      groups[#groups + 1] =
        { shortest = shortest, longest = longest, share = share, net = sum / share }
    end
  end
  return groups
end

--- Percentiles of sessions' worth after a roll. One that has ended stays at its last worth:
--- dropping it would hide the busts.
---@param paths number[][] each session's worth, from roll 0 on
---@param roll integer
---@return fun(percent: integer): number
function statistics.percentiles_at(paths, roll)
  local worths = {}
  for i, path in ipairs(paths) do
    worths[i] = path[math.min(#path, roll + 1)]
  end
  table.sort(worths)
  return function(percent)
    return worths[-(-percent * #worths // 100)]
  end
end

return statistics
