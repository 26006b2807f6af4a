-- Turns flags into the options of the API, and its messages back into the words of the flags.
local Program = require "craps.cli.program"
local check = require "craps.base.check"
local core = require "craps.core"
local errors = require "craps.cli.errors"
local files = require "craps.cli.files"
local values = require "craps.cli.values"
local variant = require "craps.game.variant"
local wording = require "craps.cli.wording"

local options = {}

local ROLLS_AN_HOUR, ROLL_LIMIT = 100, 1e9
local RULE_FLAGS = { "min", "max", "odds" }

--- Raises if both flags were given.
---@param args table
---@param key string
---@param other string
local function exclude(args, key, other)
  if args[key] and args[other] then
    errors.usage("--%s cannot be given together with --%s", key, other)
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
      problem.status, problem.message = errors.USAGE, wording.of_usage(problem.message, args)
    end
  end, f, ...)
end

--- A stock variant's name, or the variant that a file returns.
---@param word? string
---@return string|craps.Variant
function options.variant(word)
  for _, name in ipairs(variant.STOCK) do
    if name == (word or "casino") then
      return name
    end
  end
  ---@cast word string
  if not files.exists(word) then
    local is_path = files.looks_like_path(word)
    errors.usage(
      "--variant: %s",
      is_path and ("there is no file '%s'"):format(word)
        or check.unknown_message("variant", word, variant.STOCK)
    )
  end
  local program = Program.read(word)
  local made = program:run(program:compile())
  if type(made) == "table" and not variant.is_variant(made) then
    made = program:run(variant.new, made)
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
  exclude(args, "srr", "weights")
  local rules = values.assignments(args.rule or {}, "--rule")
  for _, key in ipairs(RULE_FLAGS) do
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

---@param args table
---@return integer?
local function rolls(args)
  exclude(args, "hours", "rolls")
  if not args.hours then
    return args.pace and errors.usage "--pace has no effect without --hours" or args.rolls
  end
  local count = (args.hours + 0.0) * (args.pace or ROLLS_AN_HOUR)
  if count < 0.5 or count > ROLL_LIMIT then
    errors.usage("--hours must come to between 1 and %d rolls, not %.14g", ROLL_LIMIT, count)
  end
  return math.floor(count + 0.5)
end

--- All that says what one session is.
---@param args table
---@return table
function options.session(args)
  local given = options.house(args)
  for _, key in ipairs { "bankroll", "shooters", "win_goal", "stop_loss", "strict", "seed" } do
    given[key] = args[key]
  end
  given.rolls, given.runout = rolls(args), not args.no_runout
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
  for _, key in ipairs { "sessions", "first", "max_memory", "tolerance" } do
    given[key] = args[key]
  end
  given.engine, given.workers = engine(args), args.workers or core.cores()
  for _, source in ipairs(sources) do
    -- The direct engine does not look for side effects, which workers would each have apart.
    if source.program and given.engine == "direct" then
      given.workers = args.workers or 1
    end
  end
  return given
end

return options
