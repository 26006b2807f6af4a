-- The card of a best play: what to bet with how much money, in as few rows as will do.
local check = require("craps.internal").check
local collect = require "craps.report.collect"
local document = require "craps.report.document"
local format = require "craps.report.format"
local internal = require "craps.internal"

local money, words = format.money, document.words

--- A plan with more rows than this is not shown as it is.
local MOST_ROWS = 12
--- Its outline shows so many moments of the session, with so many ranges of money at each.
local MOMENTS, RANGES = 4, 4

local COLUMNS =
  { words "Rolls left", words "Point", words "You have", words "Bet", words "Stake", words "Odds" }
local SAYINGS =
  { all = "all you have", rest = "what you lack of the goal", max = "the most allowed" }
local WHERE = "--output best.lua writes it as a strategy, and --format csv lists it."

---@param size number|string
---@return string
local function say(size)
  return SAYINGS[size] or money(size --[[@as number]])
end

---@param from number
---@param to? number
---@return string
local function range(from, to)
  if not to then
    return money(from) .. " or more"
  end
  return money(from) .. (to > from and " to " .. money(to) or "")
end

--- "$30 on 4 and 10; the most allowed on 6 and 8".
---@param odds? table<integer, number|string>
---@return string?
local function say_odds(odds)
  local groups, sizes = {}, {}
  odds = odds or {}
  for _, point in ipairs(check.keys(odds)) do
    collect.group(groups, say(odds[point]), tostring(point))
  end
  for i, points in ipairs(groups) do
    sizes[i] = points.key .. " on " .. format.some(points, #points)
  end
  return sizes[1] and table.concat(sizes, "; ")
end

---@param lines table[] keyed by heading
---@param title string
---@param note string
---@return craps.report.Block
local function block(lines, title, note)
  return internal.data.with(document.table(COLUMNS, lines), { title = title, note = note })
end

---@param plan craps.BestRow[]
---@return table[]
local function exact_lines(plan)
  local lines = {}
  local has_point = false
  for _, row in ipairs(plan) do
    has_point = has_point or (row.point or 0) > 0
  end
  for i, row in ipairs(plan) do
    local most, fewest = row.most_left, row.fewest_left
    lines[i] = {
      ["Rolls left"] = most and (most > fewest and most .. " to " or "") .. fewest,
      Point = has_point and row.point and (row.point > 0 and tostring(row.point) or "off") or nil,
      ["You have"] = range(row.from, row.to),
      Bet = row.bet or row.behind and row.behind .. ", once up" or "wait",
      Stake = row.stake and say(row.stake),
      Odds = say_odds(row.odds),
    }
  end
  return lines
end

--- One line for some neighbouring rows.
---@param rows craps.BestRow[]
---@param goal? number the worth at which to leave
---@return table
local function outline_line(rows, goal)
  local bets = {}
  local least, most = math.huge, 0
  local has_one_stake = true
  for _, row in ipairs(rows) do
    bets[row.bet or "wait"] = true
    has_one_stake = has_one_stake and row.stake == rows[1].stake
    for _, worth in ipairs(row.stake and { row.from, row.to } or {}) do
      local stake = row.stake == "all" and worth
        or row.stake == "rest" and goal - worth
        or row.stake --[[@as number]]
      least = math.min(least, stake)
      most = math.max(most, stake)
    end
  end
  return {
    ["You have"] = range(rows[1].from, rows[#rows].to),
    Bet = table.concat(check.keys(bets), " or "),
    Stake = most > 0 and (has_one_stake and say(rows[1].stake) or range(least, most)) or nil,
  }
end

--- The rows for a bare table on a come-out, by their worth.
---@param plan craps.BestRow[]
---@param left? integer rolls
---@return craps.BestRow[]
local function come_out_rows(plan, left)
  local rows = {}
  for _, row in ipairs(plan) do
    local holds = not left or row.fewest_left <= left and left <= row.most_left
    rows[#rows + 1] = holds and not row.behind and (row.point or 0) == 0 and row or nil
  end
  table.sort(rows, function(a, b)
    return a.from < b.from
  end)
  return rows
end

--- What is bet on a come-out, at a few moments of the session.
---@param best craps.Best
---@return table[]
local function outline(best)
  local given = best.settings
  local lines = {}
  local goal = given.win_goal and given.bankroll + given.win_goal
  local moments = math.min(MOMENTS, given.rolls or 1)
  for i = 1, moments do
    local left = given.rolls
      and given.rolls - (given.rolls - 1) * (i - 1) // math.max(1, moments - 1)
    local rows = come_out_rows(best.plan, left)
    local count = math.min(#rows, moments == 1 and MOST_ROWS or RANGES)
    for k = 1, count do
      local some = table.move(rows, #rows * (k - 1) // count + 1, #rows * k // count, 1, {})
      lines[#lines + 1] = outline_line(some, goal)
      lines[#lines]["Rolls left"] = left and tostring(left)
    end
  end
  return lines
end

---@param best craps.Best
---@param card craps.BestCard
---@return craps.report.Block
local function short_card(best, card)
  local lines = {}
  for i, row in ipairs(card.rows) do
    local stake = row.stake == "max" and "as much as you can" or say(row.stake)
    lines[i] = { ["You have"] = range(row.from, row.to), Bet = row.bet, Stake = stake }
  end
  local is_coarse = best.step > best.settings.rules.chip
  local size = format.count(#best.plan, "row")
  local note = "Bet less if you have less, or if less is enough for a win to reach the goal. "
    .. (card.odds and "Take all the odds that you can, with the same two limits. " or "")
    .. (is_coarse and ("Keep to multiples of %s. "):format(money(best.step)) or "")
    .. ("The best play itself has %s, to make the most of every chip. "):format(size)
  local title = "A short card, with a chance of " .. format.chance(card.chance)
  return block(lines, title, note .. WHERE)
end

---@param best craps.Best
---@return craps.report.Block?
return function(best)
  if #best.plan <= MOST_ROWS then
    local note = "What you have counts the bet that is up. With any other amount, leave."
    return best.plan[1] and block(exact_lines(best.plan), "What to bet", note)
  elseif best.card then
    return short_card(best, best.card)
  end
  local note =
    "This is only an outline, of what is bet on a come-out. The play has %s, with any odds. "
  return block(outline(best), "What to bet", note:format(format.count(#best.plan, "row")) .. WHERE)
end
