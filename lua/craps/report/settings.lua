-- What was run, in words.
local check = require "craps.base.check"
local data = require "craps.base.data"
local format = require "craps.report.format"
local rules = require "craps.game.rules"

local settings = {}

local LISTED_RANGES = 6

--- A parameter or a house rule, much as it would be typed.
---@param value any
---@param depth? integer
---@return string
function settings.value(value, depth)
  if type(value) == "number" then
    return format.plain(value)
  elseif type(value) == "string" or type(value) == "boolean" then
    return tostring(value)
  elseif type(value) ~= "table" or depth == 4 then
    return check.show(value)
  end
  return "{" .. settings.pairs(value, nil, (depth or 0) + 1) .. "}"
end

--- "a=1, b=2", or "1, 2" for a list.
---@param map table
---@param keys? any[] by default, all
---@param depth? integer
---@return string
function settings.pairs(map, keys, depth)
  local parts = {}
  for i, key in ipairs(keys or check.keys(map)) do
    parts[i] = (key == i and "" or settings.value(key) .. "=") .. settings.value(map[key], depth)
  end
  return table.concat(parts, ", ")
end

--- "pass (unit=25)".
---@param given craps.Settings
---@param name? string
---@return string
function settings.strategy(given, name)
  local strategy = given.strategy or {}
  local params = settings.pairs(strategy.params or {})
  return (name or strategy.name or "The strategy") .. (params ~= "" and " (" .. params .. ")" or "")
end

---@param given table
---@return string
local function describe_table(given)
  local parts, house = { given.variant or "casino" }, given.rules or {}
  for _, name in ipairs(rules.NAMES) do
    local value = house[name]
    local usual = data.canonical(value) == data.canonical(rules.DEFAULTS[name])
    if value ~= nil and (not usual or name == "min" or name == "odds") then
      local is_money = name == "min" or name == "max" or name == "chip"
      parts[#parts + 1] = name .. " " .. (is_money and format.money(value) or settings.value(value))
    end
  end
  return table.concat(parts, ", ")
end

---@param weights integer[][]
---@return string
local function describe_weights(weights)
  local total, sevens, rows = 0, 0, {}
  for a, row in ipairs(weights) do
    for b, weight in ipairs(row) do
      total, sevens = total + weight, sevens + (a + b == 7 and weight or 0)
    end
    rows[a] = settings.pairs(row):gsub(",", "")
  end
  local pace = sevens > 0 and format.number(total / sevens) .. " rolls per seven" or "no sevens"
  return ("loaded, %s; weights %s"):format(pace, table.concat(rows, " / "))
end

---@param given table
---@return string
local function describe_session(given)
  local parts = {}
  local function add(value, pattern, show, noun)
    parts[#parts + 1] = value and pattern:format(show(value, noun)) or nil
  end
  add(given.bankroll, "%s bankroll", format.money)
  add(given.rolls, "up to %s", format.count, "roll")
  add(given.shooters, "up to %s", format.count, "shooter")
  add(given.win_goal, "win goal %s", format.money)
  add(given.stop_loss, "stop-loss %s", format.money)
  parts[#parts + 1] = given.runout == false and "last bets counted at face value" or nil
  return table.concat(parts, ", ")
end

---@param given table
---@return string?
local function describe_seed(given)
  if not given.seed then
    return nil
  end
  local seed, ranges = format.plain(given.seed), {}
  if given.session then
    return ("%s, session %s"):format(seed, format.plain(given.session))
  elseif not given.ranges and (given.first or 1) == 1 then
    return seed
  end
  local all = given.ranges or { { first = given.first, last = given.first + given.sessions - 1 } }
  for i = 1, math.min(#all, LISTED_RANGES) do
    ranges[i] = format.count(all[i].first) .. " to " .. format.count(all[i].last)
  end
  ranges[#ranges + 1] = all[#ranges + 1] and format.count(#all - #ranges, "more range")
  return ("%s, sessions %s"):format(seed, table.concat(ranges, "; "))
end

--- The engine that gave a result, and why it was not the fastest.
---@param result craps.Result
---@param forgetful? boolean
---@return string
function settings.engine(result, forgetful)
  if result.why then
    return ("%s, because %s"):format(result.engine, result.why)
  elseif forgetful and result.engine == "compiled" then
    return "compiled, but the strategy's states seldom repeat, so it ran at the direct speed"
  end
  return result.engine == "exact" and "exact: computed, with no sampling" or result.engine
end

---@param given table a result's settings, or some of them
---@param engine? string
---@return craps.report.Figure[]
function settings.list(given, engine)
  local list = {}
  local function add(label, value)
    list[#list + 1] = value and value ~= "" and { label = label, value = value } or nil
  end
  add("Session", describe_session(given))
  add("Table", describe_table(given))
  add("Dice", given.weights and describe_weights(given.weights))
  add("Amount", given.amount and format.money(given.amount))
  add(
    "Odds",
    given.odds == true and "the most allowed" or given.odds and format.number(given.odds) .. "x"
  )
  add("Seed", describe_seed(given))
  add("Engine", engine)
  return list
end

return settings
