-- Charts along the rolls of a session: survival, sample paths, and the line of one bankroll.
local format = require "craps.report.format"
local internal = require "craps.internal"
local say = require("craps.report.settings").say

local statistics = internal.statistics

local curves = {}

--- About how many points a chart can show side by side.
local RESOLUTION = 250
--- A change in a share that is smaller than a pixel.
local UNSEEN = 0.002
local DRAWN_PATHS = 6
--- With fewer paths, the 5th percentile would only be the lowest of them.
local PATHS_FOR_BANDS = 20

curves.ROLLS_AXIS = { title = "Rolls", show = format.number, whole = true }
curves.WORTH_AXIS = { title = "Bankroll, with the bets on the table", show = format.money }

--- A line through values[1] at roll 0 and so on. A long one keeps each stretch's high and low.
---@param values number[]
---@return craps.report.Point[]
function curves.line(values)
  local points = {}
  local stride = math.max(1, #values // RESOLUTION)
  local function keep(i)
    if #points == 0 or points[#points].x < i - 1 then
      points[#points + 1] = { x = i - 1, y = values[i] }
    end
  end
  keep(1)
  for from = 1, #values, stride do
    local low, high = from, from
    for i = from, math.min(#values, from + stride - 1) do
      low = values[i] < values[low] and i or low
      high = values[i] > values[high] and i or high
    end
    keep(math.min(low, high))
    keep(math.max(low, high))
  end
  keep(#values)
  return points
end

--- The steps of a survival curve, as far as it can be told from zero.
---@param survival number[]
---@return craps.report.Point[]
local function steps(survival)
  local points = { { x = 0, y = 1 } }
  local level = 1
  for rolls = 1, #survival + 1 do
    local share = survival[rolls] or 0
    local last = rolls > #survival or share < UNSEEN / 2
    if last or level - share >= UNSEEN then
      points[#points + 1] = { x = rolls - 1, y = survival[rolls - 1] or 1 }
      points[#points + 1] = rolls <= #survival and { x = rolls - 1, y = share } or nil
      level = share
    end
    if last then
      break
    end
  end
  return points
end

---@param names string[] empty for a single result
---@param results craps.Result[]
---@return craps.report.Block?
function curves.survival(names, results)
  local layers = {}
  local longest = 0
  local shown = 0
  for i, result in ipairs(results) do
    local points = steps(result.survival)
    layers[i] = { mark = names[i] and "line" or "area", label = names[i], style = "s" .. i }
    layers[i].points = points
    longest = math.max(longest, #result.survival)
    shown = math.max(shown, points[#points].x)
  end
  if shown == 0 then
    return nil
  end
  local note = "The share of sessions that lasted at least this many rolls, however they ended."
  if shown < longest then
    note = note .. " Fewer than one in a thousand went on past the end of the chart."
  elseif shown == internal.limits.survival then
    note = note .. (" The record stops at %s."):format(format.count(shown, "roll"))
  end
  local y = { title = "Still playing", show = format.percent, zero = true }
  return {
    title = say(results[1].settings, "How long sessions last"),
    note = say(results[1].settings, note),
    chart = { x = curves.ROLLS_AXIS, y = y, layers = layers },
  }
end

---@param paths number[][]
---@return craps.report.Layer[]
local function bands(paths)
  local longest = 0
  local outer, inner, median = {}, {}, {}
  for _, path in ipairs(paths) do
    longest = math.max(longest, #path - 1)
  end
  local count = math.min(longest, RESOLUTION)
  for place = 0, count do
    local x = count > 0 and longest * place // count or 0
    local percentile = statistics.percentiles_at(paths, x)
    outer[place + 1] = { x = x, y = percentile(5), y2 = percentile(95) }
    inner[place + 1] = { x = x, y = percentile(25), y2 = percentile(75) }
    median[place + 1] = { x = x, y = percentile(50) }
  end
  return {
    { mark = "band", style = "outer", label = "5% to 95%", points = outer },
    { mark = "band", style = "inner", label = "25% to 75%", points = inner },
    { mark = "line", style = "median", label = "Median", points = median },
  }
end

---@param paths? number[][] each session's worth after each roll, from the starting bankroll on
---@param given? craps.Settings
---@return craps.report.Block?
function curves.paths(paths, given)
  if not paths or #paths == 0 then
    return nil
  end
  local banded = #paths >= PATHS_FOR_BANDS
  local drawn = math.min(#paths, DRAWN_PATHS)
  local layers = banded and bands(paths) or {}
  local median = table.remove(layers)
  for i = 1, drawn do
    local label = i == 1 and say(given, "One session") or nil
    layers[#layers + 1] =
      { mark = "line", style = "sample", label = label, points = curves.line(paths[i]) }
  end
  layers[#layers + 1] = median
  local note = ("The thin lines follow %s."):format(format.count(drawn, "sample session"))
  if banded then
    note = note
      .. (" The bands and the median are of %s"):format(format.count(#paths, "sample session"))
      .. ", each held at its last worth once it has ended."
  end
  local chart =
    { x = curves.ROLLS_AXIS, y = curves.WORTH_AXIS, layers = layers, level = paths[1][1] }
  return {
    title = say(given, "The bankroll during a session"),
    note = say(given, note),
    chart = chart,
  }
end

return curves
