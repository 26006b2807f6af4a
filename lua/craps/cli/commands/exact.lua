-- craps exact
local Progress = require "craps.cli.progress"
local Source = require "craps.cli.source"
local errors = require "craps.cli.errors"
local exact = require "craps.experiments.exact"
local options = require "craps.cli.options"

-- The long run is an extra, so a strategy with more states than fit in this goes without.
local LONG_RUN_MEMORY = 2 << 20

---@param given table
---@return craps.LongRun?
local function long_run(given)
  local ok, answer = pcall(exact.long_run, {
    strategy = given.strategy,
    variant = given.variant,
    rules = given.rules,
    weights = given.weights,
    strict = given.strict,
    max_memory = LONG_RUN_MEMORY,
  })
  errors.check_interrupt()
  return ok and answer or nil
end

return function(args)
  local source = Source.from_args(args)
  local given = options.experiment(args, { source })
  given.strategy = source:make()
  local plan = options.check(args, exact.plan, given)
  plan.settings.strategy = source:describe()
  source:warn_of_unused(args)

  return function()
    return { kind = "result", result = Progress.run(exact, plan), long_run = long_run(given) }
  end
end
