-- How many everyday strategies craps.exact finishes in the time that a simulation by hand takes.
local craps = require "craps"
local data = require "craps.base.data"
local realistic = require "spec.bench.realistic"
local rows = require "spec.bench.rows"

local SESSIONS, TOLERANCE, TARGET = 1500000, 1e-9, 7

local sections = {}

--- Returns the seconds taken, and the result unless it ran out of time or memory.
local function analyse(options, allowed)
  collectgarbage()
  local start = os.clock()
  local function is_in_time()
    return os.clock() - start <= allowed
  end
  local terms = { tolerance = TOLERANCE, progress = is_in_time }
  local ok, result = pcall(craps.exact, data.overlay(options, terms))
  return os.clock() - start, ok and is_in_time() and result or nil
end

function sections.analyses()
  local allowed, finished = rows.by_hand("molly", SESSIONS)(), 0
  local title = "craps.exact to 1e-9, against 1.5 million molly sessions by hand, ms (target: %d)"
  rows.heading(title:format(TARGET), { "by hand", "exact", "faster" })
  for _, entry in ipairs(realistic) do
    local seconds, result = analyse(entry.options, allowed)
    if result then
      assert(result.unaccounted <= TOLERANCE, "more than the tolerance is unaccounted for")
      rows.row(entry.name, 1000 * allowed, 1000 * seconds)
      finished = finished + 1
    else
      print(("  %-20s %25s"):format(entry.name, "not finished"))
    end
  end
  print(("  %d of the %d finish in time."):format(finished, #realistic))
end

return sections
