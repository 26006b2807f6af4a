-- Also called the contra d'Alembert. It never goes under one unit.
local progression = require "craps.bots.progression"

return progression {
  summary = "a unit more after a win, a unit less after a loss",
  next = function(last)
    local stake = last.won and last.stake + last.unit or last.stake - last.unit
    return stake > last.unit and stake or nil
  end,
}
