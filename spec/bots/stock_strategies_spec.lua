local bots = require "spec.support.bots"
local craps = require "craps"

local follow, strategies = bots.follow, craps.strategies

--- The bets up once this sum has set the point.
local function on_point(strategy, point, rules, variant)
  local played = bots.replay(strategy, point .. " 7", { rules = rules, variant = variant })
  return bots.layout(played.ledger[2])
end

describe("the stock strategy", function()
  it("pass bets on every come-out, and takes the odds asked for", function()
    local played = follow(strategies.pass { odds = 2 }, {
      { "pass=10", 11 },
      { "pass=10", 4 },
      { "pass=10 pass_odds=20", 9 },
      { "pass=10 pass_odds=20", 4 },
      { "pass=10", 6 },
      { "pass=10 pass_odds=20", 7 },
    })
    assert.equal(10 + 50 - 30, played.net)
    assert.equal("pass=10", on_point(strategies.pass(), 6, { min = 10 }))
  end)

  it("dont_pass lays what wins the multiple, and bets again after a push", function()
    local played = follow(strategies.dont_pass { odds = 2 }, {
      { "dont_pass=10", 12 },
      { "dont_pass=10", 4 },
      { "dont_pass=10 dont_pass_odds=40", 7 },
      { "dont_pass=10", 6 },
      { "dont_pass=10 dont_pass_odds=24", 6 },
    })
    assert.equal(30 - 34, played.net)
  end)

  it("three_point_molly keeps three numbers working", function()
    local played = follow(strategies.three_point_molly(), {
      { "pass=10", 6 },
      { "come=10 pass=10 pass_odds=50", 4 },
      { "come=10 come4=10 come_odds4=30 pass=10 pass_odds=50", 9 },
      { "come4=10 come9=10 come_odds4=30 come_odds9=40 pass=10 pass_odds=50", 4 },
      { "come=10 come9=10 come_odds9=40 pass=10 pass_odds=50", 7 },
      { "pass=10", 2 },
    })
    assert.equal(70 + (10 - 110) - 10, played.net)
  end)

  it("three_point_molly takes another number of come bets", function()
    follow(strategies.three_point_molly { come_bets = 1, odds = false }, {
      { "pass=10", 6 },
      { "come=10 pass=10", 4 },
      { "come4=10 pass=10", 5 },
    })
  end)

  it("three_point_dolly keeps three numbers laid against", function()
    local line = "dont_pass=10 dont_pass_odds=60"
    local played = follow(strategies.three_point_dolly(), {
      { "dont_pass=10", 6 },
      { "dont_come=10 " .. line, 4 },
      { "dont_come=10 dont_come4=10 dont_come_odds4=60 " .. line, 9 },
      { "dont_come4=10 dont_come9=10 dont_come_odds4=60 dont_come_odds9=60 " .. line, 4 },
      { "dont_come=10 dont_come9=10 dont_come_odds9=60 " .. line, 7 },
    })
    assert.equal(-70 + (-10 + 50 + 60), played.net)
  end)

  it("iron_cross wins on every roll but a 7", function()
    local cross = "field=10 place5=10 place6=12 place8=12"
    local played = follow(strategies.iron_cross(), {
      { "", 4 },
      { cross, 5 },
      { cross, 8 },
      { cross, 12 },
      { cross, 4 },
      { "place5=10 place6=12 place8=12", 9 },
      { cross, 7 },
    })
    assert.equal(4 + 4 + 30 + 10 - 44, played.net)
  end)

  it("place_6_8 leaves its bets up until the shooter sevens out", function()
    local both = "place6=12 place8=12"
    local script = { { "", 6 }, { both, 8 }, { both, 6 }, { both, 7 }, { both, 5 }, { both, 7 } }
    assert.equal(14 + 14 - 24, follow(strategies.place_6_8(), script).net)
  end)

  it("inside and across make the usual spreads", function()
    local inside, across = strategies.inside(), strategies.across()
    assert.equal("place5=5 place6=6 place8=6 place9=5", on_point(inside, 4, { min = 5 })) -- 22
    assert.equal("place5=25 place6=30 place8=30 place9=25", on_point(inside, 4, { min = 25 }))
    assert.equal(
      "place10=15 place4=15 place5=15 place6=18 place8=18 place9=15", -- 96
      on_point(across, 4, { min = 15 })
    )
  end)

  it("inside can skip the point", function()
    follow(strategies.inside { skip_point = true }, {
      { "", 6 },
      { "place5=10 place8=12 place9=10", 6 },
      { "place5=10 place8=12 place9=10", 9 },
      { "place5=10 place6=12 place8=12", 7 },
    })
  end)

  it("hammerlock spreads out after one hit, and comes down after two", function()
    local lines, laid = "dont_pass=5 pass=5", "dont_pass=5 dont_pass_odds=30 pass=5"
    local played = follow(strategies.hammerlock(), {
      { lines, 4 },
      { laid .. " place6=12 place8=12", 8 },
      { laid .. " place5=5 place6=6 place8=6 place9=5", 4 },
      { lines, 10 },
      { laid .. " place5=5 place6=6 place8=6 place9=5", 9 },
      { laid, 7 },
      { lines, 5 },
      { laid .. " place6=12 place8=12", 7 },
    }, { rules = { min = 5, odds = 10 } })
    assert.equal(14 - 30 + 7 + 15 + (20 - 24), played.net)
  end)

  it("press_and_regress presses and regresses each number by itself", function()
    local played = follow(strategies.press_and_regress(), {
      { "", 4 },
      { "place6=12 place8=12", 6 },
      { "place6=24 place8=12", 8 },
      { "place6=24 place8=24", 6 },
      { "place6=12 place8=24", 7 },
      { "", 4 },
      { "place6=12 place8=12", 3 },
    })
    assert.equal(14 + 14 + 28 - 36, played.net)
  end)

  it("press_and_regress presses no further than the maximum", function()
    follow(strategies.press_and_regress(), {
      { "", 4 },
      { "place6=12 place8=12", 6 },
      { "place6=18 place8=12", 6 },
      { "place6=12 place8=12", 7 },
    }, { rules = { min = 10, max = 20 } })
  end)

  it("five_count starts and ends its count on a box number", function()
    follow(strategies.five_count { odds = 1 }, {
      { "", 11 }, -- no count
      { "", 6 }, -- 1
      { "", 6 }, -- 2
      { "", 7 }, -- 3: a winner on the come-out
      { "", 4 }, -- 4
      { "", 12 }, -- 4 and holding
      { "", 9 }, -- 5
      { "come=10", 4 },
      { "come4=10 come_odds4=10 pass=10", 8 },
      { "come=10 come4=10 come_odds4=10 pass=10 pass_odds=10", 7 },
      { "", 5 },
      { "", 6 },
    })
  end)

  it("five_count starts again if the shooter sevens out first", function()
    assert.equal(
      "0 0 0 0 0 0 0 0 0 10",
      (bots.stakes(strategies.five_count(), "4 5 6 7 4 5 6 8 9 2"))
    )
  end)

  it("hedged_dont gains a little whichever way a point goes", function()
    local played = follow(strategies.hedged_dont { unit = 20 }, {
      { "dont_pass=20", 6 },
      { "dont_pass=20 place6=18", 7 }, -- +2
      { "dont_pass=20", 8 },
      { "dont_pass=20 place8=18", 8 }, -- +1
      { "dont_pass=20", 9 },
      { "dont_pass=20 place9=15", 3 },
      { "dont_pass=20 place9=15", 7 }, -- +5
    })
    assert.equal(2 + 1 + 5, played.net)
  end)

  it("hedged_dont hedges with the least place bet where none is smaller", function()
    assert.equal("dont_pass=10 place6=12", on_point(strategies.hedged_dont(), 6, { min = 10 }))
    assert.equal("dont_pass=5 place4=5", on_point(strategies.hedged_dont(), 4, {}))
  end)
end)

