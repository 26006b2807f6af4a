-- The report of one strategy: sampled, exact or merged.
local collect = require "craps.report.collect"
local craps = require "craps"
local curves = require "craps.report.curves"
local details = require "craps.report.details"
local estimate = require "craps.report.estimate"
local format = require "craps.report.format"
local histogram = require "craps.report.histogram"
local internal = require "craps.internal"
local records = require "craps.report.records"
local settings = require "craps.report.settings"
local summary = require "craps.report.summary"
local warnings = require "craps.report.warnings"

local data, statistics, say = internal.data, internal.statistics, settings.say

local kind = {}

local PERCENTILES = { 1, 5, 25, 50, 75, 95, 99 }
local ENDINGS = {
  { "limit", "Time was up" },
  { "win_goal", "Stopped at the win goal" },
  { "stop_loss", "Stopped at the stop-loss" },
  { "bust", "Could not afford the next bet" },
  { "left", "The strategy left the table" },
}

---@param result craps.Result
---@return string
local function describe_average(result)
  local net = statistics.means(result)
  local given = result.settings
  local step = estimate.money(net).step
  -- Rounded once, so that the two amounts add up to the bankroll.
  local size = math.floor(math.abs(net.mean) / step + 0.5) * step
  local kept = given.bankroll + (net.mean < 0 and -size or size)
  local money = ("%s %s your %s"):format(
    format.money(kept, step < 1 and 0.01 or nil),
    net.mean > 0 and "for" or "of",
    format.money(given.bankroll)
  )
  local amount = format.money(size, step)
  if result.sessions == 1 then
    local outcome = net.mean == 0 and "broke even" or (net.mean < 0 and "lost " or "won ") .. amount
    return say(given, "You take home %s: this session %s.", money, outcome)
  end
  local outcome = size == 0 and "breaks even" or (net.mean < 0 and "loses " or "wins ") .. amount
  local pattern = "On average you take home %s%s: a session %s."
  if net.low and net.low < net.high and net.low <= 0 and net.high >= 0 then
    pattern = pattern
      .. " That is within the noise of breaking even: it would take more sessions "
      .. "to tell a profit from a loss."
  end
  return say(given, pattern, result.sessions and "about " or "", money, outcome)
end

---@param result craps.Result
---@return string
local function describe_chances(result)
  local given = result.settings
  local good = ("%s end ahead"):format(estimate.outcome(result, "ahead"))
  if result.reached_goal then
    local share = estimate.outcome(result, "reached_goal")
    good = ("%s take home the %s goal"):format(share, format.money(given.win_goal))
  end
  local text =
    say(given, "Of all sessions, %s and %s end broke", good, estimate.outcome(result, "broke"))
  if summary.runs_short(result) then
    local pattern = "%s; %s stop for lack of money for the next bet"
    text = pattern:format(text, estimate.ended(result, "bust"))
  end
  return text .. "."
end

---@param result craps.Result
---@return string
local function describe_spread(result)
  local given = result.settings
  local low = format.signed_money(craps.quantile(result, 0.05))
  local high = format.signed_money(craps.quantile(result, 0.95))
  return #result.distribution == 1 and say(given, "Every session ends at %s.", low)
    or low == high and ("At least nine in ten end at %s."):format(low)
    or ("At least nine in ten end between %s and %s."):format(low, high)
end

---@param result craps.Result
---@return string
local function meaning(result)
  if result.wagered == 0 and result.net.min == 0 and result.net.max == 0 then
    return "Nothing was wagered, so you take home what you brought: no bet was ever decided."
  elseif summary.caution(result) ~= "" then
    return describe_average(result) .. summary.caution(result)
  end
  local sentences = { describe_average(result), describe_chances(result), describe_spread(result) }
  return table.concat(sentences, " ")
end

---@param label string
---@param shown craps.report.Estimate
---@param otherwise? string the note if there is no interval
---@return craps.report.Figure
local function figure(label, shown, otherwise)
  local note = shown.interval and "95% interval " .. shown.interval or otherwise
  return { label = label, value = shown.text, note = note }
end

