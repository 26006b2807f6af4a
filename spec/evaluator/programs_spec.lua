-- The evaluator is a second implementation of Lua, so it is held against the first.
local PRELUDE = require "spec.evaluator.programs.prelude"
local craps = require "craps"
local grammar = require "spec.evaluator.programs.grammar"
local programs = require "spec.evaluator.programs"

local function assert_compiles_alike(options, sessions)
  options.sessions, options.engine = sessions, "compiled"
  local compiled = craps.simulate(options)
  options.engine = "direct"
  assert.equal(craps.simulate(options).tally, compiled.tally)
end

describe("generated programs", function()
  it("come to the same on both engines, and nearly all compile", function()
    local compiled = 0
    for seed = 1, 300 do
      compiled = compiled + (programs.check(seed) == "compiled" and 1 or 0)
    end
    assert.is_true(compiled >= 270, ("only %d compiled"):format(compiled))
  end)

  it("can use every function that a compiled strategy may call", function()
    local texts = { PRELUDE, (programs.write(1)) }
    for _, pieces in pairs(grammar) do
      texts[#texts + 1] = table.concat(pieces, "\n")
    end
    local text = table.concat(texts, "\n")
    -- Those that are not allowed, and those that only some builds of Lua have.
    local left_out = "randomseed dump atan2 cosh sinh tanh pow frexp ldexp log10"
    for _, library in ipairs { string, table, math, utf8 } do
      for name, value in pairs(library) do
        if type(value) == "function" and not left_out:find("%f[%w]" .. name .. "%f[%W]") then
          assert.is_truthy(text:find("[.:]" .. name .. "%f[%W]"), name)
        end
      end
    end
  end)
end)

describe("code too large for an instruction's own fields", function()
  it("is read rightly", function()
    local numbers = {}
    for n = 1, 132000 do
      numbers[n] = n + 0.5
    end
    local source = "return function(t) local l = { %s }%s t:bet('field', l[#l - 7] // 1) end"
    local strategy = assert(load(source:format(table.concat(numbers, ","), ("\n"):rep(300))))()
    assert_compiles_alike({ strategy = strategy, bankroll = 1e6, rolls = 1 }, 1)
  end)
end)

describe("an everyday strategy compiles, and gives the direct engine's result:", function()
  for _, case in ipairs(require "spec.evaluator.everyday") do
    it(case.name, function()
      assert_compiles_alike(case.options, 40)
    end)
  end
end)

describe("an answer is used for just the amounts for which it holds:", function()
  for _, test in ipairs {
    "t.worth >= 103",
    "t.bankroll == 99",
    "t.worth * 0.1 > 10.3",
    "t.worth // 7 % 2 == 0",
    "math.floor(t.worth / 3) ~= math.ceil(t.worth / 3)",
    "math.abs(t.worth - 100) < 3",
    "12 / (t.worth - 101) < 4",
    "t.worth < m.peak * 0.97",
    "t.worth * 0.5 > (t.worth + 2) // 3 + 16",
    "t.worth - m.peak < -2",
    "math.type(t.worth) == 'float'",
    "t.shooter_net > 1 and t.shooter_rolls ~= 3",
    "t.rolls * 3 > t.worth - 80",
  } do
    it(test, function()
      local source = "return function(t, m) m.peak = math.max(m.peak or 0, t.worth) "
        .. "t:bet('field', %s and 2 * t.rules.chip or 1) end"
      local strategy = assert(load(source:format(test)))()
      for _, chip in ipairs { 1, 0.25 } do
        local options = { strategy = strategy, bankroll = 100, rolls = 30 }
        options.rules = { chip = chip, min = chip }
        assert_compiles_alike(options, 150)
      end
    end)
  end
end)
