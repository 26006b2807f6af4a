-- One roll decides: 5 to 9 lose, and the rarer a winning sum, the more it pays.
local craps = require "craps"

local PAYS = { [2] = 3, [10] = 2, [11] = 2, [12] = 5 }

return craps.variant {
  name = "simplified",
  line = { win = { 2, 3, 4, 10, 11, 12 }, lose = { 5, 6, 7, 8, 9 } },
  bets = {
    pass = function(roll)
      if roll.outcome == "win" then
        return "win", PAYS[roll.sum] or 1
      end
      return roll.outcome == "lose" and "lose" or nil
    end,
  },
}
