-- How compare and sweep grow with their strategies and rows.
local craps = require "craps"
local measure = require "spec.bench.measure"
local rows = require "spec.bench.rows"

local sections = {}

--- Code that leaves in `strategies` every stock strategy in turn, with ever larger units.
local HUNDRED = [[
local makers, strategies = {}, {}
for _, name in ipairs(require("craps.base.check").keys(craps.strategies)) do
  makers[#makers + 1] = craps.strategies[name]
end
for i = 0, 99 do
  strategies["s" .. i] = makers[i % #makers + 1] { unit = 5 * (i // #makers + 1) }
end
]]

function sections.compare()
  local strategies = assert(load("local craps = ... " .. HUNDRED .. " return strategies"))(craps)
  local function apart()
    for _, strategy in pairs(strategies) do
      craps.simulate { strategy = strategy }
    end
  end
  rows.heading("Comparing 100 strategies, ms (target: under 2x)", { "compare", "apart", "ratio" })
  local together = measure.cpu(craps.compare, { strategies = strategies })
  rows.race("10,000 sessions", rows.milliseconds, together, measure.cpu(apart))
  local peak = measure.fresh(HUNDRED .. "craps.compare { strategies = strategies }")
  print(("  Peak memory: %.0f MB (target: under 300)."):format(peak * 1.048576))
end

local SWEEP = [[
local craps = require "craps"
local units = {}
for i = 1, %d do units[i] = i end
craps.sweep { strategy = craps.strategies.pass, vary = { unit = units }, sessions = 100, rolls = 50,
  bankroll = 1e5, workers = %d }]]

--- A job timed by the shell, which counts the workers' processor time too. A short one is
--- the mean of several, so that it meets as much of the machine's noise as a long one.
local function sweep(count, workers, repeats)
  return function()
    local once = ("%s -e '%s' && "):format(arg[-1], SWEEP:format(count, workers))
    local line = once:rep(repeats or 1) .. "times"
    local shell <close> = assert(io.popen(line))
    local _, children = shell:read("l", "l")
    local seconds = 0
    for minutes, rest in assert(children):gmatch "(%d+)m([%d.]+)s" do
      seconds = seconds + 60 * minutes + rest
    end
    return seconds / (repeats or 1)
  end
end

function sections.sweep()
  local title = "A sweep of 1,500 small rows, ms of processor time (target: under 2x)"
  rows.heading(title, { "workers", "one", "ratio" })
  for _, workers in ipairs { 2, 8 } do
    rows.race(workers .. " workers", rows.milliseconds, sweep(1500, workers), sweep(1500, 1))
  end
  rows.heading("Ten times the rows, ms (target: under 11x)", { "15,000", "1,500", "ratio" })
  rows.race("1 process", rows.milliseconds, sweep(15000, 1), sweep(1500, 1, 10))
  rows.race("2 workers", rows.milliseconds, sweep(15000, 2), sweep(1500, 2, 10))
end

return sections
