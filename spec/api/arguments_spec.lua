-- Every positional argument of every function and method, with every kind of wrong value.
local craps = require "craps"
local data = require "craps.base.data"
local expect = require "spec.support.expect"
local lab = require "spec.support.lab"
local wrong = require "spec.support.wrong"

local fails = expect.error
local field = lab.flat("field", 5)
local result = craps.simulate { strategy = field, sessions = 2, rolls = 2 }

--- Each argument is { a right value, what errors call it, its wrong values }.
local BET = { "place6", "bet", wrong.choice }
local AMOUNT = { 6, "amount", wrong.money(1e9 + 1) }
local FAMILY = { "place", "family", wrong.choice }
local FACE = { 3, "a die shows 1 to 6", wrong.whole(0, 7) }

local function options(right)
  return { right, "options", wrong.table }
end

local FUNCTIONS = {
  bankroll_needed = { options { strategy = field, sessions = 1 } },
  best = { options { bankroll = 5, win_goal = 5 } },
  design = { options { bet = "any7", edge = { 0, 1 }, choices = { 4 } } },
  restore = { { craps.table():save(), "saved table", wrong.string }, options {} },
  combine = { { field, "strategy", wrong["function"] }, takes_more = true },
  compare = { options { strategies = { a = field, b = field }, sessions = 1 } },
  dice = { options {} },
  edge = { BET, options {} },
  exact = { options { strategy = field, rolls = 1 } },
  fairness = { { { { 3, 4 } }, "throws", wrong.table } },
  game = { options {} },
  long_run = { options { strategy = field } },
  merge = { { { result }, "results", wrong.table } },
  parse_rolls = { { "7", "text", wrong.string }, options {} },
  quantile_interval = { { result, "result", wrong.choice }, { 0.5, "q", wrong.number(1.01, 95) } },
  share_interval = { { result, "result", wrong.choice }, { 0.5, "share", wrong.number(1.01, 95) } },
  quantile = { { result, "result", wrong.choice }, { 0.5, "q", wrong.number(1.01, 95) } },
  replay = { options { strategy = field } },
  roll_dice = {},
  seed = { { 1, "seed", wrong.whole(1e19) }, { "standard", "generator", wrong.choice } },
  simulate = { options { strategy = field, sessions = 1 } },
  sweep = { options { strategy = craps.strategies.pass, vary = { unit = { 5 } }, sessions = 1 } },
  table = { options {} },
  variant = { { {}, "declaration", wrong.table } },
}

local METHODS = {
  dice = { roll = {} },
  game = {
    roll = { FACE, FACE },
    play = {},
    reset = {},
    tally = { { 1, "games", wrong.whole(1e13 + 1) }, options {} },
  },
  table = {
    amount = { BET },
    bet = { BET, AMOUNT },
    bets = { FAMILY },
    buy_in = { { 6, "amount", wrong.money(1e12 + 1) } },
    can_bet = { BET, AMOUNT },
    copy = {},
    count = { FAMILY },
    ensure = { BET, AMOUNT },
    is_working = { BET },
    join = { options {} },
    limits = { BET },
    preview = { FACE, FACE },
    save = {},
    settled = { FAMILY },
    state = { BET },
    unit = { BET },
    fit = { BET, { 6, "amount", wrong.money() } },
    lost = { BET },
    move = { BET, BET },
    press = { BET, AMOUNT },
    roll = { FACE, FACE },
    odds = { { "pass", "bet", wrong.choice }, { 1, "multiple", wrong.number(1e9 + 1) } },
    take_down = { BET },
    won = { BET },
    working = { BET, { true, "working", wrong.boolean } },
  },
}

local function check_arguments(call, arguments)
  local right = {}
  for i, argument in ipairs(arguments) do
    right[i] = argument[1]
  end
  for i, argument in ipairs(arguments) do
    for _, case in ipairs(argument[3]) do
      local message = fails(case[2], call, table.unpack(lab.with(right, { [i] = case[1] })))
      assert(message:find(argument[2], 1, true), message)
      assert(message:find "^spec/api/arguments_spec.lua:%d+: [^\n]*$", message)
    end
  end
  if not arguments.takes_more then
    fails("too many arguments", call, table.unpack(data.concat(right, { "more" })))
  end
  return right
