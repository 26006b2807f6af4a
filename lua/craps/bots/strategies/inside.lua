-- The four inside numbers.
local spread = require "craps.bots.spread"

return spread("place the 5, 6, 8 and 9", { "place6", "place8", "place5", "place9" })
