-- The four inside numbers, best bets first in case cash runs short.
local parameters = require "craps.bots.parameters"
local plays = require "craps.bots.plays"
local strategy = require "craps.bots.strategy"

local BETS = { "place6", "place8", "place5", "place9" }

return strategy {
  summary = "place the 5, 6, 8 and 9",
  parameters = { parameters.unit, parameters.skip_point },
  bets = BETS,
  play = function(t, units, options)
    plays.place(t, BETS, units, options.skip_point)
  end,
}
