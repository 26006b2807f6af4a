-- What the reports of a comparison and of a sweep share: who leads, at what price, and the tables.
local collect = require "craps.report.collect"
local document = require "craps.report.document"
local estimate = require "craps.report.estimate"
local format = require "craps.report.format"
local internal = require "craps.internal"
local settings = require "craps.report.settings"
local summary = require "craps.report.summary"

local ranking, statistics = internal.ranking, internal.statistics

local standings = {}

--- Results side by side. The three lists are in one order.
---@class craps.report.Field
---@field names string[]
---@field results craps.Result[]
---@field standings craps.Standing[]
---@field rank craps.Measure
---@field pace? number

--- More would bury the gravest, and the table has the rest.
local MOST_PRICES = 2

--- For each measure: its title, how to say that it leads, and how to say that it falls short.
---@type table<craps.Measure|"time", { title: string, best: string?, price: string }>
standings.MEASURES = {
  mean = {
    title = "Average result",
    best = "the best average result",
    price = "a worse average result",
  },
  goal = {
    title = "Chance of taking home the goal",
    best = "the best chance of taking home the goal",
    price = "a lower chance of the goal",
  },
  ahead = {
    title = "Chance of ending ahead",
    best = "the best chance of ending ahead",
    price = "a lower chance of ending ahead",
  },
  broke = {
    title = "Chance of going broke",
    best = "the least chance of going broke",
    price = "a higher chance of going broke",
  },
  time = { title = "Playing time", price = "less play" },
}

--- A result's figure, and the same as text; nil for a goal where there is none.
---@param result craps.Result
---@param measure craps.Measure|"time"
---@param pace? number
---@return craps.Estimate?, string?
function standings.figure(result, measure, pace)
  if measure == "time" then
    local hours = statistics.hours(result, pace)
    return { mean = hours }, format.time(hours)
  end
  local figure = ranking.figure(result, measure --[[@as craps.Measure]])
  return figure, figure and (measure == "mean" and estimate.money or estimate.share)(figure).text
end

