local craps = require "craps"
local expect = require "spec.support.expect"
local lab = require "spec.support.lab"
local model = require "spec.support.model"

local close, fails, with = lab.close, expect.error, lab.with

describe("craps.compare", function()
  local strategies =
    { pass = lab.flat("pass", 10), mixed = lab.mixed, field = lab.flat("field", 5) }
  local options = { sessions = 600, first = 300, seed = 4, rolls = 4, bankroll = 60 }

  local function compare(changes)
    return craps.compare(with(with(options, { strategies = strategies }), changes or {}))
  end

  it("gives each strategy the result that it has alone", function()
    local results = compare().results
    for name, strategy in pairs(strategies) do
      assert.same(craps.simulate(with(options, { strategy = strategy })), results[name])
    end
  end)

  it("gives paired differences, with the names sorted", function()
    local nets = {}
    for name, strategy in pairs(strategies) do
      nets[name] = lab.column(model(with(options, { strategy = strategy })), "net")
    end
    local differences = compare().differences
    assert.equal(3, #differences)
    for i, pair in ipairs { { "field", "mixed" }, { "field", "pass" }, { "mixed", "pass" } } do
      local found, gaps = differences[i], {}
      for session = 1, options.sessions do
        gaps[session] = nets[pair[1]][session] - nets[pair[2]][session]
      end
      local mean, _, margin = lab.statistics(gaps)
      assert.same(pair, { found.a, found.b })
      close(mean, found.mean)
      close(mean - margin, found.low)
      close(mean + margin, found.high)
      assert.equal(math.abs(mean) <= margin, found.within_noise)
    end
  end)

  it("has the same differences on either engine, with any workers", function()
    local expected = compare().differences
    assert.same(expected, compare({ engine = "direct" }).differences)
    assert.same(expected, compare({ workers = 3 }).differences)
  end)

  it("says whether a difference is within the noise", function()
    local function noise(a, b, sessions)
      local changes = { strategies = { a = a, b = b }, sessions = sessions, bankroll = 1000 }
      return compare(changes).differences[1].within_noise
    end
    assert.is_false(noise(strategies.pass, lab.flat("any7", 10), 5000))
    assert.is_true(noise(strategies.pass, lab.flat("dont_pass", 10), 5000))
    assert.is_true(noise(strategies.pass, strategies.pass, 5000))
    assert.is_true(noise(strategies.pass, lab.flat("any7", 10), 1))
  end)

  it("can be exact, and then has no intervals", function()
    local bets = { a = lab.flat("any7", 6), b = lab.flat("field", 36), c = lab.flat("field", 36) }
    local exact = compare { strategies = bets, engine = "exact", rolls = 3, bankroll = 500 }
    close(3 * (-1 - -1), exact.differences[1].mean)
    assert.same({ a = "b", b = "c", mean = 0, within_noise = true }, exact.differences[3])
    assert.is_true(exact.differences[1].within_noise)
    bets.a = lab.flat("any7", 12)
    exact = compare { strategies = bets, engine = "exact", rolls = 3, bankroll = 500 }
    close(-3, exact.differences[1].mean)
    assert.same({ false, "exact" }, { exact.differences[1].within_noise, exact.results.a.engine })
  end)

  it("names the strategy that cannot be analysed", function()
    local changes = { strategies = { fine = strategies.pass, noisy = os.clock }, engine = "exact" }
    fails("(in the strategy 'noisy')", compare, changes)
  end)

  it("lets one strategy see another's side effects as the direct engine does", function()
    for _, writer in ipairs { "a", "z" } do
      local function play(engine)
        local count = 0
        local both = {
          [writer] = function(t)
            count = t.shooter_rolls == 9 and t.worth > 1040 and count + 1 or count
            t:bet("field", 5)
          end,
          reader = function(t)
            t:bet("field", 1 + count % 7)
          end,
        }
        local found =
          craps.compare { strategies = both, engine = engine, sessions = 3000, rolls = 10 }
        assert.is_true(count > 0)
        return found.results.reader.tally
      end
      assert.equal(play "direct", play "auto")
    end
  end)

  it("stops every strategy at the same session", function()
    local function stop()
      return false
    end
    local partial = compare { sessions = 1e9, progress = stop }
    assert.same(compare { sessions = partial.results.pass.sessions }, partial)
    fails("no partial result", compare, { engine = "exact", progress = stop })
  end)
end)
