-- Moves that several stock strategies make.
local THREE_FOUR_FIVE = require("craps.game.rules").THREE_FOUR_FIVE
local stakes = require "craps.bots.stakes"

local plays = {}

local cents, max, min = stakes.cents, math.max, math.min

--- The odds that the parameter `odds` asks for behind a flat bet, before any limit.
---@param t craps.Table
---@param flat string
---@param point integer
---@param odds number|string math.huge for all that the house allows
---@return number? nil if none can go there now
function plays.odds_asked(t, flat, point, odds)
  local multiple = odds == "3-4-5x" and THREE_FOUR_FIVE[point] or odds --[[@as number]]
  return t:odds_amount(flat, multiple < math.huge and multiple or nil)
end

--- Puts odds behind a flat bet that has none yet: as asked, within the house's limits, and rounded
--- down to pay evenly (or up, where that would leave nothing).
---@param t craps.Table
---@param flat string
---@param spot string where its odds go
---@param point integer
---@param odds number|string
function plays.back(t, flat, spot, point, odds)
  local asked = odds ~= 0 and t:amount(spot) == 0 and plays.odds_asked(t, flat, point, odds)
  if not asked or asked == 0 then
    return
  end
  local least, most = t:limits(spot)
  local amount = min(max(asked, least), most)
  if most < least or not t:bet(spot, amount) then
    return
  end
  local proper = t:fit(spot, amount)
  if proper == 0 then
    proper = t:fit(spot, stakes.round_up(cents(amount), cents(t:unit(spot) or amount)) / 100)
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
    plays.back(t, bet, bet .. "_odds", point, odds)
  elseif t:can_bet(bet) then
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
  if t.point and t:count(bet) < most and t:can_bet(bet) then
    t:bet(bet, stake)
  end
  for flat, _, number in t:bets(bet) do
    if number then
      plays.back(t, flat, bet .. "_odds" .. number, number, odds)
    end
  end
end

--- A unit on each of some place bets, once there is a point.
---@param t craps.Table
---@param bets string[]
---@param units table<string, number>
---@param skip_point? boolean
---@param keep? boolean leave a bet that is up as it is
function plays.place(t, bets, units, skip_point, keep)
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
  local make = keep and t.ensure or t.bet
  for _, bet in ipairs(bets) do
    if bet ~= skipped then
      make(t, bet, units[bet])
    end
  end
end

return plays
