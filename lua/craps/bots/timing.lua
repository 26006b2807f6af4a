-- The moments at which a player may want to make a new bet. Whether the house takes it then is for
-- t:can_bet to say.
local core = require "craps.core"

local timing = { NAMES = core.moments }

---@type table<string, fun(t: craps.Table): boolean>
timing.IS_NOW = {
  any = function()
    return true
  end,
  come_out = function(t)
    return not t.point
  end,
  point = function(t)
    return t.point ~= nil
  end,
  new_shooter = function(t)
    return t.new_shooter
  end,
  after_seven = function(t)
    return not t.last or t.last.sum == 7
  end,
}

--- The moment at which a variant takes `bet`, if that is never the one that the player waits for.
---@param variant craps.Definition
---@param bet string
---@param when string
---@return string?
function timing.clash(variant, bet, when)
  local house = variant.layout[bet] and variant.layout[bet].when or "any"
  local clashes = house ~= "any" and when ~= "any" and (house == "point") ~= (when == "point")
  return clashes and house or nil
end

return timing
