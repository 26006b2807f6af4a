-- Finds the parameters that a strategy file is given and has no use for.
--
-- A strategy may read its parameters as it plays, when nothing can watch: that would be a side
-- effect, and keep it from compiling. So any that the file's code mentions count as read. The
-- others may yet be read by a function that the file calls, which a trial run of it shows.
local check = require "craps.base.check"
local data = require "craps.base.data"
local errors = require "craps.cli.errors"

--- True if the word is a field, a global or a string in the code: not just a local or a comment.
---@param code string a stripped chunk
---@param word string
---@return boolean
local function mentions(code, word)
  return code:find("%f[%w_]" .. word:gsub("%W", "%%%0") .. "%f[^%w_]") ~= nil
end

--- Stands in for the parameters, and strikes those that are read from `unread`.
---@param params table
---@param unread table<any, boolean>
---@return table
local function watched(params, unread)
  return setmetatable({}, {
    __index = function(_, key)
      unread[key or ""] = nil
      return params[key]
    end,
    __pairs = function()
      return next, params
    end,
  })
end

---@param program craps.cli.Program
---@param params table
---@return string[]
return function(program, params)
  local chunk, unread = program:compile(), {}
  local code = string.dump(chunk, true)
  for key in pairs(params) do
    unread[key] = type(key) == "string" and not mentions(code, key) or nil
  end
  if next(unread) then
    pcall(program.run, program, chunk, watched(data.copy(params), unread))
    errors.check_interrupt()
  end
  return check.keys(unread)
end
