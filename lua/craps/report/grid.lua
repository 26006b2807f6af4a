-- A table as aligned lines of text.
local strings = require "craps.report.strings"

local grid = {}

local GAP = 2
--- Words are wrapped, and bars shortened, down to this before a table is split.
local NARROWEST = 12
local LONGEST_BAR = 44
local EIGHTHS = { [0] = "", "▏", "▎", "▍", "▌", "▋", "▊", "▉" }

---@class craps.report.Pen
---@field width integer
---@field unicode boolean
---@field paint fun(style: string?, text: string): string
---@field write fun(line: string)

---@param value string|craps.report.Cell|nil
---@return string
local function text_of(value)
  return strings.clean(type(value) == "table" and (value.text or "") or value or "") --[[@as string]]
end

---@param block craps.report.Block
---@return integer[]
local function natural_widths(block)
  local widths = {}
  for i, column in ipairs(block.columns) do
    widths[i] = column.kind == "bar" and LONGEST_BAR or strings.width(text_of(column.title))
    for _, row in ipairs(block.rows) do
      widths[i] = math.max(widths[i], strings.width(text_of(row[i])))
    end
  end
  return widths
end

--- Narrows the widest columns that can give way. Returns nothing if that is not enough.
---@param block craps.report.Block
---@param shown integer[] columns
---@param natural integer[]
---@param room integer
---@return integer[]?
local function fit(block, shown, natural, room)
  local widths, excess = {}, -GAP - room
  for _, i in ipairs(shown) do
    widths[i] = block.columns[i].kind and math.min(natural[i], room) or natural[i]
    excess = excess + widths[i] + GAP
  end
  for _ = 1, excess do
    local widest
    for _, i in ipairs(shown) do
      if block.columns[i].kind and widths[i] > (widest and widths[widest] or NARROWEST) then
        widest = i
      end
    end
    if not widest then
      return nil
    end
    widths[widest] = widths[widest] - 1
  end
  return widths
end

--- Anything above zero leaves a mark.
---@param cell craps.report.Cell
---@param width integer
---@param pen craps.report.Pen
---@return string
local function bar(cell, width, pen)
  local eighths = math.floor(cell.bar * width * 8 + 0.5)
  local text = pen.unicode and ("█"):rep(eighths // 8) .. EIGHTHS[eighths % 8]
    or ("#"):rep((eighths + 4) // 8)
  return text == "" and cell.bar > 0 and (pen.unicode and EIGHTHS[1] or ".") or text
end

---@param row craps.report.Row
---@param part { columns: craps.report.Column[], shown: integer[], widths: integer[] }
---@param pen craps.report.Pen
---@param style? string
local function write_row(row, part, pen, style)
  local cells, height = {}, 1
  for _, i in ipairs(part.shown) do
    local cell, width = row[i], part.widths[i]
    local is_bar = type(cell) == "table" and cell.bar
    cells[i] = is_bar and { bar(cell, width, pen) } or strings.wrap(text_of(cell), width)
    height = math.max(height, #cells[i])
  end
  for line = 1, height do
    local pieces = {}
    for place, i in ipairs(part.shown) do
      local text = cells[i][line] or ""
      local padding = (" "):rep(part.widths[i] - strings.width(text))
      text = pen.paint(style or type(row[i]) == "table" and row[i].tone or nil, text)
      pieces[place] = part.columns[i].kind and text .. padding or padding .. text
    end
    pen.write(table.concat(pieces, (" "):rep(GAP)))
  end
end

---@param block craps.report.Block
---@param shown integer[]
---@param widths integer[]
---@param pen craps.report.Pen
local function write_part(block, shown, widths, pen)
  local part, titles, titled =
    { columns = block.columns, shown = shown, widths = widths }, {}, false
  for _, i in ipairs(shown) do
    titles[i], titled = block.columns[i].title, titled or block.columns[i].title ~= ""
  end
  if titled then
    write_row(titles, part, pen, "quiet")
  end
  for _, row in ipairs(block.rows) do
    for _, remark in ipairs(row.before or {}) do
      for _, line in ipairs(strings.wrap(strings.clean(remark), pen.width - 3)) do
        pen.write(pen.paint("warning", "-- " .. line))
      end
    end
    write_row(row, part, pen)
  end
end

--- A table that is too wide comes in parts, each led by the first column.
---@param block craps.report.Block
---@param pen craps.report.Pen
function grid.write(block, pen)
  local natural, shown = natural_widths(block), { 1 }
  local function flush()
    write_part(block, shown, fit(block, shown, natural, pen.width) or natural, pen)
  end
  for i = 2, #block.columns do
    shown[#shown + 1] = i
    if #shown > 2 and not fit(block, shown, natural, pen.width) then
      shown[#shown] = nil
      flush()
      pen.write ""
      shown = { 1, i }
    end
  end
  flush()
end

return grid
