-- Which of the bets that are up a player's words mean.
local internal = require "craps.internal"
local words = require "craps.cli.table.words"

local check, data = internal.check, internal.data

local choice = {}

--- The bets that are up among those that the words mean: a family, a group, spots, "odds" or
--- numbers. Nil if they mean nothing.
---@param seat craps.cli.Seat
---@param list craps.cli.Word[]
---@return string[]?
function choice.meant(seat, list)
  local spots = seat.menu.families[seat.menu:family(list)] or seat.menu:spots(list)
  local group = not spots and seat.menu:group(list)
  if group then
    spots = {}
    for name in seat.t:bets(group) do
      spots[#spots + 1] = name
    end
  end
  local named, numbers = data.places(spots or {}), data.places(words.numbers(list) or {})
  local is_odds = words.join(words.without_fillers(list)) == "odds"
  if not (spots or is_odds or next(numbers)) then
    return nil
  end
  return seat:bets(function(name, spot)
    if spots then
      return named[name]
    end
    return spot.flat and is_odds or not spot.flat and numbers[name:match "%d+"]
  end)
end

--- The same, but it raises unless there is at least one.
---@param seat craps.cli.Seat
---@param list craps.cli.Word[]
---@return string[]
function choice.needed(seat, list)
  local names = choice.meant(seat, list) or seat.menu:explain(list, {}) --[[@as string[] ]]
  if #names == 0 then
    words.mistake("You have no bet on %s.", check.show(words.join(list)))
  end
  return names
end

---@param list craps.cli.Word[]
---@return boolean
function choice.is_everything(list)
  local text = words.join(words.without_fillers(list))
  return text == "" or text == "all" or text == "everything"
end

--- For moves that risk more: "come" is the box alone, and "6" is the place bet before the hardway.
---@param seat craps.cli.Seat
---@param list craps.cli.Word[]
---@return string[]
function choice.narrowed(seat, list)
  local names = choice.needed(seat, list)
  local spots = seat.menu:spots(list)
  local numbers = words.numbers(list)
  if spots and #spots == 1 and seat.t:amount(spots[1]) > 0 then
    return spots
  elseif spots or not numbers or #names == 1 then
    return names
  end
  local places = {}
  for _, name in ipairs(names) do
    places[#places + 1] = name:match "^place%d+$"
  end
  if #places < #numbers then
    words.mistake("Which bet? Type its name, such as '%s'.", seat.menu:label(names[1]))
  end
  return places
end

return choice
