-- Makes one roll from what was written, or refuses the file with the line and the cause.
local check = require "craps.base.check"
local errors = require "craps.base.errors"

local roll = {}

roll.WAY_OUT = ": name the rolls with the option {columns}"
roll.NO_ROLL = "this row has no roll (start a note with #)"

---@class craps.rolls.Fault: craps.Problem
---@field line? integer nil for a fault of the whole file

--- Stops reading.
---@param line integer?
---@param format string as for `errors.new`
---@param ... any
---@return any never
function roll.refuse(line, format, ...)
  local fault = errors.new(format, ...) --[[@as craps.rolls.Fault]]
  fault.code = "refused"
  fault.line = line
  error(fault)
end

--- Calls `read`, and returns its result or else why it refused. Any other error goes on its way.
---@param read function
---@param ... any
---@return any result
---@return craps.rolls.Fault?
function roll.attempt(read, ...)
  local ok, result = pcall(read, ...)
  if ok then
    return result
  elseif type(result) ~= "table" or result.code ~= "refused" then
    error(result, 0)
  end
  return nil, result
end

-- While a file is read, equal rolls are one table.
local FACE, TOTAL, BY_FACES, BARE, EASY = {}, {}, {}, {}, {}
for a = 1, 6 do
  FACE[tostring(a)] = a
  BY_FACES[a] = {}
  for b = 1, 6 do
    TOTAL[tostring(a + b)] = a + b
    BY_FACES[a][b] = { a = a, b = b, sum = a + b }
    BARE[a + b] = { sum = a + b }
    EASY[a + b] = { sum = a + b, hard = false }
  end
end

--- Written text as a message quotes it: numbers go bare.
---@param written string
---@return string
function roll.show(written)
  return #written <= 20 and written:find "^%-?[%d.]+$" and written or check.show(written)
end

---@param line integer
---@param written string
---@param hint? string added to the message
---@return integer
function roll.face(line, written, hint)
  return FACE[written]
    or roll.refuse(line, "a die shows 1 to 6, not %s" .. (hint or ""), roll.show(written))
end

---@param line integer
---@param a string
---@param b string
---@param hint? string
---@return craps.Throw
function roll.of_faces(line, a, b, hint)
  return BY_FACES[roll.face(line, a, hint)][roll.face(line, b, hint)]
end

--- Whether a total can be thrown the hard way (`hard` is true) or the easy way (false).
---@param sum integer
---@param hard boolean
---@return boolean
function roll.can_be(sum, hard)
  return sum >= 2 and sum % 2 == 0 and (hard or (sum ~= 2 and sum ~= 12))
end

---@param line integer
---@param written string
---@param hard? boolean nil if the total has no mark
---@return craps.Throw
function roll.of_total(line, written, hard)
  local sum = TOTAL[written] or roll.refuse(line, "a total is 2 to 12, not %s", roll.show(written))
  if hard == nil then
    return BARE[sum]
  elseif not roll.can_be(sum, hard) then
    roll.refuse(line, "there is no %s %d", hard and "hard" or "easy", sum)
  end
  return hard and BY_FACES[sum // 2][sum // 2] or EASY[sum]
end

--- Stops unless a total written beside two faces is theirs.
---@param line integer
---@param faces craps.Throw
---@param total craps.Throw
---@return craps.Throw faces
function roll.confirm(line, faces, total)
  local a, b, hard = faces.a, faces.b, total.hard
  if total.a then
    hard = total.a == total.b
  end
  if faces.sum ~= total.sum then
    roll.refuse(line, "the total of %d and %d is %d, not %d", a, b, a + b, total.sum)
  elseif hard ~= nil and hard ~= (a == b) then
    roll.refuse(line, "%d and %d are not %s %d", a, b, hard and "a hard" or "an easy", total.sum)
  end
  return faces
end

--- Whether numbers list rows rather than rolls: none repeats, in more rows than dice often manage.
--- That is 1, 2 and 3, or 5 in rising order, or 9 totals or 21 pairs in any order.
---@param numbers number[] negative where a row has none
---@return boolean
function roll.is_index(numbers)
  local seen, rises, most = {}, true, 0
  for i, number in ipairs(numbers) do
    if seen[number] or number < 0 or number > 66 and not rises then
      return false
    end
    seen[number] = true
    rises = rises and number > (numbers[i - 1] or -1)
    most = math.max(most, number)
  end
  return #numbers >= (rises and (most == #numbers and 3 or 5) or most <= 12 and 9 or 21)
end

return roll
