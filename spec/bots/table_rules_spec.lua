-- How the stock bots fit their stakes to a table, and what they say about it.
local bots = require "spec.support.bots"
local craps = require "craps"
local expect = require "spec.support.expect"
local houses = require "craps.game.house"
local notes = require "craps.bots.notes"

local S, P = craps.strategies, craps.progressions

local function with_bet(bet)
  return craps.variant { extends = "casino", bets = { mine = bet } }
end

local function even_sums(roll)
  if roll.sum % 2 == 0 then
    return "win", 1
  end
  return "lose"
end

describe("a progression", function()
  it("presses 30 to 42 on a bankroll of 30", function()
    local options = { bankroll = 30, rules = { min = 25 } }
    assert.equal("30 30 42", (bots.stakes(P.half_press(), "4 6 6", options)))
  end)

  it("makes the same stakes on any cash that covers them", function()
    local compared = 0
    for name, make in pairs(P) do
      for _, bet in ipairs { "place6", "place5", "lay4", "pass" } do
        local strategy = make { bet = bet, sequence = name == "labouchere" and 1 or nil }
        local sums = bet == "place6" and "4 6 6 6 6" or bet == "place5" and "4 5 5 5 5" or "7 7 7 7"
        local rich, played = bots.stakes(strategy, sums, { rules = { min = 25 } })
        local options = { rules = { min = 25 }, bankroll = played.ledger[1].bets[bet] }
        local poor, short = bots.stakes(strategy, sums, options)
        local was_refused = #short.refusals > 0
        for _, entry in ipairs(short.ledger) do
          was_refused = was_refused or #entry.refusals > 0
        end
        assert(was_refused or poor == rich, ("%s on %s: %s"):format(name, bet, poor))
        compared = compared + (was_refused and 0 or 1)
      end
    end
    assert.is_true(compared > 20)
  end)

  it("waits for a user's bet to open", function()
    for _, when in ipairs { "come_out", "point", "new_shooter", "after_seven" } do
      for _, stays_up in ipairs { false, when == "come_out" } do
        local variant = with_bet { when = when, stays_up = stays_up, on_roll = even_sums }
        local strategy = P.paroli { bet = "mine" }
        local result = craps.simulate { strategy = strategy, variant = variant, sessions = 20 }
        assert.same({ {}, "compiled", true }, { result.refused, result.engine, result.wagered > 9 })
      end
    end
    local variant = with_bet { when = "come_out", on_roll = even_sums }
    local played = bots.stakes(P.paroli { bet = "mine" }, "4 5 4 2 3 3", { variant = variant })
    assert.equal("10 0 0 20 40 10", played)
  end)

  it("keeps to the limits of its own bet", function()
    local options = { rules = { min = 10, max = 20, limits = { field = { min = 15, max = 70 } } } }
    local function stakes(at_max)
      return (bots.stakes(P.martingale { bet = "field", at_max = at_max }, "5 5 5 5 5", options))
    end
    assert.same({ "15 30 60 70 70", "15 30 60 15 30" }, { stakes "hold", stakes "restart" })
  end)
end)

describe("a stock strategy", function()
  it("keeps its odds within dont_odds and limits", function()
    local function odds(strategy, rules)
      return bots.layout(bots.replay(strategy, "4 5", { rules = rules }).ledger[2])
    end
    local lay = S.dont_pass { unit = 10, odds = 2 }
    assert.equal("dont_pass=10 dont_pass_odds=20", odds(lay, { dont_odds = 1 }))
    assert.equal("dont_pass=10 dont_pass_odds=40", odds(lay, { odds = 1, dont_odds = 5 }))
    local take = S.pass { unit = 10, odds = 2 }
    assert.equal("pass=10 pass_odds=15", odds(take, { limits = { pass_odds = { max = 15 } } }))
    assert.equal("pass=10 pass_odds=25", odds(take, { limits = { pass_odds = { min = 25 } } }))
    assert.equal("pass=10", odds(take, { limits = { pass_odds = { min = 35 } } }))
  end)
end)

