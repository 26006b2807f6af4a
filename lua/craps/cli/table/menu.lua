-- The bets of one variant: what to call them, and which of them a player's words mean.
local internal = require "craps.internal"
local words = require "craps.cli.table.words"

local check = internal.check

---@class craps.cli.Menu
---@field layout craps.Layout
---@field names string[] sorted
---@field families table<string, string[]> their spots, by number
---@field groups string[] of place bets that take a total, where the variant has them
---@field private keys table<string, string> a spot's name by its letters and digits
---@field private family_keys table<string, string>
local Menu = {}
Menu.__index = Menu

--- What a player asked for.
---@class craps.cli.Order
---@field spots string[] or one group
---@field amount? number

---@param name string
---@return string
local function key_of(name)
  return words.join(words.split(name), "")
end

---@param layout craps.Layout
---@param t craps.Table
---@return craps.cli.Menu
function Menu.new(layout, t)
  local self = { layout = layout, groups = {}, keys = {}, families = {}, family_keys = {} }
  self.names = check.keys(layout)
  for _, name in ipairs(self.names) do
    local family = internal.family(name)
    self.keys[key_of(name)] = name
    self.family_keys[key_of(family)] = family
    self.families[family] = self.families[family] or {}
    table.insert(self.families[family], name)
  end
  for _, names in pairs(self.families) do
    table.sort(names, function(a, b)
      return #a < #b or #a == #b and a < b
    end)
  end
  for _, name in ipairs { "across", "inside", "outside" } do
    local is_group = not self.families[name] and pcall(t.unit, t, name)
    self.groups[#self.groups + 1] = is_group and name or nil
  end
  return setmetatable(self, Menu)
end

--- A stock spot or family as players say it: "don't come odds 6", "hop 2-3". A user's own bet
--- keeps the name that they gave it.
---@param name string
---@return string
function Menu:label(name)
  local spot = self.layout[name] or self.families[name] and self.layout[self.families[name][1]]
  if not spot or spot.declared then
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
  return map[key] or map[bare] or map[key_of(internal.slang[bare] or "")]
end

--- The family that these words name.
---@param list craps.cli.Word[]
---@return string?
function Menu:family(list)
  return look_up(self.family_keys, list)
end

--- The group that these words name: "inside", or "place the inside".
---@param list craps.cli.Word[]
---@return string?
function Menu:group(list)
  local key = words.join(words.without_fillers(list), ""):gsub("^place", "")
  return internal.data.places(self.groups)[key] and key
end

--- A hop is named by two faces, in either order.
---@param numbers string[]
---@return string[] one number such as "23", or none
local function hop_number(numbers)
  local a, b = table.concat(numbers):match "^(%d)(%d)$"
  return { a and (a < b and a .. b or b .. a) }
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
    local numbers = family and words.numbers(words.slice(list, length + 1)) or {}
    local spots, seen = {}, {}
    for _, number in ipairs(family == "hop" and hop_number(numbers) or numbers) do
      local spot = self.keys[key_of(family .. number)]
      if not spot then
        return nil
      end
      spots[#spots + 1] = not seen[spot] and spot or nil
      seen[spot] = true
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
    local spots = self:spots(reading.name) or { self:group(reading.name) }
    if spots[1] then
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
  local numbers = self:numbers(family)
  if self.layout[family] or #numbers == 0 then
    words.mistake("Type the bet and one amount, as in '%s 10'.", self:label(names[1]))
  end
  local choice = family == "hop" and "two faces" or "a number: " .. table.concat(numbers, ", ")
  local example = self:label(names[(#names + 1) // 2])
  local advice = "'%s' needs %s. Then comes the amount, as in '%s 12'."
  words.mistake(advice, self:label(family), choice, example)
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
  if words.join(list):find "%d and %a" then
    words.mistake "Put a semicolon between two bets, as in 'pass 10; field 5'."
  elseif #letters == 0 then
    words.mistake "Name the bet too, as in 'pass 10' or 'place 6 12'. 'bets' lists them."
  end
  local known = internal.data.concat(commands, self.groups)
  for _, family in ipairs(check.keys(self.families)) do
    known[#known + 1] = self:label(family)
  end
  local typed = words.join(letters)
  local guess = table.concat(check.nearest(typed, known), "' or '")
  local hint = guess ~= "" and ("Did you mean '%s'?"):format(guess)
    or "Type 'bets' for the bets, or 'help'."
  return words.mistake("%s is not known at this table. %s", check.show(typed), hint)
end

return Menu
