local craps = require "craps"
local expect = require "spec.support.expect"

local function one_by_one(game, games)
  local tally = { win = 0, lose = 0, push = 0, rolls = 0 }
  for _ = 1, games do
    game:reset()
    local status, rolls = game:play()
    tally[status], tally.rolls = tally[status] + 1, tally.rolls + rolls
  end
  return tally
end

describe("the game", function()
  it("decides the first roll by its sum", function()
    local statuses = { [2] = "lose", [3] = "lose", [7] = "win", [11] = "win", [12] = "lose" }
    for a = 1, 6 do
      for b = 1, 6 do
        local game = craps.game()
        assert.same({ "playing", nil, 0 }, { game.status, game.point, game.rolls })
        assert.same({ statuses[a + b] or "playing", a + b, a, b }, { game:roll(a, b) })
        assert.equal(not statuses[a + b] and a + b or nil, game.point)
      end
    end
  end)

  it("then waits for the point or a 7", function()
    local won = expect.rolled(craps.game(), "22 11 56 66 33 13")
    assert.same({ "win", 4, 6 }, { won.status, won.point, won.rolls })
    assert.equal("lose", expect.rolled(craps.game(), "22 34").status)
  end)

  it("uses the module's dice, even if they are seeded later", function()
    local game = craps.game()
    craps.seed(23, "msvc")
    assert.same({ "playing", 9, 6, 3 }, { game:roll() })
    assert.same({ "win", 2 }, { game:play() })
    assert.same({ 10, 5, 5 }, { craps.roll_dice() })
    craps.seed(1)
  end)

  it("follows a table's roll, and uses no dice for it", function()
    local dice = craps.dice()
    local game = craps.game { dice = dice }
    assert.same({ "playing", 8, 2, 6 }, { game:roll(craps.table():roll(2, 6)) })
    assert.same({ 7, 3, 4 }, { dice:roll() })
  end)

  it("must be reset once it is over", function()
    local game = expect.rolled(craps.game(), "22 22")
    expect.error("the game is over (win)", game.roll, game)
    expect.error("the game is over (win)", game.play, game)
    game:reset()
    assert.same({ "playing", nil, 0 }, { game.status, game.point, game.rolls })
  end)

  it("is unchanged by a mistake", function()
    local game = expect.rolled(craps.game(), "22")
    expect.error("a die shows 1 to 6, not 7", game.roll, game, 7, 1)
    expect.error("a die shows 1 to 6, not 2.5", game.roll, game, 1, 2.5)
    expect.error("a die shows 1 to 6, not '3'", game.roll, game, "3", 4)
    expect.error("not just 7", game.roll, game, 7)
    expect.error("three numbers", game.roll, game, craps.dice():roll())
    expect.error("the number of games", game.tally, game, -1)
    expect.error("with ':'", game.roll)
    expect.error("did you mean 'status'", function()
      return game.state
    end)
    expect.error("read-only", function()
      game.point = 6
    end)
    expect.error("dice must be a craps.dice", craps.game, { dice = {} })
    assert.same({ "playing", 4, 1 }, { game.status, game.point, game.rolls })
  end)

  it("leaves a list of throws untouched if it is too short", function()
    local game = craps.game { dice = craps.dice { throws = { { 2, 2 }, { 5, 5 } } } }
    expect.error("no throws left", game.play, game)
    expect.error("no throws left", game.tally, game, 1)
    assert.same({ "playing", 4, 2, 2 }, { game:roll() })
  end)

  it("plays totals, unless the line looks at the faces", function()
    local throws = { { sum = 8 }, { sum = 8 } }
    local game = craps.game { dice = craps.dice { throws = throws } }
    assert.same({ "playing", 8 }, { game:roll() })
    assert.same({ "win", 2 }, { game:play() })
    local variant = craps.variant {
      line = function(roll)
        return roll.hard and "win" or "lose"
      end,
    }
    game = craps.game { variant = variant, dice = craps.dice { throws = throws } }
    expect.error("line depends on the faces", game.roll, game)
  end)

  it("gives up on dice that never decide it", function()
    local weights = expect.weights(function(a, b)
      return a + b == 2 and 1 or 0
    end)
    local game = craps.game { variant = "high_point", dice = craps.dice { weights = weights } }
    expect.error("still undecided after 10000000 rolls", game.play, game)
  end)
end)

