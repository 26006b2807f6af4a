-- House rules: checking them, and laying one set over another.
local check = require "craps.base.check"
local core = require "craps.core"
local data = require "craps.base.data"
local money = require "craps.game.money"

local rules = {}

rules.NAMES = { "min", "max", "chip", "odds", "field", "bar", "commission", "working", "pays" }

---@type craps.Rules
rules.DEFAULTS = {
  min = 1,
  max = 1000000,
  chip = 1,
  odds = "3-4-5x",
  field = { [2] = 2, [12] = 3 },
  bar = 12,
  commission = "win",
  working = {},
  pays = {},
}

--- The odds rule as a multiple for each point.
---@param odds string|number|table<integer, number>
---@param line craps.Line
---@return table<integer, number>
function rules.odds_by_point(odds, line)
  local by_point = {}
  for point = 2, 12 do
    local multiple = type(odds) == "table" and (odds[point] or "3-4-5x") or odds
    if point ~= 7 or line.steps[7] then
      by_point[point] = multiple == "3-4-5x" and 6 - math.abs(point - 7) or multiple
    end
  end
  return by_point
end

--- A copy of a table, with each entry checked in a fixed order.
---@param map any
---@param name string
---@param read fun(key: any, value: any, entry: string): any
---@return table
local function read_entries(map, name, read)
  local copy = {}
  for _, key in ipairs(check.keys(check.type(map, name, "table"))) do
    local entry = type(key) == "string" and name .. "." .. key
      or ("%s[%s]"):format(name, check.show(key))
    copy[key] = read(key, map[key], entry)
  end
  return copy
end

---@param value any
---@param name string
---@return number
local function read_multiple(value, name)
  if type(value) ~= "number" or not core.ratio(value) then
    check.expected(name, "a multiple from 0 to 1000000000", value)
  end
  return value
end

--- The spots that a name or a family stands for.
---@param definition craps.Definition
---@param key any
---@param rule string
---@return string[]
local function spots_named(definition, key, rule)
  if not definition.groups[key] then
    check.fail("%s: %s", rule, check.unknown_key_message("bet", key, definition.groups))
  end
  return definition.groups[key]
end

---@param given any
---@param name string
---@param levels table the stock pay table, which gives the shape
---@return table
local function read_levels(given, name, levels)
  -- A bare list of the paying levels would otherwise pay them from the first level on.
  if type(given) == "table" and given[1] ~= nil and levels[1] and #check.keys(given) < #levels then
    local advice = "such as { [%d] = %s }, or list all %d of them"
    check.fail("%s must name its levels, " .. advice, name, #levels, levels[#levels], #levels)
  end
  return read_entries(given, name, function(level, pay, entry)
    if levels[level] == nil then
      check.fail("%s is not among %s", entry, table.concat(check.keys(levels), ", "))
    elseif type(levels[level]) == "table" then
      return read_levels(pay, entry, levels[level])
    end
    return pay == 0 and 0 or money.pay(pay, entry)
  end)
end

---@type table<string, fun(value: any, name: string, definition: craps.Definition): any>
local READERS = {}

function READERS.min(value, name)
  return core.money(money.positive_cents(value, name, money.BET_LIMIT))
end
READERS.max, READERS.chip = READERS.min, READERS.min

function READERS.odds(value, name, definition)
  if type(value) == "table" then
    return read_entries(value, name, function(point, multiple, entry)
      if
        check.integer(point, "a point in " .. name, 2, 12) == 7 and not definition.line.steps[7]
      then
        check.fail("%s: 7 is never the point", entry)
      end
      return read_multiple(multiple, entry)
    end)
  elseif type(value) ~= "number" and value ~= "3-4-5x" then
    check.expected(name, "'3-4-5x', a number or a table by point", value)
  end
  return value == "3-4-5x" and value or read_multiple(value, name)
end

function READERS.field(value, name)
  return read_entries(value, name, function(sum, pay, entry)
    if sum ~= 2 and sum ~= 12 then
      check.expected("a key of " .. name, "2 or 12", sum)
    end
    return money.pay(pay, entry)
  end)
end

function READERS.bar(value, name)
  if value ~= 2 and value ~= 3 and value ~= 12 then
    check.expected(name, "2, 3 or 12", value)
  end
  return math.tointeger(value)
end

function READERS.commission(value)
  return check.choice(value, "commission", { "win", "bet" })
end

function READERS.working(value, name, definition)
  local layout = definition.layout
  return read_entries(value, name, function(key, works, entry)
    check.type(works, entry, "boolean")
    for _, spot in ipairs(spots_named(definition, key, name)) do
      if not (works or layout[spot].stays_up or layout[spot].flat) then
        check.fail(
          "%s: '%s' is always working; only odds and bets that stay up can be off",
          entry,
          spot
        )
      end
    end
    return works
  end)
end

function READERS.pays(value, name, definition)
  local layout = definition.layout
  return read_entries(value, name, function(key, pay, entry)
    local checked
    for _, spot in ipairs(spots_named(definition, key, name)) do
      if layout[spot].levels then
        checked = read_levels(pay, entry, layout[spot].levels)
      elseif layout[spot].has_one_pay then
        checked = money.pay(pay, entry)
      else
        check.fail(
          "%s: '%s' has no single pay to replace (the field has its own rule, odds are always "
            .. "true, and a horn follows its parts)",
          entry,
          spot
        )
      end
    end
    return checked
  end)
end

--- Checks the rules that a caller gave, and lays them over `base`.
---@param given any
---@param base craps.Rules
---@param definition craps.Definition
---@return craps.Rules
function rules.merge(given, base, definition)
  given = check.options(core.plain_rules(given), rules.NAMES, "house rule")
  local merged = {}
  for _, name in ipairs(rules.NAMES) do
    local value, under = given[name], base[name]
    if value ~= nil then
      value = READERS[name](value, "rules." .. name, definition)
    end
    if name == "odds" and type(value) == "table" then
      under = rules.odds_by_point(under, definition.line)
    end
    merged[name] = data.overlay(under, value)
  end
  for _, name in ipairs { "min", "chip" } do
    if merged[name] > merged.max then
      check.fail("rules.%s (%s) is more than rules.max (%s)", name, merged[name], merged.max)
    end
  end
  return merged
end

return rules
