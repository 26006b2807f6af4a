-- Makes one roll from what was written, or says why no dice could show it.
local check = require "craps.check"
local problem = require "craps.rolls.problem"

local roll = {}

local FACE, TOTAL = {}, {}
for number = 1, 12 do
  FACE[tostring(number)] = number <= 6 and number or nil
  TOTAL[tostring(number)] = number >= 2 and number or nil
end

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
  return { a = a, b = b, sum = a + b }
end

--- Whether a total can be thrown the hard way (`hard` is true) or the easy way (false).
---@param sum integer
---@param hard boolean
---@return boolean
function roll.can_be(sum, hard)
  return sum % 2 == 0 and (hard or (sum ~= 2 and sum ~= 12))
end

---@param line integer
---@param sum integer
---@param hard boolean? nil if the total has no mark
---@return craps.Throw
function roll.of_total(line, sum, hard)
  if hard == nil then
    return { sum = sum }
  elseif not roll.can_be(sum, hard) then
    problem.raise(line, "there is no %s %d", hard and "hard" or "easy", sum)
  end
  return hard and roll.of_faces(sum // 2, sum // 2) or { sum = sum, hard = false }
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

return roll
