-- The report of the cash that a strategy needs. Its result's distribution is of that cash.
local collect = require "craps.report.collect"
local craps = require "craps"
local estimate = require "craps.report.estimate"
local format = require "craps.report.format"
local histogram = require "craps.report.histogram"
local records = require "craps.report.records"
local settings = require "craps.report.settings"
local statistics = require("craps.internal").statistics
local summary = require "craps.report.summary"
local warnings = require "craps.report.warnings"

local kind = {}

local LEVELS = { 0.5, 0.75, 0.9, 0.95, 0.99, 0.999 }
local COLUMNS = {
  "strategy",
  "sessions",
  "confidence",
  "needed",
  "asked",
  "partial",
  "hours",
  "stakes",
  "warnings",
}
local CASH =
  { title = "Cash needed", axis = "The most cash that a session needed", show = format.money }

--- The usual levels that the sample supports, and the one asked for.
---@param report table
---@return table[] each with `confidence` and `needed`
local function levels(report)
  local all = { { confidence = report.confidence, needed = report.needed } }
  for _, level in ipairs(LEVELS) do
    if level ~= report.confidence and statistics.supports(level, report.result.sessions) then
      all[#all + 1] = { confidence = level, needed = craps.quantile(report.result, level) }
    end
  end
  table.sort(all, function(a, b)
    return a.confidence < b.confidence
  end)
  return all
end

--- As it was asked for, with no digit added or lost.
---@param level number
---@return string
local function percent(level)
  return ("%.14g%%"):format(100 * level)
end

---@param report table
---@return craps.report.Document
function kind.document(report)
  local result = report.result
  local needed = format.money(report.needed)
  local strip = {}
  for i, level in ipairs(levels(report)) do
    strip[i] = { label = percent(level.confidence), value = format.money(level.needed) }
  end
  local share = (report.confidence < 1 and "at least " or "") .. percent(report.confidence)
  local given = result.settings
  local pattern = "Bring %s: that was enough for every bet in %s of these sessions. "
    .. "A larger bankroll keeps you at the table; it does not change the house edge."
  local low, high = craps.quantile_interval(result, report.confidence)
  local range = low and high and estimate.range(format.money(low), format.money(high))
  local figures = {
    { label = "Bankroll needed", value = needed, note = range and "95% interval " .. range },
    {
      label = "The most needed",
      value = format.money(result.net.max),
      note = settings.say(given, "by any of these sessions"),
    },
    summary.time(result, report.pace),
  }
  local blocks = collect.present(
    { text = settings.say(given, pattern, needed, share) },
    { figures = figures },
    summary.stakes(result),
    { title = settings.say(given, "Enough for this share of sessions"), strip = strip },
    histogram.table(result, CASH),
    histogram.chart(result, CASH)
  )
  return {
    title = "Bankroll for " .. settings.strategy(result.settings),
    subtitle = summary.extent(result) .. ", with no lack of money",
    blocks = blocks,
    settings = settings.list(result.settings, settings.engine(result, report.forgetful)),
  }
end

---@param report table
---@return string[], table[]
function kind.csv(report)
  local list = levels(report)
  local result = report.result
  for _, record in ipairs(list) do
    record.strategy = settings.strategy(result.settings)
    record.sessions = result.sessions
    record.asked = record.confidence == report.confidence
    record.partial = report.partial or false
    record.hours = statistics.hours(result, report.pace)
    record.stakes, record.warnings = records.remarks(result)
  end
  return COLUMNS, list
end

---@param report table
---@return string[]
function kind.warnings(report)
  local list = warnings.of({}, { report.result })
  if not statistics.supports(report.confidence, report.result.sessions) then
    local pattern = "%s cannot pin down a confidence of %s: other sessions may need much more"
    local sessions = format.count(report.result.sessions, "session")
    list[#list + 1] = pattern:format(sessions, percent(report.confidence))
  end
  return list
end

--- The result's other figures would call the cash needed a net, which it is not.
---@param report table
---@return table, table
function kind.json(report)
  local r = report.result
  local distribution = {}
  for i, entry in ipairs(r.distribution) do
    distribution[i] = { needed = entry.net, share = entry.share }
  end
  return { confidence = report.confidence, needed = report.needed, distribution = distribution }, {
    sessions = r.sessions,
    engine = r.engine,
    why = r.why,
    refused = r.refused,
    warnings = r.warnings,
    stakes = r.stakes,
    hours = statistics.hours(r, report.pace),
    settings = r.settings,
  }
end

return kind
