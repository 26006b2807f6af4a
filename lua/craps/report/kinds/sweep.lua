-- The report of one strategy under many values of its parameters.
local data = require "craps.base.data"
local estimate = require "craps.report.estimate"
local format = require "craps.report.format"
local settings = require "craps.report.settings"
local summary = require "craps.report.summary"
local sweep = require "craps.experiments.sweep"

local kind = {}

--- An axis whose values span this ratio would crowd all but the last into a corner.
local UNEVEN = 100

---@class craps.report.Measure
---@field title string
---@field axis craps.report.Axis
---@field read fun(result: craps.Result): craps.report.Point with `y` and `text`

---@param title string
---@param share_of fun(result: craps.Result): number
---@return craps.report.Measure
local function chance(title, share_of)
  local function read(result)
    local share = share_of(result)
    local low, high = estimate.share_interval(share, result.sessions)
    return { y = share, low = low, high = high, text = estimate.share(share, result.sessions).text }
  end
  return {
    title = title,
    axis = { title = "Share of sessions", show = format.percent, zero = true },
    read = read,
  }
end

---@type craps.report.Measure[]
local MEASURES = {
  {
    title = "Average result",
    axis = { title = "Average result of a session", show = format.signed_money, zero = true },
    read = function(result)
      local net = estimate.net(result)
      return { y = net.mean, low = net.low, high = net.high, text = estimate.money(net).text }
    end,
  },
  chance("Chance of ending ahead", estimate.ahead),
  chance("Chance of going bust", function(result)
    return estimate.ended(result, "bust")
  end),
}

---@param report table
---@return string[] names, craps.Result[] results
local function named_results(report)
  local names, results = {}, {}
  for i, row in ipairs(report.rows) do
    names[i], results[i] = settings.pairs(row.params, report.keys), row.result
  end
  return names, results
end

