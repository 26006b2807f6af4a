-- Puts results in order by one measure, and says which leads are more than luck.
local check = require "craps.base.check"
local statistics = require "craps.experiments.machinery.statistics"

local ranking = {}

---@alias craps.Measure "mean"|"goal"|"ahead"|"broke"

---@type craps.Measure[]
ranking.MEASURES = { "mean", "goal", "ahead", "broke" }

--- The field that each measure but the mean reads.
local SHARES = { goal = "reached_goal", ahead = "ahead", broke = "broke" }

--- Exact figures are sums of floats: a gap this small, beside what was summed, is only rounding.
local ROUNDING = 1e-11

--- A chance that is worse by less than this, or a playing time by less than this part, is no price.
local LEAST_CHANCE, LEAST_TIME = 0.005, 0.1

--- Checks the option `rank` against the sessions that are to be ranked.
---@param rank any
---@param settings craps.Settings
---@return craps.Measure?
function ranking.read(rank, settings)
  if rank == "goal" and not settings.win_goal then
    check.fail "ranking by the goal needs one: give {win_goal}"
  elseif rank == "goal" and settings.visits then
    check.fail "a trip of several {visits} has no one goal to rank by: each visit has its own"
  end
  return rank ~= nil and check.choice(rank, "rank", ranking.MEASURES) or nil
end

--- A result's figure, with its interval if it has one; nil for a goal where there is none.
---@param result craps.Result
---@param measure craps.Measure
---@return craps.Estimate?
function ranking.figure(result, measure)
  return measure == "mean" and statistics.means(result)
    or statistics.outcome(result, SHARES[measure])
end

--- Higher is better. A trip has no goal, and a sweep may have trips among its rows.
---@param result craps.Result
---@param measure craps.Measure|"time"
---@return number
local function score(result, measure)
  return measure == "mean" and result.net.mean
    or measure == "time" and result.rolls
    or measure == "broke" and -result.broke
    or result[SHARES[measure]]
    or 0
end

--- Whether two results are equal by a measure.
---@param a craps.Result
---@param b craps.Result
---@param measure craps.Measure
---@return boolean
function ranking.ties(a, b, measure)
  local size = measure == "mean" and a.net.sd + b.net.sd + (a.wagered + b.wagered) / 10 or 1
  return math.abs(score(a, measure) - score(b, measure)) <= (a.sessions and 0 or ROUNDING * size)
end

--- Whether `a` is better than `b` by more than luck explains. Intervals that do not overlap show
--- that however the two depend on each other, as they do on the same dice.
---@param a craps.Result
---@param b craps.Result
---@param measure craps.Measure
---@return boolean
local function beats(a, b, measure)
  if score(a, measure) < score(b, measure) or ranking.ties(a, b, measure) then
    return false
  elseif not a.sessions then
    return true
  end
  local x, y = assert(ranking.figure(a, measure)), assert(ranking.figure(b, measure))
  return x.low ~= nil and y.low ~= nil and (x.low > y.high or y.low > x.high)
end

--- The places of the results in their list, best first.
---@param results craps.Result[]
---@param measure craps.Measure|"time"
---@return integer[]
function ranking.order(results, measure)
  local order = {}
  for i = 1, #results do
    order[i] = i
  end
  table.sort(order, function(a, b)
    local x, y = score(results[a], measure), score(results[b], measure)
    return x > y or x == y and a < b
  end)
  return order
end

---@class craps.Standing
---@field rank integer 1 for the best; equal results share one
---@field within_noise boolean it ranks below the best, but luck could explain that

--- The standing of each result.
---@param results craps.Result[]
---@param measure craps.Measure
---@return craps.Standing[]
function ranking.of(results, measure)
  local order = ranking.order(results, measure)
  local standings = {}
  local rank = 1
  for place, i in ipairs(order) do
    rank = ranking.ties(results[order[rank]], results[i], measure) and rank or place
    local is_beaten = beats(results[order[1]], results[i], measure)
    standings[i] = { rank = rank, within_noise = rank > 1 and not is_beaten }
  end
  return standings
end

---@param own craps.Result
---@param best craps.Result
---@param measure craps.Measure|"time"
---@return boolean
local function is_clearly_worse(own, best, measure)
  local gap = score(best, measure) - score(own, measure)
  if measure == "time" then
    return gap > LEAST_TIME * best.rolls
  elseif measure ~= "mean" and (gap < LEAST_CHANCE or not own[SHARES[measure]]) then
    return false
  end
  return beats(best, own, measure --[[@as craps.Measure]])
end

--- What the leaders pay for their lead: each figure by which even the best of them clearly does
--- worse than the best of all. The gravest comes first.
---@param leaders craps.Result[]
---@param results craps.Result[] with the leaders
---@return { measure: craps.Measure|"time", own: craps.Result, best: craps.Result }[]
function ranking.prices(leaders, results)
  local prices = {}
  for _, measure in ipairs { "time", "broke", "mean", "goal", "ahead" } do
    local own = leaders[ranking.order(leaders, measure)[1]]
    local best = results[ranking.order(results, measure)[1]]
    if is_clearly_worse(own, best, measure) then
      prices[#prices + 1] = { measure = measure, own = own, best = best }
    end
  end
  return prices
end

return ranking
