-- The classic game, roll by roll; then a million games, to see how often the player wins.
--
--   lua5.4 lua/examples/classic_game.lua
local craps = require "craps"

craps.seed(23, "msvc") -- the dice of the C textbook's program, as built on Windows
local game = craps.game()
repeat
  local status, sum, a, b = game:roll()
  print(("player rolled %d + %d = %d"):format(a, b, sum))
  if status == "playing" and game.rolls == 1 then
    print("point is " .. game.point)
  end
until status ~= "playing"
print(game.status == "win" and "player wins" or "player loses")

craps.seed(1)
local games = 1000000
local tally = craps.game():tally(games)
print(("won %.2f%% of %d games"):format(100 * tally.win / games, games))
print(("the exact chance is %.2f%%"):format(100 * craps.edge("pass").win))
