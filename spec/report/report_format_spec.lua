local bins = require "craps.report.bins"
local curves = require "craps.report.curves"
local estimate = require "craps.report.estimate"
local format = require "craps.report.format"
local statistics = require "craps.experiments.machinery.statistics"
local strings = require "craps.report.strings"

local function plain(text)
  return (text:gsub(strings.GLUE, " "))
end

describe("a report's numbers", function()
  -- stylua: ignore
  local CASES = {
    { "money", 0, "$0" }, { "money", 999, "$999" }, { "money", 1000, "$1,000" },
    { "money", 100000.0, "$100,000" }, { "money", -7.5, "-$7.50" }, { "money", -0.0, "$0" },
    { "money", 999.999, "$1,000.00" }, { "money", 999999999999.99, "$999,999,999,999.99" },
    { "money", -0.001, "$0.00" }, { "money", 2e19, "$20,000,000,000,000,000,000" },
    { "signed_money", 0.01, "+$0.01" }, { "signed_money", -1234, "-$1,234" },
    { "signed_money", 0, "$0" }, { "count", 1e13, "10,000,000,000,000" },
    { "count", math.maxinteger, "9,223,372,036,854,775,807" },
    { "number", 1200, "1,200" }, { "number", 0.25, "0.25" },
    { "percent", 7 / 495, "1.41%" }, { "percent", -1 / 3, "-33.33%" },
    { "percent", 0.000146, "0.015%" },
    { "chance", 0, "0%" }, { "chance", 1, "100%" }, { "chance", 0.5, "50.00%" },
    { "chance", 2e-6, "0.00020%" }, { "chance", 1 - 2e-6, "99.99980%" },
    { "chance", 1 - 1e-12, ">99.9999%" }, { "chance", 1 / 5590264072, "1 in 5.59 billion" },
    { "chance", 1 / 999.9e6, "1 in 1 billion" }, { "chance", 1e-200, "1 in 1.0e200" },
    { "chance", 5e-324, "1 in 2.0e323" },
    { "chance", 1 / 999.9e12, "1 in 1.0e15" }, { "chance", 1 / 12.34e12, "1 in 12.3 trillion" },
    { "time", 0.45, "27 minutes" }, { "time", 1 / 60, "1 minute" }, { "time", 0.999, "1 hour" },
    { "time", 0.005, "0.3 minutes" }, { "time", 1234.5, "1,234 hours" },
    { "plain", 10.0, "10" }, { "plain", -0.1, "-0.1" },
    { "plain", 0.1 + 0.2, "0.30000000000000004" },
  }
  for _, case in ipairs(CASES) do
    it(("give %s as %s"):format(case[1], case[3]), function()
      assert.equal(case[3], format[case[1]](case[2]))
    end)
  end

  it("never round a chance to 0% or 100%, at any step", function()
    for exponent = 1, 15 do
      for _, gap in ipairs { 1, 4.9, 5, 9.6 } do
        for _, step in ipairs { 1, 1e-2, 1e-4 } do
          local rare = gap * 10.0 ^ -exponent
          assert.matches("[1-9]", format.chance(rare, step))
          assert.not_matches("^100", format.chance(1 - rare, step))
        end
      end
    end
  end)

  it("keep only the digits that an interval supports", function()
    for margin, expected in pairs {
      [0.15] = { "-$1,234.57", "-$1,234.72 to -$1,234.42" },
      [5] = { "-$1,235", "-$1,240 to -$1,230" },
      [60] = { "-$1,230", "-$1,290 to -$1,170" },
      [700] = { "-$1,200", "-$1,900 to -$500" },
    } do
      local mean = -1234.5678
      local shown = estimate.money { mean = mean, low = mean - margin, high = mean + margin }
      assert.same(expected, { shown.text, plain(shown.interval) })
    end
  end)

  it("keep the sign of an interval's end that is close to zero", function()
    local shown = estimate.money { mean = 10.02, low = 0.02, high = 20.02 }
    assert.equal("+$0.02 to +$20", plain(shown.interval))
  end)

  it("bound a share that was never seen", function()
    -- Wilson's upper end for none in n is z^2 / (n + z^2).
    assert.equal("0% to 0.04%", plain(estimate.share(statistics.share(0, 10000)).interval))
    assert.equal("40% to 60%", plain(estimate.share(statistics.share(0.5, 100)).interval))
  end)
end)

