-- At even money, one win recovers every loss of the series and gains a unit.
local progression = require "craps.bots.progression"

return progression {
  summary = "double after a loss; start again after a win",
  next = function(last)
    return not last.won and 2 * last.stake or nil
  end,
}
