-- One roll decides: 5 to 9 lose, and the rarer a winning sum, the more it pays.
local OUTCOMES = { [2] = "two", [10] = "ten", [11] = "eleven", [12] = "twelve" }

return {
  name = "simplified",
  line = { win = { 2, 3, 4, 10, 11, 12 }, lose = { 5, 6, 7, 8, 9 } },
  bets = {
    pass = {
      pays = { two = 3, ten = 2, eleven = 2, twelve = 5, win = 1 },
      on_roll = function(roll)
        if roll.outcome == "win" then
          return "win", OUTCOMES[roll.sum] or "win"
        end
        return roll.outcome == "lose" and "lose" or nil
      end,
    },
  },
}
