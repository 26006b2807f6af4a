-- The runs of one process: one for each strategy, all on the same dice.
local core = require "craps.core"
local plan = require "craps.experiments.machinery.plan"

---@class craps.Crew
---@field runs craps.core.Run[]
---@field processes integer how many share the work
local Crew = {}
Crew.__index = Crew

--- Strategies that are compared take turns in blocks of this many sessions. The blocks are fixed,
--- so that strategies with side effects see the same order of events in every run.
Crew.BLOCK = 512

--- Tallies that are freed together: one for each strategy, then one for each pair's differences.
---@class craps.Tallies
---@field [integer] craps.core.Tally

local TALLIES = {
  __close = function(tallies)
    for _, tally in ipairs(tallies) do
      tally:close()
    end
  end,
}

---@param strategies integer
---@param texts? string[] to read them from
---@return craps.Tallies
function Crew.tallies(strategies, texts)
  local tallies = setmetatable({}, TALLIES)
  for i = 1, strategies * (strategies + 1) // 2 do
    tallies[i] = core.tally(texts and texts[i])
  end
  return tallies
end

---@param plans craps.Plan[]
---@param processes integer how many share the work
---@return craps.Crew
function Crew.new(plans, processes)
  local runs = {}
  for i, each in ipairs(plans) do
    runs[i] = plan.open(each, {
      direct = each.engine == "direct",
      must_be_pure = each.engine == "compiled" or processes > 1,
      planned = (each.sessions + processes - 1) // processes,
      share = 1 / #plans,
    })
  end
  return setmetatable({ runs = runs, processes = processes }, Crew)
end

function Crew:__close()
  for _, run in ipairs(self.runs) do
    run:close()
  end
end

--- Plays sessions into `tallies`. If a strategy had to be shown pure and was not, returns why.
---@param tallies craps.Tallies
---@param first integer
---@param count integer
---@return string?
function Crew:play(tallies, first, count)
  local runs = self.runs
  local block = #runs > 1 and Crew.BLOCK or count
  for start = first, first + count - 1, block do
    local size, pair = math.min(block, first + count - start), #runs
    for i, run in ipairs(runs) do
      if not run:play(tallies[i], start, size, self.processes) then
        return select(2, run:engine()) or "checking it costs more than workers save"
      end
    end
    for a = 1, #runs do
      for b = a + 1, #runs do
        pair = pair + 1
        runs[a]:subtract(runs[b], tallies[pair], start, size)
      end
    end
  end
  return nil
end

return Crew
