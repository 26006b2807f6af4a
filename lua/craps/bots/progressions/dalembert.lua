-- Also called the pyramid. It never goes under one unit.
local progression = require "craps.bots.progression"

return progression {
  summary = "a unit more after a loss, a unit less after a win",
  next = function(last)
    local stake = last.won and last.stake - last.unit or last.stake + last.unit
    return stake > last.unit and stake or nil
  end,
}
