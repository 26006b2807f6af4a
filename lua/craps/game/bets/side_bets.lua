-- Bets that count something over many rolls, and pay once, at the best level reached.
local bets = require "craps.game.bets"
local core = require "craps.core"
local lines = require "craps.game.line"

local NUMBERS = { 4, 5, 6, 8, 9, 10 }
local REPEATER_PAYS = { [2] = 39, [3] = 49, [4] = 64, [5] = 79, [6] = 89 }

---@param bits integer
---@return integer
local function count_bits(bits)
  local count = 0
  while bits > 0 do
    count, bits = count + 1, bits & bits - 1
  end
  return count
end

---@param pay craps.Pay?
---@return number
local function size(pay)
  if type(pay) ~= "string" then
    return pay or 0
  end
  local numerator, denominator = core.ratio(pay)
  return numerator / denominator
end

--- The better of `best` and what any level up to `reached` pays. A level of 0 pays nothing.
---@param levels table<integer, craps.Pay>
---@param reached integer
---@param best? craps.Pay
---@return craps.Pay?
local function best_pay(levels, reached, best)
  for level = 1, reached do
    best = size(levels[level]) > size(best) and levels[level] or best
  end
  return best
end

---@param when string
---@param levels table?
---@param on_roll fun(roll: craps.Roll, state: integer, levels: table): string?, any?
---@return craps.Spot
local function side_bet(when, levels, on_roll)
  return {
    when = when,
    lock = "once_seen",
    start = 0,
    levels = levels,
    has_one_pay = not levels,
    on_roll = on_roll,
  }
end

--- Every sum from `low` to `high` before a 7. The state has a bit for each sum thrown.
---@param low integer
---@param high integer
---@param pay integer
---@return craps.Spot
local function collect(low, high, pay)
  local wanted = (1 << high + 1) - (1 << low) & ~(1 << 7)
  return side_bet("after_seven", nil, function(roll, seen)
    local sum = roll.sum
    if sum == 7 then
      return "lose"
    elseif seen | 1 << sum & wanted == wanted then
      return "win", pay
    end
    return "stay", seen | 1 << sum & wanted
  end)
end

---@param n integer
---@return craps.Spot
local function repeater(n)
  local times = math.min(n, 14 - n)
  return side_bet("after_seven", nil, function(roll, count)
    if roll.sum ~= n then
      return roll.sum == 7 and "lose" or nil
    elseif count + 1 == times then
      return "win", REPEATER_PAYS[times]
    end
    return "stay", count + 1
  end)
end

--- The state has three bits for each number: one for each value of the lower die.
---@return craps.Spot
local function hot_roller()
  local bit, every_way, everything = {}, {}, 0
  for place, n in ipairs(NUMBERS) do
    local lowest = math.max(1, n - 6)
    bit[n], every_way[place] = {}, 0
    for a = lowest, n - lowest do
      bit[n][a] = 1 << 3 * place + math.min(a, n - a) - lowest
      every_way[place] = every_way[place] | bit[n][a]
    end
    everything = everything | every_way[place]
  end
  local levels = { 0, 5, 10, 20, 50, 200 }
  return side_bet("after_seven", levels, function(roll, before, pays)
    local sum = roll.sum
    local seen = bit[sum] and before | bit[sum][roll.a] or before
    if sum ~= 7 and seen ~= everything then
      return "stay", seen
    end
    local complete = 0
    for _, ways in ipairs(every_way) do
      complete = complete + (seen & ways == ways and 1 or 0)
    end
    return bets.win_or_lose(best_pay(pays, complete))
  end)
end

--- Counts something about the points that one shooter makes.
---@param levels table<integer, integer> the last ends the bet
---@param add fun(state: integer, point: integer): integer
---@param level_of? fun(state: integer): integer by default the state itself
---@return craps.Spot
local function points_made(levels, add, level_of)
  return side_bet("new_shooter", levels, function(roll, before, pays)
    local made = roll.outcome == "win" and roll.point
    local state = made and add(before, made) or before
    local level = level_of and level_of(state) or state
    if roll.seven_out or level == #levels then
      return bets.win_or_lose(best_pay(pays, level))
    end
    return "stay", state
  end)
end

--- The state has three bits for each point: how often it was made, up to four.
---@return craps.Spot
local function replay()
  local shift = {}
  for place, n in ipairs(NUMBERS) do
    shift[n] = 3 * place
  end
  local outside, middle, inside = { 0, 0, 120, 1000 }, { 0, 0, 95, 500 }, { 0, 0, 70, 100 }
  local levels =
    { [4] = outside, [5] = middle, [6] = inside, [8] = inside, [9] = middle, [10] = outside }

  local function best_of(counts, pays)
    local best
    for _, n in ipairs(NUMBERS) do
      best = best_pay(pays[n], counts >> shift[n] & 7, best)
    end
    return best
  end

  -- A point that can no longer beat the best pay counts as finished, which saves most states.
  local function count(counts, at, pays)
    counts = counts >> at & 7 < 4 and counts + (1 << at) or counts
    local best = size(best_of(counts, pays))
    for _, n in ipairs(NUMBERS) do
      if size(best_pay(pays[n], 4)) <= best then
        counts = counts & ~(7 << shift[n]) | 4 << shift[n]
      end
    end
    return counts
  end

  return side_bet("new_shooter", levels, function(roll, counts, pays)
    local outcome = roll.outcome
    local at = outcome == "win" and shift[roll.point]
    if outcome == "lose" and roll.point then
      return bets.win_or_lose(best_of(counts, pays))
    end
    return "stay", at and count(counts, at, pays) or counts
  end)
end

---@param line craps.Line
---@return boolean
local function can_seven_out(line)
  for _, point in ipairs(line.points) do
    if lines.ways(line, point, "lose") > 0 then
      return true
    end
  end
  return false
end

---@param layout craps.Layout
---@param line craps.Line
return function(layout, line)
  layout.small, layout.tall, layout.all = collect(2, 6, 30), collect(8, 12, 30), collect(2, 12, 150)
  for n = 2, 12 do
    layout["repeater" .. n] = n ~= 7 and repeater(n) or nil
  end
  layout.hot_roller = hot_roller()
  if can_seven_out(line) then
    layout.replay = replay()
    layout.fire = points_made({ 0, 0, 0, 24, 249, 999 }, function(points, point)
      return points | 1 << point
    end, count_bits)
    layout.sharp_shooter = points_made({ 0, 0, 5, 9, 19, 29, 49, 99, 199, 299 }, function(count)
      return count + 1
    end)
  end
end
