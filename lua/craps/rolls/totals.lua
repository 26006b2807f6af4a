-- Reads words as totals: "7 4 11 8h", or the one-letter form "74E8".
local check = require "craps.base.check"
local faces = require "craps.rolls.faces"
local marks = require "craps.rolls.marks"
local problem = require "craps.rolls.problem"
local roll = require "craps.rolls.roll"
local tokens = require "craps.rolls.tokens"
local words = require "craps.rolls.words"

local totals = {}

--- Reads a pair among totals. Beside its own sum, as in "3-4 7", it may be one roll written twice.
---@param split craps.rolls.Tokens
---@param i integer
---@return craps.Throw
---@return integer next
local function read_pair(split, i)
  local throw, after = faces.read_pair(split, i)
  local gaps, sum = split.gaps, tostring(throw.sum)
  local repeats = gaps[i].kind ~= "line"
    and split.words[i - 1].total == sum
    and gaps[i - 1].kind ~= "join"
  local repeated = gaps[after].kind ~= "line"
    and split.words[after].total == sum
    and gaps[after + 1].kind ~= "join"
  if (repeats or repeated) and after == i + 2 then
    local cause = "%s beside %s could be one roll or two: join them with =, or start a new line"
    problem.raise(split.lines[i], cause, tokens.show(split, i, i + 1), sum)
  end
  return throw, after
end

---@param split craps.rolls.Tokens
---@return craps.Throw[]
function totals.read(split)
  local found, gaps, lines = split.words, split.gaps, split.lines
  local marked = marks.assign(split)
  local list, i = {}, 1
  while found[i] do
    local word, line = found[i], lines[i]
    if gaps[i].kind == "equals" or gaps[i].kind == "join" then
      problem.raise(line, "%s is not a roll", tokens.show(split, i - 1, i))
    elseif gaps[i + 1].kind == "join" then
      list[#list + 1], i = read_pair(split, i)
    else
      if word.total or word.kind == "run" then
        local hard = word.hard
        if hard == nil then
          hard = marked[i]
        end
        list[#list + 1] = roll.of_total(line, roll.total(line, word.total or word.text), hard)
      end
      i = i + 1
    end
  end
  return list
end

-- The total of each character in the one-letter form; false for a throw that did not count.
local ONE_LETTER = {}
for character in ("23456789TEBOM"):gmatch "." do
  local total = words.LETTERS[character]
  ONE_LETTER[character] = total ~= false and math.tointeger(tonumber(total or character))
end

---@param split craps.rolls.Tokens
---@return craps.Throw[]
function totals.read_letters(split)
  local list = {}
  for i, word in ipairs(split.words) do
    if split.gaps[i].kind == "equals" then
      problem.raise(split.lines[i], "%s is not a roll", tokens.show(split, i - 1, i))
    end
    for character in word.text:upper():gmatch "." do
      local sum = ONE_LETTER[character]
      if sum then
        list[#list + 1] = roll.of_total(split.lines[i], sum)
      elseif sum == nil then
        local cause = "%s is not a run of totals: each is 2 to 9, T, E or B, not %s"
        problem.raise(split.lines[i], cause, roll.show(word.text), check.show(character))
      end
    end
  end
  return list
end

return totals
