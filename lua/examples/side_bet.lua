-- A new side bet: "hard streak" pays for the doubles that a shooter throws before any 7.
-- Find a pay table that leaves the house about 6%, then play it.
--
--   lua5.4 lua/examples/side_bet.lua
local craps = require "craps"

local casino = craps.variant {
  name = "hard_streak",
  extends = "casino",
  bets = {
    hard_streak = {
      about = "Two or more doubles before a 7.",
      when = "after_seven",
      locked = true, -- it cannot come down once it has seen a roll
      start = 0, -- its state: the doubles seen so far
      pays = { [2] = 1, [3] = 2, [4] = 3, [5] = 4 }, -- a first guess, which gives their order
      on_roll = function(roll, before)
        local doubles = roll.hard and before + 1 or before
        if roll.sum ~= 7 and doubles < 5 then
          return "stay", doubles
        elseif doubles < 2 then
          return "lose"
        end
        return "win", doubles
      end,
    },
  },
}

local found = craps.design {
  bet = "hard_streak",
  variant = casino,
  edge = { 0.05, 0.07 },
  choices = { 1, "3:2", 2, 3, 4, 5, 6, 8, 10, 12, 15 },
  top = 3,
}
for _, each in ipairs(found.tables) do
  local pays = table.concat(each.pays, ", ", 2, 5)
  print(("paying %-14s  house edge %.2f%%  sd %.2f"):format(pays, 100 * each.edge, each.sd))
end

local rules = { pays = { hard_streak = found.tables[1].pays } }
local t = craps.table { variant = casino, rules = rules, bankroll = 100 }
t:bet("hard_streak", 10)
for _, faces in ipairs { { 2, 2 }, { 1, 4 }, { 5, 5 }, { 3, 3 }, { 3, 4 } } do
  t:roll(faces[1], faces[2])
end
print(("2-2, 1-4, 5-5, 3-3, 3-4: a bet of 10 wins %d"):format(t:won "hard_streak"))
