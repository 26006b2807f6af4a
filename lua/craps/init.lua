-- The public face of craps. Every other module under craps/ is private.
local best = require "craps.experiments.best"
local check = require "craps.base.check"
local compare = require "craps.experiments.compare"
local core = require "craps.core"
local dice = require "craps.game.dice"
local errors = require "craps.base.errors"
local exact = require "craps.experiments.exact"
local intervals = require "craps.experiments.intervals"
local merge = require "craps.experiments.merge"
local replay = require "craps.experiments.replay"
local result = require "craps.experiments.machinery.result"
local simulate = require "craps.experiments.simulate"
local sweep = require "craps.experiments.sweep"
local tables = require "craps.table"
local variant = require "craps.game.variant"

local craps = {
  version = "0.2.0",
  seed = dice.seed,
  roll_dice = core.roll_dice,
  dice = dice.new,
  table = tables.new,
  restore = tables.restore,
  variant = variant.new,
  edge = require "craps.experiments.edge",
  design = require "craps.experiments.design",
  long_run = exact.long_run,
  quantile = result.quantile,
  quantile_interval = intervals.of_quantile,
  share_interval = intervals.of_share,
  strategies = require "craps.bots.strategies" --[[@as craps.Strategies]],
  progressions = require "craps.bots.progressions" --[[@as craps.Progressions]],
  combine = require "craps.bots.combine",
}

--- The classic game: the line, with no money.
---@param options? craps.GameOptions
---@return craps.Game
function craps.game(options, ...)
  check.no_more("game", ...)
  local given = check.options(options, { "variant", "dice" })
  local line = variant.find(check.default(given.variant, "casino"), "variant").line
  return (check.call(core.game, line.core, given.dice))
end

--- To a program Ctrl-C is an error, as it is anywhere else in Lua.
---@param answer any
---@param status craps.Status
---@return any
local function unless_interrupted(answer, status)
  if status.interrupted then
    errors.interrupt()
  end
  return answer
end

--- Plays a strategy over many sessions.
---@param options craps.SimulateOptions
---@return craps.Result
function craps.simulate(options, ...)
  check.no_more("simulate", ...)
  return unless_interrupted(simulate.run(simulate.plan(options)))
end

--- The whole distribution of a session's result, with no sampling.
---@param options craps.ExactOptions
---@return craps.Result
function craps.exact(options, ...)
  check.no_more("exact", ...)
  return exact.run(exact.plan(options))
end

--- The play that gives the best chance of a goal, of lasting, or of ending ahead.
---@param options craps.BestOptions
---@return craps.Best
function craps.best(options, ...)
  check.no_more("best", ...)
  return best.run(best.plan(options))
end

--- Plays several strategies on the same dice.
---@param options craps.CompareOptions
---@return craps.Comparison
function craps.compare(options, ...)
  check.no_more("compare", ...)
  return unless_interrupted(compare.run(compare.plan(options)))
end

--- Plays a strategy under every combination of some parameters.
---@param options craps.SweepOptions
---@return craps.SweepRow[]
function craps.sweep(options, ...)
  check.no_more("sweep", ...)
  return unless_interrupted(sweep.run(sweep.plan(options)))
end

--- The result of one run over all the sessions of these results.
---@param results craps.Result[]
---@return craps.Result
function craps.merge(results, ...)
  check.no_more("merge", ...)
  return merge(results)
end

--- The cash that sees this share of sessions through with no bet refused for funds.
---@param options craps.BankrollOptions
---@return number
function craps.bankroll_needed(options, ...)
  check.no_more("bankroll_needed", ...)
  local checked, confidence = simulate.plan_need(options)
  return result.quantile(unless_interrupted(simulate.run(checked)), confidence)
end

--- Plays one session, and returns its ledger.
---@param options craps.ReplayOptions
---@return craps.Replay
function craps.replay(options, ...)
  check.no_more("replay", ...)
  return replay.run(replay.plan(options))
end

--- Reads the text of a roll file.
---@param text string
---@param options? craps.ParseOptions
---@return craps.Throw[]? throws
---@return string? message
function craps.parse_rolls(text, options, ...)
  return require("craps.rolls").parse(text, options, ...)
end

--- Tests a list of throws for fairness.
---@param throws craps.Throw[]
---@return craps.Fairness
function craps.fairness(throws, ...)
  return require "craps.rolls.fairness"(throws, ...)
end

-- Inside the library an error is a value, and to a program it is a string.
for name, value in pairs(craps) do
  if type(value) == "function" and value ~= core.roll_dice then
    craps[name] = errors.worded(value)
  end
end

return craps
