-- A chart in SVG: its axes, around either layers of marks or labelled rows.
local collect = require "craps.report.collect"
local data = require("craps.internal").data
local format = require "craps.report.format"
local marks = require "craps.report.marks"
local markup = require "craps.report.markup"
local scale = require "craps.report.scale"
local strings = require "craps.report.strings"

local across, down, text = marks.across, marks.down, markup.text

local chart = {}

-- In pixels.
local PLOT_TOP = 30
local PLOT_HEIGHT = 220
local AXIS_HEIGHT = 42
local ROW_HEIGHT = 38
--- The least room that a chart has on a phone, and where the style sheet shows every label.
local NARROW, WIDE = 294, 600
--- A taller chart is no longer taken in at a glance.
local MOST_ROWS = 100
--- The share of an axis left empty at each end, so that the marks of its values lie inside it.
local END_MARGIN = 0.03

---@class craps.report.ChartRow
---@field label string
---@field text string the value
---@field x number
---@field low? number
---@field high? number
---@field bar? boolean a bar from zero, in place of a dot
---@field hollow? boolean
---@field style? string a class of the style sheet

--- It has either `y` and `layers`, or `rows`.
---@class craps.report.Chart
---@field x craps.report.Axis
---@field y? craps.report.Axis
---@field layers? craps.report.Layer[]
---@field level? number a height to draw a line at
---@field rows? craps.report.ChartRow[]

--- Labels hang `left` and `right` pixels outside the element that holds `parts`.
---@class craps.report.Drawing
---@field parts string[]
---@field height integer
---@field left integer
---@field right integer
---@field note? string

---@param groups table[][]
---@param keys string[]
---@param also? number
---@return number low, number high
local function extent(groups, keys, also)
  local low, high = also or math.huge, also or -math.huge
  for _, points in ipairs(groups) do
    for _, point in ipairs(points) do
      for _, key in ipairs(keys) do
        low = math.min(low, point[key] or low)
        high = math.max(high, point[key] or high)
      end
    end
  end
  return low, high
end

