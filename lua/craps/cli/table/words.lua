-- Splits what a player typed into words and numbers, whatever its case, spacing and apostrophes.
local check = require "craps.check"
local money = require "craps.money"

local words = {}

---@class craps.cli.Word
---@field text string in lower case; a number without its $ and commas
---@field is_number? boolean
---@field is_money? boolean it had a $, so it is no number on the layout
---@field is_glued? boolean no space came between it and the word before

--- A slip of the player's. It is told to them, and the game goes on.
---@param format string
---@param ... any
---@return any never
function words.mistake(format, ...)
  error(format:format(...), 0)
end

---@param line string
---@return string
local function plain(line)
  local text = line:lower():gsub("['`]", ""):gsub("\u{2019}", ""):gsub("\u{A0}", " ")
  text = text:gsub("(%d),(%d%d%d)%f[%D]", "%1\0%2"):gsub("(%d),(%d%d%d)%f[%D]", "%1\0%2")
  text = text:gsub("\0", ""):gsub("[,&]", " and "):gsub("%$%s+%f[%d]", " $")
  return (text:gsub("(%d)[-+]%f[%d]", "%1 "):gsub("(%w)%-%f[%w]", "%1_"))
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
---@param separator string
---@return string
function words.join(list, separator)
  local texts = {}
  for i, word in ipairs(list) do
    texts[i] = word.text
  end
  return table.concat(texts, separator)
end

--- The number in "6", "the 6" or "on the 6".
---@param text string joined words
---@return string?
function words.lone_number(text)
  return text:gsub("^on ", ""):gsub("^the ", ""):match "^%d+$"
end

---@param word craps.cli.Word a number
---@return number
function words.amount(word)
  local amount = tonumber(word.text) or 0
  if word.text:find "^%-" then
    words.mistake("An amount cannot be negative. To take a bet back, type 'down' and its name.")
  elseif amount > money.BET_LIMIT then
    words.mistake("%s is more than any table takes.", check.show(word.text))
  elseif word.text:find "%.%d%d%d-[1-9]" then
    words.mistake("%s is not a whole number of cents.", check.show(word.text))
  end
  return amount
end

return words
