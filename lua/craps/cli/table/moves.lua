-- The commands that place, change and call bets. The table decides; these only ask it, and say
-- what happened.
local Menu = require "craps.cli.table.menu"
local Seat = require "craps.cli.table.seat"
local check = require "craps.check"
local console = require "craps.cli.console"
local format = require "craps.report.format"
local words = require "craps.cli.table.words"

local moves = {}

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
  console.say(seat:paint("note", ("Refused: %s.%s"):format(text, cash)))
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
    console.say(seat:paint("faint", tip:format(format.money(proper))))
  end
end

--- Makes a move, and says what it did to every bet. Returns false if it changed nothing.
---@param seat craps.cli.Seat
---@param method string
---@param ... any
---@return boolean changed_or_refused
local function attempt(seat, method, ...)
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
local function set_bet(seat, name, amount)
  local present = seat.t:amount(name)
  if
    not attempt(seat, "bet", name, amount or present > 0 and present or least_bet(seat.t, name))
  then
    local label = seat.menu:label(name)
    local text = present == 0 and "You have no bet on %s."
      or "You already have %s at %s; 'press %s' adds to it."
    console.say(text:format(label, format.money(present), label))
  end
end

--- "pass 10": makes the bet that amount.
---@param seat craps.cli.Seat
---@param order craps.cli.Order
function moves.bet(seat, order)
  for _, name in ipairs(order.spots) do
    set_bet(seat, name, order.amount)
  end
end

--- The bets that are up among those that the words mean: spots, a family, "odds" or a number.
--- Nil if they mean nothing.
---@param seat craps.cli.Seat
---@param list craps.cli.Word[]
---@return string[]?
local function chosen(seat, list)
  local text, family = words.join(list, " "), seat.menu:family(list)
  local spots = seat.menu:spots(list) or family and {}
  local number = text:match "^%d+$" or text:match "^the (%d+)$"
  if not (spots or number or text == "odds") then
    return nil
  end
  local named = {}
  for _, name in ipairs(family and seat.menu.families[family] or spots or {}) do
    named[name] = true
  end
  return seat:bets(function(name, spot)
    if spots then
      return named[name]
    end
    return number and name:match "%d+" == number and not spot.flat or not number and spot.flat
  end)
end

--- The same, but it raises unless there is at least one.
---@param seat craps.cli.Seat
---@param list craps.cli.Word[]
---@return string[]
local function need_bets(seat, list)
  local names = chosen(seat, list)
  if not names then
    seat.menu:explain(list, {})
  elseif #names == 0 then
    words.mistake("You have no bet on %s.", check.show(words.join(list, " ")))
  end
  return names or {}
end

---@param list craps.cli.Word[]
---@return boolean
local function means_everything(list)
  local text = words.join(list, " ")
  return text == "" or text == "all" or text == "all bets" or text == "everything"
end

--- Of the bets on one number, "press 6" means the place bet before the hardway.
---@param seat craps.cli.Seat
---@param list craps.cli.Word[]
---@return string[]
local function bets_to_press(seat, list)
  local names, spots = need_bets(seat, list), seat.menu:spots(list)
  if spots and #spots == 1 and seat.t:amount(spots[1]) > 0 then
    return spots
  elseif #names > 1 and not seat.menu:family(list) and list[#list].is_number and #list == 1 then
    local place = "place" .. list[1].text
    if not seat.menu.layout[place] or seat.t:amount(place) == 0 then
      words.mistake("Which bet? Type its name, as in 'press %s'.", seat.menu:label(names[1]))
    end
    return { place }
  end
  return names
end

--- "press 6 12" adds $12. With no amount it doubles; with no bet, it doubles those that just won.
---@param seat craps.cli.Seat
---@param list craps.cli.Word[]
function moves.press(seat, list)
  local t, amount = seat.t, nil
  for _, reading in ipairs(Menu.readings(list)) do
    if #reading.name == 0 or chosen(seat, reading.name) then
      list, amount = reading.name, reading.amount and words.amount(reading.amount)
      break
    end
  end
  local names = #list > 0 and bets_to_press(seat, list)
    or seat:bets(function(name, spot)
      return t:won(name) and spot.stays_up
    end)
  if #names == 0 then
    words.mistake "No bet has just won and stayed up. Name one, as in 'press place 6'."
  end
  for _, name in ipairs(names) do
    if not attempt(seat, "press", name, amount or t:amount(name)) then
      console.say(("%s stays at %s."):format(seat:title(name), format.money(t:amount(name))))
    end
  end
end

