-- Keeps three numbers working: the point and two come bets. One that wins is replaced.
local parameters = require "craps.bots.parameters"
local plays = require "craps.bots.plays"
local strategy = require "craps.bots.strategy"

return strategy {
  summary = "pass and two come bets, all with odds",
  parameters = { parameters.unit, parameters.odds "max", parameters.come_bets },
  bets = { "pass", "come" },
  play = function(t, units, options)
    plays.line(t, "pass", units.pass, options.odds)
    plays.come(t, "come", units.come, options.odds, options.come_bets)
  end,
}
