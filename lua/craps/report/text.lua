-- A document as text for a terminal.
local colour = require "craps.report.colour"
local data = require("craps.internal").data
local grid = require "craps.report.grid"
local strings = require "craps.report.strings"

local text = {}

--- Prose stays this narrow on a wider terminal; tables may use it all.
local PROSE_WIDTH = 80
local LEAST_WIDTH = 30
local INDENT = "  "
local WORDS = { title = "", kind = "words" }

---@param lines string[]
---@param options craps.report.Options
---@param indent string
---@return craps.report.Pen
local function new_pen(lines, options, indent)
  return {
    width = math.max(LEAST_WIDTH, math.floor(options.width or PROSE_WIDTH)) - #indent,
    unicode = options.unicode or false,
    paint = function(style, piece)
      return options.colour and colour.paint(style, piece) or piece
    end,
    write = function(line)
      lines[#lines + 1] = (indent .. line):match "^.*[^ ]" or ""
    end,
  }
end

---@param pen craps.report.Pen
---@param words? string
---@param style? craps.report.Style
local function write_prose(pen, words, style)
  local room = math.min(pen.width, PROSE_WIDTH - #INDENT)
  for _, line in ipairs(words and strings.wrap(strings.clean(words), room) or {}) do
    pen.write(pen.paint(style, line))
  end
end

---@param figures craps.report.Figure[]
---@param value_column craps.report.Column
---@return craps.report.Block
local function figures_as_table(figures, value_column)
  local block = { columns = { WORDS, value_column }, rows = {} }
  for i, figure in ipairs(figures) do
    local note = figure.note and { text = figure.note, tone = "quiet" }
    block.rows[i] = { figure.label, { text = figure.value, tone = figure.tone }, note }
    block.columns[3] = block.columns[3] or note and WORDS
  end
  return block
end

--- Labels over their values, in as many rows as it takes.
---@param figures craps.report.Figure[]
---@param pen craps.report.Pen
local function write_strip(figures, pen)
  local labels, values = "", ""
  local function flush()
    pen.write(pen.paint("quiet", labels:sub(4)))
    pen.write(values:sub(4))
    labels, values = "", ""
  end
  for _, figure in ipairs(figures) do
    local width = 3 + math.max(#figure.label, #figure.value)
    if labels ~= "" and #labels + width - 3 > pen.width then
      flush()
    end
    labels = labels .. (" "):rep(width - #figure.label) .. figure.label
    values = values .. (" "):rep(width - #figure.value) .. figure.value
  end
  flush()
end

---@param block craps.report.Block
---@param margin craps.report.Pen
---@param indented craps.report.Pen
local function write_block(block, margin, indented)
  margin.write ""
  write_prose(margin, block.title, "strong")
  write_prose(margin, block.text)
  if block.figures then
    grid.write(figures_as_table(block.figures, { title = "" }), indented)
  elseif block.strip then
    write_strip(block.strip, indented)
  elseif block.rows then
    grid.write(block, indented)
  end
  write_prose(indented, block.note, "quiet")
end

---@param document craps.report.Document
---@param options craps.report.Options
---@return string
function text.render(document, options)
  local lines = {}
  options = data.overlay({ width = document.width }, options)
  local margin, indented = new_pen(lines, options, ""), new_pen(lines, options, INDENT)
  write_prose(margin, document.title, "strong")
  write_prose(margin, document.subtitle)
  write_prose(margin, document.partial and "PARTIAL: " .. document.partial, "alarm")
  for _, long in ipairs { true, false } do
    for _, block in ipairs(document.blocks) do
      if not block.chart and (block.long or false) == long then
        write_block(block, margin, indented)
      end
    end
  end
  if document.settings then
    write_block({ title = "Settings" }, margin, indented)
    grid.write(figures_as_table(document.settings, WORDS), indented)
  end
  -- Last, where a terminal leaves them in view.
  for _, warning in ipairs(document.warnings) do
    margin.write ""
    write_prose(margin, "Warning: " .. warning, "warning")
  end
  return table.concat(lines, "\n") .. "\n"
end

return text
