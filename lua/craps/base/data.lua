-- Plain data: copying it, and writing it out in one canonical way to compare or hash it.
local check = require "craps.base.check"
local core = require "craps.core"

local data = {}

local DEPTH_LIMIT = 20 -- a table that holds itself would otherwise overflow the stack

---@generic T
---@param value T
---@return T
function data.copy(value)
  if type(value) ~= "table" then
    return value
  end
  local copy = {}
  for key, item in pairs(value) do
    copy[key] = data.copy(item)
  end
  return copy
end

--- A shallow copy, with the fields of the other tables in place of its own. A plan never changes
--- once it has been made, so this is how one is varied.
---@generic T: table
---@param base T
---@param ... table?
---@return T
function data.with(base, ...)
  local copy = {}
  for _, fields in ipairs { base, ... } do
    for key, value in pairs(fields) do
      copy[key] = value
    end
  end
  return copy
end

--- A copy of `base` with `over` laid on it; where both have a table, key by key.
---@param base any
---@param over any
---@return any
function data.overlay(base, over)
  if over == nil or type(base) ~= "table" or type(over) ~= "table" then
    return data.copy(check.default(over, base))
  end
  local merged = data.copy(base)
  for key, value in pairs(over) do
    merged[key] = data.overlay(base[key], value)
  end
  return merged
end

--- Equal data gives equal text, in any locale. The key 2 is the same as "2", as it is in JSON.
---@param value any
---@param depth? integer
---@return string
function data.canonical(value, depth)
  if type(value) == "number" then
    local whole = math.tointeger(value)
    return whole and ("%d"):format(whole) or (("%.17g"):format(value):gsub("[^%w+-]+", "."))
  elseif type(value) ~= "table" then
    return type(value) == "string" and ("%q"):format(value) or tostring(value)
  elseif depth == DEPTH_LIMIT then
    check.fail "settings must be plain data, not tables nested without end"
  end
  local entries = {}
  for key, item in pairs(value) do
    entries[#entries + 1] = ("%s=%s"):format(tostring(key), data.canonical(item, (depth or 0) + 1))
  end
  table.sort(entries, core.precedes)
  return "{" .. table.concat(entries, ",") .. "}"
end

--- The items of several lists, in one new list.
---@generic T
---@param ... T[]
---@return T[]
function data.concat(...)
  local all = {}
  for _, list in ipairs { ... } do
    table.move(list, 1, #list, #all + 1, all)
  end
  return all
end

--- The last place of each item in a list. It serves as a set too.
---@generic T
---@param list T[]
---@return table<T, integer>
function data.places(list)
  local places = {}
  for i, item in ipairs(list) do
    places[item] = i
  end
  return places
end

return data
