-- At even money, only a loss on the first or second bet of a series costs anything.
local progression = require "craps.bots.progression"

local UNITS = { 1, 3, 2, 6 }

return progression {
  summary = "1, 3, 2 and 6 units while winning; start again after a loss or the fourth win",
  next = function(last, series)
    series.wins = (series.wins or 0) + 1
    return last.won and series.wins < #UNITS and UNITS[series.wins + 1] * last.unit or nil
  end,
}
