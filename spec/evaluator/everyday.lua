-- Published systems and common habits, written in the many styles that players use.
-- A list of { name, options } for craps.simulate.
local list = {}

local function add(name, strategy, options)
  options = options or {}
  options.strategy, options.rules = strategy, options.rules or { min = 10, max = 2000 }
  options.bankroll, options.rolls = options.bankroll or 1000, options.rolls or 200
  list[#list + 1] = { name = name, options = options }
end

local NUMBERS = { 4, 5, 6, 8, 9, 10 }

local function line(t, stake)
  if t.point then
    t:odds("pass", 2)
  else
    t:bet("pass", stake or 10)
  end
end

add("oscars_grind", function(t, m)
  m.start, m.stake = m.start or t.worth, m.stake or 10
  if t.point then
    return
  elseif t.worth >= m.start + 10 then
    m.start, m.stake = t.worth, 10
  elseif t:won "pass" then
    m.stake = math.min(m.stake + 10, m.start + 10 - t.worth)
  end
  t:bet("pass", t:fit("pass", m.stake))
end)

add("labouchere", function(t, m)
  local row = m.row or {}
  if t:won "pass" then
    table.remove(row)
    table.remove(row, 1)
  elseif t:lost "pass" then
    row[#row + 1] = t:lost "pass" // 10
  end
  m.row = #row > 0 and row or { 1, 2, 3 }
  line(t, t:fit("pass", 10 * (m.row[1] + (#m.row > 1 and m.row[#m.row] or 0))))
end)

add("fibonacci_by_recursion", function(t, m)
  local function fibonacci(n)
    return n < 3 and 1 or fibonacci(n - 1) + fibonacci(n - 2)
  end
  m.step = math.max(1, (m.step or 1) + (t:lost "field" and 1 or t:won "field" and -2 or 0))
  t:bet("field", t:fit("field", 10 * fibonacci(math.min(m.step, 10))))
end)

add("net_since_the_start", function(t, m)
  m.start = m.start or t.bankroll
  local profit = t.worth - m.start
  line(t, profit >= 200 and 25 or profit >= 100 and 15 or 10)
end)

add("percent_stop", function(t, m)
  m.peak = math.max(m.peak or 0, t.worth)
  if t.worth < m.peak * 0.75 then
    return t:leave()
  end
  line(t)
end)

add("lock_half_the_profit", function(t, m)
  m.floor = math.max(m.floor or 600, t.worth >= 1200 and 1000 + (t.worth - 1000) / 2 or 0)
  if t.worth <= m.floor then
    return t:leave()
  end
  line(t, 25)
end)

add("own_roll_count", function(t, m)
  m.count = t.new_shooter and 0 or m.count + 1
  if m.count >= 5 and t.point then
    t:ensure("inside", 44)
  end
end)

add("own_tallies", function(t, m)
  m.wins = (m.wins or 0) + (t:won "pass" and 1 or 0)
  m.losses = (m.losses or 0) + (t:lost "pass" and 1 or 0)
  m.calls = (m.calls or 0) + 1
  line(t, m.wins > m.losses and 20 or 10)
end)

add("own_ledger", function(t, m)
  for _, _, profit in t:settled() do
    m.net = (m.net or 0) + profit
  end
  line(t, (m.net or 0) > 100 and 20 or 10)
  t:bet("place6", t.point and 12 or t:amount "place6")
end)

add("shooter_profit_by_hand", function(t, m)
  if t.new_shooter then
    m.before = t.worth
  end
  if t.point then
    t:bet("across", t.worth - m.before >= 64 and 64 or 128)
  end
end)

add("rolls_since_a_seven", function(t, m)
  if not t.last or t.last.sum == 7 then
    m.seven_at = t.rolls
  end
  t:bet("any7", t.rolls - m.seven_at >= 10 and 10 or 0)
end)

add("every_other_shooter", function(t)
  if t.shooter % 2 == 1 then
    line(t)
  end
end)

add("five_rolls_and_down", function(t)
  if t.point and t.shooter_rolls % 10 < 5 then
    t:bet("inside", 44)
  else
    t:take_down "place"
  end
end)

add("hottest_number", function(t, m)
  m.seen = t.new_shooter and {} or m.seen
  if t.last then
    m.seen[t.last.sum] = (m.seen[t.last.sum] or 0) + 1
  end
  local order = { table.unpack(NUMBERS) }
  table.sort(order, function(a, b)
    local x, y = m.seen[a] or 0, m.seen[b] or 0
    return x > y or x == y and a < b
  end)
  if t.point then
    t:ensure(("place%d"):format(order[1]), 30)
  end
end)

add("hits_summed_with_pairs", function(t, m)
  m.hits = t.new_shooter and {} or m.hits
  local total = 0
  for _, n in ipairs(NUMBERS) do
    m.hits[n] = t:won("place" .. n) and (m.hits[n] or 0) + 1 or m.hits[n]
  end
  for _, hits in pairs(m.hits) do
    total = total + hits
  end
  if t.point then
    t:bet("across", total < 3 and 64 or 128)
  end
end)

add("all_but_the_point", function(t)
  local open = { [5] = 10, [6] = 12, [8] = 12, [9] = 10 }
  line(t)
  if t.point then
    open[t.point] = nil
    for n, stake in pairs(open) do
      t:bet(string.format("place%d", n), stake)
    end
  end
end, { bankroll = 300 })

add("history_as_text", function(t, m)
  m.history = (m.history or "") .. (t:won "pass" and "W" or t:lost "pass" and "L" or "")
  m.history = m.history:sub(-3)
  line(t, m.history:find "WW$" and 20 or 10)
end)

add("whole_history", function(t, m)
  m[#m + 1] = t.last and t.last.sum
  if #m >= 2 and m[#m] == m[#m - 1] then
    t:bet("field", 10)
  end
end)

add("press_what_won", function(t)
  for name, verdict, profit in t:settled "place" do
    if verdict == "win" and t:amount(name) < 60 then
      t:press(name, profit // 2 // t:unit(name) * t:unit(name))
    end
  end
  if t.point then
    t:ensure("inside", 66)
  end
end)

add("names_taken_apart", function(t)
  line(t)
  for name, amount in t:bets() do
    if name:match "^come%d+$" and amount > 0 then
      t:odds(name, tonumber(name:match "%d+") % 2 == 0 and 2 or 1)
    end
  end
  if t.point and t:count "come" < 2 then
    t:bet("come", 10)
  end
end)

add("hedge_the_fire", function(t)
  if t:can_bet "fire" then
    t:bet("fire", 5)
  end
  if #(t:state "fire" or {}) >= 3 and t.point and not t:is_working "dont_come" then
    t:bet("dont_come", 20)
  end
end)

add("limit_the_damage", function(t)
  line(t)
  if t.point and t:preview(3, 4) > -60 and t:can_bet("come", 10) then
    t:bet("come", 10)
  end
end)

add("exposure", function(t)
  line(t)
  if t.point and (t.worth - t.bankroll) / t.worth < 0.08 then
    t:bet("come", 10)
  end
end)

local PHASES = {}
function PHASES.wait(t)
  return t.point and "attack" or "wait"
end
function PHASES.attack(t)
  t:bet("inside", 110)
  return t:won "inside" and "regress" or "attack"
end
function PHASES.regress(t)
  t:bet("inside", 44)
  return "regress"
end
add("phases", function(t, m)
  m.phase = PHASES[t.new_shooter and "wait" or m.phase](t)
end)

add("a_closure_for_each_session", function(t, m)
  local function paroli()
    local wins = 0
    return function(seat)
      wins = seat:won "pass" and (wins + 1) % 3 or seat:lost "pass" and 0 or wins
      return 10 * 2 ^ wins
    end
  end
  m.stake = m.stake or paroli()
  line(t, m.stake(t))
end)

add("rounded_kelly", function(t)
  line(t, math.max(t.rules.min, math.floor(t.bankroll / 50 + 0.5)))
end)

add("whole_chips_by_remainder", function(t)
  local stake = t.worth // 40
  line(t, math.max(10, stake - stake % 5))
end)

add("square_root_of_profit", function(t)
  line(t, 10 + math.floor(math.sqrt(math.max(0, t.worth - 1000))))
end)

return list
