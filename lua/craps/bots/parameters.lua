-- The parameters that stock bots share, and the checking of what a caller gives for them.
local check = require "craps.base.check"
local money = require "craps.game.money"

local parameters = {}

---@class craps.BotParameter
---@field name string
---@field default any
---@field summary string
---@field read fun(value: any, name: string): any checks a value, and returns it as the bot uses it

--- Every parameter's checked value or default.
---@param given any
---@param declared craps.BotParameter[]
---@return table
function parameters.read(given, declared)
  local names = {}
  for i, parameter in ipairs(declared) do
    names[i] = parameter.name
  end
  local options = check.options(given, names, "parameter")
  for _, parameter in ipairs(declared) do
    local value = check.default(options[parameter.name], parameter.default)
    if value ~= nil then
      options[parameter.name] = parameter.read(value, parameter.name)
    end
  end
  return options
end

--- A parameter that is one of some words, the first by default.
---@param name string
---@param choices string[]
---@param summary string
---@return craps.BotParameter
function parameters.choice(name, choices, summary)
  return {
    name = name,
    default = choices[1],
    summary = ("%s: %s"):format(summary, table.concat(choices, ", ")),
    read = function(value)
      return check.choice(value, name, choices)
    end,
  }
end

--- A parameter that is a whole number.
---@param name string
---@param default integer
---@param low integer
---@param high integer
---@param summary string
---@return craps.BotParameter
function parameters.count(name, default, low, high, summary)
  return {
    name = name,
    default = default,
    summary = summary,
    read = function(value)
      return check.integer(value, name, low, high)
    end,
  }
end

---@param value any
---@param name string
---@return number|string
local function read_odds(value, name)
  if value == "max" or value == true then
    return math.huge
  elseif value == false then
    return 0
  elseif value == "3-4-5x" then
    return value
  elseif type(value) ~= "number" then
    check.expected(name, "a multiple such as 2, '3-4-5x' or 'max'", value)
  end
  return check.number(value, name, 0, money.BET_LIMIT)
end

---@param default number|string
---@return craps.BotParameter
function parameters.odds(default)
  return {
    name = "odds",
    default = default,
    summary = "the odds multiple, up to what the house allows: a number, 3-4-5x or max",
    read = read_odds,
  }
end

---@type craps.BotParameter
parameters.unit = {
  name = "unit",
  summary = "the basic bet, rounded up to one that pays evenly; the table minimum if left out",
  read = function(value, name)
    return money.positive_cents(value, name, money.BET_LIMIT) / 100
  end,
}

parameters.come_bets = parameters.count("come_bets", 2, 0, 11, "the most come bets up at once")

---@type craps.BotParameter
parameters.skip_point = {
  name = "skip_point",
  default = false,
  summary = "leave the point itself unplaced",
  read = function(value, name)
    return check.type(value, name, "boolean")
  end,
}

return parameters
