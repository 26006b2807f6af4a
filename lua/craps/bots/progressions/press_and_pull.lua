-- Wins take turns: one doubles the bet, and the next is pulled off the table as profit.
local progression = require "craps.bots.progression"

return progression {
  summary = "double the bet on one win, and collect the next",
  bet = "place6",
  next = function(last, series)
    if not last.won then
      return nil
    end
    series.pressed = not series.pressed
    return series.pressed and 2 * last.stake or last.stake
  end,
}
