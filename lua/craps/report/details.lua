-- What the option `details` adds to a result: each bet's cost, the drawdown, and the hands.
local craps = require "craps"
local document = require "craps.report.document"
local estimate = require "craps.report.estimate"
local format = require "craps.report.format"
local histogram = require "craps.report.histogram"
local internal = require "craps.internal"
local settings = require "craps.report.settings"

local data, statistics = internal.data, internal.statistics

local details = {}

---@type craps.report.Subject
local FALLS = { title = "Drawdown", axis = "The deepest fall of a session", show = format.money }

local BET_COLUMNS = document.columns(document.words "Bet", "Wagered", "Result")
local HAND_COLUMNS = document.columns(document.words "Length", "Share of hands", "Result")

--- A table whose last column is an average profit, and a chart of that column.
---@param block craps.report.Block
---@param axis string
---@param result craps.Result
---@param lines { [1]: string, [2]: string, net: number }[]
---@return craps.report.Block[]
local function with_bars(block, axis, result, lines)
  local bars = {}
  block.rows = {}
  for i, line in ipairs(lines) do
    local text = estimate.average(line.net, result)
    block.rows[i] = { line[1], line[2], { text = text, tone = format.tone(line.net) } }
    bars[i] = { label = line[1], text = text, x = line.net, bar = true }
    bars[i].style = line.net < 0 and "behind" or nil
  end
  local chart = { x = { title = axis, show = format.signed_money, zero = true }, rows = bars }
  return bars[1] and { block, { title = block.title, chart = chart } } or {}
end

---@param result craps.Result
---@return craps.report.Block[]
local function bets(result)
  local lines = {}
  for i, bet in ipairs(statistics.bets(result)) do
    lines[i] = { bet.name, estimate.average(bet.wagered, result, format.money), net = bet.net }
  end
  local note = "Averages of a session, the costliest first."
    .. (result.sessions and " A small figure beside much wagered may be luck." or "")
  local given = result.settings
  local block = { title = "What each bet cost", columns = BET_COLUMNS }
  block.note = settings.say(given, note)
  return with_bars(block, settings.say(given, "Average result of a session"), result, lines)
end

---@param result craps.Result
---@return craps.report.Block[]
local function drawdown(result)
  if not result.drawdown then
    return {}
  end
  local falls = statistics.falls(result)
  local strip = {
    { label = "average", value = estimate.average(result.drawdown.mean, result, format.money) },
    { label = "median", value = format.money(result.drawdown.median) },
    { label = "19 in 20 stay within", value = format.money(craps.quantile(falls, 0.95)) },
    { label = "deepest", value = format.money(craps.quantile(falls, 1)) },
  }
  local note =
    "How deep it gets: a session's greatest fall from an earlier high point, winnings included."
  return {
    { title = FALLS.title, strip = strip, note = settings.say(result.settings, note) },
    histogram.chart(falls, FALLS),
  }
end

---@param result craps.Result
---@return craps.report.Block[]
local function hands(result)
  local lines = {}
  for i, group in ipairs(statistics.hands(result.hands or {})) do
    local length = group.longest and ("%d to %d rolls"):format(group.shortest, group.longest)
      or ("%d rolls or more"):format(group.shortest)
    lines[i] = { length, format.chance(group.share, 1e-3), net = group.net }
  end
  local block = {
    title = "By length of hand",
    columns = HAND_COLUMNS,
    note = "A hand is one shooter's rolls, up to the seven-out. The result is its average.",
  }
  return with_bars(block, "Average result of a hand", result, lines)
end

--- None if the result has no details.
---@param result craps.Result
---@param name? string which of several it is
---@return craps.report.Block[]
function details.blocks(result, name)
  local blocks = data.concat(bets(result), drawdown(result), hands(result))
  for _, block in ipairs(name and blocks or {}) do
    block.title = block.title .. ": " .. name
  end
  return blocks
end

return details
