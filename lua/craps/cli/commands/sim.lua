-- craps sim
local Progress = require "craps.cli.progress"
local Source = require "craps.cli.source"
local errors = require "craps.cli.errors"
local internal = require "craps.internal"
local options = require "craps.cli.options"
local shards = require "craps.cli.shards"

local replay, simulate = internal.replay, internal.simulate

--- The most paths that a report draws, the most rolls in one, and the most in all of them.
local PATHS, PATH_ROLLS, ALL_PATH_ROLLS = 200, 5000, 200000

--- The worth after each roll of the first sessions, which are played again for it.
---@param plan craps.Plan
---@param result craps.Result
---@return number[][]
local function sample_paths(plan, result)
  local paths, budget = {}, ALL_PATH_ROLLS
  while #paths < math.min(PATHS, result.sessions) and budget > 0 do
    local path = { result.settings.bankroll }
    local played = replay.run(plan, plan.first + #paths, PATH_ROLLS)
    for i, entry in ipairs(played.ledger) do
      path[i + 1] = entry.worth
    end
    paths[#paths + 1] = path
    budget = budget - #path
  end
  return paths
end

--- The plan of one shard, if one is asked for, and the run that it is part of.
---@param plan craps.Plan
---@param shard? { index: integer, count: integer }
---@return craps.Plan, craps.cli.Whole
local function take_shard(plan, shard)
  local whole =
    { first = plan.first, sessions = plan.sessions, shards = shard and shard.count or 1 }
  if whole.shards > whole.sessions then
    errors.usage("--shard: %d sessions cannot make %d shards", whole.sessions, whole.shards)
  end
  local first, sessions = shards.range(whole, shard and shard.index or 1)
  return internal.data.with(plan, { first = first, sessions = sessions }), whole
end

return function(args, format)
  local source = Source.from_args(args)
  local given = options.experiment(args, { source })
  given.strategy = source:make()
  local named = source:named(options.check(args, simulate.plan, given))
  local plan, whole = take_shard(named, args.shard)
  source:warn_of_unused(args, { plan })

  return function()
    local result, status = Progress.run(simulate, plan)
    if not result then
      return nil
    end
    local report = { kind = "result", result = result, forgetful = status.forgetful }
    report.partial = result.sessions < plan.sessions or nil
    report.shard = args.shard and args.shard.index
    report.part_of = result.sessions < whole.sessions and whole or nil
    if whole.shards > 1 then
      shards.warn_if_impure(result)
    end
    -- Playing a strategy again would repeat its side effects, and give other sessions.
    if format == "html" and (result.engine == "compiled" or not source.program) then
      report.paths = sample_paths(plan, result)
    end
    return report
  end
end
