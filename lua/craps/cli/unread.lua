-- Finds the parameters that a strategy file is given and has no use for.
--
-- A strategy may read its parameters as it plays, when nothing can watch: that would be a side
-- effect, and keep it from compiling. So any that the file's code mentions count as read. The
-- others may yet be read by a function that the file calls, and are watched until it returns.
local data = require "craps.data"

local unread = {}

--- True if the word is a field, a global or a string in the code: not just a local or a comment.
---@param code string a stripped chunk
---@param word any
---@return boolean
local function mentions(code, word)
  return code:find("%f[%w_]" .. tostring(word):gsub("%W", "%%%0") .. "%f[^%w_]") ~= nil
end

--- The metatable through which the hidden parameters are read.
---@param hidden table
---@param found table<any, boolean>
---@return table
local function watcher(hidden, found)
  local metatable = {}
  function metatable.__index(_, key)
    if hidden[key] ~= nil then
      found[key] = nil
    end
    return hidden[key]
  end
  function metatable.__pairs(given)
    local all = data.copy(hidden)
    for key, value in next, given do
      all[key] = value
    end
    return next, all
  end
  return metatable
end

--- Returns what `run` does for a copy of the parameters. The unread ones are added to `found`.
---@param chunk function
---@param params table
---@param found table<any, boolean>
---@param run fun(given: table): any
---@return any
function unread.find(chunk, params, found, run)
  local code, given, hidden = string.dump(chunk, true), data.copy(params), {}
  local can_hide = not (
    mentions(code, "next")
    or mentions(code, "rawget")
    or mentions(code, "setmetatable")
  )
  for key in pairs(params) do
    if type(key) == "string" and not mentions(code, key) then
      found[key] = true
      if can_hide then
        hidden[key], given[key] = given[key], nil
      end
    end
  end
  if not next(hidden) then
    return run(given)
  end
  local value = run(setmetatable(given, watcher(hidden, found)))
  setmetatable(given, nil)
  for key, item in pairs(hidden) do
    given[key] = data.overlay(item, given[key])
  end
  return value
end

return unread
