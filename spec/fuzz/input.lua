-- Turns a fuzzer's bytes into choices. Once they run out, every choice is the first.
local craps = require "craps"

local Input = {}
Input.__index = Input

-- stylua: ignore
local ODDITIES = {
  0, -1, 0.5, 0.001, 1e9, 1e9 + 1, 1e18, 1e300, math.maxinteger, math.mininteger, 0 / 0, 1 / 0,
  -1 / 0, "", "10", "7:6", "pass\0", "place7", true, false, {}, { 1, nil, 3 }, print, io.stdout,
  craps.dice(), craps.game(), craps.table(),
}
local AMOUNTS = { 10, 5, 1, 6, 12, 25, 30, 100, 0, 7, 0.25, 2.5, 999, 1e6, 1e9 }
local VARIANTS = { "casino", "casino", "crapless", "new_york", "high_point", "simplified" }
local RULES = {
  { "min", 5, 10, 0.01 },
  { "max", 50, 1e9 },
  { "chip", 0.01, 0.25, 5 },
  { "odds", 0, 2, 100, 1.5, { [4] = 10 } },
  { "field", { [12] = 2 }, { [2] = 1e9 } },
  { "bar", 2, 3 },
  { "commission", "bet" },
  { "working", { hard = true }, { lay = false }, { come_odds = true } },
  { "pays", { two = 29 }, { fire = { [4] = 39 } }, { hop = 1e9 }, { any7 = "9:2" } },
}

function Input.new(bytes)
  return setmetatable({ bytes = bytes, at = 0 }, Input)
end

function Input:is_spent()
  return self.at >= #self.bytes
end

--- From 1 to n.
function Input:number(n)
  self.at = self.at + 1
  return (self.bytes:byte(self.at) or 0) % n + 1
end

function Input:one_in(n)
  return self:number(n) == n
end

function Input:pick(list)
  return list[self:number(#list)]
end

--- Usually the value given, and now and then one that is likely to be wrong.
function Input:spoil(value)
  if self:one_in(32) then
    return self:pick(ODDITIES)
  end
  return value
end

function Input:amount()
  return self:spoil(self:pick(AMOUNTS))
end

function Input:weights()
  local rows = {}
  for a = 1, 6 do
    rows[a] = { 1, 1, 1, 1, 1, 1 }
    rows[a][self:number(6)] = self:spoil(self:number(9))
  end
  return rows
end

--- A side bet with three states, whose answers come from the input.
function Input:bet()
  -- stylua: ignore
  local answers = {
    {}, { "lose" }, { "win", 2 }, { "push" }, { "stay", 1 }, { "stay", 2 }, { "lose", "1:2" },
    { "pay", "7:6", 0 }, { "win", 1e9 },
  }
  local chosen = {}
  for i = 1, 7 do
    chosen[i] = self:one_in(16) and { self:spoil "win", self:amount() } or self:pick(answers)
  end
  return {
    start = 0,
    when = self:pick { "any", "come_out", "point", "new_shooter", "after_seven" },
    locked = self:one_in(3),
    stays_up = self:one_in(3),
    on_roll = function(roll, state)
      if roll.sum == 7 then
        return "lose"
      end
      return table.unpack(chosen[(roll.a + roll.sum + state) % 7 + 1])
    end,
  }
end

--- The `variant` and `rules` of an options table, and the names of the variant's bets.
function Input:house()
  local name, rules = self:pick(VARIANTS), {}
  local variant = craps.variant { extends = name, name = name }
  if self:one_in(8) then
    local line = self:one_in(4) and { win = { self:number(12) }, lose = { 2, 7 } } or nil
    variant = craps.variant { extends = name, line = line, bets = { aside = self:bet() } }
  end
  for _ = 2, self:number(4) do
    local rule = self:pick(RULES)
    rules[rule[1]] = self:spoil(rule[1 + self:number(#rule - 1)])
  end
  return { variant = variant, rules = rules }, variant.bets
end

--- A call of a table's method: its name and arguments.
function Input:move(bets)
  local likely = { "pass", "come", "dont_pass", "dont_come", "place6", "field", bets[1] }
  local function bet()
    local name = self:pick(likely)
    return self:spoil(#bets > 20 and self:one_in(2) and name or self:pick(bets))
  end
  local method = self:pick { "bet", "bet", "press", "odds", "take_down", "move", "working", "fit" }
  if method == "odds" then
    return { method, self:pick { "pass", "come", "dont_pass", "dont_come" }, self:pick { 1, 2.5 } }
  elseif method == "move" then
    return { method, bet(), bet() }
  elseif method == "working" then
    return { method, bet(), self:spoil(self:pick { true, false, "default" }) }
  end
  return { method, bet(), method ~= "take_down" and self:amount() or nil }
end

return Input
