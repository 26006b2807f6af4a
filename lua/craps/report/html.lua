-- A document as one page that needs no other file, no network and no script.
local chart = require "craps.report.chart"
local marks = require "craps.report.marks"
local markup = require "craps.report.markup"
local strings = require "craps.report.strings"
local style = require "craps.report.style"
local table_of = require "craps.report.html_table"

local element, text = markup.element, markup.text

local html = {}

local PAGE = [[
<!DOCTYPE html>
<html lang="en">
<head>
<meta charset="utf-8">
<meta name="viewport" content="width=device-width, initial-scale=1">
<meta http-equiv="Content-Security-Policy" content="default-src 'none'; style-src 'unsafe-inline'">
%s
<style>
%s</style>
</head>
<body>
<svg width="0" height="0" aria-hidden="true">%s</svg>
%s
</body>
</html>
]]

---@param class string
---@param figures craps.report.Figure[]
---@return string
local function definitions(class, figures)
  local items = {}
  for i, figure in ipairs(figures) do
    local value = text("dd", { class = "value " .. (figure.tone or "plain") }, figure.value)
    local note = text("dd", { class = "note" }, figure.note)
    items[i] = element("div", nil, text("dt", nil, figure.label) .. value .. note)
  end
  return element("dl", { class = class }, items)
end

---@param layers? craps.report.Layer[]
---@return string
local function legend(layers)
  local items = {}
  for _, layer in ipairs(layers or {}) do
    if layer.label then
      items[#items + 1] = element("li", nil, marks.swatch(layer) .. markup.escape(layer.label))
    end
  end
  return items[1] and element("ul", { class = "legend" }, items) or ""
end

---@param block craps.report.Block
---@return string
local function figure_of(block)
  local drawing = chart.draw(block.chart)
  local note = drawing.note and drawing.note .. " " .. (block.note or "") or block.note
  local name = text("title", nil, "Chart: " .. block.title) .. text("desc", nil, note)
  local svg = element("svg", { role = "img", width = "100%", height = drawing.height }, {
    name,
    table.concat(drawing.parts, "\n"),
  })
  local padding = ("padding: 0 %dpx 0 %dpx"):format(drawing.right, drawing.left)
  return element("figure", nil, {
    legend(block.chart.layers),
    element("div", { class = "plot", style = padding }, svg),
    text("figcaption", { class = "note" }, note),
  })
end

--- What goes in a section, under its heading.
---@param block craps.report.Block
---@return string
local function body_of(block)
  if block.chart then
    return figure_of(block)
  end
  local body = block.strip and definitions("strip", block.strip) or table_of(block)
  local note = block.key and block.key .. " " .. (block.note or "") or block.note
  return body .. text("p", { class = "note" }, note)
end

--- Blocks in a row with one title share a section.
---@param blocks craps.report.Block[]
---@return string[]
local function sections(blocks)
  local parts, bodies, shown = {}, {}, {}
  for _, block in ipairs(blocks) do
    shown[#shown + 1] = block.only ~= "text" and block or nil
  end
  for i, block in ipairs(shown) do
    if block.text then
      parts[#parts + 1] = text("p", { class = i == 1 and "lead" }, block.text)
    elseif block.figures then
      parts[#parts + 1] = definitions("figures", block.figures)
    else
      bodies[#bodies + 1] = body_of(block)
      if not (block.title and shown[i + 1] and shown[i + 1].title == block.title) then
        table.insert(bodies, 1, text("h2", nil, block.title))
        parts[#parts + 1] = element("section", nil, bodies)
        bodies = {}
      end
    end
  end
  return parts
end

--- Tabs and line ends are kept: without them it would be another command.
---@param command string
---@return string
local function command_of(command)
  local shown = strings.valid(command):gsub("[^\t\n]+", markup.escape)
  return text("p", { class = "note" }, "To reproduce this report:")
    .. element("pre", nil, element("code", nil, shown))
end

---@param label string
---@param message string
---@param class string
---@return string
local function alert(label, message, class)
  local inside = text("strong", nil, label) .. " " .. markup.escape(message)
  return element("p", { class = class }, inside)
end

---@param document craps.report.Document
---@return string
function html.render(document)
  local parts = sections(document.blocks)
  -- Warnings follow the headline figures, before a reader has moved on.
  local place = math.min(#parts, 2)
  for i, warning in ipairs(document.warnings) do
    table.insert(parts, place + i, alert("Warning:", warning, "alert"))
  end
  if document.partial then
    table.insert(parts, 1, alert("PARTIAL:", document.partial, "alert partial"))
  end
  local header = element("header", nil, {
    text("p", { class = "brand" }, "craps"),
    text("h1", nil, document.title),
    text("p", nil, document.subtitle),
  })
  table.insert(parts, 1, header)
  if document.settings or document.command then
    parts[#parts + 1] = element("section", nil, {
      text("h2", nil, "Settings"),
      document.settings and definitions("settings", document.settings) or "",
      document.command and command_of(document.command) or "",
    })
  end
  local title =
    text("title", nil, (document.partial and "PARTIAL: " or "") .. document.title .. " - craps")
  local sheet = style.COLOURS .. style.CHARTS .. style.PAGE
  return PAGE:format(title, sheet, style.HATCH, element("main", nil, parts))
end

return html
