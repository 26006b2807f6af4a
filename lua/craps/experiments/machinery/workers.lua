-- Shares a batch's chunks among forked workers. If one finds that a strategy has side effects, all
-- are stopped, and the batch is left for the parent to finish, in order.
local Crew = require "craps.experiments.machinery.crew"
local core = require "craps.core"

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

--- In a worker: the reply is "error" and its message, "impure", or "done", the engines and tallies.
---@param plans craps.Plan[]
---@param processes integer
---@return fun(request: string): string
local function answerer(plans, processes)
  local crew
  local function play(first, count)
    crew = crew or Crew.new(plans, processes)
    local tallies <close> = Crew.tallies(#plans)
    if crew:play(tallies, first, count) then
      return { "impure" }
    end
    local reply = { "done" }
    for _, run in ipairs(crew.runs) do
      reply[#reply + 1] = run:engine()
    end
    for _, tally in ipairs(tallies) do
      reply[#reply + 1] = tally:text()
    end
    return reply
  end
  return function(request)
    local ok, reply = pcall(play, ("jj"):unpack(request))
    return pack(ok and reply or { "error", tostring(reply) })
  end
end

--- Returns false if the workers cannot go on.
---@param batch craps.Batch
---@param count integer
---@param reply string[]
---@return boolean
local function accept(batch, count, reply)
  if reply[1] == "error" then
    error(reply[2], 0)
  elseif reply[1] == "impure" then
    return false
  end
  local strategies = #batch.plans
  for i, engine in ipairs(batch.engines) do
    engine.name = engine.name == "forgetful" and engine.name or reply[1 + i]
  end
  local tallies <close> = Crew.tallies(strategies, table.move(reply, 2 + strategies, #reply, 1, {}))
  batch:add(tallies, count)
  return true
end

---@param batch craps.Batch
return function(batch)
  local lead = batch.plans[1]
  local wanted = math.min(lead.workers, lead.sessions)
  local workers <close> = core.workers(wanted)
  local processes = workers:start(answerer(batch.plans, wanted))
  local chunks, answered = {}, {} -- by worker; by the sessions before them
  local handed_out = 0

  local function hand_out(worker)
    local count = batch:chunk_size(lead.sessions - handed_out, processes)
    if count > 0 then
      chunks[worker] = { before = handed_out, count = count, start = core.clock() }
      workers:send(worker, ("jj"):pack(lead.first + handed_out, count))
      handed_out = handed_out + count
    end
  end

  for worker = 1, processes do
    hand_out(worker)
  end
  while processes > 0 and not batch:is_over() do
    local chunk = answered[batch.done]
    if chunk then
      answered[batch.done] = nil
      if not accept(batch, chunk.count, chunk.reply) then
        return
      end
    else
      batch:check_interrupt()
      local worker, text = workers:receive()
      if worker and text then
        chunk = chunks[worker]
        chunk.reply, answered[chunk.before] = unpack(text), chunk
        if chunk.reply[1] == "done" then
          batch:pace(chunk.count, core.clock() - chunk.start)
          hand_out(worker)
        end
      end
    end
  end
end
