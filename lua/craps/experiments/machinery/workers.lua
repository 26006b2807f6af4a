-- Shares the chunks of one batch, or of a series of them, among forked workers. They are forked
-- once for all, and play ahead into the later batches. If one finds that a strategy has side
-- effects, all are stopped, and the parent plays on alone, in order.
local Pace = require "craps.experiments.machinery.pace"
local Runs = require "craps.experiments.machinery.runs"
local core = require "craps.core"
local errors = require "craps.base.errors"

---@class craps.Chunk
---@field batch integer
---@field before integer sessions of its batch
---@field count integer
---@field start number when it was handed out
---@field reply? string[]

---@class craps.Workers
---@field private series craps.Plan[][] the plans of each batch; all have as many sessions
---@field private played integer batches so far
---@field private pace craps.Pace
---@field private pool? craps.core.Workers while they run
---@field private processes integer
---@field private useful integer how many of them are given work
---@field private rested number when they may next be forked
---@field private began number the processor time before the first batch
---@field private queue { [integer]: craps.Chunk, first: integer, last: integer } not yet added
---@field private busy table<integer, craps.Chunk> by worker; none for an idle one
---@field private cursor { batch: integer, before: integer } the next session to hand out
local Workers = {}
Workers.__index = Workers

--- Seconds to play alone after a doubt, so that a series never spends its time on forking.
local REST = 0.5

--- About the seconds that the parent spends on each batch. Workers beyond those that keep it busy
--- would add nothing but the cost of copying its memory.
local PARENT_SECONDS = 0.0005

--- A long series of batches with so few sessions begins in the parent, and stays there for as long
--- as they take under QUICK seconds each: workers would cost processor time and save none.
local LONG_SERIES, FEW_SESSIONS, QUICK = 32, 5000, 0.003

--- A list of strings as one string, and back.
---@param strings string[]
---@return string
local function pack(strings)
  local packed = {}
  for i, text in ipairs(strings) do
    packed[i] = ("s8"):pack(text)
  end
  return table.concat(packed)
end

