-- The place bets cover what the field does not, so every roll but a 7 wins something.
local parameters = require "craps.bots.parameters"
local plays = require "craps.bots.plays"
local strategy = require "craps.bots.strategy"

local BETS = { "place5", "place6", "place8", "field" }

return strategy {
  summary = "the field, and place the 5, 6 and 8, while there is a point",
  parameters = { parameters.unit },
  bets = BETS,
  play = function(t, units)
    plays.place(t, BETS, units)
  end,
}