--- "down 6", or "down" for every bet that can come down.
---@param seat craps.cli.Seat
---@param list craps.cli.Word[]
function moves.down(seat, list)
  local names = means_everything(list) and seat:bets() or need_bets(seat, list)
  if #names == 0 then
    words.mistake "You have no bets on the table."
  end
  for _, name in ipairs(names) do
    attempt(seat, "take_down", name)
  end
end

--- "move place 6 to place 8", or "move place 6 to 8", or "move 6 to 8".
---@param seat craps.cli.Seat
---@param list craps.cli.Word[]
function moves.move(seat, list)
  local from, to = words.join(list, " "):match "^(.+) to (.+)$"
  if not from then
    from, to = words.join(list, " "):match "^(%d+) (%d+)$"
  end
  local sources = from and bets_to_press(seat, words.split(from)) or {}
  if #sources ~= 1 then
    words.mistake "Name one bet and where it goes, as in 'move place 6 to 8'."
  end
  local number = to:match "^%d+$" or to:match "^the (%d+)$"
  local target = words.split(number and sources[1]:gsub("%d", "") .. " " .. number or to)
  local spots = seat.menu:spots(target) or seat.menu:explain(target, {})
  if #spots ~= 1 or not attempt(seat, "move", sources[1], spots[1]) then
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
  local names = means_everything(list) and seat:bets(can_be_called) or need_bets(seat, list)
  if #names == 0 then
    words.mistake "You have no odds, and no bets that stay up: only those can be called on or off."
  end
  for _, name in ipairs(names) do
    if not attempt(seat, "working", name, working) then
      local is_callable = can_be_called(name, seat.menu.layout[name])
      console.say((is_callable and CALLS[working] or "%s is always on."):format(seat:title(name)))
      seat.calls[name] = ({ [true] = true, [false] = false })[working]
    end
  end
end

--- Puts back the bets that last came down.
---@param seat craps.cli.Seat
function moves.again(seat)
  local any = false
  for _, name in ipairs(check.keys(seat.fallen)) do
    if seat.t:amount(name) == 0 then
      any = attempt(seat, "bet", name, seat.fallen[name])
    end
  end
  if not any then
    words.mistake "There is no bet to make again."
  end
end

--- The odds spots whose flat bet is up, among those that the words mean.
---@param seat craps.cli.Seat
---@param list craps.cli.Word[] without "odds"
---@return string[]?
local function open_odds(seat, list)
  local flats = #list == 0 and seat:bets() or chosen(seat, list)
  local is_up, names = {}, {}
  for _, name in ipairs(flats or {}) do
    is_up[name] = true
  end
  for _, name in ipairs(seat.menu.names) do
    local spot = seat.menu.layout[name]
    local has_point = seat.t.point or spot.when ~= "point"
    names[#names + 1] = is_up[spot.flat] and has_point and name or nil
  end
  return flats and names
end

--- Takes "2x", "x2", "double" or "max" off the end of the words.
---@param list craps.cli.Word[]
---@return craps.cli.Word[] rest
---@return number? multiple
local function split_multiple(list)
  local text = " " .. words.join(list, " ")
  for word, times in pairs { single = "1 x", double = "2 x", triple = "3 x", max = "", full = "" } do
    text = text:gsub(" " .. word .. "%f[%A]", " " .. times)
  end
  local before, multiple, after = text:match "^(.-) ([%d.]+) x%f[%A](.*)$"
  if not multiple then
    before, multiple, after = text:match "^(.-) x ([%d.]+)(.*)$"
  end
  if multiple then
    return words.split(before .. after), tonumber(multiple)
  end
  return text == " " .. words.join(list, " ") and list or words.split(text), nil
end

--- "odds", "odds 20", "come odds 2x", "come odds 6 20". A lone number that one of the bets is on
--- means that bet; any other is an amount.
---@param seat craps.cli.Seat
---@param list craps.cli.Word[] without "odds"
function moves.odds(seat, list)
  local rest, multiple = split_multiple(list)
  local names, amount = open_odds(seat, rest), nil
  local last = rest[#rest]
  if not multiple and last and last.is_number and (last.is_money or #(names or {}) == 0) then
    names, amount = open_odds(seat, words.slice(rest, 1, #rest - 1)), words.amount(last)
  end
  if not names then
    words.mistake "Type 'odds' for the most allowed, or 'odds 20', 'odds 2x' or 'come odds 6 20'."
  elseif #names == 0 then
    words.mistake "Odds go behind a line bet that has a point, and you have no such bet."
  end
  for _, name in ipairs(names or {}) do
    if amount then
      set_bet(seat, name, amount)
    elseif not attempt(seat, "odds", seat.menu.layout[name].flat, multiple) then
      console.say(("%s: still %s."):format(seat:title(name), format.money(seat.t:amount(name))))
    end
  end
end

return moves