---@param drawing craps.report.Drawing
---@param part string
local function add(drawing, part)
  drawing.parts[#drawing.parts + 1] = part
end

--- Labels that would collide on a phone are shown only on a wider page.
---@param drawing craps.report.Drawing
---@param axis craps.report.Axis
---@param x craps.report.Scale
local function add_x_axis(drawing, axis, x)
  local base = drawing.height - AXIS_HEIGHT
  local margins = drawing.left + drawing.right
  local ticks = scale.thin(x, x.ticks, WIDE - margins)
  local narrow = data.places(scale.thin(x, ticks, NARROW - margins))
  add(drawing, marks.segment("axis", 0, base, 100, base))
  for _, tick in ipairs(ticks) do
    local at = 100 * x.at(tick.value)
    local class = narrow[tick] and "middle" or "middle wide"
    add(drawing, marks.segment("axis", at, base, at, base + 4))
    add(drawing, text("text", { class = class, x = across(at), y = base + 18 }, tick.label))
  end
  local title = strings.shorten(strings.clean(axis.title), 38)
  local place =
    { class = "middle name", x = "50%", dx = (drawing.right - drawing.left) // 2, y = base + 37 }
  add(drawing, text("text", place, title))
end

---@param drawing craps.report.Drawing
---@param axis craps.report.Axis
---@param y craps.report.Scale
---@param frame craps.report.Frame
local function add_y_axis(drawing, axis, y, frame)
  add(drawing, text("text", { class = "name", x = -drawing.left, y = 12 }, axis.title))
  for _, tick in ipairs(y.ticks) do
    local at = frame.y(tick.value)
    add(drawing, marks.segment(tick.value == 0 and "axis" or "grid", 0, at, 100, at))
    add(drawing, text("text", { class = "end", x = -6, y = down(at + 4) }, tick.label))
  end
end

---@param given craps.report.Chart
---@return craps.report.Drawing
local function draw_layers(given)
  local groups = collect.each(given.layers, "points")
  local left, right = extent(groups, { "x", "x2" })
  local margin = given.x.margin or given.x.values and END_MARGIN
  local x = scale.new(given.x, left, right, { steps = 9, margin = margin })
  local bottom, top = extent(groups, { "y", "y2", "low", "high" }, given.level)
  local y = scale.new(given.y, bottom, top, { steps = 6, snap = true })
  local frame = { height = PLOT_TOP + PLOT_HEIGHT + AXIS_HEIGHT }
  function frame.x(value)
    return 100 * x.at(value)
  end
  function frame.y(value)
    return PLOT_TOP + PLOT_HEIGHT * (1 - y.at(value))
  end
  local drawing = { parts = {}, height = frame.height, right = x.room // 2 }
  drawing.left = math.max(y.room + 6, drawing.right)
  add_y_axis(drawing, given.y, y, frame)
  for _, layer in ipairs(given.layers) do
    add(drawing, marks.layer(frame, layer))
  end
  if given.level then
    add(drawing, marks.segment("guide", 0, frame.y(given.level), 100, frame.y(given.level)))
  end
  if given.x.marks_zero and left < 0 and right > 0 then
    add(drawing, marks.segment("guide", frame.x(0), PLOT_TOP, frame.x(0), PLOT_TOP + PLOT_HEIGHT))
  end
  add_x_axis(drawing, given.x, x)
  return drawing
end

--- The label goes above the mark, which leaves a phone's whole width to both.
---@param row craps.report.ChartRow
---@param top integer
---@param x craps.report.Scale
---@param overhang integer
---@return string
local function draw_row(row, top, x, overhang)
  local y = top + 24
  local zero = 100 * x.at(0)
  local at = 100 * x.at(row.x)
  local label = strings.clean(row.label)
  local hint = row.label .. ": " .. row.text
  local function label_for(class, pixels)
    local room = math.floor(pixels / scale.CHARACTER) - #row.text - 2
    local shown = strings.shorten(label, math.max(8, room))
    return text("text", { class = class, x = -overhang, y = top + 12 }, shown)
  end
  return markup.element("g", { class = row.style or "s1" }, {
    label_for("ink narrow", NARROW),
    label_for("ink wide", WIDE),
    text("text", { class = "ink end name", x = "100%", dx = overhang, y = top + 12 }, row.text),
    marks.segment("grid", 0, y, 100, y),
    marks.segment("zero", zero, y - 7, zero, y + 7),
    row.low and marks.segment("interval", 100 * x.at(row.low), y, 100 * x.at(row.high), y) or "",
    row.bar and marks.box(zero, y - 5, at, y + 5, hint) or marks.dot(at, y, hint, row.hollow),
  })
end

---@param given craps.report.Chart
---@return craps.report.Drawing
local function draw_rows(given)
  local rows = table.move(given.rows, 1, math.min(#given.rows, MOST_ROWS), 1, {})
  local low, high = extent({ rows }, { "x", "low", "high" }, 0)
  local x = scale.new(given.x, low, high, { steps = 8, snap = true })
  local drawing = { parts = {}, height = #rows * ROW_HEIGHT + AXIS_HEIGHT }
  drawing.left, drawing.right = x.room // 2, x.room // 2
  for i, row in ipairs(rows) do
    add(drawing, draw_row(row, (i - 1) * ROW_HEIGHT, x, drawing.left))
  end
  add_x_axis(drawing, given.x, x)
  if #rows < #given.rows then
    drawing.note = ("Only the first %d of %s are drawn."):format(#rows, format.count(#given.rows))
  end
  return drawing
end

---@param given craps.report.Chart
---@return craps.report.Drawing
function chart.draw(given)
  return (given.rows and draw_rows or draw_layers)(given)
end

return chart
