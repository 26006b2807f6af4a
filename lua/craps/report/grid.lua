-- A table as aligned lines of text.
local document = require "craps.report.document"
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
---@field paint fun(style: craps.report.Style?, text: string): string
---@field write fun(line: string)

---@param block craps.report.Block
---@return integer[]
local function natural_widths(block)
  local widths = {}
  for i, column in ipairs(block.columns) do
    local widest = column.kind == "bar" and LONGEST_BAR
      or strings.width(strings.clean(column.title))
    local seen = {} -- a ledger's cells repeat, and are measured once
    for _, row in ipairs(block.rows) do
      local text = document.cell(row, i).text
      widest = seen[text] and widest or math.max(widest, strings.width(strings.clean(text)))
      seen[text] = true
    end
    widths[i] = widest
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
  local widths = {}
  local excess = -GAP - room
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

---@param remarks string[]
---@param pen craps.report.Pen
local function write_remarks(remarks, pen)
  for _, remark in ipairs(remarks) do
    for i, line in ipairs(strings.wrap(strings.clean(remark), pen.width - 3)) do
      pen.write(pen.paint("warning", (i == 1 and "-- " or "   ") .. line))
    end
  end
end

--- A function that gives a cell's lines, padded. It remembers them, as a ledger's cells repeat.
---@param column craps.report.Column
---@param width integer
---@param pen craps.report.Pen
---@return fun(cell: craps.report.Cell): string[]
local function setter(column, width, pen)
  local known = {}
  return function(cell)
    local text = cell.bar and bar(cell, width, pen) or cell.text
    local key = (cell.tone or "") .. " " .. text
    if not known[key] then
      known[key] = strings.wrap(strings.clean(text), width)
      for i, line in ipairs(known[key]) do
        local padding = (" "):rep(width - strings.width(line))
        local painted = pen.paint(cell.tone, line)
        known[key][i] = column.kind and painted .. padding or padding .. painted
      end
    end
    return known[key]
  end
end

---@param block craps.report.Block
---@param shown integer[]
---@param widths integer[]
---@param pen craps.report.Pen
local function write_part(block, shown, widths, pen)
  local setters, titles = {}, {}
  local titled = false
  for _, i in ipairs(shown) do
    local column = block.columns[i]
    setters[i] = setter(column, widths[i], pen)
    titles[i] = { text = column.title, tone = "quiet" }
    titled = titled or column.title ~= ""
  end
  local function write_row(row)
    local cells, pieces = {}, {}
    local height = 1
    for place, i in ipairs(shown) do
      cells[place] = setters[i](document.cell(row, i))
      height = math.max(height, #cells[place])
    end
    for line = 1, height do
      for place, i in ipairs(shown) do
        pieces[place] = cells[place][line] or (" "):rep(widths[i])
      end
      pen.write(table.concat(pieces, (" "):rep(GAP)))
    end
  end
  if titled then
    write_row(titles)
  end
  for _, row in ipairs(block.rows) do
    write_remarks(row.before or {}, pen)
    write_row(row)
  end
end

--- A table that is too wide comes in parts, each led by the first column.
---@param block craps.report.Block
---@param pen craps.report.Pen
function grid.write(block, pen)
  local natural = natural_widths(block)
  local shown = { 1 }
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
