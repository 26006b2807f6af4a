-- Distributions of results as blocks: a small table of bars for text, and charts for a page.
local bins = require "craps.report.bins"
local estimate = require "craps.report.estimate"
local format = require "craps.report.format"

local histogram = {}

local TABLE_BINS, TABLE_TAIL = 12, 0.005
local CHART_BINS, CHART_TAIL = 44, 0.001
--- Up to this many results are listed one by one.
local FEW_RESULTS = 8
local SHARE_AXIS = { title = "Share of sessions", show = format.percent }
local BUST_NOTE = " The result counts the busts but does not say which sessions they were, so the "
  .. "lowest results stand for them. A real bust can keep some cash, too little for its next bet, "
  .. "and so lie further right."

--- What a distribution is of.
---@class craps.report.Subject
---@field title string
---@field axis string
---@field show fun(amount: number, step: number?): string
---@field is_profit? boolean

---@type craps.report.Subject
histogram.RESULTS =
  { title = "Results", axis = "Result of a session", show = format.signed_money, is_profit = true }

---@param bin { low: number, high: number }
---@param subject craps.report.Subject
---@param width? integer of the upper end
---@return string
local function range_of(bin, subject, width)
  local high = subject.show(bin.high)
  if bin.low == bin.high then
    return high
  end
  return subject.show(bin.low) .. " to " .. (" "):rep((width or 0) - #high) .. high
end

---@param result craps.Result
---@return { low: number, high: number, shares: number[] }[]
local function rows_of(result)
  if #result.distribution > FEW_RESULTS then
    return bins.gather({ result }, TABLE_BINS, TABLE_TAIL)
  end
  local list = {}
  for i, entry in ipairs(result.distribution) do
    list[i] = { low = entry.net, high = entry.net, shares = { entry.share } }
  end
  return list
end

---@param result craps.Result
---@param subject craps.report.Subject
---@return craps.report.Block
function histogram.table(result, subject)
  local list, tallest, widest, rows = rows_of(result), 0, 0, {}
  for _, bin in ipairs(list) do
    tallest, widest = math.max(tallest, bin.shares[1]), math.max(widest, #subject.show(bin.high))
  end
  local step = result.sessions and result.sessions < 1000 and 1e-2 or 1e-3
  for i, bin in ipairs(list) do
    local tone = subject.is_profit and format.tone(bin.high > 0 and bin.high or bin.low) or nil
    rows[i] = {
      range_of(bin, subject, widest),
      format.chance(estimate.against(bin.shares[1], #list - 1), step),
      { text = "", bar = bin.shares[1] / tallest, tone = tone },
    }
  end
  local columns = { { title = "" }, { title = "" }, { title = "", kind = "bar" } }
  return { title = subject.title, only = "text", columns = columns, rows = rows }
end

---@param list craps.report.Bin[]
---@param subject craps.report.Subject
---@param layers craps.report.Layer[]
---@return craps.report.Block
local function chart_block(list, subject, layers)
  local step = format.money(math.floor((list[1].right - list[1].left) * 100 + 0.5) / 100)
  local note = ("The share of sessions in each step of %s."):format(step)
  if list[1].tail then
    note = note
      .. (" The first step also holds all below it, down to %s."):format(subject.show(list[1].low))
  end
  if list[#list].tail then
    note = note
      .. (" The last also holds all above it, up to %s."):format(subject.show(list[#list].high))
  end
  local x = { title = subject.axis, show = subject.show, marks_zero = subject.is_profit }
  return { title = subject.title, note = note, chart = { x = x, y = SHARE_AXIS, layers = layers } }
end

--- Splits each bin into its part of the lowest `busts` of all sessions, and the rest.
---@param result craps.Result
---@param list craps.report.Bin[]
---@param subject craps.report.Subject
---@param busts number
---@return table<"bust"|"behind"|"ahead", craps.report.Point[]>
local function bars_of(result, list, subject, busts)
  local bars, left = { bust = {}, behind = {}, ahead = {} }, busts
  for _, bin in ipairs(list) do
    local share = bin.shares[1]
    local shown = estimate.share(estimate.against(share, #list - 1), result.sessions).text
    local function add(group, base, top)
      local hint = range_of(bin, subject) .. ": " .. shown
      local bar = { x = bin.left, x2 = bin.right, y = base, y2 = top, hint = hint }
      group[#group + 1] = top > base and bar or nil
    end
    local part = left > share * (1 - 1e-9) and share or left > busts * 1e-9 and left or 0
    add(bars.bust, 0, part)
    add((bin.high > 0 or not subject.is_profit) and bars.ahead or bars.behind, part, share)
    left = left - part
  end
  return bars
end

---@param result craps.Result
---@param subject craps.report.Subject
---@return craps.report.Block
function histogram.chart(result, subject)
  local list = bins.gather({ result }, CHART_BINS, CHART_TAIL)
  local busts = subject.is_profit and estimate.ended(result, "bust") or 0
  local bars, layers = bars_of(result, list, subject, busts), {}
  local function add(style, points, label)
    local layer =
      { mark = "bars", style = style, points = points, label = subject.is_profit and label }
    layers[#layers + 1] = #points > 0 and layer or nil
  end
  add("bust", bars.bust, "Bust: " .. estimate.share(busts, result.sessions).text)
  add("behind", bars.behind, "Behind or even")
  add("s1", bars.ahead, "Ahead: " .. estimate.share(estimate.ahead(result), result.sessions).text)
  local block = chart_block(list, subject, layers)
  block.note = block.note .. (busts > 0 and BUST_NOTE or "")
  return block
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
  return chart_block(list, subject, layers)
end

return histogram
