-- Joins a variant and house rules into the C core's House, which tables are made from.
local bets = require "craps.game.bets"
local check = require "craps.base.check"
local core = require "craps.core"
local data = require "craps.base.data"
local money = require "craps.game.money"
local rules = require "craps.game.rules"
local variant = require "craps.game.variant"

local house = {}

---@class craps.House
---@field core userdata
---@field variant craps.Definition
---@field rules craps.Rules

--- An entry for a spot's own name comes before one for its family.
---@param map table<string, any>
---@param name string
---@return any
local function entry_for(map, name)
  return check.default(map[name], map[bets.family(name)])
end

---@param name string
---@param spot craps.Spot
---@param in_force craps.Rules
---@return boolean
local function sleeps(name, spot, in_force)
  local can_be_off = spot.stays_up or spot.flat ~= nil
  return can_be_off and not check.default(entry_for(in_force.working, name), not spot.sleeps)
end

--- A stock bet is tabulated on first use, and again only if the rules that it reads differ.
---@param name string
---@param definition craps.Definition
---@param in_force craps.Rules
---@return userdata
local function stock_machine(name, definition, in_force)
  local spot, line = definition.layout[name], definition.line
  local function pay_of(other)
    return entry_for(in_force.pays, other)
  end
  local terms = spot.levels and data.overlay(spot.levels, pay_of(name))
    or spot.terms and spot.terms(in_force, pay_of)
  local kept = line.machines[name]
  if not kept or kept.terms ~= data.canonical(terms) then
    local machine = check.call(core.tabulate, name, spot, line.core, true, terms)
    kept = { terms = data.canonical(terms), machine = machine }
    line.machines[name] = kept
  end
  return kept.machine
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
  return {
    name = name,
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
    pay = spot.has_one_pay and entry_for(in_force.pays, name) or nil,
  }
end

---@param definition craps.Definition
---@param in_force craps.Rules
---@return userdata
local function build(definition, in_force)
  local names, numbers, families, spots = check.keys(definition.layout), {}, {}, {}
  for i, name in ipairs(names) do
    numbers[name], families[bets.family(name)] = i, i
  end
  for i, name in ipairs(names) do
    spots[i] = describe_spot(name, definition.layout[name], in_force, numbers)
    spots[i].family = families[bets.family(name)]
  end
  for i, spot in ipairs(spots) do
    if spot.flat then
      spots[spot.flat].odds = i
    end
  end

  local function load(i, machines)
    if i and not machines[i] then
      machines[i] = definition.layout[names[i]].machine
        or stock_machine(names[i], definition, in_force)
      load(spots[i].odds, machines)
      for _, to in pairs(spots[i].travels) do
        load(to, machines)
      end
    end
    return machines
  end

  return core.house {
    line = definition.line.core,
    spots = spots,
    names = numbers,
    families = families,
    min = money.cents(in_force.min, "min", money.BET_LIMIT),
    max = money.cents(in_force.max, "max", money.BET_LIMIT),
    chip = money.cents(in_force.chip, "chip", money.BET_LIMIT),
    odds = rules.odds_by_point(in_force.odds, definition.line),
    commission_up_front = in_force.commission == "bet",
    rules = in_force,
    load = function(i)
      return load(i, {})
    end,
  }
end

--- The house for the `variant` and `rules` of an options table.
---@param options { variant: any, rules: any }
---@return craps.House
function house.find(options)
  local definition = variant.find(check.default(options.variant, "casino"), "variant")
  local in_force = rules.merge(options.rules, definition.rules, definition)
  local key = data.canonical(in_force)
  local found = definition.houses[key]
    or { core = build(definition, in_force), variant = definition, rules = in_force }
  definition.houses[key], definition.latest_house = found, found
  return found
end

--- Whether a bet is off during a come-out, unless it is called on.
---@param found craps.House
---@param name string
---@return boolean
function house.sleeps(found, name)
  return sleeps(name, found.variant.layout[name], found.rules)
end

return house
