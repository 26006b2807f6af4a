-- What must hold for every variant and every bet, under random rules and random moves.
-- For a longer search, set CRAPS_SEEDS to a range of seeds such as 1-500.
local craps = require "craps"
local data = require "craps.base.data"
local designs = require "spec.support.designs"
local expect = require "spec.support.expect"
local random = require "spec.support.random"
local with = require("craps.base.data").with

local FIRST_SEED, LAST_SEED = (os.getenv "CRAPS_SEEDS" or "1-1"):match "^(%d+)-(%d+)$"

--- Much quicker than an assertion, which matters in these loops.
local function holds(condition, what, ...)
  if not condition then
    error(what:format(...), 2)
  end
end

local function cents(amount)
  return math.floor(amount * 100 + 0.5)
end

local function snapshot(t)
  local parts = { t.bankroll, t.point or 0 }
  for name, amount in t:bets() do
    parts[#parts + 1] = name .. "=" .. amount
  end
  return table.concat(parts, " ")
end

local function odds_limit(t, name, number)
  local flat, point, odds = name:gsub("_odds", ""), number or t.point, t.rules.odds
  holds(t:amount(flat) > 0 and point, "%s has outlived its bet", name)
  local ways = 6 - math.abs(point - 7)
  local multiple = type(odds) == "table" and odds[point] or tonumber(odds) or ways
  return t:amount(flat) * multiple * (name:find "^dont" and 6 / ways or 1)
end

local function check_layout(t)
  local worth, chip = cents(t.bankroll), cents(t.rules.chip)
  for name, amount, number in t:bets() do
    worth = worth + cents(amount)
    holds(amount > 0 and cents(amount) % chip == 0, "%s is not in whole chips", name)
    if name:find "_odds" then
      holds(amount <= odds_limit(t, name, number) + 1e-9, "%s is over its limit", name)
    else -- come bets can meet on a number, where a line moves its points
      holds(amount <= t.rules.max or name:find "come%d", "%s is over the maximum", name)
    end
  end
  holds(t.bankroll >= 0 and worth == cents(t.worth), "worth is not cash plus stakes")
end

--- The twin is given only the moves that were accepted, so it shows up any trace of the others.
local function check_move(t, twin, method, spot, argument)
  local worth, target = t.worth, method == "move" and argument or spot
  if t[method](t, spot, argument) then
    holds(twin[method](twin, spot, argument), "a refusal has left a trace")
    local charges = t.rules.commission == "bet" and (target:find "^buy" or target:find "^lay")
    holds(t.worth == worth or charges and t.worth < worth, "%s %s changed the worth", method, spot)
  end
end

local function check_fit(t, twin, spot)
  local wanted = math.random(150)
  local amount = t:fit(spot, wanted)
  local ok, message, code = t:bet(spot, amount)
  holds(amount <= wanted and (ok or code == "closed" or code == "contract"), "fit: %s", message)
  twin:bet(spot, amount)
end

local function check_roll(t, twin)
  local worth, before = cents(t.worth), expect.layout(t)
  twin:roll(t:roll())
  for name, stake in pairs(before) do
    local won, lost = t:won(name), t:lost(name)
    holds(not (won and lost) and (won or 0) >= 0 and (lost or 0) <= stake, "%s paid badly", name)
    worth = worth + cents(won or 0) - cents(lost or 0)
  end
  holds(worth == cents(t.worth), "the change in worth is not what was won less what was lost")
end

--- Bets that stay up come down when they can; no other bet may need help.
local function check_bets_end(t, twin)
  for _ = 1, 2000 do
    for name in t:bets() do
      if t:working(name, false) and not name:find "_odds" then
        holds(t:take_down(name), "%s can be called off but not taken down", name)
      end
      twin:working(name, false)
      twin:bet(name, t:amount(name))
    end
    if t:count() == 0 then
      return
    end
    check_roll(t, twin)
  end
  error("still up: " .. snapshot(t))
end

local function play_at_random(variant, spots, steps)
  local options = { variant = variant, rules = random.rules(variant) }
  options.bankroll = random.pick { 100, 1000, 1e5 }
  options.dice = craps.dice { seed = math.random(1 << 40) }
  local t, twin = craps.table(options), craps.table(options)
  check_fit(t, twin, spots[1])
  for _ = 1, steps do
    local kind = math.random(8)
    if kind <= 2 then
      check_roll(t, twin)
    elseif kind == 3 then
      check_fit(t, twin, random.pick(spots))
    else
      check_move(t, twin, random.move(variant, spots))
    end
    check_layout(t)
    holds(snapshot(t) == snapshot(twin), "a refusal has changed the table")
  end
  check_bets_end(t, twin)
end

local function comparable(result)
  result.engine, result.why, result.tally = nil, nil, nil
  return data.canonical(result)
end

--- Draws a strategy and a session, and names both if `check` fails on them.
local function check_at_random(variant, length, rolls, check)
  local source, options = random.strategy(variant, length), random.session(variant, rolls)
  options.strategy = load(source)()
  local ok, message = pcall(check, options)
  options.strategy, options.variant = nil, variant.name
  holds(ok, "%s\n%s\n%s", not ok and tostring(message), source, data.canonical(options))
end

local function check_engines(options)
  local results = {}
  for i, engine in ipairs { "direct", "compiled" } do
    results[i] = comparable(craps.simulate(with(options, { engine = engine, sessions = 60 })))
  end
  holds(results[1] == results[2], "the engines differ:\n%s\n%s", results[1], results[2])
end

--- With no run-out, a session of a few rolls can be played on every sequence of throws.
local function check_exact(options)
  local sums = { { 1, 1 }, { 3, 3 }, { 1, 5 }, { 3, 4 }, { 6, 5 }, { 4, 1 } }
  local throws = { table.remove(sums, math.random(#sums)), random.pick(sums), { 5, 2 } }
  local shares = {}
  options.runout = false
  options.weights = nil
  for sequence = 0, 3 ^ options.rolls - 1 do
    local list = {}
    for i = 1, options.rolls do
      list[i] = throws[sequence // 3 ^ (i - 1) % 3 + 1]
    end
    local net = craps.replay(with(options, { throws = list })).net
    shares[net] = (shares[net] or 0) + 3 ^ -options.rolls
  end
  options.weights = expect.weights(function(a, b)
    local weight = 0
    for _, throw in ipairs(throws) do
      weight = weight + (throw[1] == a and throw[2] == b and 1 or 0)
    end
    return weight
  end)
  for _, entry in ipairs(craps.exact(options).distribution) do
    holds(
      math.abs(entry.share - (shares[entry.net] or 0)) < 1e-12,
      "exact differs at %s",
      entry.net
    )
    shares[entry.net] = nil
  end
  holds(next(shares) == nil, "exact has missed a result")
end

for seed = tonumber(FIRST_SEED), tonumber(LAST_SEED) do
  for index, variant in ipairs(designs.ALL) do
    describe(("%s, seed %d:"):format(variant.name, seed), function()
      before_each(function()
        math.randomseed(seed, index)
      end)

      it("every bet keeps the rules under random moves", function()
        local names = variant.bets
        for first = 1, #names, 8 do
          local spots = table.move(names, first, math.min(first + 7, #names), 1, {})
          play_at_random(variant, data.concat(spots, random.spots(variant, 4)), 200)
        end
      end)

      it("the direct and compiled engines agree on random strategies", function()
        for _ = 1, 8 do
          check_at_random(variant, math.random(2, 10), 40, check_engines)
        end
      end)

      it("exact analysis agrees with playing every sequence", function()
        for _ = 1, 3 do
          check_at_random(variant, math.random(3, 8), 4, check_exact)
        end
      end)
    end)
  end
end
