-- House rules: checking them, and laying one set over another.
local bets = require "craps.game.bets"
local check = require "craps.base.check"
local core = require "craps.core"
local data = require "craps.base.data"
local errors = require "craps.base.errors"
local money = require "craps.game.money"
local pays = require "craps.game.pays"

local rules = {}

-- stylua: ignore
rules.NAMES = {
  "min", "max", "limits", "max_pay", "chip", "odds", "dont_odds", "field", "bar", "commission",
  "commission_rate", "commission_rounding", "working", "pays",
}

--- False is no `max_pay`, and `dont_odds` that follow `odds`.
rules.DEFAULTS = {
  min = 1,
  max = 1000000,
  limits = {},
  max_pay = false,
  chip = 1,
  odds = "3-4-5x",
  dont_odds = false,
  field = { [2] = 2, [12] = 3 },
  bar = 12,
  commission = "win",
  commission_rate = 0.05,
  commission_rounding = "down",
  working = {},
  pays = {},
}

--- The multiple that "3-4-5x" stands for on each point: as many as the ways to throw it.
rules.THREE_FOUR_FIVE = {}
for point = 2, 12 do
  rules.THREE_FOUR_FIVE[point] = 6 - math.abs(point - 7)
end

--- Stored settings leave these out at their defaults, since results of 0.1.0 have none of them.
local SELDOM_STATED = { "limits", "max_pay", "dont_odds", "commission_rate", "commission_rounding" }

--- An odds rule as a multiple for each point; a table's gaps are filled from `under`.
---@param odds string|number|table<integer, number>|false
---@param line craps.Line
---@param under? table<integer, number>
---@return table<integer, number>
function rules.odds_by_point(odds, line, under)
  local by_point = {}
  for point = 2, 12 do
    local multiple = odds
    if type(odds) == "table" then
      multiple = odds[point]
    end
    multiple = multiple or under and under[point] or "3-4-5x"
    if point ~= 7 or line.steps[7] then
      by_point[point] = multiple == "3-4-5x" and rules.THREE_FOUR_FIVE[point] or multiple
    end
  end
  return by_point
end

--- The least and the most that a spot takes. Odds have no most but what `limits` gives them.
---@param in_force craps.Rules
---@param name string
---@param spot craps.Spot
---@return number, number?
function rules.limits(in_force, name, spot)
  local own, family = in_force.limits[name] or {}, in_force.limits[bets.family(name)] or {}
  local min = own.min or family.min or spot.has_minimum and in_force.min or 0
  local max = own.max or family.max or not spot.flat and in_force.max or nil
  return math.max(min, in_force.chip), max
end

--- A copy of a table, with each entry checked in a fixed order.
---@param map any
---@param name string
---@param read fun(key: any, value: any, entry: string): any
---@return table
local function read_entries(map, name, read)
  local copy = {}
  for _, key in ipairs(check.keys(check.type(map, name, "table"))) do
    copy[key] = read(key, map[key], pays.entry(name, key))
  end
  return copy
end

---@param value any
---@param name string
---@return number
local function read_multiple(value, name)
  if type(value) ~= "number" or not core.ratio(value) then
    check.expected(name, "a multiple from 0 to " .. core.limits.pay, value)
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
    local why = check.unknown_key_message("bet", key, definition.groups)
    check.fail("%s: %s", errors.option(rule), why)
  end
  return definition.groups[key]
end

---@type table<string, fun(value: any, name: string, definition: craps.Definition): any>
local READERS = {}

function READERS.min(value, name)
  return core.money(money.positive_cents(value, name, core.limits.bet))
end
READERS.max, READERS.chip = READERS.min, READERS.min

function READERS.limits(value, name, definition)
  return read_entries(value, name, function(key, limits, entry)
    spots_named(definition, key, name)
    if type(limits) ~= "table" or limits[1] ~= nil then
      check.expected(entry, "a table such as { min = 1, max = 5 }", limits)
    end
    local given = check.options(limits, { "min", "max" }, "limit", entry)
    return next(given)
      and read_entries(given, entry, function(_, amount, which)
        return READERS.min(amount, which, definition)
      end)
  end)
end

function READERS.max_pay(value, name)
  return value and core.money(money.positive_cents(value, name, core.limits.bankroll))
end

