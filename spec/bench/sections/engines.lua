-- The engines, against C written by hand and against each other.
local core = require "craps.core"
local craps = require "craps"
local data = require "craps.base.data"
local measure = require "spec.bench.measure"
local rows = require "spec.bench.rows"
local unrepeating = require "spec.bench.unrepeating"
local workloads = require "spec.bench.workloads"

local SESSIONS = 2000000

local with = data.overlay

local by_hand, simulation = rows.by_hand, rows.simulation
local per_roll, milliseconds = rows.per_roll, rows.milliseconds
local heading, row, race = rows.heading, rows.row, rows.race

local sections = {}

function sections.workloads()
  heading("Against hand-written C, ns a roll (target: 2x)", { "by hand", "craps", "faster" })
  for _, name in ipairs(workloads.names) do
    local options = workloads.options(name, SESSIONS)
    local wanted, found = race(name, per_roll, by_hand(name, SESSIONS), simulation(options))
    assert(found.engine == "compiled", found.why)
    for _, key in ipairs { "totals", "peak", "trough" } do
      assert(data.canonical(wanted[key]) == data.canonical(found[key]), "not the same " .. key)
    end
  end
  print "  The totals are equal."
end

function sections.tally()
  heading("game:tally, ns a roll (target: within 3x)", { "craps", "dice alone", "time" })
  local game = craps.game()
  race("casino", per_roll, measure.cpu(game.tally, game, 1e8), by_hand("dice", SESSIONS))
end

function sections.workers()
  local title = "Two workers on %d cores, ms (target: 1.7x)"
  heading(title:format(core.cores()), { "one", "two", "faster" })
  for _, name in ipairs(workloads.names) do
    local options = workloads.options(name, 2 * SESSIONS)
    local one = measure.wall(craps.simulate, options)
    local two = measure.wall(craps.simulate, with(options, { workers = 2 }))
    local alone, shared = race(name, milliseconds, one, two)
    assert(alone.tally == shared.tally, "two workers give another result")
  end
end

function sections.direct()
  heading("The direct engine, ns a roll (target: pass within 25x)", { "direct", "by hand", "time" })
  for _, name in ipairs(workloads.names) do
    local direct = simulation(workloads.options(name, 2000), { engine = "direct" })
    race(name, per_roll, direct, by_hand(name, 50000))
  end
end

local function auto_against_direct(set, sessions)
  for _, name in ipairs(set.names) do
    local options, label = set.options(name, sessions), ("%s %d"):format(name, sessions)
    local auto, direct =
      race(label, milliseconds, simulation(options), simulation(options, { engine = "direct" }))
    assert(auto.tally == direct.tally, "the engines disagree")
  end
end

function sections.auto()
  heading("Where remembering cannot pay, ms (target: 1.5x + 20 ms)", { "auto", "direct", "time" })
  auto_against_direct(unrepeating, 5000)
  auto_against_direct(unrepeating, 100)
  auto_against_direct(workloads, 100)
end

function sections.scaling()
  heading("Ten times the sessions (target: 11x the time)", { "2,000,000", "200,000", "ratio" })
  local code = 'craps.simulate(workloads.options("molly", %d))'
  local options = workloads.options("molly", SESSIONS)
  race("molly, ms", milliseconds, simulation(options), simulation(options, { sessions = 200000 }))
  row("molly, MiB", measure.fresh(code:format(SESSIONS)), (measure.fresh(code:format(200000))))
end

function sections.exact()
  heading("craps.exact against a million sessions by hand, ms", { "by hand", "exact", "faster" })
  local exact = measure.cpu(craps.exact, workloads.options "molly")
  race("molly", milliseconds, by_hand("molly", 1000000), exact)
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
    for _, bot in ipairs(require("craps.bots.catalogue")[kind]) do
      local options = { strategy = craps[kind][bot.name](), rules = { min = 10 } }
      local direct = simulation(options, { sessions = 200, engine = "direct" })
      race(bot.name, per_roll, direct, simulation(options, { sessions = 200000 }))
    end
  end
end

return sections
