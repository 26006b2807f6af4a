local craps = require "craps"
local data = require "craps.base.data"
local expect = require "spec.support.expect"
local problems = require "spec.support.problems"
local recursion = require "spec.support.recursion"
local with = require("craps.base.data").with

local DOUBLING = { bankroll = 300, win_goal = 300, rules = { min = 15, max = 5000 } }
local BOLD = { bankroll = 300, win_goal = 300, bets = { "pass" }, rules = { odds = 0 } }
local PASS = 244 / 495

local function best(options, changes)
  return craps.best(with(options, changes or {}))
end

local function split(text, separator)
  local parts = {}
  for part in text:gmatch("[^" .. separator .. "]+") do
    parts[#parts + 1] = part
  end
  return parts
end

local function assert_proven(found, label)
  local result = craps.exact(found.options)
  assert.near(found.chance, problems.chance_in(result, found.objective), 1e-9, label)
end

--- Nil for the one kind of random problem that has no model.
local function solve_random(options)
  local ok, found = pcall(craps.best, options)
  assert(ok or options.variant == "new_york" and found:find "paid up front", found)
  return ok and found or nil
end

describe("craps.best", function()
  it("gives the chances that a separate solver found", function()
    local count = 0
    for line in io.lines "spec/fixtures/cases/best.tsv" do
      local cells = split(line, "\t")
      if tonumber(cells[1]) then
        local odds = tonumber(cells[5]) or cells[5]
        local found = craps.best {
          bankroll = tonumber(cells[1]),
          win_goal = tonumber(cells[2]),
          rules = { min = tonumber(cells[3]), max = tonumber(cells[4]), odds = odds },
          bets = split(cells[6], ","),
          rolls = tonumber(cells[7]),
          objective = cells[8],
        }
        assert.near(tonumber(cells[9]), found.chance, 1e-10, line)
        assert.is_true(found.gap < 1e-10, line)
        count = count + 1
      end
    end
    assert.equal(22, count)
  end)

  it("achieves its chance in craps.exact, on random problems", function()
    local solved = 0
    for seed = 1, 120 do
      math.randomseed(seed)
      local found = solve_random(problems.random(50, 12))
      if found then
        assert_proven(found, "seed " .. seed)
        assert.is_true(found.gap < 1e-6, "seed " .. seed)
        assert.is_true(found.gap == 0 or found.chance < (found.ceiling or 2), "seed " .. seed)
        solved = solved + 1
      end
    end
    assert.is_true(solved > 100)
  end)

  it("agrees with a plain recursion, on small random problems", function()
    for seed = 1, 16 do
      math.randomseed(seed)
      local options = problems.random(7, 3)
      local found = solve_random(options)
      if found then
        assert.near(recursion(options, problems.STAYS_UP), found.chance, 1e-10, "seed " .. seed)
      end
    end
  end)

  it("agrees with it under each house rule that bears on a stake or a pay", function()
    local line = { bankroll = 6, win_goal = 8, rolls = 3, bets = { "pass" } }
    local buy = { bankroll = 6, win_goal = 5, bets = { "buy4" } }
    buy.weights = expect.weights(function(a, b) -- few throws keep the recursion quick
      return a == 3 and ({ 1, 0, 0, 2 })[b] or 0
    end)
    for _, case in ipairs {
      { line, { limits = { pass = { min = 4, max = 5 } } } },
      { line, { limits = { pass_odds = { min = 5 } } } },
      { line, { max_pay = 3 } },
      {
        with(line, { bets = { "dont_pass" }, win_goal = 4, rolls = 2 }),
        { max = 2, dont_odds = 0 },
        { max = 2 },
      },
      { buy, { commission_rate = 0.7 } },
      { buy, { commission_rate = 0.4, commission_rounding = "up" }, { commission_rate = 0.4 } },
      { buy, { commission = "bet" } },
    } do
      local options = with(case[1], { rules = case[2] })
      local found, label = craps.best(options), data.canonical(case[2])
      assert.near(recursion(options, problems.STAYS_UP), found.chance, 1e-10, label)
      assert.is_true(found.chance < best(case[1], { rules = case[3] }).chance - 1e-6, label)
      assert_proven(found, label)
    end
  end)

  it("plays on from a bankroll that is more than it needs", function()
    local options = { objective = "last", rolls = 4, bets = { "place_lose6", "dont_pass" } }
    local found = best(options, { bankroll = 95, rules = { min = 10 } })
    assert.near(1, found.chance, 1e-12)
    assert_proven(found)
  end)

  it("says bold play in two rows", function()
    local found = best(BOLD)
    assert.same({
      { from = 1, to = 300, bet = "pass", stake = "all" },
      { from = 301, to = 599, bet = "pass", stake = "rest" },
    }, found.plan)
    assert.same({ { from = 1, to = 599, bet = "pass", stake = "max" } }, found.card.rows)
    assert.same({ bankroll = 600, chance = 1 }, found.curve[#found.curve])
    assert.equal(150, found.curve[76].bankroll)
    assert.near(PASS * PASS, found.curve[76].chance, 1e-14)
  end)

  it("writes a strategy file that needs no global, and serves any bankroll", function()
    local found = best(DOUBLING)
    local strategy = assert(load(found.source, "=source", "t", {}))()
    local options = with(DOUBLING, { bankroll = 200, win_goal = 400 })
    local result =
      craps.exact(with(options, { strategy = strategy, strict = { "closed", "funds" } }))
    assert.near(craps.best(options).chance, result.reached_goal, 1e-9)
  end)

  it("gives the chance of its short card, followed to the letter", function()
    local found = best(DOUBLING)
    local card, cost = found.card, { [4] = 1, [5] = 2, [6] = 5, [8] = 5, [9] = 2, [10] = 1 }
    local pay = { [4] = 2, [5] = 3, [6] = 6, [8] = 6, [9] = 3, [10] = 2 }
    local function by_the_card(t)
      local bet, lack = t:bets()(), 600 - t.worth
      if bet then
        local wins, risks = pay[t.point], cost[t.point]
        if bet == "dont_pass" then
          wins, risks = risks, wins
        end
        local enough = -((t:amount(bet) - lack) * risks // wins)
        local most = t:amount(bet) * (bet == "pass" and 7 - math.abs(7 - t.point) - 1 or 6)
        t:bet(bet .. "_odds", math.max(0, math.min(enough, most, t.worth - t:amount(bet))))
      end
      for _, row in ipairs(bet and {} or card.rows) do
        if t.worth >= row.from and t.worth <= row.to then
          t:bet(row.bet, math.max(15, math.min(row.stake, t.worth, lack)))
        end
      end
    end
    assert.is_true(card.odds and #card.rows <= 12)
    assert.is_true(card.chance < found.chance and card.chance > found.chance - 0.002)
    local result = craps.exact(with(found.options, { strategy = by_the_card }))
    assert.near(card.chance, result.reached_goal, 1e-9)
  end)

  it("has a ceiling from the cheapest way to win a dollar", function()
    local won = 949 / 1980 + 6 / 36 * 2 / 3 * 3 + 8 / 36 * 3 / 5 * 4 + 10 / 36 * 6 / 11 * 5
    assert.near(1 / (2 + 3 / 220 / won), best(DOUBLING).ceiling, 1e-12)
    -- A buy of $39 pays $1 of commission, whatever the step of the search.
    assert.near(1 / (2 + 1 / 77), best(DOUBLING, { bets = { "buy" }, step = 10 }).ceiling, 1e-12)
    assert.is_nil(craps.best({ objective = "last", rolls = 3, bankroll = 2 }).ceiling)
  end)

  it("proves its answer in a fair game, and in one that favours the player", function()
    local lay = { bankroll = 20, win_goal = 30, bets = { "lay4" } }
    local fair = best(lay, { rules = { commission_rate = 0 } })
    assert.near(0.4, fair.ceiling, 1e-12)
    assert.near(0.4, fair.chance, 1e-12)
    assert.is_false(fair.house_wins)

    local timid =
      best(BOLD, { bankroll = 3, win_goal = 400, rules = { odds = 0, pays = { pass = 2 } } })
    assert.is_nil(timid.ceiling)
    assert.is_true(timid.gap < 1e-7)
    assert.equal(1, timid.plan[1].stake)
    assert_proven(timid)
  end)

  it("works out a long walk of small bets", function()
    local found = best(BOLD, { bankroll = 500, win_goal = 500, rules = { max = 1, odds = 0 } })
    assert.near(1, found.chance * (1 + ((1 - PASS) / PASS) ^ 500), 1e-9)
  end)

  it("gives a chance of 0 for a goal that is out of reach", function()
    local never_seven = expect.weights(function(a, b)
      return a + b == 2 and 1 or 0
    end)
    for _, changes in ipairs {
      { bankroll = 0 },
      { bankroll = 14 },
      { rolls = 1, win_goal = 301 },
      { bets = { "pass" }, weights = never_seven },
      { bets = { "place6" }, weights = never_seven },
    } do
      local found = best(DOUBLING, changes)
      assert.equal(0, found.chance)
      assert.equal(0, craps.exact(found.options).reached_goal)
    end
  end)

  it("takes families and groups, and odds beside their flat bet", function()
    local function chance(bets)
      return best(DOUBLING, { bankroll = 40, win_goal = 25, bets = bets }).chance
    end
    assert.equal(chance { "place5", "place6", "place8", "place9" }, chance { "inside" })
    assert.equal(chance { "big6", "big8" }, chance { "big", "big6" })
    assert.equal(chance { "pass" }, chance { "pass_odds", "pass" })
    assert.same(
      { "pass" },
      craps.best({ variant = "crapless", bankroll = 9, win_goal = 1 }).settings.bets
    )
  end)

  it("names a bet that it cannot model", function()
    local variant = craps.variant {
      extends = "casino",
      bets = {
        second = {
          start = 0,
          on_roll = function(roll, seen)
            if seen == 0 then
              return "stay", 1
            end
            return roll.sum == 7 and "lose" or "win", 1
          end,
        },
        drip = function(roll)
          if roll.hard then
            return "pay", 1
          end
          return roll.sum == 7 and "lose" or nil
        end,
      },
    }
    for _, bet in ipairs { "come", "dont_come", "put6", "fire", "pass_odds", "second", "drip" } do
      expect.error(
        ("cannot use '%s'"):format(bet),
        best,
        DOUBLING,
        { variant = variant, bets = { bet } }
      )
    end
    local up_front = { variant = "new_york", bets = { "buy4" }, rolls = 5 }
    expect.error("cannot use 'buy4': its commission is paid up front", best, DOUBLING, up_front)
  end)

  it("checks its options", function()
    expect.error("the objective 'goal' needs win_goal", craps.best, {})
    expect.error("the objective 'last' needs rolls", craps.best, { objective = "last" })
    expect.error("win_goal cannot be given", best, BOLD, { objective = "ahead", rolls = 5 })
    expect.error("unknown objective 'gaol'", best, BOLD, { objective = "gaol" })
    expect.error("unknown bet 'feild' (did you mean 'field'?)", best, BOLD, { bets = { "feild" } })
    expect.error("bets must name at least one bet", best, BOLD, { bets = {} })
    expect.error("bets must be a list", best, BOLD, { bets = "pass" })
    expect.error("step must be a multiple of the chip", best, BOLD, { step = 2.5 })
    expect.error("no multiple of a step of 6000", best, DOUBLING, { step = 6000 })
    expect.error("unknown option 'stop_loss'", best, BOLD, { stop_loss = 5 })
  end)

  it("coarsens its step to fit, or refuses with a step that does", function()
    local tight = with(DOUBLING, { bankroll = 1000, win_goal = 1000, max_memory = 4 << 20 })
    local found = best(tight)
    assert.is_true(found.step > 1)
    assert.near(0.4975980737, found.chance, 2e-3)
    expect.error(("A step of %d would do"):format(found.step), best, tight, { step = 1 })
    expect.error("no step would do. Give fewer rolls", best, DOUBLING, { rolls = 1e9 })
    expect.error("no step would do", best, DOUBLING, { bankroll = 1e12, win_goal = 1e12 })
  end)

  it("reports progress, which may yield or stop it", function()
    local seen = {}
    local found = coroutine.wrap(best)
    local answer, total = found(DOUBLING, { progress = coroutine.yield })
    while type(answer) == "number" do
      seen[#seen + 1] = answer / total
      assert.is_true(#seen == 1 or seen[#seen] >= seen[#seen - 1])
      answer, total = found()
    end
    assert.is_true(#seen > 3 and seen[#seen] == 1)
    assert.near(0.4973140683, answer.chance, 1e-10)
    local function stop()
      return false
    end
    expect.error("stopped by progress", best, DOUBLING, { progress = stop })
  end)

  it("stops at Ctrl-C", function()
    expect.interrupted(best, DOUBLING, { bankroll = 2000, win_goal = 2000 })
  end)
end)
