-- Every option of every function, with every kind of wrong value.
local craps = require "craps"
local expect = require "spec.support.expect"
local lab = require "spec.support.lab"
local wrong = require "spec.support.wrong"

local fails, with = expect.error, lab.with
local money, number, whole = wrong.money, wrong.number, wrong.whole
local field = lab.flat("field", 5)

local function is_type(...)
  local kinds = table.concat({ ... }, " ")
  return function(value)
    return kinds:find(type(value)) ~= nil
  end
end

local function lose()
  return "lose"
end

local function make()
  return field
end

--- The wrong values of each option. `says` is what errors call it, if not by its key.
local WRONG = {
  a = whole(0, 7),
  b = whole(0, 7),
  sum = whole(1, 13),
  hard = wrong.boolean,
  amount = money(0, 1e9 + 1),
  bankroll = money(1e12 + 1),
  win_goal = money(0, 1e12 + 1),
  stop_loss = money(0, 1e12 + 1),
  min = money(0, 1e9 + 1),
  max = money(0, 1e9 + 1),
  chip = money(0, 1e9 + 1),
  rolls = whole(0, 1e9 + 1),
  shooters = whole(0, 1e9 + 1),
  bar = whole(0, 7),
  sessions = whole(0, 1e13 + 1),
  session = whole(0, 1e13 + 1),
  first = whole(0, 1e13 + 1),
  seed = whole(1e19),
  workers = whole(0, 1025),
  max_memory = whole(0),
  visits = whole(0, 1e6 + 1),
  stop_after = whole(0, 1e6 + 1),
  lengths = whole(0, 1001),
  top = whole(0),
  point = whole(0, 7),
  step = money(0),
  max_pay = wrong.except(money(0), is_type "boolean"),
  commission_rate = number(1.5),
  dont_odds = wrong.except(number(), is_type("table", "boolean")),
  details = wrong.boolean,
  warn = wrong["function"],
  about = wrong.string,
  bet = wrong.choice,
  from = wrong.choice,
  rank = wrong.choice,
  objective = wrong.choice,
  commission_rounding = wrong.choice,
  limits = wrong.table,
  vary_rules = wrong.table,
  columns = wrong.table,
  choices = wrong.table,
  edge = wrong.table,
  sd = wrong.table,
  confidence = number(0, 95),
  tolerance = number(1),
  odds = wrong.except(number(), is_type("table", "boolean")),
  runout = wrong.boolean,
  locked = wrong.boolean,
  stays_up = wrong.boolean,
  strategy = wrong["function"],
  progress = wrong["function"],
  on_roll = wrong["function"],
  engine = wrong.choice,
  generator = wrong.choice,
  layout = wrong.choice,
  when = wrong.choice,
  commission = wrong.choice,
  variant = wrong.choice,
  dice = wrong.choice,
  extends = with(wrong.choice, { says = "variant" }),
  rules = wrong.table,
  weights = wrong.table,
  strict = wrong.table,
  throws = wrong.table,
  strategies = wrong.table,
  vary = wrong.table,
  bets = wrong.table,
  field = wrong.table,
  pays = wrong.table,
  working = wrong.table,
  win = wrong.table,
  lose = wrong.table,
  name = wrong.string,
  line = wrong.except(wrong.table, is_type "function"),
  start = wrong.except(whole(), function(value)
    return type(value) == "string" or type(value) == "number" and math.tointeger(value)
  end),
}

local function calling(f, usual)
  return function(options)
    return (f(with(usual or {}, options)))
  end
end

local SIMULATION = { strategy = field, sessions = 1, rolls = 1 }

--- For each table of options in the list of what is public, a call that takes it.
local CALLS = {
  bankroll_needed = calling(craps.bankroll_needed, SIMULATION),
  best = calling(craps.best, { bankroll = 5, win_goal = 5 }),
  design = calling(craps.design, { bet = "any7", edge = { 0, 1 }, choices = { 4 } }),
  join = function(options)
    craps.table():join(options)
  end,
  restore = function(options)
    craps.restore(craps.table():save(), options)
  end,
  tally = function(options)
    craps.game():tally(1, options)
  end,
  compare = calling(craps.compare, { strategies = { a = field, b = field }, sessions = 1 }),
  dice = calling(craps.dice),
  exact = calling(craps.exact, SIMULATION),
  game = calling(craps.game),
  long_run = calling(craps.long_run, { strategy = field }),
  replay = calling(craps.replay, { strategy = field }),
  simulate = calling(craps.simulate, SIMULATION),
  sweep = calling(craps.sweep, { strategy = make, vary = { unit = { 1 } }, sessions = 1 }),
  table = calling(craps.table),
  variant = calling(craps.variant),
  bet = function(bet)
    craps.variant { bets = { mine = with({ on_roll = lose }, bet) } }
  end,
  edge = function(options)
    craps.edge("pass", options)
  end,
  line = function(line)
    craps.variant { line = line }
  end,
  parse_rolls = function(options)
    craps.parse_rolls("7", options)
  end,
  rules = function(rules)
    craps.table { rules = rules }
  end,
  throw = function(throw)
    craps.dice { throws = { with(throw.sum == nil and { a = 3, b = 4 } or {}, throw) } }
  end,
}