describe("a tally of games", function()
  local with_pushes = craps.variant {
    line = function(roll)
      return roll.hard and "push" or roll.point and (roll.a > 3 and "win" or "lose") or roll.sum
    end,
  }

  local function assert_agrees(variant, options, games)
    local dice, twin = craps.dice(options), craps.dice(options)
    for _ = 1, games % 8 do -- to start anywhere within a word
      assert.equal(dice:roll(), (twin:roll()))
    end
    local tally = craps.game({ variant = variant, dice = dice }):tally(games)
    assert.same(one_by_one(craps.game { variant = variant, dice = twin }, games), tally)
    for _ = 1, 10 do
      assert.same({ twin:roll() }, { dice:roll() })
    end
  end

  it("equals playing them one by one, and leaves the dice in the same place", function()
    for _, variant in ipairs { "casino", "crapless", "high_point", "simplified", with_pushes } do
      for _, games in ipairs { 0, 1, 9, 3999, 4000, 4003, 12345 } do
        assert_agrees(variant, { seed = games }, games)
      end
    end
  end)

  it("does so for any dice", function()
    assert_agrees("casino", { seed = 1, session = 1413237 }, 5000) -- a word is redrawn
    assert_agrees("casino", { generator = "glibc" }, 5000)
    assert_agrees("casino", { weights = expect.weights(math.max) }, 5000)
  end)

  it("tells games apart by their length, for any dice", function()
    local listed = { throws = craps.parse_rolls(("4 5 6 4 7 2 9 7 "):rep(900)) }
    for _, case in ipairs {
      { "casino", { seed = 4 }, 20 },
      { "casino", { generator = "python" }, 1 },
      { "casino", listed, 3 },
      { with_pushes, { weights = expect.weights(math.max) }, 1000 },
    } do
      local variant, options, longest = table.unpack(case)
      local dice, twin = craps.dice(options), craps.dice(options)
      local game, lengths = craps.game { variant = variant, dice = twin }, {}
      for k = 1, longest + 1 do
        lengths[k] = { win = 0, lose = 0, push = 0 }
      end
      for _ = 1, 3000 do
        game:reset()
        local status, rolls = game:play()
        local row = lengths[math.min(rolls, longest + 1)]
        row[status] = row[status] + 1
      end
      local wanted = craps.game({ variant = variant, dice = craps.dice(options) }):tally(3000)
      wanted.lengths = lengths
      game = craps.game { variant = variant, dice = dice }
      assert.same(wanted, game:tally(3000, { lengths = longest }))
      assert.same({ twin:roll() }, { dice:roll() })
    end
  end)

  it("refuses wrong options", function()
    local game = craps.game()
    expect.error("from 1 to 1000, not 0", game.tally, game, 1, { lengths = 0 })
    expect.error("did you mean 'lengths'", game.tally, game, 1, { length = 5 })
    expect.error("the options must be a table, not 20", game.tally, game, 1, 20)
  end)

  it("leaves the game in progress alone", function()
    local game = expect.rolled(craps.game { dice = craps.dice() }, "22")
    game:tally(100)
    assert.same({ "playing", 4, 1 }, { game.status, game.point, game.rolls })
  end)

  it("wins 244 games in 495", function()
    local tally = craps.game({ dice = craps.dice() }):tally(4e6)
    assert.equal(4e6, tally.win + tally.lose)
    assert.near(244 / 495, tally.win / 4e6, 4 * 0.5 / math.sqrt(4e6))
  end)

  it("gives up on a line that all but never ends", function()
    local ladder = craps.variant {
      line = function(roll)
        return roll.sum < 12 and 2 or roll.point == 12 and "win" or (roll.point or 1) + 1
      end,
    }
    local game = craps.game { variant = ladder, dice = craps.dice() }
    expect.error("still undecided", game.tally, game, 1e6)
    expect.error("still undecided", game.tally, game, 1e6, { lengths = 5 })
  end)

  it("can be interrupted, and then has used no dice", function()
    local game = craps.game { dice = craps.dice() }
    expect.interrupted(game.tally, game, 1e13)
    assert.same({ "win", 7, 3, 4 }, { game:roll() })
  end)
end)
