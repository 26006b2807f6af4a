local craps = require "craps"
local expect = require "spec.support.expect"
local lab = require "spec.support.lab"

local fails, with = expect.error, lab.with

local function make(params)
  return lab.flat(params.bet or "field", params.unit or 5)
end

describe("craps.sweep", function()
  local options = { strategy = make, sessions = 50, seed = 3, rolls = 6 }

  local function sweep(changes)
    return craps.sweep(with(options, changes))
  end

  it("runs every combination, with the keys sorted and the last varying fastest", function()
    local rows = sweep { vary = { unit = { 10, 5 }, bet = { "pass", "field" }, bankroll = { 20 } } }
    assert.equal(4, #rows)
    for i, pair in ipairs { { "pass", 10 }, { "pass", 5 }, { "field", 10 }, { "field", 5 } } do
      local params = { bet = pair[1], unit = pair[2], bankroll = 20 }
      local alone = craps.simulate(with(options, { strategy = make(params), bankroll = 20 }))
      assert.same({ params = params, result = alone }, rows[i])
    end
  end)

  it("gives the session's settings to the session, and not to the strategy", function()
    local function picky(params)
      assert.same({}, params)
      return make(params)
    end
    for _, key in ipairs { "bankroll", "win_goal", "stop_loss", "rolls", "shooters" } do
      local rows = sweep { strategy = picky, vary = { [key] = { 1, 10 } } }
      local alone = craps.simulate(with(options, { strategy = make {}, [key] = 10 }))
      assert.same(alone, rows[2].result)
      assert.are_not.equal(alone.tally, rows[1].result.tally)
    end
  end)

  it("keeps its rows from a strategy that changes its parameters", function()
    local function meddling(params)
      params.unit = 1
      return make(params)
    end
    assert.same({ unit = 7 }, sweep({ strategy = meddling, vary = { unit = { 7 } } })[1].params)
  end)

  it("can be exact", function()
    local rows = sweep { vary = { unit = { 6, 12 } }, engine = "exact" }
    lab.close(-1, rows[1].result.net.mean)
    lab.close(-2, rows[2].result.net.mean)
  end)

  it("checks every combination before it runs any", function()
    local changes = { vary = { bankroll = { 100, -1 } }, progress = error }
    fails("bankroll must be 0 or more, not -1", sweep, changes)
  end)

  it("says which combination failed", function()
    local message = fails("not a multiple of the chip", sweep, { vary = { unit = { 5, 2.5 } } })
    assert.matches("^session 1, roll 1 .* %(with unit = 2.5%)$", message)
    local changes = { strategy = make {}, vary = { rolls = { 5 } } }
    fails("(while making the strategy from its parameters, with rolls = 5)", sweep, changes)
  end)

  it("counts progress over all rows, and stops with those that it has", function()
    local latest
    local function progress(done, total)
      latest = { done, total }
      return done <= total / 3
    end
    local changes = { vary = { unit = { 1, 2, 3 } }, progress = progress }
    local rows = sweep(changes)
    assert.same({ 2, 50 }, { #rows, rows[1].result.sessions })
    assert.same({ 50 + rows[2].result.sessions, 150 }, latest)
    rows = sweep(with(changes, { engine = "exact" }))
    assert.is_true(#rows == 1 or #rows == 2 and rows[2].result.unaccounted < 1e-15)
  end)
end)

describe("a sweep with workers", function()
  for name, size in pairs {
    ["a few rows"] = { rows = 3, sessions = 700 },
    ["many quick rows"] = { rows = 40, sessions = 10 },
    ["many slower rows"] = { rows = 40, sessions = 5001 },
  } do
    it("gives the results and the side effects of one process: " .. name, function()
      local function sweep(workers)
        local units, calls = {}, 0
        for i = 1, size.rows do
          units[i] = i
        end
        local function counting(params)
          return function(t)
            calls = params.unit == 2 and calls + 1 or calls
            t:bet("field", params.unit)
          end
        end
        local options =
          { strategy = counting, vary = { unit = units }, rolls = 2, workers = workers }
        options.sessions = size.sessions
        local tallies = {}
        for i, row in ipairs(craps.sweep(options)) do
          tallies[i] = row.result.tally
        end
        assert.equal(2 * size.sessions, calls)
        return tallies
      end
      assert.same(sweep(1), sweep(2))
    end)
  end
end)
