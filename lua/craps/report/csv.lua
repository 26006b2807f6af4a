-- One table as CSV.
local format = require "craps.report.format"
local strings = require "craps.report.strings"

local csv = {}

---@param value string|number|boolean|nil
---@return string
local function cell(value)
  if type(value) == "number" then
    return format.plain(value)
  elseif type(value) ~= "string" then
    return value == nil and "" or tostring(value)
  end
  -- A spreadsheet would run these as formulas, even in quotes.
  local is_formula = value:find "^[\t\r]" or value:find "^%s*[=+@-]"
  local text = (is_formula and "'" or "") .. strings.clean(value)
  -- Where the semicolon is the separator, what follows one would begin a cell.
  text = text:gsub(';([ "]*[=+@-])', ";'%1")
  return text:find '[",;]' and '"' .. text:gsub('"', '""') .. '"' or text
end

---@param columns string[]
---@param records table[] keyed by column
---@return string
function csv.render(columns, records)
  local lines, cells = {}, {}
  for row = 0, #records do
    for i, column in ipairs(columns) do
      cells[i] = cell(row == 0 and column or records[row][column])
    end
    lines[row + 1] = table.concat(cells, ",")
  end
  return table.concat(lines, "\n") .. "\n"
end

return csv
