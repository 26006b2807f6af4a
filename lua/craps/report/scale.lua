-- An axis of a chart: its range, its ticks, and where a value falls along it.
local format = require "craps.report.format"

local scale = {}

--- Pixels that a character of a label takes at most, in any likely font.
scale.CHARACTER = 7.5

--- More values than this get round ticks, and not one each.
local MOST_VALUES = 16
--- Of a step: a quotient of floats may just miss the whole number that it should be.
local SLACK = 1e-9
local ABBREVIATIONS = { { 1e12, "T" }, { 1e9, "B" }, { 1e6, "M" } }

---@class craps.report.Axis
---@field title string
---@field show fun(value: number, step: number?): string
---@field zero? boolean the range includes zero
---@field marks_zero? boolean zero has a line, if it is in the range
---@field whole? boolean ticks are whole numbers
---@field log? boolean
---@field margin? number the share of its length to leave empty at each end
---@field values? number[] where to put ticks, ascending

---@class craps.report.Scale
---@field at fun(value: number): number from 0 to 1
---@field ticks { value: number, label: string }[]
---@field room integer pixels that the widest label takes

--- 1, 2 or 5 times a power of ten.
---@param least number
---@return number
local function round_step(least)
  local power = format.step_for(least, 1)
  for _, factor in ipairs { 1, 2, 5 } do
    if factor * power >= least * (1 - SLACK) then
      return factor * power
    end
  end
  return 10 * power
end

--- In proportion to the logarithm, to six digits. Unlike `math.log`, roots are alike everywhere.
---@param ratio number
---@return number
local function logarithm(ratio)
  for _ = 1, 26 do
    ratio = math.sqrt(ratio)
  end
  return ratio - 1
end

---@param axis craps.report.Axis
---@param value number
---@param step number
---@return string
local function label(axis, value, step)
  for _, short in ipairs(ABBREVIATIONS) do
    if value ~= 0 and step >= short[1] / 2 then
      return axis.show(value / short[1], format.step_for(step / short[1], 1)) .. short[2]
    end
  end
  return axis.show(value, value == 0 and 1 or math.min(1, format.step_for(step, 1)))
end

---@param axis craps.report.Axis
---@param low number
---@param high number
---@param step number
---@return { value: number, label: string }[]
local function ticks_of(axis, low, high, step)
  local ticks = {}
  if axis.values and (#axis.values <= MOST_VALUES or axis.log) then
    for i, value in ipairs(axis.values) do
      ticks[i] = { value = value, label = axis.show(value) }
    end
    return ticks
  end
  for i = math.ceil(low / step - SLACK), math.floor(high / step + SLACK) do
    ticks[#ticks + 1] = { value = i * step, label = label(axis, i * step, step) }
  end
  return ticks
end

--- `fit` says how: `steps` between ticks at most, `snap` to end on ticks, `margin` at each end.
---@param axis craps.report.Axis
---@param low number
---@param high number
---@param fit { steps: integer, snap?: boolean, margin?: number }
---@return craps.report.Scale
function scale.new(axis, low, high, fit)
  if axis.zero then
    low, high = math.min(low, 0), math.max(high, 0)
  end
  -- A range that floats cannot divide into steps, such as that of one value, is widened.
  if high - low <= math.max(1e-290, 1e-14 * math.abs(high)) then
    low = low > 0 and low - math.min(low, 1) or low
    high = high + math.max(1, 1e-13 * math.abs(high))
  end
  local step = round_step(math.max((high - low) / fit.steps, axis.whole and 1 or 0))
  if fit.snap then
    low = math.floor(low / step + SLACK) * step
    high = math.ceil(high / step - SLACK) * step
  end
  local ticks = ticks_of(axis, low, high, step)
  local room = 0
  local margin = fit.margin or 0
  for _, tick in ipairs(ticks) do
    room = math.max(room, math.ceil(#tick.label * scale.CHARACTER))
  end
  local function at(value)
    local part = axis.log and logarithm(value / low) / logarithm(high / low)
      or (value - low) / (high - low)
    return margin + part * (1 - 2 * margin)
  end
  return { at = at, ticks = ticks, room = room }
end

--- Those of some ticks whose labels have room on an axis this long, counted out from zero.
---@param self craps.report.Scale
---@param ticks { value: number }[]
---@param pixels number
---@return { value: number, label: string }[]
function scale.thin(self, ticks, pixels)
  local anchor = 1
  local kept = {}
  for i, tick in ipairs(ticks) do
    anchor = tick.value == 0 and i or anchor
  end
  local function is_clear(tick, other)
    return not other
      or math.abs(self.at(tick.value) - self.at(other.value)) * pixels >= self.room + 6
  end
  for i = math.min(anchor, #ticks), 1, -1 do
    if is_clear(ticks[i], kept[1]) then
      table.insert(kept, 1, ticks[i])
    end
  end
  for i = anchor + 1, #ticks do
    kept[#kept + 1] = is_clear(ticks[i], kept[#kept]) and ticks[i] or nil
  end
  return kept
end

return scale
