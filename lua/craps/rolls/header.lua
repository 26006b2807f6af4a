-- Recognises a header, and says which of its columns hold the rolls.
local check = require "craps.base.check"
local data = require "craps.base.data"
local roll = require "craps.rolls.roll"
local rows = require "craps.rolls.rows"
local text = require "craps.rolls.text"

local header = {}

---@class craps.rolls.Header
---@field line string
---@field delimiter string "\n" where there is one column, so that a whole line is its cell
---@field headings string[] as written
---@field names string[] in lower case, without spaces or punctuation
---@field roles string[] one of the lists below, or "money", "count", "share", "other" or "unknown"
---@field width integer
---@field die integer[] the columns with one face each, first die first
---@field dice integer[] with both faces
---@field total integer[]
---@field roll integer[] the total, the faces, or only the row's number
---@field vague integer[] such as "result": those, or anything else
---@field hard integer[] saying whether a total was hard
---@field rolls integer[] those that are sure to be read
---@field last integer past this column, "#" starts a comment
---@field is_firm boolean false if it has only names that a title might have too
---@field is_chosen? boolean the caller named its columns

--- No column is named so: "Totals, Friday" is a title.
header.DAYS = text.word_set [[today tonight yesterday monday tuesday wednesday thursday friday
  saturday sunday]]

local ROLE, DIE_ORDER = {}, {}
for role, names in pairs {
  die = "die face",
  dice = "dice faces pair dicefaces dicevalues dicepair bothdice",
  total = [[total totals sum sums tot sumofdice totalofdice dicetotal dicesum rolltotal rollsum
    totalroll totalrolled sumdice totaldice throwtotal sumoffaces sumofthedice sumoftwodice]],
  roll = [[roll rolls throw throws rolled thrown toss diceroll dicerolls dicerolled rollresult
    rollvalue numberrolled diceresult]],
  vague = "result results outcome value number numbers score",
  hard = "hard hardway ishard hardeasy easyhard hardoreasy",
  count = "count frequency freq times occurrences tally",
  share = "counts observed expected actual seen hits percent percentage probability ways",
  money = [[usd dollars bet bets wager stake bankroll balance amount cash money chips profit payout
    net win wins won winnings odds]],
  other = [[n no nr id index rollno throwno shooter time date point note notes comment game seat
    player trial round hand turn]],
} do
  for name in names:gmatch "%S+" do
    ROLE[name] = role
  end
end

-- What follows a die's name, as in "die 1", and what may also go before it, as in "first die".
for order, words in pairs {
  [0] = { "0", "" },
  [1] = { "1 one", "a first 1st left" },
  [2] = { "2 two", "b second 2nd right" },
  [3] = { "3 three", "third 3rd" },
  [false] = { "", "red white blue green black yellow" },
} do
  local numbered = [[die%0 dice%0 d%0 face%0 roll%0 throw%0 cube%0 dieno%0 diceno%0 die%0value
    dice%0value die%0roll dice%0roll die%0result dice%0result]]
  local described = "%0 %0die %0dice %0face %0roll %0throw die%0 dice%0 face%0"
  local names = words[1]:gsub("%S+", numbered) .. " " .. words[2]:gsub("%S+", described)
  for name in names:gmatch "%S+" do
    ROLE[name], DIE_ORDER[name] = "die", order
  end
end

--- A heading's role, and its name without case, punctuation, a remark in brackets or a comment.
--- One word is enough to show money or a share, as in "Total ($)" or "Times seen".
---@param heading string
---@return string role
---@return string name
function header.role(heading)
  local lower = heading:lower():gsub("%s#%s?%a.*", "")
  local name = lower:gsub("(%w%s?)%([^()][^()]+%)", "%1"):gsub("#", "no"):gsub("[^%w\128-\255]", "")
  local inner = lower:match "%.(d%a*)_?[12]$" -- a field within a field, as in roll.die1
  name = inner and ROLE[inner .. "1"] and inner .. lower:sub(-1) or name
  local role = ROLE[name]
  for word in lower:gsub("%$", " usd "):gsub("€", " usd "):gsub("£", " usd "):gmatch "%a+" do
    local is_share = ROLE[word] == "count" or ROLE[word] == "share"
    role = ROLE[word] == "money" and "money" or role or is_share and "share" or nil
  end
  return role or "unknown", name
end

