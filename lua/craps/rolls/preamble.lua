-- Finds where the rolls begin, past any titles, comments and header. A line is skipped as a title
-- only if it can be neither mistyped rolls nor a header whose names are unknown.
local check = require "craps.base.check"
local header = require "craps.rolls.header"
local roll = require "craps.rolls.roll"
local rows = require "craps.rolls.rows"
local text = require "craps.rolls.text"
local transcript = require "craps.rolls.transcript"
local words = require "craps.rolls.words"

-- Bounds on the search, which costs much more for each line than reading does.
local MAX_LINES, MAX_LINE_LENGTH = 100, 16384

local CELL = '[^%s,;|"]+'
local ROLL_WORDS = text.word_set [[two three four five six seven eight nine ten eleven twelve one
  ace aces deuce yo snake eyes boxcars midnight hard easy out t e b]]
-- Words that a title has and a row of headings has not.
local TITLE_WORDS = text.word_set [[the my our some these from at on in with for by and last night
  evening morning afternoon weekend trip log craps casino vegas]]

local UNKNOWN = "no column in %s is named die1 and die2, dice, total or roll: "
  .. "name the rolls with the option {columns}, or start a title with #"
local DOUBTFUL = "%s could be a title or rolls: start it with # if it is a title"

---@alias craps.rolls.Line { number: integer, text: string, stop: integer }

---@param line craps.rolls.Line
---@param cause string
local function refuse(line, cause)
  roll.refuse(line.number, cause, check.show(line.text))
end

---@param line string
---@param set table<string, string>
---@return boolean
local function has_word(line, set)
  return #line:lower():gsub("%a+", set) < #line
end

---@param line string
---@param pattern string
---@return integer
local function count(line, pattern)
  return select(2, line:gsub(pattern, ""))
end

--- Whether a line may be skipped when a header follows it, as "Table 3, 12 March 2024" may.
---@param line string
---@return boolean
local function fits_above_header(line)
  -- These remove 2024-03-11, 12/03/24, 2024 and 21:30, but not 7-4-11, which may be three totals.
  local dateless = line:gsub("%f[%d][12][09]%d%d[/.-]%d%d?[/.-]%d%d?", " ")
  dateless = dateless:gsub("%f[%d]%d%d?([/.-])%d%d?%1(%d%d+)", function(_, year)
    return tonumber(year) > 12 and " "
  end)
  dateless = dateless:gsub("%f[%d][12][09]%d%d%f[%D]", " "):gsub("%f[%d]%d%d?:%d%d[:%d]*", " ")
  local rest = dateless:lower():gsub("%a+", ROLL_WORDS)
  local has_rolls = rest:find "^%W*%d%d?%W+%d"
    or rest:find '^%W*%d%d?"?%s*[,;|\t]'
    or rest:find "%f[%w]%d%d?%W+%d%d?%W+%d%d?%f[%W]"
  return #rest == #dateless and not rest:find "%d" or rest:find "%a%a%a" ~= nil and not has_rolls
end

--- Whether a line may be skipped with no header to vouch for it: only if it is plainly words.
---@param line string
---@return boolean
local function is_prose(line)
  local has_cells = line:find '[%w"][,;|\t][%w"]'
  return (line:find "%a%l%l" or line:find "%a%a%a %a") ~= nil
    and not (has_word(line, ROLL_WORDS) or has_cells or line:find "%d")
end

