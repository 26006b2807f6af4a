-- What a table says will happen, held against what then does.
local craps = require "craps"
local expect = require "spec.support.expect"
local random = require "spec.support.random"
local tables = require "spec.support.tables"

local function cents(amount)
  return math.floor(amount * 100 + 0.5)
end

--- Calls `check(t, spots)` before each roll of random play; it returns what to check afterwards.
local function under_random_play(check)
  math.randomseed(15)
  for trial = 1, 28 do
    local variant, rules, spots = tables.setting(trial)
    local bankroll = random.pick { 60, 400, 5000 }
    local t = craps.table { variant = variant, rules = rules, bankroll = bankroll }
    for _ = 1, 50 do
      for _ = 1, 4 do
        tables.move(variant, spots, t)
      end
      local a, b = math.random(6), math.random(6)
      local afterwards = check(t, spots, a, b)
      t:roll(a, b)
      if afterwards then
        afterwards()
      end
    end
  end
end

describe("under random play", function()
  it("can_bet answers as bet does, and limits and an open spot agree with it", function()
    local codes = {}
    under_random_play(function(t, spots)
      local spot, amount = random.pick(spots), random.pick { 0, 0.25, 3, 10, 30, 110, 2000 }
      if math.random(4) == 1 and pcall(t.amount, t, "pass_odds") then
        spot = "pass_odds" -- or the odds limit would seldom be met
      end
      local before, up, is_open = t:save(), t:amount(spot), t:can_bet(spot)
      local least, most = t:limits(spot)
      local foreseen = { t:can_bet(spot, amount) }
      assert(before == t:save(), "a question changed the table")
      local code = foreseen[3] or "none"
      assert.same(foreseen, { t:bet(spot, amount) })
      if amount > up then
        assert.equal(is_open, code ~= "closed")
        if is_open and code ~= "chip" then
          assert.equal(amount >= least and amount <= most, code == "none" or code == "funds")
        end
      end
      codes[code] = true
    end)
    for _, code in ipairs(require("craps.core").refusals) do
      assert.is_true(codes[code], code)
    end
  end)

  it("preview is the change in worth, which the profits of settled add up to", function()
    local verdicts = {}
    under_random_play(function(t, _, a, b)
      local before, worth, foreseen = tables.view(t), cents(t.worth), cents(t:preview(a, b))
      t:preview(7 - a, b)
      assert(before == tables.view(t), "a question changed the table")
      return function()
        local sum, last = 0, ""
        for name, verdict, profit, to in t:settled() do
          assert(name > last and (to ~= nil) == (verdict == "move"), name)
          assert(not to or t:amount(to) > 0, to)
          assert(t:won(name) == ((verdict == "win" or verdict == "pay") and profit or nil), name)
          assert(t:lost(name) == (verdict == "lose" and -profit or nil), name)
          sum, last, verdicts[verdict] = sum + cents(profit), name, true
        end
        assert.same({ foreseen, foreseen }, { cents(t.worth) - worth, sum })
      end
    end)
    for _, verdict in ipairs { "win", "lose", "push", "pay", "move", "return" } do
      assert.is_true(verdicts[verdict], verdict)
    end
  end)

  it("no bet that is off is decided, and none goes without a word", function()
    local off = 0
    under_random_play(function(t)
      local working = {}
      for name in t:bets() do
        working[name] = t:is_working(name)
        off = off + (working[name] and 0 or 1)
      end
      return function()
        for name, verdict in t:settled() do
          assert(working[name] or working[name] == false and verdict == "return", name)
          working[name] = nil
        end
        for name in pairs(working) do
          assert(t:amount(name) > 0, name)
        end
      end
    end)
    assert.is_true(off > 50)
  end)

  it("is_working is true just where some throw would decide the bet", function()
    local t = craps.table()
    t:bet("fire", 5)
    assert.is_false(t:is_working "fire")
    assert.is_true(expect.rolled(t, "22"):is_working "fire")
  end)

  it("odds_amount is what odds puts up, and fit gives a multiple of unit", function()
    local backed = 0
    under_random_play(function(t, spots)
      local spot, multiple = random.pick(spots), random.pick { 1, 1.5, 2 }
      assert.equal(0, cents(t:fit(spot, 97)) % cents(t:unit(spot)))
      local has_odds, amount = pcall(t.odds_amount, t, "pass", multiple)
      if has_odds and amount and t:odds("pass", multiple) then
        assert.equal(amount, t:amount "pass_odds")
        backed = backed + 1
      end
    end)
    assert.is_true(backed > 50)
  end)
end)

