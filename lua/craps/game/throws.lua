-- A user's list of throws, checked and packed into the string that the C core reads.
local check = require "craps.base.check"

local throws = {}

--- One throw: `{ 3, 4 }`, `{ a = 3, b = 4 }`, `{ sum = 8 }`, `{ sum = 8, hard = false }` or a roll.
---@class craps.Throw
---@field a? integer the first face, if known
---@field b? integer the second face, if known
---@field sum? integer
---@field hard? boolean whether both faces were equal, if known

-- A throw with known faces is (a - 1) * 6 + (b - 1). Any other is its sum plus one of these.
local BARE_TOTAL, EASY_TOTAL = 64, 128

--- A word for each such byte ("3-4", "8" or "easy8"), and the byte for each word.
throws.WORDS, throws.BYTES = {}, {}
for way = 0, 35 do
  local a, b = way // 6 + 1, way % 6 + 1
  throws.WORDS[way] = a .. "-" .. b
  throws.WORDS[BARE_TOTAL + a + b] = tostring(a + b)
  throws.WORDS[EASY_TOTAL + a + b] = a + b > 2 and a + b < 12 and "easy" .. a + b or nil
end
for byte, word in pairs(throws.WORDS) do
  throws.BYTES[word] = string.char(byte)
end

-- A very long list repeats a few tables, which all show among its first entries.
local SHARED_AMONG = 2000

local FIELD_NAMES = { "a", "b", "sum", "hard" }
local IS_FIELD = { true, true, a = true, b = true, sum = true, hard = true }

-- Looking a value up here checks its type and its range at once, and takes 3.0 for 3.
local FACE = { 1, 2, 3, 4, 5, 6 }
local SUM = { nil, 2, 3, 4, 5, 6, 7, 8, 9, 10, 11, 12 }

--- Raises for the first stray key in sorted order, so that the message is the same in every run.
---@param throw table
---@param where string
local function refuse_stray_key(throw, where)
  for _, key in ipairs(check.keys(throw)) do
    if math.type(key) == "integer" and key > 2 then
      check.fail("%s must hold two faces, but also has %s", where, check.show(throw[key]))
    elseif not IS_FIELD[key] then
      check.fail("%s: %s", where, check.unknown_message("field", key, FIELD_NAMES))
    end
  end
end

--- How messages refer to an entry. It is built only on failure, since lists can be long.
---@param name string
---@param index integer
---@param field? string
---@return string
local function label(name, index, field)
  return ("%s[%d]%s"):format(name, index, field or "")
end

---@param throw table
---@param name string
---@param index integer
---@return integer
local function pack_faces(throw, name, index)
  local named = throw[1] == nil and throw[2] == nil
  if not named and (throw.a ~= nil or throw.b ~= nil) then
    check.fail("%s must give its faces by position or by name, not both", label(name, index))
  end
  local first, second = throw[named and "a" or 1], throw[named and "b" or 2]
  local a = FACE[first] or check.integer(first, label(name, index, named and ".a" or "[1]"), 1, 6)
  local b = FACE[second] or check.integer(second, label(name, index, named and ".b" or "[2]"), 1, 6)
  if throw.sum ~= nil and throw.sum ~= a + b then
    check.expected(label(name, index, ".sum"), ("%d (%d + %d)"):format(a + b, a, b), throw.sum)
  elseif throw.hard ~= nil and throw.hard ~= (a == b) then
    local wanted = ("%s for %d and %d"):format(a == b, a, b)
    check.expected(label(name, index, ".hard"), wanted, throw.hard)
  end
  return (a - 1) * 6 + (b - 1)
end

---@param throw table
---@param name string
---@param index integer
---@return integer
local function pack_total(throw, name, index)
  local sum = SUM[throw.sum] or check.integer(throw.sum, label(name, index, ".sum"), 2, 12)
  local hard = throw.hard
  if hard == nil then
    return BARE_TOTAL + sum
  elseif hard == true and sum % 2 == 0 then
    return (sum // 2 - 1) * 7
  elseif hard == false and sum ~= 2 and sum ~= 12 then
    -- An odd sum is never hard, so there the mark adds nothing.
    return (sum % 2 == 0 and EASY_TOTAL or BARE_TOTAL) + sum
  end
  check.type(hard, label(name, index, ".hard"), "boolean")
  check.fail("%s: there is no %s %d", label(name, index), hard and "hard" or "easy", sum)
  return 0
end

---@param throw any
---@param name string
---@param index integer
---@return integer
local function pack(throw, name, index)
  if type(throw) == "userdata" and check.show(throw) == "a craps.roll" then
    local a, b = tostring(throw):match "^(%d) %+ (%d)" -- reading a face that it lacks would raise
    throw = { a = tonumber(a), b = tonumber(b), sum = throw.sum }
  elseif type(throw) ~= "table" then
    check.expected(label(name, index), "a throw such as { 3, 4 } or { sum = 7 }", throw)
  end
  for key in pairs(throw) do
    if not IS_FIELD[key] then
      refuse_stray_key(throw, label(name, index))
    end
  end
  if throw.a ~= nil or throw.b ~= nil or throw[1] ~= nil or throw[2] ~= nil then
    return pack_faces(throw, name, index)
  elseif throw.sum == nil then
    check.fail("%s must have two faces or a sum", label(name, index))
  end
  return pack_total(throw, name, index)
end

--- Checks a list of throws, and returns it as a string of one byte for each.
---@param list any
---@param name string what errors call the list
---@return string
function throws.read(list, name)
  local bytes, shared = {}, {}
  for index = 1, check.list(list, name) do
    local throw = list[index]
    bytes[index] = shared[throw] or string.char(pack(throw, name, index))
    if index <= SHARED_AMONG then
      shared[throw] = bytes[index]
    end
  end
  return table.concat(bytes)
end

--- What one byte of that string says.
---@param byte integer
---@return integer sum
---@return integer? a nil where only the total is known
---@return integer? b
function throws.unpack(byte)
  if byte >= BARE_TOTAL then
    return byte % BARE_TOTAL
  end
  local a, b = byte // 6 + 1, byte % 6 + 1
  return a + b, a, b
end

return throws
