-- What a session is: `visits`, `from`, and what the player takes home.
local craps = require "craps"
local expect = require "spec.support.expect"
local lab = require "spec.support.lab"

local close, fails, with = lab.close, expect.error, lab.with

local WAYS = { { 3, 4 }, { 2, 2 }, { 6, 6 } }
local WEIGHTS = expect.weights(function(a, b)
  return (a == 3 and b == 4 or a == b and (a == 2 or a == 6)) and 1 or 0
end)

--- Depends on its memory, its money and every counter, each in a way that holds over a range.
local function attentive(t, memory)
  if t.worth > (memory.peak or -1) then
    memory.peak = t.worth
  end
  if t.worth <= memory.peak - 35 or t.rolls >= 4 and t.new_shooter then
    return t:leave()
  end
  t:ensure("pass", t.shooter > 1 and 10 or 5)
  t:bet("field", t.shooter_rolls >= 2 and 10 or t.worth > 60 and 7 or 5)
  t:bet("buy4", t.shooter_net >= 10 and 20 or 0)
end

--- An exact result must be that of replaying every way in which so many throws can fall.
local function assert_exact(options, depth)
  local nets, ended, rolls, wagered, throws = {}, {}, 0, 0, {}
  local function extend(chance)
    local played = #throws > 0 and craps.replay(with(options, { throws = throws }))
    if played and played.ended ~= "throws" then
      nets[played.net] = (nets[played.net] or 0) + chance
      ended[played.ended] = (ended[played.ended] or 0) + chance
      rolls, wagered = rolls + chance * played.rolls, wagered + chance * played.wagered
      return
    end
    assert(#throws <= depth)
    for _, way in ipairs(WAYS) do
      table.insert(throws, way)
      extend(chance / #WAYS)
      table.remove(throws)
    end
  end
  extend(1)
  local r = craps.exact(with(options, { weights = WEIGHTS }))
  for _, entry in ipairs(r.distribution) do
    close(nets[entry.net], entry.share)
    nets[entry.net] = nil
  end
  assert.same({}, nets)
  for reason, share in pairs(r.ended) do
    close(ended[reason] or 0, share)
  end
  close(rolls, r.rolls)
  close(wagered, r.wagered)
  for _, share in ipairs(r.survival) do
    rolls = rolls - share
  end
  close(0, rolls)
end

local function assert_engines_agree(options)
  local compiled = craps.simulate(with(options, { engine = "compiled", sessions = 700 }))
  local direct = craps.simulate(with(options, { engine = "direct", sessions = 700 }))
  assert.equal(direct.tally, compiled.tally)
end

describe("reached_goal and broke", function()
  local options = {
    strategy = craps.strategies.three_point_molly {},
    rules = { min = 15 },
    bankroll = 150,
    win_goal = 80,
    stop_loss = 150,
  }

  it("count what each session took home, whatever ended it", function()
    local reached, broke = 0, 0
    for session = 1, 100 do
      local net = craps.replay(with(options, { seed = 1, session = session })).net
      reached = reached + (net >= 80 and 1 or 0)
      broke = broke + (150 + net < 15 and 1 or 0)
    end
    local r = craps.simulate(with(options, { sessions = 100 }))
    assert.same({ reached / 100, broke / 100 }, { r.reached_goal, r.broke })
    assert.is_true(r.reached_goal < r.ended.win_goal and r.broke > r.ended.bust)
  end)

  it("are exact at their edges, in cents", function()
    local r = craps.exact {
      strategy = lab.flat("field", 0.2),
      rules = { min = 0.1, chip = 0.01 },
      bankroll = 0.3,
      win_goal = 0.2,
      rolls = 1,
    }
    close(16 / 36, r.reached_goal)
    assert.equal(0, r.broke)
  end)

  it("leave the goal out where there is none, or one for each visit", function()
    assert.is_nil(craps.exact({ strategy = lab.mixed, rolls = 2 }).reached_goal)
    assert.is_nil(craps.simulate(with(options, { sessions = 1, visits = 2 })).reached_goal)
  end)
end)

describe("a trip of several visits", function()
  local options = { strategy = attentive, bankroll = 70, rolls = 6, win_goal = 25, stop_loss = 30 }
  local trip = with(options, { visits = 4 })

  it("is one replay after another, on the cash and the dice that are left", function()
    local busts = 0
    for session = 1, 40 do
      local dice, throws = craps.dice { seed = 1, session = session }, {}
      for i = 1, 300 do
        throws[i] = { select(2, dice:roll()) }
      end
      local cash, rolls, visit = 70, 0, nil
      for _ = 1, 4 do
        local rest = table.move(throws, rolls + 1, 300, 1, {})
        visit = craps.replay(with(options, { bankroll = cash, throws = rest }))
        cash, rolls = cash + visit.net, rolls + visit.rolls
        if visit.ended == "bust" then
          busts = busts + 1
          break
        end
      end
      local whole = craps.replay(with(trip, { seed = 1, session = session }))
      assert.same({ cash - 70, rolls, visit.ended }, { whole.net, whole.rolls, whole.ended })
      assert.equal(rolls, whole.ledger[rolls].roll)
      assert.equal(whole.net, craps.simulate(with(trip, { first = session, sessions = 1 })).net.min)
    end
    assert.is_true(busts > 0)
  end)

  it("is the same on both engines", function()
    assert_engines_agree(trip)
    assert_engines_agree { strategy = lab.mixed, bankroll = 90, shooters = 2, visits = 3 }
  end)

  it("is worked out exactly", function()
    assert_exact(with(trip, { visits = 3, rolls = 2, runout = false }), 6)
    assert_exact({ strategy = attentive, bankroll = 22, rolls = 2, visits = 2, runout = false }, 4)
  end)

  it("of one is a plain session", function()
    assert.same(craps.exact(options), craps.exact(with(options, { visits = 1 })))
  end)

  it("numbers the roll of an error through the trip", function()
    local function faulty(t, memory)
      memory.start = memory.start or t.worth
      assert(memory.start == 1000, "a later visit")
      t:bet("any7", 1)
    end
    local broken = { strategy = faulty, rolls = 3, visits = 2 }
    fails({ "roll 4", "a later visit" }, craps.simulate, broken)
    fails({ "roll 4", "a later visit" }, craps.simulate, with(broken, { engine = "direct" }))
    fails("a later visit", craps.exact, broken)
  end)

  it("needs a whole number of them", function()
    for _, visits in ipairs { 0, 1.5, "2", 1e7 } do
      fails("visits must be", craps.simulate, with(options, { visits = visits }))
    end
  end)
end)

describe("a session from a table", function()
  --- The second shooter has made a point of 4, and then won a field bet.
  local function position()
    local t = expect.rolled(craps.table { bankroll = 70 }, "33 34")
    t:bet("pass", 10)
    expect.rolled(t, "22"):bet("field", 5)
    return expect.rolled(t, "66")
  end

  it("starts with its bets and its point, and counts from its worth", function()
    local r = craps.exact { strategy = function() end, from = position(), rolls = 1 }
    close(1 / 3, r.ahead)
    close(-10 / 3, r.net.mean)
    assert.equal(85, r.settings.bankroll)
  end)

  it("shows the strategy its last roll and its counters, but has limits of its own", function()
    local function check_first(t, memory)
      if not memory.has_begun then
        assert(t.rolls == 4 and t.shooter == 2 and t.shooter_rolls == 2 and t.shooter_net == 15)
        assert(t.last.hard and t.last.sum == 12 and t:won "field" == 15 and t.bankroll == 75)
      end
      memory.has_begun = true
    end
    local options = { strategy = check_first, from = position(), runout = false }
    close(3, craps.exact(with(options, { rolls = 3 })).rolls)
    assert_engines_agree(with(options, { rolls = 3 }))
    close(4 + 1671 / 196 / 3, craps.exact(with(options, { shooters = 1 })).rolls)
  end)

  it("is the same on both engines, and is worked out exactly", function()
    local options = { strategy = attentive, from = position(), shooters = 2, win_goal = 40 }
    assert_engines_agree(with(options, { details = true }))
    assert_engines_agree(with(options, { visits = 2 }))
    assert_exact(with(options, { rolls = 5, runout = false }), 5)
    assert_exact(with(options, { rolls = 3, runout = false, visits = 2 }), 6)
  end)

  it("leaves the table as it was, and does not use its dice", function()
    local t = position()
    local saved, options = t:save(), { strategy = lab.mixed, sessions = 20 }
    local r = craps.simulate(with(options, { from = t }))
    assert.equal(saved, t:save())
    assert.same(r, craps.simulate(with(options, { from = position() })))
    local fresh = craps.simulate(with(options, { from = craps.table { bankroll = 1000 } }))
    assert.equal(craps.simulate(options).tally, fresh.tally)
  end)

  it("merges only with sessions from the same place", function()
    local function part(first, t)
      return craps.simulate { strategy = lab.mixed, from = t, first = first, sessions = 1 }
    end
    assert.equal(2, craps.merge({ part(1, position()), part(2, position()) }).sessions)
    local later = expect.rolled(position(), "11")
    fails("from.hash", craps.merge, { part(1, position()), part(2, later) })
  end)

  it("refuses what the table already has, and what is no table", function()
    for key, value in pairs { bankroll = 5, variant = "casino", rules = {} } do
      local options = { strategy = lab.mixed, from = position(), [key] = value }
      fails(key .. " cannot be given together with from", craps.simulate, options)
    end
    fails("from must be a table made by", craps.exact, { strategy = lab.mixed, from = {} })
  end)
end)
