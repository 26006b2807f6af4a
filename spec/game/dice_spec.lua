local craps = require "craps"
local expect = require "spec.support.expect"

local function faces(dice, count)
  local thrown = {}
  for i = 1, count do
    local sum, a, b = dice:roll()
    thrown[i] = sum == a + b and a .. b or "bad sum"
  end
  return table.concat(thrown, " ")
end

local MODULE_DICE = {
  roll = function()
    return craps.roll_dice()
  end,
}

local function way(dice)
  local _, a, b = dice:roll()
  return 6 * (a - 1) + b - 1
end

--- Too good a fit is as suspect as a bad one. `draw` gives a cell, counted from 0.
local function assert_fits(cells, draws, draw, chance_of)
  local counts, statistic = {}, 0
  for i = 1, draws do
    local cell = draw(i)
    counts[cell] = (counts[cell] or 0) + 1
  end
  for cell = 0, cells - 1 do
    local expected = draws * (chance_of and chance_of(cell) or 1 / cells)
    statistic = statistic + ((counts[cell] or 0) - expected) ^ 2 / expected
  end
  -- Wilson and Hilferty's cube root is near normal, which has 0.1% beyond 3.09 on each side.
  local variance = 2 / (9 * (cells - 1))
  local z = ((statistic / (cells - 1)) ^ (1 / 3) - 1 + variance) / math.sqrt(variance)
  assert.is_true(math.abs(z) < 3.09, "z = " .. z)
end

