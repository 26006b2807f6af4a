-- Checks on what callers pass in. Every error names the argument and the culprit.
local check = {}

local LIBRARY = debug.getinfo(1, "S").source:match "^(@.*[/\\])base[/\\]check%.lua$"

--- The "file:line: " of the nearest caller outside this library, where the mistake was made.
---@return string
local function caller()
  for level = 3, math.huge do
    local frame = debug.getinfo(level, "Sl")
    if not frame then
      break
    end
    if frame.currentline > 0 and not (LIBRARY and frame.source:sub(1, #LIBRARY) == LIBRARY) then
      return ("%s:%d: "):format(frame.short_src, frame.currentline)
    end
  end
  return ""
end

--- Raises a formatted error at the user's own line.
---@param format string
---@param ... any
function check.fail(format, ...)
  error(caller() .. format:format(...), 0)
end

--- Calls a function of the C core, and raises its error at the user's own line.
---@param f function
---@param ... any
---@return any, any
function check.call(f, ...)
  local ok, first, second = pcall(f, ...)
  if not ok then
    check.fail("%s", first)
  end
  return first, second
end

--- A value as an error message quotes it.
---@param value any
---@return string
function check.show(value)
  local kind = type(value)
  if kind == "string" then
    local short = #value > 60 and value:sub(1, 57):gsub("[\xC0-\xFF][\x80-\xBF]*$", "") .. "..."
      or value
    return "'" .. short:gsub("%c", "?") .. "'"
  elseif value ~= value then
    return "NaN"
  elseif kind == "number" then -- 3.0000000000000004 must not pass for 3.0
    return tonumber(tostring(value)) == value and tostring(value) or ("%.17g"):format(value)
  elseif kind == "boolean" or kind == "nil" then
    return tostring(value)
  end
  local name = rawget(debug.getmetatable(value) or {}, "__name")
  return "a " .. (type(name) == "string" and name or kind)
end

--- Raises "NAME must be WANTED, not VALUE".
---@param name string
---@param wanted string
---@param value any
function check.expected(name, wanted, value)
  check.fail("%s must be %s, not %s", name, wanted, check.show(value))
end

--- The keys of a table, in an order that is the same in every run.
---@param map table
---@return any[]
function check.keys(map)
  local keys = {}
  for key in pairs(map) do
    keys[#keys + 1] = key
  end
  table.sort(keys, function(a, b)
    if type(a) ~= type(b) then
      return type(a) < type(b)
    elseif type(a) == "number" then
      return a < b
    end
    return tostring(a) < tostring(b)
  end)
  return keys
end

--- Edits between two words; swapping neighbours counts as one.
---@param a string
---@param b string
---@return integer
local function distance(a, b)
  local older, old = {}, {}
  for j = 0, #b do
    old[j] = j
  end
  for i = 1, #a do
    local row = { [0] = i }
    for j = 1, #b do
      local change = a:byte(i) == b:byte(j) and 0 or 1
      row[j] = math.min(old[j] + 1, row[j - 1] + 1, old[j - 1] + change)
      if i > 1 and j > 1 and a:byte(i) == b:byte(j - 1) and a:byte(i - 1) == b:byte(j) then
        row[j] = math.min(row[j], older[j - 2] + 1)
      end
    end
    older, old = old, row
  end
  return old[#b]
end

--- The one or two names that `word` most likely meant.
---@param word string
---@param names string[]
---@return string[]
local function nearest(word, names)
  local number = tonumber(word:match "%d+")
  local found, best = {}, math.max(2, #word // 3) + 0.5
  for _, name in ipairs(names) do
    local score = math.abs(#word - #name) + 0.0 -- the distance is at least this
    score = score > best and score or distance(word:lower(), name:lower()) + 0.0
    if #word > 2 and #name > 2 and (name:find(word, 1, true) or word:find(name, 1, true)) then
      score = math.min(score, 2.25)
    end
    -- Among equals the nearest number wins: place7 suggests place6 and place8.
    local other = tonumber(name:match "%d+")
    if number and other then
      score = score + math.min(math.abs(number - other), 99) / 1000
    end
    if score < best then
      found, best = { name }, score
    elseif score == best and #found == 1 then
      found[2] = name
    end
  end
  return found
end

--- The message for a name that is not among `names`, with a hint.
---@param what string such as "bet" or "option"
---@param word any
---@param names string[]
---@return string
function check.unknown_message(what, word, names)
  local close = type(word) == "string" and #word <= 60 and nearest(word, names) or {}
  local hint = ""
  if #close > 0 then
    hint = (" (did you mean '%s'?)"):format(table.concat(close, "' or '"))
  elseif #names > 0 and #names <= 24 then
    hint = (" (expected one of: %s)"):format(table.concat(names, ", "))
  end
  return ("unknown %s %s%s"):format(what, check.show(word), hint)
end

-- A strategy may try the same wrong name under pcall before every roll, and a hint is slow to find.
---@type table<table, table<string, string>>
local explained = setmetatable({}, { __mode = "kv" })

--- The same for a word that is not a key of `map`, which must never change; the C core calls this.
---@param what string
---@param word any
---@param map table<string, any>
---@return string
function check.unknown_key_message(what, word, map)
  local known, key = explained[map] or {}, what .. check.show(word)
  known[key] = known[key] or check.unknown_message(what, word, check.keys(map))
  explained[map] = known
  return known[key]
end

--- Raises for a name that is not among `names`.
---@param what string
---@param word any
---@param names string[]
function check.unknown(what, word, names)
  check.fail("%s", check.unknown_message(what, word, names))
end

--- Unlike `value or default`, this lets a wrong `false` reach its check.
---@param value any
---@param default any
---@return any
function check.default(value, default)
  if value == nil then
    return default
  end
  return value
end

--- One of a list of words.
---@param value any
---@param name string
---@param choices string[]
---@return string
function check.choice(value, name, choices)
  for _, choice in ipairs(choices) do
    if value == choice then
      return value
    end
  end
  if type(value) ~= "string" then
    check.expected(name, "one of '" .. table.concat(choices, "', '") .. "'", value)
  end
  check.unknown(name, value, choices)
  return value
end

--- A value of one Lua type.
---@generic T
---@param value T
---@param name string
---@param kind type
---@return T
function check.type(value, name, kind)
  if type(value) ~= kind then
    check.expected(name, kind == "boolean" and "true or false" or "a " .. kind, value)
  end
  return value
end

--- A copy of an options table (nil is an empty one) that has no key outside `valid`.
---@param options any
---@param valid string[]
---@param what? string what a key is called; "option" by default
---@return table
function check.options(options, valid, what)
  what = what or "option"
  local copy, known = {}, {}
  for _, key in ipairs(valid) do
    known[key] = true
  end
  if options ~= nil then
    for _, key in ipairs(check.keys(check.type(options, "the " .. what .. "s", "table"))) do
      if not known[key] then
        check.unknown(what, key, valid)
      end
    end
    for _, key in ipairs(valid) do
      copy[key] = options[key]
    end
  end
  return copy
end

--- The length of a list that has neither holes nor other keys.
---@param list any
---@param name string
---@return integer
function check.list(list, name)
  if type(list) ~= "table" then
    check.expected(name, "a list", list)
  end
  local length, count = #list, 0
  for key in pairs(list) do
    if math.type(key) ~= "integer" or key < 1 or key > length then
      check.fail("%s must be a plain list, but has the key %s", name, check.show(key))
    end
    count = count + 1
  end
  if count < length then
    check.fail("%s must be a plain list, but has a gap", name)
  end
  return length
end

--- A whole number from `low` to `high`; 1e6 is as good as 1000000.
---@param value any
---@param name string
---@param low integer
---@param high integer
---@return integer
function check.integer(value, name, low, high)
  local whole = type(value) == "number" and math.tointeger(value)
  if not whole or whole < low or whole > high then
    check.expected(name, ("a whole number from %d to %d"):format(low, high), value)
  end
  return whole --[[@as integer]]
end

--- A number from `low` to `high`.
---@param value any
---@param name string
---@param low number
---@param high number
---@return number
function check.number(value, name, low, high)
  if type(value) ~= "number" or value ~= value or value < low or value > high then
    check.expected(name, ("a number from %.14g to %.14g"):format(low, high), value)
  end
  return value
end

--- Raises if a function was given more arguments than it takes.
---@param name string
---@param ... any the surplus
function check.no_more(name, ...)
  for i = 1, select("#", ...) do
    if select(i, ...) ~= nil then
      check.fail("too many arguments to %s: %s", name, check.show((select(i, ...))))
    end
  end
end

return check
