-- Where a strategy comes from: a stock strategy, a progression or a file, with its parameters.
local Program = require "craps.cli.program"
local craps = require "craps"
local errors = require "craps.cli.errors"
local files = require "craps.cli.files"
local flags = require "craps.cli.flags"
local internal = require "craps.internal"
local unread = require "craps.cli.unread"
local values = require "craps.cli.values"
local wording = require "craps.cli.wording"

local check, data = internal.check, internal.data

---@class craps.cli.Source
---@field name string a stock name, or a file's name without its folder
---@field word string the name or the path, as typed
---@field suffix string the colon and the parameters after it, as typed
---@field params table
---@field hashes table<table, string[]> by the parameters, which may choose among modules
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
  local catalogue, names = internal.catalogue(), {}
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
  if files.is_folder(word) then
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
  local self = setmetatable({ word = word, suffix = suffix, hashes = {} }, Source)
  local item, found = Source.find_stock(word)
  if item then
    self.name = word
    self.item = item
    self.family = tostring(found)
  elseif files.exists(word) then
    self.name = select(2, files.split(word))
    self.program = Program.read(word)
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

--- Makes the strategy, with its own parameters or with these.
---@param params? table
---@return function
function Source:make(params)
  params = params or self.params
  local program = self.program
  if not program then
    local function blame(problem)
      problem.status = errors.USAGE
      problem.prefix = self.name
    end
    return (errors.amending(blame, craps[self.family][self.name], data.copy(params)))
  end
  local strategy = program:run(data.copy(params))
  self.hashes[params] = { program:hash() }
  if type(strategy) ~= "function" then
    local problem = "%s must end with 'return function(t, memory) ... end', but returns %s"
    errors.fail(problem, self.word, check.show(strategy))
  end
  return strategy
end

--- What to give in place of a parameter that has the name of a flag or of a house rule.
---@param key any
---@param args table
---@return string
local function advice(key, args)
  local name = tostring(key):gsub("-", "_")
  local flag = wording.flag(name)
  local is_rule = data.places(internal.rules.NAMES)[name]
  local rule_flag = flags.RULES[name] and flag or is_rule and ("--rule %s="):format(name)
  if args.vary and is_rule then
    return ("the table's own is set by %s, and varied by --vary-rule %s="):format(rule_flag, name)
  elseif rule_flag or flags.NAMED[flag] then
    return ("did you mean the flag %s?"):format(rule_flag or flag)
  end
  return "is it misspelt?"
end

--- Warns of a parameter that a file ignores, and of odds that are allowed but never taken.
---@param args table
---@param plans craps.Plan[] all that play this strategy, each from `Source:named`
function Source:warn_of_unused(args, plans)
  local params = plans[1].settings.strategy.params or {}
  local odds = self:parameter "odds"
  if args.odds and odds and odds.default == 0 and params.odds == nil and not args.strategies then
    errors.warn("--odds only sets the table's limit: %s takes odds with --set odds=max", self.name)
  end
  if not self.program then
    return
  end
  local player = args.command == "replay" and internal.replay or internal.simulate
  local keys, is_sure = unread(self.program, plans, player.run)
  for _, key in ipairs(is_sure and check.keys(keys) or {}) do
    errors.warn("%s does not read the parameter '%s': %s", self.word, key, advice(key, args))
  end
end

--- True if it is a file that reads a parameter of this name, in a session of the usual kind.
---@param key string
---@param value any
---@return boolean
function Source:reads(key, value)
  if not self.program then
    return false
  end
  local usual = internal.simulate.plan { strategy = print, sessions = 100 }
  local params = data.overlay(self.params, { [key] = value })
  local plan = internal.plan.named(usual, { hash = usual.settings.strategy.hash, params = params })
  return not unread(self.program, { plan }, internal.simulate.run, true)[key]
end

--- A copy of a plan whose results name this strategy, made with its own parameters or with these.
---@param plan craps.Plan
---@param params? table
---@return craps.Plan
function Source:named(plan, params)
  local settings = { name = self.name, params = params or self.params }
  if self.program then
    settings.hash, settings.old_hash = table.unpack(self.hashes[settings.params])
  else
    settings.hash = internal.stock_hash(self.name)
  end
  return internal.plan.named(plan, settings)
end

return Source
