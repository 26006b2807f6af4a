-- A real report of every kind, as the command line would hand it to craps.report.
local craps = require "craps"
local simulate = require "craps.experiments.simulate"

local reports = {}

--- Markup, a formula, a terminal's escape, a stray byte and wide characters, in one name.
reports.AWKWARD = '=1+1,"<img src=x>&amp;</svg>\27[31m\255\n骰子'

function reports.flat(bet, amount)
  return function(t)
    if not t.point then
      t:bet(bet, amount)
    end
  end
end

function reports.with_odds(unit, multiple)
  return function(t)
    if t.point then
      t:odds("pass", multiple)
    else
      t:bet("pass", unit)
    end
  end
end

function reports.iron_cross(t)
  if t.point then
    t:bet("place5", 10)
    t:bet("place6", 12)
    t:bet("place8", 12)
    t:bet("field", 10)
  else
    t:bet("pass", 10)
  end
end

local function options(over)
  local all = { bankroll = 300, rolls = 120, rules = { min = 5 }, sessions = 2000 }
  for key, value in pairs(over) do
    all[key] = value or nil
  end
  return all
end

local function named(result, name)
  result.settings.strategy.name = name
  return result
end

--- `over` changes the options of craps.simulate, and false leaves one out.
function reports.result(over, name)
  local given = options(over or {})
  given.strategy = given.strategy or reports.with_odds(10, 2)
  local run = given.engine == "exact" and craps.exact or craps.simulate
  return { kind = "result", result = named(run(given), name or "pass"), command = "craps sim pass" }
end

function reports.paths(count)
  local paths = {}
  for session = 1, count do
    local given =
      options { strategy = reports.with_odds(10, 2), sessions = false, session = session }
    paths[session] = { given.bankroll }
    for i, entry in ipairs(craps.replay(given).ledger) do
      paths[session][i + 1] = entry.worth
    end
  end
  return paths
end

--- `players` is a list of { name, strategy }.
function reports.compare(players, over)
  local given, names = options(over or {}), {}
  given.strategies, given.rank = {}, given.rank or "mean"
  for i, player in ipairs(players) do
    names[i], given.strategies[player[1]] = player[1], player[2]
  end
  return { kind = "compare", names = names, rank = given.rank, comparison = craps.compare(given) }
end

function reports.sweep(vary, over, name)
  local given = options(over or {})
  given.vary, given.rank = vary, given.rank or "mean"
  given.strategy = function(params)
    return reports.with_odds(params.unit or 10, params.odds or 1)
  end
  local keys = require("craps.base.check").keys
  return {
    kind = "sweep",
    name = name or "pass",
    keys = keys(vary),
    rule_keys = keys(given.vary_rules or {}),
    rank = given.rank,
    rows = craps.sweep(given),
  }
end

function reports.bankroll(over, name)
  local given = options(over or {})
  given.bankroll, given.strategy = nil, reports.with_odds(10, 2)
  local plan, confidence = simulate.plan_need(given)
  local result = named(simulate.run(plan), name or "pass")
  local needed = craps.quantile(result, confidence)
  return { kind = "bankroll", confidence = confidence, needed = needed, result = result }
end

function reports.edge(bet, given)
  return { kind = "edge", bet = bet, edge = craps.edge(bet, given), settings = given or {} }
end

function reports.edges(bets)
  local edges = {}
  for i, bet in ipairs(bets) do
    edges[i] = craps.edge(bet)
    edges[i].bet = bet
  end
  return { kind = "edges", edges = edges, settings = { variant = "casino" } }
end

function reports.replay(over, name)
  local given = options(over or {})
  given.sessions, given.strategy = nil, given.strategy or reports.iron_cross
  local source = given.throws and (name or "night.txt")
  return {
    kind = "replay",
    name = name or "iron_cross",
    source = source,
    replay = craps.replay(given),
  }
end

function reports.throws(count, weights)
  local dice, throws = craps.dice { seed = 3, weights = weights }, {}
  for i = 1, count do
    throws[i] = { select(2, dice:roll()) }
  end
  return throws
end

function reports.rolls(throws, source)
  return { kind = "rolls", source = source or "night.txt", fairness = craps.fairness(throws) }
end

--- One of each kind, with `name` wherever a user's text can go.
function reports.all(name)
  local all = {
    reports.result({}, name),
    reports.compare {
      { name, reports.with_odds(10, 2) },
      { "dont_pass", reports.flat("dont_pass", 10) },
      { "iron_cross", reports.iron_cross },
    },
    reports.sweep({ unit = { 5, 10, 15, 25 }, [name] = { name, "other" } }, {}, name),
    reports.bankroll({}, name),
    reports.edge "fire",
    reports.edges { "dont_pass", "pass", "place6", "place8", "field", "hard6", "any7", "fire" },
    reports.replay({ throws = reports.throws(60), bankroll = 100 }, name),
    reports.rolls(reports.throws(600), name),
    {
      kind = "list",
      sections = { { title = "Strategies", items = { { name = name, summary = name } } } },
    },
  }
  all[1].paths, all[5].bet, all[6].edges[1].bet = reports.paths(40), name, name
  for _, report in ipairs(all) do
    report.command = ("craps %s '%s' --bankroll 300 --rolls 120 --min 5"):format(report.kind, name)
  end
  return all
end

return reports
