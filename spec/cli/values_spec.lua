local Progress = require "craps.cli.progress"
local json = require "craps.report.json"
local shards = require "craps.cli.shards"
local values = require "craps.cli.values"
local weights = require "craps.cli.weights"

local function refusal(f, ...)
  local ok, problem = pcall(f, ...)
  assert.is_false(ok)
  return tostring(problem)
end

describe("a flag's value", function()
  it("is a whole number however it is written", function()
    for _, text in ipairs { "1000000", "1e6", "1E6", "1_000_000", "1,000,000", "+1000000.0" } do
      assert.equal("1000000", tostring(values.whole(text, "--n")))
    end
    assert.equal(math.maxinteger, values.whole("9223372036854775807", "--n"))
  end)

  it("has separators only between thousands", function()
    for _, text in ipairs { "1,00", "1,0000", "10,00,000", ",100", "100,", "0,500", "1.000,50" } do
      assert.is_nil(values.decimal(text), text)
    end
    assert.equal(1250.5, values.money("$1,250.50", "--n"))
  end)

  it("is a share, or a size", function()
    assert.same({ 0.95, 0.999 }, { values.share("0.95", "--p"), values.share("99.9%", "--p") })
    assert.matches("such as 0.95 or 95%", refusal(values.share, "95", "--p"), 1, true)
    for text, bytes in pairs { ["4096"] = 4096, ["64k"] = 65536, ["1.5GiB"] = 3 << 29 } do
      assert.equal(bytes, values.size(text, "--m"))
    end
  end)

  it("makes nested tables from keys with dots", function()
    local given =
      { "pays.fire.4=39", "pays.two=7:6", "a=true", "b=4,10", "c=[x]", 'd="1"', "e=p=q" }
    assert.same({
      pays = { fire = { [4] = 39 }, two = "7:6" },
      a = true,
      b = { 4, 10 },
      c = { "x" },
      d = "1",
      e = "p=q",
    }, values.assignments(given, "--set"))
    assert.same({ { 6, 8 }, false, "x" }, values.list("[6,8], false,x", "--vary"))
  end)

  it("is a table if it has keys in braces", function()
    assert.same({ [2] = 2, [12] = 3 }, values.any("{ [2] = 2, [12] = 3 }", "--rule"))
    assert.same({ fire = { [4] = 39 }, on = true }, values.any("{fire={4=39},on=true}", "--set"))
    assert.same({ "a=b" }, values.any('{"a=b"}', "--set"))
  end)

  it("is refused where a comma or a key is doubtful", function()
    assert.matches("write 1000", refusal(values.list, "500,1,000", "--vary"))
    assert.matches("empty value", refusal(values.list, "5,,6", "--vary"))
    assert.matches("more than once", refusal(values.assignments, { "a=false", "a.b=1" }, "--set"))
    assert.matches("KEY=VALUE", refusal(values.assignments, { "a..b=1" }, "--set"))
  end)
end)

describe("loaded dice", function()
  it("throw one seven in --srr rolls, and the other 30 throws equally", function()
    for _, srr in ipairs { "1", "5.5", "6", "6.0001", "6.28", "1000" } do
      local rows, sevens, total = weights.from_srr(srr, "--srr"), 0, 0
      for a = 1, 6 do
        for b = 1, 6 do
          assert.equal(a + b == 7 and rows[1][6] or rows[1][1], rows[a][b])
          sevens, total = sevens + (a + b == 7 and rows[a][b] or 0), total + rows[a][b]
        end
      end
      assert.near(tonumber(srr), total / sevens, 1e-12)
    end
    assert.same({ 11, 11, 11, 11, 11, 10 }, weights.from_srr("6.5", "--srr")[1])
    assert.matches("at most 4 decimals", refusal(weights.from_srr, "6.00001", "--srr"))
  end)

  it("take the faces of one die, or every throw", function()
    assert.same({ 2, 2, 2, 2, 2, 4 }, weights.read("1,1,1,1,1,2", "--weights")[6])
    local rows = weights.read("0 1 2 3 4 5" .. (" / 1,1,1,1,1,1"):rep(5), "--weights")
    assert.same({ 0, 1, 2, 3, 4, 5 }, rows[1])
  end)
end)

describe("shards", function()
  it("cover a run once, evenly and in order", function()
    for _, sessions in ipairs { 7, 8, 1000, 10000000000000 - 4 } do
      local whole, next_first = { first = 5, sessions = sessions, shards = 7 }, 5
      for index = 1, 7 do
        local first, count = shards.range(whole, index)
        assert.equal(next_first, first)
        assert.near(sessions / 7, count, 0.99)
        next_first = first + count
      end
      assert.equal(5 + sessions, next_first)
    end
  end)

  it("are found missing or unfinished", function()
    local ranges = { { first = 11, last = 25 }, { first = 28, last = 40 } }
    local whole = { first = 1, sessions = 50, shards = 5 }
    assert.same({ { 1, 5 }, { 3 } }, { shards.lacking(whole, ranges) })
  end)
end)

describe("JSON", function()
  it("keeps every number exactly", function()
    local numbers =
      { 0.1, 1 / 3, 5e-324, 1.7976931348623157e308, 2.0 ^ 53, math.maxinteger, 3, 3.0 }
    for power = -300, 300, 7 do
      numbers[#numbers + 1] = math.pi * 10.0 ^ power
    end
    for i, number in ipairs(json.decode(json.encode(numbers))) do
      assert.equal(("%q"):format(numbers[i]), ("%q"):format(number))
    end
  end)

  it("orders keys, and tells empty lists from empty objects", function()
    local text =
      json.encode { tally = "", b = { [12] = 1, [2] = 0 / 0 }, strict = {}, a = {}, format = 1 }
    assert.equal(
      '{"format":1,"a":{},"b":{"2":null,"12":1},"strict":[],"tally":""}',
      (text:gsub("%s", ""))
    )
  end)

  it("is valid UTF-8 whatever the text", function()
    local text = json.encode { ["k\255"] = 'a\0"\n\\é\237\160\128\195' }
    assert.truthy(utf8.len(text))
    assert.same({ ["k\u{FFFD}"] = 'a\0"\n\\é' .. ("\u{FFFD}"):rep(4) }, json.decode(text))
  end)

  it("is refused when nested without end", function()
    assert.same({ nil, "it is nested too deeply" }, { json.decode(("["):rep(200000)) })
  end)
end)

describe("the progress bar", function()
  local state = { done = 2500000, total = 10000000, seconds = 25, unit = "sessions" }

  it("shows the share, the rate and the time left", function()
    assert.equal(
      "#######-----------------------  25%  100.0k sessions/s  1m 15s left",
      Progress.line(state, { width = 80 })
    )
    assert.matches(
      " 0.1%%/s  16m 30s left$",
      Progress.line({ done = 10, total = 1000, seconds = 10 }, { width = 80 })
    )
    assert.matches("  0%%$", Progress.line({ done = 0, total = 9, seconds = 1 }, { width = 80 }))
  end)

  it("never fills the line", function()
    for width = 1, 100 do
      assert.is_true(utf8.len(Progress.line(state, { width = width, unicode = true })) < width)
    end
  end)
end)
