-- No use of the public API may crash the interpreter, corrupt a table or leak.
local craps = require "craps"
local expect = require "spec.support.expect"
local lab = require "spec.support.lab"

local fails, with = expect.error, lab.with
local field = lab.flat("field", 5)
local SHORT = { strategy = field, sessions = 10, rolls = 4 }
local EXPECTED = craps.simulate(SHORT).tally

local function collect()
  collectgarbage()
  collectgarbage()
end

local function finalizing(f)
  return setmetatable({}, { __gc = f })
end

--- The function that the C core calls during long work, to give hooks their turn.
local function find_poll()
  local game, calls = craps.game(), {}
  local tally = game.tally
  debug.sethook(function()
    calls[#calls + 1] = debug.getinfo(2, "f").func
  end, "c")
  tally(game, 1e6)
  debug.sethook()
  return calls[2]
end

describe("after misuse, the module still works:", function()
  local hook = debug.gethook()

  after_each(function()
    local r = craps.simulate(SHORT)
    assert.same({ EXPECTED, "compiled" }, { r.tally, r.engine })
    assert.equal(hook, (debug.gethook()))
  end)

  it("a method on the wrong object", function()
    local t = expect.rolled(craps.table(), "34")
    local objects = { table = t, game = craps.game(), dice = craps.dice() }
    local strangers = { t.last, t.rules, craps.variant {}, io.stdout, {}, "pass", 1, false }
    for kind, names in pairs {
      table = "amount bet bets count fit leave lost move odds press roll take_down won working",
      game = "play reset roll tally",
      dice = "roll",
    } do
      for name in names:gmatch "%S+" do
        for other, object in pairs(with(strangers, objects)) do
          if other ~= kind then
            fails("this method needs a craps." .. kind, objects[kind][name], object, "pass", 5)
          end
        end
      end
      assert.is_false(getmetatable(objects[kind]))
    end
    fails("this method needs a craps.rules", pairs(t.rules), t)
  end)

  for _, engine in ipairs { "auto", "direct" } do
    local function simulate(strategy, changes)
      return craps.simulate(
        with(with(SHORT, { strategy = strategy, engine = engine }), changes or {})
      )
    end

    describe("on the engine " .. engine .. ",", function()
      it("t, a roll, the rules or an iterator kept past its session", function()
        local kept
        simulate(function(t)
          field(t)
          kept = { t = t, bet = t.bet, roll = t.last, rules = t.rules, bets = t:bets() }
        end)
        collect()
        fails("this table's session is over", kept.bet, kept.t, "field", 5)
        fails("this table's session is over", function()
          return kept.t.worth
        end)
        assert.same(
          { kept.roll.a + kept.roll.b, 1, "field", 5 },
          { kept.roll.sum, kept.rules.min, kept.bets() }
        )
        local first
        fails("session 2, roll 1", simulate, function(t)
          first = first or t
          field(first)
        end)
      end)

      it("t kept by a strategy that fails", function()
        local kept
        fails("no", simulate, function(t)
          kept = t
          error "no"
        end)
        fails("this table's session is over", field, kept)
      end)

      it("a strategy that rolls", function()
        fails("a strategy cannot call t:roll", simulate, function(t)
          t:roll()
        end)
      end)

      it("a strategy that yields", function()
        fails("attempt to yield", simulate, coroutine.yield)
        fails("attempt to yield", coroutine.wrap(simulate), function()
          coroutine.yield()
        end)
      end)

      it("a strategy that bets from a coroutine", function()
        local r = simulate(function(t)
          coroutine.wrap(field)(t)
        end)
        assert.equal(EXPECTED, r.tally)
      end)

      it("a strategy that raises what is no string", function()
        local function raising(value)
          return function()
            error(value)
          end
        end
        fails("the strategy raised a table", simulate, raising {})
        fails("the strategy raised nil", simulate, raising(nil))
        fails(
          ": my words",
          simulate,
          raising(setmetatable({}, {
            __tostring = function()
              return "my words"
            end,
          }))
        )
        fails("session 1, roll 1", simulate, raising(setmetatable({}, { __tostring = error })))
        fails("the strategy raised a table", simulate, raising {}, { workers = 2 })
      end)

      it("a strategy that starts other experiments", function()
        local r = simulate(function(t)
          assert(craps.simulate(SHORT).tally == EXPECTED)
          assert(not pcall(craps.simulate, { strategy = error }))
          assert(craps.exact({ strategy = field, rolls = 1 }).rolls > 0.99)
          assert(craps.replay({ strategy = field, rolls = 1 }).rolls == 1)
          field(t)
        end, { sessions = 2 })
        assert.equal(simulate(field, { sessions = 2 }).tally, r.tally)
      end)

      it("a strategy that overflows the stack, alone or through the module", function()
        local function deep(t)
          return 1 + deep(t)
        end
        fails("stack overflow", simulate, deep)
        local function nested()
          simulate(nested)
        end
        fails("stack overflow", simulate, nested)
      end)

      it("a strategy that collects garbage, with finalizers that bet", function()
        local r = simulate(function(t)
          finalizing(function()
            field(t)
          end)
          collectgarbage()
        end, { sessions = 1 })
        assert.equal(simulate(field, { sessions = 1 }).tally, r.tally)
      end)

      it("a progress function that fails, or that starts a run of its own", function()
        local problem = {}
        local function fail()
          error(problem)
        end
        assert.equal(problem, select(2, pcall(simulate, field, { progress = fail })))
        local function nest()
          assert.equal(EXPECTED, simulate(field).tally)
        end
        assert.equal(EXPECTED, simulate(field, { progress = nest }).tally)
      end)

      it("runs that take turns, by yielding in their progress functions", function()
        local runs, tallies = {}, {}
        for i = 1, 2 do
          runs[i] = coroutine.wrap(function()
            tallies[i] = simulate(field, { progress = coroutine.yield, workers = i }).tally
          end)
        end
        while not (tallies[1] and tallies[2]) do
          for i, resume in ipairs(runs) do
            local _ = tallies[i] or resume()
          end
        end
        assert.same({ EXPECTED, EXPECTED }, tallies)
      end)

      it("a suspended run that is closed, or collected and then brought back", function()
        local function suspended()
          local run = coroutine.create(simulate)
          assert(coroutine.resume(run, field, { progress = coroutine.yield }))
          return run
        end
        assert.is_true(coroutine.close(suspended()))
        local back
        finalizing(function(holder)
          back = holder.run
        end).run = suspended()
        collect()
        fails("this run was collected", assert, coroutine.resume(back))
        coroutine.close(back)
      end)

      it("a hook that raises, just once, in the middle of a run", function()
        local poll, hooked = find_poll(), false
        local function stop_once()
          if debug.getinfo(2, "f").func == poll then
            debug.sethook()
            error "time is up"
          end
        end
        local function progress(done) -- by now the compiled engine has nothing left to learn
          if done > 8 and not hooked then
            hooked = true
            debug.sethook(stop_once, "c")
          end
        end
        local changes = { sessions = 1e5, rolls = 200, bankroll = 1e6, progress = progress }
        fails("time is up", simulate, field, changes)
      end)

      it("a run inside a finalizer", function()
        local tally
        finalizing(function()
          tally = simulate(field).tally
        end)
        collect()
        assert.equal(EXPECTED, tally)
      end)
    end)
  end

  it("a bet function or a line that calls back in", function()
    local t = craps.table()
    local function busy(roll)
      t:roll(roll.a, roll.b)
      craps.variant { extends = "simplified", rules = { min = roll.sum } }
      collectgarbage "step"
      return "win", craps.edge("any7").rolls + roll.sum
    end
    local variant = craps.variant {
      line = function(roll)
        return (busy(roll))
      end,
      bets = { mine = busy },
    }
    assert.equal(8, expect.profit({ variant = variant }, "", "mine", 1, "34"))
    fails("attempt to yield", coroutine.wrap(craps.variant), { bets = { mine = coroutine.yield } })
    local function endless()
      craps.variant { bets = { mine = endless } }
    end
    fails("stack overflow", endless)
  end)

  it("objects that a finalizer brings back", function()
    local back
    do
      local variant = craps.variant { extends = "crapless" }
      local dice = craps.dice { throws = { { 2, 2 }, { 1, 3 }, { 3, 4 } } }
      local holder = finalizing(function(self)
        back = self
      end)
      holder.t = craps.table { variant = variant, dice = dice, rules = { min = 3 } }
      holder.game = craps.game { variant = variant, dice = dice }
    end
    collect()
    collect()
    assert.is_true(back.t:bet("pass", 5))
    assert.same(
      { "point", "win", 1005 },
      { back.t:roll().outcome, back.t:roll().outcome, back.t.worth }
    )
    assert.equal("win", (back.game:roll()))
  end)

  it("finalizers that use a table in the middle of its own methods", function()
    local t, runs, playing = craps.table { bankroll = 1e6, dice = craps.dice() }, 0, true
    local function meddle()
      runs = runs + 1
      t:bet("place" .. 4 + runs % 3, runs % 2 * 30)
      t:roll()
      return playing and finalizing(meddle)
    end
    finalizing(meddle)
    while runs < 4 do
      t:bet("hard8", 1)
      t:roll()
      expect.layout(t)
    end
    playing = false
    collect()
    local staked = 0
    for _, amount in t:bets() do
      staked = staked + amount
    end
    assert.equal(t.worth, t.bankroll + staked)
  end)

  it("options with metatables, or that change later", function()
    assert.equal(EXPECTED, craps.simulate(setmetatable({}, { __index = SHORT })).tally)
    fails(
      "hostile",
      craps.simulate,
      setmetatable({}, {
        __index = function()
          error "hostile"
        end,
      })
    )
    local liar = setmetatable({}, {
      __len = function()
        return math.maxinteger
      end,
    })
    fails("throws must be a plain list, but has a gap", craps.dice, { throws = liar })
    local rules = { field = { [12] = 2 } }
    local t = craps.table { rules = rules }
    rules.field[12] = 100
    t:bet("field", 1)
    assert.equal(1002, expect.rolled(t, "66").worth)
    rules.field[12] = rules
    fails("rules.field[12] must be a pay", craps.table, { rules = rules })
    local r = craps.simulate(SHORT)
    r.settings.rules.again = r.settings
    fails("settings must be plain data", craps.merge, { r })
  end)
end)

describe("errors", function()
  it("leave no memory in use", function()
    local ran = lab.script [[
      local good = craps.simulate { strategy = field, sessions = 1 }
      local function fail_in_every_way()
        local function late(t) field(t); assert(t.rolls < 3) end
        for _, name in ipairs { "simulate", "exact", "replay", "bankroll_needed", "long_run" } do
          assert(not pcall(craps[name], { strategy = late }))
        end
        assert(not pcall(craps.simulate, { strategy = field, progress = error }))
        assert(not pcall(craps.merge, { good, good }))
        assert(not pcall(craps.variant, { bets = { mine = error } }))
        collectgarbage()
        collectgarbage()
        return collectgarbage "count"
      end
      fail_in_every_way()
      local before, after = fail_in_every_way(), nil
      for _ = 1, 30 do after = fail_in_every_way() end
      io.write(after - before)
    ]]
    assert.same({ 0, "" }, { ran.status, ran.err })
    assert.is_true(tonumber(ran.out) < 4, ran.out .. " KiB more are in use")
  end)
end)

describe("while the state is closing,", function()
  it("a finalizer may still use the module, but not a run that has been freed", function()
    local ran = lab.script [[
      local t, run = craps.table()
      KEPT = setmetatable({}, { __gc = function()
        print(t:bet("pass", 5), craps.simulate({ strategy = field, sessions = 3 }).sessions)
        print(coroutine.resume(run))
        coroutine.close(run)
      end })
      run = coroutine.create(craps.simulate)
      coroutine.resume(run, { strategy = field, progress = coroutine.yield })
    ]]
    assert.same({ 0, "" }, { ran.status, ran.err })
    assert.matches("^true\t3\nfalse\t.*has been closed or collected\n$", ran.out)
  end)
end)
