local craps = require "craps"
local expect = require "spec.support.expect"

local layout, refused, rolled = expect.layout, expect.refused, expect.rolled

local function table_after(faces, rules, bankroll)
  return rolled(craps.table { rules = rules, bankroll = bankroll }, faces)
end

--- Come bets of 10 on the 5 and the 6, with a point of 4.
local function with_come_bets(bankroll)
  local t = table_after("22", nil, bankroll)
  t:bet("come", 10)
  t:roll(2, 3)
  t:bet("come", 10)
  return rolled(t, "33")
end

describe("a table's fields", function()
  it("start afresh", function()
    local t = craps.table()
    assert.same(
      { 1000, 1000, 0, 1, true },
      { t.bankroll, t.worth, t.rolls, t.shooter, t.new_shooter }
    )
    assert.same({ 0, 0 }, { t.shooter_rolls, t.shooter_net, t.point, t.last })
  end)

  it("follow the shooter", function()
    local t = craps.table()
    t:bet("pass", 10)
    t:roll(3, 4)
    assert.same({ 1, false, 1, 10 }, { t.shooter, t.new_shooter, t.shooter_rolls, t.shooter_net })
    t:bet("pass", 25)
    t:roll(2, 2)
    assert.same({ 4, 985, 1010, 10 }, { t.point, t.bankroll, t.worth, t.shooter_net })
    t:roll(6, 1)
    assert.same({ 2, true, 0, 0 }, { t.shooter, t.new_shooter, t.shooter_rolls, t.shooter_net })
    assert.equal(3, t.rolls)
  end)

  it("give whole money as integers, and forgive float error", function()
    local t = craps.table { bankroll = 100.0, rules = { chip = 0.01 } }
    assert.equal("integer", math.type(t.bankroll))
    assert.is_true(t:bet("any7", 0.1 + 0.2))
    assert.same({ 0.3, 99.7 }, { t:amount "any7", t.bankroll })
    assert.equal("integer", math.type(t.worth))
  end)

  it("are read-only, and an unknown one is an error", function()
    local t = craps.table()
    expect.error("read-only", function()
      t.bankroll = 1e6
    end)
    expect.error("did you mean 'bankroll'", function()
      return t.bankrol
    end)
  end)
end)

describe("a roll", function()
  local function fields(roll)
    return { roll.a, roll.b, roll.sum, roll.hard, roll.point, roll.seven_out, roll.outcome }
  end

  it("tells what happened, and stays as it was", function()
    local t = craps.table()
    local rolls = { t:roll(6, 5), t:roll(1, 1), t:roll(1, 3), t:roll(4, 4), t:roll(5, 2) }
    assert.same({ 6, 5, 11, false, nil, false, "win" }, fields(rolls[1]))
    assert.same({ 1, 1, 2, true, nil, false, "lose" }, fields(rolls[2]))
    assert.same({ 1, 3, 4, false, nil, false, "point" }, fields(rolls[3]))
    assert.same({ 4, 4, 8, true, 4, false }, fields(rolls[4]))
    assert.same({ 5, 2, 7, false, 4, true, "lose" }, fields(rolls[5]))
    assert.equal(rolls[5], t.last)
    assert.equal("5 + 2 = 7", tostring(t.last))
  end)

  it("is read-only", function()
    local roll = craps.table():roll(1, 2)
    expect.error("read-only", function()
      roll.sum = 7
    end)
    expect.error("unknown roll field 'total'", function()
      return roll.total
    end)
  end)

  it("comes from the table's dice, or is followed from another table", function()
    local dice = craps.dice { seed = 23 }
    local leader, follower = craps.table { dice = dice }, craps.table { variant = "crapless" }
    assert.equal("point", follower:roll(leader:roll()).outcome)
    assert.same({ "win", 11 }, { leader.last.outcome, follower.point })
    leader:roll(3, 3)
    assert.same({ 6, 5, 1 }, { dice:roll() })
  end)

  it("of a bare total never has its faces guessed", function()
    local dice = craps.dice { throws = { { sum = 4 }, { sum = 8, hard = false }, { sum = 8 } } }
    local t = craps.table { dice = dice }
    t:bet("hard4", 1) -- off, so the faces do not matter
    assert.equal("4", tostring(t:roll()))
    expect.error("roll.hard depends on the faces", function()
      return t.last.hard
    end)
    t:bet("hard8", 1)
    assert.is_false(t:roll().hard)
    assert.equal(1, t:lost "hard8")
    t:bet("hard8", 1)
    expect.error("'hard8' depends on the faces", t.roll, t)
    assert.same({ 2, 1 }, { t.rolls, t:lost "hard8" })
    t:take_down "hard8"
    assert.equal(8, t:roll().sum)
    expect.error("no throws left", t.roll, t)
  end)
end)

