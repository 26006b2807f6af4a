-- Settles whether dashes join two faces, as in "3-4 2-2", or separate, as in "7-4-11-8".
local problem = require "craps.rolls.problem"
local tokens = require "craps.rolls.tokens"

local dashes = {}

--- Whether a chain of three numbers is more likely a date than rolls.
---@param split craps.rolls.Tokens
---@param from integer
---@return boolean
local function is_date(split, from)
  local first, last = split.words[from], split.words[from + 2]
  return split.gaps[from + 1].sign == "/" or #first.text == 4 or (tonumber(last.text) or 0) > 12
end

--- Whether long chains are the file's habit, and not a slip among pairs.
---@param split craps.rolls.Tokens
---@return boolean
local function are_separators(split)
  local words, gaps = split.words, split.gaps
  local face_pairs, chains, from = 0, 0, 1
  for i = 1, #words do
    if gaps[i + 1].kind ~= "dash" then
      if i == from + 1 and words[from].kind == "low" and words[i].kind == "low" then
        face_pairs = face_pairs + 1
      elseif i == from + 2 and is_date(split, from) then
        local date = tokens.show(split, from, i)
        problem.raise(split.lines[i], "%s looks like a date (start a note with #)", date)
      elseif i > from + 1 then
        chains = chains + 1
      end
      from = i + 1
    end
  end
  return chains > 0 and chains >= face_pairs
end

--- Turns every "dash" gap into a "cell" or a "join".
---@param split craps.rolls.Tokens
function dashes.settle(split)
  local kind, gaps = are_separators(split) and "cell" or "join", split.gaps
  for i = 1, #gaps do
    if gaps[i].kind == "dash" then
      gaps[i].kind = kind
    end
  end
end

return dashes
