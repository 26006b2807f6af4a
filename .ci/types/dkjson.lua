---@meta dkjson
-- For the type checker: the part of dkjson that the command uses.
-- luacheck: no unused

local json = { null = {} }

---@param value any
---@param state? table
---@return string
function json.encode(value, state) end

---@param text string
---@param position? integer
---@param null? any
---@param ... table? the metatables of objects and of arrays
---@return any value
---@return integer position
---@return string? message
function json.decode(text, position, null, ...) end

---@param text string
---@return string
function json.quotestring(text) end

return json
