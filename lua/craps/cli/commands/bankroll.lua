-- craps bankroll
local Progress = require "craps.cli.progress"
local Source = require "craps.cli.source"
local craps = require "craps"
local options = require "craps.cli.options"
local simulate = require "craps.experiments.simulate"

return function(args)
  local source = Source.from_args(args)
  local given = options.experiment(args, { source })
  given.strategy, given.confidence = source:make(), args.confidence
  local plan, confidence = options.check(args, simulate.plan_need, given)
  plan.settings.strategy = source:describe()
  source:warn_of_unused(args)

  return function()
    local result, status = Progress.run(simulate, plan)
    return result
      and {
        kind = "bankroll",
        confidence = confidence,
        needed = craps.quantile(result, confidence),
        result = result,
        forgetful = status.forgetful,
        partial = result.sessions < plan.sessions or nil,
      }
  end
end
