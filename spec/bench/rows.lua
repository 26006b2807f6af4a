-- What the sections of the benchmark share: jobs to time, units, and the rows that they print.
local craps = require "craps"
local data = require "craps.base.data"
local measure = require "spec.bench.measure"

local rows = {}

function rows.by_hand(name, sessions)
  return measure.baseline(arg[1], name, sessions)
end

function rows.simulation(options, changes)
  return measure.cpu(craps.simulate, data.overlay(options, changes))
end

function rows.per_roll(timing)
  return 1e9 * timing.seconds / (timing.answer.totals or timing.answer).rolls
end

function rows.milliseconds(timing)
  return 1000 * timing.seconds
end

function rows.heading(title, columns)
  print(("\n%s\n  %-20s %12s %12s %9s"):format(title, "", table.unpack(columns)))
end

--- Prints two figures and the first over the second.
function rows.row(name, first, second)
  print(("  %-20s %12.2f %12.2f %8.2fx"):format(name, first, second, first / second))
end

--- Times two jobs, prints their row in this unit, and returns their answers.
function rows.race(name, unit, first, second)
  local one, other = measure.pair(first, second)
  rows.row(name, unit(one), unit(other))
  return one.answer, other.answer
end

return rows
