-- The words of a saved table, written and read. docs/games.md has the format.
local data = require "craps.base.data"

local words = { TITLE = "craps table", VERSION = 1 }

--- Text in quotes, in which a quote, a backslash or a control character is \ and three digits.
---@param text string
---@return string
local function quoted(text)
  local escaped = text:gsub('[\0-\31\127"\\]', function(character)
    return ("\\%03d"):format(character:byte())
  end)
  return '"' .. escaped .. '"'
end

--- A string is quoted unless it is a plain name, which no number or boolean can be taken for.
---@param value string|number|boolean
---@return string
function words.write(value)
  if math.type(value) == "float" then
    local short = ("%.15g"):format(value):gsub("[^%w+-]+", ".") -- whatever the locale's point
    local text = tonumber(short) == value and short or data.canonical(value)
    return text:find "[.e]" and text or text .. ".0"
  elseif type(value) ~= "string" then
    return data.canonical(value)
  end
  local is_plain = value:find "^[a-z][a-z0-9_]*$" and value ~= "true" and value ~= "false"
  return is_plain and value or quoted(value)
end

--- The value that a word stands for; nil if it is none.
---@param word string?
---@return string|number|boolean|nil
function words.read(word)
  if not word then
    return nil
  elseif word == "true" or word == "false" then
    return word == "true"
  elseif word:find "^[-0-9][-+.0-9e]*$" then
    return tonumber(word)
  end
  local inside = word:match '^"([^"]*)"$'
  if not inside then
    return word:match "^[a-z][a-z0-9_]*$"
  elseif inside:gsub("\\[01][0-9][0-9]", ""):find "\\" then
    return nil
  end
  return (inside:gsub("\\(...)", string.char))
end

--- Exact for any amount, as a float is not.
---@param cents integer
---@return string
function words.write_money(cents)
  local size = math.abs(cents)
  local fraction = size % 100 == 0 and "" or (".%02d"):format(size % 100)
  return ("%s%d%s"):format(cents < 0 and "-" or "", size // 100, fraction)
end

--- In cents; nil if the word is no amount, or too large for an integer.
---@param word string?
---@return integer?
function words.read_money(word)
  local sign, whole, fraction = (word or ""):match "^(%-?)([0-9]+)(.*)$"
  if not sign or not (fraction == "" or fraction:find "^%.[0-9][0-9]?$") then
    return nil
  end
  local cents = tonumber(sign .. whole .. (fraction:sub(2) .. "00"):sub(1, 2))
  return math.type(cents) == "integer" and cents or nil --[[@as integer?]]
end

--- The words of a line, quotes included; nil if a quote is not closed.
---@param line string
---@return string[]?
function words.split(line)
  local found, at = {}, line:find "[^ \t]"
  while at do
    local word = line:match('^"[^"]*"', at) or line:match('^[^ \t"]+', at)
    if not word then
      return nil
    end
    found[#found + 1] = word
    at = line:find("[^ \t]", at + #word)
  end
  return found
end

return words
