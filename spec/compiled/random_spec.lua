-- Random strategies that test money and counters, under random options: every way through the
-- compiled engine must give the direct engine's tally.
-- For a longer search, set CRAPS_SEEDS to a range of seeds such as 1-2000.
local craps = require "craps"
local data = require "craps.base.data"
local simulate = require "craps.experiments.simulate"

local random = math.random

local function pick(list)
  return list[random(#list)]
end

--- In these, # stands for a small number and $ for an amount near the bankroll.
local CONDITIONS = {
  "t.point",
  "t.new_shooter",
  "t.worth > $",
  "t.bankroll <= $",
  "t.worth % 3 < 1",
  "t.rolls > 4 * #",
  "t.rolls % # == 0",
  "t.shooter == #",
  "t.shooter_rolls < #",
  "t.shooter_net >= 5 * #",
  "t.last and t.last.hard",
  "t.last and t.last.sum > #",
  "t:won 'place6'",
  "t:lost 'come'",
  "t:state 'fire' and t:preview(3, 4) < -#",
  "m.worth and t.worth < m.worth - 6 * #",
  "m.rolls and t.rolls - m.rolls > #",
  "m.shooter and t.shooter > m.shooter + 1",
  "(m.count or 0) > #",
}

local MOVES = {
  "t:bet('pass', 5 * #)",
  "t:bet('dont_pass', t:fit('dont_pass', 20 * #))",
  "t:bet('come', 5)",
  "t:odds('pass')",
  "t:odds('come', 1)",
  "t:bet('place6', 6 + #)",
  "t:press('place6', 6)",
  "t:take_down 'place'",
  "t:bet('buy4', 20)",
  "t:bet('field', 5.25)",
  "t:bet('hard8', 1)",
  "t:bet('fire', 1) t:bet('all', 1) t:bet('small', 1)",
  "m.worth = t.worth",
  "m.worth = math.max(m.worth or 0, t.worth)",
  "m.rolls = t.rolls",
  "m.shooter = t.shooter",
  "m.count = ((m.count or 0) + 1) % (# * #)",
  "if t.rolls > 9 then return t:leave() end",
}

local function random_source()
  local lines = { "local t, m = ..." }
  for i = 2, random(3, 9) do
    local conditions = { "true" }
    for j = 2, random(3) do
      conditions[j] = pick(CONDITIONS)
    end
    lines[i] = ("if %s then %s end"):format(table.concat(conditions, " and "), pick(MOVES))
  end
  return (
    table.concat(lines, "\n"):gsub("[#$]", function(mark)
      return mark == "#" and random(9) or random(150, 260)
    end)
  )
end

local function maybe(value)
  return random(3) == 1 and value or nil
end

local function random_options()
  local rules = { chip = maybe(0.25), commission = maybe "bet" }
  local options = {
    bankroll = pick { 40, 200, 200.5 },
    rules = rules,
    sessions = pick { 30, 300, 900 },
    seed = random(1000),
    rolls = pick { 9, 40, 100 },
    shooters = maybe(random(6)),
    win_goal = maybe(random(80)),
    stop_loss = maybe(random(150)),
    visits = maybe(random(3)),
    details = maybe(true),
    runout = random(2) == 1,
    strict = {},
  }
  if maybe(true) then
    options.weights = {}
    for a = 1, 6 do
      options.weights[a] = { random(9), random(0, 2), random(1e6), 1e5, 3e5, 2e5 }
    end
  end
  if maybe(true) then
    options.from = craps.table { bankroll = options.bankroll, rules = rules }
    options.bankroll, options.rules = nil, nil
    options.from:bet("fire", 1)
    for _ = 1, random(0, 6) do
      options.from:bet("pass", 5)
      options.from:roll(random(6), random(6))
    end
  end
  return options
end

local function tally(options, changes, pace)
  local plan = simulate.plan(data.overlay(options, changes))
  plan.plain = pace
  return assert(simulate.run(plan)).tally
end

it("the engines agree on random strategies and options", function()
  local first, last = (os.getenv "CRAPS_SEEDS" or "1-60"):match "^(%d+)-(%d+)$"
  for seed = tonumber(first), tonumber(last) do
    math.randomseed(seed)
    local source, options = random_source(), random_options()
    options.strategy = assert(load(source, "=seed " .. seed))
    local wanted = tally(options, { engine = "direct" })
    for _, pace in ipairs { pick { "steps", "shortcuts", "portable" }, "avx2" } do
      local changes = { engine = "compiled", max_memory = maybe(random(300000)) }
      local found = tally(options, changes, pace)
      assert(found == wanted, ("seed %d differs by %s:\n%s"):format(seed, pace, source))
    end
  end
end)
