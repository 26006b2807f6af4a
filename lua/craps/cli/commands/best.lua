-- craps best
local Progress = require "craps.cli.progress"
local craps = require "craps"
local errors = require "craps.cli.errors"
local internal = require "craps.internal"
local options = require "craps.cli.options"

local best = internal.best

-- A system is an extra, so it goes without a figure after so many calls of `progress`, which is a
-- few seconds. They are counted, not timed, so that every machine gives the same report.
local MOST_CALLS = 200
local TOLERANCE = 1e-7

-- A system that aims for a goal stakes at least this part of it. No one would try with less.
local LEAST_SHARE = 1 / 100

---@param found craps.Best
---@param strategy function
---@return number?
local function chance_of(found, strategy)
  local calls = 0
  local function is_in_time()
    calls = calls + 1
    return calls <= MOST_CALLS
  end
  local terms = { strategy = strategy, tolerance = TOLERANCE, progress = is_in_time }
  local ok, result = errors.attempt(craps.exact, internal.data.with(found.options, terms))
  if not ok then
    return nil
  end
  local chances = { goal = result.reached_goal, last = result.ended.limit, ahead = result.ahead }
  return chances[found.objective]
end

--- Two familiar systems in the same session, on the pass line unless only the don't is allowed.
---@param found craps.Best
---@return table?
local function systems(found)
  local given = found.options
  local allowed = internal.data.places(found.settings.bets) ---@type table<string, integer>
  local bet = allowed.dont_pass and not allowed.pass and "dont_pass" or "pass"
  local bare = craps.table { variant = given.variant, rules = given.rules }
  local has_bet, least, most = pcall(bare.limits, bare, bet)
  if not has_bet then
    return nil
  end
  local wanted = math.min(given.bankroll, given.win_goal or 0) * LEAST_SHARE
  local stake = least * math.max(1, math.min(math.ceil(wanted / least), most // least))
  local function flat(t)
    if not t.point then
      t:bet(bet, stake)
    end
  end
  return {
    bet = bet,
    stake = stake,
    flat = chance_of(found, flat),
    martingale = chance_of(found, craps.progressions.martingale { bet = bet, unit = stake }),
  }
end

return function(args, format)
  local session = options.session(args)
  local given = { objective = args.objective, bets = args.bets, step = args.step }
  for _, key in ipairs(best.SESSION_KEYS) do
    given[key] = session[key]
  end
  given.max_memory = args.max_memory
  given.progress = Progress.option()
  local plan = options.check(args, best.plan, given)

  return function()
    local found = Progress.run(best, plan)
    return { kind = "best", best = found, systems = format ~= "lua" and systems(found) or nil }
  end
end
