-- What a report says, in no particular format. Text in it is raw: each renderer makes it safe.
local collect = require "craps.report.collect"

local document = {}

---@class craps.report.Document
---@field title string
---@field subtitle? string
---@field blocks craps.report.Block[]
---@field settings? craps.report.Figure[]
---@field warnings? string[]
---@field partial? string what Ctrl-C left undone
---@field command? string
---@field width? integer for text that goes to no terminal

--- A block holds one of `text`, `figures`, `strip`, `columns` with `rows`, and `chart`.
---@class craps.report.Block
---@field title? string
---@field note? string goes under it
---@field key? string explains the shades of its cells, where they are drawn
---@field only? "text"
---@field long? boolean in text it goes first, since a terminal leaves only the end in view
---@field text? string
---@field figures? craps.report.Figure[]
---@field strip? craps.report.Figure[] short figures, side by side
---@field columns? craps.report.Column[]
---@field rows? craps.report.Row[]
---@field chart? craps.report.Chart

---@class craps.report.Figure
---@field label string
---@field value string
---@field note? string
---@field tone? craps.report.Tone

---@class craps.report.Column
---@field title string
---@field kind? "words"|"bar" words go left and may wrap; the default is a number, set right

---@class craps.report.Row
---@field [integer] string|craps.report.Cell
---@field before? string[] remarks that go above the row, across the table

---@class craps.report.Cell
---@field text string
---@field tone? craps.report.Tone
---@field bar? number a length from 0 to 1
---@field shade? integer how strongly a page tints it, from 0 to 100

---@alias craps.report.Tone "gain"|"loss"|"quiet"

--- A column of words.
---@param title string
---@return craps.report.Column
function document.words(title)
  return { title = title, kind = "words" }
end

--- Columns, where one of numbers is given as its title alone, and one that is absent as nil.
---@param ... craps.report.Column|string|nil
---@return craps.report.Column[]
function document.columns(...)
  local columns = collect.present(...)
  for i, column in ipairs(columns) do
    columns[i] = type(column) == "string" and { title = column } or column
  end
  return columns
end

--- A table without the columns that are empty in every line.
---@param columns craps.report.Column[]
---@param lines table<string, any>[] cells, keyed by the title of their column
---@return craps.report.Block
function document.table(columns, lines)
  local used, rows = {}, {}
  for _, column in ipairs(columns) do
    local place = #used + 1
    for i, line in ipairs(lines) do
      rows[i] = rows[i] or {}
      if line[column.title] then
        rows[i][place] = line[column.title]
        used[place] = column
      end
    end
  end
  return { columns = used, rows = rows }
end

--- A row may give a cell as its text alone, or leave it out.
---@param row craps.report.Row
---@param column integer
---@return craps.report.Cell
function document.cell(row, column)
  local value = row[column]
  if type(value) == "table" then
    return value
  end
  return { text = value or "" }
end

return document
