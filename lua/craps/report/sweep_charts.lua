-- One figure of a sweep against what was varied: as lines, as rows, or as a grid.
local collect = require "craps.report.collect"
local format = require "craps.report.format"
local settings = require "craps.report.settings"
local standings = require "craps.report.standings"
local strings = require "craps.report.strings"
local summary = require "craps.report.summary"

local charts = {}

--- A sweep's rows, with the value that each has for every key.
---@class craps.report.Sweep: craps.report.Field
---@field keys string[]
---@field values table<string, any>[]

--- An axis whose values span this ratio would crowd all but the last into a corner.
local UNEVEN = 100
--- A larger number has no room on an axis.
local LARGEST = 1e15
--- Of a column of a grid, which cannot be wrapped.
local LONGEST_TITLE = 24

--- The numbers of the rows, in a group for each set of values that these keys have.
---@param sweep craps.report.Sweep
---@param keys string[]
---@return table[] groups each with those values, as text, for its `key`
local function rows_by(sweep, keys)
  local groups = {}
  for i, values in ipairs(sweep.values) do
    collect.group(groups, settings.pairs(values, keys), i)
  end
  return groups
end

---@param sweep craps.report.Sweep
---@param key string
---@return number[] its different values, ascending; none unless all are finite numbers
local function numbers_of(sweep, key)
  local seen, numbers = {}, {}
  for _, values in ipairs(sweep.values) do
    local value = values[key]
    if type(value) ~= "number" or value ~= value or math.abs(value) > LARGEST then
      return {}
    end
    numbers[#numbers + 1] = not seen[value] and value or nil
    seen[value] = true
  end
  table.sort(numbers)
  return numbers
end

--- The numeric key with the most values goes along the axis; the others make a line each.
---@param sweep craps.report.Sweep
---@return { key: string, axis: craps.report.Axis, lines: table[] }? nil if lines will not do
local function layout(sweep)
  local key
  local numbers = { 0 }
  local others = {}
  for _, each in ipairs(sweep.keys) do
    local found = numbers_of(sweep, each)
    if #found > #numbers then
      key, numbers = each, found
    end
  end
  for _, each in ipairs(sweep.keys) do
    others[#others + 1] = each ~= key and each or nil
  end
  local lines = rows_by(sweep, others)
  if not key or #lines > summary.SERIES then
    return nil
  end
  local log = #numbers > 2
    and numbers[1] > 0
    and numbers[#numbers] >= UNEVEN * numbers[1]
    and numbers[(#numbers + 1) // 2] < numbers[#numbers] / 5
  local title = key .. (log and " (log scale)" or "")
  local axis = { title = title, show = format.number, log = log, values = numbers }
  return { key = key, axis = axis, lines = lines }
end

---@param sweep craps.report.Sweep
---@param plan { key: string, axis: craps.report.Axis, lines: table[] }
---@param marks craps.report.ChartRow[]
---@return craps.report.Layer[]
local function lines_of(sweep, plan, marks)
  local layers = {}
  for i, line in ipairs(plan.lines) do
    local points = {}
    for j, row in ipairs(line) do
      local mark = marks[row]
      points[j] = { x = sweep.values[row][plan.key], y = mark.x, low = mark.low, high = mark.high }
      points[j].hint = mark.label .. ": " .. mark.text
    end
    table.sort(points, function(a, b)
      return a.x < b.x
    end)
    local label = line.key ~= "" and line.key
    layers[i] = { mark = "dots", style = "s" .. i, label = label, points = points }
  end
  return layers
end

--- The key with more values goes down the side, where there is room for them.
---@param sweep craps.report.Sweep
---@param measure craps.Measure|"time"
---@param marks craps.report.ChartRow[]
---@return craps.report.Block
local function grid_of(sweep, measure, marks)
  local sides, tops = rows_by(sweep, { sweep.keys[1] }), rows_by(sweep, { sweep.keys[2] })
  if #tops > #sides then
    sides, tops = tops, sides
  end
  local block = { columns = { { title = "", kind = "words" } }, rows = {} }
  local column_of = {}
  for place, top in ipairs(tops) do
    block.columns[place + 1] = { title = strings.shorten(strings.clean(top.key), LONGEST_TITLE) }
    for _, i in ipairs(top) do
      column_of[i] = place + 1
    end
  end
  local low, high = math.huge, -math.huge
  local is_varied = false
  for _, mark in ipairs(marks) do
    low = math.min(low, mark.x)
    high = math.max(high, mark.x)
    is_varied = is_varied or mark.text ~= marks[1].text
  end
  for place, side in ipairs(sides) do
    block.rows[place] = { side.key }
    for _, i in ipairs(side) do
      local merit = measure == "broke" and high - marks[i].x or marks[i].x - low
      local is_leader = measure == sweep.rank and sweep.standings[i].rank == 1
      block.rows[place][column_of[i]] = {
        text = (is_leader and "* " or "") .. marks[i].text,
        shade = is_varied and math.floor(100 * merit / (high - low)) or nil,
      }
    end
  end
  block.key = is_varied and "The stronger the tint, the better." or nil
  block.note = measure == sweep.rank and "* marks the best." or nil
  return block
end

--- The blocks for one measure; none if some row lacks it.
---@param sweep craps.report.Sweep
---@param measure craps.Measure|"time"
---@return craps.report.Block[]
function charts.blocks(sweep, measure)
  local marks = {}
  for i, result in ipairs(sweep.results) do
    local figure, text = standings.figure(result, measure, sweep.pace)
    if not figure then
      return {}
    end
    marks[i] =
      { label = sweep.names[i], text = text, x = figure.mean, low = figure.low, high = figure.high }
  end
  local title = standings.MEASURES[measure].title
  local plan = layout(sweep)
  local blocks = {}
  local axis = {
    title = measure == "time" and "Hours" or title,
    show = measure == "mean" and format.signed_money
      or measure == "time" and format.number
      or format.percent,
    zero = true,
  }
  if #sweep.keys == 2 then
    blocks[1] = grid_of(sweep, measure, marks)
    blocks[1].title = title
  end
  if plan and measure == sweep.rank or not blocks[1] then
    blocks[#blocks + 1] = {
      title = title,
      chart = plan and { x = plan.axis, y = axis, layers = lines_of(sweep, plan, marks) }
        or { x = axis, rows = marks },
      note = marks[1].low and "The line through each dot is its 95% interval.",
    }
  end
  return blocks
end

return charts
