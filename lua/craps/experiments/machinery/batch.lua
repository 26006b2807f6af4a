-- Plays the sessions of an experiment in chunks, here or in workers. Chunks are added in order, so
-- whenever it stops, it holds exactly the first so many sessions.
local Pace = require "craps.experiments.machinery.pace"
local Runs = require "craps.experiments.machinery.runs"
local Workers = require "craps.experiments.machinery.workers"
local check = require "craps.base.check"
local core = require "craps.core"
local errors = require "craps.base.errors"
local fingerprint = require "craps.experiments.machinery.fingerprint"
local result = require "craps.experiments.machinery.result"
local statistics = require "craps.experiments.machinery.statistics"

---@class craps.Batch
---@field plans craps.Plan[] they differ only in their strategies
---@field totals craps.Sums
---@field engines { name: string, why: string? }[]
---@field done integer sessions
---@field stopped boolean by the progress function
---@field interrupted boolean by Ctrl-C
---@field private products table<integer, string> by the number of sessions that they cover
---@field private is_interrupted fun(): boolean
local Batch = {}
Batch.__index = Batch

-- Sessions. A shorter run may give up remembering just because it is short, which is no news.
local LONG_RUN = 5000

function Batch:check_interrupt()
  if self.is_interrupted() then
    errors.interrupt()
  end
end

---@param sums craps.Sums
---@param count integer
function Batch:add(sums, count)
  self:check_interrupt()
  -- Ctrl-C may come before the merge or after it, so the products are kept for both.
  local before = self.products[self.done]
  self.products =
    { [self.done] = before, [self.done + count] = core.add_products(before, sums.products) }
  core.merge(self.totals, sums)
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
  local pace = Pace.new(#self.plans)
  local runs <close> = Runs.new(self.plans, 1, lead.sessions)
  while not self:is_over() do
    local sums <close> = Runs.sums(#self.plans)
    local count = pace:next(lead.sessions - self.done, lead.sessions)
    local start = core.clock()
    local why = runs:play(sums, lead.first + self.done, count)
    if why then
      check.fail("the strategy cannot be compiled: %s", why)
    end
    pace:note(count, core.clock() - start, runs.is_crowded)
    self.engines = runs.engines
    self:add(sums, count)
  end
end

--- The plan of one batch of a series brings the workers that all of them share.
function Batch:play()
  local shared = self.plans[1].shared_workers
  do
    local own <close> = not shared and Workers.new { self.plans }
    local workers = shared or own --[[@as craps.Workers]]
    workers:play(self)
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
  local sampled = result.sampled(self.totals[i], self.plans[i].settings, name, engine.why)
  return result.with_notes(sampled, self.plans[i])
end

--- The net of strategy `a` less that of a later one, `b`, session by session.
---@param a integer
---@param b integer
---@return craps.Estimate
function Batch:difference(a, b)
  local _, sessions = self.totals[1]:ranges()
  local mean, standard_error = core.difference(self.products[sessions], a, b)
  local low, high = statistics.interval(mean, standard_error)
  return { mean = mean, low = low, high = high }
end

--- What the command line reports besides a result.
---@class craps.Status
---@field interrupted boolean Ctrl-C came: the result, if any, is of the sessions done so far
---@field forgetful boolean a strategy's states repeat so seldom that most rolls were evaluated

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
    totals = Runs.sums(#plans),
    products = { [0] = "" },
    engines = Runs.first_engines(plans),
    done = 0,
    stopped = false,
    is_interrupted = errors.watch_interrupt(),
  }, Batch)
  local ok, problem = pcall(self.play, self)
  self.interrupted = not ok and self.is_interrupted()
  if not ok and not self.interrupted then
    local _ <close> = self
    error(problem, 0)
  end
  -- A strategy that changes its own upvalues or globals as it plays is still the same strategy.
  for i, each in ipairs(plans) do
    if self.engines[i].name ~= "compiled" then
      fingerprint.keep(each.strategy, each.fingerprint, each.old_fingerprint)
    end
  end
  return self
end

return Batch
