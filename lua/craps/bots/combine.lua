-- craps.combine: several strategies as one.
local check = require "craps.base.check"
local origin = require "craps.bots.origin"

--- Plays each strategy in turn before every roll, each with a memory of its own.
---@param ... craps.Strategy
---@return craps.Strategy
return function(...)
  local parts, count = setmetatable({ ... }, origin.PARTS), select("#", ...)
  if count == 0 then
    check.fail "combine needs at least one strategy"
  end
  for i = 1, count do
    check.type(parts[i], ("strategy %d of combine"):format(i), "function")
  end
  return function(t, memory) -- origin.parts relies on the order of its upvalues
    for i = 1, count do
      memory[i] = memory[i] or {}
      parts[i](t, memory[i])
    end
  end
end
