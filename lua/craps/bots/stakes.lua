-- Finds amounts that suit a table: within its limits, and paid with no rounding ("proper").
-- None depends on the cash in hand, so a bot has few states, and bets alike on any bankroll.
local stakes = {}

local floor, max, min = math.floor, math.max, math.min

--- Sums are done in whole cents, so that equal amounts make equal states.
---@param amount number
---@return integer
local function cents(amount)
  return floor(amount * 100 + 0.5)
end
stakes.cents = cents

---@param amount integer
---@param step integer
---@return integer
local function round_up(amount, step)
  return -(-amount // step) * step
end
stakes.round_up = round_up

--- The gap between amounts that are paid with no rounding, in cents; a chip if there are none.
---@param t craps.Table
---@param bet string
---@return integer
function stakes.step(t, bet)
  return cents(t:unit(bet) or t.rules.chip)
end

--- The least and the most that a bot bets on a spot now, and the step between its amounts, in
--- cents. They are proper, unless the limits leave no proper amount: then there is no step.
---@param t craps.Table
---@param bet string
---@return integer least
---@return integer most
---@return integer? step
function stakes.range(t, bet)
  local least, most = t:limits(bet)
  local low, high, step = cents(least), cents(most), stakes.step(t, bet)
  if round_up(low, step) > high then
    return low, high, nil
  end
  return round_up(low, step), high // step * step, step
end

--- One unit on a bet: the least proper amount from `unit` up, or the most under the maximum.
---@param t craps.Table
---@param bet string
---@param unit? number the table minimum if nil
---@return number
function stakes.unit(t, bet, unit)
  local least, most, step = stakes.range(t, bet)
  local wanted = round_up(cents(unit or t.rules.min), step or cents(t.rules.chip))
  return min(max(wanted, least), most) / 100
end

--- `stake` and `more`, or as near as the maximum allows.
---@param t craps.Table
---@param bet string
---@param stake number
---@param more number
---@return number
function stakes.raised(t, bet, stake, more)
  local _, most, step = stakes.range(t, bet)
  local wanted = cents(stake + more)
  return wanted <= most and wanted / 100 or step and max(stake, most / 100) or stake
end

return stakes
