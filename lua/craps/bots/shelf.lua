-- Turns the definitions of stock bots into the functions of craps.strategies and
-- craps.progressions. A definition is loaded when its function is first called.
local check = require "craps.base.check"
local data = require "craps.base.data"
local errors = require "craps.base.errors"
local origin = require "craps.bots.origin"

---@class craps.BotDefinition
---@field summary string
---@field parameters craps.BotParameter[]
---@field build fun(options: table, name: string): function makes the strategy
---@field flaw? fun(t: craps.Table, options: table): string? why they do not suit this table
---@field review fun(t: craps.Table, bot: craps.Origin, house: craps.House): craps.Stake[], table[]

---@param kind string
---@param module string
---@param name string
---@return function
local function factory(kind, module, name)
  return function(given, ...)
    if type(given) == "userdata" then
      local public = ("craps.%s.%s"):format(module:match "%a+$", name)
      check.fail("%s makes a strategy, so call it first: %s {}", public, public)
    end
    check.no_more(kind .. " " .. name, ...)
    local definition = require(module .. "." .. name)
    local options = require("craps.bots.parameters").read(given, definition.parameters)
    local strategy = definition.build(options, name)
    origin.known[strategy] =
      { name = name, given = data.copy(given or {}), options = options, definition = definition }
    return strategy
  end
end

---@param kind string what one of them is called
---@param module string where the definitions are
---@param names string[]
---@return table<string, function>
return function(kind, module, names)
  local shelf = {}
  for _, name in ipairs(names) do
    shelf[name] = errors.worded(factory(kind, module, name))
  end
  return setmetatable(shelf, {
    __index = errors.worded(function(_, name)
      if type(name) == "string" then
        check.unknown(kind, name, names)
      end
    end),
    __pairs = function() -- in the same order in every run
      local index = 0
      return function()
        index = index + 1
        return names[index], rawget(shelf, names[index])
      end
    end,
  })
end
