-- Colour on a terminal.
local colour = {}

---@alias craps.report.Style craps.report.Tone|"strong"|"warning"|"alarm"|"marked"

local CODES = {
  strong = "1",
  quiet = "2",
  loss = "31",
  gain = "32",
  warning = "33",
  alarm = "1;33",
  marked = "1;7",
}

---@param style? craps.report.Style
---@param text string
---@return string
function colour.paint(style, text)
  return style and text ~= "" and ("\27[%sm%s\27[0m"):format(CODES[style], text) or text
end

---@param text string
---@return string
function colour.strip(text)
  return (text:gsub("\27%[[%d;]*m", ""))
end

return colour
