-- The runs of one process: one for each strategy, all on the same dice.
local core = require "craps.core"
local plan = require "craps.experiments.machinery.plan"

---@class craps.Runs
---@field engines { name: string, why: string? }[] that each strategy is on
---@field is_crowded boolean not all fit in memory together, so some are compiled again each turn
---@field private plans craps.Plan[]
---@field private open craps.core.Run[] with gaps
---@field private processes integer how many share the work
---@field private planned integer about how many sessions this process will play
local Runs = {}
Runs.__index = Runs

--- Strategies on the direct engine take turns in blocks of this many sessions. The blocks are
--- fixed, so that those with side effects see the same order of events in every run.
Runs.BLOCK = 512

--- The part of max_memory for the runs that wait: no less than one of them may fill.
local KEPT = 0.43

--- The most nets to hold at once, of all strategies: 32 MiB.
local MOST_NETS = 1 << 22

--- The sums over some sessions: a tally for each strategy, all freed together.
---@class craps.Sums
---@field [integer] craps.core.Tally
---@field products string of the strategies' nets, for their differences; empty for one strategy

local SUMS = {
  __close = function(sums)
    for _, tally in ipairs(sums) do
      tally:close()
    end
  end,
}

---@param strategies integer
---@param texts? { [integer]: string, products: string } to read them from
---@return craps.Sums
function Runs.sums(strategies, texts)
  local sums = setmetatable({ products = texts and texts.products or "" }, SUMS)
  for i = 1, strategies do
    sums[i] = core.tally(texts and texts[i])
  end
  return sums
end

--- The most sessions that a compiled strategy plays in one turn of a comparison.
---@param strategies integer
---@return integer
function Runs.longest_turn(strategies)
  return MOST_NETS // strategies // Runs.BLOCK * Runs.BLOCK
end

--- The engine that each strategy starts on.
---@param plans craps.Plan[]
---@return { name: string, why: string? }[]
function Runs.first_engines(plans)
  local engines = {}
  for i, each in ipairs(plans) do
    engines[i] = { name = each.engine == "direct" and "direct" or "compiled" }
  end
  return engines
end

---@param plans craps.Plan[]
---@param processes integer
---@param planned integer
---@return craps.Runs
function Runs.new(plans, processes, planned)
  local self = { plans = plans, processes = processes, planned = planned, open = {} }
  self.engines = Runs.first_engines(plans)
  self.is_crowded = false
  return setmetatable(self, Runs)
end

function Runs:__close()
  for _, run in pairs(self.open) do
    run:close()
  end
end

--- A strategy's run. In a comparison it may fill half of max_memory, and those that wait keep the
--- other half: the ones that will wait longest are closed if they do not fit.
---@param i integer
---@return craps.core.Run
function Runs:take(i)
  local own, count = self.plans[i], #self.plans
  local room = own.max_memory * KEPT
  for step = 1, count - 1 do
    local other = (i + step - 1) % count + 1
    local size = self.open[other] and self.open[other]:memory() or 0
    if size > room and self.engines[other].name ~= "direct" then
      self.open[other]:close()
      self.open[other] = nil
      self.is_crowded = true
    else
      room = room - size
    end
  end
  self.open[i] = self.open[i]
    or plan.open(own, {
      direct = own.engine == "direct",
      must_be_pure = own.engine == "compiled" or self.processes > 1,
      planned = self.planned,
      share = count > 1 and 1 / 2 or 1,
    })
  return self.open[i]
end

--- Plays one strategy's sessions. If it had to be shown pure and was not, returns why.
---@param i integer
---@param tally craps.core.Tally
---@param first integer
---@param count integer
---@param is_early? boolean others' turns would come first, so it must be shown pure
---@return string?
function Runs:play_one(i, tally, first, count, is_early)
  local run, engine = self.open[i] or self:take(i), self.engines[i]
  local has_played = run:play(tally, first, count, is_early or self.processes > 1)
  engine.name, engine.why = run:engine()
  return not has_played and (engine.why or "a worker met an error in it") or nil
end

--- Some sessions, with the nets of each strategy in them.
---@alias craps.Block { first: integer, count: integer, [integer]: string }

---@param i integer
---@param tally craps.core.Tally
---@param block craps.Block
---@param is_early? boolean
---@return string? why
function Runs:play_block(i, tally, block, is_early)
  local why = self:play_one(i, tally, block.first, block.count, is_early)
  block[i] = self.open[i]:nets(block.first, block.count)
  return why
end

--- Each strategy plays all of its blocks at once, while its states are at hand. That counts only if
--- none has a side effect, which the others might have seen.
---@param sums craps.Sums
---@param blocks craps.Block[]
---@return boolean has_played
function Runs:play_at_once(sums, blocks)
  local trial <close> = Runs.sums(#self.plans)
  for _, engine in ipairs(self.engines) do
    if engine.name == "direct" then
      return false
    end
  end
  for i, tally in ipairs(trial) do
    self:take(i)
    for _, block in ipairs(blocks) do
      if self:play_block(i, tally, block, true) then
        return false
      end
    end
  end
  core.merge(sums, trial)
  return true
end

--- Plays sessions into `sums`. If a strategy had to be shown pure and was not, returns why.
---@param sums craps.Sums
---@param first integer
---@param count integer at most the longest turn, in a comparison
---@return string?
function Runs:play(sums, first, count)
  if #self.plans == 1 then
    return self:play_one(1, sums[1], first, count)
  end
  local blocks = {}
  for start = first, first + count - 1, Runs.BLOCK do
    blocks[#blocks + 1] = { first = start, count = math.min(Runs.BLOCK, first + count - start) }
  end
  local has_played = self:play_at_once(sums, blocks)
  for _, block in ipairs(blocks) do
    for i = 1, has_played and 0 or #self.plans do
      self:take(i)
      local why = self:play_block(i, sums[i], block)
      if why then
        return why
      end
    end
    sums.products = core.add_products(sums.products, core.products(block, block.count))
  end
  return nil
end

return Runs