describe("a move", function()
  it("places, raises, lowers and takes down", function()
    local t = craps.table()
    for _, amount in ipairs { 12, 30, 30, 6, 0 } do
      assert.same({ true }, { t:bet("place6", amount) })
      assert.same({ amount, 1000 - amount, 1000 }, { t:amount "place6", t.bankroll, t.worth })
    end
    assert.is_true(t:press("place6", 6) and t:press("place6", 12))
    assert.equal(18, t:amount "place6")
    assert.is_true(t:take_down "place6" and t:take_down "place6" and t:take_down "come6")
    assert.same({}, layout(t))
  end)

  it("is refused with the first code that applies", function()
    local t = craps.table { bankroll = 60, rules = { min = 10, max = 100, chip = 2 } }
    t:bet("pass", 20)
    refused("closed", t:bet("come", 1))
    t:roll(2, 2)
    refused("closed", t:bet("pass", 1001))
    refused("contract", t:bet("pass", 1))
    refused("chip", t:bet("field", 1))
    refused("chip", t:bet("field", 1001))
    refused("min", t:bet("field", 8))
    refused("max", t:bet("field", 102))
    refused("chip", t:bet("pass_odds", 1001))
    refused("odds", t:bet("pass_odds", 62))
    refused("funds", t:bet("pass_odds", 60))
    assert.same({ { pass = 20 }, 40 }, { layout(t), t.bankroll })
  end)

  it("is told why", function()
    local t = craps.table { bankroll = 20, rules = { min = 5, max = 50 } }
    local function says(text, _, message)
      assert.matches(text, message, 1, true)
    end
    says("only while the point is on", t:bet("come", 5))
    says("needs its flat bet", t:bet("pass_odds", 5))
    says("a bet travels there", t:bet("come6", 5))
    says("field: a bet of 4 is under the minimum of 5", t:bet("field", 4))
    says("a bet of 5.50 is not a multiple of the chip, 1", t:bet("field", 5.5))
    says("over the maximum of 50", t:bet("field", 51))
    says("more cash than is in hand", t:bet("field", 21))
    assert(t:bet("pass", 5) and t:bet("fire", 1))
    t:roll(2, 2)
    says("only while the point is off", t:bet("pass", 6))
    says("is a contract", t:take_down "pass")
    says("cannot be called off", t:working("pass", false))
    says("over the odds limit of 15", t:bet("pass_odds", 16))
    says("has seen a roll", t:bet("fire", 2))
    says("before a shooter's first roll", t:bet("replay", 1))
    says("after a 7", t:bet("all", 1))
  end)

  it("knows which bets are contracts", function()
    local t = with_come_bets()
    assert(t:bet("put8", 10) and t:bet("come", 10) and t:bet("dont_come", 10))
    refused("contract", t:take_down "come5")
    refused("closed", t:press("come5", 1))
    refused("contract", t:bet("put8", 5))
    assert.is_true(t:press("put8", 5) and t:take_down "come")
    t:roll(4, 5)
    refused("closed", t:press("dont_come9", 1))
    assert.is_true(t:bet("dont_come9", 5))
    t:roll(2, 2)
    refused("closed", t:press("put8", 5))
    assert.is_true(t:odds "put8")
    assert.equal(75, t:amount "put_odds8")
  end)

  it("raises for a mistake, and changes nothing", function()
    local t = craps.table()
    t:bet("place6", 6)
    expect.error("unknown bet 'place7' (did you mean 'place6' or 'place8'?)", t.bet, t, "place7", 6)
    for _, amount in ipairs { -1, 0 / 0, 1 / 0, "6", 0.001, 1e9 + 1, true } do
      expect.error("amount must be", t.bet, t, "place6", amount)
      expect.error("amount must be", t.press, t, "place6", amount)
    end
    expect.error("amount must be", t.bet, t, "place6")
    expect.error("over the limit of 1000000000", t.press, t, "place6", 1e9)
    expect.error("by name", t.amount, t, 6)
    expect.error("too many arguments", t.take_down, t, "place6", 6)
    expect.error("unknown bet", t.move, t, "place6", "plaice8")
    expect.error("takes no odds", t.odds, t, "place6")
    expect.error("multiple must be", t.odds, t, "pass", -1)
    expect.error("true, false or", t.working, t, "place6", "on")
    expect.error("unknown family", t.count, t, "places")
    expect.error("three numbers", t.roll, t, 7, 3, 4)
    assert.same({ { place6 = 6 }, 994, 0 }, { layout(t), t.bankroll, t.rolls })
  end)
end)

