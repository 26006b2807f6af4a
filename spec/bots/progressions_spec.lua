local bots = require "spec.support.bots"
local craps = require "craps"

local progressions = craps.progressions

--- The stakes on a run of results for the pass line, such as "LLW", each decided in one roll.
local function stakes_on(strategy, results, options)
  return bots.stakes(strategy, results:gsub(".", { W = "7 ", L = "2 " }), options)
end

describe("the progression", function()
  for _, case in ipairs {
    { "martingale", "LLLWWL", "10 20 40 80 10 10", 10 },
    { "grand_martingale", "LLLWW", "10 30 70 150 10", 50 },
    { "paroli", "WWWWLL", "10 20 40 10 20 10", 50 },
    { "paroli", "WWWW", "10 20 10 20", 60, { wins = 2 } },
    { "dalembert", "LLLWLWWLWWWW", "10 20 30 40 30 40 30 20 30 20 10 10", 70 },
    { "reverse_dalembert", "WWWLLLLW", "10 20 30 40 30 20 10 10", -30 },
    { "fibonacci", "LLLLLWLWWW", "10 10 20 30 50 80 30 50 20 10", 10 },
    { "fibonacci", "LLLWLL", "10 10 20 30 10 20", -40 },
    -- 1 2 3 4; 1 2 3 4 5; 2 3 4; 2 3 4 6; 3 4; cleared for 10 units; and again
    { "labouchere", "LWLWWL", "50 60 60 80 70 50", 100 - 50 },
    { "labouchere", "WLWW", "40 20 40 40", 60 + 40, { sequence = { 1, 2, 3 } } },
    { "labouchere", "LW", "20 40", 20, { sequence = 2 } },
    { "labouchere", "W", "70", 70, { sequence = "3, 1, 4" } },
    -- Running totals: -1 -2 -1 -3 -5 -3 0, and then one unit is enough.
    { "oscars_grind", "LLWLLWWWW", "10 10 10 20 20 20 30 10 10", 20 },
    { "one_three_two_six", "WWWWWWLWL", "10 30 20 60 10 30 20 10 30", 120 + 20 - 20 },
  } do
    it(("%s follows %s"):format(case[1], case[2]), function()
      local stakes, played = stakes_on(progressions[case[1]](case[5]), case[2])
      assert.same({ case[3], case[4] }, { stakes, played.net })
    end)
  end

  for _, case in ipairs {
    { "full_press", "12 12 24 48 96 192 12", 14 + 28 + 56 + 112 - 192 },
    { "half_press", "12 12 18 24 36 54 12", 14 + 21 + 28 + 42 - 54 },
    { "press_and_pull", "12 12 24 24 48 48 12", 14 + 28 + 28 + 56 - 48 },
  } do
    it(case[1] .. " follows four hits on the 6, and a seven-out", function()
      local stakes, played = bots.stakes(progressions[case[1]](), "4 6 6 6 6 7 5")
      assert.same({ case[2], case[3] }, { stakes, played.net })
    end)
  end

  it("half_press moves off the least bet", function()
    assert.equal("6 6 12 18", (bots.stakes(progressions.half_press(), "4 6 6 6", { rules = {} })))
  end)
end)

describe("a progression sizes", function()
  local function martingale(bet, sums, options)
    return (bots.stakes(progressions.martingale { bet = bet }, sums, options))
  end

  it("a pass bet that goes to a point", function()
    assert.equal("10 10 10 20 20 10", martingale("pass", "4 5 7 6 6 8"))
  end)

  it("a don't pass bet, which a push leaves as it was", function()
    assert.equal("10 20 20 40 10", martingale("dont_pass", "7 12 11 3 4"))
  end)

  it("a come bet, one at a time, wherever it travels", function()
    bots.follow(progressions.martingale { bet = "come" }, {
      { "", 4 },
      { "come=10", 3 },
      { "come=20", 9 },
      { "come9=20", 4 },
      { "come9=20", 7 },
      { "", 5 },
      { "come=40", 6 },
      { "come6=40", 6 },
      { "come=10", 11 },
    })
  end)

  it("a don't come bet through a push", function()
    assert.equal("0 10 20 20 20 40", martingale("dont_come", "4 11 12 6 6 2"))
  end)

  it("the field, whatever a win pays", function()
    assert.equal("10 20 40 10", martingale("field", "5 7 12 9"))
  end)

  it("a place bet, which comes back down after a win", function()
    assert.equal("12 12 24 24 24 12", martingale("place6", "4 7 7 5 6 8"))
  end)

  it("a lay bet in amounts that pay evenly", function()
    assert.equal("12 24 12", martingale("lay5", "5 7 2"))
  end)

  it("a buy bet that comes down when it wins", function()
    local options = { variant = "new_york" }
    assert.equal(
      "10 10 20",
      (bots.stakes(progressions.full_press { bet = "buy4" }, "5 4 2", options))
    )
  end)

  it("a hardway, which may be under the table minimum", function()
    local strategy = progressions.martingale { bet = "hard8", unit = 1 }
    assert.equal("1 1 2 4 1", (bots.stakes(strategy, "4 8 8 h8 5")))
  end)

  it("a put bet", function()
    assert.equal("0 10 0 20", martingale("put6", "4 7 5 6"))
  end)

  it("a side bet, when the house takes it", function()
    assert.equal("10 10 20 20", martingale("fire", "4 7 5 6"))
    assert.equal("10 10 10 10 10 0 0 10", martingale("small", "2 3 4 5 6 8 7 9"))
  end)

  it("a bet only when it is told to", function()
    local strategy = progressions.martingale { bet = "field", when = "point" }
    assert.equal("0 10 20 0 40", (bots.stakes(strategy, "4 5 7 6 9")))
    strategy = progressions.martingale { bet = "field", when = "come_out" }
    assert.equal("10 0 20", (bots.stakes(strategy, "5 7 9")))
  end)

  it("a bet of the user's own", function()
    local variant = craps.variant {
      name = "doubles",
      bets = {
        doubles = function(roll)
          return roll.hard and "win" or "lose", roll.hard and "14:3" or nil
        end,
      },
    }
    assert.equal("12 24 12", martingale("doubles", "5 h4 5", { variant = variant }))
  end)

  it("in cents", function()
    local options = { rules = { min = 0.1, chip = 0.01 } }
    assert.equal("0.1 0.3 0.7", (stakes_on(progressions.grand_martingale(), "LLL", options)))
  end)
end)

