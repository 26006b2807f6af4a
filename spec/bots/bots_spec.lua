-- What holds for every stock bot.
local bots = require "spec.support.bots"
local craps = require "craps"

local ONLY_FUNDS = { "closed", "contract", "chip", "min", "max", "odds" }

local function fails(message, f, ...)
  local ok, problem = pcall(f, ...)
  assert.is_false(ok)
  assert.matches(message, problem, 1, true)
end

describe("the shelves of bots", function()
  it("list twelve of each, as the catalogue does", function()
    for _, kind in ipairs { "strategies", "progressions" } do
      local names, listed = {}, {}
      for name in pairs(craps[kind]) do
        names[#names + 1] = name
      end
      for i, item in ipairs(require("craps.bots.catalogue")[kind]) do
        listed[i] = item.name
        assert.matches("%a+ %a+", item.summary)
      end
      assert.equal(12, #names)
      assert.same(names, listed)
    end
  end)

  it("are all in the manual, with their parameters", function()
    local file <close> = assert(io.open "docs/bots.md")
    local manual = file:read "a"
    for _, kind in ipairs { "strategies", "progressions" } do
      for _, item in ipairs(require("craps.bots.catalogue")[kind]) do
        assert.matches("`" .. item.name .. "`", manual, 1, true)
        for _, parameter in ipairs(item.parameters) do
          assert.matches("`" .. parameter.name .. "`", manual, 1, true)
        end
      end
    end
  end)

  it("suggest the name that was meant", function()
    fails("unknown strategy 'ironcross' (did you mean 'iron_cross'?)", function()
      return craps.strategies.ironcross
    end)
    fails("unknown progression 'martingal' (did you mean 'martingale'", function()
      return craps.progressions.martingal
    end)
  end)
end)

describe("a bot's parameters", function()
  it("are checked, whichever the bot", function()
    for _, bot in ipairs(bots.ALL) do
      fails("unknown parameter 'units' (did you mean 'unit'?)", bot.make, { units = 5 })
      fails("the parameters must be a table, not 10", bot.make, 10)
      fails("too many arguments", bot.make, {}, {})
      for _, unit in ipairs { 0, -5, 0 / 0, math.huge, 1e10, 0.001, "10", false, {} } do
        fails("unit", bot.make, { unit = unit })
      end
    end
  end)

  local strategies, progressions = craps.strategies, craps.progressions
  for _, case in ipairs {
    { strategies.pass, { odds = -1 }, "odds must be a number from 0 to 1000000000, not -1" },
    { strategies.pass, { odds = 0 / 0 }, "not NaN" },
    { strategies.pass, { odds = "lots" }, "odds must be a multiple such as 2" },
    { strategies.five_count, { come_bets = 1.5 }, "come_bets must be a whole number" },
    { strategies.inside, { skip_point = 1 }, "skip_point must be true or false" },
    { strategies.iron_cross, { odds = 2 }, "unknown parameter 'odds'" },
    { progressions.paroli, { wins = 0 }, "wins must be a whole number from 1" },
    { progressions.paroli, { bet = 6 }, "bet must be a string, not 6" },
    { progressions.paroli, { bet = "pass_odds" }, "odds follow their flat bet" },
    { progressions.paroli, { bet = "dont_come6" }, "name 'dont_come', which travels there" },
    { progressions.paroli, { at_max = "restrat" }, "did you mean 'restart'?" },
    { progressions.paroli, { when_short = true }, "when_short must be one of" },
    { progressions.paroli, { when = "point" }, "when = 'point' never suits 'pass'" },
    { progressions.labouchere, { sequence = {} }, "the length of sequence must be" },
    { progressions.labouchere, { sequence = { 1, -2 } }, "sequence[2] must be a whole number" },
    { progressions.labouchere, { sequence = "1.5-2" }, "sequence must be a list of units" },
    { progressions.labouchere, { sequence = "1,-2" }, "sequence must be a list of units" },
  } do
    it("are refused with: " .. case[3], function()
      fails(case[3], case[1], case[2])
    end)
  end

  it("are copied, so a later change does nothing", function()
    local parameters = { sequence = { 1, 2 } }
    local strategy = progressions.labouchere(parameters)
    parameters.sequence[2], parameters.unit = 9, 50
    assert.equal("30 40", (bots.stakes(strategy, "2 2")))
  end)

  it("cannot be skipped by playing the maker itself", function()
    fails("call it first: craps.strategies.pass {}", craps.simulate, { strategy = strategies.pass })
  end)
end)

describe("on another variant", function()
  it("a bot plays, or names the bet that is missing", function()
    local PLAYS = {
      crapless = "pass three_point_molly iron_cross place_6_8 inside across "
        .. "press_and_regress five_count",
      new_york = "pass dont_pass",
      high_point = "pass",
      simplified = "pass",
    }
    for variant, playing in pairs(PLAYS) do
      for name, make in pairs(craps.strategies) do
        local options = { strategy = make(), variant = variant, sessions = 3, strict = ONLY_FUNDS }
        if (" " .. playing .. " "):find(" " .. name .. " ") then
          assert.is_true(craps.simulate(options).totals.wagered > 0)
        else
          fails(name .. " needs the bet '", craps.simulate, options)
        end
      end
    end
  end)

  it("odds are an error where there are none", function()
    local options = { strategy = craps.strategies.pass { odds = 1 }, variant = "simplified" }
    fails("pass needs the bet 'pass_odds'", craps.simulate, options)
  end)

  it("a progression names a bet that is missing or misspelt", function()
    local options = { strategy = craps.progressions.paroli { bet = "feild" } }
    fails("unknown bet 'feild' (did you mean 'field'?)", craps.simulate, options)
    options = { strategy = craps.progressions.full_press(), variant = "new_york" }
    fails("unknown bet 'place6'", craps.simulate, options)
  end)
end)

describe("at any limits", function()
  local TABLES = {
    { bankroll = 30, rules = {} },
    { bankroll = 100, rules = { min = 5, odds = 1, max = 20 } },
    { bankroll = 60, rules = { min = 7, odds = 2 } },
    { bankroll = 200, rules = { min = 7, chip = 5, odds = 100 } },
    { bankroll = 11, rules = { min = 10, odds = 0 } },
    { bankroll = 80.55, rules = { min = 10, chip = 0.01, max = 33.33 } },
    { bankroll = 150, rules = { min = 15, max = 15 } },
    { bankroll = 300, rules = { min = 25, chip = 5, max = 100 } },
  }

  for _, bot in ipairs(bots.ALL) do
    it(bot.name .. " is refused only for funds, and both engines agree", function()
      for _, limits in ipairs(TABLES) do
        local results = {}
        for i, engine in ipairs { "direct", "compiled" } do
          results[i] = craps.simulate {
            strategy = bot.make(),
            engine = engine,
            sessions = 8,
            rolls = 60,
            bankroll = limits.bankroll,
            rules = limits.rules,
            strict = ONLY_FUNDS,
          }
          assert.equal(engine, results[i].engine)
        end
        for _, field in ipairs { "totals", "distribution", "ended", "refused" } do
          assert.same(results[1][field], results[2][field])
        end
      end
    end)

    it(bot.name .. " makes only bets that pay evenly", function()
      local function inspect(t)
        for name, amount in t:bets() do
          if t:fit(name, amount) ~= amount then
            error(("%s of %s does not pay evenly"):format(name, amount))
          end
        end
      end
      for _, limits in ipairs(TABLES) do
        if limits.rules.max ~= 15 then -- there, no bet on the 6 does
          local result = craps.simulate {
            strategy = craps.combine(bot.make(), inspect),
            engine = "direct",
            sessions = 4,
            bankroll = limits.bankroll,
            rules = limits.rules,
          }
          assert.is_true(result.totals.wagered > 0 or result.ended.bust == 1)
        end
      end
    end)

    it(bot.name .. " goes bust rather than idle", function()
      local result =
        craps.simulate { strategy = bot.make { unit = 25 }, bankroll = 24, sessions = 20 }
      assert.same({ 1, 0 }, { result.ended.bust, result.totals.wagered })
    end)
  end

  it("a progression sizes every kind of bet", function()
    local names = [[pass dont_pass come dont_come put4 place5 place_lose4 buy6 lay9 big8 hard4 field
      any7 any_craps two eleven hop23 horn world c_and_e horn_high3 small tall all repeater4
      hot_roller fire sharp_shooter replay]]
    for bet in names:gmatch "%S+" do
      for _, name in ipairs { "dalembert", "half_press" } do
        local result = craps.simulate {
          strategy = craps.progressions[name] { bet = bet, when_short = "all_in" },
          engine = "compiled",
          sessions = 3,
          bankroll = 300,
          rules = { min = 7, max = 100, commission = name == "dalembert" and "bet" or "win" },
          strict = ONLY_FUNDS,
        }
        assert.is_true(result.totals.wagered > 0)
      end
    end
  end)
end)

describe("sampling agrees with the exact answer", function()
  local SESSIONS, ERRORS = 20000, 4

  for seed, bot in ipairs(bots.ALL) do
    it("for " .. bot.name, function()
      local options = { strategy = bot.make(), bankroll = 150, rolls = 25 }
      options.rules = { min = 10, max = 100 }
      local exact = craps.exact(options)
      options.sessions, options.seed = SESSIONS, seed
      local sampled = craps.simulate(options)
      assert.near(exact.net.mean, sampled.net.mean, ERRORS * exact.net.sd / math.sqrt(SESSIONS))
      for _, pair in ipairs {
        { exact.ahead, sampled.ahead },
        { exact.ended.bust, sampled.ended.bust },
      } do
        local share = pair[1] -- a count of one more allows for the rarest endings
        local tolerance = ERRORS * math.sqrt(share * (1 - share) / SESSIONS) + 1 / SESSIONS
        assert.near(share, pair[2], tolerance)
      end
    end)
  end
end)

describe("in the long run", function()
  local function edge(strategy)
    return craps.long_run({ strategy = strategy, rules = { min = 10, max = 200 } }).edge
  end

  it("no progression changes the edge of its bet", function()
    for name, make in pairs(craps.progressions) do
      if name ~= "labouchere" and name ~= "oscars_grind" then -- their debts have no bound
        assert.near(7 / 495, edge(make { bet = "pass" }), 1e-12)
        assert.near(1 / 66, edge(make { bet = "place8" }), 1e-12)
      end
    end
  end)

  it("odds dilute the edge of a line bet", function()
    assert.near(7 / 495 / (1 + 2 * 24 / 36), edge(craps.strategies.pass { odds = 2 }), 1e-12)
    assert.near(3 / 220 / (1 + 6 * 24 / 36), edge(craps.strategies.three_point_dolly()), 1e-12)
  end)

  it("every stock strategy loses", function()
    for _, make in pairs(craps.strategies) do
      assert.is_true(edge(make()) > 0.002)
    end
  end)
end)

describe("craps.combine", function()
  it("stays compiled when a strategy calls it in play", function()
    local pass = craps.strategies.pass()
    local function strategy(t, memory)
      craps.combine(pass, pass)(t, memory)
    end
    assert.equal("compiled", craps.simulate({ strategy = strategy, sessions = 5 }).engine)
  end)

  local martingale = craps.progressions.martingale

  it("gives each strategy its own memory", function()
    local both = craps.combine(martingale(), martingale { bet = "field" })
    bots.follow(both, {
      { "field=10 pass=10", 7 },
      { "field=20 pass=10", 3 },
      { "field=10 pass=20", 5 },
    })
  end)

  it("plays them in order, and nests", function()
    local function bet(name)
      return function(t)
        t:bet(name, 10)
      end
    end
    local nested = craps.combine(bet "pass", craps.combine(bet "field", bet "big6"))
    bots.follow(nested, { { "field=10 pass=10", 7 } }, { bankroll = 25 })
  end)

  it("compiles, and loses what its parts lose", function()
    local function net(strategy)
      local options = { strategy = strategy, engine = "compiled", sessions = 50, bankroll = 1e6 }
      options.rules = { max = 16 }
      return craps.simulate(options).totals.net
    end
    local first, second = martingale(), craps.strategies.press_and_regress()
    assert.equal(net(first) + net(second), net(craps.combine(first, second)))
  end)

  it("checks its arguments", function()
    fails("combine needs at least one strategy", craps.combine)
    fails("strategy 2 of combine must be a function, not nil", craps.combine, print, nil, print)
    fails("strategy 1 of combine must be a function, not a table", craps.combine, { print })
  end)
end)
