-- The reverse of a martingale: it lets winnings ride, and banks them after a short streak.
local parameters = require "craps.bots.parameters"
local progression = require "craps.bots.progression"

return progression {
  summary = "double after a win; start again after a loss or three wins",
  parameters = { parameters.count("wins", 3, 1, 100, "wins in a row that end a series") },
  next = function(last, series, options)
    series.wins = (series.wins or 0) + 1
    return last.won and series.wins < options.wins and 2 * last.stake or nil
  end,
}
