-- Turns the definitions of stock bots into the functions of craps.strategies and
-- craps.progressions. A definition is loaded when its function is first called.
local check = require "craps.base.check"

---@class craps.BotDefinition
---@field summary string
---@field parameters craps.BotParameter[]
---@field build fun(options: table, name: string): function makes the strategy

---@param kind string
---@param module string
---@param name string
---@return function
local function factory(kind, module, name)
  return function(given, ...)
    if type(given) == "userdata" then
      check.fail("%s.%s makes a strategy, so call it first: %s.%s {}", module, name, module, name)
    end
    check.no_more(kind .. " " .. name, ...)
    local definition = require(module:gsub("^craps", "craps.bots") .. "." .. name)
    local options = require("craps.bots.parameters").read(given, definition.parameters)
    return definition.build(options, name)
  end
end

---@param kind string what one of them is called
---@param module string where the definitions are
---@param names string[]
---@return table<string, function>
return function(kind, module, names)
  local shelf = {}
  for _, name in ipairs(names) do
    shelf[name] = factory(kind, module, name)
  end
  return setmetatable(shelf, {
    __index = function(_, name)
      if type(name) == "string" then
        check.unknown(kind, name, names)
      end
    end,
    __pairs = function() -- in the same order in every run
      local index = 0
      return function()
        index = index + 1
        return names[index], rawget(shelf, names[index])
      end
    end,
  })
end