describe("dice", function()
  after_each(function()
    craps.seed(1)
  end)

  for line in io.lines "spec/fixtures/cases/dice.txt" do
    local generator, seed, session, first, wanted = line:match "^(%a+) (%d+) (%d+) (%d+): (.*)"
    if generator then
      seed, session = math.tointeger(tonumber(seed)), tonumber(session)
      it(("are frozen for %s, seed %d, session %d"):format(generator, seed, session), function()
        local options =
          { generator = generator, seed = seed, session = session > 1 and session or nil }
        local dice = craps.dice(options)
        faces(dice, first - 1)
        assert.equal(wanted, faces(dice, 10))
        if session == 1 then
          assert.equal(seed, craps.seed(seed, generator))
          faces(MODULE_DICE, first - 1)
          assert.equal(wanted, faces(MODULE_DICE, 10))
        end
      end)
    end
  end

  it("start as seed 1, session 1", function()
    assert.equal("34 55 32", faces(craps.dice(), 3))
    local fresh =
      assert(package.loadlib(package.searchpath("craps.core", package.cpath), "luaopen_craps_core"))
    assert.same({ 7, 3, 4 }, { fresh().roll_dice() })
  end)

  it("take a seed from the system, which repeats them", function()
    for _, generator in ipairs { "standard", "msvc" } do
      local seed = craps.seed(nil, generator)
      local thrown = faces(MODULE_DICE, 20)
      assert.not_equal(seed, craps.seed(nil, generator))
      assert.equal(thrown, faces(craps.dice { seed = seed, generator = generator }, 20))
    end
  end)

  it("keep apart from the module's own", function()
    craps.seed(23)
    faces(craps.dice { seed = 23 }, 5)
    assert.equal("56 51", faces(MODULE_DICE, 2))
  end)

  it("are those of a simulation's session", function()
    local seen = {}
    craps.simulate {
      strategy = function(t)
        seen[#seen + 1] = t.last and t.last.a .. t.last.b
      end,
      seed = 5,
      first = 7,
      sessions = 1,
      rolls = 21,
    }
    assert.equal(faces(craps.dice { seed = 5, session = 7 }, 20), table.concat(seen, " "))
  end)

  it("are unchanged by a bad seed", function()
    craps.seed(23)
    for _, seed in ipairs { -1, 1.5, "1", 2 ^ 63, 0 / 0, false } do
      expect.error("seed must be a whole number from 0", craps.seed, seed)
    end
    expect.error("from 0 to 4294967295, not 4294967296", craps.seed, 1 << 32, "glibc")
    expect.error("did you mean 'msvc'", craps.seed, 1, "mscv")
    expect.error("too many arguments", craps.roll_dice, 2)
    assert.equal("56 51", faces(MODULE_DICE, 2))
  end)

  it("refuse options that contradict each other", function()
    local fair = expect.weights(function()
      return 1
    end)
    expect.error("'weights' cannot be", craps.dice, { generator = "msvc", weights = fair })
    expect.error("'session' cannot be", craps.dice, { generator = "glibc", session = 2 })
    expect.error("'seed' cannot be", craps.dice, { throws = {}, seed = 1 })
    expect.error("session must be", craps.dice, { session = 0 })
    expect.error("did you mean 'roll'", function()
      return craps.dice().rol
    end)
  end)
end)

describe("a list of throws, as dice,", function()
  it("is rolled in order, once", function()
    local list = { { 3, 4 }, { a = 2, b = 2 } }
    local dice = craps.dice { throws = list }
    list[1][1] = 6
    assert.equal("34 22", faces(dice, 2))
    expect.error("no throws left", dice.roll, dice)
  end)

  it("gives faces for a total only where there is one way to throw it", function()
    local dice = craps.dice { throws = craps.parse_rolls "8 12 3" }
    assert.same({ 8 }, { dice:roll() })
    assert.same({ 12, 6, 6 }, { dice:roll() })
    assert.same({ 3 }, { dice:roll() })
  end)
end)

describe("saved and copied dice", function()
  local core = require "craps.core"
  local saving = require "craps.game.dice"
  local kinds = {
    weighted = { weights = expect.weights(math.max) },
    listed = { throws = craps.parse_rolls(("3-4 6-1 2-2 "):rep(400)) },
  }
  for _, generator in ipairs(core.generators) do
    kinds[generator] = { generator = generator, seed = 77 }
  end

  for name, options in pairs(kinds) do
    it("go on as the first would: " .. name, function()
      local saved, copied = craps.dice(options), craps.dice(options)
      local unbroken = craps.dice(options)
      for _ = 1, 90 do
        saved, copied = saving.restore(saving.save(saved)), core.copy_dice(copied)
        local wanted = faces(unbroken, 11)
        assert.equal(wanted, faces(saved, 11))
        assert.equal(wanted, faces(copied, 11))
      end
    end)
  end

  it("keep their text", function()
    assert.equal("msvc 0 17", saving.save(craps.dice { generator = "msvc", seed = 23 }))
    local listed = craps.dice { throws = { { 3, 4 }, { sum = 8 }, { sum = 8, hard = false } } }
    assert.equal("listed 3-4 8 easy8", saving.save(listed))
    assert.equal("listed 3-4 8 easy8", saving.save(saving.restore "listed 3-4 8 easy8"))
  end)

  it("are refused in a state that no dice can have", function()
    for _, line in ipairs {
      "",
      "standard 1 2 3 4 5",
      "standard 0 0 0 0 0 0",
      "standard 1 2 3 4 5 8",
      "standard 1 2 3 4 5 -1",
      "weighted 1 2 3 4" .. (" 0"):rep(36),
      "weighted 1 2 3 4" .. (" ffffffffffffffff"):rep(36),
      "msvc 1 17",
      "msvc 0 100000000",
      "python 270" .. (" 1"):rep(624),
      "python" .. (" 1"):rep(700),
      "listed 3-7",
      "listed easy2",
      "rust 0 1",
    } do
      assert.is_nil(saving.restore(line), line)
    end
  end)
end)

describe("loaded dice", function()
  local function only(weight)
    return expect.weights(function(a, b)
      return a == 2 and b == 5 and weight or 0
    end)
  end

  it("read the rows as the first die", function()
    assert.equal("25 25 25", faces(craps.dice { weights = only(1) }, 3))
    assert.equal("25 25 25", faces(craps.dice { weights = only(1 << 32) }, 3))
  end)

  it("use a word a roll: with equal weights, the first of each eight standard throws", function()
    local standard = craps.dice { seed = 9, session = 3 }
    local weights = expect.weights(function()
      return 5
    end)
    local loaded = craps.dice { seed = 9, session = 3, weights = weights }
    for _ = 1, 200 do
      assert.equal(faces(standard, 8):sub(1, 2), faces(loaded, 1))
    end
  end)

  it("fall in proportion to their weights", function()
    local weights = expect.weights(function(a, b)
      return 6 * (a - 1) + b
    end)
    local dice = craps.dice { weights = weights }
    assert_fits(36, 50000, function()
      return way(dice)
    end, function(cell)
      return (cell + 1) / 666
    end)
  end)

  it("refuse weights of the wrong shape or total", function()
    local over, short = only(1 << 32), only(1)
    over[1][1], short[3][6] = 1, nil
    for weights, message in pairs {
      [only(0)] = "must total from 1 to 4294967296, not 0",
      [over] = "not 4294967297",
      [only(-1)] = "weights[2][5] must be a whole number",
      [only(0.5)] = "weights[2][5] must be a whole number",
      [short] = "weights[3] must be a row of 6",
      [{ 1, 1, 1, 1, 1, 1 }] = "weights[1] must be a list",
      [{}] = "6 rows",
    } do
      expect.error(message, craps.dice, { weights = weights })
    end
  end)
end)

describe("standard dice pass a chi-square test", function()
  it("over faces", function()
    local dice = craps.dice { seed = 2 }
    assert_fits(36, 100000, function()
      return way(dice)
    end)
  end)

  it("over pairs of rolls, within a word and across two", function()
    local dice = craps.dice { seed = 3 }
    for _ = 1, 2 do
      assert_fits(1296, 40000, function()
        return 36 * way(dice) + way(dice)
      end)
      dice:roll()
    end
  end)

  for _, key in ipairs { "session", "seed" } do
    it(("over the first rolls of neighbouring %ss"):format(key), function()
      assert_fits(1296, 10000, function(i)
        return 36 * way(craps.dice { [key] = 2 * i - 1 }) + way(craps.dice { [key] = 2 * i })
      end)
    end)

    it(("over the later rolls of neighbouring %ss"):format(key), function()
      local one, other = craps.dice { [key] = 1 }, craps.dice { [key] = 2 }
      assert_fits(1296, 40000, function()
        return 36 * way(one) + way(other)
      end)
    end)
  end
end)
