-- craps sim
local Progress = require "craps.cli.progress"
local Source = require "craps.cli.source"
local errors = require "craps.cli.errors"
local options = require "craps.cli.options"
local replay = require "craps.experiments.replay"
local shards = require "craps.cli.shards"
local simulate = require "craps.experiments.simulate"

local PATHS, PATH_ROLLS, ALL_PATH_ROLLS = 200, 5000, 200000

--- The worth after each roll of the first sessions, which are played again for it.
---@param plan craps.Plan
---@param result craps.Result
---@return number[][]
local function sample_paths(plan, result)
  local is_cut = not plan.rolls or plan.rolls > PATH_ROLLS
  local paths, budget = {}, ALL_PATH_ROLLS
  plan.rolls = is_cut and PATH_ROLLS or plan.rolls
  while #paths < math.min(PATHS, result.sessions) and budget > 0 do
    local path = { result.settings.bankroll }
    for i, entry in ipairs(replay.run(plan, plan.first + #paths).ledger) do
      path[i + 1] = (i <= PATH_ROLLS or not is_cut) and entry.worth or nil
    end
    paths[#paths + 1], budget = path, budget - #path
  end
  return paths
end

--- Narrows the plan to its shard, if it has one.
---@param plan craps.Plan
---@param shard? { index: integer, count: integer }
---@return craps.cli.Whole
local function take_shard(plan, shard)
  local whole =
    { first = plan.first, sessions = plan.sessions, shards = shard and shard.count or 1 }
  if whole.shards > whole.sessions then
    errors.usage("--shard: %d sessions cannot make %d shards", whole.sessions, whole.shards)
  end
  plan.first, plan.sessions = shards.range(whole, shard and shard.index or 1)
  return whole
end

return function(args, format)
  local source = Source.from_args(args)
  local given = options.experiment(args, { source })
  given.strategy = source:make()
  local plan = options.check(args, simulate.plan, given)
  local whole = take_shard(plan, args.shard)
  plan.settings.strategy = source:describe()
  source:warn_of_unused(args)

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
