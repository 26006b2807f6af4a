-- What each stock bet pays, against pay tables written out here.
local craps = require "craps"
local expect = require "spec.support.expect"

local refused, rolled = expect.refused, expect.rolled

local FACES = { nil, "11", "12", "13", "14", "15", "16", "26", "36", "46", "56", "66" }

local function profit(name, amount, faces, before, variant)
  return expect.profit({ variant = variant, bankroll = 1e4 }, before or "", name, amount, faces)
end

--- The faces that set and then make each of these points.
local function made(...)
  local faces = {}
  for i, point in ipairs { ... } do
    faces[i] = FACES[point]:rep(2)
  end
  return table.concat(faces)
end

local SEVEN_OUT = "22 34"

describe("a bet on a number", function()
  -- For a stake of 1320: true odds, place, lay before commission, place to lose.
  local PAYS = {
    [6] = { 1584, 1540, 1100, 1056 },
    [5] = { 1980, 1848, 880, 825 },
    [4] = { 2640, 2376, 660, 600 },
    [3] = { 3960, 3630, 440 },
    [2] = { 7920, 7260, 220 },
  }
  for _, n in ipairs { 2, 3, 4, 5, 6, 8, 9, 10, 11, 12 } do
    it("pays by the table on " .. n, function()
      local odds, place, lay, place_lose = table.unpack(PAYS[math.min(n, 14 - n)])
      local variant = place_lose and "casino" or "crapless"
      local function outcomes(family)
        local name = family .. n
        return {
          profit(name, 1320, FACES[n], "22", variant),
          profit(name, 1320, "34", "22", variant),
        }
      end
      assert.same({ place, -1320 }, outcomes "place")
      assert.same({ odds - 66, -1320 }, outcomes "buy")
      assert.same({ -1320, lay - lay // 20 }, outcomes "lay")
      assert.same({ 1320, -1320 }, outcomes "put")
      if place_lose then
        assert.same({ -1320, place_lose }, outcomes "place_lose")
      end
      local t = craps.table { variant = variant, bankroll = 1e4 }
      t:bet("pass", 1320)
      assert(
        rolled(t, FACES[n]):odds("pass", 1) and t:bet("put" .. n, 1320) and t:odds("put" .. n, 1)
      )
      assert.same({ odds, odds }, { rolled(t, FACES[n]):won "pass_odds", t:won("put_odds" .. n) })
    end)
  end

  it("pays a hardway, and loses it the easy way", function()
    for n, pay in pairs { [4] = 7, [6] = 9, [8] = 9, [10] = 7 } do
      local hard = tostring(n // 2):rep(2)
      assert.equal(2 * pay - 1, profit("hard" .. n, 1, hard .. hard .. FACES[n], "23"))
      assert.equal(-1, profit("hard" .. n, 1, "34", "23"))
    end
  end)

  it("is off on a come-out if it is a place, buy or hardway", function()
    for _, name in ipairs { "place6", "buy6", "hard6" } do
      assert.equal(0, profit(name, 60, "34 33"))
    end
    assert.same({ 120, 96, 96 }, {
      profit("big6", 60, "33 33"),
      profit("lay6", 60, "34 34"),
      profit("place_lose6", 60, "34 34"),
    })
  end)
end)

describe("a one-roll bet", function()
  -- For a stake of 20, by sum; any other sum loses it all.
  local PAYS = {
    field = { [2] = 40, [3] = 20, [4] = 20, [9] = 20, [10] = 20, [11] = 20, [12] = 60 },
    any7 = { [7] = 80 },
    any_craps = { [2] = 140, [3] = 140, [12] = 140 },
    two = { [2] = 600 },
    three = { [3] = 300 },
    eleven = { [11] = 300 },
    twelve = { [12] = 600 },
    horn = { [2] = 135, [3] = 60, [11] = 60, [12] = 135 },
    world = { [2] = 104, [3] = 44, [7] = 0, [11] = 44, [12] = 104 },
    c_and_e = { [2] = 60, [3] = 60, [11] = 140, [12] = 60 },
    horn_high2 = { [2] = 228, [3] = 44, [11] = 44, [12] = 104 },
    horn_high3 = { [2] = 104, [3] = 108, [11] = 44, [12] = 104 },
    horn_high11 = { [2] = 104, [3] = 44, [11] = 108, [12] = 104 },
    horn_high12 = { [2] = 104, [3] = 44, [11] = 44, [12] = 228 },
  }

  it("pays by the table, and comes down", function()
    for name, pays in pairs(PAYS) do
      for sum = 2, 12 do
        assert.equal(pays[sum] or -20, profit(name, 20, FACES[sum]:rep(2)), name .. " on " .. sum)
      end
    end
  end)

  it("pays a hop in either order", function()
    for way = 0, 35 do
      local a, b, t = way // 6 + 1, way % 6 + 1, craps.table()
      for x = 1, 6 do
        for y = x, 6 do
          t:bet("hop" .. x .. y, 1)
        end
      end
      t:roll(a, b)
      local pay = a == b and 30 or 15
      assert.same({ pay, 980 + pay }, { t:won("hop" .. math.min(a, b) .. math.max(a, b)), t.worth })
    end
  end)

  it("nets the parts of a horn, and then rounds once", function()
    assert.same(
      { 6, 33, 2 },
      { profit("horn", 1, "11"), profit("horn", 5, "66"), profit("world", 1, "12") }
    )
  end)
end)

describe("a side bet", function()
  local SMALL, TALL = "11 12 13 14 15", "26 36 46 56 66"

  it("small, tall or all needs every sum before a 7", function()
    assert.same(
      { 30, 0, -1 },
      { profit("small", 1, SMALL), profit("small", 1, TALL), profit("small", 1, "34") }
    )
    assert.same({ 30, -1 }, { profit("tall", 1, TALL), profit("tall", 1, "26 36 46 56 34 66") })
    assert.same({ 0, 150 }, { profit("all", 1, SMALL), profit("all", 1, TALL .. TALL .. SMALL) })
  end)

  it("repeater needs its sum as often as the table says", function()
    for times, pay in pairs { [2] = 39, [3] = 49, [4] = 64, [5] = 79, [6] = 89 } do
      for _, n in ipairs { times, 14 - times } do
        assert.equal(pay, profit("repeater" .. n, 1, FACES[n]:rep(times + 1)))
        assert.equal(-1, profit("repeater" .. n, 1, FACES[n]:rep(times - 1) .. "34"))
      end
    end
  end)

  it("hot roller counts the numbers thrown in every way", function()
    local numbers = { "13 22", "41 23", "15 42 33", "62 35 44", "36 54", "46 55" }
    for count, pay in ipairs { -1, 5, 10, 20, 50 } do
      assert.equal(pay, profit("hot_roller", 1, table.concat(numbers, "", 1, count) .. "64 46 34"))
    end
    assert.equal(200, profit("hot_roller", 1, table.concat(numbers)))
  end)

  it("fire counts different points, and outlasts a come-out 7", function()
    local points = { 4, 5, 6, 8, 9, 10 }
    for count, pay in ipairs { -1, -1, -1, 24, 249 } do
      local faces = made(4, 4, table.unpack(points, 1, count))
      assert.equal(pay, profit("fire", 1, "34" .. faces .. SEVEN_OUT))
    end
    assert.equal(999, profit("fire", 1, made(table.unpack(points))))
  end)

  it("sharp shooter counts points", function()
    for count, pay in ipairs { -1, -1, 5, 9, 19, 29, 49, 99, 199 } do
      assert.equal(pay, profit("sharp_shooter", 1, made(6):rep(count) .. SEVEN_OUT))
    end
    assert.equal(299, profit("sharp_shooter", 1, made(6):rep(10)))
  end)

  it("replay pays the best point, at the seven-out", function()
    for low, pays in pairs { [4] = { 120, 1000 }, [5] = { 95, 500 }, [6] = { 70, 100 } } do
      for _, n in ipairs { low, 14 - low } do
        for count, pay in ipairs { -1, -1, pays[1], pays[2], pays[2] } do
          assert.equal(pay, profit("replay", 1, made(n):rep(count) .. SEVEN_OUT))
        end
      end
    end
    assert.equal(0, profit("replay", 1, made(4):rep(4)))
    assert.equal(120, profit("replay", 1, made(6, 4):rep(3) .. made(6) .. SEVEN_OUT))
    assert.equal(500, profit("replay", 1, made(4, 9):rep(3) .. made(9) .. SEVEN_OUT))
  end)

  it("is open only at its own moments, and locked once it has seen a roll", function()
    local t = craps.table()
    assert(t:bet("tall", 2) and t:bet("tall", 1) and t:bet("fire", 2) and t:take_down "fire")
    t:roll(1, 1)
    refused("contract", t:take_down "tall")
    refused("contract", t:working("tall", false))
    refused("closed", t:bet("small", 1))
    refused("closed", t:bet("fire", 1))
    t:roll(3, 4)
    assert.is_true(t:bet("small", 1))
    refused("closed", t:bet("fire", 1))
    rolled(t, SEVEN_OUT)
    assert.is_true(t:bet("small", 1) and t:bet("fire", 1))
  end)
end)