describe("a progression at the table maximum", function()
  local options = { rules = { min = 10, max = 50 } }

  for _, case in ipairs {
    { "martingale", "LLLLLWW", "10 20 40 50 50 50 10" },
    { "grand_martingale", "LLLW", "10 30 50 50" },
    { "paroli", "WWWWW", "10 20 40 50 10", { wins = 4 } },
    { "dalembert", "LLLLLLWW", "10 20 30 40 50 50 50 40" },
    { "reverse_dalembert", "WWWWWWLL", "10 20 30 40 50 50 50 40" },
    { "fibonacci", "LLLLLLLWW", "10 10 20 30 50 50 50 50 30" },
    { "labouchere", "LWW", "50 50 50" },
    { "oscars_grind", "LLLLLLLLLLLLLLLLLLLLWWWWWW", ("10 "):rep(21) .. "20 30 40 50 50" },
    { "one_three_two_six", "WWWWW", "10 30 20 50 10" },
    { "full_press", "WWWWW", "10 20 40 50 50", { bet = "pass" } },
    { "half_press", "WWWWWW", "10 15 22 33 49 50", { bet = "pass" } },
    { "press_and_pull", "WWWWWW", "10 20 20 40 40 50", { bet = "pass" } },
  } do
    it("holds there: " .. case[1], function()
      assert.equal(case[3], (stakes_on(progressions[case[1]](case[4]), case[2], options)))
    end)
  end

  it("holds at an amount that pays evenly", function()
    assert.equal("12 12 24 48 48", (bots.stakes(progressions.full_press(), "4 6 6 6 6", options)))
  end)

  it("can start again", function()
    local strategy = progressions.martingale { at_max = "restart" }
    assert.equal("10 20 40 10 20", (stakes_on(strategy, "LLLLL", options)))
  end)

  it("can leave", function()
    local stakes, played = stakes_on(progressions.martingale { at_max = "leave" }, "LLLLL", options)
    assert.same({ "10 20 40", "left" }, { stakes, played.ended })
  end)

  it("still bets the maximum itself", function()
    local strategy = progressions.martingale { at_max = "leave" }
    assert.equal("10 20 40", (stakes_on(strategy, "LLW", { rules = { min = 10, max = 40 } })))
  end)
end)

describe("a progression that is short of money", function()
  local function ending(parameters, results, bankroll, name)
    local strategy = progressions[name or "martingale"](parameters)
    local stakes, played = stakes_on(strategy, results, { bankroll = bankroll })
    return stakes .. ", " .. played.ended
  end

  it("starts again, until one unit is too much", function()
    assert.equal("10 20 10 20, bust", ending({}, "LLLLL", 65))
  end)

  it("can bet all that is left", function()
    assert.equal("10 20 35 10, throws", ending({ when_short = "all_in" }, "LLWW", 65))
    assert.equal("10 20 35, bust", ending({ when_short = "all_in" }, "LLLW", 65))
  end)

  it("can go all in before it has ever afforded a unit", function()
    local strategy = progressions.martingale { unit = 50, when_short = "all_in" }
    local options = { bankroll = 6, rules = { min = 5, max = 10 } }
    assert.equal("6 10", (stakes_on(strategy, "WLL", options)))
  end)

  it("can leave, unless it is bust anyway", function()
    assert.equal("10 20, left", ending({ when_short = "leave" }, "LLL", 65))
    assert.equal("10 20, bust", ending({ when_short = "leave" }, "LLL", 35))
  end)

  it("opens with as many units as it can", function()
    assert.equal("50 30, bust", ending({}, "LLL", 85, "labouchere"))
  end)

  it("goes bust with cash over the minimum but under its unit", function()
    assert.equal("25, bust", ending({ unit = 25 }, "LL", 45))
    assert.equal(", bust", ending({ bet = "place6" }, "LL", 11))
  end)

  it("lowers a bet that stayed up", function()
    local strategy = progressions.one_three_two_six { bet = "place6" }
    assert.equal("12 12 12", (bots.stakes(strategy, "4 6 5", { bankroll = 12 })))
  end)

  it("reports the stake that it could not make", function()
    local _, played = stakes_on(progressions.martingale(), "LLL", { bankroll = 65 })
    assert.matches("a bet of 40 needs more cash", played.ledger[3].refusals[1].message)
  end)
end)