describe("a report's text", function()
  it("loses whatever a terminal would obey", function()
    assert.equal("a?[2Jb c???é", strings.clean "a\27[2Jb\rc\127\u{9B}\u{202E}é")
    assert.equal("?\u{FFFD}\u{FFFD}x\u{FFFD}", strings.clean "\0\x80\xC3x\xFF")
  end)

  it("is measured in columns", function()
    assert.equal(8, strings.width "骰子e\u{301}é🎲")
  end)

  it("wraps at spaces, and inside a word only if it must", function()
    assert.same({ "one two", "three" }, strings.wrap("one two three", 7))
    assert.same({ "a", "b c" }, strings.wrap("a b" .. strings.GLUE .. "c", 4))
    assert.same({ "骰子", "骰" }, strings.wrap("骰子骰", 5))
    assert.same({ "" }, strings.wrap("", 5))
  end)

  it("is shortened in the middle", function()
    assert.equal("stra...one", strings.shorten("strategies/number/one", 11))
  end)
end)

describe("a histogram's bins", function()
  local function even(first, spacing, count)
    local distribution = {}
    for i = 1, count do
      distribution[i] = { net = (first + (i - 1) * spacing) / 100, share = 1 / count }
    end
    return { distribution = distribution }
  end

  it("are level for level results, on any grid", function()
    for _, spacing in ipairs { 1, 7, 25, 100, 600, 700, 1300, 3500, 1e11 } do
      for _, count in ipairs { 23, 61, 150, 997 } do
        local list = bins.gather({ even(3 - 20 * spacing, spacing, count) }, 12, 0)
        local total = 0
        assert.is_true(#list >= 6 and #list <= 14)
        for i, bin in ipairs(list) do
          total = total + bin.shares[1]
          assert.is_false(bin.low <= 0 and bin.high > 0)
          assert.near(
            i > 1 and i < #list and list[2].shares[1] or bin.shares[1],
            bin.shares[1],
            1e-12
          )
        end
        assert.near(1, total, 1e-12)
      end
    end
  end)

  it("keep to the grid of most results, despite a stray one", function()
    local result = even(0, 3000, 100)
    table.insert(result.distribution, 2, { net = 1, share = 1e-6 })
    assert.equal(0, bins.gather({ result }, 40, 0)[1].width % 30)
  end)

  it("fold a far tail into one last bin, and lose nothing", function()
    local result = even(0, 100, 100)
    result.distribution[101] = { net = 1e9, share = 1e-200 }
    local list = bins.gather({ result }, 10, 0.001)
    assert.is_true(#list <= 12)
    assert.same(
      { true, 1e9, 1e-200 },
      { list[#list].tail, list[#list].high, list[#list].shares[1] }
    )
  end)
end)

describe("a chart along the rolls", function()
  it("thins a long line, but keeps its ends and extremes", function()
    local values = {}
    for i = 1, 100001 do
      values[i] = i == 31337 and -5 or i == 77777 and 99 or i % 7
    end
    local points, heights = curves.line(values), {}
    for _, point in ipairs(points) do
      heights[point.x] = point.y
    end
    assert.is_true(#points < 600)
    assert.same({ 1, -5, 99, 6 }, { heights[0], heights[31336], heights[77776], heights[100000] })
  end)

  it("holds an ended session at its last worth in the bands", function()
    local paths = {}
    for i = 1, 20 do
      paths[i] = i <= 5 and { 100, 0 } or { 100, 100, 100 + i }
    end
    local layers = curves.paths(paths).chart.layers
    assert.same({ x = 2, y = 0, y2 = 119 }, layers[1].points[3])
    assert.same({ x = 2, y = 0, y2 = 115 }, layers[2].points[3])
    assert.same({ x = 2, y = 110 }, layers[#layers].points[3])
  end)

  it("draws survival as steps", function()
    local points = curves.survival({}, { { survival = { 1, 1, 0.25 } } }).chart.layers[1].points
    local expected = { { 0, 1 }, { 2, 1 }, { 2, 0.25 }, { 3, 0.25 } }
    for i, point in ipairs(points) do
      points[i] = { point.x, point.y }
    end
    assert.same(expected, points)
  end)
end)
