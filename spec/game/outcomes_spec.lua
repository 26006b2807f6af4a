-- Named outcomes: declaring them, changing their pays, and playing them.
local craps = require "craps"
local designs = require "spec.support.designs"
local expect = require "spec.support.expect"

local function profit(pays, name, faces)
  return expect.profit({ variant = designs.named, rules = { pays = pays } }, "", name, 4, faces)
end

local function with_bet(bet)
  return craps.variant { bets = { mine = bet } }
end

local function returning(pays, ...)
  local answer = table.pack(...)
  local function on_roll(roll)
    if roll.hard then
      return table.unpack(answer, 1, answer.n)
    end
    return "lose"
  end
  return { pays = pays, on_roll = on_roll }
end

local function hash_of(variant)
  local result = craps.simulate { strategy = function() end, variant = variant, sessions = 1 }
  return result.settings.variant_hash
end

describe("a bet that names its outcomes", function()
  it("pays what it declares", function()
    assert.same(
      { 44, 12, -4 },
      { profit({}, "pairs", "11"), profit({}, "pairs", "22"), profit({}, "pairs", "12") }
    )
    assert.equal(1 + 4 + 8, profit({}, "toll", "22 66 33"))
  end)

  it("takes the house rule for one outcome, and keeps its other pays", function()
    local pays = { pairs = { boxcars = "15 for 1" } }
    assert.same({ 56, 12 }, { profit(pays, "pairs", "66"), profit(pays, "pairs", "22") })
  end)

  it("loses on an outcome that pays 0, or carries on if it was to be paid along the way", function()
    assert.equal(-4, profit({ pairs = { low = 0 } }, "pairs", "22"))
    assert.equal(8, profit({ toll = { pair = 0 } }, "toll", "22 33 44"))
  end)

  it("is paid alike by every engine", function()
    local options = {
      variant = designs.named,
      rules = { pays = { pairs = { aces = 20 }, toll = { run = "7:2" } } },
      rolls = 6,
      strategy = function(t)
        t:bet("pairs", 2)
        t:bet("toll", 4)
      end,
    }
    local exact = craps.exact(options)
    options.sessions, options.engine = 3000, "direct"
    local direct = craps.simulate(options)
    options.engine = "compiled"
    assert.same(direct.totals, craps.simulate(options).totals)
    assert.near(exact.net.mean, direct.net.mean, 4 * exact.net.sd / math.sqrt(3000))
  end)

  it("may leave out the name of the outcome 'win'", function()
    assert.equal(
      "1/6",
      craps.edge("mine", { variant = with_bet(returning({ win = 4 }, "win")) }).fraction
    )
  end)

  it("has a hash that follows its pays and their names, and not how they are written", function()
    local hash = hash_of(with_bet(returning({ pair = 4 }, "win", "pair")))
    assert.equal(hash, hash_of(with_bet(returning({ pair = "5 for 1" }, "win", "pair"))))
    assert.not_equal(hash, hash_of(with_bet(returning({ pair = 5 }, "win", "pair"))))
    assert.not_equal(hash, hash_of(with_bet(returning({ twin = 4 }, "win", "twin"))))
  end)

  it("keeps its own copy of its pays", function()
    local bet = returning({ pair = 4 }, "win", "pair")
    local variant = with_bet(bet)
    bet.pays.pair = 5
    assert.equal("1/6", craps.edge("mine", { variant = variant }).fraction)
  end)

  it("may lose an outcome to the line of a variant that inherits it", function()
    local bet = {
      pays = { natural = 1, point = 2 },
      on_roll = function(roll)
        return roll.outcome == "win" and "win" or "lose",
          roll.outcome == "win" and (roll.point and "point" or "natural") or nil
      end,
    }
    local child = craps.variant { extends = with_bet(bet), line = { win = {}, lose = { 7 } } }
    assert.equal(0, craps.edge("mine", { variant = child }).win)
  end)

  it("is refused with the culprit's name", function()
    local many = {}
    for i = 1, 257 do
      many[i] = i
    end
    for text, bet in pairs {
      ["the outcome 'pear' has no pay"] = returning({ pair = 4 }, "win", "pear"),
      ["the outcome 4 has no pay"] = returning({ pair = 4 }, "win", 4),
      ["must name one of the outcomes"] = returning({ pair = 4 }, "win"),
      ["be named in the bet's pays, and 'pair' is not"] = returning(nil, "win", "pair"),
      ["no roll leads to the outcome 'spare'"] = returning({ pair = 4, spare = 9 }, "win", "pair"),
      ["the pay of 'pair' must be a pay"] = returning({ pair = "lots" }, "win", "pair"),
      ["not '1 for 1'"] = returning({ pair = "1 for 1" }, "win", "pair"),
      ["cannot be named 'lose'"] = returning({ lose = 4 }, "win", "lose"),
      ["two outcomes are named 4"] = returning({ [4] = 1, ["4"] = 2 }, "win", 4),
      ["an outcome's name must be"] = returning({ [1.5] = 4 }, "win", 1.5),
      ["pays must be a table"] = returning(4, "win"),
      ["257 outcomes, which is over the limit of 256"] = returning(many, "win", 1),
      ["about must be a string"] = { about = 4, on_roll = print },
    } do
      expect.error({ "bet 'mine'", text }, with_bet, bet)
    end
  end)
end)

