-- Plays the sessions of an experiment in chunks, here or in workers. Chunks are added in order, so
-- whenever it stops, it holds exactly the first so many sessions.
local Crew = require "craps.experiments.machinery.crew"
local check = require "craps.base.check"
local core = require "craps.core"
local result = require "craps.experiments.machinery.result"

---@class craps.Batch
---@field plans craps.Plan[] they differ only in their strategies
---@field totals craps.Tallies
---@field engines { name: string, why: string? }[]
---@field done integer sessions
---@field stopped boolean by the progress function
---@field interrupted boolean by Ctrl-C
---@field private size integer of the next chunk
---@field private best_rate number sessions a second
---@field private had_handler boolean for Ctrl-C
local Batch = {}
Batch.__index = Batch

-- Long enough to make a chunk's cost of set-up small, short enough for a smooth progress bar.
local CHUNK_SECONDS, LONG_CHUNK_SECONDS = 0.02, 1

-- Sessions. A shorter run may give up remembering just because it is short, which is no news.
local LONG_RUN = 5000

--- The next chunk's size, when `left` sessions are still to be handed to this many processes.
---@param left integer
---@param processes integer
---@return integer
function Batch:chunk_size(left, processes)
  local grain = #self.plans > 1 and Crew.BLOCK or 1
  local fair_share = (left + processes - 1) // processes
  return math.min(left, (math.min(self.size, fair_share) + grain - 1) // grain * grain)
end

--- Notes how long a chunk took. Where set-up is dear, chunks grow for as long as that pays.
---@param count integer
---@param seconds number
function Batch:pace(count, seconds)
  local rate = count / seconds
  local has_paid = rate > 1.2 * self.best_rate and seconds < LONG_CHUNK_SECONDS / 8
  self.best_rate = math.max(self.best_rate, rate)
  if has_paid or seconds < CHUNK_SECONDS then
    self.size = math.max(self.size, count * (has_paid and 4 or 2))
  elseif seconds > LONG_CHUNK_SECONDS then
    self.size = math.max(1, count // 2)
  end
end

--- Ctrl-C raises its own error, except in a coroutine or if a strategy's pcall swallows it.
function Batch:check_interrupt()
  if self.had_handler and not core.handles_interrupts() then
    error("interrupted!", 0)
  end
end

---@param tallies craps.Tallies
---@param count integer
function Batch:add(tallies, count)
  self:check_interrupt()
  core.merge(self.totals, tallies)
  self.done = self.done + count
  local progress = self.plans[1].progress
  self.stopped = progress ~= nil and progress(self.done, self.plans[1].sessions) == false
end

---@return boolean
function Batch:is_over()
  return self.stopped or self.done == self.plans[1].sessions
end

function Batch:play_here()
  local lead = self.plans[1]
  local crew <close> = Crew.new(self.plans, 1)
  while not self:is_over() do
    local tallies <close> = Crew.tallies(#self.plans)
    local count, start = self:chunk_size(lead.sessions - self.done, 1), core.clock()
    local why = crew:play(tallies, lead.first + self.done, count)
    if why then
      check.fail("the strategy cannot be compiled: %s", why)
    end
    self:pace(count, core.clock() - start)
    for i, run in ipairs(crew.runs) do
      self.engines[i].name, self.engines[i].why = run:engine()
    end
    self:add(tallies, count)
  end
end

function Batch:play()
  local lead = self.plans[1]
  if lead.workers > 1 and lead.sessions > 1 then
    require "craps.experiments.machinery.workers"(self)
  end
  if not self:is_over() then
    self:play_here()
  end
end

function Batch:__close()
  local _ <close> = self.totals
end

--- One strategy's result; nil if no session has finished.
---@param i integer
---@return craps.Result?
function Batch:result(i)
  local engine = self.engines[i]
  if select(2, self.totals[i]:ranges()) == 0 then
    return nil
  end
  local name = engine.name == "direct" and "direct" or "compiled"
  return result.sampled(self.totals[i], self.plans[i].settings, name, engine.why)
end

--- What the command line reports besides a result.
---@class craps.Status
---@field interrupted boolean Ctrl-C came: the result, if any, is of the sessions done so far
---@field forgetful boolean a strategy's states repeat so seldom that it was played directly

---@return craps.Status
function Batch:status()
  local forgetful = false
  for _, engine in ipairs(self.engines) do
    forgetful = forgetful or engine.name == "forgetful"
  end
  return { interrupted = self.interrupted, forgetful = forgetful and self.done >= LONG_RUN }
end

--- Plays the plans' sessions. Ctrl-C is no error here: it sets `interrupted`.
---@param plans craps.Plan[]
---@return craps.Batch
function Batch.run(plans)
  local self = setmetatable({
    plans = plans,
    totals = Crew.tallies(#plans),
    engines = {},
    done = 0,
    stopped = false,
    size = 1,
    best_rate = 0,
    had_handler = core.handles_interrupts(),
  }, Batch)
  for i, each in ipairs(plans) do
    self.engines[i] = { name = each.engine == "direct" and "direct" or "compiled" }
  end
  local ok, problem = pcall(self.play, self)
  self.interrupted = not ok and self.had_handler and not core.handles_interrupts()
  if not ok and not self.interrupted then
    local _ <close> = self
    error(problem, 0)
  end
  return self
end

return Batch
