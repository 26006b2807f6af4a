local craps = require "craps"
local reading = require "spec.support.reading"
local report = require "craps.report"
local reports = require "spec.support.reports"

local PASS = reports.flat("pass", 10)
local RUIN = { strategy = PASS, bankroll = 100, win_goal = 100, rolls = false, engine = "exact" }

local says, parse_csv, records = reading.says, reading.parse_csv, reading.records
local assert_sound_page, assert_fits = reading.assert_sound_page, reading.assert_fits

describe("every kind of report", function()
  for _, subject in ipairs(reports.all(reports.AWKWARD)) do
    it(subject.kind .. ": text fits the terminal, and holds no control character", function()
      for _, width in ipairs { 50, 80, 120 } do
        local text = report.render(subject, "text", { width = width, unicode = true })
        assert_fits(text, width)
        assert.truthy(utf8.len(text))
        assert.is_nil(text:match "[\0-\9\11-\31\127]")
      end
      assert.not_matches("%c", table.concat(report.warnings(subject)))
    end)

    it(subject.kind .. ": colour changes nothing else", function()
      local coloured = report.render(subject, "text", { colour = true })
      assert.matches("\27[1m", coloured, 1, true)
      assert.equal(report.render(subject, "text"), (coloured:gsub("\27%[[%d;]+m", "")))
    end)

    it(subject.kind .. ": CSV is rectangular, and holds no formula", function()
      local rows = parse_csv(report.render(subject, "csv"))
      assert.is_true(#rows >= 2)
      for _, row in ipairs(rows) do
        assert.equal(#rows[1], #row)
        for _, cell in ipairs(row) do
          assert(tonumber(cell) or not cell:find "^[=+@%s-]", cell)
        end
      end
    end)

    it(subject.kind .. ": HTML keeps a name as text, and gives the command", function()
      local html = report.render(subject, "html")
      assert_sound_page(html)
      assert.matches("<code>craps " .. subject.kind .. " &#39;=1+1,&quot;&lt;img", html, 1, true)
    end)
  end

  it("is plain ASCII unless asked", function()
    for _, subject in ipairs(reports.all "name") do
      assert.is_nil(report.render(subject, "text"):match "[\128-\255]")
    end
    assert.matches("█", report.render(reports.result(), "text", { unicode = true }))
  end)

  it("is marked in every format if partial", function()
    local subject = reports.result { sessions = 50 }
    assert.not_matches("PARTIAL", says(subject))
    subject.partial = true
    says(subject, "PARTIAL")
    assert.matches("<strong>PARTIAL", report.render(subject, "html"))
    assert.equal("true", records(subject)[1].partial)
  end)
end)

describe("the report of a result", function()
  it("gives the figures of gambler's ruin, with no intervals", function()
    local text = says(
      reports.result(RUIN),
      "On average you take home $85.95 of your $100: a session loses $14.05.",
      "Chance of ending ahead 42.98%",
      "Chance of going broke 57.02%",
      "House edge 1.41%",
      "Stopped at the win goal 42.98%",
      "$100 bankroll, win goal $100",
      "Engine exact"
    )
    assert.not_matches("interval", text)
  end)

  it("gives a sample's intervals, and its refusals as warnings", function()
    local subject = reports.result()
    says(
      subject,
      "Average result -$6 95% interval -$13 to +$2",
      "within the noise of breaking even"
    )
    says(subject, "Warning: in 8.6% of sessions a bet was refused because the money ran short")
    assert.same({}, report.warnings(reports.result { bankroll = 1e6 }))
  end)

  it("says why a strategy ran directly", function()
    local calls = 0
    local subject = reports.result {
      sessions = 2,
      strategy = function()
        calls = calls + 1
      end,
    }
    says(subject, "Engine direct, because " .. subject.result.why)
  end)

  it("shows neither a remote chance as none nor a near certainty as certain", function()
    local subject = reports.result(RUIN)
    subject.result.ended, subject.result.unaccounted = { win_goal = 1.0, bust = 1e-200 }, 0
    subject.result.broke, subject.result.reached_goal = 1e-200, 1.0
    says(subject, "going broke 1 in 1.0e200", "the goal >99.9999%", "win goal >99.9999%")
  end)

  it("warns of what an exact analysis left out", function()
    local rough = require("craps.base.data").overlay(RUIN, { tolerance = 0.2 })
    says(reports.result(rough), "Warning: the figures leave out", "may be low by up to")
  end)

  it("names the parameters, the dice and the sessions of a shard", function()
    local weights = {}
    for a = 1, 6 do
      weights[a] = { 1, 1, 1, 1, 1, a == 1 and 7 or 1 }
    end
    local subject = reports.result { first = 101, sessions = 50, weights = weights }
    subject.result.settings.strategy.params = { unit = 25, numbers = { 6, 8 } }
    says(subject, "pass (numbers={6, 8}, unit=25)", "3.5 rolls per seven", "sessions 101 to 150")
  end)

  it("sets exactly those who are broke apart", function()
    local histogram = require "craps.report.histogram"
    local result = reports.result().result
    local shares = {}
    for _, layer in ipairs(histogram.chart(result, histogram.RESULTS).chart.layers) do
      for _, bar in ipairs(layer.points) do
        shares[layer.style] = (shares[layer.style] or 0) + bar.y2 - bar.y
      end
    end
    assert.near(result.broke, shares.broke, 1e-12)
    assert.near(result.ahead, shares.s1, 1e-12)
    assert.near(1, shares.broke + shares.behind + shares.s1, 1e-12)
  end)

  it("keeps every digit in CSV", function()
    local subject = reports.result()
    local record, result = records(subject)[1], subject.result
    assert.same(
      { result.net.low, result.edge.mean, result.ended.bust, craps.quantile(result, 0.05) },
      { record.low, record.edge, record.ended_bust, record.p05 }
    )
  end)

  local huge = { strategy = reports.flat("pass", 1e9), bankroll = 1e12, rules = { max = 1e9 } }
  local cents = { strategy = reports.flat("pass", 0.01), rules = { chip = 0.01, min = 0.01 } }
  for _, case in ipairs {
    { "one session", { sessions = 1 }, "You take home $374 for your $300: this session won $74." },
    { "two sessions", { sessions = 2 }, "even the intervals are unreliable" },
    { "no bets", { strategy = function() end }, "Nothing was wagered" },
    { "no money", { bankroll = 0 }, "going broke 100%" },
    { "billions", huge, "loses $570,000,000" },
    { "cents", cents, "loses $0.0057" },
  } do
    it("copes with " .. case[1], function()
      local subject = reports.result(case[2])
      says(subject, case[3])
      assert_fits(report.render(subject, "text"), 80)
      assert_sound_page(report.render(subject, "html"))
    end)
  end

  it("stays small for a vast distribution and survival curve", function()
    local subject, count = reports.result { sessions = 50 }, 100000
    for i = 1, count do
      subject.result.distribution[i] = { net = (i - 30000) / 100, share = 1 / count }
      subject.result.survival[i] = 1 - i / count
    end
    assert.is_true(#report.render(subject, "html") < 60000)
  end)
end)

describe("the report of a comparison", function()
  it("says when a difference is within the noise", function()
    local subject = reports.compare { { "do", PASS }, { "dont", reports.flat("dont_pass", 10) } }
    assert.is_true(subject.comparison.differences[1].within_noise)
    says(subject, "dont has the best average result", "The lead over do is within the noise")
  end)

  it("puts the better first, with the interval turned to match", function()
    local subject =
      reports.compare { { "a", reports.iron_cross }, { "b", reports.with_odds(10, 2) } }
    says(subject, "The lead is more than luck.", "b over a +$36 +$30 to +$43 clear")
    local pair, given = records(subject)[3], subject.comparison.differences[1]
    assert.same({ "a", "b", given.mean }, { pair.strategy, pair.versus, pair.mean })
  end)

  it("finds that odds change no exact average", function()
    local players = { { "flat", PASS }, { "odds", reports.with_odds(10, 1) } }
    local subject = reports.compare(players, { engine = "exact", bankroll = 5000, rolls = 20 })
    assert.not_matches("noise", says(subject, "tie for the best average result"))
  end)

  it("draws every one of many strategies", function()
    local players = {}
    for i = 1, 8 do
      players[i] = { "unit" .. i, reports.flat("pass", 5 * i) }
    end
    local html = report.render(reports.compare(players, { sessions = 50 }), "html")
    assert.equal(2, select(2, html:gsub("</svg>unit8</li>", "")))
  end)
end)

describe("the report of a sweep", function()
  it("names the best row, and one warning covers many rows", function()
    local subject = reports.sweep { unit = { 25, 5, 50, 75 } }
    says(subject, "unit=5 has the best average result, -$4.60,", "unit=75 and 2 others: in up to")
    assert.equal(50, records(subject)[3].vary_unit)
  end)

  it("names no winner among exact rows that are equal", function()
    local function exactly(vary)
      return reports.sweep(vary, { rolls = 30, bankroll = 1e5, engine = "exact" })
    end
    says(exactly { odds = { 0, 1, 2 } }, "All 3 tie for the best average result, -$1.36.")
    says(
      exactly { odds = { 0, 1, 2 }, unit = { 20, 10 } },
      "odds=0, unit=10; odds=1, unit=10 and odds=2, unit=10 tie"
    )
  end)

  it("leaves a varied setting out of the common ones", function()
    assert.not_matches(
      "%d bankroll",
      says(reports.sweep { bankroll = { 100, 200 } }, "bankroll=200")
    )
  end)

  it("draws values that are not numbers, and very many values", function()
    local many = {}
    for i = 1, 110 do
      many[i] = i
    end
    for _, vary in ipairs {
      { x = { "a", false, { 1 } } },
      { x = { 5 } },
      { x = { 5, 5 } },
      { x = many },
    } do
      local html = report.render(reports.sweep(vary, { sessions = 2, rolls = 5 }), "html")
      assert_sound_page(html)
      assert.equal(4, select(2, html:gsub("<figure>", "")))
    end
  end)
end)

describe("the report of a bankroll", function()
  it("says what to bring", function()
    local subject = reports.bankroll()
    says(
      subject,
      ("Bring $%d: that was enough for every bet in at least 95%%"):format(subject.needed)
    )
  end)

  it("warns when the sample is too small for the confidence", function()
    says(
      reports.bankroll { confidence = 0.999 },
      "2,000 sessions cannot pin down a confidence of 99.9%"
    )
  end)
end)

describe("the report of an edge", function()
  it("gives the fraction and the pays as a casino does", function()
    says(
      reports.edge "place6",
      "1.515% exactly 1/66",
      "win 7 to 6 0.454545",
      "loses $1.52 for every"
    )
    says(
      reports.edge("dont_pass", { amount = 10 }),
      "Pushes 2.78%",
      "loses the stake 0.492929 1 in 2.03 -0.492929 -$10"
    )
    says(reports.edge "pass_odds", "This bet is fair")
    local travelled = reports.edge "dont_come4"
    travelled.closed = "never"
    says(travelled, "wins $33.33", "Nobody can bet here directly")
  end)

  it("lists bets in the order given", function()
    local backed = reports.edges { "pass" }
    backed.settings.odds = true
    says(backed, "Line bets are counted with the most odds allowed behind them.")
    says(reports.edges { "pass", "any7" }, "pass 1.41% 7/495 49.29% 3.4 1.00 any7 16.67% 1/6")
  end)
end)

describe("the report of a replay", function()
  local THROWS = { { 2, 2 }, { 3, 3 }, { 3, 4 }, { 5, 5 } }

  it("follows the money roll by roll", function()
    local subject = reports.replay { throws = THROWS, bankroll = 50 }
    says(
      subject,
      "1 off pass $10 2+2=4 point is 4 $50",
      "-- Refused (funds): field",
      "3+3=6 place6 +$14 $64",
      "seven-out",
      "-- Shooter 2",
      "You take home $10, $40 down, after 4 rolls. Play stopped because the throws ran out.",
      "Bets still on the table count at face value."
    )
    local third = records(subject)[3]
    assert.same({ 54, 0, 54, 10 }, { third.staked, third.won, third.lost, third.worth })
    assert.equal("field=funds", records(subject)[2].refusals)
  end)

  it("accounts for commission paid up front", function()
    local given =
      { throws = THROWS, strategy = reports.flat("buy4", 20), rules = { commission = "bet" } }
    says(reports.replay(given), "point is 4, commission -$1 $299")
    assert.not_matches("commission", says(reports.replay { throws = THROWS }))
  end)

  it("reports a refusal that no roll followed", function()
    says(reports.replay { bankroll = 5 }, "could not afford", "Warning: once a bet was refused")
  end)

  it("says so when a page leaves rows out", function()
    local subject = reports.replay { strategy = function() end, rolls = 5002 }
    assert.matches("2 more rows not shown", report.render(subject, "html"))
  end)
end)

describe("the report on fairness", function()
  it("passes fair dice, and says what a p-value is not", function()
    local subject = reports.rolls(reports.throws(600))
    says(subject, "consistent with fair dice", "It is not the chance that the dice are fair")
    assert.equal(11 + 1 + 6 + 1, #records(subject))
  end)

  it("catches loaded dice", function()
    local row = { 3, 1, 1, 1, 1, 1 }
    local throws = reports.throws(600, { row, row, row, row, row, row })
    says(reports.rolls(throws), "do not look like fair dice", "<0.0001")
  end)

  it("does not make much of one p-value in four", function()
    local subject = reports.rolls(reports.throws(600))
    subject.fairness.tests[1].p = 0.03
    says(subject, "with 4 tests that often happens by luck")
  end)

  it("gives no verdict on a few totals", function()
    local subject = reports.rolls(craps.parse_rolls "8 9 10")
    says(subject, "too few rolls to judge", "no sevens", "Faces are not tested", "(rough)")
    assert_sound_page(report.render(subject, "html"))
  end)
end)

describe("CSV", function()
  it("disarms text that a spreadsheet would run, and leaves numbers alone", function()
    local render = require("craps.report.csv").render
    for _, case in ipairs {
      { "=A1", "'=A1" },
      { "+1", "'+1" },
      { "-1", "'-1" },
      { "@a", "'@a" },
      { "\tx", "' x" },
      { "\rx", "' x" },
      { " =1", "' =1" },
      { "a;=1", '"a;\'=1"' },
      { 'a,"b"', '"a,""b"""' },
      { "\255", "\u{FFFD}" },
      { -1234.5, "-1234.5" },
      { false, "false" },
    } do
      assert.equal("x\n" .. case[2] .. "\n", render({ "x" }, { { x = case[1] } }))
    end
  end)
end)
