-- Reads the rolls in a table that has a header, one to a row.
local check = require "craps.base.check"
local freehand = require "craps.rolls.freehand"
local lines = require "craps.rolls.lines"
local memo = require "craps.rolls.memo"
local problem = require "craps.rolls.problem"
local roll = require "craps.rolls.roll"
local rows = require "craps.rolls.rows"
local words = require "craps.rolls.words"

local columns = {}

local IS_HARD =
  { hard = true, h = true, yes = true, y = true, x = true, ["true"] = true, ["1"] = true }
for word in ("easy e no n false 0"):gmatch "%w+" do
  IS_HARD[word] = false
end

--- A cell without what spreadsheets add to a number: spaces, '3, ="3", 03, 3.0 and 3,0.
---@param cell string
---@return string
local function tidy(cell)
  local text = lines.trim(cell)
  text = text:match "^'([^']*)'?$" or text:match '^="(.*)"$' or text:match "^(%d+),0+$" or text
  text = words.plain_numbers(text)
  return text:match "^0(%d)$" or text
end

---@param line integer
local function refuse_empty_row(line)
  problem.raise(line, "this row has no roll (start a note with #)")
end

---@param heading craps.rolls.Header
---@param line integer
local function check_header(heading, line)
  if #heading.die > 2 or #heading.die == 1 then
    problem.raise(line, "the header needs a column for each of two dice, but has %d", #heading.die)
  elseif #heading.total > 1 or #heading.dice > 1 then
    problem.raise(
      line,
      "the header has more than one column of %s",
      heading.total[2] and "totals" or "dice"
    )
  end
end

--- Wraps an iterator over rows, to stop at a "count" that is not just numbering them.
---@param next_row fun(): integer?, string[]
---@param column integer
---@return fun(): integer?, string[]
local function refusing_tallies(next_row, column)
  local previous = 0
  return function()
    local line, row = next_row()
    local count = tonumber(row[column] or "")
    if count and count > 1 and count ~= previous + 1 then
      problem.raise(line, "a count of %s makes this a tally, not rolls in order", tidy(row[column]))
    end
    previous = count or previous
    return line, row
  end
end

--- The one roll in a cell.
---@param line integer
---@param text string
---@param layout craps.RollLayout
---@return craps.Throw
local function read_cell(line, text, layout)
  if layout == "totals" and not text:find "%D" then
    return { sum = roll.total(line, text) }
  end
  -- Beside a total in its own cell, E cannot be an eleven.
  local list = freehand.read(text:gsub("%f[%w]E (%d)", "E%1"):gsub("(%d) E$", "%1E"), line, layout)
  if #list ~= 1 then
    local wanted = layout == "faces" and "two faces" or "one total"
    problem.raise(line, "expected %s, not %s", wanted, check.show(text))
  end
  return list[1]
end

--- What a "hard" column says of a total. Its "no" is no mark on a total that has no easy way.
---@param line integer
---@param text string
---@param sum integer
---@return boolean?
local function read_mark(line, text, sum)
  local hard = IS_HARD[text:lower()]
  if hard == nil and text ~= "" then
    problem.raise(line, "expected hard or easy, or yes or no, not %s", check.show(text))
  elseif hard or (hard == false and roll.can_be(sum, false)) then
    return hard
  end
end

--- Reads rows whose header says where the faces are, or the total, or both.
---@param next_row fun(): integer?, string[]
---@param heading craps.rolls.Header
---@return craps.Throw[]
local function read_named(next_row, heading)
  local line = 0
  local tidied = memo(tidy)
  local faces_in = memo(function(text)
    return read_cell(line, text, "faces")
  end)
  local total_in = memo(function(text)
    return read_cell(line, text, "totals")
  end)

  ---@param row string[]
  ---@return craps.Throw?
  local function read_faces(row)
    if heading.die[1] then
      local a, b = tidied[row[heading.die[1]] or ""], tidied[row[heading.die[2]] or ""]
      if a ~= "" and b ~= "" then
        return roll.of_faces(roll.face(line, a), roll.face(line, b))
      elseif a ~= b then
        roll.face(line, a .. b)
        problem.raise(line, "one of the two dice is missing")
      end
      return nil
    end
    local text = tidied[row[heading.dice[1]] or ""]
    return text ~= "" and roll.of_faces(faces_in[text].a, faces_in[text].b) or nil
  end

  ---@param row string[]
  ---@return craps.Throw
  local function read_row(row)
    local faces, text = read_faces(row), tidied[row[heading.total[1]] or ""]
    if text == "" then
      if not faces then
        refuse_empty_row(line)
      end
      return faces --[[@as craps.Throw]]
    end
    local total = total_in[text]
    local hard = total.hard
    if total.a then
      hard = total.a == total.b
    elseif hard == nil and not faces then
      hard = read_mark(line, tidied[row[heading.hard[1]] or ""], total.sum)
    end
    if faces then
      roll.confirm(line, faces, total.sum, hard)
      return faces
    end
    return total.a and roll.of_faces(total.a, total.b) or roll.of_total(line, total.sum, hard)
  end

  local list = {}
  for number, row in next_row do
    line = number
    list[#list + 1] = read_row(row)
  end
  return list
end

--- Of columns such as "roll" and "result", the one whose first cell is not a word or a row number.
---@param heading craps.rolls.Header
---@param line integer
---@param row string[]
---@return integer
local function choose_column(heading, line, row)
  local likely = {}
  for _, column in ipairs(heading.rolls) do
    local text = tidy(row[column] or "")
    if #heading.rolls == 1 or (text:find "%d" and not text:find "^[01]$") then
      likely[#likely + 1] = column
    end
  end
  if #likely ~= 1 then
    problem.raise(line, "cannot tell which column holds the rolls: name it total or dice")
  end
  return likely[1]
end

--- One column as freehand text, each cell on the line where it was.
---@param next_row fun(): integer?, string[]
---@param heading craps.rolls.Header
---@param first integer
---@return string
local function column_text(next_row, heading, first)
  local tidied, parts, previous, column = memo(tidy), {}, first, nil
  for line, row in next_row do
    column = column or choose_column(heading, line, row)
    local text = tidied[row[column] or ""]
    if not text:find "%w" then
      refuse_empty_row(line)
    end
    parts[#parts + 1], previous = ("\n"):rep(line - previous) .. text, line
  end
  return table.concat(parts)
end

---@param text string what follows the header
---@param first integer the number of its first line
---@param heading craps.rolls.Header
---@param layout craps.RollLayout? decides only what the header leaves open
---@return craps.Throw[]
function columns.read(text, first, heading, layout)
  check_header(heading, first - 1)
  local next_row = rows.each(text, first, heading)
  if heading.count[1] then
    next_row = refusing_tallies(next_row, heading.count[1])
  end
  if heading.is_firm then
    return read_named(next_row, heading)
  end
  local names_faces = heading.dice[1] and heading.names[heading.dice[1]] == "faces"
  local named_layout = heading.total[1] and "totals" or names_faces and "faces" or nil
  local column = column_text(next_row, heading, first)
  return freehand.read(column, first, named_layout or layout, not heading.dice[1])
end

return columns
