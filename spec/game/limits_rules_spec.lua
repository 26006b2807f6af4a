-- The house rules limits, max_pay, dont_odds, commission_rate and commission_rounding, in each
-- place where they must hold.
local craps = require "craps"
local expect = require "spec.support.expect"

local refused, rolled = expect.refused, expect.rolled

local function profit(rules, name, amount, faces)
  return expect.profit({ rules = rules }, "22", name, amount, faces)
end

local function fraction(name, rules, options)
  options = options or {}
  options.rules = rules
  return craps.edge(name, options).fraction
end

describe("the house rule", function()
  it("limits takes the place of min and max, a spot's before its family's", function()
    local limits =
      { fire = { min = 2, max = 5 }, place = { min = 6, max = 900 }, place8 = { max = 12 } }
    local t = craps.table { bankroll = 5000, rules = { min = 25, max = 500, limits = limits } }
    refused("min", t:bet("fire", 1))
    refused("max", t:bet("fire", 6))
    refused("max", t:bet("place8", 18))
    refused("min", t:bet("pass", 6))
    assert.is_true(t:bet("fire", 5) and t:bet("place8", 6) and t:bet("place6", 900))
    assert.same({ 5, 12, 900 }, { t:fit("fire", 99), t:fit("place8", 99), t:fit("place6", 2000) })
  end)

  it("limits holds odds to an amount, as well as to their multiple", function()
    local rules = { limits = { pass_odds = { max = 20 } } }
    local t = craps.table { rules = rules }
    t:bet("pass", 10)
    rolled(t, "33"):odds "pass"
    assert.equal(20, t:amount "pass_odds")
    assert.equal(
      fraction("pass", { odds = 2 }, { odds = true }),
      fraction("pass", rules, { odds = true, amount = 10 })
    )
    assert.equal(fraction("pass", {}, { odds = true }), fraction("pass", rules, { odds = true }))
  end)

  it("max_pay caps each bet's win, before commission", function()
    assert.equal(100, profit({ max_pay = 100 }, "twelve", 10, "66"))
    assert.equal(90, profit({ max_pay = 100 }, "twelve", 3, "66"))
    assert.equal(95, profit({ max_pay = 100 }, "buy4", 100, "22"))
    assert.equal(-500, profit({ max_pay = 100 }, "twelve", 500, "12"))
  end)

  it("max_pay counts in an edge only with an amount", function()
    assert.equal("5/36", fraction("twelve", { max_pay = 1 }))
    assert.equal("25/36", fraction("twelve", { max_pay = 100 }, { amount = 10 }))
    assert.equal(fraction("place4", {}), fraction("place4", { max_pay = 0.01, chip = 0.01 }))
  end)

  it("dont_odds limits only the odds behind a don't, and follows odds unless given", function()
    local function laid(rules)
      local t = craps.table { rules = rules }
      t:bet("pass", 10)
      t:bet("dont_pass", 10)
      rolled(t, "22"):odds "pass"
      t:odds "dont_pass"
      return { t:amount "pass_odds", t:amount "dont_pass_odds" }
    end
    assert.same({ 50, 100 }, laid { odds = 5 })
    assert.same({ 50, 20 }, laid { odds = 5, dont_odds = 1 })
    assert.same({ 50, 100 }, laid { odds = 5, dont_odds = { [6] = 1 } })
    local full = { odds = true }
    assert.equal(
      fraction("dont_come", { odds = 1.5 }, full),
      fraction("dont_come", { dont_odds = 1.5 }, full)
    )
    assert.equal(fraction("come", {}, full), fraction("come", { dont_odds = 1.5 }, full))
  end)

  it("commission_rate sets the share, which an unrounded edge takes exactly", function()
    assert.equal(196, profit({ commission_rate = 0.04 }, "buy4", 100, "22"))
    assert.equal(200, profit({ commission_rate = 0 }, "buy4", 100, "22"))
    assert.equal("1/100", fraction("buy4", { commission_rate = 0.03 }))
    assert.equal("7/600", fraction("lay4", { commission_rate = 0.035 }))
    assert.equal("3/103", fraction("buy4", { commission_rate = 0.03, commission = "bet" }))
  end)

  it("commission_rounding goes down, up, or to the nearest with a half going up", function()
    for rounding, wanted in pairs {
      down = { 1, 1, 1, 2 },
      nearest = { 1, 1, 2, 2 },
      up = { 1, 2, 2, 2 },
    } do
      for i, stake in ipairs { 5, 29, 30, 40 } do
        assert.equal(
          2 * stake - wanted[i],
          profit({ commission_rounding = rounding }, "buy4", stake, "22")
        )
      end
    end
  end)
end)

