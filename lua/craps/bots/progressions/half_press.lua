-- Every win adds half the bet, rounded down to pay evenly, but always adds something.
local progression = require "craps.bots.progression"

return progression {
  summary = "add half the bet on every win",
  bet = "place6",
  next = function(last)
    return last.won and last.stake + math.max(last.stake // 2, last.step) or nil
  end,
}
