local craps = require "craps"
local expect = require "spec.support.expect"
local lab = require "spec.support.lab"
local model = require "spec.support.model"

local fails, flat, with = expect.error, lab.flat, lab.with
local pass = flat("pass", 10)

local function replay(strategy, text, options)
  local throws = assert(craps.parse_rolls(text, { layout = "totals" }))
  return craps.replay(with({ strategy = strategy, throws = throws, bankroll = 100 }, options or {}))
end

describe("craps.replay", function()
  it("has a ledger of each roll's bets, results, refusals and worth", function()
    local function strategy(t)
      t:bet("pass", t.point and 20 or 10)
      t:bet("field", 5)
    end
    local played = replay(strategy, "2-2 3-4")
    local message = "pass can be placed or raised only while the point is off"
    assert.same({
      {
        roll = 1,
        shooter = 1,
        a = 2,
        b = 2,
        sum = 4,
        outcome = "point",
        bets = { pass = 10, field = 5 },
        won = { field = 5 },
        lost = {},
        refusals = {},
        bankroll = 95,
        worth = 105,
      },
      {
        roll = 2,
        shooter = 1,
        point = 4,
        a = 3,
        b = 4,
        sum = 7,
        outcome = "lose",
        bets = { pass = 10, field = 5 },
        won = {},
        lost = { pass = 10, field = 5 },
        refusals = { { bet = "pass", code = "closed", message = message } },
        bankroll = 90,
        worth = 90,
      },
    }, played.ledger)
    assert.same(
      { -10, "throws", 2, 20, 5, -10 },
      { played.net, played.ended, played.rolls, played.wagered, played.peak, played.trough }
    )
  end)

  it("counts bets at face value when the list ends", function()
    local played = replay(pass, "7 4 5")
    assert.same({ 10, "throws", 3 }, { played.net, played.ended, #played.ledger })
    played = craps.replay { strategy = error, throws = {} }
    assert.same({ 0, "throws", {} }, { played.net, played.ended, played.ledger })
  end)

  it("takes the rolls of a table as its throws", function()
    local t = craps.table { dice = craps.dice { throws = { { 3, 4 }, { sum = 8 } } } }
    local ledger = craps.replay({ strategy = pass, throws = { t:roll(), t:roll() } }).ledger
    assert.same({ 3, 4, 8 }, { ledger[1].a, ledger[1].b, ledger[2].sum, ledger[2].a })
  end)

  it("has no limit on rolls unless one is given", function()
    assert.equal(3000, replay(pass, ("7 "):rep(300)).net)
  end)

  it("ends by the session rule, and runs out on the throws that are left", function()
    local played = replay(pass, "4 5 4 7 7", { rolls = 1 })
    assert.same({ 10, "limit", 3 }, { played.net, played.ended, #played.ledger })
    assert.same({ nil, true }, { played.ledger[1].runout, played.ledger[2].runout })
    assert.equal(0, replay(pass, "4 5 4 7 7", { rolls = 1, runout = false }).net)
    assert.equal("win_goal", replay(pass, "7 7", { win_goal = 20 }).ended)
    played = replay(pass, "2 7", { bankroll = 15 })
    assert.same({ -10, "bust", "funds" }, { played.net, played.ended, played.refusals[1].code })
  end)

  it("plays any simulated session again", function()
    local options = { strategy = lab.mixed, seed = 5, rolls = 30, bankroll = 90 }
    for number, session in ipairs(model(with(options, { sessions = 20 }))) do
      local played = craps.replay(with(options, { session = number }))
      for _, key in ipairs { "net", "ended", "rolls", "wagered", "peak", "trough" } do
        assert.equal(session[key], played[key])
      end
      assert.equal(90 + session.net, played.ledger[session.rolls].worth)
    end
  end)

  it("reports an error with its roll", function()
    local strategy = load("assert((...).rolls < 2, 'tired')", "@mine.lua")
    assert.equal("roll 3: mine.lua:1: tired", fails("tired", replay, strategy, "7 7 7"))
  end)

  describe("with totals only", function()
    local function reading(field)
      return function(t)
        pcall(function()
          return t.last and t.last[field]
        end)
      end
    end

    it("leaves the faces out of the ledger", function()
      local entry = replay(pass, "8").ledger[1]
      assert.same({ 8 }, { entry.sum, entry.a, entry.b })
    end)

    it("refuses a total that could settle a bet in two ways", function()
      local message = "roll 2: only the total 6 was written, but 'hard6' depends on the faces"
      fails(message, replay, flat("hard6", 1), "4 6")
      fails("'hop25' depends on the faces", replay, flat("hop25", 1), "7")
      fails("'hop15' depends on the faces", replay, flat("hop15", 1), "6e")
    end)

    it("plays a total that can settle the bets in only one", function()
      assert.equal(-1, replay(flat("hard6", 1), "6 8 5 7").net) -- it is off for the first
      assert.equal(8, replay(flat("hard6", 1), "4 6h 6e").net)
      assert.equal(15, replay(flat("hop12", 1), "3").net)
      assert.equal(15, replay(flat("hop13", 1), "4e").net)
    end)

    it("refuses a strategy that reads what is not known, even under pcall", function()
      fails("the strategy reads roll.hard", replay, reading "hard", "8 7")
      fails("the strategy reads roll.a", replay, reading "a", "3 7")
      fails("the strategy reads roll.b", replay, reading "b", "8e 7")
    end)

    it("lets it read what is the same for every way", function()
      for field, text in pairs { hard = "5 8e 12 7", a = "2 12 4h 7", sum = "8 6 7" } do
        assert.equal("throws", replay(reading(field), text).ended)
      end
    end)
  end)
end)
