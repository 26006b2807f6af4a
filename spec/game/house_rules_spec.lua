local craps = require "craps"
local expect = require "spec.support.expect"

local refused, rolled = expect.refused, expect.rolled

local function profit(rules, name, amount, faces, before)
  return expect.profit({ rules = rules }, before or "", name, amount, faces)
end

local function refuses(text, rules)
  expect.error(text, craps.table, { rules = rules })
end

describe("t.rules", function()
  it("gives the rules in force", function()
    local found = {}
    for name, value in pairs(craps.table({ rules = { min = 5, field = { [2] = 3 } } }).rules) do
      found[name] = value
    end
    assert.same({
      min = 5,
      max = 1000000,
      chip = 1,
      odds = "3-4-5x",
      field = { [2] = 3, [12] = 3 },
      bar = 12,
      commission = "win",
      working = {},
      pays = {},
    }, found)
  end)

  it("cannot be changed, directly or through what was given", function()
    local given = { field = { [12] = 2 } }
    local t = craps.table { rules = given }
    given.field[12], t.rules.field[12] = 9, 9
    expect.error("read-only", function()
      t.rules.min = 0
    end)
    expect.error("unknown house rule 'minimum'", function()
      return t.rules.minimum
    end)
    t:bet("field", 1)
    assert.same({ 2, 2 }, { t.rules.field[12], rolled(t, "66"):won "field" })
  end)

  it("can be the rules of another table", function()
    local t = craps.table { rules = { min = 25, odds = { [4] = 1 } } }
    local other = craps.table { rules = t.rules }
    assert.same({ 25, t.rules.odds }, { other.rules.min, other.rules.odds })
  end)
end)

describe("the house rule", function()
  it("min covers line, put, place, buy, lay, big and field bets", function()
    local t = rolled(craps.table { rules = { min = 10 } }, "22")
    for name in ("come dont_come put6 place6 place_lose6 buy6 lay6 big6 field"):gmatch "%S+" do
      refused("min", t:bet(name, 9))
      assert.is_true(t:bet(name, 10))
      refused(name == "put6" and "contract" or "min", t:bet(name, 9))
    end
    for name in ("put_odds6 hard6 any7 horn hop12 two"):gmatch "%S+" do
      assert.is_true(t:bet(name, 1))
    end
  end)

  it("max covers all but odds", function()
    local t = rolled(craps.table { rules = { max = 10 } }, "22")
    refused("max", t:bet("two", 11))
    assert.is_true(t:bet("put6", 10) and t:bet("put_odds6", 50))
  end)

  it("chip divides bets and rounds pays down", function()
    assert.equal(25, profit({ chip = 5 }, "place6", 25, "33", "22"))
    assert.equal(5.75, profit({ chip = 0.25 }, "place6", 5, "33", "22"))
    refused("chip", craps.table({ rules = { chip = 5 } }):bet("two", 1))
  end)

  it("odds is a number, or a table laid over the variant's", function()
    local function most(options, faces)
      local t = craps.table(options)
      t:bet("pass", 10)
      assert.is_true(rolled(t, faces):odds "pass")
      return t:amount "pass_odds"
    end
    assert.equal(25, most({ rules = { odds = 2.5 } }, "33"))
    assert.equal(0, most({ rules = { odds = 0 } }, "33"))
    assert.same(
      { 10, 20 },
      { most({ variant = "crapless" }, "11"), most({ variant = "crapless" }, "56") }
    )
    local options = { rules = { odds = { [4] = 7 } } }
    assert.same({ 70, 50 }, { most(options, "22"), most(options, "33") })
    options.variant = craps.variant { extends = "casino", rules = { odds = 1 } }
    assert.same({ 70, 10 }, { most(options, "22"), most(options, "33") })
  end)

  it("field sets what 2 and 12 pay", function()
    local rules = { field = { [2] = "5:2" } }
    assert.same({ 25, 30 }, { profit(rules, "field", 10, "11"), profit(rules, "field", 10, "66") })
    assert.equal(20, profit(nil, "field", 10, "11"))
  end)

  it("bar names the push for both don'ts", function()
    for bar, wanted in pairs { [2] = { 0, 5, 5 }, [3] = { 5, 0, 5 }, [12] = { 5, 5, 0 } } do
      for i, faces in ipairs { "11", "12", "66" } do
        assert.equal(wanted[i], profit({ bar = bar }, "dont_pass", 5, faces))
        assert.equal(wanted[i], profit({ bar = bar }, "dont_come", 5, faces, "22"))
      end
    end
  end)

  it("working sets come-out defaults, by family or by spot", function()
    local rules = { working = { hard = true, hard8 = false, lay = false } }
    assert.same({ 9, 0 }, { profit(rules, "hard6", 1, "33"), profit(rules, "hard8", 1, "44") })
    assert.same({ 0, 19 }, { profit(rules, "lay4", 40, "34"), profit(rules, "lay4", 40, "33 34") })
  end)

  it("pays replaces a pay, by family or by spot", function()
    local rules = { pays = { hop = 14, hop11 = 29.5, place6 = "6:5", small = 34 } }
    assert.same({ 28, 59 }, { profit(rules, "hop12", 2, "12"), profit(rules, "hop11", 2, "11") })
    assert.equal(12, profit(rules, "place6", 10, "33", "22"))
    assert.equal(34, profit(rules, "small", 1, "11 12 13 14 15"))
    assert.equal(30, profit(nil, "small", 1, "11 12 13 14 15"))
  end)

  it("pays reaches the horn through its parts", function()
    assert.equal(26, profit({ pays = { two = 29 } }, "horn", 4, "11"))
    assert.equal(-1, profit({ pays = { any7 = 3 } }, "world", 5, "34"))
  end)

  it("pays is laid over a table of levels", function()
    local three, four = "22 22 23 23 33 33", "44 44"
    local rules = { pays = { fire = { [3] = "13:2" }, replay = { [4] = { [3] = 0, [2] = 8 } } } }
    assert.equal(13, profit(rules, "fire", 2, three .. "22 34"))
    assert.equal(48, profit(rules, "fire", 2, three .. four .. "22 34"))
    assert.equal(-2, profit({ pays = { fire = { [4] = 0 } } }, "fire", 2, three .. four .. "22 34"))
    assert.equal(2, profit({ pays = { fire = { 1, 2, 3, 4, 5, 6 } } }, "fire", 2, "22 22 22 34"))
    assert.equal(8, profit(rules, "replay", 1, ("22"):rep(7) .. "34"))
  end)
end)

