-- The table of lengths that craps play --summary prints, for a hundred million games.
local craps = require "craps"
local measure = require "spec.bench.measure"
local rows = require "spec.bench.rows"

local sections = {}

local function tally(options)
  return craps.game({ dice = craps.dice { seed = 1 } }):tally(1e8, options)
end

function sections.lengths()
  rows.heading("A hundred million games, ms (target: seconds)", { "lengths", "plain", "time" })
  local with_lengths = measure.cpu(tally, { lengths = 20 })
  local with, plain = rows.race("casino", rows.milliseconds, with_lengths, measure.cpu(tally))
  assert(with.win == plain.win and with.rolls == plain.rolls, "lengths change the games")
end

return sections
