-- The tuned loop, the plain compiled engine and the direct engine give one answer.
local craps = require "craps"
local data = require "craps.base.data"
local simulate = require "craps.experiments.simulate"
local unrepeating = require "spec.bench.unrepeating"
local workloads = require "spec.bench.workloads"

local with = data.overlay

local function play(options, engine, plain)
  local plan = simulate.plan(with(options, { engine = engine }))
  plan.plain = plain
  return simulate.run(plan)
end

local function assert_tuned_is_plain(options)
  local plain = play(options, "compiled", "steps").tally
  assert.equal(plain, play(options, "compiled", "shortcuts").tally)
  assert.equal(plain, play(options, "compiled", "portable").tally)
  assert.equal(plain, play(options, "compiled").tally)
end

local function assert_all_agree(options)
  assert.equal(play(options, "direct").tally, play(options, "compiled").tally)
  assert_tuned_is_plain(options)
end

describe("the tuned loop gives the plain version's result", function()
  local LIMITS = {
    { rolls = 1 },
    { rolls = 8 },
    { rolls = 9, runout = true },
    { rolls = 17 },
    { rolls = 700, bankroll = 5000 },
    { runout = true, win_goal = 100, stop_loss = 200 },
    { runout = true, win_goal = 0.01, stop_loss = 0.01 },
    { shooters = 1, runout = true },
    { shooters = 4, bankroll = 60 },
    { bankroll = 9 },
    { bankroll = 1e12, win_goal = 1e12, stop_loss = 1e12 },
  }
  for _, name in ipairs(workloads.names) do
    it("for " .. name .. ", under each kind of limit", function()
      for _, limits in ipairs(LIMITS) do
        assert_tuned_is_plain(with(workloads.options(name, 1100), limits))
      end
    end)
  end

  it("where a word of the dice is drawn again", function()
    -- The 17th word of this session of seed 1 is not fair.
    for _, name in ipairs(workloads.names) do
      local options = with(workloads.options(name, 600), { first = 1413237 - 500, bankroll = 9999 })
      assert_tuned_is_plain(options)
      assert_tuned_is_plain(with(options, { rolls = 127, runout = true }))
    end
  end)

  it("for amounts on both sides of what its narrow sums can hold", function()
    for _, amount in ipairs { 167772, 167773, 3000000, 1000000000 } do
      assert_all_agree {
        strategy = function(t)
          t:bet("field", amount)
          t:bet("twelve", amount // 2)
        end,
        sessions = 60,
        rolls = 400,
        bankroll = 1e12,
        rules = { max = 1e9 },
      }
    end
    assert_all_agree {
      strategy = function(t)
        t:bet("field", 160000)
      end,
      sessions = 20,
      rolls = 6000,
      bankroll = 1e9,
    }
  end)

  it("where commission makes a low point that no roll has reached", function()
    assert_all_agree {
      strategy = function(t)
        if not t.point then
          t:bet("lay8", 60)
        end
        t:bet("lay8", 20)
      end,
      sessions = 300,
      bankroll = 100,
      rules = { commission = "bet" },
    }
  end)

  it("with commission paid up front, bets that see faces, and leaving", function()
    assert_all_agree {
      strategy = function(t)
        t:bet("buy4", 20)
        t:bet("hard8", 2)
        t:bet("fire", 1)
        if t:won "hard8" then
          t:bet("lay10", 40)
          t:leave()
        end
      end,
      sessions = 600,
      rolls = 40,
      bankroll = 120,
      rules = { commission = "bet" },
    }
  end)
end)

describe("a strategy whose states do not repeat", function()
  for _, name in ipairs(unrepeating.names) do
    it("gives the direct result, however little memory there is: " .. name, function()
      local options = with(unrepeating.options(name, 60), { rolls = 60 })
      local direct = play(options, "direct").tally
      for _, max_memory in ipairs { 1, 20000, 300000, 1 << 28 } do
        for workers = 1, 2 do
          local result = play(with(options, { max_memory = max_memory, workers = workers }), "auto")
          assert.equal(direct, result.tally)
          assert.is_nil(result.why)
        end
      end
    end)
  end

  it("still has a late side effect seen, once and in order", function()
    local function play_counting(engine, workers)
      local seen = {}
      local function strategy(t, memory)
        unrepeating.options("counter").strategy(t, memory)
        if memory.count % 5003 == 1 then
          seen[#seen + 1] = memory.count
        end
      end
      local options = { strategy = strategy, sessions = 400, workers = workers, max_memory = 9999 }
      return play(options, engine), seen
    end
    local direct, wanted = play_counting("direct", 1)
    assert.is_true(#wanted > 3)
    for workers = 1, 2 do
      local auto, seen = play_counting("auto", workers)
      assert.same(wanted, seen)
      assert.equal(direct.tally, auto.tally)
      assert.equal("direct", auto.engine)
    end
  end)
end)

describe("a strategy with large constants", function()
  it("gives the direct result, with or without workers", function()
    local amounts = {}
    for i = 1, 30000 do
      amounts[i] = i % 7 + 1
    end
    local function strategy(t)
      t:bet("field", amounts[t.rolls + 1])
    end
    local options = { strategy = strategy, sessions = 2000, rolls = 10 }
    for workers = 1, 2 do
      local result = play(with(options, { workers = workers }), "auto")
      assert.equal(play(options, "direct").tally, result.tally)
      assert.is_nil(result.why)
    end
  end)
end)

describe("a strategy's error", function()
  local function message(strategy, engine, changes)
    local options = with({ strategy = strategy, sessions = 2000, engine = engine }, changes)
    local ok, problem = pcall(craps.simulate, options)
    assert.is_false(ok)
    return problem
  end

  local FAULTS = {
    ["at the first call"] = function(t)
      t:bet("pass", nil)
    end,
    ["in a rare state"] = function(t, memory)
      memory.run = t.last and t.last.sum == 11 and memory.run + 1 or 0
      assert(memory.run < 4, "four in a row")
    end,
    ["at a rare worth"] = function(t)
      t:bet("field", t.worth > 1400 and 0.5 or 10)
    end,
    ["that is a table"] = function(t)
      local _ = t.rolls == 150 and t.last.sum == 2 and error {}
    end,
  }
  for name, strategy in pairs(FAULTS) do
    it(name .. " is the lowest session's, on every engine", function()
      local wanted = message(strategy, "direct")
      assert.matches("^session %d+, roll %d+ %(seed 1%): .*engines_spec.lua:%d+: ", wanted)
      assert.equal(wanted, message(strategy, "auto"))
      assert.equal(wanted, message(strategy, "auto", { workers = 2 }))
      assert.equal(wanted, message(strategy, "auto", { max_memory = 1 }))
    end)
  end

  it("never comes from a call after the last roll", function()
    local function strategy(t, memory)
      memory.calls = (memory.calls or 0) + 1
      assert(memory.calls <= 16)
      t:bet("pass", 5)
    end
    assert_all_agree { strategy = strategy, sessions = 600, rolls = 16 }
  end)
end)
