-- craps exact
local Progress = require "craps.cli.progress"
local Source = require "craps.cli.source"
local craps = require "craps"
local errors = require "craps.cli.errors"
local forecast = require "craps.cli.forecast"
local internal = require "craps.internal"
local options = require "craps.cli.options"

local exact = internal.exact

-- The long run is an extra, so a strategy with more states than fit in this goes without.
local LONG_RUN_MEMORY = 2 << 20

---@param given table
---@return craps.LongRun?
local function long_run(given)
  local ok, answer = errors.attempt(craps.long_run, {
    strategy = given.strategy,
    variant = given.variant,
    rules = given.rules,
    from = given.from,
    weights = given.weights,
    strict = given.strict,
    max_memory = LONG_RUN_MEMORY,
  })
  return ok and answer or nil
end

return function(args)
  local source = Source.from_args(args)
  local given = options.experiment(args, { source })
  given.strategy = source:make()
  local plan = source:named(options.check(args, exact.plan, given))
  source:warn_of_unused(args, { plan })

  return function()
    local result = Progress.run(exact, forecast.watched({ plan })[1])
    return { kind = "result", result = result, long_run = long_run(given) }
  end
end
