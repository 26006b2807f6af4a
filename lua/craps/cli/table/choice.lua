-- Which of the bets that are up a player's words mean.
local check = require "craps.check"
local words = require "craps.cli.table.words"

local choice = {}

--- The bets that are up among those that the words mean: spots, a family, "odds" or a number.
--- Nil if they mean nothing.
---@param seat craps.cli.Seat
---@param list craps.cli.Word[]
---@return string[]?
function choice.meant(seat, list)
  local text, family = words.join(list, " "), seat.menu:family(list)
  local spots = seat.menu:spots(list) or family and {}
  local number = words.lone_number(text)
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
function choice.needed(seat, list)
  local names = choice.meant(seat, list)
  if not names then
    seat.menu:explain(list, {})
  elseif #names == 0 then
    words.mistake("You have no bet on %s.", check.show(words.join(list, " ")))
  end
  return names or {}
end

---@param list craps.cli.Word[]
---@return boolean
function choice.is_everything(list)
  local text = words.join(list, " ")
  return text == "" or text == "all" or text == "all bets" or text == "everything"
end

--- Of the bets on one number, "press 6" means the place bet before the hardway.
---@param seat craps.cli.Seat
---@param list craps.cli.Word[]
---@return string[]
function choice.narrowed(seat, list)
  local names, spots = choice.needed(seat, list), seat.menu:spots(list)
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

return choice
