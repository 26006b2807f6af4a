local craps = require "craps"
local expect = require "spec.support.expect"
local lab = require "spec.support.lab"

local fails, with = expect.error, lab.with

local function field(params)
  return lab.flat("field", params.unit or 10)
end

local function column(rows, key)
  local values = {}
  for i, row in ipairs(rows) do
    values[i] = row[key]
  end
  return values
end

describe("the option rank", function()
  -- One roll of the field, with all of the $20 or less. It wins in 16 ways of 36: double on a 2,
  -- and triple on a 12.
  local ONE_ROLL = {
    strategy = field,
    vary = { unit = { 5, 10, 20 } },
    bankroll = 20,
    win_goal = 20,
    rolls = 1,
    engine = "exact",
  }

  for rank, ranks in pairs {
    mean = { 1, 2, 3 },
    goal = { 3, 2, 1 },
    ahead = { 1, 1, 1 },
    broke = { 1, 1, 3 },
  } do
    it("orders a sweep by " .. rank .. ", and equal rows share a rank", function()
      local rows = craps.sweep(with(ONE_ROLL, { rank = rank }))
      assert.same(ranks, column(rows, "rank"))
      assert.same({ false, false, false }, column(rows, "within_noise"))
      assert.near(2 / 36, rows[2].result.reached_goal, 1e-15)
      assert.near(20 / 36, rows[3].result.broke, 1e-15)
    end)
  end

  it("calls a lead noise until there are sessions enough", function()
    local function standings(sessions)
      local strategies = { five = field { unit = 5 }, six = field { unit = 6 } }
      return craps.compare({
        strategies = strategies,
        sessions = sessions,
        rolls = 20,
        rank = "mean",
      }).standings
    end
    local few = standings(40)
    assert.is_true(few.five.within_noise or few.six.within_noise)
    -- Only the paired difference is this sharp: the two intervals still overlap.
    assert.same({ rank = 2, within_noise = false }, standings(3000).six)
  end)

  it("is refused where it means nothing", function()
    local options = { strategy = field, vary = { unit = { 5 } }, rank = "goal" }
    fails("give win_goal", craps.sweep, options)
    local trips = { win_goal = 5, visits = 1, vary = { visits = { 1, 2 } } }
    fails("no one goal", craps.sweep, with(options, trips))
    fails("did you mean 'broke'", craps.sweep, with(options, { rank = "brok" }))
  end)
end)

describe("the option vary_rules", function()
  local options = { strategy = craps.strategies.pass, sessions = 20, rolls = 10 }

  it("lays each value over the other rules, and varies slowest", function()
    local vary, rules = { odds = { 0, 2 } }, { odds = 10, min = 1 }
    local rows =
      craps.sweep(with(options, { vary = vary, rules = rules, vary_rules = { min = { 5, 25 } } }))
    assert.same({ { min = 5 }, { min = 5 }, { min = 25 }, { min = 25 } }, column(rows, "rules"))
    local alone = { strategy = craps.strategies.pass { odds = 2 }, rules = { odds = 10, min = 25 } }
    assert.same(craps.simulate(with(options, alone)), rows[4].result)
  end)

  it("names itself and the rule in an error", function()
    fails("vary_rules.min", craps.sweep, with(options, { vary_rules = { min = { 5, -1 } } }))
    fails("vary_rules.min must list", craps.sweep, with(options, { vary_rules = { min = {} } }))
    fails("did you mean 'min'", craps.sweep, with(options, { vary_rules = { mim = { 5 } } }))
  end)
end)

describe("an interval", function()
  it("of a share is Wilson's", function()
    local low, high = craps.share_interval({ sessions = 100 }, 0.5)
    assert.near(0.40383, low, 1e-5)
    assert.near(0.59617, high, 1e-5)
    assert.is_nil((craps.share_interval({ engine = "exact" }, 0.5)))
  end)

  it("of a quantile lies between the ranks on either side", function()
    local result = { sessions = 100, distribution = {} }
    for net = 1, 100 do
      result.distribution[net] = { net = net, share = 0.01 }
    end
    assert.same({ 41, 60 }, { craps.quantile_interval(result, 0.5) })
    assert.is_nil((craps.quantile_interval(result, 0.95)))
  end)
end)
