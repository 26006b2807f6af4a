-- Each series aims at one unit of profit, and never bets more than would reach it at even money.
local progression = require "craps.bots.progression"

return progression {
  summary = "a unit more after a win, the same after a loss, until a unit ahead",
  next = function(last, series)
    local unit = last.unit
    series.profit = (series.profit or 0) + last.profit
    if series.profit >= unit then
      return nil
    elseif not last.won then
      return last.stake
    end
    local units_needed = 1 - series.profit // unit
    return math.min(last.stake + unit, units_needed * unit)
  end,
}
