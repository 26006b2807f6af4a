-- Standard input and output for the commands that talk with a person.
local errors = require "craps.cli.errors"
local system = require("craps.internal").system

local console = {}

local LINE_LIMIT = 4096
local IS_TERMINAL = system.terminal_width(io.stdout) ~= nil

--- A reader that has left wants no more, which is no failure.
---@param ok any
---@param cause string?
---@param code integer?
local function check_written(ok, cause, code)
  if code == system.BROKEN_PIPE then
    os.exit(0)
  elseif not ok then
    errors.fail("cannot write standard output: %s", cause)
  end
end

--- Prints a line, through the buffer unless it goes to a terminal. If the buffer cannot be written,
--- the direct write finds out why.
---@param text string
function console.say(text)
  if IS_TERMINAL or not io.stdout:write(text, "\n") then
    check_written(system.write(io.stdout, text .. "\n"))
  end
end

function console.flush()
  check_written(system.write(io.stdout, ""))
end

--- Prompts for a line, and returns it without outer spaces; nil at the end of the input. A line
--- that is too long is cut, and the rest of it is skipped unless `once` says that it never matters.
---@param prompt string
---@param once? boolean no more will be read
---@return string? line
---@return boolean? too_long
function console.ask(prompt, once)
  check_written(system.write(io.stdout, prompt))
  local bytes, too_long = {}, false
  local byte = io.stdin:read(1)
  while byte and byte ~= "\n" and not (too_long and once) do
    too_long = #bytes == LINE_LIMIT
    bytes[#bytes + 1] = not too_long and byte or nil
    byte = io.stdin:read(1)
  end
  if not byte and #bytes == 0 then
    return nil
  end
  local line = table.concat(bytes):gsub("^\u{FEFF}", "")
  return line:match "%S.*%S" or line:match "%S" or "", too_long
end

return console
