-- A short cut for what programs export: a long file of the same few dozen lines, each one roll.
-- The full reader says what those lines mean at the top of the file, and the rest are looked up.
local problem = require "craps.rolls.problem"

local SAMPLE_BYTES = 1 << 17

--- The roll on each distinct line, or nil unless every line is one roll.
---@param sample string
---@param read fun(text: string): craps.Throw[]
---@return table<string, craps.Throw>?
local function learn(sample, read)
  local list, meanings, count = problem.catch(nil, read, sample), {}, 0
  if not list then
    return nil
  end
  for line in sample:gmatch "[^\n]+" do
    count = count + 1
    -- Such a line always holds a roll or, in a file of one die a line, half of one.
    if not line:find "^%d[%d \t,;+=-]*$" then
      return nil
    end
    meanings[line] = list[count]
  end
  return count == #list and meanings or nil
end

--- What `read` makes of the text, or nil if that cannot be found by this short cut.
---@param text string
---@param read fun(text: string): craps.Throw[]
---@return craps.Throw[]?
return function(text, read)
  local stop = #text > 2 * SAMPLE_BYTES and text:find("\n", SAMPLE_BYTES, true)
  local meanings = stop and stop < 2 * SAMPLE_BYTES and learn(text:sub(1, stop), read)
  if not meanings then
    return nil
  end
  local list, count = {}, 0
  for line in text:gmatch "[^\n]+" do
    count = count + 1
    list[count] = meanings[line]
    if not list[count] then
      return nil
    end
  end
  return list
end
