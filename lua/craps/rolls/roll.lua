-- Makes one roll from what was written, or says why no dice could show it.
local check = require "craps.base.check"
local data = require "craps.base.data"
local memo = require "craps.rolls.memo"
local problem = require "craps.rolls.problem"

local roll = {}

local FACE, TOTAL = {}, {}
for number = 1, 12 do
  FACE[tostring(number)] = number <= 6 and number or nil
  TOTAL[tostring(number)] = number >= 2 and number or nil
end

-- While a file is read, equal rolls are one table.
local BY_FACES, BARE, EASY = {}, {}, {}
for a = 1, 6 do
  BY_FACES[a] = {}
  for b = 1, 6 do
    BY_FACES[a][b] = { a = a, b = b, sum = a + b }
    BARE[a + b], EASY[a + b] = { sum = a + b }, { sum = a + b, hard = false }
  end
end

-- A table for each roll of a longer list would take gigabytes.
local MOST_COPIES = 1000000

--- Written text as a message quotes it: numbers go bare.
---@param text string
---@return string
function roll.show(text)
  return #text <= 20 and text:find "^%-?[%d.]+$" and text or check.show(text)
end

---@param line integer
---@param text string
---@param hint? string
---@return integer
function roll.face(line, text, hint)
  local face = FACE[text]
  if not face then
    problem.raise(line, "a die shows 1 to 6, not %s%s", roll.show(text), hint or "")
  end
  return face
end

---@param line integer
---@param text string
---@return integer
function roll.total(line, text)
  local total = TOTAL[text]
  if not total then
    problem.raise(line, "a total is 2 to 12, not %s", roll.show(text))
  end
  return total
end

---@param a integer
---@param b integer
---@return craps.Throw
function roll.of_faces(a, b)
  return BY_FACES[a][b]
end

--- Whether a total can be thrown the hard way (`hard` is true) or the easy way (false).
---@param sum integer
---@param hard boolean
---@return boolean
function roll.can_be(sum, hard)
  return sum >= 2 and sum % 2 == 0 and (hard or (sum ~= 2 and sum ~= 12))
end

---@param line integer
---@param sum integer
---@param hard boolean? nil if the total has no mark
---@return craps.Throw
function roll.of_total(line, sum, hard)
  if hard == nil then
    return BARE[sum]
  elseif not roll.can_be(sum, hard) then
    problem.raise(line, "there is no %s %d", hard and "hard" or "easy", sum)
  end
  return hard and roll.of_faces(sum // 2, sum // 2) or EASY[sum]
end

--- Stops unless a total written beside two faces is theirs.
---@param line integer
---@param faces craps.Throw
---@param sum integer
---@param hard? boolean the total's mark
function roll.confirm(line, faces, sum, hard)
  if faces.sum ~= sum then
    problem.raise(line, "the total of %d and %d is %d, not %d", faces.a, faces.b, faces.sum, sum)
  elseif hard ~= nil and hard ~= (faces.a == faces.b) then
    local way = hard and "a hard" or "an easy"
    problem.raise(line, "%d and %d are not %s %d", faces.a, faces.b, way, sum)
  end
end

---@param throw craps.Throw
---@return craps.Throw
local function read_only(throw)
  return setmetatable({}, {
    __metatable = false,
    __index = throw,
    __pairs = function()
      return next, data.copy(throw)
    end,
    __newindex = function()
      check.fail("in a list of over %d rolls each is read-only: replace it instead", MOST_COPIES)
    end,
  })
end

--- Makes the rolls of a list the caller's own, so that changing one cannot change another.
---@param list craps.Throw[]
function roll.hand_over(list)
  local views = #list > MOST_COPIES and memo(read_only)
  for i = 1, #list do
    local throw = list[i]
    if views then
      list[i] = views[throw]
    elseif throw.a then
      list[i] = { a = throw.a, b = throw.b, sum = throw.sum }
    else
      list[i] = throw.hard == nil and { sum = throw.sum } or { sum = throw.sum, hard = false }
    end
  end
end

return roll
