-- Each limit is refused within a cap on memory and processor time, and works up to it.
local craps = require "craps"
local expect = require "spec.support.expect"
local lab = require "spec.support.lab"

local fails = expect.error

-- AddressSanitizer reserves terabytes of address space, and is several times slower.
local CAP = os.getenv "LD_PRELOAD" and "ulimit -t 120" or "ulimit -t 20; ulimit -v 400000"

local HELPERS = [[
  local function counting_to(last)
    local function on_roll(roll, n) if n == last then return "lose" end return "stay", n + 1 end
    return craps.variant { line = { win = { 2, 3, 4, 5, 6 }, lose = { 7, 8, 9, 10, 11, 12 } },
      bets = { mine = { start = 1, on_roll = on_roll } } }
  end
  local function with_spots(count)
    local bets = {}
    for i = 2, count do bets["mine" .. i] = function() return "lose" end end
    return craps.variant { bets = bets }
  end
  local function idle() end
  local function fire(t) t:bet("fire", 1) end
  local only_twos = { { 1, 0, 0, 0, 0, 0 } }
  for a = 2, 6 do only_twos[a] = { 0, 0, 0, 0, 0, 0 } end
]]

local function capped(expression)
  local ran =
    lab.script(("%s print(pcall(function() return %s end))"):format(HELPERS, expression), CAP)
  assert.same({ 0, "" }, { ran.status, ran.err })
  return ran.out
end

describe("past its limit,", function()
  for _, case in ipairs {
    { "a bet", "craps.table():bet('pass', 1e9 + 0.01)", "within the limit of 1000000000," },
    { "a bankroll", "craps.table { bankroll = 1e12 + 1 }", "within the limit of 1000000000000," },
    {
      "sessions",
      "craps.simulate { strategy = field, sessions = 1e13 + 1 }",
      "to 10000000000000,",
    },
    { "rolls", "craps.simulate { strategy = field, rolls = 1e9 + 1 }", "from 1 to 1000000000," },
    {
      "a session with no end",
      "craps.simulate { strategy = idle, win_goal = 1 }",
      "the session has not ended after 10000000 rolls; set 'rolls'",
    },
    {
      "a run-out",
      "craps.simulate { strategy = fire, rolls = 1, weights = only_twos }",
      "the run-out has not decided every bet after 10000000 rolls",
    },
    { "a bet's states", "counting_to(-1)", "its state passes the limit of 65536 values" },
    { "a variant", "with_spots(1025)", "1025 spots, which is over the limit of 1024" },
    { "a roll file", "assert(craps.parse_rolls(('7 '):rep(32 << 20) .. '7'))", "limit of 64 MiB" },
  } do
    it(case[1] .. " is refused", function()
      local out = capped(case[2])
      assert.matches("^false\t", out)
      assert.matches(case[3], out, 1, true)
    end)
  end
end)

describe("at its limit,", function()
  for _, case in ipairs {
    { "a bet's states", "counting_to(65536).name", "custom" },
    { "a variant", "#with_spots(1024).bets", "1024" },
    { "a roll file", "#craps.parse_rolls('7 8 #' .. ('.'):rep((64 << 20) - 5))", "2" },
    {
      "a longer session that has `rolls`",
      "craps.simulate({ strategy = idle, rolls = 1e7 + 1, sessions = 1 }).totals.rolls",
      "10000001",
    },
  } do
    it(case[1] .. " works", function()
      assert.equal("true\t" .. case[3] .. "\n", capped(case[2]))
    end)
  end

  it("a bet and a bankroll work", function()
    local options = { bankroll = 1e12, rules = { max = 1e9 } }
    assert.equal(30e9, expect.profit(options, "", "two", 1e9, "11"))
    local t = craps.table(options)
    t:bet("field", 1e9)
    fails("the bet would come to 1000000001, which is over the limit", t.press, t, "field", 1)
  end)

  it("sessions, their numbers and rolls work", function()
    local function leave(t)
      t:leave()
    end
    local r = craps.simulate { strategy = leave, first = 1e13, sessions = 1, rolls = 1e9 }
    assert.same({ 10000000000000, 1 }, { r.settings.first, r.ended.left })
  end)

  it("survival stops", function()
    local r = craps.simulate { strategy = function() end, sessions = 1, rolls = 1e6 + 5 }
    assert.same({ 1000000, 1000005 }, { #r.survival, r.totals.rolls })
  end)
end)

describe("overflow is an error, and no wrong number,", function()
  local twos = expect.weights(function(a, b)
    return a + b == 2 and 1 or 0
  end)

  it("in a pay, which changes nothing", function()
    local t = craps.table { bankroll = 1e9, rules = { max = 1e9, pays = { two = 1e9 } } }
    t:bet("two", 1e9)
    fails("overflow", t.roll, t, 1, 1)
    assert.same({ 0, 1e9 }, { t.rolls, t:amount "two" })
  end)

  for _, engine in ipairs { "direct", "compiled" } do
    it("in a session or in the totals, on the engine " .. engine, function()
      local options = {
        strategy = lab.flat("two", 1e9),
        bankroll = 1e9,
        weights = twos,
        engine = engine,
        rules = { max = 1e9, pays = { two = 1e7 } },
      }
      fails("overflow", craps.simulate, lab.with(options, { rolls = 3 }))
      fails("overflow", craps.simulate, lab.with(options, { rolls = 2, sessions = 500 }))
      local r = craps.simulate(lab.with(options, { rolls = 2, sessions = 400 }))
      assert.equal(8000000000000000000, r.totals.net)
    end)
  end
end)
