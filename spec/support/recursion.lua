-- The best play by plain recursion on a real table. It tries every legal move, and knows nothing of
-- how craps.best searches.
local craps = require "craps"

local LINE = { pass = true, dont_pass = true }
local SETTLED = 1e-14

--- The chances of the 21 throws, each with its lower face first.
local function throws_of(weights)
  local throws, total = {}, 0
  for a = 1, 6 do
    for b = a, 6 do
      local weight = weights and weights[a][b] + (a < b and weights[b][a] or 0) or a < b and 2 or 1
      throws[#throws + 1] = weight > 0 and { a, b, weight = weight } or nil
      total = total + weight
    end
  end
  for _, throw in ipairs(throws) do
    throw.chance = throw.weight / total
  end
  return throws
end

local function key_of(t)
  local parts = { t.bankroll, t.point or 0 }
  for name, amount in t:bets() do
    parts[#parts + 1] = name .. amount
  end
  return table.concat(parts, " ")
end

--- Iterates from 0 until the chances of these nodes settle; `update` may find more of them.
local function settle(nodes, update)
  repeat
    local change, count, i = 0, #nodes, 1
    while nodes[i] do
      local chance = update(nodes[i])
      change = math.max(change, chance - nodes[i].chance)
      nodes[i].chance = chance
      i = i + 1
    end
  until change < SETTLED and #nodes == count
end

--- `options` are those of craps.best, with `bets` a list of spots. `stays_up` is a set of them.
return function(options, stays_up)
  local first = craps.table {
    bankroll = options.bankroll,
    variant = options.variant,
    rules = options.rules,
  }
  local objective, step = options.objective or "goal", options.step or first.rules.chip
  local goal = options.bankroll + (options.win_goal or math.huge) - 0.001
  local throws, known = throws_of(options.weights), {}

  local function node_of(t)
    local key = key_of(t)
    known[key] = known[key] or { t = t, worth = t.worth, by_rolls = {} }
    return known[key]
  end

  --- The chance of each node that one roll leads to.
  local function roll(t)
    local arcs = {}
    for _, throw in ipairs(throws) do
      local after = t:copy()
      after:roll(throw[1], throw[2])
      local node = node_of(after)
      arcs[node] = (arcs[node] or 0) + throw.chance
    end
    return arcs
  end

  local function add_stakes(moves, t, name)
    for count = 1, math.floor(t.worth / step + 0.001) do
      local moved = t:copy()
      if moved:can_bet(name) and moved:bet(name, count * step) then
        moved:working(name, true)
        moves[#moves + 1] = roll(moved)
      end
    end
  end

  local function moves_of(node)
    if node.moves then
      return node.moves
    end
    local t, moves = node.t:copy(), {}
    local up = t:bets()()
    node.moves = moves
    if LINE[up] then
      local has_odds = t.point and pcall(t.take_down, t, up .. "_odds")
      moves[1] = roll(t)
      local _ = has_odds and add_stakes(moves, t, up .. "_odds")
      return moves
    end
    local bare = t:copy()
    local _ = up and bare:take_down(up)
    for _, name in ipairs(options.bets) do
      if not (LINE[name] and t.point) then
        add_stakes(moves, name == up and t:can_bet(name) and t or bare, name)
      end
    end
    moves[#moves + 1] = objective == "goal" and bare.worth >= t.rules.min and roll(bare) or nil
    return moves
  end

  local function mean(arcs, chance_of, ...)
    local sum = 0
    for node, chance in pairs(arcs) do
      sum = sum + chance * chance_of(node, ...)
    end
    return sum
  end

  local function best_of(node, chance_of, ...)
    local best = 0
    for _, arcs in ipairs(moves_of(node)) do
      best = math.max(best, mean(arcs, chance_of, ...))
    end
    return best
  end

  --- The least solution of chance = equation(node, chance_of), where `final` does not give it.
  local function solve(start, final, equation)
    local unknowns, by_node = {}, {}
    local function chance_of(node)
      local chance = final(node)
      if not chance and not by_node[node] then
        by_node[node] = { node = node, chance = 0 }
        unknowns[#unknowns + 1] = by_node[node]
      end
      return chance or by_node[node].chance
    end
    chance_of(start)
    settle(unknowns, function(unknown)
      return equation(unknown.node, chance_of)
    end)
    return chance_of(start)
  end

  local function run_out(start)
    return solve(start, function(node)
      local up = node.t:bets()()
      local is_met = node.worth >= goal or objective == "ahead" and node.worth > options.bankroll
      return (not up or stays_up[up]) and (is_met and 1 or 0) or nil
    end, function(node, chance_of)
      node.arcs = node.arcs or roll(node.t)
      return mean(node.arcs, chance_of)
    end)
  end

  local function within(node, rolls)
    if node.worth >= goal or rolls == 0 and objective == "last" then
      return 1
    end
    node.by_rolls[rolls] = node.by_rolls[rolls]
      or rolls == 0 and run_out(node)
      or best_of(node, within, rolls - 1)
    return node.by_rolls[rolls]
  end

  if options.rolls then
    return within(node_of(first), options.rolls)
  end
  return solve(node_of(first), function(node)
    return node.worth >= goal and 1 or nil
  end, best_of)
end
