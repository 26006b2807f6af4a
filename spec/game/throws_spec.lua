local throws = require "craps.game.throws"

local function bytes(list)
  return { throws.read(list, "throws"):byte(1, -1) }
end

describe("a list of throws", function()
  it("may be empty", function()
    assert.equal("", throws.read({}, "throws"))
  end)

  it("packs faces, by position or by name", function()
    assert.same({ 0, 15, 20, 35 }, bytes { { 1, 1 }, { 3, 4 }, { 4.0, 3.0 }, { 6, 6 } })
    assert.same({ 15, 7 }, bytes { { a = 3, b = 4 }, { a = 2, b = 2, sum = 4, hard = true } })
  end)

  it("packs totals, with no guess at their faces", function()
    assert.same({ 66, 72, 76 }, bytes { { sum = 2 }, { sum = 8.0 }, { sum = 12 } })
  end)

  it("gives a hard total its faces and flags an easy one", function()
    assert.same({ 21, 136 }, bytes { { sum = 8, hard = true }, { sum = 8, hard = false } })
    assert.same({ 35, 71 }, bytes { { sum = 12, hard = true }, { sum = 7, hard = false } })
  end)

  it("unpacks to what was packed", function()
    for a = 1, 6 do
      for b = 1, 6 do
        assert.same({ a + b, a, b }, { throws.unpack(bytes({ { a, b } })[1]) })
      end
    end
    assert.same({ 12 }, { throws.unpack(76) })
    assert.same({ 10 }, { throws.unpack(138) })
  end)

  local function refuses(list, message)
    it("raises: " .. message, function()
      local ok, raised = pcall(throws.read, list, "throws")
      assert.is_false(ok)
      assert.equal(message, tostring(raised):match "^.-throws_spec%.lua:%d+: (.*)")
    end)
  end

  refuses("34", "throws must be a list, not '34'")
  refuses({ { 3, 4 }, nil, { 3, 4 } }, "throws must be a plain list, but has a gap")
  refuses({ n = 1 }, "throws must be a plain list, but has the key 'n'")

  for _, case in ipairs {
    { 7, " must be a throw such as { 3, 4 } or { sum = 7 }, not 7" },
    { {}, " must have two faces or a sum" },
    { { 3, 7 }, "[2] must be a whole number from 1 to 6, not 7" },
    { { 3 }, "[2] must be a whole number from 1 to 6, not nil" },
    { { "3", 4 }, "[1] must be a whole number from 1 to 6, not '3'" },
    { { a = 0 / 0, b = 1 }, ".a must be a whole number from 1 to 6, not NaN" },
    { { a = 1, b = 2.5 }, ".b must be a whole number from 1 to 6, not 2.5" },
    { { a = false, sum = 7 }, ".a must be a whole number from 1 to 6, not false" },
    { { 3, 4, 7 }, " must hold two faces, but also has 7" },
    { { 3, 4, a = 3 }, " must give its faces by position or by name, not both" },
    { { a = 3, b = 4, sum = 8 }, ".sum must be 7 (3 + 4), not 8" },
    { { a = 3, b = 5, hard = true }, ".hard must be false for 3 and 5, not true" },
    { { sum = 13 }, ".sum must be a whole number from 2 to 12, not 13" },
    { { sum = 7, hard = true }, ": there is no hard 7" },
    { { sum = 2, hard = false }, ": there is no easy 2" },
    { { sum = 8, hard = 1 }, ".hard must be true or false, not 1" },
    { { sums = 8 }, ": unknown field 'sums' (did you mean 'sum'?)" },
  } do
    refuses({ { 1, 2 }, case[1] }, "throws[2]" .. case[2])
  end
end)
