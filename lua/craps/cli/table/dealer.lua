-- Passes a move to the table, which decides, and tells the player what came of it.
local Seat = require "craps.cli.table.seat"
local console = require "craps.cli.console"
local format = require "craps.report.format"

local dealer = {}

--- The house's message, with its spot and its amounts as players write them.
---@param seat craps.cli.Seat
---@param message string
---@param code craps.RefusalCode
local function tell_refusal(seat, message, code)
  local text = message:gsub("^[%w_]+", function(name)
    return seat.menu.layout[name] and seat.menu:label(name)
  end)
  local name, reason = text:match "^(.-): (a bet of .*)"
  if name then
    text = name
      .. ": "
      .. reason:gsub("%f[%w$]%d+%.?%d*", function(amount)
        return format.money(tonumber(amount) or 0)
      end)
  end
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
  local off = seat:is_off(name) and ", off for now" or ""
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
  local t, before, worth = seat.t, seat:stakes(), seat.t.worth
  local ok, message, code = t[method](t, ...)
  if not ok then
    tell_refusal(seat, message, code)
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

--- The least bet, from the table minimum up, that is paid in full. Failing that, the minimum.
---@param t craps.Table
---@param name string
---@return number
local function least_bet(t, name)
  local chip = t.rules.chip
  local least = math.ceil(t.rules.min / chip - 1e-9)
  for chips = least, least + 100 do
    local amount = Seat.difference(chips * chip, 0)
    if t:fit(name, amount) == amount then
      return amount
    end
  end
  return Seat.difference(least * chip, 0)
end

---@param seat craps.cli.Seat
---@param name string
---@param amount number?
function dealer.set(seat, name, amount)
  local present = seat.t:amount(name)
  if
    not dealer.attempt(
      seat,
      "bet",
      name,
      amount or present > 0 and present or least_bet(seat.t, name)
    )
  then
    local label = seat.menu:label(name)
    local text = present == 0 and "You have no bet on %s."
      or "You already have %s at %s; 'press %s' adds to it."
    console.say(text:format(label, format.money(present), label))
  end
end

return dealer
