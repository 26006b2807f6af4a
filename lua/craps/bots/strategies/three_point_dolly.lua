-- The mirror of the Three Point Molly: three numbers laid against. One that loses is replaced.
local parameters = require "craps.bots.parameters"
local plays = require "craps.bots.plays"
local strategy = require "craps.bots.strategy"

return strategy {
  summary = "don't pass and two don't come bets, all with odds",
  parameters = { parameters.unit, parameters.odds "max", parameters.come_bets },
  bets = { "dont_pass", "dont_come" },
  play = function(t, units, options)
    plays.line(t, "dont_pass", units.dont_pass, options.odds)
    plays.come(t, "dont_come", units.dont_come, options.odds, options.come_bets)
  end,
}
