-- Clocks and child processes for the benchmark.
local core = require "craps.core"

local measure = {}

local TRIES = 3 -- other work on the machine only ever adds time, so the best is the truest

local function best(clock, work, ...)
  local least, answer = math.huge, nil
  for _ = 1, TRIES do
    collectgarbage()
    local start = clock()
    answer = work(...)
    least = math.min(least, clock() - start)
  end
  return least, answer
end

--- Seconds of processor time, and the answer.
function measure.cpu(work, ...)
  return best(os.clock, work, ...)
end

--- Seconds on the wall, and the answer.
function measure.wall(work, ...)
  return best(core.clock, work, ...)
end

local function numbers_printed_by(command)
  local pipe, numbers = assert(io.popen(command)), {}
  for word in pipe:read("a"):gmatch "%S+" do
    numbers[#numbers + 1] = tonumber(word)
  end
  assert(pipe:close())
  return table.unpack(numbers)
end

--- The totals and the best time of baseline.c, which is built at `program`.
function measure.baseline(program, name, sessions)
  local found = { seconds = math.huge }
  for _ = 1, TRIES do
    local nanoseconds
    found.rolls, found.net, found.wagered, found.peak, found.trough, nanoseconds =
      numbers_printed_by(("%s %s %d"):format(program, name, sessions))
    found.seconds = math.min(found.seconds, nanoseconds * found.rolls / 1e9)
  end
  return found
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