describe("the house rule pays", function()
  it("takes the outcomes of the field and of the horn's kin, over the rules they follow", function()
    local function paid(rules, name, faces)
      return expect.profit({ rules = rules }, "22", name, 20, faces)
    end
    local field = { field = { [2] = 4, [12] = 4 }, pays = { field = { [12] = 5, win = "3:2" } } }
    assert.equal(80, paid(field, "field", "11"))
    assert.equal(100, paid(field, "field", "66"))
    assert.equal(30, paid(field, "field", "12"))
    local world = { pays = { twelve = 34, world = { two = 7, any7 = 0.5, three = 0 } } }
    assert.equal(140, paid(world, "world", "11"))
    assert.equal(120, paid(world, "world", "66"))
    assert.equal(10, paid(world, "world", "34"))
    assert.equal(-20, paid(world, "world", "12"))
    expect.error("by outcome: 2, 12, win", craps.table, { rules = { pays = { field = 2 } } })
  end)

  local function rule(pays)
    return craps.table({ variant = designs.named, rules = { pays = pays } }).rules.pays
  end

  it(
    "takes each outcome by the name that craps.edge gives it, and stores it in one form",
    function()
      assert.same({ hard6 = 8 }, rule { hard6 = { win = 8 } })
      assert.same(
        { replay = { [6] = { [3] = 75, [4] = 0 } } },
        rule { replay = { ["6.3"] = 75, ["6.4"] = 0 } }
      )
      assert.same({ fire = { [4] = 39 } }, rule { fire = { ["4"] = 39 } })
    end
  )

  it("reads '12 for 1' for a stock bet, a level and the field", function()
    assert.equal(4 * 29, profit({ two = "30 for 1" }, "two", "11"))
    assert.equal(4 * 6, profit({ fire = { [2] = "7 for 1" } }, "fire", "22 22 33 33 44 34"))
    assert.equal(
      8,
      expect.profit({ rules = { field = { [12] = "3 for 1" } } }, "", "field", 4, "66")
    )
  end)

  it("names an outcome that the bet lacks", function()
    expect.error(
      "rules.pays.pairs.ace is not among the bet's outcomes: aces, boxcars, low",
      rule,
      { pairs = { ace = 9 } }
    )
    expect.error("rules.pays.pairs must be a table", rule, { pairs = 9 })
    expect.error("rules.pays.two must be a pay", rule, { two = { win = 0 } })
    expect.error("'aces' is an outcome of 'pairs'", rule, { aces = 9 })
    expect.error("rules.pays.fire.4 is given twice", rule, { fire = { [4] = 9, ["4"] = 10 } })
  end)
end)

describe("t:state of a stock side bet", function()
  local function table_after(name, faces)
    local t = craps.table()
    assert(t:bet(name, 1))
    return expect.rolled(t, faces)
  end

  for _, case in ipairs {
    { "small", "", {} },
    { "small", "23 11 44 23", { 2, 5 } },
    { "all", "66 12", { 3, 12 } },
    { "repeater5", "23 14 33", 2 },
    { "hot_roller", "42 22 24 56", { "2-2", "2-4" } },
    { "fire", "45 45 22 13 45 45", { 4, 9 } },
    { "sharp_shooter", "45 45 22 13 45 45", 3 },
    { "replay", "44 44 33 33 33 33", { 6, 6, 8 } },
    { "replay", "44 44" .. (" 22 22"):rep(3), { 4, 4, 4 } }, -- no run of 8s can now pay more
  } do
    local name, faces, state = table.unpack(case)
    it(("is what %s has ticked off in '%s', and is saved"):format(name, faces), function()
      local t = table_after(name, faces)
      assert.same(state, t:state(name))
      assert.same(state, craps.restore(t:save()):state(name))
    end)
  end
end)
