-- Small pieces of work that between them reach every part of the module. Each returns plain data,
-- the same every time.
local craps = require "craps"

local tasks = {}

local function task(name, run)
  tasks[#tasks + 1] = { name = name, run = run }
end

local function martingale(t, memory)
  memory.stakes = memory.stakes or { 10 }
  memory.stakes[1] = t:won "field" and 10 or math.min(80, 2 * (t:lost "field" or 5))
  t:bet("field", memory.stakes[1])
end

local function pass(t)
  if not t.point then
    t:bet("pass", 10)
  end
end

--- Without the engine, which may rightly fall back to direct play for lack of memory.
local function brief(result)
  return { result.tally, result.net }
end

task("dice and game", function()
  craps.seed(23, "glibc")
  local listed = craps.dice { throws = { { 3, 4 } } }
  return { craps.roll_dice(), listed:roll(), craps.game():play(), craps.game():tally(50) }
end)

task("table", function()
  local t, names = craps.table { dice = craps.dice(), rules = { min = 5 } }, {}
  for _ = 1, 6 do
    t:bet(t.point and "come" or "pass", 5)
    t:odds "come"
    t:bet("place6", 1)
    t:roll()
  end
  for name in t:bets() do
    names[#names + 1] = name
  end
  return { t.worth, names, t.rules.field, tostring(t.last) }
end)

task("variant and edge", function()
  local function two_hards(roll, seen)
    if roll.sum == 7 then
      return "lose"
    elseif roll.hard and seen == 1 then
      return "win", 3
    end
    return "stay", roll.hard and seen + 1 or seen
  end
  local variant = craps.variant {
    extends = "simplified",
    bets = { two_hards = { start = 0, on_roll = two_hards } },
  }
  return craps.edge("two_hards", { variant = variant })
end)

task("compiled", function()
  return brief(craps.simulate { strategy = martingale, sessions = 30, rolls = 4, bankroll = 50 })
end)

task("short of memory", function()
  local options = { strategy = martingale, sessions = 3, rolls = 4, max_memory = 2000 }
  return craps.simulate(options).tally
end)

task("side effects", function()
  local calls = 0
  local function counting(t)
    calls = calls + 1
    t:bet("field", calls)
  end
  return { brief(craps.simulate { strategy = counting, sessions = 2, rolls = 3 }), calls }
end)

task("compare and merge", function()
  local function run(first)
    local strategies = { a = pass, b = martingale }
    return craps.compare { strategies = strategies, first = first, sessions = 2, rolls = 2 }
  end
  local early, late = run(1), run(5)
  return { early.differences, brief(craps.merge { early.results.a, late.results.a }) }
end)

task("exact", function()
  local result = craps.exact { strategy = pass, rolls = 2, tolerance = 1e-3 }
  return { brief(result), craps.long_run { strategy = pass } }
end)

task("replay", function()
  local throws = assert(craps.parse_rolls "3-4 2-2 6-5")
  local played = craps.replay { strategy = martingale, throws = throws, bankroll = 25 }
  return { played.ledger, craps.fairness(throws) }
end)

return tasks
