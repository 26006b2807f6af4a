-- Faults in a file's content. They unwind the reader as errors, and reach the user as messages.
local problem = {}

local Problem = {}

--- Stops reading.
---@param line integer? nil for a fault of the whole file
---@param format string
---@param ... any
function problem.raise(line, format, ...)
  error(setmetatable({ line = line, cause = format:format(...) }, Problem))
end

--- Calls `read`, turning a problem into `nil, message`. Any other error goes on its way.
---@param name string? the file's name
---@param read function
---@param ... any
---@return any result
---@return string? message
function problem.catch(name, read, ...)
  local ok, result = pcall(read, ...)
  if ok then
    return result
  elseif getmetatable(result) ~= Problem then
    error(result, 0)
  end
  local place = name
  if result.line then
    place = (name and name .. ":" or "line ") .. result.line
  end
  return nil, place and place .. ": " .. result.cause or result.cause
end

return problem
