-- craps compare
local Progress = require "craps.cli.progress"
local Source = require "craps.cli.source"
local errors = require "craps.cli.errors"
local forecast = require "craps.cli.forecast"
local internal = require "craps.internal"
local options = require "craps.cli.options"
local values = require "craps.cli.values"

local check, compare, data = internal.check, internal.compare, internal.data

--- A file goes by its own name, or by its path if another file has that name too.
---@param sources craps.cli.Source[]
---@return string[]
local function name_all(sources)
  local words = {} -- by name: the one word that has it, or false for several
  local names, uses = {}, {}
  for _, source in ipairs(sources) do
    local known = words[source.name]
    words[source.name] = (known == nil or known == source.word) and source.word or false
  end
  for i, source in ipairs(sources) do
    local name = (words[source.name] and source.name or source.word) .. source.suffix
    uses[name] = (uses[name] or 0) + 1
    names[i] = uses[name] == 1 and name or ("%s #%d"):format(name, uses[name])
  end
  return names
end

--- Gives a parameter of --set to each strategy that may have a use for it, and has not its own.
---@param sources craps.cli.Source[]
---@param key any
---@param value any
local function share(sources, key, value)
  local others, known = {}, {}
  for _, source in ipairs(sources) do
    if source.program or source:parameter(key) then
      source.params[key] = data.overlay(value, source.params[key])
    else
      others[#others + 1] = source.name
      for _, parameter in ipairs(source.item.parameters) do
        known[parameter.name] = true
      end
    end
  end
  if #others == #sources then
    errors.usage("--set: %s", check.unknown_key_message("parameter", key, known))
  elseif #others > 0 then
    errors.warn("--set %s does not apply to %s", key, table.concat(others, " or "))
  end
end

---@param args table
---@return craps.cli.Source[]
local function read_sources(args)
  if #args.strategies < 2 then
    errors.usage "give at least two strategies to compare, as in 'craps compare pass dont_pass'"
  end
  local sources = {}
  local shared = values.assignments(args.set, "--set")
  for i, typed in ipairs(args.strategies) do
    sources[i] = Source.new(typed)
  end
  for _, key in ipairs(check.keys(shared)) do
    share(sources, key, shared[key])
  end
  return sources
end

return function(args)
  local sources = read_sources(args)
  local given = options.experiment(args, sources)
  local names = name_all(sources)
  local by_name = {}
  given.rank = args.rank or "mean"
  given.strategies = {}
  for i, source in ipairs(sources) do
    given.strategies[names[i]] = source:make()
    by_name[names[i]] = source
  end
  local checked = options.check(args, compare.plan, given)
  local plans = {}
  for i, name in ipairs(checked.names) do
    plans[i] = by_name[name]:named(checked.plans[i])
    by_name[name]:warn_of_unused(args, { plans[i] })
  end

  return function()
    local comparison, status =
      Progress.run(compare, data.with(checked, { plans = forecast.watched(plans) }))
    return comparison
      and {
        kind = "compare",
        names = names,
        rank = given.rank,
        comparison = comparison,
        forgetful = status.forgetful,
        partial = status.interrupted or nil,
      }
  end
end