describe("a stock strategy's unit", function()
  for _, case in ipairs {
    { "1 by default", nil, {}, 6 },
    { "a minimum of 7", nil, { min = 7 }, 12 },
    { "a minimum of 25", nil, { min = 25 }, 30 },
    { "chips of 5", nil, { min = 10, chip = 5 }, 30 },
    { "chips of a cent", nil, { min = 10, chip = 0.01 }, 10.02 },
    { "a unit of its own", 20, { min = 10 }, 24 },
    { "a unit under the minimum", 5, { min = 15 }, 18 },
    { "a unit between chips", 12.5, {}, 18 },
    { "a unit over the maximum", 500, { max = 100 }, 96 },
    { "another pay", 11, { pays = { place = "6:5" } }, 15 },
    { "limits that leave no even amount", nil, { min = 10, max = 10 }, 10 },
  } do
    it("suits " .. case[1], function()
      local wanted = ("place6=%s place8=%s"):format(case[4], case[4])
      assert.equal(wanted, on_point(strategies.place_6_8 { unit = case[2] }, 4, case[3]))
    end)
  end

  it("is never shaved to fit the cash", function()
    local played = bots.replay(strategies.place_6_8(), "4 5", { bankroll = 11 })
    assert.same({ "bust", 1, 0 }, { played.ended, played.rolls, played.net })
    played = bots.replay(strategies.pass { unit = 25 }, "2 7", { bankroll = 40 })
    assert.same({ "bust", -25 }, { played.ended, played.net })
  end)

  it("is found again once a bet becomes affordable", function()
    local script = { { "", 4 }, { "place5=10", 5 }, { "place5=10 place6=12", 7 } }
    follow(strategies.inside(), script, { bankroll = 10 })
  end)
end)

describe("a stock strategy's odds", function()
  for _, case in ipairs {
    { "are cut to the house's", 10, { min = 10 }, 4, 30 },
    { "are cut to a house's table", 10, { min = 10, odds = { [4] = 1.5 } }, 4, 15 },
    { "can be the most allowed", "max", { min = 10, odds = 100 }, 4, 1000 },
    { "can be true", true, { min = 10, odds = 2 }, 4, 20 },
    { "can be 3-4-5x at a freer table", "3-4-5x", { min = 10, odds = 100 }, 5, 40 },
    { "round down to pay evenly", 1, { min = 15 }, 5, 14 },
    { "round up rather than vanish", 2, { min = 1 }, 6, 5 },
    { "are left off if none pay evenly", 2, { min = 1, odds = 2 }, 6 },
    { "are left off where the house has none", 2, { min = 10, odds = 0 }, 6 },
  } do
    it(case[1], function()
      local wanted = "pass=" .. case[3].min .. (case[5] and " pass_odds=" .. case[5] or "")
      assert.equal(wanted, on_point(strategies.pass { odds = case[2] }, case[4], case[3]))
    end)
  end

  it("follow a crapless table's extra points", function()
    assert.equal(
      "come=10 pass=10 pass_odds=20",
      on_point(strategies.three_point_molly(), 11, { min = 10 }, "crapless")
    )
  end)

  it("are all or nothing when cash is short", function()
    local played = bots.replay(strategies.pass { odds = 2 }, "4 4", { bankroll = 25 })
    assert.equal("pass=10", bots.layout(played.ledger[2]))
    assert.equal("funds", played.ledger[2].refusals[1].code)
  end)
end)
