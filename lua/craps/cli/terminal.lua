-- What a stream can show.
local system = require("craps.internal").system

local terminal = {
  USUAL_WIDTH = 80,
  CLEAR = "\r\27[K", -- wipes the line, and goes to its start
}

---@param name string
---@return string? value nil if it is unset or empty
local function variable(name)
  local value = os.getenv(name)
  return value ~= "" and value or nil
end

--- True for a terminal that can move its cursor.
---@param file file*
---@return boolean
function terminal.is_capable(file)
  return system.terminal_width(file) ~= nil and variable "TERM" ~= "dumb"
end

--- How to draw on a stream. Only a terminal has a width.
---@param file? file* nil for a file that is yet to be written
---@return craps.report.Options
function terminal.style(file)
  if not (file and terminal.is_capable(file)) then
    return { colour = false, unicode = false }
  end
  local width = system.terminal_width(file)
  return {
    colour = not variable "NO_COLOR",
    width = width ~= 0 and width or terminal.USUAL_WIDTH,
    unicode = system.shows_unicode(),
  }
end

return terminal
