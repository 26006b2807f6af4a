-- craps bankroll
local Progress = require "craps.cli.progress"
local Source = require "craps.cli.source"
local craps = require "craps"
local internal = require "craps.internal"
local options = require "craps.cli.options"

local simulate = internal.simulate

return function(args)
  local source = Source.from_args(args)
  local given = options.experiment(args, { source })
  given.strategy = source:make()
  given.confidence = args.confidence
  local checked, confidence = options.check(args, simulate.plan_need, given)
  local plan = source:named(checked)
  source:warn_of_unused(args, { plan })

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
