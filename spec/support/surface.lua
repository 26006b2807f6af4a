-- Finds the public surface by asking the running product. Each function returns names by topic.
local check = require "craps.base.check"
local command = require "spec.support.command"
local craps = require "craps"
local dkjson = require "dkjson"

local surface = {}

local BOGUS = "?"

--- The names that would have been accepted, taken from the complaint about a bogus one.
local function accepted(attempt, ...)
  local explain, names = check.unknown_message, nil
  check.unknown_message = function(what, word, valid)
    names = word == BOGUS and valid or names
    return explain(what, word, valid)
  end
  local _, message = pcall(attempt, ...)
  check.unknown_message = explain
  return table.move(assert(names, message), 1, #names, 1, {})
end

local function members(object)
  return accepted(function()
    return object[BOGUS]
  end)
end

--- Tables under these keys are indexed by names that users choose, or that are listed elsewhere.
local BY_NAME = { refused = true, results = true, standings = true }
local OPAQUE = { bets = true, won = true, lost = true, params = true, rules = true, options = true }

--- The path of every key in some plain data, such as "distribution[].net".
local function paths(...)
  local found = {}
  local function visit(value, path, parent)
    if type(value) ~= "table" or OPAQUE[parent] then
      return
    end
    for key, item in pairs(value) do
      local is_index = tonumber(key) or BY_NAME[parent]
      local own = is_index and path .. "[]" or (path == "" and key or path .. "." .. key)
      local holds_result = parent == "results" or key == "result"
      found[own] = not is_index or nil
      visit(not holds_result and item, own, not is_index and key)
    end
  end
  for _, value in ipairs { ... } do
    visit(value, "")
  end
  return check.keys(found)
end

--- A strategy whose results have every optional part.
local function refused_often(t)
  t:bet("pass", 10)
  t:bet("field", 10)
  t:bet("big6", 5000)
  if t.point and t.last.hard then
    t:leave()
  end
end

local function counting()
  local calls = 0
  return function()
    calls = calls + 1
  end
end

local ROW = { 1, 1, 1, 1, 1, 1 }

local function with_every_setting(options)
  options.strategy = options.strategy or refused_often
  options.rolls, options.shooters, options.win_goal, options.stop_loss = 20, 2, 50, 50
  options.weights = { ROW, ROW, ROW, ROW, ROW, ROW }
  return options
end

function surface.objects()
  local t = craps.table { dice = craps.dice() }
  return {
    craps = check.keys(craps),
    strategies = members(craps.strategies),
    progressions = members(craps.progressions),
    dice = members(craps.dice()),
    game = members(craps.game()),
    table = members(t),
    roll = members(t:roll()),
    rules = members(t.rules),
    variant = members(craps.variant {}),
  }
end

function surface.options()
  local found, bogus = {}, { [BOGUS] = 1 }
  local takers = "dice game table variant simulate exact compare sweep bankroll_needed long_run "
    .. "replay best design"
  for name in takers:gmatch "%S+" do
    found[name] = accepted(craps[name], bogus)
  end
  found.edge = accepted(craps.edge, "pass", bogus)
  found.restore = accepted(craps.restore, "", bogus)
  found.join = accepted(craps.table().join, craps.table(), bogus)
  found.tally = accepted(craps.game().tally, craps.game(), 1, bogus)
  found.parse_rolls = accepted(craps.parse_rolls, "3-4", bogus)
  found.rules = accepted(craps.table, { rules = bogus })
  found.line = accepted(craps.variant, { line = bogus })
  found.bet = accepted(craps.variant, { bets = { mine = bogus } })
  found.throw = accepted(craps.dice, { throws = { bogus } })
  return found
end

function surface.parameters()
  local found = {}
  for _, shelf in ipairs { craps.strategies, craps.progressions } do
    for _, name in ipairs(members(shelf)) do
      found[name] = accepted(shelf[name], { [BOGUS] = 1 })
    end
  end
  return found
end

function surface.choices()
  local bet = { when = BOGUS, on_roll = error }
  return {
    generator = accepted(craps.dice, { generator = BOGUS }),
    variant = accepted(craps.game, { variant = BOGUS }),
    engine = accepted(craps.simulate, { strategy = error, engine = BOGUS }),
    refusal = accepted(craps.simulate, { strategy = error, strict = { BOGUS } }),
    when = accepted(craps.variant, { bets = { mine = bet } }),
    commission = accepted(craps.table, { rules = { commission = BOGUS } }),
    layout = accepted(craps.parse_rolls, "3-4", { layout = BOGUS }),
    commission_rounding = accepted(craps.table, { rules = { commission_rounding = BOGUS } }),
    objective = accepted(craps.best, { objective = BOGUS }),
    rank = accepted(craps.compare, { strategies = { a = error, b = error }, rank = BOGUS }),
    spot = craps.variant({ extends = "casino" }).bets,
  }
end

function surface.results()
  local function simulate(options)
    options.sessions = 20
    return craps.simulate(with_every_setting(options))
  end
  local first, later = simulate {}, simulate { first = 100 }
  local pair = { a = refused_often, b = craps.strategies.pass() }
  local throws = { { 3, 4 }, { 2, 2 }, { 6, 1 } }
  local function design(...)
    return craps.design { bet = "any7", edge = { ... }, choices = { 3, 4 } }
  end
  return {
    simulate = paths(
      first,
      craps.merge { first, later },
      simulate { strategy = counting() },
      simulate { details = true, visits = 2, strategy = pair.b }
    ),
    exact = paths(craps.exact(with_every_setting {})),
    compare = paths(craps.compare { strategies = pair, sessions = 20, rank = "mean" }),
    sweep = paths(craps.sweep {
      strategy = craps.strategies.pass,
      vary = { unit = { 5 } },
      vary_rules = { min = { 5 } },
      rank = "mean",
      sessions = 2,
    }),
    long_run = paths(craps.long_run {
      strategy = function(t)
        t:bet("pass", 10)
        t:bet("come6", 10)
      end,
    }),
    replay = paths(
      craps.replay { strategy = refused_often, throws = throws },
      craps.replay(with_every_setting { seed = 1 })
    ),
    edge = paths(craps.edge("place6", { lengths = 1 })),
    design = paths(design(0.1, 0.2), design(0.9, 1)),
    best = paths(craps.best { bankroll = 10, win_goal = 10 }),
    tally = paths(craps.game({ dice = craps.dice() }):tally(1, { lengths = 1 })),
    parse_rolls = paths((craps.parse_rolls "3-4 8e 9")),
    fairness = paths(craps.fairness(throws)),
  }
end

--- The commands are those that the help lists. Their flags include the ones that it leaves out.
function surface.commands()
  local parser, found = require "craps.cli.parser", { craps = {} }
  local help = command.run("--help").out
  for line in help:gsub("\nExamples:.*", ""):gmatch "\n   (%S[^\n]-)%f[ \n] [ \n]" do
    for word in line:gmatch "[^ ,]+" do
      table.insert(found.craps, word)
    end
  end
  for _, each in ipairs(require "craps.cli.commands") do
    local names = {}
    for _, flag in ipairs(parser.flags_of(each)) do
      names[#names + 1], names[#names + 2] = flag.name, flag.short
    end
    found[each.name] = names
  end
  return found
end

local FEW = " --sessions 20 --rolls 5 --workers 1"

--- A command for each kind of report.
local REPORTS = {
  sim = "sim mine.lua" .. FEW,
  merge = "merge 1.json",
  exact = "exact mine.lua --rolls 5",
  compare = "compare mine.lua pass" .. FEW,
  sweep = "sweep pass --vary unit=5,10" .. FEW,
  bankroll = "bankroll mine.lua" .. FEW,
  edge = "edge pass --amount 10 --odds 2",
  edges = "edge --variant simplified",
  replay = "replay mine.lua rolls.txt",
  rolls = "rolls rolls.txt",
  list = "list",
  best = "best --bankroll 10 --win-goal 10",
  design = "design any7 --edge 10%,20% --choices 3,4",
  summary = "play --games 10 --seed 1 --summary",
}

--- A folder with the files that those commands read.
local function inputs()
  local folder = command.folder()
  folder:write("rolls.txt", "3-4 2-2 6-1")
  folder:write("mine.lua", "return function(t) t:bet('pass', 10); t:bet('come6', 10) end")
  folder:run(REPORTS.sim .. " --shard 1/2 --output 1.json")
  return folder
end

function surface.json()
  local folder <close>, found = inputs(), {}
  local shard = dkjson.decode(folder:read "1.json")
  for name, line in pairs(REPORTS) do
    found[name] = paths(folder:json(line), name == "sim" and shard or nil)
  end
  return found
end

function surface.csv()
  local folder <close>, found = inputs(), {}
  for name, line in pairs(REPORTS) do
    found[name] = {}
    for column in folder:run(line .. " --format csv").out:match("[^\n]*"):gmatch "[^,]+" do
      table.insert(found[name], column)
    end
  end
  return found
end

return surface