---@param rows craps.SweepRow[]
---@param key string
---@return number[] its different values, ascending; none unless all are finite numbers
local function numbers_of(rows, key)
  local seen, values = {}, {}
  for _, row in ipairs(rows) do
    local value = row.params[key]
    if type(value) ~= "number" or value ~= value or math.abs(value) > 1e15 then
      return {}
    end
    values[#values + 1] = not seen[value] and value or nil
    seen[value] = true
  end
  table.sort(values)
  return values
end

--- The numeric key with the most values goes along the axis; the others make a line each.
---@param report table
---@return { key: string, axis: craps.report.Axis, lines: table[] }? nil if lines will not do
local function layout(report)
  local key, values, others = nil, { 0 }, {}
  for _, each in ipairs(report.keys) do
    local found = numbers_of(report.rows, each)
    if #found > #values then
      key, values = each, found
    end
  end
  for _, each in ipairs(report.keys) do
    others[#others + 1] = each ~= key and each or nil
  end
  local lines, by_label = {}, {}
  for _, row in ipairs(key and report.rows or {}) do
    local label = settings.pairs(row.params, others)
    by_label[label] = by_label[label] or { label = label ~= "" and label or nil }
    lines[#lines + 1] = #by_label[label] == 0 and by_label[label] or nil
    table.insert(by_label[label], row)
  end
  if not key or #lines > summary.SERIES then
    return nil
  end
  local log = #values > 2
    and values[1] > 0
    and values[#values] >= UNEVEN * values[1]
    and values[(#values + 1) // 2] < values[#values] / 5
  local axis = {
    title = key .. (log and " (log scale)" or ""),
    show = format.number,
    log = log,
    values = values,
  }
  return { key = key, axis = axis, lines = lines }
end

---@param report table
---@param plan { key: string, axis: craps.report.Axis, lines: table[] }
---@param measure craps.report.Measure
---@return craps.report.Chart
local function line_chart(report, plan, measure)
  local layers = {}
  for i, line in ipairs(plan.lines) do
    local points = {}
    for j, row in ipairs(line) do
      local point = measure.read(row.result)
      point.x = row.params[plan.key]
      point.hint = settings.pairs(row.params, report.keys) .. ": " .. point.text
      points[j] = point
    end
    table.sort(points, function(a, b)
      return a.x < b.x
    end)
    layers[i] = { mark = "dots", style = "s" .. i, label = line.label, points = points }
  end
  return { x = plan.axis, y = measure.axis, layers = layers }
end

---@param names string[]
---@param results craps.Result[]
---@param measure craps.report.Measure
---@return craps.report.Chart
local function row_chart(names, results, measure)
  local rows = {}
  for i, result in ipairs(results) do
    local point = measure.read(result)
    rows[i] =
      { label = names[i], text = point.text, x = point.y, low = point.low, high = point.high }
  end
  return { x = measure.axis, rows = rows }
end

--- Exact means that are equal still differ by the rounding of floats.
---@param result craps.Result
---@param best craps.Result
---@return boolean
local function ties(result, best)
  local scale = best.sessions and 0 or best.net.sd + best.wagered + result.net.sd + result.wagered
  return estimate.without_speck(best.net.mean - result.net.mean, scale) == 0
end

---@param names string[]
---@param results craps.Result[]
---@return string
local function meaning(names, results)
  local best, leaders, overlaps = results[1], {}, 0
  for _, result in ipairs(results) do
    best = result.net.mean > best.net.mean and result or best
  end
  for i, result in ipairs(results) do
    if ties(result, best) then
      leaders[#leaders + 1] = names[i]
    elseif best.net.low and result.net.high and result.net.high >= best.net.low then
      overlaps = overlaps + 1
    end
  end
  local average, caution = estimate.money(estimate.net(best)).text, summary.caution(best)
  if #leaders > 1 and #leaders == #results then
    return ("Every row has the same average result, %s.%s"):format(average, caution)
  end
  local equals = #leaders > 1 and " and " .. format.count(#leaders - 1, "other") or ""
  local text = ("The best average result is %s, with %s%s."):format(average, leaders[1], equals)
  if overlaps > 0 then
    local others = overlaps == 1 and "one other" or format.count(overlaps, "other")
    text = ("%s Its interval overlaps %s, so its lead may be luck."):format(text, others)
  end
  return text .. caution
end

--- The settings that all rows share.
---@param report table
---@return table
local function common_settings(report)
  local common = data.copy(report.rows[1].result.settings)
  for _, key in ipairs(report.keys) do
    if sweep.SESSION_KEYS[key] then
      common[key] = nil
    elseif common.strategy and common.strategy.params then
      common.strategy.params[key] = nil
    end
  end
  return common
end

---@param report table
---@return craps.report.Document
function kind.document(report)
  local by = " by " .. table.concat(report.keys, " and ")
  local names, results = named_results(report)
  local common, plan, first, last =
    common_settings(report), layout(report), results[1], results[#results]
  local blocks = { { text = meaning(names, results) }, summary.table("", names, results) }
  local note = (first.sessions or 0) > 1 and "The line through each dot is its 95% interval." or nil
  for _, measure in ipairs(MEASURES) do
    local chart = plan and line_chart(report, plan, measure) or row_chart(names, results, measure)
    blocks[#blocks + 1] = { title = measure.title, chart = chart, note = note }
  end
  local subtitle = summary.extent(first) .. (first.sessions and " a row, on the same dice" or "")
  if last.sessions ~= first.sessions then
    subtitle = ("%s; the last row has only %s"):format(subtitle, format.count(last.sessions))
  end
  return {
    title = settings.strategy(common, report.name) .. by,
    subtitle = subtitle,
    blocks = blocks,
    settings = settings.list(common, summary.engines(names, results, report.forgetful)),
  }
end

--- A varied key has the column "vary_KEY", which no figure's name can clash with.
---@param report table
---@return string[], table[]
function kind.csv(report)
  local columns, records = { "strategy" }, {}
  for i, key in ipairs(report.keys) do
    columns[i + 1] = "vary_" .. key
  end
  for i, row in ipairs(report.rows) do
    records[i] = summary.record(row.result, report.partial)
    records[i].strategy = report.name
    for _, key in ipairs(report.keys) do
      local value = row.params[key]
      records[i]["vary_" .. key] = type(value) == "number" and value or settings.value(value)
    end
  end
  return data.concat(columns, summary.COLUMNS), records
end

---@param report table
---@return string[]
function kind.warnings(report)
  return summary.warnings(named_results(report))
end

return kind
