-- The rows of a table, without those that say nothing, and checked for rolls out of place.
local check = require "craps.base.check"
local cells = require "craps.rolls.cells"
local header = require "craps.rolls.header"
local lines = require "craps.rolls.lines"
local memo = require "craps.rolls.memo"
local problem = require "craps.rolls.problem"

local rows = {}

--- Cuts a comment off the end of a row. Before the last roll column, "#" is just text.
---@param row string[]
---@param last_read integer
---@return string[]
local function without_comment(row, last_read)
  for column = last_read, #row do
    local start = row[column]:find("#", 1, true)
    if start and not lines.is_formula_error(row[column]:sub(start)) then
      row[column] = row[column]:sub(1, start - 1)
      return table.move(row, 1, column, 1, {})
    end
  end
  return row
end

--- Whether a row is the header again, as where two files were joined.
---@param line string
---@param heading craps.rolls.Header
---@return boolean
local function repeats_header(line, heading)
  local again = header.read(line)
  return again ~= nil and table.concat(again.names, ",") == table.concat(heading.names, ",")
end

--- Stops at a number that no column accounts for: the row is shifted, or holds a second roll.
---@param number integer
---@param row string[]
---@param width integer
local function refuse_surplus(number, row, width)
  for column = width + 1, #row do
    if row[column]:find "%d" then
      local cause = "%s is past the last of the header's %d columns"
      problem.raise(number, cause, check.show(lines.trim(row[column])), width)
    end
  end
end

--- Whether a row has only words, all to the right of the rolls: a note in the margin.
---@param row string[]
---@param last_read integer
---@return boolean
local function is_margin_note(row, last_read)
  for column = 1, #row do
    if row[column]:find(column <= last_read and "%S" or "%d") then
      return false
    end
  end
  return true
end

--- Whether a cell that spans lines is no note, but rows caught between two stray quotes.
---@param row string[]
---@param delimiter string
---@return boolean
local function hides_rolls(row, delimiter)
  for _, cell in ipairs(row) do
    if cell:find("\n", 1, true) then
      for part in cell:gmatch("[^\n" .. delimiter .. "]+") do
        if part:find "%d" and not part:find "%a%a%a%a%a" and not part:find "%a %a" then
          return true
        end
      end
    end
  end
  return false
end

--- Iterates over line numbers and rows of untrimmed cells.
---@param text string
---@param first integer the number of its first line
---@param heading craps.rolls.Header
---@return fun(): integer?, string[]
function rows.each(text, first, heading)
  local next_line = lines.each(text, first)
  local key_column, last_read = heading.rolls[1], 1
  for _, column in ipairs(heading.rolls) do
    last_read = math.max(last_read, column)
  end

  -- A cheap test that spares nearly every row the full one.
  local key_name = heading.names[key_column]
  local begins_header = memo(function(cell)
    return header.name(cell) == key_name
  end)

  local spans_lines = false
  local function continue()
    local number, line = next_line()
    spans_lines = true
    return number and line
  end

  ---@param number integer
  ---@param line string
  ---@return string[]
  local function split(number, line)
    if heading.delimiter == "\n" then
      return { line }
    end
    spans_lines = false
    local row = cells.split(line, heading.delimiter, continue)
    if not row or (spans_lines and hides_rolls(row, heading.delimiter)) then
      problem.raise(number, "a quote is opened and not closed")
    end
    ---@cast row -nil
    row = line:find("#", 1, true) and without_comment(row, last_read) or row
    refuse_surplus(number, row, #heading.names)
    return row
  end

  return function()
    for number, line in next_line do
      if not lines.is_blank(line) then
        local row = split(number, line)
        local is_header = begins_header[row[key_column] or ""] and repeats_header(line, heading)
        if not is_header and not is_margin_note(row, last_read) then
          return number, row
        end
      end
    end
    return nil, {}
  end
end

return rows
