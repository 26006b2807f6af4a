-- The two place bets with the lowest house edge.
local parameters = require "craps.bots.parameters"
local plays = require "craps.bots.plays"
local strategy = require "craps.bots.strategy"

local BETS = { "place6", "place8" }

return strategy {
  summary = "place the 6 and 8",
  parameters = { parameters.unit, parameters.skip_point },
  bets = BETS,
  play = function(t, units, options)
    plays.place(t, BETS, units, options.skip_point)
  end,
}
