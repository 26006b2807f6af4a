-- Finds amounts that suit a table: within its limits, and paid with no rounding ("proper").
-- It asks t:fit rather than t.bankroll, so that bots have few states and a long run.
local stakes = {}

local ceil, floor, max, min = math.ceil, math.floor, math.max, math.min

--- Sums are done in whole cents, so that equal amounts make equal states.
---@param amount number
---@return integer
local function cents(amount)
  return floor(amount * 100 + 0.5)
end
stakes.cents = cents

--- The least proper bet from `amount` to `limit` that the player can afford.
---@param t craps.Table
---@param bet string
---@param amount number
---@param limit number
---@return number?
function stakes.round_up(t, bet, amount, limit)
  local chip = t.rules.chip
  local found, asked = t:fit(bet, amount), amount
  while cents(found) < cents(amount) do
    if asked >= limit then
      return nil
    end
    asked = min((2 * cents(asked) - cents(amount) + cents(chip)) / 100, limit) -- the reach doubles
    found = t:fit(bet, asked)
  end
  while true do
    local lower = t:fit(bet, found - chip)
    if cents(lower) < cents(amount) then
      return found
    end
    found = lower
  end
end

--- What to bet when no proper amount from `amount` up is both allowed and affordable.
---@param t craps.Table
---@param bet string
---@param amount number
---@return number stake
---@return boolean settled false if more cash would change the answer
local function make_do(t, bet, amount)
  local chip = cents(t.rules.chip)
  local most = cents(t.rules.max) // chip * chip
  local wanted = min(ceil(cents(amount) / chip) * chip, most)
  if cents(t:fit("pass", t.rules.max)) == most then -- so the limits are the cause, not the cash
    local proper = t:fit(bet, t.rules.max)
    return proper > 0 and proper or wanted / 100, true
  end
  -- Asking for more than is in hand gets the refusal that ends a session as bust.
  local too_much = (cents(t.bankroll + t:amount(bet)) // chip + 1) * chip
  return min(max(wanted, too_much), most) / 100, false
end

--- One unit on a bet: the least proper amount from `unit` up, or the most under the maximum.
---@param t craps.Table
---@param bet string
---@param unit? number the table minimum if nil
---@return number stake
---@return boolean settled false if more cash would change the answer
function stakes.unit(t, bet, unit)
  local rules = t.rules
  local amount = unit or rules.min
  if amount < rules.min and t:fit(bet, rules.min - 0.01) == 0 then
    amount = rules.min -- propositions take less than the minimum, but this bet does not
  end
  local proper = stakes.round_up(t, bet, amount, rules.max)
  if proper then
    return proper, true
  end
  return make_do(t, bet, amount)
end

--- The gap between proper amounts of a bet, of which `unit` is one.
---@param t craps.Table
---@param bet string
---@param unit number
---@return number
function stakes.step(t, bet, unit)
  local chip = t.rules.chip
  local lower = t:fit(bet, unit - chip)
  if lower > 0 then
    return unit - lower
  end
  local higher = stakes.round_up(t, bet, unit + chip, t.rules.max)
  return higher and higher - unit or unit
end

--- Twice `stake`, or as near as the maximum allows.
---@param t craps.Table
---@param bet string
---@param stake number
---@return number
function stakes.double(t, bet, stake)
  local most = t.rules.max
  return 2 * stake <= most and 2 * stake or max(stake, t:fit(bet, most))
end

return stakes
