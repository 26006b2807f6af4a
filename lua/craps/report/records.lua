-- Results for other programs: as records of a CSV, and with what JSON adds to them.
local craps = require "craps"
local format = require "craps.report.format"
local internal = require "craps.internal"

local check, data, statistics = internal.check, internal.data, internal.statistics

local records = {}

-- stylua: ignore start
--- Programs may count these by their place, so a kind's own columns and all newer ones follow them.
local FIRST_COLUMNS = {
  "sessions", "mean", "low", "high", "sd", "min", "p05", "p25", "median", "p75", "p95", "max",
  "edge", "edge_low", "edge_high", "ahead",
  "ended_limit", "ended_win_goal", "ended_stop_loss", "ended_bust", "ended_left",
  "mean_rolls", "mean_wagered", "engine", "partial",
}
local LATER_COLUMNS = {
  "reached_goal", "broke", "hours", "cost_per_hour", "visits", "stakes", "warnings",
}
-- stylua: ignore end

--- A result, with its playing time and its cost an hour.
---@param result craps.Result
---@param pace? number
---@return table
function records.timed(result, pace)
  local cost = statistics.hourly_cost(result, pace)
  local timed = {
    pace = pace or statistics.ROLLS_AN_HOUR,
    hours = statistics.hours(result, pace),
    cost_per_hour = cost and cost.mean,
  }
  return data.with(timed, result)
end

--- The cells `stakes` and `warnings`.
---@param result craps.Result
---@return string, string
function records.remarks(result)
  local stakes, warnings = {}, {}
  for i, stake in ipairs(result.stakes or {}) do
    stakes[i] = stake.bet .. "=" .. format.plain(stake.amount)
  end
  for i, warning in ipairs(result.warnings or {}) do
    warnings[i] = warning.code .. ": " .. warning.message
  end
  return table.concat(stakes, " "), table.concat(warnings, " | ")
end

--- The cells that the option `details` adds. Their names sort into a fitting order.
---@param result craps.Result
---@return table<string, number>
local function details_of(result)
  local cells = {}
  for name, bet in pairs(result.bets or {}) do
    cells["bet_" .. name .. "_wagered"] = bet.wagered
    cells["bet_" .. name .. "_net"] = bet.net
  end
  if result.drawdown then
    cells.drawdown_mean = result.drawdown.mean
    cells.drawdown_median = result.drawdown.median
    cells.drawdown_p95 = craps.quantile(statistics.falls(result), 0.95)
  end
  for _, group in ipairs(statistics.hands(result.hands or {})) do
    local longest = group.longest and ("%02d"):format(group.longest) or "up"
    local name = ("hands_%02d_%s"):format(group.shortest, longest)
    cells[name .. "_share"] = group.share
    cells[name .. "_net"] = group.net
  end
  return cells
end

---@param result craps.Result
---@param report { partial: boolean?, pace: number? }
---@return table
local function record_of(result, report)
  local timed = records.timed(result, report.pace)
  local record = data.overlay(result.net, {
    edge = result.edge.mean,
    edge_low = result.edge.low,
    edge_high = result.edge.high,
    mean_rolls = result.rolls,
    mean_wagered = result.wagered,
    visits = result.settings.visits or 1,
    partial = report.partial or false,
  })
  for key in ("sessions engine ahead reached_goal broke hours cost_per_hour"):gmatch "%S+" do
    record[key] = timed[key]
  end
  record.stakes, record.warnings = records.remarks(result)
  for _, percent in ipairs { 5, 25, 75, 95 } do
    record[("p%02d"):format(percent)] = craps.quantile(result, percent / 100)
  end
  for ending, share in pairs(result.ended) do
    record["ended_" .. ending] = share
  end
  return record
end

--- A record for each result, and the columns, among which go those that the kind will fill.
---@param results craps.Result[]
---@param report { partial: boolean?, pace: number? }
---@param before string[]
---@param after string[]
---@return string[] columns, table[] records
function records.of(results, report, before, after)
  local list, detailed = {}, {}
  for i, result in ipairs(results) do
    list[i] = record_of(result, report)
    for column, value in pairs(details_of(result)) do
      list[i][column] = value
      detailed[column] = true
    end
  end
  return data.concat(before, FIRST_COLUMNS, after, LATER_COLUMNS, check.keys(detailed)), list
end

return records