describe("commission", function()
  it("comes from each win, rounded down but at least a chip", function()
    for stake, won in pairs { [5] = 9, [39] = 77, [40] = 78 } do
      local t = rolled(craps.table(), "33")
      t:bet("buy4", stake)
      assert.equal(1000, t.worth)
      assert.same({ won, stake }, { rolled(t, "22"):won "buy4", t:amount "buy4" })
    end
    assert.equal(48.75, profit({ chip = 0.01 }, "buy4", 25, "22", "33"))
  end)

  it("is never more than the win", function()
    assert.same({ 0, 0 }, { profit(nil, "lay4", 1, "34"), profit(nil, "lay4", 2, "34") })
  end)

  it("up front is paid on each raise, and never refunded", function()
    local t = craps.table { rules = { commission = "bet" } }
    for _, step in ipairs {
      { 10, 999 },
      { 39, 999 },
      { 100, 995 },
      { 20, 995 },
      { 40, 994 },
      { 0, 994 },
    } do
      assert.is_true(t:bet("buy4", step[1]))
      assert.equal(step[2], t.worth)
    end
  end)

  it("up front must be affordable, and a winner comes down", function()
    local t = rolled(craps.table { bankroll = 21, rules = { commission = "bet" } }, "33")
    refused("funds", t:bet("buy4", 21))
    assert.is_true(t:bet("buy4", 20))
    refused("funds", t:move("buy4", "buy10"))
    assert.same({ 40, 0, 60 }, { rolled(t, "22"):won "buy4", t:amount "buy4", t.bankroll })
  end)

  it("up front counts as wagered", function()
    local result = craps.simulate {
      strategy = function(t)
        t:bet("lay4", 40)
      end,
      rules = { commission = "bet" },
      weights = expect.weights(function(a, b)
        return a + b == 7 and 1 or 0
      end),
      sessions = 1,
      rolls = 3,
    }
    assert.same({ net = 57, wagered = 123, rolls = 3 }, result.totals)
  end)
end)

describe("bad house rules", function()
  it("are refused by name", function()
    refuses("did you mean 'commission'", { comission = "bet" })
    refuses("rules.min must be more than 0", { min = 0 })
    refuses("rules.chip must be a whole number of cents", { chip = 0.001 })
    refuses("rules.min (10) is more than rules.max (5)", { min = 10, max = 5 })
    refuses("rules.odds must be", { odds = "10x" })
    refuses("rules.odds must be", { odds = -1 })
    refuses("rules.odds[4] must be", { odds = { [4] = "2" } })
    refuses("a point in rules.odds", { odds = { 3, 4, 5 } })
    refuses("7 is never the point", { odds = { [7] = 2 } })
    refuses("2 or 12, not 3", { field = { [3] = 2 } })
    refuses("rules.field[2] must be a pay", { field = { [2] = 0 } })
    refuses("2, 3 or 12, not 11", { bar = 11 })
    refuses("unknown commission", { commission = "never" })
    refuses("rules.working.hard must be true or false", { working = { hard = 1 } })
    refuses("did you mean 'place'", { working = { plaice = true } })
    refuses("'pass' is always working", { working = { pass = false } })
    refuses("unknown bet 'deuce'", { pays = { deuce = 29 } })
    refuses("rules.pays.two must be a pay", { pays = { two = "29 against" } })
    refuses("no single pay", { pays = { field = 2 } })
    refuses("rules.pays.fire must be a table", { pays = { fire = 10 } })
    refuses("levels, such as { [6] = 999 }", { pays = { fire = { 39, 199, 499 } } })
    refuses("rules.pays.fire[7] is not among", { pays = { fire = { [7] = 10 } } })
  end)
end)
