local craps = require "craps"
local expect = require "spec.support.expect"
local lab = require "spec.support.lab"
local throws = require "craps.game.throws"

local function packed(text)
  return throws.read(assert(craps.parse_rolls(text)), "throws")
end

describe("a long roll file", function()
  --- Enough to pass the size from which lines are looked up.
  local function times(lines)
    return 270000 // #lines
  end

  it("gives the rolls that a short one of the same lines gives", function()
    for lines, header in pairs {
      ["3 4\n6 6\n\n1 2\n"] = "",
      ["7\n3-3\n11\n4\n"] = "",
      ["7;3;4\n2;1;1\n"] = "total;die1;die2\n",
      ["3 4  2 2\n5 1\n"] = "",
    } do
      local count = times(lines)
      assert.is_true(packed(header .. lines):rep(count) == packed(header .. lines:rep(count)))
    end
  end)

  it("is not misread where each line is half a roll", function()
    local count = times "3\n4\n"
    assert.is_true(packed("3 4"):rep(count) == packed(("3\n4\n"):rep(count)))
  end)

  it("has a new line or a fault seen, however late", function()
    local text = ("3 + 4 = 7\n"):rep(30000)
    assert.same({ a = 2, b = 2, sum = 4 }, craps.parse_rolls(text .. "2 + 2 = 4")[30001])
    local _, message = craps.parse_rolls(text .. "2 + 2 = 5")
    assert.equal("line 30001: the total of 2 and 2 is 4, not 5", message)
  end)
end)

describe("the rolls of a list", function()
  it("are the caller's own", function()
    local list = craps.parse_rolls "3-4 3-4"
    list[1].a = 6
    assert.same({ 3, 3 }, { list[2].a, craps.parse_rolls("3-4")[1].a })
  end)

  it("are read-only if there are over a million", function()
    local list = craps.parse_rolls(("3 4\n"):rep(1000001))
    assert.same({ a = 3, b = 4, sum = 7 }, lab.with(list[1000001], {}))
    expect.error("each is read-only", function()
      list[1].a = 6
    end)
    list[1] = { 2, 2 }
    assert.equal(1000000, craps.fairness(list).sevens)
  end)
end)
