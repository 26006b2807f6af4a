-- Where a strategy came from, if the library made it. A strategy stays a plain function, so this
-- is kept beside it, and no engine looks here.
local data = require "craps.base.data"

local origin = {}

--- A stock bot's.
---@class craps.Origin
---@field name? string
---@field given? table the parameters as its maker gave them
---@field options? table the same once checked, with the defaults
---@field definition? craps.BotDefinition

---@type table<function, craps.Origin>
origin.known = setmetatable({}, { __mode = "k" })

--- The name of a stock bot and a copy of the parameters that it was given; nil for any other.
---@param strategy function
---@return string? name
---@return table? given
function origin.of(strategy)
  local known = origin.known[strategy] or {}
  return known.name, data.copy(known.given)
end

--- The metatable of a combined strategy's list of parts. Noting that in `known` would be a side
--- effect, and a strategy may combine others as it plays.
origin.PARTS = {}

--- The strategies that `craps.combine` made this one of; nil for any other.
---@param strategy function
---@return craps.Strategy[]?
function origin.parts(strategy)
  local _, second = debug.getupvalue(strategy, 2)
  return rawequal(debug.getmetatable(second), origin.PARTS) and second or nil
end

return origin
