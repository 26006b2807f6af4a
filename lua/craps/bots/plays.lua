-- Moves that several stock strategies make.
local stakes = require "craps.bots.stakes"

local plays = {}

local abs, round_up = math.abs, stakes.round_up

local ODDS_STEP_LIMIT = 36 -- chips: true odds are a ratio of ways to throw two dice

---@param odds number|string|table<integer, number> as the house rule is written
---@param point integer
---@return number
local function multiple_on(odds, point)
  if odds == "3-4-5x" then
    return 6 - abs(point - 7)
  end
  return type(odds) == "table" and odds[point] or odds --[[@as number]]
end

--- Puts odds behind a flat bet that has none yet: as asked, within the house's limit, and rounded
--- down to pay evenly (or up, where that would leave nothing).
---@param t craps.Table
---@param flat string
---@param spot string where its odds go
---@param point integer
---@param odds number|string
local function back(t, flat, spot, point, odds)
  if odds == 0 or t:amount(spot) > 0 then
    return
  end
  local multiple = multiple_on(odds, point)
  if not t:odds(flat, multiple < multiple_on(t.rules.odds, point) and multiple or nil) then
    return
  end
  local amount = t:amount(spot)
  local proper = t:fit(spot, amount)
  if proper == 0 and amount > 0 then
    proper = round_up(t, spot, amount, ODDS_STEP_LIMIT * t.rules.chip) or 0
  end
  t:bet(spot, proper)
end

--- A line bet on the come-out, and odds once it has a point.
---@param t craps.Table
---@param bet "pass"|"dont_pass"
---@param stake number
---@param odds number|string
function plays.line(t, bet, stake, odds)
  local point = t.point
  if point then
    back(t, bet, bet .. "_odds", point, odds)
  else
    t:bet(bet, stake)
  end
end

--- A come bet whenever fewer than `most` are up, and odds on each that has travelled.
---@param t craps.Table
---@param bet "come"|"dont_come"
---@param stake number
---@param odds number|string
---@param most integer
function plays.come(t, bet, stake, odds, most)
  if t.point and t:count(bet) < most then
    t:bet(bet, stake)
  end
  for flat, _, number in t:bets(bet) do
    if number then
      back(t, flat, bet .. "_odds" .. number, number, odds)
    end
  end
end

--- A unit on each of some place bets, once there is a point.
---@param t craps.Table
---@param bets string[]
---@param units table<string, number>
---@param skip_point? boolean
function plays.place(t, bets, units, skip_point)
  local point = t.point
  if not point then
    return
  end
  local skipped = skip_point and "place" .. point
  for _, bet in ipairs(bets) do
    if bet == skipped then
      t:take_down(bet) -- first, to free its cash for the others
    end
  end
  for _, bet in ipairs(bets) do
    if bet ~= skipped then
      t:bet(bet, units[bet])
    end
  end
end

return plays