describe("a question", function()
  it("tells whether a bet is working", function()
    local t = craps.table()
    assert.is_false(t:is_working "place6")
    t:bet("place6", 6)
    assert.is_false(t:is_working "place6")
    t:working("place6", true)
    assert.is_true(t:is_working "place6")
    t:working("place6", "default")
    assert.is_true(expect.rolled(t, "22"):is_working "place6")
  end)

  it("tells how far a bet has got", function()
    local t = craps.table { variant = tables.OWN }
    assert.is_nil(t:state "ladder")
    for _, bet in ipairs { "ladder", "fire", "small", "repeater4", "pass" } do
      t:bet(bet, 1)
    end
    assert.same({ "low rung", {} }, { t:state "ladder", t:state "fire" })
    expect.rolled(t, "22 12 13")
    assert.equal('the "top"', t:state "ladder")
    assert.same({ { 4 }, { 3, 4 }, 2 }, { t:state "fire", t:state "small", t:state "repeater4" })
  end)

  it("follows the limits of each bet, in whole chips", function()
    local rules = { min = 12, chip = 5, dont_odds = 2, limits = { fire = { max = 7 } } }
    local t = craps.table { rules = rules }
    assert.same({ { 15, 1000000 }, { 5, 5 } }, { { t:limits "pass" }, { t:limits "fire" } })
    t:bet("dont_pass", 20)
    assert.is_nil(t:odds_amount "dont_pass")
    t:roll(2, 2)
    assert.same({ 80, 400 }, { t:odds_amount "dont_pass", t:odds_amount("dont_pass", 10) })
    assert.equal(80, t:fit("dont_pass_odds", 400))
  end)

  it("in a strategy is no refusal, no error and no bust", function()
    local function strategy(t)
      expect.refused("min", t:can_bet("field", 1))
      expect.refused("funds", t:can_bet("field", 500))
    end
    local options = { strategy = strategy, bankroll = 100, rules = { min = 10 }, sessions = 2 }
    options.engine, options.rolls = "direct", 5
    local result = craps.simulate(options)
    assert.same({ {}, 1 }, { result.refused, result.ended.limit })
  end)

  it("keeps a strategy compiled, with the direct engine's result", function()
    local function strategy(t)
      for _, verdict, profit, to in t:settled "come" do
        t:bet("field", to and 5 or verdict == "win" and profit or 0)
      end
      for _, bet in ipairs { "small", "come", "pass" } do
        if t:can_bet(bet) and t:count(bet) < 2 and t:can_bet(bet, 5) then
          t:bet(bet, 5)
        end
      end
      t:bet("place6", t:unit "place6" * (t:is_working "place6" and 2 or 1))
      t:bet("any7", t:preview(3, 4) < -20 and #(t:state "small" or {}) or 0)
      t:bet("pass_odds", t:odds_amount("pass", 2) or 0)
    end
    local options = { strategy = strategy, bankroll = 150, sessions = 100, rolls = 40 }
    options.engine = "compiled"
    local compiled = craps.simulate(options)
    options.engine = "direct"
    assert.equal(craps.simulate(options).tally, compiled.tally)
  end)
end)

describe("the hint for an unknown bet", function()
  local meanings = {
    yo = "eleven",
    ["Yo-leven"] = "eleven",
    snake_eyes = "two",
    boxcars = "twelve",
    ["big red"] = "any7",
    ["hard eight"] = "hard8",
    whirl = "world",
  }
  it("knows the table's slang", function()
    local t = craps.table()
    for word, name in pairs(meanings) do
      expect.error(("(did you mean '%s'?)"):format(name), t.bet, t, word, 1)
    end
  end)
end)
