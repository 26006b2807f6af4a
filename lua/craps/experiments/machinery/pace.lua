-- How many sessions to play as one chunk. It decides only the speed, never the result.
local Runs = require "craps.experiments.machinery.runs"

---@class craps.Pace
---@field private size integer of the next chunk
---@field private strategies integer
---@field private is_crowded? boolean
---@field private best_rate number sessions a second
local Pace = {}
Pace.__index = Pace

-- Seconds: long enough to make a chunk's set-up cheap, short enough for a smooth progress bar.
local SHORT, LONG = 0.02, 1

--- A rate must beat the best by this factor to be more than the clock's noise.
local GAIN = 1.2

---@param strategies integer
---@return craps.Pace
function Pace.new(strategies)
  return setmetatable({ size = 1, strategies = strategies, best_rate = 0 }, Pace)
end

--- The next chunk's size.
---@param left integer sessions of the batch
---@param fair_share integer the most that leaves enough for the other processes
---@return integer
function Pace:next(left, fair_share)
  local size = math.min(self.size, fair_share)
  if self.strategies > 1 then
    size = math.min(Runs.longest_turn(self.strategies), -(-size // Runs.BLOCK) * Runs.BLOCK)
  end
  return math.min(left, size)
end

--- Notes how long a chunk took. Where set-up is dear, chunks grow for as long as that pays.
---@param count integer
---@param seconds number
---@param is_crowded boolean each chunk compiles some strategies afresh, so the longest is best
---@param has_batches? boolean sharing a batch would only compile it twice, so chunks should be long
function Pace:note(count, seconds, is_crowded, has_batches)
  local rate = count / seconds
  local has_paid = rate > GAIN * self.best_rate and seconds < LONG / 8
  self.best_rate = math.max(self.best_rate, rate)
  local least = has_batches and LONG / 2 or math.min(LONG / 2, SHORT * self.strategies)
  self.is_crowded = self.is_crowded or is_crowded
  if self.is_crowded then
    self.size = math.maxinteger // 2
  elseif has_paid or seconds < least then
    self.size = math.max(self.size, count * (has_paid and 4 or 2))
  elseif seconds > LONG then
    self.size = math.max(1, count // 2)
  end
end

return Pace
