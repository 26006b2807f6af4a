-- Tells a title, which may be skipped, from a line of mistyped rolls, which may not.
local titles = {}

local ROLL_WORDS = [[two three four five six seven eight nine ten eleven twelve
  one ace aces deuce yo snake eyes boxcars midnight hard easy out t e b]]

local ERASE_ROLL_WORD = {}
for word in ROLL_WORDS:gmatch "%a+" do
  ERASE_ROLL_WORD[word] = ""
end

---@param line string
---@return string rest in lower case
---@return boolean had_any
local function without_roll_words(line)
  local rest = line:lower():gsub("%a+", ERASE_ROLL_WORD)
  return rest, #rest < #line
end

--- Removes 2024-03-11, 12/03/24, 2024 and 21:30, but not 7-4-11, which may be three totals.
---@param line string
---@return string
local function without_dates(line)
  local rest = line:gsub("%f[%d][12][09]%d%d[/.-]%d%d?[/.-]%d%d?", " ")
  rest = rest:gsub("%f[%d]%d%d?([/.-])%d%d?%1(%d%d+)", function(_, year)
    return tonumber(year) > 12 and " " or nil
  end)
  return (rest:gsub("%f[%d][12][09]%d%d%f[%D]", " "):gsub("%f[%d]%d%d?:%d%d[:%d]*", " "))
end

--- Whether a line may be skipped when a header follows it, as "Table 3, 12 March 2024" may.
---@param line string
---@return boolean
function titles.fits_above_header(line)
  local rest, names_a_roll = without_roll_words(without_dates(line))
  if not names_a_roll and not rest:find "%d" then
    return true
  end
  local starts_as_rolls = rest:find "^%W*%d%d?%W+%d" or rest:find '^%W*%d%d?"?%s*[,;|\t]'
  local has_three_numbers = rest:find "%f[%w]%d%d?%W+%d%d?%W+%d%d?%f[%W]"
  local has_a_word = rest:find "%a%a%a"
  return has_a_word ~= nil and not starts_as_rolls and not has_three_numbers
end

--- Whether a line may be skipped with no header to vouch for it: only if it is plainly words.
--- Words in cells are not: they are a header whose names mean nothing here.
---@param line string
---@return boolean
function titles.fits_alone(line)
  local _, names_a_roll = without_roll_words(line)
  local is_prose = line:find "%a%l%l" or line:find "%a%a%a %a"
  local has_cells = line:find '[%w"][,;|\t][%w"]'
  return is_prose ~= nil and not (names_a_roll or has_cells or line:find "%d")
end

return titles
