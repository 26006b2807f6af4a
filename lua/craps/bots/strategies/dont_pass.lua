-- Against the shooter, on every come-out.
local parameters = require "craps.bots.parameters"
local plays = require "craps.bots.plays"
local strategy = require "craps.bots.strategy"

return strategy {
  summary = "a don't pass bet on every come-out, with optional odds",
  parameters = { parameters.unit, parameters.odds(0) },
  bets = { "dont_pass" },
  play = function(t, units, options)
    plays.line(t, "dont_pass", units.dont_pass, options.odds)
  end,
}
