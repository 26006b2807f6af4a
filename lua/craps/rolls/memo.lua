-- A long file repeats a few dozen words, so each is worked out once and then looked up.

--- A table that fills itself: `memo(compute)[key]` is `compute(key)`.
---@param compute fun(key: any): any
---@return table
local function memo(compute)
  return setmetatable({}, {
    __index = function(known, key)
      local value = compute(key)
      known[key] = value
      return value
    end,
  })
end

return memo
