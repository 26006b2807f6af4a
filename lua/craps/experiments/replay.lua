-- craps.replay: one session, on written throws or on a simulation's dice, with its ledger.
local check = require "craps.base.check"
local data = require "craps.base.data"
local dice = require "craps.game.dice"
local plan = require "craps.experiments.machinery.plan"

local replay = {}

local OWN_KEYS = { "strategy", "throws", "seed", "session", "bankroll" }

---@param options any
---@return craps.Plan
function replay.plan(options)
  local given = check.options(options, data.concat(OWN_KEYS, plan.TABLE_KEYS, plan.LIMIT_KEYS))
  local checked = plan.read(given)
  checked.dice = dice.new {
    throws = given.throws,
    seed = given.seed,
    session = given.session,
    weights = given.weights,
  }
  if given.throws then
    checked.settings.seed = nil
  else
    checked.settings.session = math.tointeger(given.session or 1)
  end
  return checked
end

--- `session` plays another of the same seed than the one planned.
---@param checked craps.Plan
---@param session? integer
---@return craps.Replay
function replay.run(checked, session)
  local run <close> = plan.open(checked, { direct = true })
  local settings = data.copy(checked.settings)
  settings.session = session or settings.session
  local played = run:replay(settings.session or 0)
  played.settings = settings
  return played
end

return replay