---@param field craps.report.Field
---@param leaders craps.Result[]
---@return string the end of the first sentence
local function describe_prices(field, leaders)
  local name_of, phrases = {}, {}
  for i, result in ipairs(field.results) do
    name_of[result] = field.names[i]
  end
  local prices = ranking.prices(leaders, field.results)
  for i = 1, math.min(#prices, MOST_PRICES) do
    local price = prices[i]
    local _, own = standings.figure(price.own, price.measure, field.pace)
    local _, best = standings.figure(price.best, price.measure, field.pace)
    local loss = standings.MEASURES[price.measure].price
    phrases[i] = ("%s, %s against %s for %s"):format(loss, own, best, name_of[price.best])
  end
  if not phrases[1] then
    return leaders[2] and "." or ", and no other does clearly better in time or in chances."
  end
  return (", and %s for it with %s."):format(
    leaders[2] and "pay" or "pays",
    table.concat(phrases, ", and with ")
  )
end

--- Names the leader, or those that tie, and what the lead costs; then says if it may be luck.
---@param field craps.report.Field
---@return string
function standings.meaning(field)
  local names, leaders, close = {}, {}, {}
  for i in ipairs(field.results) do
    if field.standings[i].rank == 1 then
      names[#names + 1] = field.names[i]
      leaders[#leaders + 1] = field.results[i]
    elseif field.standings[i].within_noise then
      close[#close + 1] = field.names[i]
    end
  end
  local who = leaders[2] and format.some(names) .. " tie for" or names[1] .. " has"
  if #leaders == #field.results and #leaders > 2 then
    who = ("All %s tie for"):format(format.count(#leaders))
  end
  local _, value = standings.figure(leaders[1], field.rank)
  local text = ("%s %s, %s"):format(who, standings.MEASURES[field.rank].best, value)
    .. (field.results[2] and describe_prices(field, leaders) or ".")
  if close[1] then
    local pattern = "%s The lead over %s is within the noise: it may be luck."
    text = pattern:format(text, format.some(close))
  elseif leaders[1].sessions and #leaders < #field.results then
    text = text .. " The lead is more than luck."
  end
  for i, leader in ipairs(leaders) do
    if summary.runs_short(leader) then
      local pattern = " With %s, %s of sessions stop for lack of money for the next bet."
      text = text
        .. settings.say(leader.settings, pattern, names[i], estimate.ended(leader, "bust"))
      break
    end
  end
  return text .. summary.caution(leaders[1])
end

---@param field craps.report.Field
---@param heading string
---@return craps.report.Block
local function outcomes(field, heading)
  local runs_short = false
  for _, result in ipairs(field.results) do
    runs_short = runs_short or summary.runs_short(result)
  end
  local lines = {}
  for i, result in ipairs(field.results) do
    local net = statistics.means(result)
    lines[i] = {
      [heading] = field.names[i],
      Rank = format.count(field.standings[i].rank),
      Average = { text = estimate.money(net).text, tone = format.tone(net.mean) },
      Median = format.signed_money(result.net.median),
      Goal = estimate.outcome(result, "reached_goal"),
      Ahead = estimate.outcome(result, "ahead"),
      Broke = estimate.outcome(result, "broke"),
      Short = runs_short and estimate.ended(result, "bust"),
      Time = format.time(statistics.hours(result, field.pace), true),
    }
  end
  -- stylua: ignore
  local columns = document.columns(
    document.words(heading), "Rank", "Average", "Median", "Goal", "Ahead", "Broke", "Short", "Time"
  )
  local block = document.table(columns, lines)
  local first = field.results[1]
  block.title = "What you take home"
  block.note = ("Rank: by the %s."):format(standings.MEASURES[field.rank].title:lower())
    .. settings.say(first.settings, " Median: half of all sessions do no better.")
    .. (first.reached_goal and " Goal: take it home." or "")
    .. " Ahead: end with a profit. Broke: end with less than the table minimum."
    .. (runs_short and " Short: stopped early, with too little for the next bet." or "")
    .. (" Time: on average, %s."):format(summary.pace(field.pace))
  return block
end

---@param field craps.report.Field
---@param heading string
---@return craps.report.Block
local function costs(field, heading)
  local lines = {}
  for i, result in ipairs(field.results) do
    local cost = statistics.hourly_cost(result, field.pace)
    lines[i] = {
      [heading] = field.names[i],
      ["95% interval"] = estimate.money((statistics.means(result))).interval,
      ["Cost an hour"] = cost and estimate.money(cost, format.money).text,
      Edge = estimate.edge(result).text,
      Drawdown = result.drawdown and format.money(result.drawdown.median),
    }
  end
  local columns =
    document.columns(document.words(heading), "95% interval", "Cost an hour", "Edge", "Drawdown")
  local block = document.table(columns, lines)
  local first = field.results[1]
  block.title = "What it costs"
  local luck = first.net.low and "The interval is how far the average could be off by luck. "
  block.note = (luck or "")
    .. "Edge is the loss over the money wagered."
    .. (first.drawdown and " Drawdown is the median of the deepest fall from a high point." or "")
  return block
end

---@param field craps.report.Field
---@param heading string
---@return craps.report.Block?
local function stakes(field, heading)
  local rows = {}
  local differ = false
  for i, result in ipairs(field.results) do
    rows[i] = { field.names[i], settings.stakes(result) }
    differ = differ or rows[i][2] ~= rows[1][2]
  end
  if not differ then
    return summary.stakes(field.results[1])
  end
  local columns = { document.words(heading), document.words "Opening stakes, before any odds" }
  return { title = "What is bet", columns = columns, rows = rows }
end

--- The tables of every result's figures.
---@param field craps.report.Field
---@param heading string of the column of names
---@return craps.report.Block[]
function standings.tables(field, heading)
  local beyond = summary.beyond_stop_loss(field.names, field.results)
  return collect.present(
    outcomes(field, heading),
    beyond and { text = beyond },
    costs(field, heading),
    stakes(field, heading)
  )
end

return standings
