-- Variants such as a designer would write, which between them use every feature of craps.variant.
local craps = require "craps"

local designs = {}

local BETS = {
  doubles = function(roll)
    if roll.hard then
      return "win", 4
    end
    return "lose"
  end,
  two_hards = {
    when = "new_shooter",
    locked = true,
    start = 0,
    on_roll = function(roll, seen)
      if roll.sum == 7 then
        return "lose"
      elseif roll.hard and seen == 1 then
        return "win", 3
      end
      return "stay", roll.hard and seen + 1 or seen
    end,
  },
  half_back = function(roll)
    if roll.sum == 7 then
      return "lose", "1:2"
    elseif roll.sum == 6 then
      return "win", "5:9"
    end
    return roll.sum == 12 and "push" or nil
  end,
  rent = {
    when = "after_seven",
    locked = true,
    on_roll = function(roll)
      if roll.hard then
        return "pay", 0.75
      end
      return roll.sum == 7 and "lose" or nil
    end,
  },
  low_high = {
    when = "point",
    stays_up = true,
    locked = true,
    start = "low",
    on_roll = function(roll, wanted)
      if roll.seven_out then
        return "lose"
      elseif wanted == "high" and roll.sum > 9 then
        return "win", 2
      end
      return "stay", roll.sum < 5 and "high" or wanted
    end,
  },
  natural = {
    when = "come_out",
    on_roll = function(roll)
      if roll.outcome == "win" then
        return "win", 3
      end
      return "lose"
    end,
  },
}

designs.mine = craps.variant {
  name = "mine",
  extends = "casino",
  line = { win = { 7 }, lose = { 2, 3, 12 } },
  rules = { odds = 10 },
  bets = BETS,
}

--- Its line looks at the faces, pushes, throws again, and moves a point that is already set.
designs.restless = craps.variant {
  name = "restless",
  extends = "casino",
  line = function(roll)
    local sum = roll.sum
    if not roll.point then
      return ({ [2] = "lose", [3] = "push", [7] = "win", [12] = "lose" })[sum]
        or sum ~= 11 and sum
        or nil
    elseif sum == roll.point or sum == 7 then
      return sum == 7 and "lose" or "win"
    end
    return roll.hard and sum > 2 and sum < 12 and sum or nil
  end,
  bets = BETS,
}

--- The stock variants and these.
designs.ALL = { designs.mine, designs.restless }
for _, name in ipairs(require("craps.game.variant").STOCK) do
  table.insert(designs.ALL, (require("craps.game.variants." .. name)))
end

return designs