function READERS.odds(value, name, definition)
  if type(value) == "table" then
    return read_entries(value, name, function(point, multiple, entry)
      check.integer(point, "a point in " .. name, 2, 12)
      if point == 7 and not definition.line.steps[7] then
        check.fail("%s: 7 is never the point", errors.option(entry))
      end
      return read_multiple(multiple, entry)
    end)
  elseif type(value) ~= "number" and value ~= "3-4-5x" then
    check.expected(name, "'3-4-5x', a number or a table by point", value)
  end
  return value == "3-4-5x" and value or read_multiple(value, name)
end

function READERS.dont_odds(value, name, definition)
  return value and READERS.odds(value, name, definition)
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

function READERS.commission_rate(value, name)
  local numerator, denominator = core.ratio(value)
  if type(value) ~= "number" or not numerator or numerator >= denominator then
    check.expected(name, "a share from 0 to under 1, such as 0.05", value)
  elseif denominator > core.limits.rate_parts then
    check.expected(name, "a share with at most six decimals", value)
  end
  return value
end

function READERS.commission_rounding(value, name)
  return check.choice(value, name, core.roundings)
end

function READERS.working(value, name, definition)
  local layout = definition.layout
  return read_entries(value, name, function(key, works, entry)
    check.type(works, entry, "boolean")
    for _, spot in ipairs(spots_named(definition, key, name)) do
      if not (works or layout[spot].stays_up or layout[spot].flat) then
        local cause = "%s: '%s' is always working; only odds and bets that stay up can be off"
        check.fail(cause, errors.option(entry), spot)
      end
    end
    return works
  end)
end

function READERS.pays(value, name, definition)
  local layout = definition.layout
  return read_entries(value, name, function(key, pay, entry)
    local checked
    for _, bet in ipairs(definition.groups[key] and {} or check.keys(layout)) do
      if layout[bet].declared and (layout[bet].pays or {})[key] then
        local advice = "%s: %s is an outcome of '%s', and goes under that bet's name"
        check.fail(advice, errors.option(name), check.show(key), bet)
      end
    end
    for _, spot in ipairs(spots_named(definition, key, name)) do
      checked = pays.read_rule(pay, entry, spot, layout[spot])
    end
    return checked
  end)
end

--- Raises if no amount is within the limits.
---@param merged craps.Rules
---@param definition craps.Definition
local function check_limits(merged, definition)
  for _, pair in ipairs { { "min", "max" }, { "chip", "max" }, { "chip", "max_pay" } } do
    local low, high = merged[pair[1]], merged[pair[2]]
    if high and low > high then
      local lower, higher = errors.option("rules." .. pair[1]), errors.option("rules." .. pair[2])
      check.fail("%s (%s) is more than %s (%s)", lower, low, higher, high)
    end
  end
  for _, key in ipairs(check.keys(merged.limits)) do
    for _, name in ipairs(definition.groups[key] or {}) do
      local min, max = rules.limits(merged, name, definition.layout[name])
      if max and min > max then
        local cause = "%s: the least bet on '%s' (%s) is more than the most (%s)"
        check.fail(cause, errors.option("rules.limits." .. key), name, min, max)
      end
    end
  end
end

--- Checks the rules that a caller gave, and lays them over `base`.
---@param given any
---@param base craps.Rules
---@param definition craps.Definition
---@return craps.Rules
function rules.merge(given, base, definition)
  given = check.options(core.plain_rules(given), rules.NAMES, "house rule", "rules")
  local merged = {}
  for _, name in ipairs(rules.NAMES) do
    local value, under = given[name], base[name]
    if value ~= nil then
      value = READERS[name](value, "rules." .. name, definition)
    end
    local is_by_point = (name == "odds" or name == "dont_odds") and type(value) == "table"
    if is_by_point and under and type(under) ~= "table" then
      under = rules.odds_by_point(under, definition.line)
    end
    merged[name] = data.overlay(under, value)
  end
  check_limits(merged, definition)
  return merged
end

--- The rules as results and saved tables store them. Laid over the variant's, they give the same
--- game again, so one that is at its default is left out only if the variant leaves it there too.
---@param in_force craps.Rules
---@param definition craps.Definition
---@return craps.Rules
function rules.stated(in_force, definition)
  local stated = data.copy(in_force)
  local function is_same(a, b)
    return data.canonical(a) == data.canonical(b)
  end
  if is_same(stated.dont_odds, stated.odds) then
    stated.dont_odds = definition.rules.dont_odds and stated.dont_odds
  end
  for _, name in ipairs(SELDOM_STATED) do
    local usual = rules.DEFAULTS[name]
    if is_same(stated[name], usual) and is_same(definition.rules[name], usual) then
      stated[name] = nil
    end
  end
  return stated
end

return rules