---@param result craps.Result
---@param pace? number
---@return craps.report.Block
local function headlines(result, pace)
  local net = statistics.means(result)
  local figures = { figure("Average result", estimate.money(net)) }
  figures[1].tone = format.tone(net.mean)
  local function add_chance(field, label, label_for_one)
    local share = statistics.outcome(result, field)
    local doubt = result.unaccounted or 0
    if share then
      local note = doubt > share.mean / 100 and "may be low by up to " .. format.chance(doubt)
      label = result.sessions == 1 and label_for_one or label
      figures[#figures + 1] = figure(label, estimate.share(share), note or nil)
    end
  end
  add_chance("reached_goal", "Chance of taking home the goal", "Took home the goal")
  add_chance("ahead", "Chance of ending ahead", "Ended ahead")
  add_chance("broke", "Chance of going broke", "Went broke")
  figures[#figures + 1] = summary.time(result, pace)
  local cost = statistics.hourly_cost(result, pace)
  if cost and (cost.high or cost.mean) < 0 then
    local profit = estimate.money(statistics.negated(cost), format.money)
    figures[#figures + 1] = figure("Profit an hour", profit)
  elseif cost then
    figures[#figures + 1] = figure("Cost an hour", estimate.money(cost, format.money))
  end
  local basis = result.wagered == 0 and "nothing was wagered" or "of the money wagered"
  figures[#figures + 1] = figure("House edge", estimate.edge(result), basis)
  return { figures = figures }
end

---@param result craps.Result
---@return craps.report.Block
local function percentiles(result)
  local strip = {}
  for i, percent in ipairs(PERCENTILES) do
    local value = format.signed_money(craps.quantile(result, percent / 100))
    strip[i] = { label = percent == 50 and "median" or percent .. "%", value = value }
  end
  local function extreme(entry)
    local share = format.chance(statistics.against(entry.share, 1))
    return format.signed_money(entry.net) .. (result.sessions and "" or " (" .. share .. ")")
  end
  local all = result.distribution
  local note = say(result.settings, "That share of sessions end at or below each amount. ")
    .. (result.sessions and "The worst was " or "The worst found is ")
    .. ("%s, the best %s."):format(extreme(all[1]), extreme(all[#all]))
  return { title = "Percentiles", strip = strip, note = note }
end

--- Why the reasons for stopping differ from what is taken home.
---@param result craps.Result
---@return string?
local function explain_endings(result)
  local given = result.settings
  local notes = {}
  if result.reached_goal and result.ended.win_goal > result.reached_goal + summary.NOTICEABLE then
    local pattern = "Play stops at the goal with the bets still up counted as money. They are then "
      .. "played out, and can lose: %s stop at the goal, but %s take it home."
    local stopped = estimate.ended(result, "win_goal")
    notes[1] = pattern:format(stopped, estimate.outcome(result, "reached_goal"))
  end
  notes[#notes + 1] = summary.beyond_stop_loss({}, { result })
  if result.broke > 0 or result.ended.bust > 0 then
    local pattern = "Broke means left with less than the %s minimum, whatever stopped play."
    notes[#notes + 1] = pattern:format(format.money(given.rules.min))
  end
  return notes[1] and table.concat(notes, " ")
end

---@param result craps.Result
---@return craps.report.Block
local function endings(result)
  local rows = {}
  for _, ending in ipairs(ENDINGS) do
    if (result.ended[ending[1]] or 0) > 0 then
      rows[#rows + 1] = { ending[2], estimate.ended(result, ending[1]) }
    end
  end
  return {
    title = "Why play stopped" .. (result.settings.visits and ", on the last visit" or ""),
    columns = { { title = "", kind = "words" }, { title = "" } },
    rows = rows,
    note = explain_endings(result),
  }
end

---@param result craps.Result
---@return craps.report.Block
local function averages(result)
  local digits = (result.sessions or 1e6) < 1e6 and 3 or 4
  local step = result.rolls % 1 == 0 and 1 or math.min(1, format.step_for(result.rolls, digits))
  local strip = { { label = "rolls", value = format.number(result.rolls, step) } }
  local function add(label, value, show)
    strip[#strip + 1] = value and { label = label, value = estimate.average(value, result, show) }
  end
  add("wagered", result.wagered, format.money)
  add("high point", result.peak)
  add("low point", result.trough)
  add("standard deviation", result.sessions ~= 1 and result.net.sd or nil, format.money)
  return { title = say(result.settings, "The average session"), strip = strip }
end

---@param long_run craps.LongRun
---@return craps.report.Block
local function in_the_long_run(long_run)
  local loss = statistics.without_speck(long_run.loss, long_run.wagered)
  local cost = format.mean_money(math.abs(loss))
  return {
    title = "In the long run",
    strip = {
      { label = "house edge", value = format.percent(loss == 0 and 0 or long_run.edge) },
      { label = loss < 0 and "profit per roll" or "cost per roll", value = cost },
      { label = "wagered per roll", value = format.mean_money(long_run.wagered) },
    },
    note = "Exact, for play with no end and no lack of money.",
  }
end

---@param report table
---@return craps.report.Document
function kind.document(report)
  local result = report.result
  local is_spread = #result.distribution > 1
  local results = collect.present(
    { text = meaning(result) },
    headlines(result, report.pace),
    summary.stakes(result),
    histogram.chart(result, histogram.RESULTS),
    is_spread and histogram.table(result, histogram.RESULTS),
    is_spread and percentiles(result),
    endings(result)
  )
  local course = collect.present(
    curves.paths(report.paths, result.settings),
    curves.survival({}, { result }),
    averages(result),
    report.long_run and in_the_long_run(report.long_run)
  )
  local subtitle = summary.extent(result)
  if report.part_of and report.part_of.sessions ~= result.sessions then
    subtitle = subtitle .. ", out of a run of " .. format.count(report.part_of.sessions)
  end
  return {
    title = settings.strategy(result.settings),
    subtitle = subtitle,
    blocks = data.concat(results, details.blocks(result), course),
    settings = settings.list(result.settings, settings.engine(result, report.forgetful)),
  }
end

---@param report table
---@return string[], table[]
function kind.csv(report)
  local columns, list = records.of({ report.result }, report, { "strategy" }, {})
  list[1].strategy = settings.strategy(report.result.settings)
  return columns, list
end

---@param report table
---@return string[]
function kind.warnings(report)
  return warnings.of({}, { report.result })
end

---@param report table
---@return table, table
function kind.json(report)
  return records.timed(report.result, report.pace),
    { long_run = report.long_run, shard = report.shard, part_of = report.part_of }
end

return kind