describe("all of these rules at once", function()
  local RULES = {
    limits = { hard = { max = 3 } },
    max_pay = 20,
    dont_odds = 1,
    commission_rate = 0.1,
    commission_rounding = "up",
  }

  local function strategy(t)
    t:bet("hard8", t:fit("hard8", 10))
    t:bet("buy4", 11)
    if t.point then
      t:odds "dont_pass"
    else
      t:bet("dont_pass", 6)
    end
  end

  local function run(f, rules, engine)
    return f {
      strategy = strategy,
      rules = rules,
      rolls = 5,
      engine = engine,
      sessions = engine and 2000,
    }
  end

  it("hold in both engines and in an exact analysis, and each one counts", function()
    local direct, exact = run(craps.simulate, RULES, "direct"), run(craps.exact, RULES)
    assert.same(direct.totals, run(craps.simulate, RULES, "compiled").totals)
    assert.near(exact.net.mean, direct.net.mean, 4 * exact.net.sd / math.sqrt(2000))
    for left_out in pairs(RULES) do
      local others = {}
      for name, value in pairs(RULES) do
        others[name] = name ~= left_out and value or nil
      end
      assert.not_equal(exact.net.sd, run(craps.exact, others).net.sd, left_out)
    end
  end)

  it("are stored in results and saved tables, but not at their defaults", function()
    local stored, plain =
      run(craps.simulate, RULES, "direct"),
      run(craps.simulate, { max_pay = false, commission_rate = 0.05 }, "direct")
    local restored = craps.restore(craps.table({ rules = RULES }):save())
    for name, value in pairs(RULES) do
      assert.same({ value, value }, { stored.settings.rules[name], restored.rules[name] })
      assert.is_nil(plain.settings.rules[name])
    end
  end)

  it("are checked", function()
    for text, rules in pairs {
      ["unknown bet 'fyre'"] = { limits = { fyre = { max = 5 } } },
      ["rules.limits.fire must be a table such as"] = { limits = { fire = { 1, 5 } } },
      ["unknown limit 'maximum'"] = { limits = { fire = { maximum = 5 } } },
      ["the least bet on 'pass' (10) is more than the most (5)"] = {
        min = 10,
        limits = { pass = { max = 5 } },
      },
      ["rules.max_pay must be more than 0"] = { max_pay = 0 },
      ["rules.chip (5) is more than rules.max_pay (2)"] = { chip = 5, max_pay = 2 },
      ["rules.dont_odds must be"] = { dont_odds = "lots" },
      ["rules.commission_rate must be a share from 0 to under 1"] = { commission_rate = 5 },
      ["'nearst'"] = { commission_rounding = "nearst" },
    } do
      expect.error(text, craps.table, { rules = rules })
    end
  end)
end)

describe("a minimum in limits that is under the table's", function()
  it("keeps a player who can afford it from going bust", function()
    local function wagered(analyse, rules, engine)
      local strategy = craps.strategies.place_6_8 { unit = 6 }
      return analyse({
        strategy = strategy,
        bankroll = 20,
        rolls = 10,
        rules = rules,
        engine = engine,
      }).wagered
    end
    local own, plain = { min = 25, limits = { place = { min = 5 } } }, { min = 5 }
    assert.equal(wagered(craps.exact, plain), wagered(craps.exact, own))
    for _, engine in ipairs { "auto", "direct" } do
      assert.equal(wagered(craps.simulate, plain, engine), wagered(craps.simulate, own, engine))
    end
  end)
end)