---@param packed string
---@return string[]
local function unpack(packed)
  local strings, at = {}, 1
  while at <= #packed do
    strings[#strings + 1], at = ("s8"):unpack(packed, at)
  end
  return strings
end

--- What a worker does. Its reply is "error" and the problem; or "impure"; or "done" or
--- "crowded", the products, each strategy's engine and tally, and the processor time taken.
---@param series craps.Plan[][]
---@param processes integer
---@return fun(request: string): string
local function answerer(series, processes)
  local runs, current
  local function play(batch, before, count)
    local plans, start = series[batch], os.clock()
    if batch ~= current then
      do
        local _ <close> = runs
      end
      runs = Runs.new(plans, processes, math.max(count, -(-plans[1].sessions // processes)))
      current = batch
    end
    local sums <close> = Runs.sums(#plans)
    if runs:play(sums, plans[1].first + before, count) then
      return { "impure" }
    end
    local reply = { runs.is_crowded and "crowded" or "done", sums.products }
    for i, engine in ipairs(runs.engines) do
      reply[2 * i + 1] = engine.name
      reply[2 * i + 2] = sums[i]:text()
    end
    reply[#reply + 1] = ("n"):pack(os.clock() - start)
    return reply
  end
  return function(request)
    local ok, reply = pcall(play, ("jjj"):unpack(request))
    return pack(ok and reply or { "error", errors.pack(reply) })
  end
end

---@param batch craps.Batch
---@param chunk craps.Chunk one that is done
local function add_to(batch, chunk)
  local reply = assert(chunk.reply)
  local texts = { products = reply[2] }
  for i, engine in ipairs(batch.engines) do
    engine.name = engine.name == "forgetful" and engine.name or reply[2 * i + 1]
    texts[i] = reply[2 * i + 2]
  end
  local sums <close> = Runs.sums(#batch.plans, texts)
  batch:add(sums, chunk.count)
end

--- The sessions of the series from a place in it on, as a float: they may be past counting.
---@param place { batch: integer, before: integer }
---@return number
function Workers:left_from(place)
  return (#self.series - place.batch + 1.0) * self.series[1][1].sessions - place.before
end

---@param worker integer
function Workers:hand_out(worker)
  local cursor, sessions = self.cursor, self.series[1][1].sessions
  if cursor.batch > #self.series then
    return
  end
  local fair_share = math.ceil(math.min(sessions, self:left_from(cursor) / self.processes))
  local count = self.pace:next(sessions - cursor.before, fair_share)
  local chunk =
    { batch = cursor.batch, before = cursor.before, count = count, start = core.clock() }
  self.busy[worker] = chunk
  self.queue.last = self.queue.last + 1
  self.queue[self.queue.last] = chunk
  self.pool:send(worker, ("jjj"):pack(cursor.batch, cursor.before, count))
  cursor.before = (cursor.before + count) % sessions
  cursor.batch = cursor.batch + (cursor.before == 0 and 1 or 0)
end

--- Waits a moment for a reply, and then gives work to the idle workers that are of use.
function Workers:receive()
  local worker, text = self.pool:receive()
  if not (worker and text) then
    return
  end
  local chunk = self.busy[worker]
  chunk.reply = unpack(text)
  local is_crowded = chunk.reply[1] == "crowded"
  if chunk.reply[1] == "done" or is_crowded then
    local has_batches = #self.series - chunk.batch >= self.processes
    self.pace:note(chunk.count, core.clock() - chunk.start, is_crowded, has_batches)
    self.busy[worker] = nil
    if worker == 1 then -- which never rests, while one that has is slow at first
      local seconds = ("n"):unpack(chunk.reply[#chunk.reply])
      local is_whole = has_batches and chunk.count == self.series[1][1].sessions
      self.useful = is_whole and 1 + math.ceil(seconds / PARENT_SECONDS) or self.processes
    end
    for each = 1, math.min(self.useful, self.processes) do
      if not self.busy[each] then
        self:hand_out(each)
      end
    end
  end
end

---@return boolean
function Workers:has_quick_batches()
  local is_likely = #self.series >= LONG_SERIES and self.series[1][1].sessions <= FEW_SESSIONS
  return is_likely and os.clock() - self.began < QUICK * (self.played + LONG_SERIES)
end

--- Forks them, if they can help, to begin with the current batch.
function Workers:start()
  self.cursor = { batch = self.played, before = 0 }
  local wanted = math.ceil(math.min(self.series[1][1].workers, self:left_from(self.cursor)))
  if wanted < 2 or core.clock() < self.rested or self:has_quick_batches() then
    return
  end
  self.queue = { first = 1, last = 0 }
  self.pool = core.workers(wanted)
  self.processes = self.pool:start(answerer(self.series, wanted))
  self.useful = self.processes
  if self.processes == 0 then -- the system has no fork, or allows no more processes
    self:stop()
  end
  for worker = 1, self.processes do
    self:hand_out(worker)
  end
end

function Workers:stop()
  local _ <close> = self.pool
  self.pool = nil
  self.rested = core.clock() + REST
end

Workers.__close = Workers.stop

--- Plays the next batch of the series, or as much of it as workers can.
---@param batch craps.Batch
function Workers:play(batch)
  self.played = self.played + 1
  if not self.pool then
    self:start()
  end
  local queue = self.queue
  while self.pool and not batch:is_over() do
    local chunk = queue[queue.first]
    if not chunk.reply then
      batch:check_interrupt()
      self:receive()
    elseif chunk.reply[1] == "error" then
      error(errors.unpack(chunk.reply[2]))
    elseif chunk.reply[1] == "impure" then
      self:stop()
    else
      queue[queue.first] = nil
      queue.first = queue.first + 1
      add_to(batch, chunk)
    end
  end
end

--- None is forked yet. Closing them ends them all.
---@param series craps.Plan[][]
---@return craps.Workers
function Workers.new(series)
  local self = { series = series, played = 0, pace = Pace.new(#series[1]), busy = {} }
  self.rested = -math.huge
  self.began = os.clock()
  return setmetatable(self, Workers)
end

return Workers
