-- Finds where the house changed what a stock bot was asked to bet, on a table made for the purpose.
local money = require("craps.table.words").write_money
local plays = require "craps.bots.plays"
local stakes = require "craps.bots.stakes"

local review = {}

local cents = stakes.cents

---@class craps.Change
---@field cause string such as "the table minimum"
---@field effect string

--- Why a stake is not the amount asked for; nil if it was only rounded up to pay evenly, as a
--- player with dollar chips would round it.
---@param t craps.Table
---@param bet string
---@param asked number
---@param stake number
---@return craps.Change?
function review.stake(t, bet, asked, stake)
  local wanted, made, chip = cents(asked), cents(stake), cents(t.rules.chip)
  local least, _, step = stakes.range(t, bet)
  step = step or chip
  local fine_chip = math.min(chip, wanted % 100 == 0 and 100 or wanted % chip == 0 and chip or 1)
  local cause = made < wanted and "the table maximum"
    or stakes.round_up(wanted, step) < least and "the table minimum"
    or made > stakes.round_up(wanted, step // chip * fine_chip) and "the chip"
  local effect = ("$%s on %s, not $%s"):format(money(made), bet, money(wanted))
  return cause and { cause = cause, effect = effect } or nil
end

--- Plays the odds behind a flat bet that has just got its point.
---@param t craps.Table
---@param bet string as it was made, such as "come"
---@param flat string where it is now
---@param number? integer nil for the table's own point
---@param odds number|string
---@return craps.Change?
local function review_point(t, bet, flat, number, odds)
  local point, spot = number or t.point, bet .. "_odds" .. (number or "")
  local asked = point and plays.odds_asked(t, flat, point, odds)
  if not asked then
    return nil
  end
  plays.back(t, flat, spot, point --[[@as integer]], odds)
  local made, least, most = t:amount(spot), t:limits(spot)
  local cause = (asked > most or asked > 0 and asked < least) and "the odds limit"
    or (made == 0 or made ~= asked and t.rules.chip > 1) and "the chip"
  local effect = ("$%s of odds behind $%s on %s with a point of %d%s"):format(
    money(cents(made)),
    money(cents(t:amount(flat))),
    bet,
    point,
    asked > 0 and (", not $%s"):format(money(cents(asked))) or ""
  )
  return cause and { cause = cause, effect = effect } or nil
end

---@param t craps.Table
---@param sum integer
local function roll(t, sum)
  t:roll(sum // 2, sum - sum // 2)
end

--- The change on the lowest point at which the odds behind a bet are not those asked for.
---@param t craps.Table
---@param bet string
---@param stake number
---@param odds number|string
---@return craps.Change?
function review.odds(t, bet, stake, odds)
  local open = t:copy()
  for sum = 2, 12 do
    if not open:can_bet(bet) then -- a come bet waits for a point
      roll(open, sum)
    end
  end
  for sum = 2, 12 do
    local twin = open:copy()
    twin:bet(bet, stake)
    roll(twin, sum)
    for flat, _, number in twin:bets(bet) do
      local change = review_point(twin, bet, flat, number, odds)
      if change then
        return change
      end
    end
  end
  return nil
end

return review
