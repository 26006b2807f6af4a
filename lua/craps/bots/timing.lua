-- When a bet can be placed, so that a progression waits instead of being refused.
local check = require "craps.base.check"

local timing = { NAMES = { "any", "come_out", "point", "new_shooter", "after_seven" } }

---@type table<string, fun(t: craps.Table): boolean>
local IS_NOW = {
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

-- By family. A table does not say when it takes a bet, except by refusing it.
local STOCK = {
  pass = "come_out",
  dont_pass = "come_out",
  come = "point",
  dont_come = "point",
  put = "point",
  fire = "new_shooter",
  sharp_shooter = "new_shooter",
  replay = "new_shooter",
  small = "after_seven",
  tall = "after_seven",
  all = "after_seven",
  repeater = "after_seven",
  hot_roller = "after_seven",
}

--- A test for the moments when the house takes `bet` and the player wants it.
---@param bet string
---@param when string
---@return fun(t: craps.Table): boolean
function timing.test(bet, when)
  local house = STOCK[bet:gsub("%d+$", "")] or "any"
  if house ~= "any" and when ~= "any" and (house == "point") ~= (when == "point") then
    check.fail("when = '%s' never suits '%s', which is placed at '%s'", when, bet, house)
  end
  local is_open, is_wanted = IS_NOW[house], IS_NOW[when]
  return function(t)
    return is_open(t) and is_wanted(t)
  end
end

return timing
