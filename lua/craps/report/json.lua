-- JSON that is the same byte for byte whenever the data is. dkjson reads it and quotes its strings;
-- its own writer would round the numbers and shuffle the keys.
local dkjson = require "dkjson"
local format = require "craps.report.format"
local strings = require "craps.report.strings"

local json = {}

--- Keys that come before the others, and after; the rest are in alphabetical order.
local RANKS = { format = -2, kind = -1, distribution = 1, survival = 2, ledger = 3, tally = 4 }

--- An empty table is an object, unless it is under one of these keys or has the metatable LIST.
local LISTS =
  { ledger = true, refusals = true, strict = true, survival = true, items = true, warnings = true }

local LIST = {}

--- Deeper values go on one line, or a distribution would take three lines an entry.
local INDENTED_LEVELS = 3

--- A float stays a float when it is read back.
---@param number number
---@return string
local function encode_number(number)
  if number ~= number or math.abs(number) == math.huge then
    return "null"
  end
  local text = format.plain(number)
  return (math.type(number) == "integer" or text:find "[.e]") and text or text .. ".0"
end

--- The key 2 and the key "2" that JSON makes of it sort alike.
---@param a string|integer
---@param b string|integer
---@return boolean
local function comes_before(a, b)
  local rank_a, rank_b = RANKS[a] or 0, RANKS[b] or 0
  local number_a, number_b = tonumber(a) or math.huge, tonumber(b) or math.huge
  if rank_a ~= rank_b then
    return rank_a < rank_b
  elseif number_a ~= number_b then
    return number_a < number_b
  end
  return tostring(a) < tostring(b)
end

--- The keys in order, or nil for a list.
---@param value table
---@param name any its own key
---@return any[]?
local function object_keys(value, name)
  local keys = {}
  local length = #value
  local is_list = true
  for key in pairs(value) do
    keys[#keys + 1] = key
    is_list = is_list and math.type(key) == "integer" and key >= 1 and key <= length
  end
  if is_list and #keys == length and (length > 0 or LISTS[name] or getmetatable(value) == LIST) then
    return nil
  end
  table.sort(keys, comes_before)
  return keys
end

--- Marks a list, so that it is written as one even when it is empty.
---@generic T: table
---@param list T
---@return T
function json.list(list)
  return setmetatable(list, LIST)
end

--- `depth` is nil inside something that is written on one line.
---@param value any
---@param name any
---@param depth? integer
---@return string
local function encode(value, name, depth)
  if type(value) == "string" then
    return dkjson.quotestring(strings.valid(value))
  elseif type(value) ~= "table" then
    return type(value) == "number" and encode_number(value) or tostring(value)
  end
  local keys = object_keys(value, name)
  local parts = {}
  local is_tall = depth and depth < INDENTED_LEVELS and (keys or type(value[1]) == "table")
  local inner = is_tall and keys and depth + 1 or nil
  for i = 1, #(keys or value) do
    local key = keys and keys[i] or i
    parts[i] = (keys and encode(tostring(key)) .. ": " or "") .. encode(value[key], key, inner)
  end
  local open, close = keys and "{" or "[", keys and "}" or "]"
  if not is_tall or #parts == 0 then
    return open .. table.concat(parts, ", ") .. close
  end
  local margin = "\n" .. ("  "):rep(depth or 0)
  return open .. margin .. "  " .. table.concat(parts, "," .. margin .. "  ") .. margin .. close
end

---@param value table
---@return string
function json.encode(value)
  return encode(value, nil, 0) .. "\n"
end

--- The value, or nil and what is wrong with the text.
---@param text string
---@return any, string?
function json.decode(text)
  local ok, value, position, problem = pcall(dkjson.decode, text, 1, nil, nil, nil)
  if not ok then
    return nil, "it is nested too deeply"
  elseif problem then
    return nil, problem
  elseif text:find("%S", position) then
    return nil, "there is more after the end of the JSON"
  end
  return value
end

return json
