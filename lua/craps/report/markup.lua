-- HTML and SVG elements. Text becomes markup only through `escape`.
local strings = require "craps.report.strings"

local markup = {}

local ENTITIES =
  { ["&"] = "&amp;", ["<"] = "&lt;", [">"] = "&gt;", ['"'] = "&quot;", ["'"] = "&#39;" }

---@param text string
---@return string
function markup.escape(text)
  return (strings.clean(text):gsub("[&<>\"']", ENTITIES))
end

--- An element around markup.
---@param name string
---@param attributes? table<string, string|integer|false> those that are false are left out
---@param inside? string|string[]
---@return string
function markup.element(name, attributes, inside)
  local parts = {}
  for key, value in pairs(attributes or {}) do
    parts[#parts + 1] = value and (' %s="%s"'):format(key, markup.escape(tostring(value))) or nil
  end
  table.sort(parts)
  local content = type(inside) == "table" and table.concat(inside, "\n") or inside or ""
  return ("<%s%s>%s</%s>"):format(name, table.concat(parts), content, name)
end

--- An element around text, or nothing if there is no text.
---@param name string
---@param attributes? table<string, string|integer|false>
---@param text? string
---@return string
function markup.text(name, attributes, text)
  return text and markup.element(name, attributes, markup.escape(text)) or ""
end

return markup
