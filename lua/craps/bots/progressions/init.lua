-- craps.progressions: each name is a file beside this one.
local shelf = require "craps.bots.shelf"

return shelf("progression", "craps.bots.progressions", {
  "martingale",
  "grand_martingale",
  "paroli",
  "dalembert",
  "reverse_dalembert",
  "fibonacci",
  "labouchere",
  "oscars_grind",
  "one_three_two_six",
  "full_press",
  "half_press",
  "press_and_pull",
})
