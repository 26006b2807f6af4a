-- Makes a strategy from a fuzzer's input: a few rules, each a condition and an action.

-- stylua: ignore
local CONDITIONS = {
  function() return true end,
  function(t) return not t.point end,
  function(t) return t.point end,
  function(t, _, n) return t.point == n end,
  function(t) return t.new_shooter end,
  function(t, _, n) return t.last and t.last.sum == n end,
  function(t, _, n) return t.last and t.last.a * 2 > n end,
  function(t) return t.last and (t.last.hard or t.last.outcome == "win") end,
  function(t) return t:lost "pass" end,
  function(t, _, n) return t:count() < n // 3 end,
  function(t, _, n) return t.bankroll > 20 * n end,
  function(t, _, n) return t.worth < 20 * n end,
  function(t, _, n) return t.rolls % n == 0 end,
  function(t, _, n) return t.shooter == n // 4 end,
  function(t, _, n) return t.shooter_rolls > n // 2 end,
  function(t, _, n) return t.shooter_net > n end,
  function(_, memory, n) return memory.count == n % 3 end,
  function(_, memory) return memory.refused end,
  function(_, memory) return memory.roll and memory.roll.b > 3 end,
  function(_, memory, n) return memory.sums and memory.sums[1] == n end,
}

local function move(t, memory, call)
  memory.refused = not t[call[1]](t, call[2], call[3])
end

-- stylua: ignore
local ACTIONS = {
  move, move, move, move, move, move,
  function(t, _, call) pcall(t[call[1]], t, call[2], call[3]) end,
  function(t, _, call) t:bet(call[2], t:fit(call[2], 60)) end,
  function(t, _, call) t:press(call[2], t:won(call[2]) or 0) end,
  function(t) for name in t:bets() do t:take_down(name) end end,
  function(t) t:leave() end,
  function(_, memory) memory.count = ((memory.count or 0) + 1) % 3 end,
  function(t, memory) memory.roll = t.last end,
  function(t, memory) memory.sums = { t.last and t.last.sum, memory.sums and memory.sums[1] } end,
  function(_, memory) memory.alias, memory.sums = memory.sums, memory.alias end,
  function(t, _, _, outside) outside.calls = outside.calls + 1; t:bet("pass", outside.calls) end,
}

--- Random rules seldom get a bet accepted, so each strategy starts with one of these.
-- stylua: ignore
local OPENINGS = {
  function(t) t:bet("pass", 10) end,
  function(t) t:bet("pass", 2 * (t:lost "pass" or 5)) end,
  function(t) t:bet("pass", 10); pcall(t.odds, t, "pass") end,
  function(t) pcall(t.bet, t, t.point and "come" or "dont_pass", 10); pcall(t.odds, t, "come") end,
  function(t) pcall(t.bet, t, "buy4", 20); pcall(t.press, t, "hard8", 5) end,
  function() end,
}

--- Returns a function that makes the strategy afresh, with the table in which it has side effects.
return function(input, bets)
  local rules = { { CONDITIONS[1], 1, input:pick(OPENINGS) } }
  for i = 2, input:number(7) do
    rules[i] = { input:pick(CONDITIONS), input:number(12), input:pick(ACTIONS), input:move(bets) }
  end
  return function()
    local outside = { calls = 0 }
    return function(t, memory)
      for _, rule in ipairs(rules) do
        if rule[1](t, memory, rule[2]) then
          rule[3](t, memory, rule[4], outside)
        end
      end
    end,
      outside
  end
end
