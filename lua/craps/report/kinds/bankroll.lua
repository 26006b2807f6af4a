-- The report of the cash that a strategy needs. Its result's distribution is of that cash.
local estimate = require "craps.report.estimate"
local format = require "craps.report.format"
local histogram = require "craps.report.histogram"
local quantile = require("craps.experiments.machinery.result").quantile
local settings = require "craps.report.settings"
local summary = require "craps.report.summary"

local kind = {}

local LEVELS = { 0.5, 0.75, 0.9, 0.95, 0.99, 0.999 }
local CASH =
  { title = "Cash needed", axis = "The most cash that a session needed", show = format.money }
--- A quantile with fewer sessions beyond it is little more than the worst that was seen.
local LEAST_BEYOND = 10

---@param report table
---@param level number
---@return boolean
local function is_supported(report, level)
  return report.result.sessions * (1 - level) >= LEAST_BEYOND - 1e-6
end

--- The usual levels that the sample supports, and the one asked for.
---@param report table
---@return { confidence: number, needed: number }[]
local function levels(report)
  local all = { { confidence = report.confidence, needed = report.needed } }
  for _, level in ipairs(LEVELS) do
    if level ~= report.confidence and is_supported(report, level) then
      all[#all + 1] = { confidence = level, needed = quantile(report.result, level) }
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

--- The ranks on either side of a quantile's give its interval, whatever the distribution.
---@param report table
---@return string?
local function interval(report)
  local level = report.confidence
  local margin = 1.96 * math.sqrt(level * (1 - level) / report.result.sessions)
  if not is_supported(report, level) or margin >= level then
    return nil
  end
  local low, high = quantile(report.result, level - margin), quantile(report.result, level + margin)
  return "95% interval " .. estimate.range(format.money(low), format.money(high))
end

---@param report table
---@return craps.report.Document
function kind.document(report)
  local result, needed, strip = report.result, format.money(report.needed), {}
  for i, level in ipairs(levels(report)) do
    strip[i] = { label = percent(level.confidence), value = format.money(level.needed) }
  end
  local share = (report.confidence < 1 and "at least " or "") .. percent(report.confidence)
  local text = ("Bring %s: that was enough for every bet in %s of these sessions. "):format(
    needed,
    share
  ) .. "A larger bankroll keeps you at the table; it does not change the house edge."
  local blocks = {
    { text = text },
    {
      figures = {
        { label = "Bankroll needed", value = needed, note = interval(report) },
        {
          label = "The most needed",
          value = format.money(result.net.max),
          note = "by any of these sessions",
        },
      },
    },
    { title = "Enough for this share of sessions", strip = strip },
    histogram.table(result, CASH),
    histogram.chart(result, CASH),
  }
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
  local records = levels(report) --[[@as table[] ]]
  for _, record in ipairs(records) do
    record.strategy, record.sessions =
      settings.strategy(report.result.settings), report.result.sessions
    record.asked, record.partial = record.confidence == report.confidence, report.partial or false
  end
  return { "strategy", "sessions", "confidence", "needed", "asked", "partial" }, records
end

---@param report table
---@return string[]
function kind.warnings(report)
  local warnings = summary.warnings({}, { report.result })
  if not is_supported(report, report.confidence) then
    local pattern = "%s cannot pin down a confidence of %s: other sessions may need much more"
    local sessions = format.count(report.result.sessions, "session")
    warnings[#warnings + 1] = pattern:format(sessions, percent(report.confidence))
  end
  return warnings
end

return kind
