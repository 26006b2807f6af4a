-- The commands that place, change and call bets.
local choice = require "craps.cli.table.choice"
local console = require "craps.cli.console"
local dealer = require "craps.cli.table.dealer"
local format = require "craps.report.format"
local internal = require "craps.internal"
local words = require "craps.cli.table.words"

local check = internal.check

local moves = {}

--- "pass 10": makes the bet that amount.
---@param seat craps.cli.Seat
---@param order craps.cli.Order
function moves.bet(seat, order)
  for _, name in ipairs(order.spots) do
    dealer.set(seat, name, order.amount)
  end
end

--- "press 6 12" adds $12. With no amount it doubles; with no bet, it doubles those that just won.
---@param seat craps.cli.Seat
---@param list craps.cli.Word[]
function moves.press(seat, list)
  local t = seat.t
  local amount
  list = seat.menu:spots(list) and list or words.without_fillers(list)
  for _, reading in ipairs(words.readings(list)) do
    -- "press place 6" doubles the 6: it does not add $6 to every place bet.
    local is_whole_family = not seat.menu:spots(reading.name) and seat.menu:spots(list)
    if #reading.name == 0 or choice.meant(seat, reading.name) and not is_whole_family then
      list = reading.name
      amount = reading.amount and words.amount(reading.amount)
      break
    end
  end
  local names = #list > 0 and choice.narrowed(seat, list)
    or seat:bets(function(name, spot)
      return t:won(name) and spot.stays_up
    end)
  if #names == 0 then
    words.mistake "No bet has just won and stayed up. Name one, as in 'press place 6'."
  end
  for _, name in ipairs(names) do
    if not dealer.attempt(seat, "press", name, amount) then
      console.say(("%s stays at %s."):format(seat:title(name), format.money(t:amount(name))))
    end
  end
end

--- "down 6", or "down" for every bet that can come down.
---@param seat craps.cli.Seat
---@param list craps.cli.Word[]
function moves.down(seat, list)
  local names = choice.is_everything(list) and seat:bets() or choice.needed(seat, list)
  if #names == 0 then
    words.mistake "You have no bets on the table."
  end
  for _, name in ipairs(names) do
    dealer.attempt(seat, "take_down", name)
  end
end

--- "move place 6 to place 8", or "move place 6 to 8", or "move 6 to 8".
---@param seat craps.cli.Seat
---@param list craps.cli.Word[]
function moves.move(seat, list)
  local text = words.join(list)
  local from, to = text:match "^(.+) to (.+)$"
  if not from then
    from, to = text:match "^(%d+) (%d+)$"
  end
  local sources = from and choice.narrowed(seat, words.split(from)) or {}
  if #sources ~= 1 then
    words.mistake "Name one bet and where it goes, as in 'move place 6 to 8'."
  end
  local numbers = words.numbers(words.split(to))
  local number = numbers and table.concat(numbers, " ")
  local target = words.split(number and sources[1]:gsub("%d", "") .. " " .. number or to)
  local spots = seat.menu:spots(target) or seat.menu:explain(target, {}) --[[@as string[] ]]
  if #spots ~= 1 or not dealer.attempt(seat, "move", sources[1], spots[1]) then
    words.mistake "Name one other spot for it to go to."
  end
end

local CALLS = {
  [true] = "%s is on, for come-out rolls too.",
  [false] = "%s is off until you type 'on' or 'normal'.",
  default = "%s follows the house rule again.",
}

--- "off 6", "on hard 8"; with no bet, all that can be called.
---@param seat craps.cli.Seat
---@param list craps.cli.Word[]
---@param working boolean|"default"
function moves.call(seat, list, working)
  local function can_be_called(_, spot)
    return spot.stays_up or spot.flat
  end
  local names = choice.is_everything(list) and seat:bets(can_be_called) or choice.needed(seat, list)
  if #names == 0 then
    words.mistake "You have no odds, and no bets that stay up: only those can be called on or off."
  end
  for _, name in ipairs(names) do
    if not dealer.attempt(seat, "working", name, working) then
      local is_callable = can_be_called(name, seat.menu.layout[name])
      console.say((is_callable and CALLS[working] or "%s is always on."):format(seat:title(name)))
    end
  end
end

--- Puts back the bets that last came down.
---@param seat craps.cli.Seat
function moves.again(seat)
  local any = false
  for _, name in ipairs(check.keys(seat.fallen)) do
    if seat.t:amount(name) == 0 then
      any = dealer.attempt(seat, "bet", name, seat.fallen[name])
    end
  end
  if not any then
    words.mistake "There is no bet to make again."
  end
end

return moves
