-- The bets of one variant: what to call them, and which of them a player's words mean.
local bets = require "craps.game.bets"
local check = require "craps.base.check"
local words = require "craps.cli.table.words"

---@class craps.cli.Menu
---@field layout craps.Layout
---@field names string[] sorted
---@field families table<string, string[]> their spots, by number
---@field private keys table<string, string> a spot's name by its letters and digits
---@field private family_keys table<string, string>
local Menu = {}
Menu.__index = Menu

--- What a player asked for.
---@class craps.cli.Order
---@field spots string[]
---@field amount? number

-- stylua: ignore
local ALIASES = {
  line = "pass", passline = "pass", dont = "dontpass", dp = "dontpass", dc = "dontcome",
  yo = "eleven", aces = "two", snakeeyes = "two", acedeuce = "three", boxcars = "twelve",
  midnight = "twelve", seven = "any7", bigred = "any7", craps = "anycraps", ce = "cande",
  whirl = "world", hardway = "hard", hardways = "hard", placetolose = "placelose",
}

---@param name string
---@return string
local function key_of(name)
  return words.join(words.split(name), "")
end

---@param name string
---@return integer?
function Menu.number_of(name)
  return math.tointeger(tonumber(name:match "%d+"))
end

---@param layout craps.Layout
---@return craps.cli.Menu
function Menu.new(layout)
  local self = { layout = layout, names = check.keys(layout) }
  self.keys, self.families, self.family_keys = {}, {}, {}
  for _, name in ipairs(self.names) do
    local family = bets.family(name)
    self.keys[key_of(name)], self.family_keys[key_of(family)] = name, family
    self.families[family] = self.families[family] or {}
    table.insert(self.families[family], name)
  end
  for _, names in pairs(self.families) do
    table.sort(names, function(a, b)
      return #a < #b or #a == #b and a < b
    end)
  end
  return setmetatable(self, Menu)
end

--- A stock spot or family as players say it: "don't come odds 6", "hop 2-3". A user's own bet
--- keeps the name that they gave it.
---@param name string
---@return string
function Menu:label(name)
  local spot = self.layout[name] or self.layout[self.families[name][1]]
  if spot.declared then
    return name
  end
  local label = name:gsub("^hop(%d)", "hop%1-"):gsub("(%a)(%d)", "%1 %2"):gsub("_", " ")
  return (
    label:gsub("^dont", "don't"):gsub("^place lose", "place to lose"):gsub("^c and e", "C and E")
  )
end

---@param map table<string, string>
---@param list craps.cli.Word[]
---@return string?
local function look_up(map, list)
  local key, bare = words.join(list, ""), words.join(words.without_fillers(list), "")
  return map[key] or map[bare] or map[ALIASES[bare]]
end

--- The family that these words name.
---@param list craps.cli.Word[]
---@return string?
function Menu:family(list)
  return look_up(self.family_keys, list)
end

--- A hop is named by two faces, in either order.
---@param numbers string[]
---@return string[]?
local function hops(numbers)
  local digits, found = table.concat(numbers), {}
  for a, b in digits:gmatch "(%d)(%d)" do
    found[#found + 1] = a < b and a .. b or b .. a
  end
  return #digits == 2 and found or nil
end

--- The spots that all these words name: "field", "place 6", "place 6 and 8".
---@param list craps.cli.Word[]
---@return string[]?
function Menu:spots(list)
  local name = look_up(self.keys, list)
  local last, before = list[#list], list[#list - 1]
  local splits_a_number = before and before.is_number and last.is_number and not last.is_glued
  if name and not splits_a_number and not (last and last.is_money) then
    return { name }
  end
  for length = #list - 1, 1, -1 do
    local family = self:family(words.slice(list, 1, length))
    local numbers = family and words.numbers(words.slice(list, length + 1))
    numbers = family == "hop" and numbers and hops(numbers) or family ~= "hop" and numbers or {}
    local spots, seen = {}, {}
    for _, number in ipairs(numbers) do
      local spot = self.keys[key_of(family .. number)]
      if not spot then
        return nil
      end
      spots[#spots + 1], seen[spot] = not seen[spot] and spot or nil, true
    end
    if #spots > 0 then
      return spots
    end
  end
  return nil
end

--- The bet and the amount that the words ask for.
---@param list craps.cli.Word[]
---@return craps.cli.Order?
function Menu:order(list)
  for _, reading in ipairs(words.readings(list)) do
    local spots = self:spots(reading.name)
    if spots then
      return { spots = spots, amount = reading.amount and words.amount(reading.amount) }
    end
  end
  return nil
end

--- The numbers that a family can be bet on, as they are typed.
---@param family string
---@return string[]
function Menu:numbers(family)
  local numbers = {}
  for _, name in ipairs(self.families[family]) do
    local is_numbered = name ~= family and self.layout[name].when ~= "never"
    numbers[#numbers + 1] = is_numbered and self:label(name):match "%d[%d-]*" or nil
  end
  return numbers
end

---@param family string
function Menu:explain_family(family)
  local names = self.families[family]
  local label, numbers = self:label(names[(#names + 1) // 2]), self:numbers(family)
  if self.layout[family] or #numbers == 0 then
    words.mistake("Type the bet and one amount, as in '%s 10'.", self:label(names[1]))
  end
  local choice = family == "hop" and "two faces" or "a number: " .. table.concat(numbers, ", ")
  words.mistake(
    "'%s' needs %s. Then comes the amount, as in '%s 12'.",
    self:label(family),
    choice,
    label
  )
end

--- Raises the most helpful message for words that name no bet.
---@param list craps.cli.Word[]
---@param commands string[] which the words may also have meant
---@return any never
function Menu:explain(list, commands)
  local letters = {}
  for _, word in ipairs(words.without_fillers(list)) do
    letters[#letters + 1] = not word.is_number and word or nil
  end
  for length = #letters, 1, -1 do
    local family = self:family(words.slice(letters, 1, length))
    if family and (length == #letters or words.numbers(words.slice(letters, length + 1))) then
      self:explain_family(family)
    end
  end
  if words.join(list, " "):find "%d and %a" then
    words.mistake "Put a semicolon between two bets, as in 'pass 10; field 5'."
  elseif #letters == 0 then
    words.mistake "Name the bet too, as in 'pass 10' or 'place 6 12'. 'bets' lists them."
  end
  local known = table.move(commands, 1, #commands, 1, {})
  for _, family in ipairs(check.keys(self.families)) do
    known[#known + 1] = self:label(family)
  end
  local typed = words.join(letters, " ")
  local guess = check.unknown_message("bet", typed, known):match "%((did you mean.*)%)$"
  local hint = guess and "D" .. guess:sub(2) or "Type 'bets' for the bets, or 'help'."
  return words.mistake("%s is not known at this table. %s", check.show(typed), hint)
end

return Menu
