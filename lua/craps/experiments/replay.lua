-- craps.replay: one session, on written throws or on a simulation's dice, with its ledger.
local check = require "craps.base.check"
local core = require "craps.core"
local data = require "craps.base.data"
local dice = require "craps.game.dice"
local plan = require "craps.experiments.machinery.plan"
local result = require "craps.experiments.machinery.result"

local replay = {}

local OWN_KEYS = { "strategy", "throws", "seed", "session", "stop_after" }

---@param options any
---@return craps.Plan
function replay.plan(options)
  local given = check.options(options, data.concat(OWN_KEYS, plan.SESSION_KEYS))
  local checked = plan.read(given)
  checked.dice = dice.new {
    throws = given.throws,
    seed = given.seed,
    session = given.session,
    weights = given.weights,
  }
  if given.stop_after ~= nil then
    checked.settings.stop_after =
      check.integer(given.stop_after, "stop_after", 1, core.limits.ledger)
  end
  if given.throws then
    checked.settings.seed = nil
  else
    checked.settings.session = math.tointeger(given.session or 1)
  end
  return checked
end

--- `session` and `stop_after` stand in for those that were planned.
---@param checked craps.Plan
---@param session? integer
---@param stop_after? integer
---@return craps.Replay
function replay.run(checked, session, stop_after)
  local run <close> = plan.open(checked, { direct = true })
  local settings = data.overlay(checked.settings, { session = session, stop_after = stop_after })
  local played = run:replay(settings.session or 0, settings.stop_after)
  played.settings = settings
  return result.with_notes(played, checked)
end

return replay
