-- Distributions of results as blocks: a small table of bars for text, and charts for a page.
local bins = require "craps.report.bins"
local collect = require "craps.report.collect"
local estimate = require "craps.report.estimate"
local format = require "craps.report.format"
local say = require("craps.report.settings").say
local statistics = require("craps.internal").statistics

local histogram = {}

-- About how many bins, and the share at each end that may be folded into the last.
local TABLE_BINS, TABLE_TAIL = 12, 0.005
local CHART_BINS, CHART_TAIL = 44, 0.001

--- What a distribution is of.
---@class craps.report.Subject
---@field title string
---@field axis string
---@field show fun(amount: number, step: number?): string
---@field is_profit? boolean

---@type craps.report.Subject
histogram.RESULTS =
  { title = "Results", axis = "Result of a session", show = format.signed_money, is_profit = true }

--- The least result that is not broke, in cents; nil if the subject is not a profit.
---@param result craps.Result
---@param subject craps.report.Subject
---@return integer?
local function solvent(result, subject)
  local given = result.settings
  return subject.is_profit and format.cents(given.rules.min) - format.cents(given.bankroll) or nil
end

---@param bin craps.report.Bin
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

--- Makes one row of each run of empty bins.
---@param list craps.report.Bin[]
---@return craps.report.Bin[]
local function with_gaps_joined(list)
  local joined = {}
  for i, bin in ipairs(list) do
    if i > 1 and bin.shares[1] == 0 and list[i - 1].shares[1] == 0 then
      joined[#joined].high = bin.high
    else
      joined[#joined + 1] = bin
    end
  end
  return joined
end

---@param result craps.Result
---@param subject craps.report.Subject
---@return craps.report.Block
function histogram.table(result, subject)
  local least = solvent(result, subject)
  local list = bins.separate({ result }, least)
    or with_gaps_joined(bins.gather({ result }, TABLE_BINS, TABLE_TAIL, least))
  local tallest = 0
  local widest = 0
  local rows = {}
  for _, bin in ipairs(list) do
    tallest = math.max(tallest, bin.shares[1])
    widest = math.max(widest, #subject.show(bin.high))
  end
  local step = result.sessions and result.sessions <= 100 and 1e-2 or 1e-3
  for i, bin in ipairs(list) do
    local tone = subject.is_profit and format.tone(bin.high > 0 and bin.high or bin.low) or nil
    rows[i] = {
      (bin.broke and "Broke: " or "") .. range_of(bin, subject, widest),
      format.chance(statistics.against(bin.shares[1], #list - 1), step),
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
  local first, last = list[1].broke and list[2] or list[1], list[#list]
  local note = ("The share of sessions in each step of %s."):format(format.money(first.width))
  if first.tail then
    local which = first == list[1] and "first" or "second"
    local pattern = "%s The %s also holds all below it, down to %s."
    note = pattern:format(note, which, subject.show(first.low))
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
  local given = results[1].settings
  local least = solvent(results[1], subject)
  local x =
    { title = say(given, subject.axis), show = subject.show, marks_zero = subject.is_profit }
  local y = { title = say(given, "Share of sessions"), show = format.percent }
  local list = bins.separate(results, least)
  local note = "The share of sessions at each amount."
  if list and (list[#list].right - list[1].left) / list[1].width <= CHART_BINS then
    x.values = collect.each(list, "low")
    x.margin = #list == 1 and 0.45 or 0.05 -- one bar alone would fill the chart
  else
    list = bins.gather(results, CHART_BINS, CHART_TAIL, least)
    note = describe_steps(list, subject)
    if list[1].broke and not list[#list].broke then
      note = note .. " Those who end broke have the step on the far left to themselves."
    end
  end
  local chart = { x = x, y = y, layers = {} }
  return { title = subject.title, note = say(given, note), chart = chart }, list
end

---@param result craps.Result
---@param subject craps.report.Subject
---@return craps.report.Block
function histogram.chart(result, subject)
  local block, list = empty_chart({ result }, subject)
  local bars = { broke = {}, behind = {}, s1 = {} }
  local layers = block.chart.layers
  for _, bin in ipairs(list) do
    local share = bin.shares[1]
    local shown = estimate.part(statistics.against(share, #list - 1), result)
    local hint = range_of(bin, subject) .. ": " .. shown
    local style = bin.broke and "broke" or subject.is_profit and bin.high <= 0 and "behind" or "s1"
    if share > 0 then
      table.insert(bars[style], { x = bin.left, x2 = bin.right, y = 0, y2 = share, hint = hint })
    end
  end
  local function add(style, label, field)
    label = subject.is_profit and label .. (field and estimate.outcome(result, field) or "")
    local layer = { mark = "bars", style = style, points = bars[style], label = label }
    layers[#layers + 1] = bars[style][1] and layer
  end
  add("broke", "Broke: ", "broke")
  add("behind", "Behind or even")
  add("s1", "Ahead: ", "ahead")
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
      if not before or before.right < bin.left then
        points[#points + 1] = { x = bin.left, y = 0 }
      end
      points[#points + 1] = { x = bin.left, y = bin.shares[i] }
      points[#points + 1] = { x = bin.right, y = bin.shares[i] }
      if not after or after.left > bin.right then
        points[#points + 1] = { x = bin.right, y = 0 }
      end
    end
    block.chart.layers[i] = { mark = "area", style = "s" .. i, label = name, points = points }
  end
  return block
end

return histogram