local function public_options()
  local file <close> = assert(io.open "spec/fixtures/surface.txt")
  return file:read("a"):gsub("\n  ", " "):gmatch "\noptions ([%w_]+): ([^\n]+)"
end

for topic, keys in public_options() do
  describe("the options of " .. topic, function()
    local call = CALLS[topic]

    it("refuse a wrong value by name, quoting it, at the caller's line", function()
      call {}
      for key in keys:gsub(topic == "bankroll_needed" and "from" or "^$", ""):gmatch "%S+" do
        for _, case in ipairs(WRONG[key]) do
          local message = fails(case[2], call, { [key] = case[1] })
          assert(message:find(key) or message:find(WRONG[key].says or key), message)
          assert(message:find "^spec/api/options_spec.lua:%d+: [^\n]*$", message)
        end
      end
    end)

    it("refuse a misspelt key, and suggest the right one", function()
      for key in keys:gmatch "%S%S%S+" do
        local typo = key:sub(1, -2) .. "Z"
        expect.error(
          { "unknown ", "'" .. typo .. "' (did you mean ", "'" .. key .. "'" },
          call,
          { [typo] = 1 }
        )
      end
      fails("unknown ", call, { [true] = 1 })
    end)
  end)
end

describe("options that are wrong within, or together,", function()
  local fair = expect.weights(function()
    return 1
  end)
  local none = expect.weights(function()
    return 0
  end)
  local many, thousand = {}, {}
  for i = 1, 1000 do
    many["s" .. i], thousand[i] = field, i
  end

  for _, case in ipairs {
    { "dice", { throws = {}, seed = 1 }, "'seed' cannot be given together with 'throws'" },
    { "dice", { generator = "msvc", session = 2 }, "'session' cannot be given together with" },
    { "dice", { generator = "glibc", weights = fair }, "'weights' cannot be given together with" },
    { "dice", { generator = "macos", seed = 1 << 32 }, "from 0 to 4294967295, not 4294967296" },
    { "dice", { weights = { 1, 1, 1, 1, 1, 1 } }, "weights[1] must be a list, not 1" },
    { "dice", { weights = with(fair, { [7] = {} }) }, "weights must be 6 rows" },
    {
      "dice",
      { weights = with(fair, { { 1, 1, 1, 1, 1, 0.5 } }) },
      "weights[1][6] must be a whole",
    },
    { "dice", { weights = none }, "weights must total from 1 to 4294967296, not 0" },
    { "dice", { throws = { 3, 4 } }, "throws[1] must be a throw such as { 3, 4 }" },
    { "dice", { throws = { { 0, 7 } } }, "throws[1][1] must be a whole number from 1 to 6, not 0" },
    { "rules", { min = 10, max = 5 }, "rules.min (10) is more than rules.max (5)" },
    { "rules", { odds = true }, "rules.odds must be" },
    { "rules", { odds = { [4] = -1 } }, "rules.odds[4] must be a multiple" },
    { "rules", { field = { [3] = 2 } }, "a key of rules.field must be 2 or 12, not 3" },
    { "rules", { pays = { tow = 29 } }, "unknown bet 'tow' (did you mean 'two'?)" },
    { "rules", { working = { hard = 1 } }, "rules.working.hard must be true or false, not 1" },
    {
      "simulate",
      { first = 1e13, sessions = 2 },
      "first must be a whole number from 1 to 9999999999999",
    },
    { "simulate", { engine = "exact" }, "unknown engine 'exact'" },
    { "simulate", { strict = { "fund" } }, "'fund' (did you mean 'funds'?)" },
    {
      "simulate",
      { strict = { funds = true } },
      "strict must be a plain list, but has the key 'funds'",
    },
    { "simulate", { field }, "unknown option 1" },
    { "exact", { engine = "direct" }, "unknown engine 'direct'" },
    { "replay", { throws = {}, session = 2 }, "'session' cannot be given together with 'throws'" },
    { "compare", { tolerance = 0.1 }, "'tolerance' is for exact analysis" },
    { "compare", { strategies = { field, field } }, "a key of strategies must be a name" },
    { "compare", { strategies = { a = field } }, "at least two to compare, not 1" },
    { "compare", { strategies = { a = field, b = "pass" } }, "strategies.b must be a function" },
    { "compare", { strategies = many }, "1000 entries, which is over the limit of 100" },
    { "sweep", { vary = {} }, "vary must name something to vary" },
    { "sweep", { vary = { { 1 } } }, "a key of vary must be a string, not 1" },
    { "sweep", { vary = { unit = 5 } }, "vary.unit must be a list, not 5" },
    { "sweep", { vary = { unit = {} } }, "vary.unit must list at least one value" },
    { "sweep", { vary = { seed = { 1, 2 } } }, "'seed' cannot be varied" },
    { "sweep", { vary = { a = thousand, b = thousand } }, "more combinations than the limit" },
    { "sweep", { strategy = type }, "and return a strategy, but it returned 'table'" },
  } do
    it(("to %s: %s"):format(case[1], case[3]), function()
      fails(case[3], CALLS[case[1]], case[2])
    end)
  end
end)
