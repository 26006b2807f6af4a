-- Lines of a text, and which of them say nothing.
--
-- Here and in the other readers, a pattern that repeats is anchored, cannot fail, or can start
-- only once in any run of what it repeats. That keeps the time linear on hostile input.
local lines = {}

--- Iterates over the lines that are not empty: number, text, and where in `text` it starts.
---@param text string
---@param first integer the number of the first line
---@return fun(): integer?, string, integer
function lines.each(text, first)
  local number, next_line = first, text:gmatch "(\n*)()([^\n]*)"
  return function()
    local breaks, start, line = next_line()
    if line == nil or line == "" then
      return nil, "", 0
    end
    number = number + #breaks
    return number, line, start --[[@as integer]]
  end
end

--- Whether text that starts with "#" is a spreadsheet's failed formula, where a roll should be.
---@param text string
---@return boolean
function lines.is_formula_error(text)
  return (text:find "^#N/A" or text:find "^#%u[%u/0]+[!?]") ~= nil
end

--- Whether a line is a comment, an empty row of a spreadsheet, or a rule or fence in Markdown.
---@param line string
---@return boolean
function lines.is_blank(line)
  if line:find "^%w" then
    return false
  end
  local start = line:find "[^%s,;|\"']"
  if not start then
    return true
  elseif line:find("^#", start) then
    return not lines.is_formula_error(line:sub(start))
  end
  return (line:find("^//", start) or line:find "^```%a*$") ~= nil
    or (not line:find "[^%s,;|+:=_*-]" and line:find "[=_*-][=_*-][=_*-]" ~= nil)
end

--- Text without the spaces at its ends.
---@param text string
---@return string
function lines.trim(text)
  local start = text:find "%S"
  return start and text:match("^.*%S", start) or ""
end

return lines
