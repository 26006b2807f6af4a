-- The report of the best play.
local card = require "craps.report.kinds.best.card"
local collect = require "craps.report.collect"
local format = require "craps.report.format"
local internal = require "craps.internal"
local json = require "craps.report.json"
local settings = require "craps.report.settings"

local check, data = internal.check, internal.data
local money = format.money

local kind = {}

local CEILING_STEP = 1e-4
local STILL_LOSES = "It still loses money on average, as every play with these bets does. It only "
  .. "makes that one result as likely as it can be."
local MAY_NOT_LOSE = "Under these rules and dice, not every bet favours the house. At an ordinary "
  .. "table even the best play loses money on average."

--- "winning $300".
---@param given craps.BestSettings
---@return string
local function aim(given)
  local rolls = given.rolls and format.count(given.rolls, "roll")
  if given.objective == "goal" then
    return "winning " .. money(given.win_goal) .. (rolls and " within " .. rolls or "")
  end
  return (given.objective == "last" and "lasting " or "being ahead after ") .. rolls
end

--- Rounded up, so that it is still a bound.
---@param best craps.Best
---@return string
local function ceiling(best)
  return format.chance(math.min(1, math.ceil(best.ceiling / CEILING_STEP - 1e-9) * CEILING_STEP))
end

---@param best craps.Best
---@return string
local function verdict(best)
  local given = best.settings
  if best.chance == 0 then
    local text = "With %s, no play within this search has any chance of %s."
    return text:format(money(given.bankroll), aim(given))
  end
  local text = "With %s, the best play's chance of %s is %s. "
  return text:format(money(given.bankroll), aim(given), format.chance(best.chance))
    .. (best.house_wins and STILL_LOSES or MAY_NOT_LOSE)
end

---@param report table
---@return craps.report.Figure[]
local function figures(report)
  local best, systems = report.best, report.systems
  local list = { { label = "The best play", value = format.chance(best.chance) } }
  local function add(label, chance, note)
    local value = chance and format.chance(chance) or "unknown"
    list[#list + 1] =
      { label = label, value = value, note = chance and note or "too large to work out" }
  end
  if systems then
    local stake = ("%s on %s"):format(money(systems.stake), systems.bet)
    add("A martingale", systems.martingale, stake .. ", doubled after each loss")
    add("Flat betting", systems.flat, stake .. " every time")
  end
  if best.ceiling then
    local note = "with these bets, even several at once"
    list[#list + 1] = { label = "No play can pass", value = ceiling(best), note = note }
  end
  return list
end

---@param best craps.Best
---@return craps.report.Block?
local function chart(best)
  local given = best.settings
  local points = {}
  local own
  for i, entry in ipairs(best.curve) do
    points[i] = { x = entry.bankroll, y = entry.chance }
    own = entry.bankroll == given.bankroll and points[i] or own
  end
  if #points < 2 then
    return nil
  end
  local notes = {
    goal = "The chance of reaching " .. money(given.bankroll + (given.win_goal or 0)),
    last = "The chance of lasting",
    ahead = "The chance of ending with more than " .. money(given.bankroll),
  }
  local layers = {
    { mark = "line", style = "s1", label = "The best play", points = points },
    own and { mark = "dots", style = "s2", label = "Your bankroll", points = { own } },
  }
  return {
    title = "The chance against the bankroll",
    note = notes[given.objective] .. ", with the best play for each bankroll.",
    chart = {
      x = { title = "Bankroll", show = money },
      y = { title = "Chance", show = format.percent, zero = true },
      layers = layers,
    },
  }
end

--- The chart as a few figures, for text.
---@param best craps.Best
---@return craps.report.Block?
local function strip(best)
  local curve = best.curve
  local list = {}
  local parts = 6
  for i = 1, #curve > parts and parts - 1 or 0 do
    local entry = curve[(#curve - 1) * i // parts + 1]
    list[i] = { label = money(entry.bankroll), value = format.chance(entry.chance) }
  end
  return list[1] and { title = "The same aim from other bankrolls", strip = list, only = "text" }
end

---@param best craps.Best
---@return craps.report.Block
local function scope(best)
  -- Rounding to two digits takes off at most 5%, so with that much added it is still a bound.
  local gap = best.gap < 1e-9 and "one in a billion"
    or format.percent(best.gap * 1.05, format.step_for(best.gap, 2))
  local text = "It tries one bet at a time, with any odds, in multiples of %s, on %s. "
    .. "It leaves out other bets, several bets at once (come bets and hedges among them), and "
    .. "changing a line bet once it is up. No play within it has a chance that is higher by more "
    .. "than %s."
  local bets = format.some(best.settings.bets, #best.settings.bets)
  return { title = "What the search covers", text = text:format(money(best.step), bets, gap) }
end

---@param report table
---@return craps.report.Document
function kind.document(report)
  local best = report.best
  local blocks = collect.present(
    { text = verdict(best) },
    { figures = figures(report) },
    best.chance > 0 and card(best),
    chart(best),
    strip(best),
    scope(best)
  )
  return {
    title = "The best play for " .. aim(best.settings),
    blocks = blocks,
    settings = settings.list(best.settings),
  }
end

--- A record for each row of the plan, with a column of odds for each point that has any.
---@param report table
---@return string[], table[]
function kind.csv(report)
  local best = report.best
  local records, points = {}, {}
  for i, row in ipairs(best.plan[1] and best.plan or { {} }) do
    records[i] = data.overlay(row, { chance = best.chance, gap = best.gap, ceiling = best.ceiling })
    for point, odds in pairs(row.odds or {}) do
      records[i]["odds" .. point] = odds
      points[point] = true
    end
  end
  local columns = {
    "chance",
    "gap",
    "ceiling",
    "most_left",
    "fewest_left",
    "point",
    "from",
    "to",
    "bet",
    "behind",
    "stake",
  }
  for _, point in ipairs(check.keys(points)) do
    columns[#columns + 1] = "odds" .. point
  end
  return columns, records
end

---@param report table
---@return table, table
function kind.json(report)
  local fields = data.with(report.best, { plan = json.list(report.best.plan) })
  fields.strategy, fields.options = nil, nil
  return fields, { systems = report.systems }
end

--- The play as a strategy file.
---@param report table
---@return string
function kind.lua(report)
  return report.best.source
end

return kind
