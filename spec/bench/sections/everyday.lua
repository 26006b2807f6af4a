-- Strategies as players write them, and the options that could take them off the fast path.
local craps = require "craps"
local data = require "craps.base.data"
local measure = require "spec.bench.measure"
local realistic = require "spec.bench.realistic"
local rows = require "spec.bench.rows"
local simulate = require "craps.experiments.simulate"
local workloads = require "spec.bench.workloads"

local with = data.overlay
local by_hand, simulation, per_roll = rows.by_hand, rows.simulation, rows.per_roll

--- The default of craps.simulate, at which learning is a large part of the time.
local SESSIONS = 10000

--- The direct engine learns nothing, so fewer sessions give the same time a roll.
local DIRECT_SESSIONS = 1000

local LONG_RUN = 1000000

local sections = {}

--- One strategy's time a roll, its ratio to molly by hand, and the direct engine's ratio to it.
local function time_everyday(options)
  local auto = simulation(options, { sessions = SESSIONS })
  local direct = simulation(options, { sessions = DIRECT_SESSIONS, engine = "direct" })
  local own, molly = measure.pair(auto, by_hand("molly", 5 * SESSIONS))
  local slow, again = measure.pair(direct, auto)
  local same = craps.simulate(with(options, { sessions = DIRECT_SESSIONS }))
  assert(own.answer.engine == "compiled", own.answer.why)
  assert(same.tally == slow.answer.tally, "the engines disagree")
  return per_roll(own), per_roll(own) / per_roll(molly), per_roll(slow) / per_roll(again)
end

function sections.everyday()
  local title = "Everyday strategies, 10,000 sessions (targets: median 1x, worst 40x; each 1.5x)"
  rows.heading(title, { "ns a roll", "over molly", "by direct" })
  local ratios, least_gain = {}, math.huge
  for i, entry in ipairs(realistic) do
    local nanoseconds, ratio, gain = time_everyday(entry.options)
    print(("  %-20s %12.2f %11.2fx %8.1fx"):format(entry.name, nanoseconds, ratio, gain))
    ratios[i], least_gain = ratio, math.min(least_gain, gain)
  end
  table.sort(ratios)
  local median = (ratios[(#ratios + 1) // 2] + ratios[#ratios // 2 + 1]) / 2
  local summary =
    "  Over molly by hand: median %.2fx, worst %.1fx. At least %.1fx faster than direct."
  print(summary:format(median, ratios[#ratios], least_gain))
end

--- Races each workload against itself with these changes.
local function against_plain(sessions, changes)
  for _, name in ipairs(workloads.names) do
    local options = workloads.options(name, sessions)
    rows.race(name, per_roll, simulation(options), simulation(options, changes))
  end
end

function sections.loaded()
  rows.heading("Loaded dice, ns a roll (target: 0.33x)", { "fair", "loaded", "speed" })
  local weights = {}
  for a = 1, 6 do
    weights[a] = { 11, 11, 11, 11, 11, 11 }
    weights[a][7 - a] = 10
  end
  against_plain(LONG_RUN, { weights = weights })
end

function sections.goals()
  local title = "With run-out, win goal and stop-loss, ns a roll (target: 0.5x)"
  rows.heading(title, { "plain", "goals", "speed" })
  against_plain(2 * LONG_RUN, { runout = true, win_goal = 100, stop_loss = 200 })
end

function sections.details()
  rows.heading("With details, ns a roll (target: 0.1x)", { "plain", "details", "speed" })
  against_plain(LONG_RUN // 4, { details = true })
end

function sections.trips()
  rows.heading("Trips of four visits, ns a roll", { "plain", "trips", "speed" })
  against_plain(LONG_RUN // 4, { visits = 4, rolls = 50 })
end

local function without_avx2(options)
  local plan = simulate.plan(options)
  plan.plain = "portable"
  return (simulate.run(plan))
end

function sections.portable()
  rows.heading("Without AVX2, ns a roll (target: 1x)", { "by hand", "craps", "faster" })
  for _, name in ipairs(workloads.names) do
    local job = measure.cpu(without_avx2, workloads.options(name, LONG_RUN))
    local wanted, found = rows.race(name, per_roll, by_hand(name, LONG_RUN), job)
    assert(data.canonical(wanted.totals) == data.canonical(found.totals), "not the same totals")
  end
end

function sections.constants()
  local title = "200,000 constants, 100 sessions, ms (target: 1.5x + 20 ms)"
  rows.heading(title, { "auto", "direct", "time" })
  local numbers, named = {}, {}
  for i = 1, 200000 do
    numbers[i] = 10 + i % 7
    named["key" .. i] = numbers[i]
  end
  local strategies = {
    {
      "a list of numbers",
      function(t)
        t:bet("field", numbers[(t.rolls * 997 + t.worth // 1) % #numbers + 1])
      end,
    },
    {
      "numbers by name",
      function(t)
        t:bet("field", named["key" .. (t.rolls * 997 + 1)])
      end,
    },
  }
  for _, entry in ipairs(strategies) do
    local options = { strategy = entry[2], sessions = 100 }
    local direct = simulation(options, { engine = "direct" })
    local found, wanted = rows.race(entry[1], rows.milliseconds, simulation(options), direct)
    assert(found.engine == "compiled" and found.tally == wanted.tally, "the engines disagree")
  end
end

return sections
