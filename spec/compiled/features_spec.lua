-- Whatever a run asks for, every way through the compiled engine gives the direct engine's tally,
-- which holds the details and the warnings too.
local craps = require "craps"
local data = require "craps.base.data"
local simulate = require "craps.experiments.simulate"

local with = data.overlay

--- For a longer search, set CRAPS_SESSIONS.
local SESSIONS = math.tointeger(os.getenv "CRAPS_SESSIONS") or 40

local function tally(options, pace)
  local plan = simulate.plan(options)
  plan.plain = pace
  local result = assert(simulate.run(plan))
  assert.equal(options.engine, result.engine)
  return result.tally
end

local STRATEGIES = {}

function STRATEGIES.comparing_counters(t)
  if t.shooter_rolls >= 2 and t.shooter_net < 30 and (t.rolls < 25 or t.shooter > 4) then
    t:bet("place6", t.worth > 300 and 15 or 12)
  else
    t:take_down "place6"
  end
  if not t.point then
    t:bet("pass", 10)
  end
end

function STRATEGIES.computing_with_counters(t)
  t:bet("field", 5 + t.rolls % 3 + t.shooter_rolls % 2 + t.shooter_net // 7 % 2)
end

function STRATEGIES.remembering_money(t, memory)
  memory.peak = math.max(memory.peak or 0, t.worth)
  if t.new_shooter then
    memory.since, memory.shooter = t.rolls, memory.shooter or t.shooter
  end
  if t.worth < memory.peak - 70 or t.shooter > (memory.shooter or math.huge) + 5 then
    return t:leave()
  end
  t:bet("place8", t.rolls - (memory.since or 0) > 3 and 12 or 6)
  t:bet("any_craps", 1)
end

function STRATEGIES.idling(t)
  local stake = t.point and 0 or t:fit("pass", 100)
  if stake > 0 then
    t:bet("pass", stake)
  end
end

function STRATEGIES.mistaken(t)
  t:bet("come", 5)
  t:bet("place6", 7)
  if t:won "place6" or t:won "come" then
    t:press("place6", 6)
  end
end

function STRATEGIES.hearing_verdicts(t, memory)
  for _, verdict in t:settled() do
    memory.is_wary = verdict == "push" or verdict == "move" or verdict == "return"
  end
  t:bet(t.point and "come" or "dont_pass", memory.is_wary and 5 or 10)
  t:odds("come", 1)
  t:bet("buy4", 20)
  t:bet("hard8", t.last and t.last.hard and 2 or 1)
end

local function place()
  local t = craps.table { bankroll = 287.5 }
  t:bet("pass", 10)
  t:bet("field", 7)
  t:roll(3, 4)
  t:bet("pass", 10)
  t:roll(2, 2)
  t:bet("place6", 12)
  t:bet("come", 5)
  t:roll(3, 3)
  return t
end

local LOADED = {}
for a = 1, 6 do
  LOADED[a] = { 0, 1000003 * a, 7, 999983, 500000, a + 1234567 }
end

local HOUSE = {
  commission = "bet",
  commission_rounding = "up",
  max_pay = 30,
  limits = { place = { min = 6, max = 12 } },
}

local FEATURES = {
  ["nothing more"] = { bankroll = 300, rolls = 60 },
  details = { bankroll = 300, rolls = 60, details = true, rules = { commission = "bet" } },
  visits = { bankroll = 300, rolls = 20, visits = 3 },
  ["visits with goals"] = { bankroll = 300, visits = 3, win_goal = 25, stop_loss = 40, rolls = 30 },
  ["a place to start"] = { from = place(), shooters = 3 },
  ["all at once"] = { from = place(), shooters = 2, visits = 2, details = true, weights = LOADED },
  ["loaded dice"] = { bankroll = 300, rolls = 60, weights = LOADED },
  ["no limit on rolls"] = { bankroll = 103, win_goal = 30, stop_loss = 102 },
  ["house rules"] = { bankroll = 300, rolls = 60, rules = HOUSE, runout = false },
}

describe("the compiled engine gives the direct tally", function()
  for feature, options in pairs(FEATURES) do
    it("with " .. feature, function()
      for name, strategy in pairs(STRATEGIES) do
        local base = with(options, { strategy = strategy, sessions = SESSIONS })
        local direct = tally(with(base, { engine = "direct" }))
        base.engine = "compiled"
        for _, pace in ipairs { "steps", "shortcuts", "portable", "avx2" } do
          assert(direct == tally(base, pace), name .. " by " .. pace)
        end
        for _, bytes in ipairs { 1, 9000, 60000 } do
          assert(direct == tally(with(base, { max_memory = bytes })), name .. " in " .. bytes)
        end
      end
    end)
  end
end)

-- These have so many states that, within a few hundred sessions, the bets are followed apart.
describe("side bets give the direct tally", function()
  local function bonuses(t)
    for _, name in ipairs { "fire", "small", "tall", "all", "hot_roller" } do
      if t:can_bet(name) then
        t:bet(name, 1)
      end
    end
    t:bet(t.point and "place6" or "pass", 6)
  end

  local function assert_agree(options)
    options = with({ sessions = 12 * SESSIONS, rolls = 120 }, options)
    local direct = tally(with(options, { engine = "direct" }))
    assert(direct == tally(with(options, { engine = "compiled" })))
  end

  it("with details, over a trip from a place where they have got some way", function()
    local t = craps.table { bankroll = 400 }
    bonuses(t)
    t:roll(1, 1)
    t:roll(2, 2)
    assert_agree { strategy = bonuses, from = t, visits = 3, rolls = 40, details = true }
  end)

  it("for a strategy that only seldom asks how far one has got", function()
    assert_agree {
      strategy = function(t)
        bonuses(t)
        if t.shooter_rolls > 35 and t:preview(6, 6) + t:preview(1, 1) > 0 then
          t:bet("field", 50)
        end
      end,
    }
  end)
end)
