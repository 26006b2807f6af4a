-- The benchmark. Every figure is a ratio of two things measured in this run, and every time
-- includes compiling the strategy and working out the whole result.
--
--   lua5.4 spec/bench/run.lua BASELINE [SECTION...]
local core = require "craps.core"
local craps = require "craps"
local measure = require "spec.bench.measure"
local unrepeating = require "spec.bench.unrepeating"
local workloads = require "spec.bench.workloads"

local SESSIONS = 2000000

local function with(options, changes)
  for key, value in pairs(changes) do
    options[key] = value
  end
  return options
end

local baselines = {}

local function baseline(name)
  baselines[name] = baselines[name] or measure.baseline(arg[1], name, SESSIONS)
  return baselines[name]
end

local function per_roll(seconds, rolls)
  return 1e9 * seconds / rolls
end

local function baseline_per_roll(name)
  return per_roll(baseline(name).seconds, baseline(name).rolls)
end

local function simulated_per_roll(options)
  local seconds, result = measure.cpu(craps.simulate, options)
  return per_roll(seconds, result.totals.rolls), result
end

local function heading(title, columns)
  print(("\n%s\n  %-20s %12s %12s %9s"):format(title, "", table.unpack(columns)))
end

--- Prints two figures and the first over the second.
local function row(name, first, second)
  print(("  %-20s %12.2f %12.2f %8.2fx"):format(name, first, second, first / second))
end

local function check_totals(name, result)
  local wanted, totals = baseline(name), result.totals
  local peak, trough = result.peak * SESSIONS, result.trough * SESSIONS
  assert(result.engine == "compiled", result.why)
  assert(
    totals.rolls == wanted.rolls
      and totals.net == wanted.net
      and totals.wagered == wanted.wagered
      and math.abs(peak - wanted.peak) < 0.5
      and math.abs(trough - wanted.trough) < 0.5,
    name .. ": the totals differ from the baseline's"
  )
end

local sections = {}

function sections.workloads()
  heading("Against hand-written C, ns a roll (target: 2x)", { "by hand", "craps", "faster" })
  for _, name in ipairs(workloads.names) do
    local time, result = simulated_per_roll(workloads.options(name, SESSIONS))
    check_totals(name, result)
    row(name, baseline_per_roll(name), time)
  end
  print "  The totals are equal."
end

function sections.goals()
  heading("With run-out, win goal and stop-loss (target: 0.5x)", { "plain", "goals", "speed" })
  local goals = { runout = true, win_goal = 100, stop_loss = 200 }
  for _, name in ipairs(workloads.names) do
    local plain = simulated_per_roll(workloads.options(name, SESSIONS))
    row(name, plain, (simulated_per_roll(with(workloads.options(name, SESSIONS), goals))))
  end
end

function sections.tally()
  heading("game:tally, ns a roll (target: within 3x)", { "craps", "dice alone", "time" })
  local game = craps.game()
  local seconds, counts = measure.cpu(game.tally, game, 1e8)
  row("casino", per_roll(seconds, counts.rolls), baseline_per_roll "dice")
end

function sections.workers()
  local title = "Two workers on %d cores, ms (target: 1.7x)"
  heading(title:format(core.cores()), { "one", "two", "faster" })
  for _, name in ipairs(workloads.names) do
    local options = workloads.options(name, 2 * SESSIONS)
    local one, alone = measure.wall(craps.simulate, options)
    local two, shared = measure.wall(craps.simulate, with(options, { workers = 2 }))
    assert(alone.tally == shared.tally, name .. ": two workers give another result")
    row(name, 1000 * one, 1000 * two)
  end
end

function sections.direct()
  heading("The direct engine, ns a roll (target: pass within 25x)", { "direct", "by hand", "time" })
  for _, name in ipairs(workloads.names) do
    local time = simulated_per_roll(with(workloads.options(name, 5000), { engine = "direct" }))
    row(name, time, baseline_per_roll(name))
  end
end

local function auto_against_direct(set, sessions)
  for _, name in ipairs(set.names) do
    local options = set.options(name, sessions)
    local auto, first = measure.cpu(craps.simulate, options)
    local direct, second = measure.cpu(craps.simulate, with(options, { engine = "direct" }))
    assert(first.tally == second.tally, name .. ": the engines disagree")
    row(("%s %d"):format(name, sessions), 1000 * auto, 1000 * direct)
  end
end

function sections.auto()
  heading("Where remembering cannot pay, ms (target: 1.5x + 20 ms)", { "auto", "direct", "time" })
  auto_against_direct(unrepeating, 10000)
  auto_against_direct(unrepeating, 100)
  auto_against_direct(workloads, 100)
end

function sections.scaling()
  heading("Ten times the sessions (target: 11x the time)", { "5,000,000", "500,000", "ratio" })
  local code = 'craps.simulate(workloads.options("molly", %d))'
  local few = measure.cpu(craps.simulate, workloads.options("molly", 500000))
  local many = measure.cpu(craps.simulate, workloads.options("molly", 5000000))
  row("molly, ms", 1000 * many, 1000 * few)
  row("molly, MiB", measure.fresh(code:format(5000000)), (measure.fresh(code:format(500000))))
end

function sections.exact()
  heading("craps.exact against a million sessions by hand, ms", { "by hand", "exact", "faster" })
  for _, name in ipairs(workloads.names) do
    local seconds = measure.cpu(craps.exact, workloads.options(name))
    row(name, 1000 * baseline(name).seconds * 1e6 / SESSIONS, 1000 * seconds)
  end
end

function sections.limits()
  heading("Against their limits", { "measured", "limit", "share" })
  local capped = [[craps.simulate { strategy = unrepeating.options "press_across".strategy,
    bankroll = 10000, sessions = 100000, max_memory = 16 << 20 }]]
  local idle, loading = measure.fresh ""
  row("require, ms", 1000 * loading, 10)
  row("exact molly, MiB", measure.fresh 'craps.exact(workloads.options "molly")', 100)
  row("max_memory, MiB", measure.fresh(capped) - idle, 16)
end

function sections.stock()
  heading("Stock bots at a $10 table, ns a roll", { "direct", "auto", "faster" })
  for _, kind in ipairs { "strategies", "progressions" } do
    for _, bot in ipairs(require("craps.catalogue")[kind]) do
      local options = { strategy = craps[kind][bot.name](), rules = { min = 10 } }
      local auto = simulated_per_roll(with(options, { sessions = 200000 }))
      row(bot.name, simulated_per_roll(with(options, { sessions = 500, engine = "direct" })), auto)
    end
  end
end

local ALL = {
  "workloads",
  "goals",
  "tally",
  "workers",
  "direct",
  "auto",
  "scaling",
  "exact",
  "limits",
  "stock",
}

io.stdout:setvbuf "line"
for _, name in ipairs(arg[2] and { table.unpack(arg, 2) } or ALL) do
  assert(sections[name], "the sections are: " .. table.concat(ALL, ", "))()
end
