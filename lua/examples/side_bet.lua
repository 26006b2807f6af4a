-- A new side bet: "hard pair" wins if the shooter throws two doubles before any 7.
-- Find the best pay that still leaves the house an edge, then play it.
--
--   lua5.4 lua/examples/side_bet.lua
local craps = require "craps"

local function casino_paying(pay)
  return craps.variant {
    name = "hard_pair",
    extends = "casino",
    bets = {
      hard_pair = {
        when = "new_shooter",
        locked = true, -- it cannot come down once it has seen a roll
        start = 0, -- its state: the doubles seen so far
        on_roll = function(roll, doubles)
          if roll.sum == 7 then
            return "lose"
          elseif roll.hard and doubles == 1 then
            return "win", pay
          end
          return "stay", roll.hard and doubles + 1 or doubles
        end,
      },
    },
  }
end

for _, pay in ipairs { "2:1", "5:2", "14:5", "3:1" } do
  local bet = craps.edge("hard_pair", { variant = casino_paying(pay) })
  print(("paying %-4s  wins %.1f%%  house edge %5.2f%%"):format(pay, 100 * bet.win, 100 * bet.edge))
end

local t = craps.table { variant = casino_paying "14:5", bankroll = 100 }
t:bet("hard_pair", 5)
t:roll(2, 2)
t:roll(1, 4)
t:roll(5, 5)
print(("2-2, 1-4, 5-5: a bet of 5 wins %d"):format(t:won("hard_pair")))
