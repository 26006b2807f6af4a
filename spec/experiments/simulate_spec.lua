local craps = require "craps"
local expect = require "spec.support.expect"
local lab = require "spec.support.lab"
local model = require "spec.support.model"
local workloads = require "spec.bench.workloads"

local close, column, fails, mixed, with = lab.close, lab.column, expect.error, lab.mixed, lab.with
local ENGINES = { "direct", "compiled" }
local pass = lab.flat("pass", 10)

local function share(sessions, test)
  local count = 0
  for _, session in ipairs(sessions) do
    count = count + (test(session) and 1 or 0)
  end
  return count / #sessions
end

local function check_net(r, sessions)
  local nets = column(sessions, "net")
  local mean, sd, margin = lab.statistics(nets)
  close(mean, r.net.mean)
  close(sd, r.net.sd)
  close(mean - margin, r.net.low)
  close(mean + margin, r.net.high)
  table.sort(nets)
  assert.same(
    { nets[1], nets[(#nets + 1) // 2], nets[#nets] },
    { r.net.min, r.net.median, r.net.max }
  )
  local distribution, from = {}, 0
  for i, net in ipairs(nets) do
    if net ~= nets[i + 1] then
      distribution[#distribution + 1], from = { net = net, share = (i - from) / #nets }, i
    end
  end
  assert.same(distribution, r.distribution)
end

local function check_sums(r, sessions)
  local sums = {}
  for _, key in ipairs { "net", "wagered", "rolls", "peak", "trough" } do
    sums[key] = select(2, column(sessions, key))
    close(sums[key] / #sessions, key == "net" and r.net.mean or r[key])
  end
  assert.same({ net = sums.net, wagered = sums.wagered, rolls = sums.rolls }, r.totals)
  local edge, residues = -sums.net / sums.wagered, {}
  for i, session in ipairs(sessions) do
    residues[i] = session.net + edge * session.wagered
  end
  local margin = select(3, lab.statistics(residues)) / r.wagered
  close(edge, r.edge.mean)
  close(edge - margin, r.edge.low)
  close(edge + margin, r.edge.high)
end

local function check_shares(r, sessions)
  local ended, survival, refused = {}, {}, {}
  for _, reason in ipairs { "limit", "bust", "win_goal", "stop_loss", "left" } do
    ended[reason] = share(sessions, function(session)
      return session.ended == reason
    end)
  end
  for n = 1, math.max(table.unpack((column(sessions, "played")))) do
    survival[n] = share(sessions, function(session)
      return session.played >= n
    end)
  end
  for i = #sessions, 1, -1 do
    for code, message in pairs(sessions[i].refused) do
      refused[code] = { example = message }
      refused[code].share = share(sessions, function(session)
        return session.refused[code]
      end)
    end
  end
  local ahead = share(sessions, function(session)
    return session.net > 0
  end)
  assert.same({ ended, survival, refused, ahead }, { r.ended, r.survival, r.refused, r.ahead })
end

describe("craps.simulate", function()
  local LOADED = {}
  for a = 1, 6 do
    LOADED[a] = { a, 1, 2, 0, 3, 1 }
  end

  for name, changes in pairs {
    ["a limit on rolls"] = { rolls = 25 },
    ["no run-out"] = { rolls = 25, runout = false },
    ["a goal and a stop-loss"] = { win_goal = 40, stop_loss = 60, bankroll = 200 },
    ["shooters, from a later session"] = { shooters = 2, first = 1001, seed = 9 },
    ["a minimum that ruins"] = { rolls = 40, rules = { min = 5 }, bankroll = 41 },
    ["loaded dice"] = { rolls = 20, weights = LOADED },
  } do
    it("gives every figure of a separate model, with " .. name, function()
      local options = with({ strategy = mixed, sessions = 60, bankroll = 80 }, changes)
      local sessions = model(options)
      for _, engine in ipairs(ENGINES) do
        local r = craps.simulate(with(options, { engine = engine }))
        assert.same({ 60, engine }, { r.sessions, r.engine, r.why })
        check_net(r, sessions)
        check_sums(r, sessions)
        check_shares(r, sessions)
      end
    end)
  end

  it("reproduces the reference sessions to the dollar, on both engines", function()
    local rows = 0
    for line in io.lines "spec/fixtures/sessions.tsv" do
      local name, changes, figures = line:match "^(%S+)\t(%b{})\t(.*)"
      for _, engine in ipairs(name and ENGINES or {}) do
        local options = with(workloads.options(name, 2000), load("return " .. changes)())
        options.engine, options.rolls, rows = engine, options.rolls or nil, rows + 1
        local r = craps.simulate(options)
        local totals, ended = r.totals, r.ended
        assert.same(load("return {" .. figures:gsub("\t", ",") .. "}")(), {
          totals.rolls,
          totals.net,
          totals.wagered,
          ended.limit,
          ended.bust,
          ended.win_goal,
          ended.stop_loss,
        })
      end
    end
    assert.equal(16, rows)
  end)

  it("has the documented defaults, and records them", function()
    local settings = craps.simulate({ strategy = pass }).settings
    assert.same({ 10000, 1, 1, 1000, 200, true, "casino", { "chip", "min", "odds" } }, {
      settings.sessions,
      settings.first,
      settings.seed,
      settings.bankroll,
      settings.rolls,
      settings.runout,
      settings.variant,
      settings.strict,
    })
    for key, rolls in pairs { win_goal = false, shooters = false, stop_loss = 200 } do
      local r = craps.simulate { strategy = pass, sessions = 1, [key] = 10 }
      assert.equal(rolls or nil, r.settings.rolls)
    end
  end)

  it("has no intervals for one session, and no edge where nothing is wagered", function()
    local r = craps.simulate { strategy = function() end, sessions = 1, rolls = 3 }
    assert.same({ mean = 0, sd = 0, min = 0, median = 0, max = 0 }, r.net)
    assert.same({ { mean = 0 }, { 1, 1, 1 }, 0 }, { r.edge, r.survival, r.ahead })
  end)

  it("gives money as integers when it is whole, and else to the cent", function()
    local options = { sessions = 1, rolls = 1, rules = { min = 0.01, chip = 0.01 } }
    local whole = craps.simulate(with(options, { strategy = pass }))
    assert.equal("integer", math.type(whole.totals.net))
    assert.equal("integer", math.type(whole.net.median))
    local part = craps.simulate(with(options, { strategy = lab.flat("pass", 0.1) }))
    assert.equal(whole.totals.net / 100, part.totals.net)
  end)

  it("returns data that shares nothing with another result", function()
    local options = { strategy = pass, sessions = 2 }
    craps.simulate(options).settings.rules.field[12] = 99
    assert.equal(3, craps.simulate(options).settings.rules.field[12])
  end)

  for _, engine in ipairs(ENGINES) do
    local function simulate(options)
      return craps.simulate(with({ engine = engine, sessions = 20 }, options))
    end

    describe("on the " .. engine .. " engine", function()
      it("puts leaving before bust, and a goal before a limit", function()
        local function leave(t)
          t:leave()
        end
        local left = simulate { strategy = leave, bankroll = 0 }
        assert.same({ 1, 0, {} }, { left.ended.left, left.rolls, left.survival })
        assert.equal(1, simulate({ strategy = pass, bankroll = 0 }).ended.bust)
        local r =
          simulate { strategy = lab.flat("field", 5), rolls = 1, win_goal = 5, stop_loss = 5 }
        assert.same({ 0, r.ahead }, { r.ended.limit, r.ended.win_goal })
      end)

      it("counts a push as wagered", function()
        local twelves = {}
        for a = 1, 6 do
          twelves[a] = { 0, 0, 0, 0, 0, a // 6 }
        end
        local r = simulate { strategy = lab.flat("dont_pass", 10), rolls = 3, weights = twelves }
        assert.same({ net = 0, wagered = 600, rolls = 60 }, r.totals)
      end)

      it("does not call the strategy after the last roll", function()
        local function impatient(t)
          assert(t.rolls < 3)
        end
        assert.equal(3, simulate({ strategy = impatient, rolls = 3 }).rolls)
      end)

      it("raises the refusals in strict, and counts the others", function()
        local options =
          { strategy = lab.flat("field", 2), rules = { min = 5, max = 50 }, rolls = 2 }
        fails("field: a bet of 2 is under the minimum of 5 ('min' is an error", simulate, options)
        local example = "field: a bet of 2 is under the minimum of 5"
        local lenient = simulate(with(options, { strict = {} }))
        assert.same({ min = { share = 1, example = example } }, lenient.refused)
        options.strategy = lab.flat("field", 60)
        assert.equal(1, simulate(options).refused.max.share)
        fails("is over the maximum of 50", simulate, with(options, { strict = { "max" } }))
      end)

      it("reports an error with its session, roll, seed, file and line", function()
        local session, roll = 4, nil
        repeat
          session = session + 1
          local dice = craps.dice { seed = 3, session = session }
          for n = 1, 4 do
            roll = dice:roll() == 12 and not roll and n + 1 or roll
          end
        until roll
        local source = "local t = ...\nif t.last and t.last.sum == 12 then error 'boxcars' end"
        local options = { strategy = load(source, "@mine.lua"), seed = 3, first = 5, rolls = 5 }
        local expected = ("session %d, roll %d (seed 3): mine.lua:2: boxcars"):format(session, roll)
        assert.equal(expected, fails("boxcars", simulate, with(options, { sessions = 500 })))
      end)

      it("reports progress up to the total", function()
        local latest = 0
        local function progress(done, total)
          assert.is_true(done > latest and total == 300)
          latest = done
        end
        simulate { strategy = pass, sessions = 300, rolls = 5, progress = progress }
        assert.equal(300, latest)
      end)

      it("stops with exactly the sessions done when progress returns false", function()
        local latest
        local function progress(done)
          latest = done
          return done < 20
        end
        local r = simulate { strategy = pass, sessions = 1e13, rolls = 5, progress = progress }
        assert.same(simulate { strategy = pass, sessions = latest, rolls = 5 }, r)
      end)
    end)
  end

  it("has 95% intervals that cover the exact mean about 95% of the time", function()
    local options, runs = { strategy = pass, rolls = 10, bankroll = 40 }, 1000
    local exact, net, edge = craps.exact(options), 0, 0
    local function covers(figure, truth)
      return figure.low <= truth and truth <= figure.high and 1 or 0
    end
    for seed = 1, runs do
      local r = craps.simulate(with(options, { sessions = 200, seed = seed }))
      net, edge = net + covers(r.net, exact.net.mean), edge + covers(r.edge, 7 / 495)
    end
    local three_standard_errors = 3 * math.sqrt(0.95 * 0.05 / runs)
    assert.near(0.95, net / runs, three_standard_errors)
    assert.near(0.95, edge / runs, three_standard_errors)
  end)
end)
