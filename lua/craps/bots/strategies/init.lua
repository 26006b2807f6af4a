-- craps.strategies: each name is a file beside this one.
local shelf = require "craps.bots.shelf"

return shelf("strategy", "craps.bots.strategies", {
  "pass",
  "dont_pass",
  "three_point_molly",
  "three_point_dolly",
  "iron_cross",
  "place_6_8",
  "inside",
  "across",
  "hammerlock",
  "press_and_regress",
  "five_count",
  "hedged_dont",
})
