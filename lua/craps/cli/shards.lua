-- How a run's sessions are divided among shards.
local errors = require "craps.cli.errors"
local values = require "craps.cli.values"

local shards = { LIMIT = 1000000 }

--- A whole run, of which a file may hold only some sessions.
---@class craps.cli.Whole
---@field first integer
---@field sessions integer
---@field shards integer

--- Reads I/N.
---@param text string
---@param flag string
---@return { index: integer, count: integer }
function shards.read(text, flag)
  local index, count = text:match "^(%d+)/(%d+)$"
  index, count = tonumber(index or 0), tonumber(count or 0)
  if index < 1 or index > count then
    values.expected(flag, "I/N with I from 1 to N, such as 3/8", text)
  elseif count > shards.LIMIT then
    errors.usage("%s: a run has at most %d shards", flag, shards.LIMIT)
  end
  return { index = index, count = count }
end

--- The first shards take one session more, where they do not divide evenly.
---@param whole craps.cli.Whole
---@param index integer
---@return integer first
---@return integer sessions
function shards.range(whole, index)
  local each, spare = whole.sessions // whole.shards, whole.sessions % whole.shards
  local before = (index - 1) * each + math.min(index - 1, spare)
  return whole.first + before, each + (index <= spare and 1 or 0)
end

--- The shards of which `ranges` have no session, and those of which they have only some.
---@param whole craps.cli.Whole
---@param ranges { first: integer, last: integer }[] ascending, with gaps between them
---@return integer[] missing
---@return integer[] unfinished
function shards.lacking(whole, ranges)
  local missing, unfinished, at = {}, {}, 1
  for index = 1, whole.shards do
    local first, sessions = shards.range(whole, index)
    local last = first + sessions - 1
    while ranges[at] and ranges[at].last < first do
      at = at + 1
    end
    local range = ranges[at]
    if not range or range.first > last then
      missing[#missing + 1] = index
    elseif range.first > first or range.last < last then
      unfinished[#unfinished + 1] = index
    end
  end
  return missing, unfinished
end

--- What a strategy keeps outside `memory` starts afresh in each shard.
---@param result craps.Result
function shards.warn_if_impure(result)
  if result.why then
    errors.warn("the shards may not add up to the unsharded run, because %s", result.why)
  end
end

return shards
