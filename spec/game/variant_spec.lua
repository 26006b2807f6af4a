local craps = require "craps"
local designs = require "spec.support.designs"
local expect = require "spec.support.expect"

local layout, refused, rolled = expect.layout, expect.refused, expect.rolled

local function families(variant)
  local seen, names = {}, {}
  for _, name in ipairs(variant.bets) do
    local family = name:gsub("%d", "")
    names[#names + 1], seen[family] = not seen[family] and family or nil, true
  end
  return seen, names
end

local function stock(name)
  return craps.variant((require("craps.game.variants." .. name)))
end

local function missing(variant)
  local kept, gone = families(variant), {}
  for _, family in ipairs(select(2, families(stock "casino"))) do
    gone[#gone + 1] = not kept[family] and family or nil
  end
  return table.concat(gone, " ")
end

local function with_bet(bet)
  return craps.variant { bets = { trial = bet } }
end

local function even_money()
  return "win", 1
end

describe("the stock variant", function()
  it("crapless has more points, and no don'ts", function()
    local gone = "dont_come dont_come_odds dont_pass dont_pass_odds fire place_lose"
    assert.equal(gone, missing(stock "crapless"))
    local t = craps.table { variant = "crapless" }
    t:bet("pass", 10)
    assert.equal(12, rolled(t, "66").point)
    t:bet("come", 10)
    assert.same({ pass = 10, come11 = 10 }, layout(rolled(t, "56")))
    expect.error("unknown bet 'dont_pass'", t.bet, t, "dont_pass", 10)
  end)

  it("new_york has no come or place bets, and charges up front", function()
    local gone = "big come come_odds dont_come dont_come_odds place put put_odds"
    assert.equal(gone, missing(stock "new_york"))
    assert.equal(-1, expect.profit({ variant = "new_york" }, "", "buy6", 20, ""))
  end)

  it("high_point needs a higher roll", function()
    assert.same({ "pass" }, stock("high_point").bets)
    for faces, won in pairs {
      ["11 12"] = 0,
      ["66"] = 1,
      ["11 34 44"] = 1,
      ["34 34"] = -1,
      ["22 12"] = -1,
    } do
      assert.equal(won, expect.profit({ variant = "high_point" }, "", "pass", 1, faces))
    end
    assert.equal(2, rolled(craps.table { variant = "high_point" }, "55 22").shooter)
  end)

  it("simplified is decided in one roll", function()
    assert.same({ "pass" }, stock("simplified").bets)
    for sum, won in ipairs { 3, 1, 1, -1, -1, -1, -1, -1, 2, 2, 5 } do
      local faces = (sum + 1) // 2 .. (sum + 2) // 2
      assert.equal(won, expect.profit({ variant = "simplified" }, "", "pass", 1, faces))
    end
    refused("min", craps.table({ variant = "simplified", rules = { min = 5 } }):bet("pass", 1))
  end)

  it("simplified names its outcomes for the house rule pays", function()
    local options = { variant = "simplified", rules = { pays = { pass = { twelve = 6 } } } }
    assert.equal(6, expect.profit(options, "", "pass", 1, "66"))
  end)

  it("simplified can be given a line with points", function()
    local line = { win = { 7, 11 }, lose = { 2, 3, 12 } }
    local options = { variant = craps.variant { extends = "simplified", line = line } }
    for faces, won in pairs { ["34"] = 1, ["22 34"] = -1, ["55 33 46"] = 2 } do
      assert.equal(won, expect.profit(options, "", "pass", 1, faces))
    end
  end)

  it("files can be copied, and need only the public API", function()
    for _, name in ipairs(require("craps.game.variant").STOCK) do
      local copy =
        craps.variant(assert(loadfile("lua/craps/game/variants/" .. name .. ".lua", "t", {}))())
      assert.same({ name, stock(name).bets }, { copy.name, copy.bets })
      assert.same(craps.edge("pass", { variant = name }), craps.edge("pass", { variant = copy }))
    end
  end)
end)

describe("a variant", function()
  it("has only pass and its own bets, unless it extends another", function()
    assert.same({ "pass", "trial" }, with_bet(even_money).bets)
    local child = craps.variant { extends = "simplified", bets = { trial = even_money } }
    assert.same({ "pass", "trial" }, child.bets)
    assert.equal(5, expect.profit({ variant = child }, "", "pass", 1, "66"))
  end)

  it("lays the stock bets out to suit its line", function()
    local t = craps.table { variant = designs.mine }
    t:bet("pass", 10)
    assert(rolled(t, "56"):odds "pass" and t:bet("place11", 4))
    assert.same({ 300, 11 }, { rolled(t, "56"):won "pass_odds", t:won "place11" })
    expect.error("unknown bet 'place2'", t.bet, t, "place2", 2)
  end)

  it("inherits line, rules, bets and removals, and leaves its parent alone", function()
    local child =
      craps.variant { extends = designs.mine, rules = { min = 5 }, bets = { big6 = false } }
    local grandchild = craps.variant { extends = child, line = { win = { 7, 11 } } }
    local t = craps.table { variant = grandchild, rules = { max = 50 } }
    assert.same({ 10, 5, 50 }, { t.rules.odds, t.rules.min, t.rules.max })
    assert.is_true(t:bet("doubles", 1) and t:bet("place2", 6) and t:bet("big8", 5))
    expect.error("unknown bet 'big6'", t.bet, t, "big6", 5)
    assert.is_true(craps.table({ variant = designs.mine }):bet("big6", 1))
  end)

  it("removes a family, and whatever only that bet led to", function()
    local function without(name)
      return missing(craps.variant { extends = "casino", bets = { [name] = false } })
    end
    assert.same(
      { "hard", "pass pass_odds", "come come_odds" },
      { without "hard", without "pass", without "come" }
    )
    expect.error("'come' travels there", without, "come6")
    expect.error("cannot remove the unknown bet 'big7'", without, "big7")
  end)

  it("can replace a bet, which then pays what it says", function()
    local parent = craps.variant { extends = "casino", rules = { pays = { two = 29 } } }
    local child = craps.variant { extends = parent, bets = { two = even_money, come = even_money } }
    assert.equal(1, expect.profit({ variant = child }, "", "two", 1, "11"))
    assert.equal("come_odds", missing(child))
  end)

  it("keeps no hold on its declaration", function()
    local calls = 0
    local bet = {
      on_roll = function()
        calls = calls + 1
        return "win", 2
      end,
    }
    local variant = with_bet(bet)
    calls, bet.when = 0, "point"
    assert.equal(2, expect.profit({ variant = variant, rules = { min = 5 } }, "", "trial", 1, "11"))
    assert.equal(0, calls)
    expect.error("read-only", function()
      variant.name = "other"
    end)
    expect.error("unknown variant field", function()
      return variant.line
    end)
  end)
end)

describe("a line that is a function", function()
  it("can push, throw again, and move the point", function()
    local game = craps.game { variant = designs.restless }
    assert.same({ "playing", 2 }, { rolled(game, "56 56").status, game.rolls, game.point })
    assert.equal("push", rolled(game, "12").status)
    game:reset()
    assert.same({ 5, 8 }, { rolled(game, "23 26").point, rolled(game, "44").point })
  end)

  it("takes come bets with it, and hands back odds on a point that has gone", function()
    for _, works in ipairs { true, false } do
      local t = craps.table { variant = designs.restless }
      t:bet("pass", 10)
      assert(rolled(t, "15"):bet("come", 10) and t:odds "pass" and t:working("pass_odds", works))
      assert(rolled(t, "23"):odds "come")
      assert.same({ { pass = 10, come4 = 10 }, 1000 }, { layout(rolled(t, "22")), t.worth })
    end
  end)

  it("may make 7 a point", function()
    local variant = craps.variant {
      extends = "casino",
      rules = { odds = { [7] = 2 } },
      line = function(roll)
        return not roll.point and 7 or roll.sum == 7 and "win" or roll.sum < 5 and "lose" or nil
      end,
    }
    local t = craps.table { variant = variant }
    t:bet("pass", 10)
    assert(rolled(t, "11"):odds "pass")
    assert.equal(20, rolled(t, "34"):won "pass_odds")
  end)
end)

describe("a new bet", function()
  it("may keep a table keyed by rolls, however many states it has", function()
    local sums = {}
    local function on_roll(roll, rolls)
      sums[roll] = sums[roll] or roll.sum
      if sums[roll] == 7 then
        return "win", rolls + 1
      end
      return "stay", math.min(rolls + 1, 3000)
    end
    local options = { variant = with_bet { start = 0, on_roll = on_roll } }
    assert.equal(2, expect.profit(options, "", "trial", 1, "11 34"))
    assert.equal(3001, expect.profit(options, "", "trial", 1, ("11 "):rep(3000) .. "34"))
  end)

  local function table_with(name, amount, before)
    local t = rolled(craps.table { variant = designs.mine }, before or "")
    assert.is_true(t:bet(name, amount))
    return t
  end

  it("keeps a state, which the next bet does not inherit", function()
    local t = rolled(table_with("two_hards", 5), "22 45")
    refused("contract", t:take_down "two_hards")
    assert(rolled(t, "34"):lost "two_hards" and t:bet("two_hards", 5))
    assert.same({ 995, 1010 }, { rolled(t, "11").worth, rolled(t, "11").worth })
  end)

  it("can lose a part, with the rest handed back rounded down", function()
    local t = rolled(table_with("half_back", 5), "23 34")
    assert.same({ 3, 997, {} }, { t:lost "half_back", t.bankroll, layout(t) })
    assert.same({ 1000 }, { rolled(table_with("half_back", 5), "66").bankroll })
    assert.equal(18, t:fit("half_back", 35))
  end)

  it("can be paid along the way, and is wagered only when it is decided", function()
    local t = rolled(table_with("rent", 8), "11 22")
    assert.same({ 6, 1012, { rent = 8 } }, { t:won "rent", t.worth, layout(t) })
    local result = craps.simulate {
      strategy = function(seat)
        seat:bet("rent", 8)
      end,
      variant = designs.mine,
      rolls = 1,
      sessions = 100,
    }
    assert.equal(800, result.totals.wagered)
  end)

  it("can stay up, and then starts again unlocked", function()
    local t = table_with("low_high", 5, "22")
    refused("contract", rolled(t, "11"):working("low_high", false))
    assert.equal(10, rolled(t, "66"):won "low_high")
    assert.is_true(t:press("low_high", 1))
    assert.same({ 1010, 1022 }, { rolled(t, "66").worth, rolled(t, "13 34 56").worth })
  end)

  it("is open only when it says", function()
    local t = craps.table { variant = designs.mine }
    refused("closed", t:bet("low_high", 1))
    rolled(t, "22")
    for _, name in ipairs { "natural", "two_hards", "rent" } do
      refused("closed", t:bet(name, 1))
    end
  end)

  it("takes a pay as a number or a ratio, or from the house", function()
    for pay, won in pairs { [7.5] = 45, ["7:6"] = 7, [7 / 6] = 7, ["14 : 12"] = 7 } do
      local variant = with_bet(function()
        return "win", pay
      end)
      assert.equal(won, expect.profit({ variant = variant }, "", "trial", 6, "11"))
    end
    local options = { variant = designs.mine, rules = { pays = { doubles = 5 } } }
    assert.equal(5, expect.profit(options, "", "doubles", 1, "11"))
  end)

  it("is only asked about cases that can arise", function()
    local variant = with_bet {
      when = "point",
      on_roll = function(roll)
        return "win", roll.point + 0
      end,
    }
    assert.equal(9, expect.profit({ variant = variant }, "45", "trial", 1, "11"))
  end)

  it("may use the library while it is asked", function()
    local variant = with_bet(function(roll)
      local sum = roll.sum
      craps.simulate { strategy = function() end, sessions = 1, rolls = 1, engine = "compiled" }
      return "win", sum
    end)
    assert.equal(9, expect.profit({ variant = variant }, "", "trial", 1, "45"))
  end)

  it("that pays more than can be counted is an error, and changes nothing", function()
    local variant = with_bet(function()
      return "win", 1e9
    end)
    local t = craps.table { variant = variant, bankroll = 1e9, rules = { max = 1e9 } }
    t:bet("trial", 1e9)
    expect.error("overflow", t.roll, t, 1, 1)
    assert.same({ 1e9, 0 }, { t.worth, t.rolls })
  end)
end)

describe("a bad declaration", function()
  local ANSWERS = {
    { "the pay must be above 0", "win" },
    { "the pay must be above 0", "win", 0 },
    { "the pay must be above 0", "win", -1 },
    { "not NaN", "win", 0 / 0 },
    { "at most 1000000000", "win", 1e30 },
    { "not '7:0'", "win", "7:0" },
    { "not '7/6'", "pay", "7/6" },
    { "the part lost must be", "lose", "3:2" },
    { "the part lost must be", "lose", 0 },
    { "not 'wins'", "wins", 1 },
    { "it must return", "win\0", 1 },
    { "not 'travel'", "travel", 4 },
    { "not true", true },
    { "not 4", 4 },
    { "too many values: 2", "win", 1, 2 },
    { "too many values: 1", "push", 1 },
    { "an integer or a string, not 1.5", "stay", 1.5 },
    { "an integer or a string, not a table", "pay", 1, {} },
  }

  it("of an answer names the bet and the roll", function()
    for _, answer in ipairs(ANSWERS) do
      expect.error({ "bet 'trial', on a roll of 3 + 5 = 8", answer[1] }, with_bet, function(roll)
        if roll.a == 3 and roll.b == 5 then
          return table.unpack(answer, 2)
        end
        return "lose"
      end)
    end
  end)

  it("that raises names the point and the state too", function()
    local parts = { "6 + 6 = 12, with a point of 9, in state 'late'", ": oops" }
    expect.error(parts, with_bet, {
      start = "early",
      on_roll = function(roll, state)
        if roll.point == 9 and roll.sum == 12 and state == "late" then
          error "oops"
        end
        return roll.sum == 7 and "lose" or "stay", roll.sum == 3 and "late" or nil
      end,
    })
    expect.error("it raised a table", with_bet, function()
      error {}
    end)
    expect.error("unknown roll field 'total'", with_bet, function(roll)
      return roll.total
    end)
    expect.error({ "bet 'trial'", "yield" }, coroutine.wrap(with_bet), coroutine.yield)
  end)

  it("that changes its mind is caught", function()
    local calls = 0
    local function fickle()
      calls = calls + 1
      return calls % 2 == 0 and "lose" or "push"
    end
    expect.error({ "bet 'trial'", "two different answers" }, with_bet, fickle)
    expect.error({ "the line", "two different answers" }, craps.variant, { line = fickle })
  end)

  it("that can never be decided is refused, even in one state", function()
    expect.error("bet 'trial': it can never be decided", with_bet, function() end)
    expect.error("can never be decided", with_bet, function()
      return "pay", 1
    end)
    expect.error("in state 'trap': it can never be decided", with_bet, function(roll, state)
      if state or roll.sum == 12 then
        return "stay", "trap"
      end
      return "lose"
    end)
    expect.error("this line never sets one", craps.variant, {
      extends = "simplified",
      bets = { trial = { when = "point", on_roll = even_money } },
    })
  end)

  it("of a bet's fields names the bet", function()
    for bet, message in pairs {
      [{ on_roll = even_money, lock = true }] = "unknown field 'lock' (did you mean 'locked'?)",
      [{ on_roll = even_money, when = "never" }] = "unknown value of when 'never'",
      [{ on_roll = even_money, locked = 1 }] = "locked must be true or false",
      [{ on_roll = even_money, stays_up = "yes" }] = "stays_up must be true or false",
      [{ on_roll = even_money, start = {} }] = "start must be an integer or a string",
      [{ on_roll = even_money, flat = "pass" }] = "unknown field 'flat'",
      [{}] = "on_roll must be a function",
      [true] = "a function, a table or false",
    } do
      expect.error({ "bet 'trial'", message }, with_bet, bet)
    end
  end)

  it("of a line names the roll", function()
    for answer, message in pairs {
      [13] = "not 13",
      [4.5] = "not 4.5",
      won = "not 'won'",
      [false] = "not false",
    } do
      expect.error(
        { "the line, on a roll of 1 + 1 = 2, with the point off", message },
        craps.variant,
        {
          line = function()
            return answer
          end,
        }
      )
    end
    for line, message in pairs {
      [{ win = { 7 }, lose = { 7 } }] = "names 7 twice",
      [{ win = { 1 } }] = "line.win[1] must be",
      [{ wins = { 7 } }] = "did you mean 'win'",
      [7] = "a table of sums or a function",
      [even_money] = "too many values: 1",
      [error] = "it raised a craps.roll",
      [function(roll)
        return roll.outcome
      end] = "that is what it decides",
      [function(roll)
        return roll.point ~= 5 and (roll.point and "win" or roll.sum) or nil
      end] = "can never be decided with a point of 5",
    } do
      expect.error(message, craps.variant, { line = line })
    end
  end)

  it("of anything else says what is wrong", function()
    for declaration, message in pairs {
      casino = "must be a table",
      [{ extend = "casino" }] = "did you mean 'extends'",
      [{ extends = "cassino" }] = "did you mean 'casino'",
      [{ extends = {} }] = "extends must be the name of a variant",
      [{ name = "" }] = "name must be",
      [{ bets = { even_money } }] = "a bet's name must be",
      [{ bets = { [("x"):rep(65)] = even_money } }] = "1 to 64 characters",
      [{ rules = { pays = { two = 29 } } }] = "unknown bet 'two'",
    } do
      expect.error(message, craps.variant, declaration)
    end
  end)
end)

describe("the limit on", function()
  local function counter(values)
    return {
      start = 1,
      on_roll = function(_, count)
        if count == values then
          return "win", 1
        end
        return "stay", count + 1
      end,
    }
  end

  it("a bet's state is 65,536 values", function()
    local t = craps.table { variant = with_bet(counter(65536)) }
    t:bet("trial", 1)
    while t:amount "trial" > 0 do
      t:roll(1, 1)
    end
    assert.same({ 65536, 1001 }, { t.rolls, t.bankroll })
    expect.error({ "bet 'trial'", "limit of 65536 values" }, with_bet, counter(65537))
  end)

  it("a bet's state is met without trying every point", function()
    local calls = 0
    expect.error("limit of 65536 values", with_bet, function(roll, count)
      calls = calls + 1
      if roll.seven_out then
        return "lose"
      end
      return "stay", roll.point and (count or 0) + 1
    end)
    assert.is_true(calls < 5 * 65536)
  end)

  it("a bet's state stops a string that grows for ever", function()
    expect.error("16 MiB", with_bet, function(_, text)
      return "stay", (text or "") .. ("x"):rep(100)
    end)
  end)

  it("spots is 1,024", function()
    local bets = {}
    for i = 1, 1023 do
      bets["bet" .. i] = even_money
    end
    local t = craps.table { variant = craps.variant { bets = bets }, bankroll = 1023 }
    for name in pairs(bets) do
      t:bet(name, 1)
    end
    assert.same({ 1023, 2046 }, { t:count "bet", rolled(t, "11").bankroll })
    bets.one_more = even_money
    expect.error("1025 spots", craps.variant, { bets = bets })
  end)
end)
