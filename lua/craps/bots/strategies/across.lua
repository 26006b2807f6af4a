-- All six box numbers.
local spread = require "craps.bots.spread"

local BETS = { "place6", "place8", "place5", "place9", "place4", "place10" }

return spread("place the 4, 5, 6, 8, 9 and 10", BETS)