--- What the lines from `top[first]` on are like.
---@param top craps.rolls.Line[]
---@param first integer
---@return string[] lines without their comments
---@return boolean are_rolls surely: joined faces, a list, or faces and their sum
---@return boolean are_numbered the first column goes as games or seats do, and dice seldom
local function look_below(top, first)
  local lines, are_rolls, are_numbered, previous = {}, true, top[first + 2] ~= nil, nil
  for i = first, #top do
    local line = top[i].text:gsub("%s*#.*", "")
    local a, b, sum = line:match "^%W*([1-6])%W+([1-6])%W+(%d%d?)%W*$"
    local is_joined = line:find "[-+/(]" and not line:gsub("%d ?[-+/,] ?%d", ""):find "%d"
    local is_roll = is_joined and not line:find "^%W*%d+[,;|\t].*[-+/]"
      or line:find "%d[.):] "
      or a and a + b == tonumber(sum)
    local number = tonumber(line:match "%d+" or "") or math.huge
    are_rolls = are_rolls and is_roll and true or false
    are_numbered = are_numbered and number >= (previous or 0) and number <= (previous or 1) + 1
    previous = number
    lines[#lines + 1] = line
  end
  return lines, are_rolls, are_numbered
end

--- Whether words may name the columns of the lines from `top[first]` on, rather than be a title.
---@param title string
---@param top craps.rolls.Line[]
---@param first integer
---@return any
local function heads_columns(title, top, first)
  local lines, are_rolls, are_numbered = look_below(top, first)
  local row, gap = lines[1], title:match "%s*[,;|\t]%s*"
  if are_rolls or not title:find "%S%s+%S" then
    return not title:find "%a %a" and row:find "^%D*%d%d?%D*$"
  end
  local delimiter = title:match "[,;|\t]"
  local is_delimited = delimiter and row:find(delimiter, 1, true)
  local cell = is_delimited and ("[^ %s][^%s]*"):format(delimiter, delimiter) or CELL
  local width, names, even = count(row, cell), count(title, cell), 0
  for _, line in ipairs(lines) do
    even = even + (count(line, cell) == width and 1 or 0)
  end
  -- A name for each of three columns is enough, or a cell for each of two that is spaced as theirs
  -- are. Otherwise there must be a sign that these words are headings.
  local role, are_faces = header.role(title:match(CELL)), not table.concat(lines):find "[07-9]"
  local is_worded = has_word(title, TITLE_WORDS) or has_word(title, header.DAYS)
  local is_title = is_worded and (not is_delimited or width == 2) or not gap and row:find "[,;]"
  local has_shape = (gap or lines[2]) and (width > 2 or not are_faces) or gap and row:find(gap)
  local has_sign = role == "other" or title:find "_" or title:find "%l%l%u"
  local is_money = (role ~= "unknown" or gap) and header.role(title) == "money"
  local is_aligned = width > 2 and (is_delimited or count(title, "%S%s%s+%f[%S]") == width - 1)
  if names < width or 2 * even <= #lines and not is_aligned then
    return false
  end
  return is_aligned
    or (not is_title or are_numbered) and (names == width and has_shape or is_money)
    or has_sign and (not is_worded or are_numbered)
end

--- Stops if the line where the rolls should begin is headings, such as "x,y" or "v1 v2".
---@param line craps.rolls.Line?
local function refuse_headings(line)
  local written = line and line.text:gsub("#", "no") or ""
  local has_number = written:gsub("([%a\128-\255]) ?[12]%f[%W]", "%1"):find "%f[%w]%d"
  local has_cells = count(written, CELL) > 1 or written:find "[\128-\255]"
  if line and has_cells and not has_number and not roll.attempt(words.split, written, 1) then
    refuse(line, UNKNOWN)
  end
end

--- Where columns are given by number alone, the last of the top lines shows the delimiter. The
--- header, if any, is the first line that is as wide as that one and has no roll.
---@param top craps.rolls.Line[]
---@param wanted integer[]
---@return integer index of the header, or of the line above the rolls
---@return craps.rolls.Header
local function find_by_numbers(top, wanted)
  local last, most, bare, width = top[#top], -1, nil, 0
  for delimiter in ("\t;,| "):gmatch "." do
    local found = assert(header.choose(header.new("", delimiter), wanted))
    local filled = rows.count_filled(last.text, found)
    if filled > most and (delimiter == " " or last.text:find(delimiter, 1, true)) then
      most, bare = filled, found
      width = header.new(last.text, delimiter).width
    end
  end
  assert(bare, "spaces are always tried")
  if bare.last > width and most < 1 then
    roll.refuse(last.number, "{columns} asks for column %d, but this row has %d", bare.last, width)
  end
  bare.width = math.max(width, bare.last)
  for i, line in ipairs(top) do
    local found = header.new(line.text, bare.delimiter)
    local has_number = table.concat(found.names, ","):find "%f[^,\0]%d+%f[,\0]"
    if rows.count_filled(line.text, bare) > 0 or found.width >= width and has_number then
      return i - 1, bare
    elseif found.width >= width then
      return i, assert(header.choose(found, wanted))
    elseif not fits_above_header(line.text) then
      refuse(line, DOUBTFUL)
    end
  end
  return #top, bare
end

--- A title such as "Dice rolls" can pass for a header, so a later one takes its place.
---@param top craps.rolls.Line[]
---@param wanted? (string|integer)[]
---@return integer? index of the header, or of the line above a transcript
---@return craps.rolls.Header?
local function find_by_names(top, wanted)
  local index, found
  for i, line in ipairs(top) do
    local this = not (found and #found.die >= 2)
      and header.read(line.text, wanted, count(top[math.min(i + 1, #top)].text, CELL))
    if this then
      index, found = i, this
    elseif found and (found.is_firm or rows.count_filled(line.text, found) > 0) then
      break
    elseif not wanted and transcript.owns(line.text) then
      return i - 1
    elseif not wanted and not fits_above_header(line.text) then
      break
    end
  end
  if wanted and not found then
    local line = top[math.max(1, (find_by_numbers(top, { 1 })))]
    local delimiter = line.text:match "[\t;,|]" or " "
    local _, lacking = header.choose(header.new(line.text, delimiter), wanted)
    local cause = "{columns} names %s, which is not among the headings %s"
    roll.refuse(nil, cause, check.show(lacking), check.show(line.text))
  end
  return index, found
end

--- The last line above the rolls, and what is above them: a header, or a transcript's own words.
---@param body string
---@param wanted? (string|integer)[] the option `columns`
---@return craps.rolls.Line
---@return craps.rolls.Header|"transcript"|nil
return function(body, wanted)
  local top, comment = { [0] = { number = 0, stop = 0 } }, ""
  for number, line, start in text.lines(body, 1) do
    local head = line:sub(1, MAX_LINE_LENGTH)
    -- "#,die1,die2" is no comment: its first column is the row's number.
    local is_numbered = head:find '^[| "]*#"? ?[,;|\t].*%a'
      and not (head .. ","):find "[,;|\t] *%d+ *[,;|\t]"
    if is_numbered and (not top[1] or header.read(head, wanted)) or not text.is_blank(line) then
      top[#top + 1] = { number = number, text = head, stop = start + #line }
    end
    comment = top[1] and comment or head:match "^#(.*)" or ""
    if #top == MAX_LINES or top[1] and #head < #line then
      break
    end
  end
  wanted = top[1] and wanted or nil
  local are_numbers = wanted and math.type(wanted[1]) and math.type(wanted[#wanted])
  local index, found = (are_numbers and find_by_numbers or find_by_names)(top, wanted)
  if index then
    for i = 1, found and index - 1 or index do
      local has_rolls = found and rows.count_filled(top[i].text, found) >= math.min(2, #found.rolls)
      if has_rolls or not found and top[i].text:find "%d%s*[+=]%s*%d" then
        refuse(top[i], DOUBTFUL)
      end
    end
    refuse_headings(found and found.width == 1 and not wanted and top[index + 1] or nil)
    return top[index], found or "transcript"
  end
  -- NumPy writes its header as a comment, and other columns must not be taken for dice.
  found = top[1] and header.read(comment)
  local has_dice = found and found.die[2] and found.delimiter ~= " "
  if
    found
    and found.is_firm
    and (has_dice or not table.concat(found.roles):find "unknown")
    and found.width > #found.rolls
    and found.width == count(top[1].text, CELL)
    and rows.count_filled(top[1].text, found) == #found.rolls
  then
    return top[0], found
  end
  local first = 1
  while top[first + 1] and is_prose(top[first].text) do
    first = first + 1
  end
  refuse_headings(top[first])
  for i = first - 1, 1, -1 do
    if
      (i == first - 1 or top[i].text:find "%S%s+%S") and heads_columns(top[i].text, top, first)
    then
      refuse(top[i], UNKNOWN)
    end
  end
  return top[first - 1]
end
