-- Splits what a player typed into words and numbers, whatever its case, spacing and apostrophes.
local internal = require "craps.internal"

local check = internal.check

local words = {}

---@class craps.cli.Word
---@field text string in lower case; a number without its $ and commas
---@field is_number? boolean
---@field is_money? boolean it had a $, so it is no number on the layout
---@field is_glued? boolean no space came between it and the word before

-- stylua: ignore
local NUMBERS = {
  one = 1, two = 2, three = 3, four = 4, five = 5, six = 6, seven = 7, eight = 8, nine = 9,
  ten = 10, eleven = 11, twelve = 12,
}

-- stylua: ignore
local FILLERS = {
  a = true, my = true, the = true, on = true, ["for"] = true, of = true, at = true, by = true,
  bet = true, bets = true, dollar = true, dollars = true, way = true, it = true, dice = true,
}

--- A slip of the player's. It is told to them, and the game goes on.
---@param format string
---@param ... any
---@return any never
function words.mistake(format, ...)
  error(format:format(...), 0)
end

--- In lower case, with no apostrophes, and each comma, dash and plus replaced by what it means.
---@param line string
---@return string
local function plain(line)
  local text = line:lower():gsub("['`]", ""):gsub("\u{2019}", ""):gsub("\u{A0}", " ")
  for _ = 1, 2 do -- thousands: matches cannot overlap, so each pass marks every other comma
    text = text:gsub("(%d),(%d%d%d)%f[%D]", "%1\0%2")
  end
  text = text:gsub("\0", ""):gsub("[,&]", " and ")
  text = text:gsub("%$%s+%f[%d]", " $") -- "$ 5"
  text = text:gsub("(%d)[-+]%f[%d]", "%1 ") -- "2-3"
  return (text:gsub("(%w)%-%f[%w]", "%1_")) -- the dash of "hard-4" is no minus
end

--- Anything that is neither a letter nor a number becomes a word too, so that it is not ignored.
---@param line string
---@return craps.cli.Word[]
function words.split(line)
  local list = {}
  for chunk in plain(line):gmatch "%S+" do
    local at = 1
    while at <= #chunk do
      local number = chunk:match("^%$?%-?%$?%d*%.?%d+%$?", at)
      local text = number or chunk:match("^[%a\128-\255]+", at) or chunk:sub(at, at)
      if text ~= "_" then
        list[#list + 1] = {
          text = number and (number:gsub("%$", "")) or text,
          is_number = number ~= nil,
          is_money = number ~= nil and number:find "[$.-]" ~= nil,
          is_glued = at > 1,
        }
      end
      at = at + #text
    end
  end
  return list
end

--- The words from `first` to `last`, as a new list.
---@param list craps.cli.Word[]
---@param first integer
---@param last? integer
---@return craps.cli.Word[]
function words.slice(list, first, last)
  return table.move(list, first, last or #list, 1, {})
end

---@param list craps.cli.Word[]
---@param separator? string a space by default
---@return string
function words.join(list, separator)
  local texts = {}
  for i, word in ipairs(list) do
    texts[i] = word.text
  end
  return table.concat(texts, separator or " ")
end

---@param word craps.cli.Word a number
---@return number
function words.amount(word)
  local amount = tonumber(word.text) or 0
  if word.text:find "^%-" then
    words.mistake("An amount cannot be negative. To take a bet back, type 'down' and its name.")
  elseif amount > internal.limits.bet then
    words.mistake("%s is more than any table takes.", check.show(word.text))
  elseif word.text:find "%.%d%d%d-[1-9]" then
    words.mistake("%s is not a whole number of cents.", check.show(word.text))
  end
  return amount
end

---@param list craps.cli.Word[]
---@param unwanted table<string, boolean>
---@return craps.cli.Word[]
function words.without(list, unwanted)
  local kept = {}
  for _, word in ipairs(list) do
    kept[#kept + 1] = not unwanted[word.text] and word or nil
  end
  return kept
end

---@param list craps.cli.Word[]
---@return craps.cli.Word[]
function words.without_fillers(list)
  return words.without(list, FILLERS)
end

--- The numbers in "6 8", "six and eight" or "the 6, 8"; nil if there is any other word.
---@param list craps.cli.Word[]
---@return string[]?
function words.numbers(list)
  local numbers = {}
  for _, word in ipairs(words.without_fillers(list)) do
    if NUMBERS[word.text] or word.is_number and not word.is_money then
      numbers[#numbers + 1] = tostring(NUMBERS[word.text] or word.text)
    elseif word.text ~= "and" then
      return nil
    end
  end
  return numbers
end

--- The ways to take an amount out of the words, likeliest first: "come 6" is $6 on the come, but
--- "place 6" has no amount.
---@param list craps.cli.Word[]
---@return { name: craps.cli.Word[], amount: craps.cli.Word? }[]
function words.readings(list)
  local function without(at)
    local name = words.slice(list, 1)
    return { amount = table.remove(name, at), name = name }
  end
  local last = #list
  while last > 0 and FILLERS[list[last].text] do
    last = last - 1
  end
  for at, word in ipairs(list) do
    if word.is_money then
      return { without(at) }
    end
  end
  local readings = { { name = list } }
  if last > 1 and list[last].is_number and list[last - 1].text ~= "and" then
    table.insert(readings, list[last].is_glued and 2 or 1, without(last))
  end
  readings[#readings + 1] = last > 1 and list[1].is_number and without(1) or nil
  return readings
end

return words
