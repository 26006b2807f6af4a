-- Cuts a row of a table into cells, with the quoting of CSV.
local cells = {}

local find, sub = string.find, string.sub

--- The content of a quoted cell, and the line and position just past its closing quote.
---@param line string
---@param start integer just past the opening quote
---@param continue? fun(): string?
---@return string? content nil if the quote is never closed
---@return string line
---@return integer position
local function read_quoted(line, start, continue)
  local parts = {}
  while true do
    local quote = line:find('"', start, true)
    parts[#parts + 1] = line:sub(start, (quote or 0) - 1)
    if not quote then
      local following = continue and continue()
      if not following then
        return nil, line, start
      end
      parts[#parts + 1], line, start = "\n", following, 1
    elseif line:find('^"', quote + 1) then
      parts[#parts + 1], start = '"', quote + 2
    else
      return table.concat(parts), line, quote + 1
    end
  end
end

--- Splits a row that has quotes, or runs of spaces for its delimiter.
---@param line string
---@param delimiter string
---@param continue? fun(): string?
---@return string[]?
local function split_with_care(line, delimiter, continue)
  local row, start = {}, 1
  while start <= #line do
    if delimiter == " " then
      start = line:match("^ *()", start)
    end
    local content, opening = "", line:match('^ *"()', start) ---@type string?, integer?
    if opening then
      content, line, start = read_quoted(line, opening, continue)
      if not content then
        return nil
      end
    end
    local stop = line:find(delimiter, start, true) or #line + 1
    row[#row + 1], start = content .. line:sub(start, stop - 1), stop + 1
  end
  return row
end

--- The cells of a row, untrimmed, or nil if a quote is never closed.
---@param line string
---@param delimiter string one character; a space stands for any run of spaces and tabs
---@param continue? fun(): string? gives the next line, for a quoted cell that spans lines
---@return string[]?
function cells.split(line, delimiter, continue)
  if delimiter == " " then
    line = line:gsub("\t", " ")
  end
  if delimiter == " " or line:find('"', 1, true) then
    return split_with_care(line, delimiter, continue)
  end
  -- Most rows come this way. gmatch would allocate far more than the row itself.
  local row, count, start = {}, 0, 1
  while true do
    local stop = find(line, delimiter, start, true)
    count = count + 1
    if not stop then
      row[count] = sub(line, start)
      return row
    end
    row[count], start = sub(line, start, stop - 1), stop + 1
  end
end

return cells
