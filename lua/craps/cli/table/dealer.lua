-- Passes a move to the table, which decides, and tells the player what came of it.
local Seat = require "craps.cli.table.seat"
local console = require "craps.cli.console"
local format = require "craps.report.format"
local internal = require "craps.internal"

local dealer = {}

-- A pay such as 1001 to 1000 is whole only at a stake that nobody means by the least bet.
local MOST_EXTRA_CHIPS = 100

--- The house's reason, with its spot and its amounts as players write them.
---@param seat craps.cli.Seat
---@param code craps.RefusalCode
local function tell_refusal(seat, code)
  local pattern, name, amount, limit = internal.last_refusal(seat.t)
  local label = seat.menu.layout[name] and seat.menu:label(name) or name
  local text = pattern:format(label, format.money(amount), format.money(limit))
  local cash = code == "funds" and (" You have %s."):format(format.money(seat.t.bankroll)) or ""
  seat.refused = true
  console.say(seat:paint("warning", ("Refused: %s.%s"):format(text, cash)))
end

---@param seat craps.cli.Seat
---@param name string
---@param before number
local function tell_change(seat, name, before)
  local title, amount = seat:title(name), seat.t:amount(name)
  if amount == 0 then
    return console.say(("%s is down: %s back."):format(title, format.money(before)))
  end
  local was = before > 0 and (" (was %s)"):format(format.money(before)) or ""
  local off = internal.is_off(seat.t, name) and ", off for now" or ""
  console.say(("%s: %s%s%s."):format(title, format.money(amount), was, off))
  local proper = seat.t:fit(name, amount)
  if proper > 0 and proper < amount then
    local tip = "Its pay will be rounded down; %s would be paid in full."
    console.say(seat:paint("quiet", tip:format(format.money(proper))))
  end
end

--- Makes a move, and says what it did to every bet. Returns false if it changed nothing.
---@param seat craps.cli.Seat
---@param method string
---@param ... any
---@return boolean changed_or_refused
function dealer.attempt(seat, method, ...)
  local t = seat.t
  local before, worth = seat:stakes(), t.worth
  local ok, _, code = t[method](t, ...)
  if not ok then
    tell_refusal(seat, code)
    return true
  end
  seat:take_stock()
  local changed = false
  for _, name in ipairs(seat.menu.names) do
    if t:amount(name) ~= (before[name] or 0) then
      tell_change(seat, name, before[name] or 0)
      changed = true
    end
  end
  if t.worth < worth then
    console.say(("Commission: %s."):format(format.money(Seat.difference(worth, t.worth))))
  end
  return changed
end

---@param cents integer
---@param step integer
---@return number dollars
local function rounded_up(cents, step)
  return -(-cents // step) * step / 100
end

--- The least bet, from the table minimum up, that is paid in full and that the house takes. Failing
--- that, the nearest to the minimum, for the house to take or refuse.
---@param t craps.Table
---@param name string a spot
---@return number
local function least_bet(t, name)
  local least, most = t:limits(name)
  local cents = format.cents(math.max(least, math.min(t.rules.min, most)))
  local chip = format.cents(t.rules.chip)
  local unit = format.cents(t:unit(name) or t.rules.chip)
  local proper = rounded_up(cents, unit)
  local is_near = proper * 100 <= cents + MOST_EXTRA_CHIPS * chip
  return is_near and t:can_bet(name, proper) and proper or rounded_up(cents, chip)
end

--- The least total for a group such as "inside" that gives each of its bets their minimum.
---@param t craps.Table
---@param name string
---@return number
local function least_total(t, name)
  local unit = format.cents(t:unit(name) or 0)
  local low, high = 0, 1 -- in units: the answer is above `low`, and ends up at `high`
  local function is_too_small(units)
    return select(3, t:can_bet(name, units * unit / 100)) == "min"
  end
  while is_too_small(high) do
    low, high = high, 2 * high
  end
  while high - low > 1 do
    local middle = (low + high) // 2
    if is_too_small(middle) then
      low = middle
    else
      high = middle
    end
  end
  return high * unit / 100
end

--- Makes a spot or a group that amount. With none, a spot stays as it is; or else it is the least.
---@param seat craps.cli.Seat
---@param name string
---@param amount number?
function dealer.set(seat, name, amount)
  local present = seat.t:amount(name)
  if seat.menu.layout[name] then
    amount = amount or present > 0 and present or least_bet(seat.t, name)
  else
    amount = amount or least_total(seat.t, name)
  end
  if not dealer.attempt(seat, "bet", name, amount) then
    local label = seat.menu:label(name)
    local text = present == 0 and "You have no bet on %s."
      or "You already have %s at %s; 'press %s' adds to it."
    console.say(text:format(label, format.money(present), label))
  end
end

return dealer
