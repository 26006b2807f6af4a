-- Throws the dice, and says what the roll did to the line and to each bet.
local Seat = require "craps.cli.table.seat"
local console = require "craps.cli.console"
local errors = require "craps.cli.errors"
local format = require "craps.report.format"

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

---@param seat craps.cli.Seat
---@param stake number
---@param stays boolean
---@param profit number
---@param verdict craps.Settled
---@param to string?
---@return string
local function fate_of(seat, stake, stays, profit, verdict, to)
  if verdict == "win" or verdict == "pay" then
    return seat:paint("gain", "wins " .. format.money(profit)) .. (stays and " and stays up" or "")
  elseif verdict == "lose" then
    local kept = Seat.difference(stake, -profit)
    return seat:paint("loss", "loses " .. format.money(-profit))
      .. (kept > 0 and ("; %s is handed back"):format(format.money(kept)) or "")
  end
  return to and "moves to the " .. to:match "%d+" or stays and "pushes" or "is handed back"
end

--- Tells each bet's fate, and remembers for "again" those that can be put back.
---@param seat craps.cli.Seat
---@param before table<string, number>
local function settle(seat, before)
  local t = seat.t
  local arrived, fallen = {}, {}
  for name, _, _, to in t:settled() do
    arrived[to or ""] = before[name]
  end
  for name, verdict, profit, to in t:settled() do
    local spot, stake = seat.menu.layout[name], before[name]
    local stays = t:amount(name) > (arrived[name] or 0)
    local fate = fate_of(seat, stake, stays, profit, verdict, to)
    console.say(("  %s (%s) %s."):format(seat:title(name), format.money(stake), fate))
    fallen[name] = not stays and not spot.flat and spot.when ~= "never" and stake or nil
  end
  seat.fallen = next(fallen) and fallen or seat.fallen
end

--- Tells that the record has failed. The game goes on without it.
---@param seat craps.cli.Seat
---@param problem string?
local function check_record(seat, problem)
  if problem then
    seat.record = nil
    seat.failed = true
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
  settle(seat, before)
  local least = math.max(t.rules.min, t.rules.chip)
  if t:count() == 0 and t.bankroll < least and next(before) then
    console.say(seat:paint("warning", "You have less than the table minimum left. 'quit' leaves."))
  end
end

return stickman
