-- Reads the values that flags are given. Each reader takes the text, and the flag to blame.
local errors = require "craps.cli.errors"
local internal = require "craps.internal"

local check = internal.check

local values = {}

local BYTES = { [""] = 1, k = 1 << 10, m = 1 << 20, g = 1 << 30, t = 1 << 40 }
local BOOLEANS = { ["true"] = true, ["false"] = false }

--- Raises "FLAG must be WANTED, not TEXT".
---@param flag string
---@param wanted string
---@param text string
---@return any never
function values.expected(flag, wanted, text)
  return errors.usage("%s must be %s, not %s", flag, wanted, check.show(text))
end

--- Separators count only between groups of three digits, so that 1,5 is not taken for 15.
---@param text string
---@return string
local function without_separators(text)
  local head, groups, tail = text:match "^([+-]?[1-9]%d?%d?)([,_][%d,_]+)(.*)$"
  if head and groups:gsub("[,_]%d%d%d", "") == "" then
    return head .. groups:gsub("[,_]", "") .. tail
  end
  return text
end

--- A number in decimal digits, an integer if it is whole; nil for any other text.
---@param text string
---@return number?
function values.decimal(text)
  local plain = without_separators(text)
  local number = plain:find "^[%d.eE+-]+$" and tonumber(plain)
  if not number or math.abs(number) == math.huge then
    return nil
  end
  return math.tointeger(number) or number
end

---@param text string
---@param flag string
---@return number
function values.number(text, flag)
  return values.decimal(text) or values.expected(flag, "a number", text)
end

---@param text string
---@param flag string
---@return number
function values.positive(text, flag)
  local number = values.number(text, flag)
  return number > 0 and number or values.expected(flag, "more than 0", text)
end

---@param text string
---@param flag string
---@return integer
function values.whole(text, flag)
  local number = values.decimal(text)
  if math.type(number) ~= "integer" then
    local is_huge = number and number >= math.maxinteger
    values.expected(flag, is_huge and "a whole number below 2^63" or "a whole number", text)
  end
  return number --[[@as integer]]
end

---@param text string
---@param flag string
---@return integer
function values.count(text, flag)
  local number = values.whole(text, flag)
  return number > 0 and number or values.expected(flag, "a whole number from 1 up", text)
end

---@param text string
---@param flag string
---@return number
function values.money(text, flag)
  return values.decimal((text:gsub("^%$", ""))) or values.expected(flag, "an amount", text)
end

--- 0.95 or 95%.
---@param text string
---@param flag string
---@return number
function values.share(text, flag)
  local percent = text:match "^([%d.]+)%%$"
  local share = values.decimal(percent and percent .. "e-2" or text)
  if not share or share <= 0 or share > 1 then
    values.expected(flag, "a share above 0 and at most 1, such as 0.95 or 95%", text)
  end
  return share --[[@as number]]
end

--- Bytes, or a size such as 512M or 2GiB.
---@param text string
---@param flag string
---@return integer
function values.size(text, flag)
  local digits, unit = text:lower():gsub("i?b$", ""):match "^(.-) ?([kmgt]?)$"
  local number = values.decimal(digits)
  local bytes = number and math.tointeger((number + 0.0) * BYTES[unit] // 1)
  if not bytes or bytes < 1 or unit == "" and bytes ~= number then
    values.expected(flag, "a size such as 512M or 2G", text)
  end
  return bytes --[[@as integer]]
end

--- Makes a reader of one of some words.
---@param what string
---@param words string[]
---@return fun(text: string, flag: string): string
function values.one_of(what, words)
  local known = internal.data.places(words)
  return function(text, flag)
    if not known[text] then
      errors.usage("%s: %s", flag, check.unknown_message(what, text, words))
    end
    return text
  end
end

--- The parts between commas, leaving those inside brackets alone.
---@param text string
---@return string[]
function values.split(text)
  local masked, parts = text, {}
  for _, brackets in ipairs { "%b[]", "%b{}", '%b""' } do
    masked = masked:gsub(brackets, function(inside)
      return ("x"):rep(#inside)
    end)
  end
  for from, to in (masked .. ","):gmatch "()[^,]*()," do
    parts[#parts + 1] = text:sub(from, to - 1):match "^%s*(.-)%s*$"
  end
  return parts
end

--- True if the comma between two parts of a list can only have been meant to mark thousands.
---@param before string
---@param after string
---@return boolean
local function is_thousands(before, after)
  local is_group = (after .. "."):find "^%d%d%d%." ~= nil
  return is_group and (after:find "^0" or before:find "^%$%d%d?%d?$") ~= nil
end

--- The values between commas.
---@param text string
---@param flag string
---@return any[]
function values.list(text, flag)
  local parts = values.split(text)
  local list = {}
  for i, part in ipairs(parts) do
    if part == "" then
      errors.usage("%s has an empty value in %s", flag, check.show(text))
    elseif i > 1 and is_thousands(parts[i - 1], part) then
      local hint = "%s: commas separate values here, so write %s%s and not %s,%s"
      errors.usage(hint, flag, parts[i - 1], part, parts[i - 1], part)
    end
    list[i] = values.any(part, flag)
  end
  -- "1,500" and "1,500,2,500" may be lists, so they get only a warning.
  if (text .. ","):gsub("[1-9],%d%d%d,", "") == "" then
    errors.warn("%s reads %s as %d values: write a large number with no comma", flag, text, #list)
  end
  return list
end

--- A number, true, false, a list (4,10 or [4,10]), a table ({6=5,8=5}), or else a string.
---@param text string
---@param flag string
---@return any
function values.any(text, flag)
  local inside = text:match "^%[(.*)%]$" or text:match "^{(.*)}$"
  if inside and text:find '^{[^"{,]*=' then
    return values.assignments(values.split(inside), flag)
  elseif inside then
    return inside == "" and {} or values.list(inside, flag)
  elseif text:find "^[%d., +-]+,[%d. +-]+$" then
    return values.list(text, flag)
  elseif BOOLEANS[text] ~= nil then
    return BOOLEANS[text]
  end
  return values.decimal(text) or text:match '^"(.*)"$' or text
end

--- The two sides of KEY=VALUE.
---@param text string
---@param flag string
---@return string, string
function values.sides(text, flag)
  local key, value = text:match "^%s*([^=]-)%s*=%s*(.+)$"
  if not key or ("." .. key .. "."):find "%.%." then
    values.expected(flag, "KEY=VALUE", text)
  end
  return key:match "^%[(%d+)%]$" or key, value
end

--- Stores a value under a key such as "pays.fire.4", once.
---@param map table
---@param key string
---@param value any
---@param flag string
function values.store(map, key, value, flag)
  for name, dot in key:gmatch "([^.]+)(%.?)" do
    local step = name:find "^%d+$" and math.tointeger(tonumber(name)) or name
    if map[step] ~= nil and (dot == "" or type(map[step]) ~= "table") then
      errors.usage("%s: %s is given more than once", flag, check.show(key))
    elseif dot == "" then
      map[step] = value
    else
      map[step] = map[step] or {}
      map = map[step]
    end
  end
end

--- The table that several KEY=VALUE make.
---@param texts string[]
---@param flag string
---@return table
function values.assignments(texts, flag)
  local map = {}
  for _, text in ipairs(texts) do
    local key, value = values.sides(text, flag)
    values.store(map, key, values.any(value, flag), flag)
  end
  return map
end

return values
