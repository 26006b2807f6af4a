local craps = require "craps"
local data = require "craps.base.data"
local workloads = require "spec.bench.workloads"

local with = data.overlay
local pass = workloads.options("pass").strategy

local function idle() end

local ROW = { 1, 1, 1, 1, 1, 1 }
local COLD = { { 4, 1, 1, 1, 1, 1 }, ROW, ROW, ROW, ROW, ROW }

local function assert_relative(wanted, found, tolerance)
  assert.near(1, found / wanted, tolerance)
end

--- Every figure, by replaying each of the 36^depth ways in which the first rolls can fall.
local function by_enumeration(options, ways, depth)
  local nets, ended, wagered, throws = {}, {}, 0, {}
  local function extend(chance)
    if #throws == depth then
      local played = craps.replay(with(options, { throws = throws }))
      nets[played.net] = (nets[played.net] or 0) + chance
      ended[played.ended] = (ended[played.ended] or 0) + chance
      wagered = wagered + chance * played.wagered
      return
    end
    for _, way in ipairs(ways) do
      throws[#throws + 1] = way
      extend(chance / #ways)
      throws[#throws] = nil
    end
  end
  extend(1)
  return nets, ended, wagered
end

describe("craps.exact", function()
  for name, wanted in pairs {
    pass = { -7.106894, 76.871 },
    molly = { -13.658963, 576.188 },
    iron_cross = { -110.541462, 264.868 },
    martingale = { -17.931225, 334.098 },
  } do
    it("gives the known mean and deviation of " .. name, function()
      local result = craps.exact(workloads.options(name))
      assert.equal("exact", result.engine)
      assert.near(wanted[1], result.net.mean, 1e-6)
      assert.near(wanted[2], result.net.sd, 1e-3)
      assert.near(1, result.ended.limit + result.ended.bust, 1e-12)
    end)
  end

  it("solves the gambler's ruin", function()
    local result = craps.exact { strategy = pass, bankroll = 100, win_goal = 100 }
    local odds = 251 / 244
    assert.near((1 - odds ^ 10) / (1 - odds ^ 20), result.ended.win_goal, 1e-13)
    assert.near(335.3653992760, result.rolls, 1e-9)
    assert.is_true(result.unaccounted < 1e-15)
    assert.same({ -100, 100 }, { result.net.min, result.net.max })
  end)

  it("keeps small chances accurate: a hand of 154 rolls", function()
    local result = craps.exact { strategy = idle, shooters = 1 }
    assert.near(1671 / 196, result.rolls, 1e-12)
    assert.near(0.0728540293, result.survival[20], 1e-10)
    assert_relative(5590264072, 1 / result.survival[154], 1e-9)
  end)

  it("keeps small chances accurate: a hundred twelves", function()
    local result = craps.exact {
      strategy = function(t)
        t:bet("twelve", 1)
      end,
      rolls = 100,
    }
    local best = result.distribution[#result.distribution]
    assert.equal(3000, best.net)
    assert_relative(36.0 ^ -100, best.share, 1e-12)
  end)

  it("counts the run-out", function()
    local result = craps.exact { strategy = pass, rolls = 1 }
    assert.near(-10 * 7 / 495, result.net.mean, 1e-12)
    assert.near(557 / 165, result.rolls, 1e-12)
    assert.same({ 1 }, result.survival)
  end)

  it("agrees with every sequence of throws, whatever the strategy reads", function()
    local ways = { { 3, 4 }, { 2, 2 }, { 1, 3 }, { 6, 6 } }
    local weights = {}
    for a = 1, 6 do
      weights[a] = { 0, 0, 0, 0, 0, 0 }
    end
    for _, way in ipairs(ways) do
      weights[way[1]][way[2]] = 1
    end
    local options = {
      strategy = function(t, memory)
        memory.hard = memory.hard or t.last and t.last.hard
        t:bet("buy4", t.shooter_net > 0 and 40 or 20)
        t:bet("pass", t.point and t:amount "pass" or 5 + t.shooter + t.rolls)
        t:bet("hard4", memory.hard and 1 + t.shooter_rolls or t.bankroll // 25)
        if t.worth == 66 then
          t:leave()
        end
      end,
      bankroll = 60,
      rolls = 5,
      shooters = 2,
      win_goal = 70,
      stop_loss = 45,
      runout = false,
      rules = { commission = "bet" },
    }
    local nets, ended, wagered = by_enumeration(options, ways, 5)
    local result, found = craps.exact(with(options, { weights = weights })), {}
    for _, entry in ipairs(result.distribution) do
      found[entry.net] = entry.share
    end
    assert.same(nets, found)
    for reason, share in pairs(result.ended) do
      assert.equal(ended[reason] or 0, share)
    end
    assert.near(wagered, result.wagered, 1e-12)
  end)

  it("stops at the tolerance, and says how much was still playing", function()
    local result = craps.exact { strategy = pass, bankroll = 100, win_goal = 100, tolerance = 1e-3 }
    assert.is_true(result.unaccounted < 1e-3 and result.unaccounted > 9e-4)
    assert.near(1, result.unaccounted + result.ended.win_goal + result.ended.bust, 1e-12)
  end)

  it("has no figure that only sampling gives", function()
    local result = craps.exact { strategy = pass, bankroll = 15 }
    for _, key in ipairs { "sessions", "totals", "peak", "trough", "tally" } do
      assert.is_nil(result[key])
    end
    assert.same({}, { result.net.low, result.edge.low, result.refused.funds.share })
    assert.matches("pass: a bet of 10", result.refused.funds.example)
  end)

  it("reports progress, and can be stopped by it", function()
    local options = with(workloads.options "molly", {
      progress = function(done, total)
        assert.is_true(done < total)
        return false
      end,
    })
    assert.error_matches(function()
      craps.exact(options)
    end, "stopped by progress")
  end)

  local function counter(_, memory)
    memory.count = (memory.count or 0) + 1
  end

  local function spread(t)
    t:bet("field", t.worth // 10)
  end

  local function random()
    math.random()
  end

  local function faulty(t)
    assert(t.rolls < 3, "too far")
  end

  for name, case in pairs {
    ["an impure strategy"] = { { strategy = random }, "calls math.random.*craps.simulate" },
    ["too many states"] = { { strategy = spread, max_memory = 1e6 }, "too many states.*simulate" },
    ["a strategy's error"] = { { strategy = faulty }, "roll 4: .*exact_spec.lua:%d+: too far" },
    ["sessions of which some never end"] = {
      { strategy = craps.strategies.pass(), bankroll = 1e12, win_goal = 2, weights = COLD },
      "not ending.*simulate",
    },
    ["sessions that never end"] = { { strategy = idle, win_goal = 1 }, "not ending.*simulate" },
  } do
    it("refuses " .. name, function()
      local ok, problem = pcall(craps.exact, case[1])
      assert.is_false(ok)
      assert.matches(case[2], problem)
    end)
  end

  it("goes on with sessions that have yet to end, if they are heading for an end", function()
    local calls = 0
    local function patience()
      calls = calls + 1
      return calls < 45 -- each is a slice of work: twice as many as come before any judgement
    end
    assert.error_matches(function()
      craps.exact { strategy = pass, bankroll = 1e9, shooters = 1e5, progress = patience }
    end, "stopped by progress")
  end)

  it("drops only what the tolerance allows, and accounts for it", function()
    local options = workloads.options "molly"
    local rough, fine = craps.exact(with(options, { tolerance = 1e-6 })), craps.exact(options)
    local total = rough.unaccounted
    for _, entry in ipairs(rough.distribution) do
      total = total + entry.share
    end
    assert.near(1, total, 1e-13)
    assert.is_true(rough.unaccounted <= 1e-6 and #rough.distribution < #fine.distribution)
    assert.near(fine.ahead, rough.ahead, rough.unaccounted)
  end)

  it("does not tell apart the lengths of hand that the strategy treats alike", function()
    local function waiting(t)
      t:bet("field", t.shooter_rolls < 3 and 1 or 2)
    end
    assert.equal(200, #craps.exact({ strategy = waiting, max_memory = 3e6 }).survival)
  end)

  it("raises no error for a count of rolls that no session has", function()
    local function counting(t, memory)
      memory.rolls = t.new_shooter and 0 or math.min(memory.rolls + 1, 3)
      assert(memory.rolls < 3 or t.shooter_rolls >= 3)
      t:bet("field", 1)
    end
    assert.near(-10 / 36, craps.exact({ strategy = counting, rolls = 10 }).net.mean, 1e-12)
  end)

  it("follows counters that are compared, or used as they are", function()
    for _, stake_of in ipairs {
      function(t)
        return (t.shooter_rolls > 3 and 2 or 1) + (t.shooter == 3 and 4 or 0)
      end,
      function(t)
        return 1 + t.shooter_rolls % 3 + t.shooter // 2 + (t.rolls < 17 and 5 or 0)
      end,
    } do
      -- The same stakes, by a table that is rebuilt from counts in the memory.
      local function by_memory(t, m)
        m.rolls = t.last and m.rolls + 1 or 0
        m.shooter = (m.shooter or 0) + (t.new_shooter and 1 or 0)
        m.shooter_rolls = t.new_shooter and 0 or m.shooter_rolls + 1
        t:bet("field", stake_of(m))
      end
      local function by_table(t)
        t:bet("field", stake_of(t))
      end
      local wanted = craps.exact { strategy = by_memory, rolls = 30 }
      local found = craps.exact { strategy = by_table, rolls = 30 }
      assert.near(wanted.wagered, found.wagered, 1e-10)
      assert.near(wanted.net.sd, found.net.sd, 1e-10)
    end
  end)

  describe("and craps.long_run", function()
    it("gives a flat bet's edge and cost per roll", function()
      local found = craps.long_run { strategy = pass }
      assert.near(7 / 495, found.edge, 1e-14)
      assert.near(10 * 165 / 557, found.wagered, 1e-13)
      assert.near(found.edge * found.wagered, found.loss, 1e-14)
    end)

    it("is what one more roll adds to a long session", function()
      local options = workloads.options "iron_cross"
      local found = craps.long_run { strategy = options.strategy, rules = options.rules }
      local before = craps.exact(with(options, { rolls = 80, bankroll = 9999 }))
      local after = craps.exact(with(options, { rolls = 81, bankroll = 9999 }))
      assert.near(before.net.mean - after.net.mean, found.loss, 1e-8)
      assert.near(after.wagered - before.wagered, found.wagered, 1e-8)
    end)

    it("leaves out what happens only at the start", function()
      local found = craps.long_run {
        strategy = function(t, memory)
          t:bet(memory.started and "field" or "any7", 10)
          memory.started = true
        end,
      }
      assert.near(1 / 36, found.edge, 1e-14)
    end)

    local function reading(field)
      return function(t)
        t:bet("field", t[field] and 5)
      end
    end

    local function forked(t, memory)
      memory.odd = memory.odd or t.last and t.last.sum % 2
      t:bet("field", 1 + (memory.odd or 0))
    end

    local function leaver(t)
      t:bet("field", 1)
      return t:won "field" and t:leave()
    end

    for name, case in pairs {
      ["is impure"] = { random, "calls math.random" },
      ["reads its money"] = { reading "worth", "reads t.bankroll or t.worth" },
      ["reads a counter"] = { reading "shooter", "reads t.rolls, t.shooter" },
      ["leaves"] = { leaver, "it leaves the table" },
      ["wagers nothing"] = { idle, "wagers nothing" },
      ["has two cycles"] = { forked, "several cycles" },
      ["never repeats"] = { counter, "too many states" },
    } do
      it("refuses a strategy that " .. name, function()
        assert.error_matches(function()
          craps.long_run { strategy = case[1], max_memory = 1e6 }
        end, case[2])
      end)
    end
  end)
end)