end

describe("a wrong argument is named and quoted, at the caller's line,", function()
  for name, f in pairs(craps) do
    if type(f) == "function" then
      it("by craps." .. name, function()
        local function call(...)
          f(...)
        end
        call(table.unpack(check_arguments(call, FUNCTIONS[name])))
      end)
    end
  end

  for kind, methods in pairs(METHODS) do
    for name, arguments in pairs(methods) do
      it(("by %s:%s, which changes nothing"):format(kind, name), function()
        local dice = craps.dice()
        local object = kind == "dice" and dice or craps[kind] { dice = dice }
        local right = check_arguments(function(...)
          object[name](object, ...)
        end, arguments)
        assert.same({ craps.dice():roll() }, { dice:roll() })
        assert.is_true(kind == "dice" or object.rolls == 0)
        assert.is_true(kind ~= "table" or object.bankroll == 1000)
        object[name](object, table.unpack(right))
      end)
    end
  end
end)

describe("a missing argument", function()
  it("is named", function()
    local t = craps.table()
    fails("amount must be a number, not nil", t.bet, t, "pass")
    fails("the bet must be given by name, not as nil", t.take_down, t)
    fails('working must be true, false or "default", not nil', t.working, t, "place6")
    fails("roll takes two faces, a roll or nothing, not just 7", t.roll, t, 7)
    fails("q must be a number from 0 to 1, not nil", craps.quantile, result)
    fails("results must list at least one result", craps.merge, {})
    for name in ("simulate exact long_run replay sweep bankroll_needed"):gmatch "%S+" do
      fails("strategy must be a function, not nil", craps[name])
    end
  end)
end)

describe("a field", function()
  local t = expect.rolled(craps.table(), "34")
  for field_name, object in pairs {
    bankroll = t,
    status = craps.game(),
    roll = craps.dice(),
    seven_out = t.last,
    min = t.rules,
    name = craps.variant {},
  } do
    it("such as " .. field_name .. " can be neither misspelt nor set", function()
      fails(("(did you mean '%s'?)"):format(field_name), function()
        return object[field_name .. "s"]
      end)
      fails(("cannot set '%s'"):format(field_name), function()
        object[field_name] = 1
      end)
      for _, case in ipairs(wrong.choice) do
        fails(case[2], function()
          return object[case[1]]
        end)
      end
    end)
  end
end)

describe("a stock strategy's parameter", function()
  it("refuses every wrong value by name, and a misspelt key", function()
    local count = 0
    for kind, items in pairs(require "craps.bots.catalogue") do
      for _, item in ipairs(items) do
        local make = craps[kind][item.name]
        for _, parameter in ipairs(item.parameters) do
          for _, value in ipairs { 0 / 0, 1 / 0, -1, 1e300, print, { -1 } } do
            fails(parameter.name, make, { [parameter.name] = value })
          end
          count = count + 1
        end
        fails("(did you mean 'unit'?)", make, { unti = 5 })
        fails("must be a table, not 10", make, 10)
      end
    end
    assert.is_true(count > 50)
  end)
end)

describe("a long culprit", function()
  it("is cut short between characters, in C as in Lua", function()
    local t, word, shown = craps.table(), ("é"):rep(1e5), "'" .. ("é"):rep(28) .. "...'"
    fails(shown, t.bet, t, "pass", word)
    fails(shown, t.bet, t, word, 5)
  end)
end)

describe("an amount within float error of whole cents", function()
  it("is those cents", function()
    local t = craps.table { bankroll = 1e12 - 0.01, rules = { min = 0.01, chip = 0.01 } }
    local amounts = { [0.1 + 0.2] = 0.3, [1.1 * 100] = 110, [5 + 9e-7] = 5, [-1e-9] = 0 }
    for given, meant in pairs(amounts) do
      assert.is_true(t:bet("field", given))
      assert.equal(meant, t:amount "field")
    end
    fails("amount must be a whole number of cents, not 5.000002", t.bet, t, "field", 5.000002)
    assert.equal(999999999999.99, t.worth)
  end)
end)
