-- The shapes inside a chart, in SVG. Across, places are percentages; down, they are pixels. So a
-- chart takes any width while its text and its lines keep their size.
local markup = require "craps.report.markup"

local element = markup.element

local marks = {}

--- More dots than this would merge, so their intervals become a band.
local MOST_DOTS = 60

---@class craps.report.Point
---@field x number
---@field y number
---@field x2? number the other side of a bar
---@field y2? number the top of a bar or a band
---@field low? number the ends of an interval
---@field high? number
---@field hint? string shown under the pointer

---@class craps.report.Layer
---@field mark "bars"|"line"|"area"|"band"|"dots"|"levels"
---@field style string a class of the style sheet
---@field label? string|false for the legend
---@field points craps.report.Point[]

---@class craps.report.Frame
---@field x fun(value: number): number percent
---@field y fun(value: number): number pixels
---@field height integer

---@param percent number
---@return string
function marks.across(percent)
  return ("%.2f%%"):format(percent)
end

---@param pixels number
---@return string
function marks.down(pixels)
  return ("%.1f"):format(pixels)
end

local across, down = marks.across, marks.down

---@param class string
---@param x1 number
---@param y1 number
---@param x2 number
---@param y2 number
---@return string
function marks.segment(class, x1, y1, x2, y2)
  local line = { class = class, x1 = across(x1), y1 = down(y1), x2 = across(x2), y2 = down(y2) }
  return element("line", line)
end

---@param x1 number
---@param y1 number
---@param x2 number
---@param y2 number
---@param hint? string
---@return string
function marks.box(x1, y1, x2, y2, hint)
  return element("rect", {
    class = "bar",
    x = across(math.min(x1, x2)),
    y = down(math.min(y1, y2)),
    width = across(math.abs(x2 - x1)),
    height = down(math.abs(y2 - y1)),
  }, markup.text("title", nil, hint))
end

---@param x number
---@param y number
---@param hint? string
---@param hollow? boolean
---@return string
function marks.dot(x, y, hint, hollow)
  local attributes =
    { class = hollow and "dot hollow" or "dot", cx = across(x), cy = down(y), r = 4 }
  return element("circle", attributes, markup.text("title", nil, hint))
end

---@param frame craps.report.Frame
---@param points craps.report.Point[]
---@param key string the field that gives the height
---@param backwards? boolean
---@return string
local function trace(frame, points, key, backwards)
  local places = {}
  for i = 1, #points do
    local point = points[backwards and #points + 1 - i or i]
    places[i] = ("%.2f,%.1f"):format(frame.x(point.x), frame.y(point[key] or point.y))
  end
  return table.concat(places, " ")
end

--- A path cannot hold percentages, so it is stretched over the chart.
---@param frame craps.report.Frame
---@param class string
---@param places string
---@return string
local function path(frame, class, places)
  local view =
    { viewBox = "0 0 100 " .. frame.height, height = frame.height, preserveAspectRatio = "none" }
  return element("svg", view, element("path", { class = class, d = "M" .. places }))
end

---@type table<string, fun(frame: craps.report.Frame, points: table[]): string|string[]>
local DRAW = {}

function DRAW.line(frame, points)
  return path(frame, "line", trace(frame, points, "y"))
end

function DRAW.area(frame, points)
  local floor = { { x = points[#points].x, y = 0 }, { x = points[1].x, y = 0 } }
  local outline = trace(frame, points, "y") .. " " .. trace(frame, floor, "y")
  return path(frame, "wash", outline) .. DRAW.line(frame, points)
end

function DRAW.band(frame, points)
  return path(frame, "band", trace(frame, points, "y") .. " " .. trace(frame, points, "y2", true))
end

function DRAW.bars(frame, points)
  local parts = {}
  for i, bar in ipairs(points) do
    parts[i] = marks.box(frame.x(bar.x), frame.y(bar.y), frame.x(bar.x2), frame.y(bar.y2), bar.hint)
  end
  return parts
end

function DRAW.levels(frame, points)
  local parts = {}
  for i, level in ipairs(points) do
    local y = frame.y(level.y)
    parts[i] = marks.segment("line", frame.x(level.x), y, frame.x(level.x2), y)
  end
  return parts
end

function DRAW.dots(frame, points)
  local parts = { DRAW.line(frame, points) }
  if #points > MOST_DOTS then
    local outline = trace(frame, points, "low") .. " " .. trace(frame, points, "high", true)
    return path(frame, "wash", outline) .. parts[1]
  end
  for _, point in ipairs(points) do
    local x = frame.x(point.x)
    parts[#parts + 1] = point.low
      and marks.segment("interval", x, frame.y(point.low), x, frame.y(point.high))
    parts[#parts + 1] = marks.dot(x, frame.y(point.y), point.hint)
  end
  return parts
end

---@param frame craps.report.Frame
---@param layer craps.report.Layer
---@return string
function marks.layer(frame, layer)
  return element("g", { class = layer.style }, DRAW[layer.mark](frame, layer.points))
end

--- A layer's sample, for a legend: 24 pixels by 12.
---@param layer craps.report.Layer
---@return string
function marks.swatch(layer)
  local filled = layer.mark == "bars" and "bar" or layer.mark == "band" and "band"
  local shape = filled and element("rect", { class = filled, width = 24, height = 12 })
    or marks.segment("line", 0, 6, 100, 6)
  local attributes = { class = layer.style, width = 24, height = 12, ["aria-hidden"] = "true" }
  return element("svg", attributes, shape)
end

return marks
