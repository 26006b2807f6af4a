-- Throws the dice, and says what the roll did to the line and to each bet.
local Menu = require "craps.cli.table.menu"
local Seat = require "craps.cli.table.seat"
local check = require "craps.base.check"
local console = require "craps.cli.console"
local errors = require "craps.cli.errors"
local format = require "craps.report.format"
local lines = require "craps.game.line"

local stickman = {}

---@param roll craps.Roll
---@param point integer? after the roll
---@return string
local function call_of(roll, point)
  if roll.outcome == "point" then
    return (roll.point and "The point moves to %d." or "The point is %d."):format(point)
  elseif roll.outcome == "push" then
    return "A push on the line."
  elseif roll.outcome == "win" then
    return roll.point and "Winner! The point is made." or "Winner on the come-out!"
  elseif roll.seven_out then
    return (roll.sum == 7 and "Seven out" or "The line loses")
      .. ": the dice pass to a new shooter."
  elseif roll.outcome == "lose" then
    return (roll.sum <= 3 or roll.sum == 12) and "Craps: the line loses." or "The line loses."
  end
  return point and ("The point is still %d."):format(point) or "No decision: roll again."
end

--- Where each bet that travelled has gone.
---@param seat craps.cli.Seat
---@param before table<string, number>
---@param roll craps.Roll
---@return table<string, string> destinations
---@return table<string, boolean> arrivals
local function journeys(seat, before, roll)
  local destinations, arrivals = {}, {}
  for name in pairs(before) do
    local travels = seat.menu.layout[name].travels
    local step = travels and lines.judge(seat.house.variant.line, Menu.number_of(name) or 0, roll)
    if travels and travels[step] then
      destinations[name], arrivals[travels[step]] = travels[step], true
    end
  end
  return destinations, arrivals
end

--- Nil if the roll did nothing to the bet.
---@param seat craps.cli.Seat
---@param name string
---@param stake number
---@param stays boolean
---@param destination string?
---@return string?
local function fate_of(seat, name, stake, stays, destination)
  local won, lost = seat.t:won(name), seat.t:lost(name)
  if won then
    return seat:paint("gain", "wins " .. format.money(won)) .. (stays and " and stays up" or "")
  elseif lost then
    local kept = Seat.difference(stake, lost)
    return seat:paint("loss", "loses " .. format.money(lost))
      .. (kept > 0 and ("; %s is handed back"):format(format.money(kept)) or "")
  elseif destination then
    return ("moves to the %d"):format(Menu.number_of(destination))
  end
  return not stays and "is handed back" or nil
end

--- Tells each bet's fate, and remembers for "again" those that can be put back.
---@param seat craps.cli.Seat
---@param before table<string, number>
---@param roll craps.Roll
local function settle(seat, before, roll)
  local destinations, arrivals = journeys(seat, before, roll)
  local fallen = {}
  for _, name in ipairs(check.keys(before)) do
    local spot, stake = seat.menu.layout[name], before[name]
    local is_replaced = arrivals[name] and seat.t:won(name)
    local stays = seat.t:amount(name) > 0 and not is_replaced and not destinations[name]
    local fate = fate_of(seat, name, stake, stays, destinations[name])
    if fate then
      console.say(("  %s (%s) %s."):format(seat:title(name), format.money(stake), fate))
    end
    fallen[name] = not stays and not spot.flat and spot.when ~= "never" and stake or nil
  end
  seat.fallen = next(fallen) and fallen or seat.fallen
end

--- Tells that the record has failed. The game goes on without it.
---@param seat craps.cli.Seat
---@param problem string?
local function check_record(seat, problem)
  if problem then
    seat.record, seat.failed = nil, true
    console.flush()
    errors.say("%s; type 'record FILE' to save all the rolls elsewhere", problem)
  end
end

--- Rolls the table's dice, or plays the given faces.
---@param seat craps.cli.Seat
---@param a? integer
---@param b? integer
function stickman.roll(seat, a, b)
  local t, before = seat.t, seat:stakes()
  local roll = t:roll(a, b)
  seat.rolls[#seat.rolls + 1] = roll
  check_record(seat, seat.record and seat.record:add(roll))
  seat:take_stock()
  local thrown = ("Roll %d: %d + %d = %d."):format(t.rolls, roll.a, roll.b, roll.sum)
  console.say(seat:paint("strong", thrown) .. " " .. call_of(roll, t.point))
  settle(seat, before, roll)
  local least = math.max(t.rules.min, t.rules.chip)
  if t:count() == 0 and t.bankroll < least and next(before) then
    console.say(seat:paint("warning", "You have less than the table minimum left. 'quit' leaves."))
  end
end

return stickman
