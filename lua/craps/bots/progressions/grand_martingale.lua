-- 1, 3, 7, 15 units: at even money, a win gains a unit for every bet of the series.
local progression = require "craps.bots.progression"

return progression {
  summary = "double and add a unit after a loss; start again after a win",
  next = function(last)
    return not last.won and 2 * last.stake + last.unit or nil
  end,
}
