-- Distributions of results as blocks: a small table of bars for text, and charts for a page.
local bins = require "craps.report.bins"
local estimate = require "craps.report.estimate"
local format = require "craps.report.format"

local histogram = {}

local TABLE_BINS, TABLE_TAIL = 12, 0.005
local CHART_BINS, CHART_TAIL = 44, 0.001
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
---@param subject craps.report.Subject
---@return craps.report.Block
function histogram.table(result, subject)
  local list = bins.separate { result } or bins.gather({ result }, TABLE_BINS, TABLE_TAIL)
  local tallest, widest, rows = 0, 0, {}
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
---@return string
local function describe_steps(list, subject)
  local first, last = list[1], list[#list]
  local note = ("The share of sessions in each step of %s."):format(format.money(first.width))
  if first.tail then
    note = ("%s The first also holds all below it, down to %s."):format(
      note,
      subject.show(first.low)
    )
  end
  if last.tail then
    note = ("%s The last also holds all above it, up to %s."):format(note, subject.show(last.high))
  end
  return note
end

--- A chart with no layers yet, and the bins to make them from.
---@param results craps.Result[]
---@param subject craps.report.Subject
---@return craps.report.Block, craps.report.Bin[]
local function empty_chart(results, subject)
  local x = { title = subject.axis, show = subject.show, marks_zero = subject.is_profit }
  local list, note = bins.separate(results), "The share of sessions at each amount."
  if list and (list[#list].right - list[1].left) / list[1].width <= CHART_BINS then
    x.values, x.margin = {}, #list == 1 and 0.45 or 0.05
    for i, bin in ipairs(list) do
      x.values[i] = bin.low
    end
  else
    list = bins.gather(results, CHART_BINS, CHART_TAIL)
    note = describe_steps(list, subject)
  end
  return { title = subject.title, note = note, chart = { x = x, y = SHARE_AXIS, layers = {} } },
    list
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
  local block, list = empty_chart({ result }, subject)
  local busts = subject.is_profit and estimate.ended(result, "bust") or 0
  local bars, layers = bars_of(result, list, subject, busts), block.chart.layers
  local function add(style, points, label)
    local layer =
      { mark = "bars", style = style, points = points, label = subject.is_profit and label }
    layers[#layers + 1] = #points > 0 and layer or nil
  end
  add("bust", bars.bust, "Bust: " .. estimate.share(busts, result.sessions).text)
  add("behind", bars.behind, "Behind or even")
  add("s1", bars.ahead, "Ahead: " .. estimate.share(estimate.ahead(result), result.sessions).text)
  block.note = block.note .. (busts > 0 and BUST_NOTE or "")
  return block
end

--- Several distributions as outlines over the same bins.
---@param names string[]
---@param results craps.Result[]
---@param subject craps.report.Subject
---@return craps.report.Block
function histogram.overlay(names, results, subject)
  local block, list = empty_chart(results, subject)
  for i, name in ipairs(names) do
    local points = {}
    for j, bin in ipairs(list) do
      local before, after = list[j - 1], list[j + 1]
      -- The outline comes down to the floor wherever no bin adjoins.
      points[#points + 1] = not (before and before.right >= bin.left) and { x = bin.left, y = 0 }
        or nil
      points[#points + 1] = { x = bin.left, y = bin.shares[i] }
      points[#points + 1] = { x = bin.right, y = bin.shares[i] }
      points[#points + 1] = not (after and after.left <= bin.right) and { x = bin.right, y = 0 }
        or nil
    end
    block.chart.layers[i] = { mark = "area", style = "s" .. i, label = name, points = points }
  end
  return block
end

return histogram