describe("t:move", function()
  it("adds the whole stake to what is there, with no cash", function()
    local t = craps.table { bankroll = 18 }
    assert(t:bet("place6", 12) and t:bet("place8", 6))
    assert.is_true(t:move("place6", "place8"))
    assert.is_true(t:move("place8", "place8") and t:move("place5", "come6"))
    assert.same({ place8 = 18 }, layout(t))
  end)

  it("is all or nothing, calls and odds included", function()
    local t = craps.table { rules = { max = 20 } }
    assert(t:bet("dont_pass", 10) and t:bet("place6", 12) and t:bet("place8", 12))
    t:roll(2, 2)
    assert(t:odds "dont_pass" and t:working("place6", false))
    refused("max", t:move("place6", "place8"))
    refused("max", t:move("dont_pass", "place8"))
    refused("closed", t:move("dont_pass", "dont_pass_odds"))
    assert.same({ dont_pass = 10, dont_pass_odds = 60, place6 = 12, place8 = 12 }, layout(t))
    assert.equal(1000, rolled(t, "33").worth)
  end)

  it("cannot free a contract", function()
    local t = with_come_bets()
    refused("contract", t:move("come5", "place5"))
  end)
end)

describe("t:odds", function()
  it("does nothing with no bet or no point", function()
    local t = craps.table()
    assert.is_true(t:odds "pass" and t:odds("come", 2) and t:bet("pass", 10) and t:odds("pass", 99))
    assert.same({ pass = 10 }, layout(t))
  end)

  it("takes 3, 4 and 5 times, and lays 6", function()
    for faces, times in pairs {
      ["22"] = 3,
      ["23"] = 4,
      ["33"] = 5,
      ["44"] = 5,
      ["45"] = 4,
      ["55"] = 3,
    } do
      local t = craps.table()
      assert(t:bet("pass", 10) and t:bet("dont_pass", 10))
      assert(rolled(t, faces):odds "pass" and t:odds "dont_pass")
      assert.same({ 10 * times, 60 }, { t:amount "pass_odds", t:amount "dont_pass_odds" })
    end
  end)

  it("sets a multiple, rounded down, which behind a don't sizes the win", function()
    local t = craps.table()
    assert(t:bet("pass", 5) and t:bet("dont_pass", 5))
    assert(rolled(t, "23"):odds("pass", 1.5) and t:odds("dont_pass", 1))
    assert.same({ 7, 7 }, { t:amount "pass_odds", t:amount "dont_pass_odds" })
    assert(t:odds("pass", 0) and t:odds("dont_pass", 2))
    assert.same({ 0, 10 }, { t:amount "pass_odds", rolled(t, "34"):won "dont_pass_odds" })
  end)

  it("covers every come bet on a number, or none", function()
    local t = with_come_bets(100)
    refused("funds", t:odds "come")
    refused("odds", t:odds("come", 5))
    assert.same({ come5 = 10, come6 = 10 }, layout(t))
    assert.is_true(t:odds("come6", 5) and t:odds("come", 4))
    assert.same({ come5 = 10, come6 = 10, come_odds5 = 40, come_odds6 = 40 }, layout(t))
  end)

  it("ignores the table's minimum and maximum, but not the limit on any bet", function()
    local t = craps.table { bankroll = 1e12, rules = { min = 1e9, max = 1e9 } }
    t:bet("pass", 1e9)
    assert.is_true(rolled(t, "22"):bet("pass_odds", 1))
    expect.error("over the limit", t.odds, t, "pass")
    refused("odds", t:odds("pass", 1e9))
  end)
end)

