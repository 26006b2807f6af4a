-- craps.variant: checks a declaration, and tabulates its bets.
local check = require "craps.base.check"
local core = require "craps.core"
local data = require "craps.base.data"
local errors = require "craps.base.errors"
local layouts = require "craps.game.layout"
local lines = require "craps.game.line"
local machines = require "craps.game.machines"
local pays = require "craps.game.pays"
local rules = require "craps.game.rules"

local variant = {}

variant.STOCK = { "casino", "crapless", "high_point", "new_york", "simplified" }

--- What the library knows of a variant. Users hold only a handle to it.
---@class craps.Definition
---@field name string
---@field line craps.Line
---@field rules craps.Rules
---@field layout craps.Layout
---@field groups table<string, string[]> the spots of each name and family
---@field has_stock_bets boolean otherwise it starts from pass alone
---@field changes table<string, table|false>[] the `bets` of each ancestor, then its own
---@field houses table<string, craps.House> by their rules, while in use
---@field latest_house? craps.House kept, since the next table is likely to want it
---@field hash? string

local BET_FIELDS = { "about", "locked", "on_roll", "pays", "start", "stays_up", "when" }
local CLASSIC_LINE = { win = { 7, 11 }, lose = { 2, 3, 12 } }

---@type table<table, craps.Definition>
local definitions = setmetatable({}, { __mode = "k" })

local HANDLE = {
  __name = "craps.variant",
  __metatable = false,
  __index = errors.worded(function(self, key)
    if key == "name" then
      return definitions[self].name
    elseif key == "bets" then
      return check.keys(definitions[self].layout)
    end
    check.unknown("variant field", key, { "bets", "name" })
  end),
  __newindex = errors.worded(function(_, key)
    check.fail("cannot set %s: the fields of a craps.variant are read-only", check.show(key))
  end),
}

---@param value any
---@return boolean
function variant.is_variant(value)
  return definitions[value] ~= nil
end

--- The stock variants that have been made, by name.
---@type table<string, craps.Variant>
local stock = {}

--- The definition behind a variant or a stock variant's name.
---@param value any
---@param name string the option
---@return craps.Definition
function variant.find(value, name)
  if type(value) == "string" then
    check.choice(value, "variant", variant.STOCK)
    stock[value] = stock[value] or variant.new((require("craps.game.variants." .. value)))
    value = stock[value]
  elseif not definitions[value] then
    check.expected(name, "the name of a variant, or one made by craps.variant", value)
  end
  return definitions[value]
end

--- Whether this is a stock variant itself, and not a user's of the same name.
---@param definition craps.Definition
---@return boolean
function variant.is_stock(definition)
  return definitions[stock[definition.name]] == definition
end

---@param prefix string
---@param what string
---@param word any
---@param known string[]
local function check_known(prefix, what, word, known)
  if not data.places(known)[word] then
    check.fail("%s%s", prefix, check.unknown_message(what, word, known))
  end
end

---@param name string
---@param given any
---@return table|false
local function read_bet(name, given)
  if given == false then
    return false
  elseif type(given) == "function" then
    return { on_roll = given }
  elseif type(given) ~= "table" then
    check.expected(("bet '%s'"):format(name), "a function, a table or false", given)
  end
  local prefix = ("bet '%s': "):format(name)
  for _, key in ipairs(check.keys(given)) do
    check_known(prefix, "field", key, BET_FIELDS)
  end
  local bet = check.options(given, BET_FIELDS)
  check.type(bet.on_roll, prefix .. "on_roll", "function")
  check.type(check.default(bet.locked, false), prefix .. "locked", "boolean")
  check.type(check.default(bet.stays_up, false), prefix .. "stays_up", "boolean")
  check_known(prefix, "value of when", check.default(bet.when, "any"), core.moments)
  local whole = type(bet.start) == "number" and math.tointeger(bet.start)
  if bet.start ~= nil and type(bet.start) ~= "string" and not whole then
    check.expected(prefix .. "start", "an integer or a string", bet.start)
  end
  check.type(check.default(bet.about, ""), prefix .. "about", "string")
  if bet.pays ~= nil then
    bet.pays = pays.read_declared(bet.pays, prefix)
  end
  return bet
end

---@param given any
---@return table<string, table|false>
local function read_bets(given)
  local change = {}
  layouts.check_size(check.type(given, "bets", "table"))
  for _, name in ipairs(check.keys(given)) do
    if not pays.is_name(name) then
      local wanted = ("a string of 1 to %d characters"):format(core.limits.name)
      check.expected("a bet's name", wanted, name)
    end
    change[name] = read_bet(name, given[name])
  end
  return change
end

--- A parent's tables serve again if the line is the same.
---@param definition craps.Definition
---@param parent? craps.Definition
local function tabulate_own_bets(definition, parent)
  local inherited = parent and parent.line == definition.line and parent.layout or {}
  for _, name in ipairs(check.keys(definition.layout)) do
    local spot, old = definition.layout[name], inherited[name]
    if spot.declared and old and old.declared == spot.declared then
      spot.machine, spot.pays = old.machine, old.pays
    elseif spot.declared then
      local is_new = definition.changes[#definition.changes][name] ~= nil
      machines.declare(name, spot, definition.line, is_new)
    end
  end
end

--- A bet that is declared anew pays what it says, whatever the parent paid on a bet of that name.
---@param parent? craps.Definition
---@param change table<string, table|false>
---@return craps.Rules
local function inherited_rules(parent, change)
  local inherited = data.copy(parent and parent.rules or rules.DEFAULTS)
  for name in pairs(change) do
    inherited.pays[name] = nil
  end
  return inherited
end

--- Makes a variant. Its functions are run over every case now, and never again.
---@param declaration craps.VariantDeclaration
---@return craps.Variant
function variant.new(declaration, ...)
  check.no_more("variant", ...)
  check.type(declaration, "a variant's declaration", "table")
  local given = check.options(declaration, { "name", "extends", "line", "rules", "bets" })
  local from_stock = given.extends == "casino" -- the root: every stock bet, and the default rules
  local parent
  if given.extends ~= nil and not from_stock then
    parent = variant.find(given.extends, "extends")
  end
  local name = check.type(check.default(given.name, "custom"), "name", "string")
  if name == "" then
    check.expected("name", "a string with something in it", name)
  end
  local change = read_bets(check.default(given.bets, {}))
  local definition = {
    name = name,
    line = given.line == nil and parent and parent.line
      or lines.new(check.default(given.line, CLASSIC_LINE)),
    has_stock_bets = from_stock or parent ~= nil and parent.has_stock_bets,
    changes = data.concat(parent and parent.changes or {}, { change }),
    houses = setmetatable({}, { __mode = "v" }),
  }
  definition.layout = layouts.new(definition)
  definition.groups = layouts.groups(definition.layout)
  tabulate_own_bets(definition, parent)
  definition.rules = rules.merge(given.rules, inherited_rules(parent, change), definition)
  local handle = setmetatable({}, HANDLE)
  definitions[handle] = definition
  return handle
end

--- Tells apart variants that play differently, whatever their names. Stored in results.
---@param definition craps.Definition
---@return string
function variant.hash(definition)
  if not definition.hash then
    local spots = {}
    for name, spot in pairs(definition.layout) do
      spots[name] = spot.declared
          and { machines.hash(spot), spot.when or "any", spot.lock or "", spot.stays_up or false }
        or true
    end
    definition.hash = core.hash(definition.line.bytes .. data.canonical(spots))
  end
  return definition.hash
end

return variant
