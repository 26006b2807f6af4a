-- A variant file: "yo point" craps. An 11 on the come-out is a point instead of a winner, and to
-- make up for it a 3 is a push. Odds, come and place bets on the 11 follow from the line.
--
--   craps edge --variant lua/examples/variant.lua
--   craps sim three_point_molly --variant lua/examples/variant.lua
local craps = require "craps"

local FIRST_ROLL = { [7] = "win", [2] = "lose", [12] = "lose", [3] = "push" }

return craps.variant {
  name = "yo_point",
  extends = "casino",
  line = function(roll)
    if not roll.point then
      return FIRST_ROLL[roll.sum] or roll.sum -- a number sets the point
    elseif roll.sum == roll.point then
      return "win"
    end
    return roll.sum == 7 and "lose" or nil
  end,
  rules = { odds = 5 },
  bets = { dont_pass = false, dont_come = false, fire = false },
}