describe("t:working", function()
  it("lasts while the bet is on the table", function()
    local t = table_after "22"
    assert.is_true(t:working("place6", false)) -- there is no bet to call
    t:bet("place6", 6)
    assert.equal(7, rolled(t, "33"):won "place6")
    assert(t:working("place6", false) and t:press("place6", 6))
    assert.is_nil(rolled(t, "33"):won "place6")
    assert(t:take_down "place6" and t:bet("place6", 6))
    assert.equal(7, rolled(t, "33 "):won "place6")
    t:working("place6", true)
    assert.equal(7, rolled(t, "22 33"):won "place6")
    t:working("place6", "default")
    assert.is_nil(rolled(t, "33 33"):won "place6")
  end)

  it("hands back odds that are off when their bet is decided", function()
    for _, faces in ipairs { "55 22", "55 34" } do
      local t = craps.table()
      t:bet("pass", 10)
      assert(rolled(t, "22"):odds "pass" and t:working("pass_odds", false))
      rolled(t, faces)
      assert.same({ {}, 10 }, { layout(t), math.abs(t.worth - 1000) })
      assert.same({}, { t:won "pass_odds", t:lost "pass_odds" })
    end
  end)

  it("can put come odds to work on a come-out", function()
    local t = with_come_bets()
    assert(t:odds("come", 1) and t:working("come_odds5", true))
    rolled(t, "22 34")
    assert.same({ 10, nil, 970 }, { t:lost "come_odds5", t:lost "come_odds6", t.bankroll })
  end)
end)

describe("t:fit", function()
  it("finds the most that is paid with no rounding", function()
    local t = craps.table()
    local fits = { place6 = 18, place5 = 20, lay4 = 22, place_lose4 = 22, horn = 20, field = 23 }
    for name, amount in pairs(fits) do
      assert.equal(amount, t:fit(name, 23.5), name)
    end
    assert.equal(0, t:fit("place6", 5))
    assert.equal(19.98, table_after("", { chip = 0.01 }):fit("place6", 20))
    assert.equal(30, table_after("", { chip = 5 }):fit("place6", 59))
    assert.equal(20, table_after("", { pays = { place6 = "6:5" } }):fit("place6", 23))
  end)

  it("keeps within the limits", function()
    local t = table_after("", { min = 10, max = 100 })
    assert.same({ 0, 12, 96 }, { t:fit("place6", 11), t:fit("place6", 12), t:fit("place6", 1e12) })
    assert.equal(0, t:fit("pass_odds", 100))
    t:bet("pass", 11)
    t:roll(2, 3)
    assert.same({ 44, 6 }, { t:fit("pass_odds", 100), t:fit("pass_odds", 7) })
  end)

  it("counts what is there already, and commission due", function()
    local t = table_after("", { commission = "bet" }, 100)
    assert.equal(96, t:fit("buy4", 500))
    t:bet("place6", 60)
    assert.same({ 96, 36 }, { t:fit("place6", 500), t:fit("place8", 500) })
    t:bet("field", 37)
    assert.equal(0, t:fit("place8", 500))
  end)
end)

describe("asking a table", function()
  it("what the last roll won and lost", function()
    local t = craps.table()
    assert(t:bet("field", 5) and t:bet("pass", 10) and t:bet("dont_pass", 10))
    assert.is_nil(t:won "field")
    t:roll(6, 6)
    assert.same({ 15, 10 }, { t:won "field", t:lost "pass" })
    assert.same({}, { t:lost "field", t:won "pass", t:won "dont_pass", t:lost "dont_pass" })
    t:bet("pass", 5)
    assert.equal(10, t:lost "pass")
    assert.is_nil(rolled(t, "22"):won "field")
  end)

  it("about a come bet that wins as another arrives", function()
    local t = with_come_bets()
    assert(t:odds("come5", 2) and t:bet("come", 15))
    t:roll(1, 4)
    assert.same({ 10, 30 }, { t:won "come5", t:won "come_odds5", t:won "come" })
    assert.same({ come5 = 15, come6 = 10 }, layout(t))
  end)

  it("how many bets of a family are up", function()
    local t = with_come_bets()
    assert(t:bet("come", 5) and t:odds("come5", 1) and t:bet("place_lose4", 11))
    assert.same({ 3, 1, 0, 5 }, { t:count "come", t:count "come_odds", t:count "place", t:count() })
  end)

  it("for a snapshot of its bets, sorted by name", function()
    local t, seen = craps.table(), {}
    assert(t:bet("place4", 5) and t:bet("place10", 10) and t:bet("field", 1))
    for name, amount, number in t:bets "place" do
      seen[#seen + 1] = { name, amount, number }
      assert(t:take_down "place4" and t:bet("place9", 5))
    end
    assert.same({ { "place10", 10, 10 }, { "place4", 5, 4 } }, seen)
    assert.same({ "field", 1 }, { t:bets()() })
  end)
end)
