-- A batch experiment: does a progression beat flat betting, and what do odds change?
--
--   lua5.4 lua/examples/experiment.lua
local craps = require "craps"

local BANKROLL, ROLLS, RULES = 500, 200, { min = 10, max = 500 }

-- Both play the same dice, so their difference is measured session by session.
local comparison = craps.compare {
  strategies = { flat = craps.strategies.pass(), martingale = craps.progressions.martingale() },
  sessions = 100000,
  bankroll = BANKROLL,
  rolls = ROLLS,
  rules = RULES,
}
for _, name in ipairs { "flat", "martingale" } do
  local result = comparison.results[name]
  local line = "%-10s  mean %+6.2f  ahead %4.1f%%  bust %4.1f%%"
  print(line:format(name, result.net.mean, 100 * result.ahead, 100 * result.ended.bust))
end
local gap = comparison.differences[1]
print(("%s less %s: %+.2f (%+.2f to %+.2f)"):format(gap.a, gap.b, gap.mean, gap.low, gap.high))

-- With no sampling at all: odds widen the swings, and leave the cost much as it was.
local rows = craps.sweep {
  strategy = craps.strategies.pass,
  vary = { odds = { 0, 1, 2 } },
  engine = "exact",
  bankroll = BANKROLL,
  rolls = ROLLS,
  rules = RULES,
}
for _, row in ipairs(rows) do
  local net = row.result.net
  print(("odds %dx  mean %+.2f  sd %.0f"):format(row.params.odds, net.mean, net.sd))
end
