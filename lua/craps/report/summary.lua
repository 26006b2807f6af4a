-- What every report of sessions says about each result: warnings, a table's row, a CSV record.
local check = require "craps.base.check"
local data = require "craps.base.data"
local estimate = require "craps.report.estimate"
local format = require "craps.report.format"
local quantile = require("craps.experiments.machinery.result").quantile
local settings = require "craps.report.settings"

local summary = {}

--- How many lines one chart has styles for.
summary.SERIES = 6

--- With fewer sessions, 1.96 standard errors cover the truth much less often than 95%.
local FEW_SESSIONS = 30
--- An exact analysis that leaves out less than this changes no digit that is shown.
local NEGLIGIBLE = 1e-9
--- More results than this share their warnings.
local MOST_NAMED = 3

local REFUSALS = {
  closed = "it could not be made at that moment",
  contract = "it could not be lowered or called off",
  chip = "it was not in whole chips",
  min = "it was under the minimum",
  max = "it was over the maximum",
  odds = "it was over the limit on odds",
  funds = "the money ran short",
}

---@param code string
---@param extent string such as "in 3% of sessions"
---@param example string
---@return string
function summary.refusal(code, extent, example)
  local reason = REFUSALS[code] and " because " .. REFUSALS[code] or ""
  return ("%s a bet was refused%s (%s). For example: %s"):format(extent, reason, code, example)
end

--- One for each code, about the result where it was most common.
---@param results craps.Result[]
---@param names string[] empty for a single result
---@return string[]
local function refusals(results, names)
  local worst, counts, warnings = {}, {}, {}
  for i, result in ipairs(results) do
    for code, refusal in pairs(result.refused or {}) do
      counts[code] = (counts[code] or 0) + 1
      local most = worst[code] and results[worst[code]].refused[code]
      worst[code] = (not most or (refusal.share or 0) > (most.share or 0)) and i or worst[code]
    end
  end
  for i, code in ipairs(check.keys(worst)) do
    local result, name, others = results[worst[code]], names[worst[code]], counts[code] - 1
    local refusal, extent = result.refused[code], "in some sessions"
    if refusal.share then
      local share = estimate.share(refusal.share, result.sessions).text
      extent = ("in %s%s of sessions"):format(others > 0 and "up to " or "", share)
    end
    local who = others > 0 and ("%s and %s"):format(name, format.count(others, "other")) or name
    warnings[i] = (who and who .. ": " or "") .. summary.refusal(code, extent, refusal.example)
  end
  return warnings
end

---@param names string[] empty for a single result
---@param results craps.Result[]
---@return string[]
function summary.warnings(names, results)
  local warnings, unaccounted = {}, 0
  if #results > MOST_NAMED then
    warnings = refusals(results, names)
  end
  for i, result in ipairs(results) do
    if #results <= MOST_NAMED then
      warnings = data.concat(warnings, refusals({ result }, { names[i] }))
    end
    unaccounted = math.max(unaccounted, result.unaccounted or 0)
  end
  if unaccounted > NEGLIGIBLE then
    warnings[#warnings + 1] = "the figures leave out the sessions still going when the analysis "
      .. ("stopped (%s); lower the tolerance to include them"):format(format.chance(unaccounted))
  end
  return warnings
end

--- "10,000 simulated sessions".
---@param result craps.Result
---@return string
function summary.extent(result)
  return result.sessions and format.count(result.sessions, "simulated session") or "Exact analysis"
end

--- A caution to end a paragraph with, if the sample is too small.
---@param result craps.Result
---@return string
function summary.caution(result)
  if result.sessions == 1 then
    return " One session says little about a strategy: play thousands."
  elseif result.sessions and result.sessions < FEW_SESSIONS then
    return " With so few sessions even the intervals are unreliable: play thousands."
  end
  return ""
end

--- The engine of several results: once if they agree, or else each with the first to use it.
---@param names string[]
---@param results craps.Result[]
---@param forgetful? boolean some of them ran without remembering
---@return string
function summary.engines(names, results, forgetful)
  local users, engines = {}, {}
  for i, result in ipairs(results) do
    local engine = settings.engine(result)
    engines[#engines + 1] = not users[engine] and engine or nil
    users[engine] = users[engine] or {}
    table.insert(users[engine], names[i])
  end
  for i, engine in ipairs(#engines > 1 and engines or {}) do
    local all = users[engine]
    local who = #all > 3 and ("%s and %d more"):format(all[1], #all - 1) or table.concat(all, "; ")
    engines[i] = ("%s: %s."):format(who, engine)
  end
  local slow = forgetful and " (where states seldom repeated, at the direct speed)" or ""
  return table.concat(engines, " ") .. slow
end

--- A table with a row for each result.
---@param heading string
---@param names string[]
---@param results craps.Result[]
---@return craps.report.Block
function summary.table(heading, names, results)
  local columns = { { title = heading, kind = "words" } }
  local sampled = (results[1].sessions or 0) > 1
  local titles = { "Average", sampled and "95% interval" or "Median", "Ahead", "Bust", "Edge" }
  for i, title in ipairs(titles) do
    columns[i + 1] = { title = title }
  end
  local rows = {}
  for i, result in ipairs(results) do
    local net = estimate.net(result)
    local average = estimate.money(net)
    rows[i] = {
      names[i],
      { text = average.text, tone = format.tone(net.mean) },
      sampled and (average.interval or "") or format.signed_money(result.net.median),
      estimate.share(estimate.ahead(result), result.sessions).text,
      estimate.share(estimate.ended(result, "bust"), result.sessions).text,
      estimate.edge(result).text,
    }
  end
  local note = "Ahead and Bust are shares of sessions. Edge is the loss over the money wagered."
  return { columns = columns, rows = rows, note = note }
end

-- stylua: ignore
summary.COLUMNS = {
  "sessions", "mean", "low", "high", "sd", "min", "p05", "p25", "median", "p75", "p95", "max",
  "edge", "edge_low", "edge_high", "ahead",
  "ended_limit", "ended_win_goal", "ended_stop_loss", "ended_bust", "ended_left",
  "mean_rolls", "mean_wagered", "engine", "partial",
}

--- A result under `summary.COLUMNS`.
---@param result craps.Result
---@param partial? boolean
---@return table
function summary.record(result, partial)
  local record = data.copy(result.net) --[[@as table]]
  record.sessions, record.engine, record.partial = result.sessions, result.engine, partial or false
  record.edge, record.edge_low, record.edge_high =
    result.edge.mean, result.edge.low, result.edge.high
  record.ahead, record.mean_rolls, record.mean_wagered = result.ahead, result.rolls, result.wagered
  for _, percent in ipairs { 5, 25, 75, 95 } do
    record[("p%02d"):format(percent)] = quantile(result, percent / 100)
  end
  for _, ending in ipairs(estimate.ENDINGS) do
    record["ended_" .. ending] = result.ended[ending]
  end
  return record
end

return summary
