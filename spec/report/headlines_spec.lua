-- The reports answer a player's questions, and no headline misleads.
local bins = require "craps.report.bins"
local craps = require "craps"
local reading = require "spec.support.reading"
local report = require "craps.report"
local reports = require "spec.support.reports"

local says, records = reading.says, reading.records

local function json_of(subject)
  return require("dkjson").decode(report.render(subject, "json"))
end

local function field(unit)
  return function(t)
    t:bet("field", unit)
  end
end

describe("the report of a result", function()
  it("tells stopping at the goal from taking it home, and a stop-loss from going broke", function()
    local subject = reports.result {
      strategy = craps.strategies.three_point_molly(),
      rules = { min = 15 },
      bankroll = 390,
      win_goal = 200,
      stop_loss = 390,
      rolls = false,
      sessions = 10000,
    }
    assert.equal(0, subject.result.ended.bust)
    says(
      subject,
      "35.0% take home the $200 goal and 38.6% end broke",
      "Broke: -$390 38.6%",
      "Why play stopped Stopped at the win goal 61.4% Stopped at the stop-loss 38.6%",
      "61.4% stop at the goal, but 35.0% take it home",
      "Opening stakes, before any odds: pass $15, come $15 ($30 in all)."
    )
  end)

  it("gives the time and the cost an hour at the pace asked for, in each format", function()
    -- The field costs a 36th of its stake on each roll.
    local subject = reports.result {
      strategy = field(18),
      bankroll = 1e4,
      rolls = 30,
      engine = "exact",
    }
    says(subject, "Playing time 18 minutes", "Cost an hour $50.00")
    subject.pace = 20
    says(subject, "1.5 hours on average, at 20 rolls an hour", "Cost an hour $10.00")
    for _, figures in ipairs { records(subject)[1], (json_of(subject)) } do
      assert.near(1.5, figures.hours, 1e-9)
      assert.near(10, figures.cost_per_hour, 1e-9)
      assert.equal(0, figures.broke)
    end
  end)

  it("explains a loss beyond the stop-loss, and only then", function()
    local function stopped(stop_loss)
      return reports.result {
        strategy = field(10),
        stop_loss = stop_loss,
        rolls = 1,
        engine = "exact",
      }
    end
    says(stopped(5), "So 55.56% of sessions lose more than the $5, at worst $10.")
    assert.not_matches("lose more than", says(stopped(10)))
    says(
      reports.replay { strategy = field(10), stop_loss = 5, throws = { { 3, 4 } } },
      "past the stop"
    )
  end)

  it("does not let few going broke hide many running short", function()
    local options = { strategy = field(10), bankroll = 17, rolls = 2, engine = "exact" }
    says(reports.result(options), "0% end broke; 55.56% stop for lack of money")
    options.strategy, options.rank = nil, "broke"
    says(
      reports.compare({ { "a", field(10) }, { "b", field(15) } }, options),
      "With a, 55.56%",
      "Short"
    )
  end)

  it("calls several visits a trip", function()
    local subject = reports.result { visits = 3, sessions = 50, rolls = 10 }
    local text = says(subject, "50 simulated trips of 3 visits", "3 visits on one $300 bankroll")
    assert.not_matches("session", text)
    assert.not_matches("session", report.render(subject, "html"))
    says(reports.replay { visits = 2, rolls = 3 }, "-- Visit 2")
  end)

  it("draws the details, with a come bet counted once", function()
    local function come(t)
      t:bet(t.point and "come" or "pass", 5)
    end
    local subject = reports.result { strategy = come, details = true, sessions = 200, rolls = 30 }
    local text = says(subject, "What each bet cost", "Drawdown", "1 to 4 rolls")
    assert.not_matches("come6", text)
    local total = 0
    for _, bet in ipairs(require("craps.internal").statistics.bets(subject.result)) do
      total = total + bet.net
    end
    assert.near(subject.result.net.mean, total, 1e-9)
    local record, result, html = records(subject)[1], subject.result, report.render(subject, "html")
    assert.equal(result.bets.come6.net, record.bet_come6_net)
    assert.equal(result.drawdown.median, record.drawdown_median)
    assert.near(
      result.hands[2].share + result.hands[3].share + result.hands[4].share,
      record.hands_01_04_share,
      1e-12
    )
    reading.assert_sound_page(html)
    assert.equal(5, select(2, html:gsub("<figure>", "")))
  end)
end)

describe("the bin of those who are broke", function()
  it("holds them all and no others, wherever the line falls", function()
    local distribution = {}
    for i = 1, 200 do
      distribution[i] = { net = 5 * i - 505, share = 1 / 200 }
    end
    for solvent = -49900, 49000, 3700 do
      for _, tail in ipairs { 0, 0.1 } do
        local list = bins.gather({ { distribution = distribution } }, 12, tail, solvent)
        assert.is_true(list[1].broke)
        assert.near(-(-(solvent + 50000) // 500) / 200, list[1].shares[1], 1e-12)
        for i = 2, #list do
          assert.is_true(list[i].low * 100 >= solvent and not list[i].broke)
          assert.is_true(list[i].left >= list[i - 1].right and list[i].right > list[i].left)
        end
      end
    end
  end)
end)

describe("the first sentence", function()
  it("says that the best average comes of playing less", function()
    says(
      reports.sweep({ rolls = { 20, 100 } }, { engine = "exact" }),
      "rolls=20 has the best average result, -$0.944, and pays for it with less play, 14 minutes "
        .. "against 1 hour for rolls=100"
    )
  end)

  it("follows the ranking that was asked for", function()
    local players = { { "timid", field(5) }, { "bold", field(20) } }
    local options = { bankroll = 20, win_goal = 20, rolls = 1, engine = "exact", rank = "goal" }
    local subject = reports.compare(players, options)
    says(
      subject,
      "bold has the best chance of taking home the goal, 44.44%, and pays for it with a higher "
        .. "chance of going broke, 55.56% against 0% for timid",
      "Strategy Rank Average Median Goal Ahead Broke Time bold 1 -$0.556 -$20 44.44% 44.44% 55.56%"
    )
    assert.same({ 2, 1 }, { records(subject)[1].rank, records(subject)[2].rank })
    assert.equal(1, json_of(subject).standings.bold.rank)
  end)
end)

describe("warnings", function()
  local function pass(odds)
    return { "x" .. odds, craps.strategies.pass { odds = odds } }
  end

  it("say why two strategies tie, in each format", function()
    local subject = reports.compare({ pass(10), pass(100) }, { sessions = 50 })
    says(
      subject,
      "x10 and x100 tie",
      "Warning: x10: the odds limit",
      "Warning: x100: the odds limit"
    )
    assert.matches("Warning:</strong> x100: the odds limit", report.render(subject, "html"))
    assert.matches("^adjusted: the odds limit", records(subject)[1].warnings)
    assert.equal("pass=5", records(subject)[1].stakes)
  end)

  it("are shared if equal, and counted if many", function()
    local players = { pass(10), { "twin", pass(10)[2] } }
    for odds = 11, 18 do
      players[#players + 1] = pass(odds)
    end
    says(
      reports.compare(players, { sessions = 2 }),
      "x10 and twin: the",
      "3 more warnings not shown"
    )
  end)
end)
