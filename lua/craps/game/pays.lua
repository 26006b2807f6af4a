-- A bet's named outcomes and their pays: as it declares them, and as the house rule changes them.
local bets = require "craps.game.bets"
local check = require "craps.base.check"
local core = require "craps.core"
local errors = require "craps.base.errors"
local money = require "craps.game.money"

local pays = {}

---@alias craps.OutcomeName string|integer
---@alias craps.PayTable table<craps.OutcomeName, craps.Pay>

--- Whether a value can name a bet or an outcome.
---@param value any
---@return boolean
function pays.is_name(value)
  return type(value) == "string"
    and #value > 0
    and #value <= core.limits.name
    and not value:find "%c"
end

--- What messages call an entry of an option that is a table.
---@param option string
---@param key any
---@return string
function pays.entry(option, key)
  return type(key) == "string" and option .. "." .. key
    or ("%s[%s]"):format(option, check.show(key))
end

--- A pay as a number, to compare it with another.
---@param pay craps.Pay
---@return number
function pays.size(pay)
  local numerator, denominator = core.ratio(pay)
  return numerator / denominator
end

--- A table of levels for each point, such as replay's, has outcomes named like "6.3".
---@param nested table
---@return craps.PayTable
local function flatten(nested)
  local flat = {}
  for key, value in pairs(nested) do
    if type(value) == "table" then
      for level, pay in pairs(value) do
        flat[key .. "." .. level] = pay
      end
    else
      flat[key] = value
    end
  end
  return flat
end

--- The names of a spot's outcomes, in the order in which its machine numbers them.
---@param spot craps.Spot
---@return craps.OutcomeName[]
function pays.names(spot)
  return spot.pays and check.keys(flatten(spot.pays)) or { "win" }
end

--- What each outcome pays: the entry of the house rule, laid over the spot's own pays. An entry for
--- its family may have been meant for other bets, and then changes nothing.
---@param name string
---@param spot craps.Spot
---@param in_force craps.Rules
---@return craps.PayTable? nil if its machine has the pays already
function pays.in_force(name, spot, in_force)
  if not spot.pays then
    return nil
  end
  local flat = flatten(spot.pays_under and spot.pays_under(in_force) or spot.pays --[[@as table]])
  local names = pays.names(spot)
  local entry = not spot.flat and bets.entry_for(in_force.pays, name)
  local changes = {}
  if type(entry) == "table" then
    changes = flatten(entry)
  elseif #names == 1 then
    changes[names[1]] = entry
  end
  for _, outcome in ipairs(names) do
    flat[outcome] = changes[outcome] or flat[outcome]
  end
  return flat
end

---@param pay any
---@param entry string
---@return craps.Pay
local function read_pay(pay, entry)
  return pay == 0 and 0 or money.pay(pay, entry)
end

--- Checks the `pays` of a user's bet.
---@param given any
---@param prefix string
---@return craps.PayTable
function pays.read_declared(given, prefix)
  if type(given) ~= "table" or next(given) == nil then
    check.expected(prefix .. "pays", "a table such as { low = 3, high = 10 }", given)
  end
  local declared = {}
  local names = check.keys(given)
  if #names > core.limits.outcomes then
    local limit = core.limits.outcomes
    check.fail("%sit has %d outcomes, which is over the limit of %d", prefix, #names, limit)
  end
  for _, name in ipairs(names) do
    if math.type(name) ~= "integer" and not pays.is_name(name) then
      local wanted = ("an integer or a string of 1 to %d characters"):format(core.limits.name)
      check.expected(prefix .. "an outcome's name", wanted, name)
    elseif name == "lose" or name == "push" then
      check.fail("%san outcome cannot be named '%s': return that verdict instead", prefix, name)
    elseif type(name) == "number" and given[tostring(name)] ~= nil then
      check.fail("%stwo outcomes are named %d, a number and a string", prefix, name)
    end
    declared[name] = read_pay(given[name], ("%sthe pay of %s"):format(prefix, check.show(name)))
  end
  return declared
end

--- The keys under which a table of pays holds an outcome. JSON and flags mix up 4 and "4".
---@param levels table
---@param key any
---@return craps.OutcomeName?
---@return integer? level
local function find_keys(levels, key)
  for name, value in pairs(levels) do
    if tostring(name) == tostring(key) then
      return name
    end
    for level in pairs(type(value) == "table" and value or {}) do
      if name .. "." .. level == key then
        return name, level
      end
    end
  end
  return nil
end

---@param given any
---@param option string
---@param levels table the bet's own pays, which give the shape
---@return table
local function read_table(given, option, levels)
  local keys = check.keys(check.type(given, option, "table"))
  -- A bare list of the paying levels would otherwise pay them from the first level on.
  if given[1] ~= nil and levels[1] == 0 and #keys < #levels then
    local advice = "%s must name its levels, such as { [%d] = %s }, or list all %d of them"
    check.fail(advice, errors.option(option), #levels, levels[#levels], #levels)
  end
  local read = {}
  for _, key in ipairs(keys) do
    local entry = pays.entry(option, key)
    local name, level = find_keys(levels, key)
    if not name then
      local known = table.concat(check.keys(levels), ", ")
      check.fail("%s is not among the bet's outcomes: %s", errors.option(entry), known)
    elseif level and (read[name] or {})[level] or not level and read[name] then
      check.fail("%s is given twice", errors.option(entry))
    elseif level then
      read[name] = read[name] or {}
      read[name][level] = read_pay(given[key], entry)
    elseif type(levels[name]) == "table" then
      read[name] = read_table(given[key], entry, levels[name])
    else
      read[name] = read_pay(given[key], entry)
    end
  end
  return read
end

--- Checks an entry of the house rule `pays`. A bet with one outcome takes its pay alone, and that
--- is how the rule keeps it, so that equal rules are stored alike.
---@param given any
---@param option string
---@param name string
---@param spot craps.Spot
---@return table|craps.Pay|nil
function pays.read_rule(given, option, name, spot)
  local names = pays.names(spot)
  local obstacle = pays.obstacle(spot)
  if spot.pays_under and type(given) ~= "table" then
    obstacle = "give a table by outcome: " .. table.concat(check.keys(spot.pays), ", ")
  end
  if obstacle then
    check.fail("%s: '%s' has no single pay to replace: %s", errors.option(option), name, obstacle)
  end
  if names[2] then
    return read_table(given, option, spot.pays)
  elseif type(given) == "table" then
    given = read_table(given, option, spot.pays)[names[1]]
  end
  return given ~= nil and money.pay(given, option) or nil
end

--- Why the house rule `pays` cannot change a spot, if it cannot.
---@param spot craps.Spot
---@return string?
function pays.obstacle(spot)
  if spot.flat then
    return "odds are always true"
  elseif not spot.pays then
    return "give the bet a table of pays by outcome, and return their names"
  end
  return nil
end

return pays
