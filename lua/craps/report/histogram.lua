-- Distributions of results as blocks: a small table of bars for text, and charts for a page.
local bins = require "craps.report.bins"
local estimate = require "craps.report.estimate"
local format = require "craps.report.format"

local histogram = {}

local TABLE_BINS, TABLE_TAIL = 11, 0.005
local CHART_BINS, CHART_TAIL = 40, 0.001

---@class craps.report.Subject
---@field title string
---@field axis string
---@field show fun(amount: number, step: number?): string
---@field busts? number the share to set apart

---@param bin craps.report.Bin
---@param show fun(amount: number): string
---@return string
local function range_of(bin, show)
  return bin.low == bin.high and show(bin.low) or show(bin.low) .. " to " .. show(bin.high)
end

--- A result does not say which sessions went bust, only how many: the lowest stand for them.
---@param list craps.report.Bin[]
---@param busts number
---@return number[] the part of each bin's share
local function lowest(list, busts)
  local parts, left = {}, busts
  for i, bin in ipairs(list) do
    local share = bin.shares[1]
    parts[i] = left > share * (1 - 1e-9) and share or left > busts * 1e-9 and left or 0
    left = left - parts[i]
  end
  return parts
end

---@param result craps.Result
---@param list craps.report.Bin[]
---@param bin craps.report.Bin
---@return string
local function share_of(result, list, bin)
  return estimate.share(estimate.against(bin.shares[1], #list - 1), result.sessions).text
end

---@param result craps.Result
---@param subject craps.report.Subject
---@return craps.report.Block
function histogram.table(result, subject)
  local list, tallest, rows = bins.gather({ result }, TABLE_BINS, TABLE_TAIL), 0, {}
  for _, bin in ipairs(list) do
    tallest = math.max(tallest, bin.shares[1])
  end
  local widest = 0
  for _, bin in ipairs(list) do
    widest = math.max(widest, bin.low < bin.high and #subject.show(bin.high) or 0)
  end
  for _, bin in ipairs(list) do
    local share = bin.shares[1]
    if share > 0 or #list > #result.distribution * 2 == false then
      local high = subject.show(bin.high)
      rows[#rows + 1] = {
        bin.low < bin.high and subject.show(bin.low) .. " to " .. (" "):rep(widest - #high) .. high
          or high,
        format.chance(
          estimate.against(share, #list - 1),
          (result.sessions or 1e4) < 1e3 and 1e-2 or 1e-3
        ),
        {
          bar = share / tallest,
          tone = subject.busts and format.tone(bin.high > 0 and 1 or bin.low),
        },
      }
    end
  end
  local columns = { { title = "" }, { title = "" }, { title = "", kind = "bar" } }
  return { title = subject.title, only = "text", columns = columns, rows = rows }
end

---@param list craps.report.Bin[]
---@return string
local function tails_note(list)
  local first, last = list[1].tail, list[#list].tail
  local which = first and last and "The first and last steps" or first and "The first step"
  which = which or last and "The last step"
  return which
      and (" %s also %s everything further out."):format(
        which,
        first and last and "hold" or "holds"
      )
    or ""
end

---@param result craps.Result
---@param subject craps.report.Subject
---@return craps.report.Block
function histogram.chart(result, subject)
  local list = bins.gather({ result }, CHART_BINS, CHART_TAIL)
  local busts, marked, rest = lowest(list, subject.busts or 0), {}, {}
  for i, bin in ipairs(list) do
    local hint = range_of(bin, subject.show) .. ": " .. share_of(result, list, bin)
    local function add(bars, base, top)
      bars[#bars + 1] = top > base
          and { x = bin.left, x2 = bin.right, y = base, y2 = top, hint = hint }
        or nil
    end
    add(marked, 0, busts[i])
    add(rest, busts[i], bin.shares[1])
  end
  local layers = { { mark = "bars", style = "main", points = rest } }
  local note = ("Each bar is the share of sessions in a step of %s."):format(
    format.money(list[1].right - list[1].left)
  ) .. tails_note(list)
  if #marked > 0 then
    local share = estimate.share(subject.busts, result.sessions).text
    layers[1].label = "Other sessions"
    table.insert(
      layers,
      1,
      { mark = "bars", style = "bust", points = marked, label = "Bust: " .. share }
    )
    note = note
      .. " A result records how many sessions went bust, not which, so the lowest results stand for them; a real bust may keep some cash, too little for its next bet."
  end
  local x, y =
    { title = subject.axis, show = subject.show },
    { title = "Share of sessions", show = format.percent }
  return { title = subject.title, note = note, chart = { x = x, y = y, layers = layers } }
end

--- Several distributions as outlines over the same bins.
---@param names string[]
---@param results craps.Result[]
---@param subject craps.report.Subject
---@return craps.report.Block
function histogram.overlay(names, results, subject)
  local list, layers = bins.gather(results, CHART_BINS, CHART_TAIL), {}
  for i, name in ipairs(names) do
    local points = { { x = list[1].left, y = 0 } }
    for _, bin in ipairs(list) do
      points[#points + 1] = { x = bin.left, y = bin.shares[i] }
      points[#points + 1] = { x = bin.right, y = bin.shares[i] }
    end
    points[#points + 1] = { x = list[#list].right, y = 0 }
    layers[i] = { mark = "area", style = "s" .. i, label = name, points = points }
  end
  local x, y =
    { title = subject.axis, show = subject.show },
    { title = "Share of sessions", show = format.percent }
  local note = ("The share of sessions in each step of %s, busts included."):format(
    format.money(list[1].right - list[1].left)
  ) .. tails_note(list)
  return { title = subject.title, note = note, chart = { x = x, y = y, layers = layers } }
end

return histogram
