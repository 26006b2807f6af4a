-- Where a strategy comes from: a stock strategy, a progression or a file, with its parameters.
local Program = require "craps.cli.program"
local check = require "craps.base.check"
local core = require "craps.core"
local craps = require "craps"
local data = require "craps.base.data"
local errors = require "craps.cli.errors"
local files = require "craps.cli.files"
local unread = require "craps.cli.unread"
local values = require "craps.cli.values"

---@class craps.cli.Source
---@field name string a stock name, or a file's name without its folder
---@field word string the name or the path, as typed
---@field suffix string the colon and the parameters after it, as typed
---@field params table
---@field program? craps.cli.Program for a file
---@field family? string for a stock one: "strategies" or "progressions"
---@field item? table its entry in the catalogue
local Source = {}
Source.__index = Source

--- The stock strategy of this name; or nil, and all the names.
---@param name string
---@return table? item
---@return string|string[] family
function Source.find_stock(name)
  local catalogue, names = require "craps.bots.catalogue", {}
  for _, family in ipairs { "strategies", "progressions" } do
    for _, item in ipairs(catalogue[family]) do
      if item.name == name then
        return item, family
      end
      names[#names + 1] = item.name
    end
  end
  return nil, names
end

---@param word string
---@param names string[]
local function refuse_unknown(word, names)
  if core.file_status(word) then
    errors.usage("'%s' is a folder, not a strategy file", word)
  elseif files.exists(word .. ".lua") then
    errors.usage("unknown strategy '%s' (did you mean '%s.lua'?)", word, word)
  elseif files.looks_like_path(word) then
    errors.usage("there is no strategy file '%s'", word)
  end
  errors.unknown("strategy", word, names, "craps list")
end

--- Reads ":a=1,b=4,10", in which a part with no "=" goes on with the list before it.
---@param suffix string
---@return string[]
local function assignments_in(suffix)
  local texts = {}
  for _, part in ipairs(suffix ~= "" and values.split(suffix:sub(2)) or {}) do
    if part:find "=" or #texts == 0 then
      texts[#texts + 1] = part
    else
      texts[#texts] = texts[#texts] .. "," .. part
    end
  end
  return texts
end

--- `typed` is a name or a path, and perhaps parameters after a colon.
---@param typed string
---@return craps.cli.Source
function Source.new(typed)
  local word, suffix = typed:match "^(.-)(:[%w_.]+=.*)$"
  if not word or files.exists(typed) then
    word, suffix = typed, ""
  end
  local self = setmetatable({ word = word, suffix = suffix }, Source)
  local item, found = Source.find_stock(word)
  if item then
    self.name, self.item, self.family = word, item, tostring(found)
  elseif files.exists(word) then
    self.name, self.program = word:match "[^/]*$", Program.read(word)
  else
    refuse_unknown(word, found --[[@as string[] ]])
  end
  self.params = values.assignments(assignments_in(suffix), word)
  return self
end

--- The strategy of a command that takes one, with the parameters of --set.
---@param args table
---@return craps.cli.Source
function Source.from_args(args)
  local self = Source.new(args.strategy)
  self.params = values.assignments(data.concat(assignments_in(self.suffix), args.set), "--set")
  return self
end

--- A stock strategy's description of one of its parameters.
---@param key any
---@return table?
function Source:parameter(key)
  for _, parameter in ipairs(self.item and self.item.parameters or {}) do
    if parameter.name == key then
      return parameter
    end
  end
  return nil
end

---@param params table
---@return function
function Source:make_stock(params)
  local strategy = errors.amending(function(problem)
    problem.status = errors.USAGE
    if not problem.message:find(self.name, 1, true) then
      problem.message = self.name .. ": " .. problem.message
    end
  end, craps[self.family][self.name], data.copy(params))
  return strategy
end

--- Makes the strategy, with its own parameters or with these.
---@param params? table
---@return function
function Source:make(params)
  local program = self.program
  if not program then
    return self:make_stock(params or self.params)
  end
  local strategy = program:run(program:compile(), data.copy(params or self.params))
  if type(strategy) ~= "function" then
    local problem = "%s must end with 'return function(t, memory) ... end', but returns %s"
    errors.fail(problem, self.word, check.show(strategy))
  end
  return strategy
end

--- Warns of a parameter that a file ignores, and of odds that are allowed but never taken.
---@param args table
---@param params? table if not its own
function Source:warn_of_unused(args, params)
  params = params or self.params
  local odds = self:parameter "odds"
  if args.odds and odds and odds.default == 0 and params.odds == nil and not args.strategies then
    errors.warn("--odds only sets the table's limit: %s takes odds with --set odds=max", self.name)
  end
  for _, key in ipairs(self.program and unread(self.program, params) or {}) do
    errors.warn("%s never mentions the parameter '%s': is it misspelt?", self.word, key)
  end
end

--- A stock strategy also depends on the rest of the library, for which its version stands.
---@return string
function Source:code()
  if self.program then
    return self.program.text .. self.program.modules
  end
  local module = ("craps.bots.%s.%s"):format(self.family, self.name)
  return files.read(assert(package.searchpath(module, package.path)), 1) .. craps.version
end

--- What a result's settings say of the strategy.
---@param params? table
---@return { name: string, params: table, hash: string }
function Source:describe(params)
  return {
    name = self.name,
    params = params or self.params,
    hash = core.hash(self:code()),
  }
end

return Source
