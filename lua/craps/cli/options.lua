-- Turns flags into the options of the API.
local Program = require "craps.cli.program"
local Progress = require "craps.cli.progress"
local craps = require "craps"
local errors = require "craps.cli.errors"
local files = require "craps.cli.files"
local flags = require "craps.cli.flags"
local internal = require "craps.internal"
local values = require "craps.cli.values"

local check, variant = internal.check, internal.variant

local options = {}

local ROLL_LIMIT = internal.limits.rolls
local SAVED_MEBIBYTES = 64
local SESSION_FLAGS =
  { "bankroll", "rolls", "shooters", "win_goal", "stop_loss", "visits", "strict", "seed" }

--- Raises if any of these flags was given. `complaint` follows its name in the message.
---@param args table
---@param keys string[]
---@param complaint string
function options.refuse(args, keys, complaint)
  for _, key in ipairs(keys) do
    if args.typed[key] then
      errors.usage("--%s %s", key, complaint)
    end
  end
end

--- Raises if the flag `other` was given with any of these.
---@param args table
---@param keys string[]
---@param other string
function options.exclude(args, keys, other)
  if args[other] then
    options.refuse(args, keys, "cannot be given together with --" .. other)
  end
end

--- Calls a function of the API that only checks options: whatever it raises is wrong usage.
---@param args table
---@param f function
---@param ... any
---@return any, any
function options.check(args, f, ...)
  return errors.amending(function(problem)
    if not problem.status then
      problem.status = errors.USAGE
      problem.args = args
    end
  end, f, ...)
end

--- A stock variant's name, or the variant that a file returns.
---@param word? string
---@return string|craps.Variant
function options.variant(word)
  word = word or "casino"
  if internal.data.places(variant.STOCK)[word] then
    return word
  end
  if not files.exists(word) then
    local is_path = files.looks_like_path(word)
    errors.usage(
      "--variant: %s",
      is_path and ("there is no file '%s'"):format(word)
        or check.unknown_message("variant", word, variant.STOCK)
    )
  end
  local program = Program.read(word)
  local made = program:run()
  if type(made) == "table" and not variant.is_variant(made) then
    made = program:call(variant.new, made)
  end
  if not variant.is_variant(made) then
    errors.fail("%s must return craps.variant { ... }, but returns %s", word, check.show(made))
  end
  return made
end

--- The variant, the house rules and the weights of the dice.
---@param args table
---@return table
function options.house(args)
  options.exclude(args, { "srr" }, "weights")
  local rules = values.assignments(args.rule or {}, "--rule")
  for _, key in ipairs(check.keys(flags.RULES)) do
    if args[key] ~= nil then
      values.store(rules, key, args[key], ("--%s and --rule"):format(key))
    end
  end
  return {
    variant = options.variant(args.variant),
    rules = rules,
    weights = args.weights or args.srr,
  }
end

--- The same, and the house that they make.
---@param args table
---@return table, craps.House
function options.checked_house(args)
  local given = options.house(args)
  return given, options.check(args, internal.find_house, given)
end

--- The settings of the classic game: for the library, and as a report shows them.
---@param args table
---@param seed? integer
---@param generator? craps.Generator
---@return craps.Lesson, table
function options.lesson(args, seed, generator)
  local house = options.house(args)
  local settings =
    { variant = house.variant, weights = house.weights, seed = seed, generator = generator }
  return settings, internal.data.with(settings, { variant = args.variant or "casino" })
end

--- The rolls of so many hours.
---@param args table
---@param hours number
---@param flag string
---@param typed string
---@return integer
function options.rolls_in(args, hours, flag, typed)
  local count = (hours + 0.0) * (args.pace or internal.statistics.ROLLS_AN_HOUR)
  if count < 0.5 or count > ROLL_LIMIT then
    typed = typed .. (args.pace and " at --pace " .. args.typed.pace or "")
    errors.usage("%s must come to between 1 and %d rolls, and %s does not", flag, ROLL_LIMIT, typed)
  end
  return math.floor(count + 0.5)
end

--- The table in a saved file. Only a variant of the user's own needs --variant.
---@param path string
---@param args table
---@return craps.Table
function options.saved_table(path, args)
  local text = files.read(path, SAVED_MEBIBYTES)
  local variant_given = args.variant and options.variant(args.variant)
  return (
    errors.amending(function(problem)
      problem.prefix = files.name(path)
    end, craps.restore, text, { variant = variant_given })
  )
end

--- In place of `options.house`: a saved table has its own cash and rules.
---@param args table
---@return table
local function start_from(args)
  options.exclude(args, { "srr" }, "weights")
  options.exclude(args, { "bankroll", "min", "max", "odds", "rule" }, "from")
  return { from = options.saved_table(args.from, args), weights = args.weights or args.srr }
end

--- All that says what one session is.
---@param args table
---@return table
function options.session(args)
  local given = args.from and start_from(args) or options.house(args)
  for _, key in ipairs(SESSION_FLAGS) do
    given[key] = args[key]
  end
  options.exclude(args, { "hours" }, "rolls")
  if args.hours then
    given.rolls = options.rolls_in(args, args.hours, "--hours", args.typed.hours)
  end
  given.runout = not args.no_runout
  return given
end

---@param args table
---@return string?
local function engine(args)
  local is_exact = args.exact or args.engine == "exact" or args.command == "exact"
  if not is_exact then
    return args.tolerance and errors.usage "--tolerance has no effect without --exact"
      or args.engine
  elseif args.command == "sim" or args.command == "bankroll" then
    errors.usage("--engine exact does not apply to 'craps %s' (see 'craps exact')", args.command)
  elseif args.engine == "direct" then
    errors.usage "--engine direct cannot be used for an exact analysis"
  end
  for _, key in ipairs { "sessions", "first", "seed" } do
    if args[key] then
      errors.warn("--%s has no effect: an exact analysis throws no dice", key)
    end
  end
  return "exact"
end

--- The options of an experiment on these strategies.
---@param args table
---@param sources craps.cli.Source[]
---@return table
function options.experiment(args, sources)
  local given = options.session(args)
  for _, key in ipairs { "sessions", "first", "max_memory", "tolerance", "details" } do
    given[key] = args[key]
  end
  given.engine = engine(args)
  given.workers = args.workers or internal.cores()
  given.progress = Progress.option()
  for _, source in ipairs(sources) do
    -- The direct engine does not look for side effects, which workers would each have apart.
    if source.program and given.engine == "direct" then
      given.workers = args.workers or 1
    end
  end
  return given
end

return options
