-- The report of one strategy: sampled, exact or merged.
local curves = require "craps.report.curves"
local data = require "craps.base.data"
local estimate = require "craps.report.estimate"
local format = require "craps.report.format"
local histogram = require "craps.report.histogram"
local quantile = require("craps.experiments.machinery.result").quantile
local settings = require "craps.report.settings"
local summary = require "craps.report.summary"

local kind = {}

local PERCENTILES = { 1, 5, 25, 50, 75, 95, 99 }
local ENDINGS = {
  limit = "Played to the limit",
  win_goal = "Reached the win goal",
  stop_loss = "Hit the stop-loss",
  bust = "Went bust",
  left = "Left the table",
}

---@param result craps.Result
---@return string
local function describe_average(result)
  local net = estimate.net(result)
  local size = format.money(math.abs(net.mean), estimate.money(net).step)
  if result.sessions == 1 then
    local verb = net.mean < 0 and "lost " or "won "
    return ("This session %s."):format(net.mean == 0 and "broke even" or verb .. size)
  elseif net.low and net.low < net.high and net.low <= 0 and net.high >= 0 then
    return "The average result is within the noise of breaking even: it would take more sessions "
      .. "to tell a profit from a loss."
  elseif net.mean == 0 then
    return "On average a session breaks even."
  end
  local verb, about = net.mean < 0 and "loses" or "wins", result.sessions and "about " or ""
  return ("On average a session %s %s%s."):format(verb, about, size)
end

---@param result craps.Result
---@return string
local function meaning(result)
  if result.wagered == 0 and result.net.min == 0 and result.net.max == 0 then
    return "Nothing was wagered, so nothing was won or lost: no bet was ever decided."
  elseif summary.caution(result) ~= "" then
    return describe_average(result) .. summary.caution(result)
  end
  local low, high = quantile(result, 0.05), quantile(result, 0.95)
  local show = format.signed_money
  local spread = #result.distribution == 1 and ("Every session ends at %s."):format(show(low))
    or low == high and ("At least nine sessions in ten end at %s."):format(show(low))
    or ("At least nine sessions in ten end between %s and %s."):format(show(low), show(high))
  return describe_average(result) .. " " .. spread
end

---@param label string
---@param shown craps.report.Estimate
---@param tone? craps.report.Tone
---@return craps.report.Figure
local function figure(label, shown, tone)
  local note = shown.interval and "95% interval " .. shown.interval
  return { label = label, value = shown.text, note = note, tone = tone }
end

---@param label string
---@param share number
---@param result craps.Result
---@return craps.report.Figure
local function chance(label, share, result)
  local shown = figure(label, estimate.share(share, result.sessions))
  if (result.unaccounted or 0) > share / 100 then
    shown.note = ("may be low by up to %s"):format(format.chance(result.unaccounted))
  end
  return shown
end

---@param result craps.Result
---@return craps.report.Block
local function headlines(result)
  local net, single = estimate.net(result), result.sessions == 1
  local edge = figure("House edge", estimate.edge(result))
  edge.note = edge.note or result.wagered == 0 and "nothing was wagered" or "of the money wagered"
  return {
    figures = {
      figure("Average result", estimate.money(net), format.tone(net.mean)),
      chance(single and "Ended ahead" or "Chance of ending ahead", estimate.ahead(result), result),
      chance(
        single and "Went bust" or "Chance of going bust",
        estimate.ended(result, "bust"),
        result
      ),
      edge,
    },
  }
end

---@param result craps.Result
---@return craps.report.Block
local function percentiles(result)
  local strip = {}
  for i, percent in ipairs(PERCENTILES) do
    local value = format.signed_money(quantile(result, percent / 100))
    strip[i] = { label = percent == 50 and "median" or percent .. "%", value = value }
  end
  local function extreme(entry)
    local share = format.chance(estimate.against(entry.share, 1))
    return format.signed_money(entry.net) .. (result.sessions and "" or " (" .. share .. ")")
  end
  local all = result.distribution
  local note = "That share of sessions end at or below each amount. "
    .. (result.sessions and "The worst was " or "The worst found is ")
    .. ("%s, the best %s."):format(extreme(all[1]), extreme(all[#all]))
  return { title = "Percentiles", strip = strip, note = note }
end

---@param result craps.Result
---@return craps.report.Block
local function endings(result)
  local rows = {}
  for _, ending in ipairs(estimate.ENDINGS) do
    local share = estimate.ended(result, ending)
    if share > 0 then
      rows[#rows + 1] = { ENDINGS[ending], estimate.share(share, result.sessions).text }
    end
  end
  local columns = { { title = "", kind = "words" }, { title = "" } }
  return { title = "How sessions ended", columns = columns, rows = rows }
end

---@param result craps.Result
---@return craps.report.Block
local function averages(result)
  local sampled, digits = (result.sessions or 0) > 1, (result.sessions or 1e6) < 1e6 and 3 or 4
  local rolls_step = result.rolls % 1 == 0 and 1
    or math.min(1, format.step_for(result.rolls, digits))
  local strip = { { label = "rolls", value = format.number(result.rolls, rolls_step) } }
  local function add(label, value, show)
    local step = value and (sampled and format.step_for(value, digits) or format.money_step(value))
    strip[#strip + 1] = value and { label = label, value = show(value, step) }
  end
  add("wagered", result.wagered, format.money)
  add("high point", result.peak, format.signed_money)
  add("low point", result.trough, format.signed_money)
  add("standard deviation", result.sessions ~= 1 and result.net.sd or nil, format.money)
  return { title = "The average session", strip = strip }
end

---@param long_run craps.LongRun
---@return craps.report.Block
local function in_the_long_run(long_run)
  local loss = estimate.without_speck(long_run.loss, long_run.wagered)
  local function money(amount)
    return format.money(amount, format.money_step(amount))
  end
  return {
    title = "In the long run",
    strip = {
      { label = "house edge", value = format.percent(loss == 0 and 0 or long_run.edge) },
      { label = loss < 0 and "profit per roll" or "cost per roll", value = money(math.abs(loss)) },
      { label = "wagered per roll", value = money(long_run.wagered) },
    },
    note = "Exact, for play with no end and no lack of money.",
  }
end

---@param report table
---@return craps.report.Document
function kind.document(report)
  local result = report.result
  local blocks = { { text = meaning(result) }, headlines(result) }
  blocks[#blocks + 1] = histogram.chart(result, histogram.RESULTS)
  if #result.distribution > 1 then
    blocks[#blocks + 1] = histogram.table(result, histogram.RESULTS)
    blocks[#blocks + 1] = percentiles(result)
  end
  blocks[#blocks + 1] = curves.paths(report.paths)
  blocks[#blocks + 1] = curves.survival({}, { result })
  blocks = data.concat(blocks, { endings(result), averages(result) })
  blocks[#blocks + 1] = report.long_run and in_the_long_run(report.long_run)
  local whole = report.part_of
    and report.part_of.sessions ~= result.sessions
    and report.part_of.sessions
  return {
    title = settings.strategy(result.settings),
    subtitle = summary.extent(result)
      .. (whole and ", out of a run of " .. format.count(whole) or ""),
    blocks = blocks,
    settings = settings.list(result.settings, settings.engine(result, report.forgetful)),
  }
end

---@param report table
---@return string[], table[]
function kind.csv(report)
  local record = summary.record(report.result, report.partial)
  record.strategy = settings.strategy(report.result.settings)
  return data.concat({ "strategy" }, summary.COLUMNS), { record }
end

---@param report table
---@return string[]
function kind.warnings(report)
  return summary.warnings({}, { report.result })
end

return kind
