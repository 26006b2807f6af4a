-- Every win doubles the bet, for as long as it keeps winning.
local progression = require "craps.bots.progression"

return progression {
  summary = "double the bet on every win",
  bet = "place6",
  next = function(last)
    return last.won and 2 * last.stake or nil
  end,
}
