-- What craps.edge tells a designer: outcomes, a starting point, and lengths.
local craps = require "craps"
local designs = require "spec.support.designs"
local expect = require "spec.support.expect"

local NAMED = { variant = designs.named }

--- Each row is { name, pay, probability }.
local function assert_outcomes(wanted, edge, within)
  assert.equal(#wanted, #edge.outcomes)
  for i, row in ipairs(edge.outcomes) do
    assert.equal(wanted[i][1], row.name)
    assert.near(wanted[i][2], row.pay, 1e-15)
    assert.near(wanted[i][3], row.probability, within or 1e-15)
  end
end

describe("the outcomes of craps.edge", function()
  it("keep their own rows, though their pays are equal", function()
    local found = craps.edge("pairs", NAMED)
    local rows = {
      { "aces", 11, 1 / 36 },
      { "boxcars", 3, 1 / 36 },
      { "low", 3, 4 / 36 },
      { "lose", -1, 30 / 36 },
    }
    assert_outcomes(rows, found)
    assert.equal(3, #found.pays)
    assert.near(32 / 36, found.return_to_player, 1e-15)
  end)

  it("are those worked out for Long Hand", function()
    local found = craps.edge("long_hand", NAMED)
    assert_outcomes({
      { 50, 100, 0.000860982 },
      { 38, 25, 0.004221024 },
      { 28, 10, 0.017230055 },
      { 20, 4, 0.050541968 },
      { 14, 2, 0.104037874 },
      { "lose", -1, 0.823108097 },
    }, found, 2e-9)
    assert.near(0.048940, found.edge, 1e-6)
    assert.near(3.8751, found.sd, 1e-4)
  end)

  it("are named for stock bets as their rules name them", function()
    assert_outcomes(
      { { "win", 1, 949 / 1980 }, { "push", 0, 1 / 36 }, { "lose", -1, 244 / 495 } },
      craps.edge "dont_pass"
    )
    assert_outcomes(
      { { 12, 3, 1 / 36 }, { 2, 2, 1 / 36 }, { "win", 1, 14 / 36 }, { "lose", -1, 20 / 36 } },
      craps.edge "field"
    )
    assert_outcomes(
      { { "eleven", 7, 2 / 36 }, { "any_craps", 3, 4 / 36 }, { "lose", -1, 30 / 36 } },
      craps.edge "c_and_e"
    )
  end)

  it("count a level that pays nothing as a loss, and one that pays less as never paid", function()
    local fire = craps.edge "fire"
    local six, five, four = table.unpack(fire.outcomes)
    assert.same({ 6, 5, 4, 4 }, { six.name, five.name, four.name, #fire.outcomes })
    local rows = {
      { 6, 999, six.probability },
      { 4, 24, four.probability + five.probability },
      { 5, 20, 0 },
      { "lose", -1, fire.lose },
    }
    assert_outcomes(rows, craps.edge("fire", { rules = { pays = { fire = { [5] = 20 } } } }))
    rows[2][3], rows[3] = four.probability, { 5, 24, five.probability }
    assert_outcomes(rows, craps.edge("fire", { rules = { pays = { fire = { [5] = 24 } } } }))
  end)

  it("give a tie in replay to the earlier point", function()
    local chances = {}
    for _, row in ipairs(craps.edge("replay").outcomes) do
      chances[row.name] = row.probability
    end
    local twins = { ["4.3"] = "10.3", ["5.4"] = "9.4", ["6.3"] = "8.3", ["6.4"] = "8.4" }
    for low, high in pairs(twins) do
      assert.near(1, chances[low] / chances[high], 1e-12)
    end
  end)

  it("give a pay along the way as a mean count", function()
    -- Of the 14 ways that count, 6 are pairs: the next of them is one 3 times in 7.
    local times = 3 / 7 + 9 / 49
    local found = craps.edge("toll", NAMED)
    assert_outcomes({
      { "run", 2, 27 / 343 },
      { "twelve", 1, times / 6 },
      { "pair", 0.25, times * 5 / 6 },
      { "push", 0, (1 + times) / 7 },
      { "lose", -0.5, times * 3 / 7 },
      { "lose", -1, 3 / 7 },
    }, found)
    assert.same({ nil, true }, { found.outcomes[1].repeats, found.outcomes[2].repeats })
  end)

  it("have contributions that add up to minus the edge, for every bet", function()
    local function check(name, options)
      local found, sum = craps.edge(name, options), 0
      for _, row in ipairs(found.outcomes) do
        sum = sum + row.contribution
      end
      assert.near(-found.edge, sum, 1e-12, name)
    end
    for _, variant in ipairs { designs.named, designs.restless } do
      for _, name in ipairs(variant.bets) do
        check(name, { variant = variant })
      end
    end
    check("lay6", { rules = { commission = "bet" }, amount = 31 })
    check("dont_come", { odds = true })
    check("world", { rules = { pays = { any7 = 3 } } })
  end)
end)

describe("the option point", function()
  it("starts a bet with that point on", function()
    assert.equal("1/3", craps.edge("pass", { point = 4 }).fraction)
    assert.equal("-1/11", craps.edge("dont_pass", { point = 8 }).fraction)
    assert.equal("1/33", craps.edge("pass", { point = 6, odds = 2 }).fraction)
    assert_outcomes(
      { { "win", 1.5, 0.4 }, { "lose", -1, 0.6 } },
      craps.edge("pass_odds", { point = 9 })
    )
    assert.same(craps.edge "come", craps.edge("come", { point = 5 }))
  end)

  it("must be a point of the line, on which the bet can be in its first state", function()
    for _, wrong in ipairs { 7, 0, "6", false, 4.5 } do
      expect.error(
        "point must be one of the variant's points (4, 5, 6, 8, 9, 10)",
        craps.edge,
        "pass",
        { point = wrong }
      )
    end
    expect.error(
      "never in its first state",
      craps.edge,
      "long_hand",
      { variant = designs.named, point = 6 }
    )
  end)
end)

describe("the option lengths", function()
  it("gives the chance that a game is won or lost on each roll, however small", function()
    local lengths = craps.edge("pass", { lengths = 400 }).lengths
    assert.equal(401, #lengths)
    assert.near(8 / 36, lengths[1].win, 1e-15)
    for _, k in ipairs { 2, 3, 20, 400, 401 } do
      local win, lose = 0, 0
      for _, ways in ipairs { 3, 4, 5 } do
        local decides = (ways + 6) / 36
        local waits = 2 * ways / 36 * (1 - decides) ^ (k - 2) / (k == 401 and decides or 1)
        win, lose = win + waits * ways / 36, lose + waits * 6 / 36
      end
      assert.near(1, lengths[k].win / win, 1e-11)
      assert.near(1, lengths[k].lose / lose, 1e-11)
    end
  end)

  it("adds up to the bet's own chances", function()
    for _, name in ipairs { "dont_come", "pass_odds", "field", "fire", "toll" } do
      local found = craps.edge(name, { variant = designs.named, lengths = 3 })
      for _, verdict in ipairs { "win", "lose", "push" } do
        local sum = 0
        for _, row in ipairs(found.lengths) do
          sum = sum + row[verdict]
        end
        assert.near(found[verdict], sum, 1e-13, name)
      end
    end
  end)

  it("is checked", function()
    assert.is_nil(craps.edge("pass").lengths)
    expect.error(
      "lengths must be a whole number from 1 to 1000",
      craps.edge,
      "pass",
      { lengths = 0 }
    )
  end)
end)
