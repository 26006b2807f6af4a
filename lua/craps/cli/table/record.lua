-- Writes a table's rolls to a roll file. A line is written whole or not at all.
local files = require "craps.cli.files"

---@class craps.cli.Record
---@field path string
---@field private file file*
local Record = {}
Record.__index = Record

--- Returns what went wrong, if anything did; the file is then closed.
---@param text string
---@return string? problem
function Record:write(text)
  local ok, cause = files.append(self.file, text)
  if not ok then
    self.file:close()
    return ("cannot write %s: %s"):format(self.path, cause)
  end
  return nil
end

---@param roll craps.Roll
---@return string? problem
function Record:add(roll)
  return self:write(("%d,%d\n"):format(roll.a, roll.b))
end

--- Starts a file with the rolls so far. It is opened to append, which can destroy nothing.
---@param path string
---@param rolls craps.Roll[]
---@return craps.cli.Record? record
---@return string? problem
function Record.open(path, rolls)
  local file, cause = files.open(path, "ab")
  if not file then
    return nil, ("cannot write %s: %s"):format(path, cause)
  elseif (file:seek "end" or 0) > 0 then
    file:close()
    return nil, ("%s already exists: record to another file, or delete it first"):format(path)
  end
  local self = setmetatable({ path = path, file = file }, Record)
  local problem = self:write "die1,die2\n"
  for _, roll in ipairs(rolls) do
    problem = problem or self:add(roll)
  end
  return not problem and self or nil, problem
end

---@return string? problem
function Record:close()
  local ok, cause = self.file:close()
  return not ok and ("cannot write %s: %s"):format(self.path, cause) or nil
end

return Record
