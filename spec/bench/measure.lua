-- Clocks and child processes for the benchmark.
local core = require "craps.core"

local measure = {}

local TRIES = 5

local function run(job)
  collectgarbage()
  local seconds, answer = job()
  return { seconds = seconds, answer = answer }
end

--- Runs two jobs in turn, so that a slow spell of the machine falls on both alike. A job returns
--- its seconds and its answer. Returns { seconds, answer } for each, of the median try by ratio.
function measure.pair(first, second)
  local tries = {}
  for i = 1, TRIES do
    tries[i] = { run(first), run(second) }
  end
  table.sort(tries, function(a, b)
    return a[1].seconds / a[2].seconds < b[1].seconds / b[2].seconds
  end)
  return table.unpack(tries[(TRIES + 1) // 2])
end

local function timed_by(clock)
  return function(work, first, second)
    return function()
      local start = clock()
      local answer = work(first, second)
      return clock() - start, answer
    end
  end
end

--- Jobs that call `work`, timed by the processor or by the wall.
measure.cpu, measure.wall = timed_by(os.clock), timed_by(core.clock)

local function numbers_printed_by(command)
  local pipe, numbers = assert(io.popen(command)), {}
  for word in pipe:read("a"):gmatch "%S+" do
    numbers[#numbers + 1] = tonumber(word)
  end
  assert(pipe:close())
  return table.unpack(numbers)
end

--- A job that runs baseline.c, which is built at `program`. Its answer has the shape of a result.
function measure.baseline(program, name, sessions)
  return function()
    local rolls, net, wagered, peaks, troughs, nanoseconds =
      numbers_printed_by(("%s %s %d"):format(program, name, sessions))
    local totals = { rolls = rolls, net = net, wagered = wagered }
    local answer = { totals = totals, peak = peaks / sessions, trough = troughs / sessions }
    return nanoseconds * rolls / 1e9, answer
  end
end

local FRESH = [[
local function peak()
  local status = io.open "/proc/self/status"
  return status and status:read "a":match "VmHWM:%%s*(%%d+)" / 1024 or 0
end
local start = os.clock()
local craps = require "craps"
local loaded = os.clock() - start
local workloads = require "spec.bench.workloads"
local unrepeating = require "spec.bench.unrepeating"
%s
print(peak(), loaded)]]

--- Runs code in a new process. Returns its peak memory in MiB (0 where the system does not tell),
--- and the seconds that it took to load craps.
function measure.fresh(code)
  return numbers_printed_by(("%s -e '%s'"):format(arg[-1], FRESH:format(code)))
end

return measure
