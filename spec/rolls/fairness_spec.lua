local chi_square = require "craps.rolls.chi_square"
local fairness = require "craps.rolls.fairness"

-- Every way to throw two dice, `times` over, each written by `write`.
local function all_throws(times, write)
  local list = {}
  for i = 0, 36 * times - 1 do
    list[i + 1] = write(i // 6 % 6 + 1, i % 6 + 1)
  end
  return list
end

local function as_faces(a, b)
  return { a, b }
end

local function raises(message, ...)
  local ok, raised = pcall(...)
  assert.is_false(ok)
  assert.matches(message, tostring(raised), 1, true)
end

describe("the chi-square tail", function()
  it("agrees with published critical values", function()
    -- Degrees of freedom, the critical value, and the area above it.
    for _, row in ipairs {
      { 1, 0.45494, 0.5 },
      { 1, 3.84146, 0.05 },
      { 1, 6.63490, 0.01 },
      { 2, 5.99146, 0.05 },
      { 5, 1.14548, 0.95 },
      { 5, 11.07050, 0.05 },
      { 5, 16.74960, 0.005 },
      { 10, 3.94030, 0.95 },
      { 10, 18.30704, 0.05 },
      { 10, 23.20925, 0.01 },
      { 20, 10.8508, 0.95 },
    } do
      assert.near(1, chi_square(row[2], row[1]) / row[3], 2e-5)
    end
  end)

  it("keeps its digits far out", function()
    -- From mpmath's gammainc, working to 30 digits.
    for _, row in ipairs {
      { 1, 100, 1.5239706048321e-23 },
      { 10, 1000, 1.8702907209159e-208 },
      { 5, 1400, 1.3765875143944e-300 },
    } do
      assert.near(1, chi_square(row[2], row[1]) / row[3], 1e-10)
    end
  end)

  it("runs from 1 to 0", function()
    assert.equal(1, chi_square(0, 3))
    assert.equal(0, chi_square(1e10, 20))
  end)
end)

describe("fairness", function()
  it("finds nothing in a perfect sample", function()
    local sums = { nil, 5, 10, 15, 20, 25, 30, 25, 20, 15, 10, 5 }
    local counts = { sums = sums, faces = { 60, 60, 60, 60, 60, 60 } }
    local function perfect(name, df)
      return { name = name, chi_square = 0, df = df, p = 1, reliable = true }
    end
    assert.same({
      rolls = 180,
      rolls_with_faces = 180,
      sevens = 30,
      rolls_per_seven = 6,
      counts = counts,
      expected = counts,
      tests = {
        perfect("sums", 10),
        perfect("sevens", 1),
        perfect("faces", 5),
        perfect("pairs", 20),
      },
    }, fairness(all_throws(5, as_faces)))
  end)

  it("measures a die that shows 6 in place of 1", function()
    local result = fairness(all_throws(5, function(a, b)
      return { a == 1 and 6 or a, b }
    end))
    assert.same({ 30, 60, 60, 60, 60, 90 }, result.counts.faces)
    assert.equal(30, result.tests[3].chi_square)
    assert.near(1.4749e-5, result.tests[3].p, 1e-9)
    assert.equal(0, result.tests[2].chi_square)
  end)

  it("sees linked dice in the pairs, though each is fair", function()
    local tests = fairness(all_throws(5, function(a)
      return { a, a }
    end)).tests
    assert.same({ 36, 0, 900 }, { tests[2].chi_square, tests[3].chi_square, tests[4].chi_square })
  end)

  it("does not mind which die is written first", function()
    local sorted = all_throws(5, function(a, b)
      return { math.max(a, b), math.min(a, b) }
    end)
    assert.same(fairness(all_throws(5, as_faces)), fairness(sorted))
  end)

  it("does not test faces that only some throws have", function()
    local result = fairness(all_throws(5, function(a, b)
      return { sum = a + b, hard = a == b }
    end))
    assert.same({ 180, 30, 2 }, { result.rolls, result.rolls_with_faces, #result.tests })
    assert.same({ 10, 10, 10, 10, 10, 10 }, result.counts.faces)
    assert.equal(1, result.tests[1].p)
  end)

  it("leaves out what totals with no seven cannot give", function()
    local result = fairness { { sum = 4 }, { sum = 12 } }
    assert.equal(0, result.sevens)
    assert.is_nil(result.rolls_per_seven or result.counts.faces or result.expected.faces)
    assert.near(0.4, result.tests[2].chi_square, 1e-12)
  end)

  it("marks a test unreliable when it expects fewer than 5 of something", function()
    local reliable = {}
    for i, test in ipairs(fairness(all_throws(4, as_faces)).tests) do
      reliable[i] = test.reliable
    end
    assert.same({ false, true, true, false }, reliable)
  end)

  it("raises for a list that is empty or wrong", function()
    raises("throws must hold at least one throw", fairness, {})
    raises("throws must be a list, not nil", fairness)
    raises("throws[1][2] must be a whole number from 1 to 6, not 7", fairness, { { 1, 7 } })
  end)
end)
