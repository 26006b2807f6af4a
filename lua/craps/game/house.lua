-- Joins a variant and house rules into the C core's House, which tables are made from.
local bets = require "craps.game.bets"
local check = require "craps.base.check"
local core = require "craps.core"
local data = require "craps.base.data"
local errors = require "craps.base.errors"
local groups = require "craps.game.groups"
local machines = require "craps.game.machines"
local money = require "craps.game.money"
local rules = require "craps.game.rules"
local variant = require "craps.game.variant"

local house = {}

---@class craps.House
---@field core userdata
---@field variant craps.Definition
---@field rules craps.Rules as they are stored: see `rules.stated`
---@field in_force craps.Rules every rule

---@type table<userdata, craps.House>
local by_core = setmetatable({}, { __mode = "k" })

---@param name string
---@param spot craps.Spot
---@param in_force craps.Rules
---@return boolean
local function sleeps(name, spot, in_force)
  local can_be_off = spot.stays_up or spot.flat ~= nil
  return can_be_off and not check.default(bets.entry_for(in_force.working, name), not spot.sleeps)
end

---@param amount number checked already
---@return integer
local function cents(amount)
  return core.cents(amount, "amount", core.limits.bankroll)
end

---@param name string
---@param spot craps.Spot
---@param in_force craps.Rules
---@param numbers table<string, integer>
---@return table
local function describe_spot(name, spot, in_force, numbers)
  local travels = {}
  for number, to in pairs(spot.travels or {}) do
    travels[number] = numbers[to]
  end
  local number = tonumber(name:match "%d+")
  local min, max = rules.limits(in_force, name, spot)
  return {
    name = name,
    min = cents(min),
    max = max and cents(max),
    number = number and number < 1e9 and number or nil,
    when = spot.when,
    lock = spot.lock,
    commission = spot.commission,
    stays_up = spot.stays_up,
    has_minimum = spot.has_minimum,
    sleeps = sleeps(name, spot, in_force),
    lays = spot.lays,
    flat = numbers[spot.flat],
    travels = travels,
  }
end

---@param definition craps.Definition
---@param in_force craps.Rules
---@param stated craps.Rules
---@return userdata
local function build(definition, in_force, stated)
  local names = check.keys(definition.layout)
  local numbers = data.places(names)
  local spots = {}
  for i, name in ipairs(names) do
    spots[i] = describe_spot(name, definition.layout[name], in_force, numbers)
  end
  local least = cents(in_force.min) -- with less, a bare table is a bust
  for i, spot in ipairs(spots) do
    least = spot.has_minimum and math.min(least, spot.min) or least
    if spot.flat then
      spots[spot.flat].odds = i
    end
  end

  --- The machines that a bet needs: its own, its odds', and those of where it travels.
  local function load(i, loaded)
    if i and not loaded[i] then
      loaded[i] = machines.find(names[i], definition, in_force)
      load(spots[i].odds, loaded)
      for _, to in pairs(spots[i].travels) do
        load(to, loaded)
      end
    end
    return loaded
  end

  local chip = cents(in_force.chip)
  local odds = rules.odds_by_point(in_force.odds, definition.line)
  local shown = data.copy(in_force) -- as t.rules gives them, with `dont_odds` in full
  shown.dont_odds = in_force.dont_odds or in_force.odds
  if type(in_force.dont_odds) == "table" then
    shown.dont_odds = rules.odds_by_point(in_force.dont_odds, definition.line, odds)
  end
  return core.house {
    line = definition.line.core,
    spots = spots,
    names = numbers,
    min = least,
    chip = chip,
    max_pay = in_force.max_pay and cents(in_force.max_pay) // chip * chip or nil,
    odds = odds,
    dont_odds = rules.odds_by_point(shown.dont_odds, definition.line),
    groups = groups(names),
    commission_up_front = in_force.commission == "bet",
    commission_rate = in_force.commission_rate,
    commission_rounding = in_force.commission_rounding,
    rules = core.rules_view(stated, shown),
    load = errors.worded(function(i)
      return load(i, {})
    end),
  }
end

--- The house for the `variant` and `rules` of an options table.
---@param options { variant: any, rules: any }
---@return craps.House
function house.find(options)
  local definition = variant.find(check.default(options.variant, "casino"), "variant")
  local in_force = rules.merge(options.rules, definition.rules, definition)
  local stated = rules.stated(in_force, definition)
  local key = data.canonical(stated)
  local found = definition.houses[key]
    or {
      core = build(definition, in_force, stated),
      variant = definition,
      rules = stated,
      in_force = in_force,
    }
  definition.houses[key] = found
  definition.latest_house = found
  by_core[found.core] = found
  return found
end

--- The house that the C core knows as this.
---@param core_house userdata
---@return craps.House
function house.of(core_house)
  return by_core[core_house]
end

--- Checks an amount that is to be staked in whole chips.
---@param found craps.House
---@param value any
---@param name string
---@return integer? cents nil if none is given
function house.read_stake(found, value, name)
  if value == nil then
    return nil
  end
  local stake = money.positive_cents(value, name, money.BET_LIMIT)
  if stake % cents(found.rules.chip) ~= 0 then
    check.expected(name, ("a multiple of the chip, %s"):format(found.rules.chip), value)
  end
  return stake
end

--- Whether a bet is off during a come-out, unless it is called on.
---@param found craps.House
---@param name string
---@return boolean
function house.sleeps(found, name)
  return sleeps(name, found.variant.layout[name], found.rules)
end

return house
