-- Checks on what callers pass in. Every error names the argument and the culprit.
local core = require "craps.core"
local errors = require "craps.base.errors"
local slang = require "craps.base.slang"

local check = {}

local LONGEST_GUESSED = 60 -- a longer word is no slip, and would be slow to compare
local MOST_LISTED = 24 -- names in a hint

--- A value as an error message quotes it.
check.show = core.show

--- Raises a Problem, formatted as by `errors.new`, at the user's own line.
---@param format string
---@param ... any
function check.fail(format, ...)
  errors.raise(errors.new(format, ...))
end

---@param ok boolean
---@param ... any
---@return any ...
local function results_of(ok, ...)
  if not ok then
    errors.raise(errors.caught((...)))
  end
  return ...
end

--- Calls a function of the C core, and raises its error at the user's own line.
---@param f function
---@param ... any
---@return any ...
function check.call(f, ...)
  return results_of(pcall(f, ...))
end

--- Raises "NAME must be WANTED, not VALUE".
---@param name string
---@param wanted string
---@param value any
function check.expected(name, wanted, value)
  local problem =
    errors.new("%s must be %s, not %s", errors.option(name), wanted, check.show(value))
  problem.code = "expected"
  problem.culprit = value
  errors.raise(problem)
end

--- The keys of a table, in an order that is the same in every run and every locale.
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
    return core.precedes(tostring(a), tostring(b))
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

--- The one or two names that `word` most likely meant, if any.
---@param word any
---@param names string[]
---@return string[]
function check.nearest(word, names)
  if type(word) ~= "string" or #word > LONGEST_GUESSED then
    return {}
  end
  local number = tonumber(word:match "%d+")
  local found = {}
  local best = math.max(2, #word // 3) + 0.5 -- a score counts edits, and a hint has under this
  local meant = slang[(word:lower():gsub("[^a-z]", ""))]
  for _, name in ipairs(names) do
    if name == meant or meant and name == meant .. (word:match "%d+" or "") then -- "hardway 6"
      return { name }
    end
    local score = math.abs(#word - #name) + 0.0 -- the distance is at least this
    if score <= best then
      score = distance(word:lower(), name:lower()) + 0.0
    end
    if #word > 2 and #name > 2 and (name:find(word, 1, true) or word:find(name, 1, true)) then
      score = math.min(score, 2.25) -- one within the other ranks just after two edits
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
  local close = check.nearest(word, names)
  local hint = ""
  if #close > 0 then
    hint = (" (did you mean '%s'?)"):format(table.concat(close, "' or '"))
  elseif #names > 0 and #names <= MOST_LISTED then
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
  local known = explained[map] or {}
  local key = what .. check.show(word)
  known[key] = known[key] or check.unknown_message(what, word, check.keys(map))
  explained[map] = known
  return known[key]
end

core.explain_with(check.unknown_key_message)

--- Raises for a name that is not among `names`.
---@param what string
---@param word any
---@param names string[]
---@param option? string the one in which it was given
function check.unknown(what, word, names, option)
  local problem = errors.new("%s", check.unknown_message(what, word, names))
  problem.code = "unknown"
  problem.culprit = word
  problem.option = option
  errors.raise(problem)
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
  check.unknown(name, value, choices, name)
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
---@param option? string the one whose value this table is
---@return table
function check.options(options, valid, what, option)
  what = what or "option"
  local copy, known = {}, {}
  for _, key in ipairs(valid) do
    known[key] = true
  end
  if options ~= nil then
    for _, key in ipairs(check.keys(check.type(options, "the " .. what .. "s", "table"))) do
      if not known[key] then
        check.unknown(what, key, valid, option)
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
      local cause = "%s must be a plain list, but has the key %s"
      check.fail(cause, errors.option(name), check.show(key))
    end
    count = count + 1
  end
  if count < length then
    check.fail("%s must be a plain list, but has a gap", errors.option(name))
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
