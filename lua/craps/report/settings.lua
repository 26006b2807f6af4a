-- What was run, in words.
local collect = require "craps.report.collect"
local format = require "craps.report.format"
local internal = require "craps.internal"
local strings = require "craps.report.strings"

local check, data, rules = internal.check, internal.data, internal.rules

local settings = {}

local LISTED_RANGES = 6
local MONEY_RULES = { min = true, max = true, chip = true, max_pay = true }

--- Fills in a pattern of our own words, in which a session of several visits is called a trip.
---@param given? craps.Settings
---@param pattern string
---@param ... any
---@return string
function settings.say(given, pattern, ...)
  return (given and given.visits and pattern:gsub("session", "trip") or pattern):format(...)
end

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

--- "place6 $18, place8 $18 ($36 in all)"; nil unless it is a stock bot's.
---@param played craps.Result|craps.Replay
---@return string?
function settings.stakes(played)
  local parts = {}
  local total = 0
  for i, stake in ipairs(played.stakes or {}) do
    parts[i] = stake.bet .. strings.GLUE .. format.money(stake.amount)
    total = total + format.cents(stake.amount)
  end
  local sum = parts[2] and (" (%s in all)"):format(format.money(total / 100)) or ""
  return parts[1] and table.concat(parts, ", ") .. sum
end

---@param from craps.Position
---@return string
local function describe_start(from)
  local parts = { from.point and "point " .. format.plain(from.point) or "a come-out" }
  parts[2] = format.money(from.cash) .. " in hand"
  for _, name in ipairs(check.keys(from.bets)) do
    parts[#parts + 1] = name .. strings.GLUE .. format.money(from.bets[name])
  end
  return table.concat(parts, ", ")
end

--- "max_pay $500"; nil for a house rule at its default, unless it is one that is always stated.
---@param name string
---@param value any
---@return string?
function settings.rule(name, value)
  local is_usual = data.canonical(value) == data.canonical(rules.DEFAULTS[name])
  if value ~= nil and (not is_usual or name == "min" or name == "odds") then
    return name .. " " .. (MONEY_RULES[name] and format.money(value) or settings.value(value))
  end
end

---@param given table
---@return string
local function describe_table(given)
  local parts = { given.variant or "casino" }
  local house = given.rules or {}
  for _, name in ipairs(rules.NAMES) do
    parts[#parts + 1] = settings.rule(name, house[name])
  end
  return table.concat(parts, ", ")
end

---@param weights integer[][]
---@return string
local function describe_weights(weights)
  local total = 0
  local sevens = 0
  local rows = {}
  for a, row in ipairs(weights) do
    for b, weight in ipairs(row) do
      total = total + weight
      sevens = sevens + (a + b == 7 and weight or 0)
    end
    rows[a] = settings.pairs(row):gsub(",", "")
  end
  local pace = sevens > 0 and format.number(total / sevens) .. " rolls per seven" or "no sevens"
  return ("loaded, %s; weights %s"):format(pace, table.concat(rows, " / "))
end

---@param given table
---@return string
local function describe_session(given)
  local parts = collect.present(
    not given.visits and given.bankroll and format.money(given.bankroll) .. " bankroll",
    given.rolls and "up to " .. format.count(given.rolls, "roll"),
    given.shooters and "up to " .. format.count(given.shooters, "shooter"),
    given.win_goal and "win goal " .. format.money(given.win_goal),
    given.stop_loss and "stop-loss " .. format.money(given.stop_loss),
    given.runout == false and "last bets counted at face value"
  )
  return table.concat(parts, ", ")
end

---@param given table
---@return string?
local function describe_seed(given)
  if not given.seed then
    return nil
  end
  local seed = format.plain(given.seed)
  local ranges = {}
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
    return "compiled, but its states seldom repeat, so most rolls were evaluated one by one"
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
  if given.visits then
    local bankroll = given.bankroll and format.money(given.bankroll) .. " " or ""
    add("Trip", ("%s on one %sbankroll"):format(format.count(given.visits, "visit"), bankroll))
  end
  add(given.visits and "Each visit" or "Session", describe_session(given))
  add("Start", given.from and describe_start(given.from))
  add("Table", describe_table(given))
  add("Dice", given.weights and describe_weights(given.weights))
  add("Amount", given.amount and format.money(given.amount))
  local odds = given.odds
  add("Odds", odds == true and "the most allowed" or odds and format.number(odds) .. "x")
  add("Seed", describe_seed(given))
  add("Engine", engine)
  return list
end

return settings
