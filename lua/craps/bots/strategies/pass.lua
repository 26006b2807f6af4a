-- The plainest way to play: with the shooter, on every come-out.
local parameters = require "craps.bots.parameters"
local plays = require "craps.bots.plays"
local strategy = require "craps.bots.strategy"

return strategy {
  summary = "a pass bet on every come-out, with optional odds",
  parameters = { parameters.unit, parameters.odds(0) },
  bets = { "pass" },
  play = function(t, units, options)
    plays.line(t, "pass", units.pass, options.odds)
  end,
}