describe("inside and across", function()
  local function inside(five, six, eight, nine)
    return ("place5=%d place6=%d place8=%d place9=%d"):format(five, six, eight, nine)
  end
  local START = inside(15, 18, 18, 15)

  it("play $66 inside, press every other hit, down after four", function()
    local words = { "collect", "press", "collect", "down" }
    for _, hits in ipairs { words, table.concat(words, ",") } do
      bots.follow(S.inside { total = 66, hits = hits }, {
        { "", 4 },
        { START, 6 },
        { START, 8 },
        { inside(15, 18, 36, 15), 4 },
        { inside(15, 18, 36, 15), 5 }, -- off on the come-out, so no hit
        { inside(15, 18, 36, 15), 5 },
        { inside(15, 18, 36, 15), 9 },
        { inside(15, 18, 36, 15), 6 },
        { "", 6 },
        { "", 7 },
        { "", 4 },
        { START, 6 },
        { START, 7 },
      })
    end
  end)

  it("add a unit, regress, and go on with the last word", function()
    bots.follow(S.inside { total = 66, hits = "unit, regress, unit" }, {
      { "", 4 },
      { START, 6 },
      { inside(15, 36, 18, 15), 5 },
      { inside(10, 12, 12, 10), 9 },
      { inside(10, 12, 12, 25), 9 },
      { inside(10, 12, 12, 40), 7 },
      { "", 4 },
      { START, 7 },
    })
  end)

  it("press no further than the maximum", function()
    local strategy, options = S.across { total = 64, hits = "press" }, { rules = { max = 40 } }
    assert.equal("0 64 76 88 88", (bots.stakes(strategy, "4 6 6 6 6", options)))
  end)

  it("name what is wrong with their parameters", function()
    expect.error("either unit", S.inside, { unit = 5, total = 66 })
    expect.error({ "'pres'", "did you mean 'press'" }, S.inside, { hits = "collect,pres" })
    expect.error("the length of hits", S.inside, { hits = "" })
    expect.error("hits must be a list", S.inside, { hits = 4 })
    expect.error("total", S.across, { total = 0 })
    expect.error("the nearest are 64 and 96", bots.replay, S.across { total = 66 }, "4 4")
  end)
end)

describe("a stock bot", function()
  local function notes_of(strategy, rules, variant)
    local stakes, messages = notes.of(strategy, houses.find { rules = rules, variant = variant })
    local listed = {}
    for i, stake in ipairs(stakes or {}) do
      listed[i] = stake.bet .. "=" .. stake.amount
    end
    return table.concat(listed, " "), table.concat(messages, "\n")
  end

  it("states its opening stakes", function()
    for stakes, strategy in pairs {
      ["place6=66 place8=66 place5=70 place9=70"] = S.inside { unit = 66 },
      ["place6=18 place8=18 place5=15 place9=15"] = S.inside { total = 66 },
      ["pass=10 dont_pass=10 place6=24 place8=24"] = S.hammerlock(),
      ["dont_pass=10"] = S.hedged_dont(),
      ["pass=50"] = P.labouchere(),
      ["pass=10 place6=12"] = craps.combine(S.pass { odds = 1 }, P.half_press()),
      [""] = craps.combine(S.pass(), print),
    } do
      assert.same({ stakes, "" }, { notes_of(strategy, { min = 10 }) })
    end
  end)

  for said, case in pairs {
    ["minimum .* %$15 on pass, not %$5"] = { S.pass { unit = 5 }, { min = 15 } },
    ["minimum .* not %$6; .* %$10 on place9, not %$5"] = { S.inside { total = 22 }, { min = 10 } },
    ["maximum .* %$96 on place6, not %$500"] = { P.half_press { unit = 500 }, { max = 100 } },
    ["maximum .* %$40 on pass, not %$50"] = { P.labouchere(), { min = 10, max = 40 } },
    ["chip .* %$10 on pass, not %$7"] = { S.pass { unit = 7 }, { chip = 5 } },
    ["chip .* %$3 on pass, not %$2.50"] = { S.pass { unit = 2.5 } },
    ["odds limit .* %$30 of odds .* of 4, not %$100"] = { S.pass { odds = 10 }, { min = 10 } },
    ["odds limit .* on dont_come"] = { S.three_point_dolly { odds = 2 }, { dont_odds = 1 } },
    ["odds limit .* of 9"] = { S.pass { odds = 4 }, { min = 10, odds = { [9] = 1, [4] = 5 } } },
    ["chip .* %$25 of odds"] = { S.pass { odds = 2, unit = 10 }, { chip = 5 } },
    ["nothing on mine"] = {
      P.paroli { bet = "mine", when = "point" },
      {},
      with_bet { when = "come_out", on_roll = even_sums },
    },
  } do
    it("says what the house changed: " .. said, function()
      assert.matches(said, (select(2, notes_of(table.unpack(case, 1, 3)))))
    end)
  end

  it("says it in a result", function()
    local result = craps.simulate { strategy = S.pass { odds = 10, unit = 10 }, sessions = 1 }
    assert.same({ { bet = "pass", amount = 10 } }, result.stakes)
    assert.equal("adjusted", result.warnings[1].code)
  end)

  it("gets no warning at an ordinary table", function()
    local all = { P.martingale { bet = "come" }, P.paroli { bet = "dont_come" } }
    all[3] = S.inside { total = 110, hits = "press,unit,regress,down" }
    for _, bot in ipairs(bots.ALL) do
      all[#all + 1] = bot.make()
    end
    for i, strategy in ipairs(all) do
      for _, rules in ipairs { { min = 5, odds = 2 }, { min = 15, max = 500 }, { min = 25 } } do
        local options = { strategy = strategy, rules = rules, sessions = 40, bankroll = 150 }
        assert.same({}, craps.simulate(options).warnings, i)
      end
    end
  end)
end)
