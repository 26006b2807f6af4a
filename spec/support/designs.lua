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

--- For a new shooter: it pays on a hand of at least so many rolls, the seven-out included.
designs.LONG_HAND = {
  about = "One shooter throws at least 14 times.",
  when = "new_shooter",
  locked = true,
  start = 0,
  pays = { [14] = 2, [20] = 4, [28] = 10, [38] = 25, [50] = 100 },
  on_roll = function(roll, before)
    local rolls = before + 1
    if rolls < 50 and not roll.seven_out then
      return "stay", rolls
    end
    for _, level in ipairs { 50, 38, 28, 20, 14 } do
      if rolls >= level then
        return "win", level
      end
    end
    return "lose"
  end,
}

--- Bets that name their outcomes.
designs.named = craps.variant {
  name = "named",
  extends = "casino",
  bets = {
    long_hand = designs.LONG_HAND,
    pairs = {
      pays = { low = 3, boxcars = 3, aces = "12 for 1" },
      on_roll = function(roll)
        if not roll.hard then
          return "lose"
        end
        return "win", roll.sum == 2 and "aces" or roll.sum == 12 and "boxcars" or "low"
      end,
    },
    -- It is paid along the way, and ends in each of the ways that a bet can.
    toll = {
      pays = { pair = 0.25, twelve = 1, run = 2 },
      start = 0,
      on_roll = function(roll, count)
        if roll.sum == 7 then
          return "lose", count > 0 and "1:2" or nil
        elseif roll.hard and count == 2 then
          return "win", "run"
        elseif roll.hard then
          return "pay", roll.sum == 12 and "twelve" or "pair", count + 1
        end
        return roll.sum == 11 and "push" or nil
      end,
    },
  },
}

--- The stock variants and these.
designs.ALL = { designs.mine, designs.restless }
for _, name in ipairs(require("craps.game.variant").STOCK) do
  table.insert(designs.ALL, craps.variant((require("craps.game.variants." .. name))))
end

return designs
