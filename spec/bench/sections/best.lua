-- How long craps.best takes to double a bankroll at a $15 table, against the time that is aimed at.
local craps = require "craps"
local rows = require "spec.bench.rows"

local CASES = { { 300, 1 }, { 1000, 10 }, { 10000, 60 } } -- bankroll, and seconds

local sections = {}

function sections.best()
  local title = "craps.best, doubling a bankroll within the default max_memory, s (target: over 1x)"
  rows.heading(title, { "allowed", "taken", "faster" })
  for _, case in ipairs(CASES) do
    local bankroll, allowed = table.unpack(case)
    collectgarbage()
    local start = os.clock()
    local found =
      craps.best { bankroll = bankroll, win_goal = bankroll, rules = { min = 15, max = 5000 } }
    local seconds = os.clock() - start
    assert(found.gap < 1e-9, "the search has not settled")
    rows.row(("$%d, step %d"):format(bankroll, found.step), allowed, seconds)
  end
end

return sections
