-- Random house rules, moves, strategies and session limits. Callers seed math.random.
local random = {}

function random.pick(list)
  return list[math.random(#list)]
end

local pick = random.pick

local function sometimes(list)
  return math.random(3) == 1 and pick(list) or nil
end

local names_of = {}

local function has(variant, name)
  names_of[variant] = names_of[variant] or " " .. table.concat(variant.bets, " ") .. " "
  return names_of[variant]:find(" " .. name .. " ", 1, true)
end

function random.rules(variant)
  local rules = {
    min = sometimes { 2, 5, 10 },
    max = sometimes { 30, 100 },
    chip = sometimes { 0.01, 0.25, 5 },
    odds = sometimes { 0, 1, 2.5, 100, { [4] = 1, [6] = 10 } },
    field = sometimes { { [12] = 2 }, { [2] = "5:2" } },
    bar = sometimes { 2, 3 },
    commission = pick { "win", "bet" },
  }
  if has(variant, "hard6") then
    rules.working = sometimes { { hard = true, lay = false }, { buy = true, pass_odds = false } }
    rules.pays =
      sometimes { { two = 29, hard = "15:2" }, { sharp_shooter = { [2] = 0.5 }, lay4 = 1 } }
  end
  return rules
end

--- Names from random families, so that 21 hops do not crowd out one pass line. A bet on a number
--- brings its odds, and odds their bet.
function random.spots(variant, count)
  local families, members, spots = {}, {}, {}
  for _, name in ipairs(variant.bets) do
    local family = name:gsub("%d", "")
    families[#families + 1] = not members[family] and family or nil
    members[family] = members[family] or {}
    table.insert(members[family], name)
  end
  for _ = 1, count do
    local name = pick(members[pick(families)])
    local flat = name:gsub("_odds", "")
    spots[#spots + 1] = name
    spots[#spots + 1] = flat:match "^(.*come)%d+$" or flat
  end
  return spots
end

local AMOUNTS = { 0, 0.25, 1, 5, 5, 6, 7.5, 10, 10, 10, 15, 20, 25, 30, 60, 110, 1000 }

--- A method's name and its arguments: a move that the house may well refuse.
function random.move(variant, spots)
  local spot, kind = pick(spots), math.random(12)
  local odds = spot:gsub("%d*$", "_odds%0", 1)
  if kind == 1 then
    return "take_down", spot
  elseif kind == 2 then
    return "move", spot, pick(spots)
  elseif kind == 3 then
    return "working", spot, pick { true, false, "default" }
  elseif kind <= 7 and (has(variant, odds) or has(variant, spot .. "_odds6")) then
    return "odds", spot, sometimes { 0, 1, 1.5, 4 }
  end
  return kind == 8 and "press" or "bet", spot, pick(AMOUNTS)
end

-- In these, SPOT stands for a quoted name and N for a number from 2 to 12.
local CONDITIONS = {
  "t.point",
  "not t.point",
  "t.point == N",
  "t.new_shooter",
  "t:won(SPOT)",
  "(t:lost(SPOT) or 0) > N",
  "t:amount(SPOT) < N",
  "t:count() < N // 3",
  "t.last and t.last.sum == N",
  "t.last and t.last.hard",
  "t.last and t.last.a > t.last.b",
  "t.last and t.last.outcome == 'win'",
  "t.last and t.last.point == N",
  "memory.count == 1",
  "memory.list and #memory.list > 1",
  "t.bankroll > N * 10",
  "t.worth % 2 == 0",
  "t.rolls % N == 0",
  "t.shooter == 2",
  "t.shooter_rolls > N",
  "t.shooter_net > N",
}
local ACTIONS = {
  "memory.count = ((memory.count or 0) + 1) % 3",
  "memory.list = { N, table.unpack(memory.list or {}, 1, 1) }",
  "memory.list = nil",
  "t:bet(SPOT, t:fit(SPOT, N * 5))",
  "t:bet(SPOT, t:fit(SPOT, t.bankroll // N))",
  "t:bet(SPOT, math.min(2 * (t:lost(SPOT) or 5), 80))",
  "if not t:bet(SPOT, N * 10) then t:bet(SPOT, 10) end",
  "for name in t:bets() do t:take_down(name) end",
  "if t.last and t.last.sum == N then t:leave() end",
}

local function written(method, ...)
  local arguments = table.pack(...)
  for i = 1, arguments.n do
    arguments[i] = (type(arguments[i]) == "string" and "%q" or "%s"):format(arguments[i])
  end
  return ("t:%s(%s)"):format(method, table.concat(arguments, ", "))
end

--- The text of a pure strategy's file, so that one which shows a fault can be printed and run.
function random.strategy(variant, length)
  local spots, lines = random.spots(variant, math.random(3)), {}
  for i = 1, length do
    local line = sometimes(ACTIONS) or written(random.move(variant, spots))
    if math.random(2) == 1 then
      line = ("if %s then %s end"):format(pick(CONDITIONS), line)
    end
    lines[i] = line:gsub("SPOT", ("%q"):format(pick(spots))):gsub("N", math.random(2, 12))
  end
  return "return function(t, memory)\n  " .. table.concat(lines, "\n  ") .. "\nend"
end

--- Options for a simulation of at most this many rolls a session.
function random.session(variant, rolls)
  local loaded = {}
  for a = 1, 6 do
    loaded[a] = { 1, math.random(0, 3), 2, math.random(3), 1, 2 }
  end
  return {
    variant = variant,
    rules = random.rules(variant),
    weights = math.random(5) == 1 and loaded or nil,
    bankroll = pick { 12, 40, 100.5, 300, 5000 },
    rolls = math.random(rolls),
    shooters = sometimes { 1, 2, 5 },
    win_goal = sometimes { 10, 50, 200 },
    stop_loss = sometimes { 10, 50, 200 },
    runout = math.random(3) > 1,
    strict = {},
  }
end

return random
