-- Plain data: copying it, and writing it out in one canonical way to compare or hash it.
local check = require "craps.base.check"

local data = {}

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

--- Equal data gives equal text. The key 2 is the same as "2", which is what JSON makes of it.
---@param value any
---@param depth? integer
---@return string
function data.canonical(value, depth)
  if type(value) == "number" then
    local whole = math.tointeger(value)
    return whole and ("%d"):format(whole) or ("%.17g"):format(value)
  elseif type(value) ~= "table" then
    return type(value) == "string" and ("%q"):format(value) or tostring(value)
  elseif depth == 20 then
    check.fail "settings must be plain data, not tables nested without end"
  end
  local entries = {}
  for key, item in pairs(value) do
    entries[#entries + 1] = ("%s=%s"):format(tostring(key), data.canonical(item, (depth or 0) + 1))
  end
  table.sort(entries)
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

return data