--- The cells of a line as a header. "Die 1" is one heading even where spaces part the columns.
---@param line string
---@param delimiter string
---@return craps.rolls.Header
function header.new(line, delimiter)
  ---@type table<string, any>
  local found = { line = line, delimiter = delimiter, headings = {}, names = {}, roles = {} }
  found.width = 0
  for role in ("die dice total roll vague hard"):gmatch "%a+" do
    found[role] = {}
  end
  local joined = delimiter == " " and line:gsub("(%a) ([12#])%f[%s\0]", "%1%2") or line
  for column, cell in ipairs(rows.split(joined, delimiter) or {}) do
    local role, name = header.role(cell)
    found.headings[column] = text.trim(cell)
    found.roles[column], found.names[column] = role, name
    found.width = name ~= "" and column or found.width
    table.insert(found[role] or {}, column)
  end
  return found
end

--- The header, with the columns that its names choose; nil if none, or if it is a row of numbers.
---@param found craps.rolls.Header
---@return craps.rolls.Header?
local function choose_by_names(found)
  local die, names = found.die, found.names
  for i = #die ~= 2 and #die or 0, 1, -1 do -- "First roll" is a die only as one of two
    if names[die[i]]:find "roll$" or names[die[i]]:find "throw" then
      table.remove(die, i)
    end
  end
  if #die == 2 and (DIE_ORDER[names[die[1]]] or 0) > (DIE_ORDER[names[die[2]]] or 1) then
    die[1], die[2] = die[2], die[1]
  elseif #die == 1 and not (names[die[1]]:find "di[ec]" or names[die[1]]:find "[1-3]$") then
    die[1] = nil -- alone, "first" or "white" is only a word
  end
  local sure = data.concat(#die > 0 and die or found.dice, found.total)
  found.rolls = #sure > 0 and sure or data.concat(found.roll, found.vague)
  found.last = math.max(0, table.unpack(data.concat(found.rolls, found.roll, found.hard)))
  found.is_firm = #die >= 2 or (#found.total > 0 and found.width > 1)
  -- Spaces also separate the words of a title, so they need two dice, or no unknown name.
  local is_title = found.delimiter == " "
    and not (#die == 2 and DIE_ORDER[names[die[1]]] == 1)
    and (
      table.concat(found.roles, " ", 1, found.width):find "unknown"
      or #die + #found.total == 0 and found.roles[1] ~= "other"
    )
  for _, name in ipairs(#die < 2 and names or {}) do
    is_title = is_title or header.DAYS[name] ~= nil
  end
  local has_number = table.concat(names, ","):find "%f[^,\0]%d%d?%f[,\0]"
  return found.rolls[1] and not (is_title or has_number) and found or nil
end

--- The header, with the columns that the caller chose; or nil and a heading that it lacks. A
--- heading is sought as it is written, and then in any case and punctuation.
---@param found craps.rolls.Header
---@param wanted (string|integer)[]
---@return craps.rolls.Header?
---@return string? lacking
function header.choose(found, wanted)
  local chosen = {}
  for i, want in ipairs(wanted) do
    local exact, loose = {}, {}
    if type(want) == "string" then
      local _, name = header.role(want)
      for column, heading in ipairs(found.headings) do
        exact[#exact + 1] = heading == text.trim(want) and column or nil
        loose[#loose + 1] = name ~= "" and found.names[column] == name and column or nil
      end
    end
    chosen[i] = exact[1] or loose[1] or want
    if (exact[1] and exact or loose)[2] then
      roll.refuse(nil, "two columns are named %s: give {columns} by number", check.show(want))
    elseif type(chosen[i]) == "string" then
      return nil, chosen[i]
    end
  end
  if chosen[1] == chosen[2] then
    roll.refuse(nil, "{columns} names column %d twice", chosen[1])
  end
  found.rolls = chosen
  found.die = chosen[2] and chosen or {}
  found.last = math.max(table.unpack(chosen))
  found.width = math.max(found.width, found.last)
  found.is_chosen = true
  found.is_firm = chosen[2] ~= nil
  return found
end

--- The header that a line is, if it has the `wanted` headings or else known ones.
---@param line string
---@param wanted? (string|integer)[]
---@param width? integer how many words the next line has
---@return craps.rolls.Header?
function header.read(line, wanted, width)
  local function choose(delimiter)
    local found = header.new(line, delimiter)
    return wanted and header.choose(found, wanted) or not wanted and choose_by_names(found) or nil
  end
  local best
  for delimiter in ("\t;,|"):gmatch "." do
    local found = line:find(delimiter, 1, true) and choose(delimiter)
    if found and found.width > 1 and not (best and #best.rolls >= #found.rolls) then
      best = found
    end
  end
  local spaced = not best and choose " "
  -- "Roll total" is one name, unless it is over two numbers. "Roll # Total" has no comment.
  local is_two = spaced and width == 2 and spaced.roll[1] == 1 and spaced.names[2] == "total"
  local is_one_name = not (best or is_two or spaced and line:find("#", 1, true))
  return is_one_name and choose "\n" or best or spaced or nil
end

return header
