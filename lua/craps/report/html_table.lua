-- A table in HTML. On a phone, one that is too wide becomes a list of labelled values.
local collect = require "craps.report.collect"
local document = require "craps.report.document"
local format = require "craps.report.format"
local markup = require "craps.report.markup"

local element, text = markup.element, markup.text

--- A browser is very slow to lay out a much longer table.
local MOST_ROWS = 5000
--- About how many characters fit across a phone.
local PHONE_CHARACTERS = 42
--- A longer word may be broken, so that it cannot push the other columns out of sight.
local LONG_WORD = ("[^ ]"):rep(24)

---@param block craps.report.Block
---@return boolean
local function is_wide(block)
  local total = 0
  for i, column in ipairs(block.columns) do
    local widest = #column.title
    for row = 1, math.min(#block.rows, MOST_ROWS) do
      local cell = document.cell(block.rows[row], i).text
      for piece in cell:gmatch(column.kind and "[^ ]+" or ".+") do
        widest = math.max(widest, #piece)
      end
    end
    total = total + widest + 1
  end
  return total > PHONE_CHARACTERS
end

---@param columns craps.report.Column[]
---@param row craps.report.Row
---@param is_head? boolean
---@return string
local function row_of(columns, row, is_head)
  local cells = {}
  for i, column in ipairs(columns) do
    local cell = document.cell(row, i)
    local words = cell.text
    local scope = words ~= "" and (is_head and "col" or i == 1 and "row")
    local attributes = {
      class = column.kind and (words:find(LONG_WORD) and "words long" or "words") or cell.tone,
      style = cell.shade and "--shade: " .. cell.shade,
      scope = scope,
      ["data-label"] = not is_head and words ~= "" and column.title ~= "" and column.title,
    }
    cells[#cells + 1] = column.kind ~= "bar" and text(scope and "th" or "td", attributes, words)
      or nil
  end
  return element("tr", nil, table.concat(cells))
end

---@param block craps.report.Block
---@return string[]
local function body_of(block)
  local rows = {}
  local function add_remark(remark)
    local cell = text("td", { class = "words remark", colspan = #block.columns }, remark)
    rows[#rows + 1] = element("tr", nil, cell)
  end
  for i = 1, math.min(#block.rows, MOST_ROWS) do
    for _, remark in ipairs(block.rows[i].before or {}) do
      add_remark(remark)
    end
    rows[#rows + 1] = row_of(block.columns, block.rows[i])
  end
  if #block.rows > MOST_ROWS then
    local left_out = format.count(#block.rows - MOST_ROWS, "more row")
    add_remark(left_out .. " not shown: the text and CSV forms have them all.")
  end
  return rows
end

---@param block craps.report.Block
---@return string
return function(block)
  local titles = collect.each(block.columns, "title")
  local parts = {}
  if table.concat(titles) ~= "" then
    parts[1] = element("thead", nil, row_of(block.columns, titles, true))
  end
  parts[#parts + 1] = element("tbody", nil, body_of(block))
  local attributes = { class = is_wide(block) and "stacks", ["aria-label"] = block.title }
  return element("div", { class = "scroll" }, element("table", attributes, parts))
end
