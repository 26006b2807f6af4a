-- The rows of a table: cut into cells with the quoting of CSV, and without those that say nothing.
local check = require "craps.base.check"
local roll = require "craps.rolls.roll"
local text = require "craps.rolls.text"

local rows = {}

local find, match, sub = string.find, string.match, string.sub
local MOST_CAPTURES = 32 -- in one of Lua's patterns

--- The cells of a row, untrimmed, or nil if a quote is never closed.
---@param line string
---@param delimiter string one character; a space stands for any run of spaces and tabs
---@param continue? fun(): integer?, string gives the next line, for a quoted cell that spans lines
---@return string[]?
function rows.split(line, delimiter, continue)
  line = delimiter == " " and text.trim((line:gsub("\t", " "))) or line
  local row, start, has_quotes = {}, 1, delimiter ~= "\n" and find(line, '"', 1, true)
  repeat
    start = delimiter == " " and match(line, "^ *()", start) or start
    local inside = has_quotes and match(line, '^ *"()', start)
    local parts = inside and {}
    while inside do
      local part, quote, doubled, after = match(line, '^([^"]*)("?)("?)()', inside)
      parts[#parts + 1] = quote == "" and part .. "\n" or part .. doubled
      start, inside = after, doubled ~= "" and after
      if quote == "" then
        line, inside = continue and select(2, continue()) or "", 1
        if line == "" then
          return nil
        end
      end
    end
    local stop = find(line, delimiter, start, true)
    local rest = sub(line, start, (stop or 0) - 1)
    row[#row + 1] = parts and table.concat(parts) .. rest or rest
    start = (stop or 0) + 1
  until not stop
  return row
end

--- A cell without what spreadsheets add to a number: spaces, '3, ="3", 03, 3.0 and 3,0.
---@param cell string?
---@return string
function rows.tidy(cell)
  local bare = text.trim(cell or "")
  bare = bare:match "^'([^']*)'?$" or bare:match '^="(.*)"$' or bare:match "^(%d+),0+$" or bare
  bare = text.plain_numbers(bare)
  return bare:match "^0(%d)$" or bare
end

--- How many of a header's columns of rolls hold something like one in a line, and the line's cells.
---@param line string
---@param header craps.rolls.Header
---@return integer
---@return string[]
function rows.count_filled(line, header)
  local filled, row = 0, rows.split(line, header.delimiter) or {}
  for _, column in ipairs(header.rolls) do
    local cell = rows.tidy(row[column]):lower():gsub("hard", ""):gsub("easy", ""):gsub("out", "")
    if cell:find "^[^%w#]*[he]?%d" and not cell:find "%a%a" and not cell:find "[12][09]%d%d" then
      filled = filled + 1
    end
  end
  return filled, row
end

--- Cuts a comment off the end of a row, checks the rest, and says whether it could hold a roll.
--- Words to the right of empty rolls are a note in the margin.
---@param number integer
---@param row string[]
---@param header craps.rolls.Header
---@return boolean
local function has_content(number, row, header)
  local found = false
  for column, cell in ipairs(row) do
    -- A cell that spans lines must be a note, and not rows caught between two stray quotes.
    if find(cell, "\n", 1, true) then
      for part in cell:gmatch("[^\n" .. header.delimiter .. "]+") do
        if part:find "%d" and not part:find "%a%a%a%a%a" and not part:find "%a %a" then
          roll.refuse(number, "a quote is opened and not closed")
        end
      end
    end
    local mark = column >= header.last and find(cell, "#", 1, true)
    if mark and text.starts_comment(cell, mark) and not (column == 1 and mark == 1) then
      cell = sub(cell, 1, mark - 1)
      row[column] = cell
      table.move({}, 1, #row - column, column + 1, row)
    end
    if column > header.width and find(cell, "%d") then
      local cause = "%s is past the last of the header's %d columns"
      roll.refuse(number, cause, check.show(text.trim(cell)), header.width)
    end
    found = found or find(cell, column <= header.last and "%S" or "%d") ~= nil
  end
  return found
end

--- Iterates over line numbers and rows of untrimmed cells. A line that starts as a comment does,
--- but has the cells of a row, is one unless the mark is its very first character.
---@param body string
---@param first integer the number of its first line
---@param header craps.rolls.Header
---@param on_comment? fun(line: integer, row: string[]) is given each such row that is left out
---@return fun(): integer?, string[]
function rows.each(body, first, header, on_comment)
  local next_line, delimiter = text.lines(body, first), header.delimiter
  -- Most rows are whole and have nothing to cut or to check, so one pattern takes them apart.
  local cell = delimiter == " " and " *([^%s#]+)" or "([^#" .. delimiter .. "]*)"
  local plain = "^ *%f[%w]" .. cell:rep(math.min(header.width, MOST_CAPTURES), delimiter) .. "$"
  return function()
    for number, line in next_line do
      local row = not find(line, '"', 1, true) and { match(line, plain) }
      if row and find(row[header.rolls[1]] or "", "^ ?%d%A*$") then
        return number, row
      end
      local is_row = find(line, '^"?%w') or not text.is_blank(line)
      if not is_row then
        local filled, cells = rows.count_filled(line:gsub("^[#/]+", ""), header)
        local is_whole = filled == #header.rolls and #cells >= header.last
        is_row = is_whole and not text.starts_comment(line, 1)
        if is_whole and not is_row and on_comment then
          on_comment(number, cells)
        end
      end
      if is_row then
        row = rows.split(line, delimiter, next_line)
          or roll.refuse(number, "a quote is opened and not closed")
        local is_header = find(row[header.rolls[1]] or "", "%a") -- as where two files were joined
          and line:lower():gsub("%W", "") == header.line:lower():gsub("%W", "")
        if not is_header and has_content(number, row, header) then
          return number, row
        end
      end
    end
    return nil, {} --[[@as any]]
  end
end

return rows
