-- Groups of bets, ensure, and a press with no amount.
local craps = require "craps"
local expect = require "spec.support.expect"

local layout, rolled = expect.layout, expect.rolled

local function with_point(options)
  return rolled(craps.table(options), "22")
end

describe("a group of place bets", function()
  it("shares a total out by its members' units", function()
    local t = with_point()
    assert.same({ 22, 20, 32 }, { t:unit "inside", t:unit "outside", t:unit "across" })
    assert.is_true(t:bet("inside", 66))
    assert.same({ place5 = 15, place6 = 18, place8 = 18, place9 = 15 }, layout(t))
    assert.same({ 66, 30, 4 }, { t:amount "place", t:amount "outside", t:count "across" })
    assert.is_true(t:bet("across", 0))
    assert.same({}, layout(t))
    assert.equal(110, craps.table({ rules = { chip = 5 } }):unit "inside")
  end)

  it("gives the two nearest totals for any other", function()
    local t = with_point()
    for _, method in ipairs { "bet", "ensure", "can_bet" } do
      expect.error("the nearest are 44 and 66", t[method], t, "inside", 60)
    end
    expect.error("the nearest are 32 and 64", t.bet, t, "across", 5)
  end)

  it("is bet all or nothing", function()
    local t =
      with_point { bankroll = 100, rules = { min = 10, limits = { place9 = { max = 15 } } } }
    t:bet("place6", 12)
    for total, code in pairs { [22] = "min", [88] = "max" } do
      expect.refused(code, t:can_bet("inside", total))
      expect.refused(code, t:bet("inside", total))
    end
    t:bet("field", 35)
    expect.refused("funds", t:bet("inside", 66))
    assert.same({ place6 = 12, field = 35 }, layout(t))
  end)

  it("pays for raising some members by lowering others", function()
    local t = with_point { bankroll = 66 }
    t:bet("place9", 65)
    assert.is_true(t:bet("inside", 66))
    assert.equal(0, t.bankroll)
  end)

  it("is ensured member by member", function()
    local t = with_point()
    t:bet("place6", 30)
    assert.is_true(t:ensure("inside", 44))
    assert.same({ place5 = 10, place6 = 30, place8 = 12, place9 = 10 }, layout(t))
  end)
end)

describe("a group", function()
  it("sums what its members won and lost, and is nil if none did", function()
    local t = with_point()
    t:bet("come", 10)
    t:bet("inside", 44)
    rolled(t, "33")
    assert.same({ 14 }, { t:won "inside", t:won "outside", t:lost "place", t:won "come_bets" })
    t:bet("come", 5)
    assert.same({ 5, 15, 2 }, { t:amount "come", t:amount "come_bets", t:count "come" })
    rolled(t, "34")
    assert.same({ 5, 10, 44 }, { t:won "come_bets", t:lost "come_bets", t:lost "place" })
    assert.is_nil(t:lost "come")
    local names = {}
    for name in t:settled "come" do
      names[#names + 1] = name
    end
    assert.same({ "come", "come6" }, names)
  end)

  it("is taken down or called off all or nothing", function()
    local t = with_point()
    t:bet("come", 10)
    rolled(t, "33"):bet("come", 5)
    expect.refused("contract", t:take_down "come_bets")
    expect.refused("contract", t:working("come_bets", false))
    t:bet("across", 32)
    assert.is_true(t:working("place", false))
    assert.equal(0, t:preview(4, 4))
    assert.is_true(t:take_down "inside")
    assert.same({ come = 5, come6 = 10, place4 = 5, place10 = 5 }, layout(t))
  end)

  it("is an error where one bet is wanted", function()
    local t = with_point()
    expect.error("'place' is a group of bets", t.bet, t, "place", 10)
    for _, method in ipairs { "press", "is_working", "state", "limits", "odds" } do
      expect.error("'inside' is a group of bets", t[method], t, "inside")
    end
  end)

  it("gives way to a user's bet of the same name", function()
    local bet = {
      on_roll = function(roll)
        return roll.sum == 7 and "lose" or nil
      end,
    }
    local t =
      craps.table { variant = craps.variant { extends = "casino", bets = { inside = bet } } }
    t:bet("place6", 6)
    assert.is_true(t:bet("inside", 7))
    assert.same({ 7, 1 }, { t:amount "inside", t:count "inside" })
  end)
end)

describe("a single bet", function()
  it("is left as it is by ensure, and doubled by a bare press", function()
    local t = with_point { bankroll = 40 }
    assert.is_true(t:press "place6")
    assert.equal(0, t:count())
    assert.is_true(t:ensure("place6", 12))
    assert.is_true(t:press "place6")
    assert.is_true(t:ensure("place6", 12))
    expect.refused("funds", t:press "place6")
    expect.refused("closed", t:ensure("pass", 5))
    assert.same({ place6 = 24 }, layout(t))
  end)
end)
