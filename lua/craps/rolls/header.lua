-- Recognises a header, and says which of its columns hold the rolls.
local cells = require "craps.rolls.cells"

local header = {}

---@class craps.rolls.Header
---@field delimiter string "\n" where there is one column, so that a whole line is its cell
---@field names string[] in lower case, without spaces or punctuation
---@field die integer[] the columns with one face each, first die first
---@field dice integer[] with both faces
---@field total integer[]
---@field vague integer[] such as "roll": the total, the faces, or only the row's number
---@field hard integer[] saying whether a total was hard
---@field count integer[] such as "frequency": perhaps the file is a tally
---@field rolls integer[] all those that are read for rolls
---@field is_firm boolean false if it has only names that a title might have too

local ROLE, DIE_ORDER = {}, {}

---@param role string
---@param names string
local function define(role, names)
  for name in names:gmatch "%S+" do
    ROLE[name] = role
  end
end

---@param order integer
---@param suffixes string as in "die 1"
---@param adjectives string as in "first die"
local function define_die(order, suffixes, adjectives)
  local names = suffixes:gsub("%S+", "die%0 dice%0 d%0 face%0 roll%0 dieno%0 diceno%0")
    .. " "
    .. adjectives:gsub("%S+", "%0 %0die %0dice %0face die%0 dice%0")
  for name in names:gmatch "%S+" do
    ROLE[name], DIE_ORDER[name] = "die", order
  end
end

define_die(1, "1 one", "a first 1st left")
define_die(2, "2 two", "b second 2nd right")
define_die(3, "3 three", "third 3rd")
define_die(0, "", "red white blue green black yellow")
define("die", "die face")
define("dice", "dice faces pair dicefaces dicevalues dicepair")
define("total", "total totals sum sums tot sumofdice totalofdice dicetotal dicesum rolltotal")
define("total", "rollsum totalroll totalrolled")
define("vague", "roll rolls throw throws rolled result results outcome value number numbers score")
define("vague", "diceroll dicerolls rollresult rollvalue numberrolled")
define("hard", "hard hardway ishard hardeasy easyhard hardoreasy")
define("count", "count frequency freq times occurrences tally")
define("other", "n no id index rollno throwno shooter time date point note notes comment")

--- A column's name without case, punctuation, a remark in brackets or a comment.
---@param cell string
---@return string
function header.name(cell)
  local name = cell:lower():gsub("%s#%s?%a.*", ""):gsub("(%w%s?)%([^()][^()]+%)", "%1")
  return (name:gsub("#", "no"):gsub("[^%w\128-\255]", ""))
end

--- The cells of a line, and the roles of their names; nil if one is a number, as in a row of data.
---@param line string
---@param delimiter string
---@return craps.rolls.Header?
local function name_columns(line, delimiter)
  local found = { delimiter = delimiter, names = {} }
  found.die, found.dice, found.total, found.vague, found.hard, found.count = {}, {}, {}, {}, {}, {}
  local width = 0
  for column, cell in ipairs(cells.split(line, delimiter) or {}) do
    local name = header.name(cell)
    if name:find "^%d%d?$" then
      return nil
    elseif found[ROLE[name]] then
      table.insert(found[ROLE[name]], column)
    end
    found.names[column], width = name, name ~= "" and column or width
  end
  found.names = table.move(found.names, 1, width, 1, {})
  return found
end

--- Fills in `rolls` and `is_firm`, and says whether any column could hold a roll.
---@param found craps.rolls.Header
---@return boolean
local function choose_columns(found)
  local die, names = found.die, found.names
  if #die == 2 and (DIE_ORDER[names[die[1]]] or 0) == 2 then
    die[1], die[2] = die[2], die[1]
  elseif #die == 1 and not (names[die[1]]:find "di[ec]" or names[die[1]]:find "%d$") then
    -- Alone, "first" or "white" is only a word.
    die[1] = nil
  end
  local rolls = {}
  for _, columns in ipairs { die, #die == 0 and found.dice or {}, found.total } do
    table.move(columns, 1, #columns, #rolls + 1, rolls)
  end
  found.is_firm = #die >= 2 or (#found.total > 0 and #names > 1)
  found.rolls = #rolls > 0 and rolls or found.vague
  return #found.rolls > 0
end

--- Spaces also separate the words of a title, so they need two dice, or no unknown name.
---@param found craps.rolls.Header
---@return boolean
local function is_more_than_words(found)
  for _, name in ipairs(found.names) do
    if not ROLE[name] then
      return #found.die == 2 and DIE_ORDER[found.names[found.die[1]]] == 1
    end
  end
  return #found.die + #found.total > 0 or ROLE[found.names[1]] == "other"
end

--- The header that a line is, if it is one.
---@param line string
---@return craps.rolls.Header?
function header.read(line)
  local best
  for _, delimiter in ipairs { "\t", ";", ",", "|" } do
    local found = line:find(delimiter, 1, true) and name_columns(line, delimiter)
    if found and #found.names > 1 and choose_columns(found) then
      best = best and #best.rolls >= #found.rolls and best or found
    end
  end
  if best then
    return best
  end
  local spaced = name_columns(line:gsub("(%a) ([12#])%f[%s\0]", "%1%2"), " ")
  spaced = spaced and choose_columns(spaced) and is_more_than_words(spaced) and spaced or nil
  -- "Dice total" is one name, but "Roll # Total" is not "Roll" and a comment.
  local whole = not (spaced and line:find("#", 1, true)) and name_columns(line, "\n")
  return whole and choose_columns(whole) and whole or spaced
end

--- How many of the roll columns hold something like a roll in this line.
---@param found craps.rolls.Header
---@param line string
---@return integer
function header.count_filled(found, line)
  local row, filled = cells.split(line:gsub('"', ""), found.delimiter) or {}, 0
  for _, column in ipairs(found.rolls) do
    local cell = row[column] or ""
    if cell:find "^%W*%d%d?%f[%D]" and not cell:find "%a%a%a" and not cell:find "%d%d%d%d" then
      filled = filled + 1
    end
  end
  return filled
end

return header
