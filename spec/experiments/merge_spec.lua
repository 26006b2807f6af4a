local craps = require "craps"
local json = require "dkjson"
local expect = require "spec.support.expect"
local lab = require "spec.support.lab"
local sign = require "spec.support.sign_tally"

local fails, with = expect.error, lab.with

local function run(first, last, changes)
  local options = { strategy = lab.mixed, first = first, sessions = last - first + 1 }
  return craps.simulate(with(with(options, { rolls = 12, bankroll = 70 }), changes or {}))
end

describe("craps.merge", function()
  local whole, a, b, c = run(1, 90), run(1, 1), run(2, 50), run(51, 90)

  it("gives the result of one run, in any order and in stages", function()
    assert.same(whole, craps.merge { a, b, c })
    assert.same(whole, craps.merge { c, a, b })
    assert.same(whole, craps.merge { b, craps.merge { c, a } })
    assert.same(whole, craps.merge { whole })
    assert.same(run(2, 50), b)
  end)

  it("records gaps", function()
    local settings = craps.merge({ c, a }).settings
    assert.same({ 1, 41 }, { settings.first, settings.sessions })
    assert.same({ { first = 1, last = 1 }, { first = 51, last = 90 } }, settings.ranges)
  end)

  it("takes results that have been through JSON, or come from the other engine", function()
    assert.same(whole, craps.merge { a, (json.decode(json.encode(b))), c })
    local mixed = craps.merge { a, b, run(51, 90, { engine = "direct" }) }
    assert.same({ whole.tally, "direct" }, { mixed.tally, mixed.engine })
  end)

  it("refuses sessions that overlap", function()
    local merge = craps.merge
    fails("result 1 and result 2 overlap: both have sessions 2 to 50", merge, { b, b })
    fails(
      "result 2 and result 3 overlap: both have sessions 90 to 90",
      merge,
      { a, c, run(90, 99) }
    )
  end)

  it("refuses other settings, and names the one that differs", function()
    local doubles = craps.variant { name = "casino", extends = "casino", bets = { big = false } }
    for message, changes in pairs {
      ["seed is 2, not 1"] = { seed = 2 },
      ["bankroll is 70.5, not 70"] = { bankroll = 70.5 },
      ["rolls is 13, not 12"] = { rolls = 13 },
      ["win_goal is 5, not nil"] = { win_goal = 5 },
      ["runout is false, not true"] = { runout = false },
      ["rules.field.12 is 2, not 3"] = { rules = { field = { [12] = 2 } } },
      ["variant is 'crapless', not 'casino'"] = { variant = "crapless" },
      ["variant_hash is"] = { variant = doubles },
    } do
      local expected = "result 2 has other settings than result 1: " .. message
      fails(expected, craps.merge, { a, run(2, 2, changes) })
    end
  end)

  it("tells strategies apart by their code and their constants", function()
    local function flat(first, amount)
      return run(first, first, { strategy = lab.flat("field", amount) })
    end
    assert.equal(2, craps.merge({ flat(1, 5), flat(2, 5) }).sessions)
    fails("result 2 is of another strategy than result 1", craps.merge, { flat(1, 5), flat(2, 6) })
    fails("result 2 is of another strategy than result 1", craps.merge, { a, flat(2, 5) })
  end)

  it("tells them apart by the globals that they read, and by no others", function()
    local globals = { UNIT = 5 }
    local options = { strategy = load("(...):bet('field', UNIT)", "mine", "t", globals) }
    local first = run(1, 1, options)
    globals.other = true
    assert.equal(2, craps.merge({ first, run(2, 2, options) }).sessions)
    globals.UNIT = 6
    fails("result 2 is of another strategy", craps.merge, { first, run(2, 2, options) })
  end)

  it("knows a strategy again that has changed its own upvalues, but not if another has", function()
    local calls, unit = 0, 5
    local function counting(t)
      calls = calls + 1
      t:bet("field", unit)
    end
    local options = { strategy = counting }
    local parts = { run(1, 1, options), run(2, 2, options), run(3, 3, options) }
    assert.equal(3, craps.merge(parts).sessions)
    unit = 6
    fails("of another strategy", craps.merge, { parts[1], run(4, 4, options) })
  end)

  it("knows a stock strategy again when it is made anew", function()
    for kind, items in pairs(require "craps.bots.catalogue") do
      for _, item in ipairs(items) do
        local early = run(1, 1, { strategy = craps[kind][item.name] {} })
        local late = run(2, 2, { strategy = craps[kind][item.name] {} })
        assert.equal(2, craps.merge({ early, late }).sessions)
      end
    end
  end)

  it("refuses what is no sampled result", function()
    local exact = craps.exact { strategy = lab.mixed, rolls = 1 }
    fails("result 2 is an exact result", craps.merge, { a, exact })
    fails("result 1 is not a result of craps.simulate", craps.merge, { { sessions = 3 } })
  end)

  describe("reads a tally", function()
    local function read(tally)
      return craps.merge { { tally = tally, settings = a.settings } }
    end

    -- Sessions 3 and 4: 15.00 wagered in 5 rolls, for nets of -5.00 and 10.00.
    local STORED = "craps-tally 1 1 3 4 1500 5 1000 -500 1250000 750000 1 1 0 0 0"
      .. " 0 0 0 0 0 0 1 4 2 110 111 2 -500 1 1500 1 2 2 1 1 1 4173236284822316963"

    it("of version 1", function()
      local r = read(STORED)
      assert.same({ net = 5, wagered = 15, rolls = 5 }, r.totals)
      assert.same({ { net = -5, share = 0.5 }, { net = 10, share = 0.5 } }, r.distribution)
      assert.same({ { 1, 1, 0.5 }, 0.5, 3 }, { r.survival, r.ended.bust, r.settings.first })
      assert.same({ funds = { share = 0.5, example = "no" } }, r.refused)
    end)

    it("only if it is whole", function()
      for length = 0, #STORED - 1 do
        fails("result 1: the tally is ", read, STORED:sub(1, length))
        fails(
          "result 1: the tally is ",
          read,
          STORED:sub(1, length) .. "7" .. STORED:sub(length + 1)
        )
      end
    end)

    it("only if it makes sense, whatever its checksum", function()
      local body = STORED:gsub(" %d+$", "")
      for old, new in pairs {
        [" 3 4 "] = " 4 3 ",
        [" 1500 5 "] = " -1500 5 ",
        [" 1 1 0 0 0"] = " 1 2 0 0 0",
        [" 1500 1 "] = " 0 1 ",
        [" 750000 "] = " " .. ("9"):rep(39) .. " ",
        [" 2 2 1 1 1"] = " 2 2 1 1000000 1",
      } do
        fails("the tally is damaged", read, sign((body:gsub(old, new, 1))))
      end
      fails("version 3, from a newer release", read, sign((body:gsub("1", "3", 1))))
    end)
  end)
end)
