-- Phrases that every report of sessions uses about its results.
local collect = require "craps.report.collect"
local estimate = require "craps.report.estimate"
local format = require "craps.report.format"
local settings = require "craps.report.settings"
local statistics = require("craps.internal").statistics

local summary = {}

--- How many lines one chart has styles for.
summary.SERIES = 6

--- Two shares that differ by less than this need no explaining.
summary.NOTICEABLE = 0.005

--- "10,000 simulated sessions".
---@param result { sessions: integer?, settings: craps.Settings }
---@return string
function summary.extent(result)
  local visits = result.settings.visits
  if not visits then
    return result.sessions and format.count(result.sessions, "simulated session")
      or "Exact analysis"
  end
  local trips = result.sessions and format.count(result.sessions, "simulated trip")
  return ("%s of %s"):format(trips or "Exact analysis of a trip", format.count(visits, "visit"))
end

--- A caution to end a paragraph with, if the sample is too small.
---@param result craps.Result
---@return string
function summary.caution(result)
  local text = result.sessions == 1 and " One session says little about a strategy: play thousands."
    or (result.sessions or math.huge) < statistics.FEW_SESSIONS
      and " With so few sessions even the intervals are unreliable: play thousands."
  return settings.say(result.settings, text or "")
end

--- "at 100 rolls an hour".
---@param pace? number
---@return string
function summary.pace(pace)
  return ("at %s rolls an hour"):format(format.number(pace or statistics.ROLLS_AN_HOUR))
end

---@param played craps.Result|craps.Replay
---@param pace? number
---@return craps.report.Figure
function summary.time(played, pace)
  return {
    label = "Playing time",
    value = format.time(statistics.hours(played, pace)),
    note = ((played.ledger or played.sessions == 1) and "" or "on average, ") .. summary.pace(pace),
  }
end

--- Whether the chance of going broke hides sessions that stop with money, but too little to bet.
---@param result craps.Result
---@return boolean
function summary.runs_short(result)
  return result.ended.bust > result.broke + summary.NOTICEABLE
end

--- What a stock bot bets.
---@param played craps.Result|craps.Replay
---@return craps.report.Block?
function summary.stakes(played)
  local stakes = settings.stakes(played)
  return stakes and { text = ("Opening stakes, before any odds: %s."):format(stakes) }
end

--- Why a loss can be greater than the stop-loss.
---@param given craps.Settings
---@return string
function summary.stop_loss_reason(given)
  return "One roll can take you past the stop-loss"
    .. (given.runout and ", and the bets still up are then played out" or "")
    .. (given.visits and "; it also starts afresh on each visit." or ".")
end

--- Explains the result that most often ends beyond its stop-loss, if any does.
---@param names string[] empty for a single result
---@param results craps.Result[]
---@return string?
function summary.beyond_stop_loss(names, results)
  local worst, share = nil, { mean = 0 }
  for i, result in ipairs(results) do
    local own = statistics.beyond_stop_loss(result)
    if own.mean > share.mean then
      worst, share = i, own
    end
  end
  if not worst then
    return nil
  end
  local result = results[worst]
  local given = results[worst].settings
  return settings.say(
    given,
    "%s %s%s of sessions lose more than the %s, at worst %s.",
    summary.stop_loss_reason(given),
    names[worst] and ("So with %s, "):format(names[worst]) or "So ",
    estimate.share(share).text,
    format.money(assert(given.stop_loss)),
    format.money(-result.net.min)
  )
end

--- The engine of several results: once if they agree, or else each with the first to use it.
---@param names string[]
---@param results craps.Result[]
---@param forgetful? boolean some of them ran without remembering
---@return string
function summary.engines(names, results, forgetful)
  local groups, engines = {}, {}
  for i, result in ipairs(results) do
    collect.group(groups, settings.engine(result), names[i])
  end
  for i, users in ipairs(groups) do
    engines[i] = groups[2] and ("%s: %s."):format(format.some(users), users.key) or users.key
  end
  local slow = forgetful and " (where states seldom repeat, roll by roll)" or ""
  return table.concat(engines, " ") .. slow
end

return summary
