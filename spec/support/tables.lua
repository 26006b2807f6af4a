-- Random play at tables of one's own, and all that a program can see of one. Callers seed
-- math.random.
local craps = require "craps"
local random = require "spec.support.random"

local tables = {}

--- A variant with a bet that has words for states, pays along the way and can lose in part.
tables.OWN = craps.variant {
  name = "own",
  extends = "casino",
  bets = {
    ladder = {
      start = "low rung",
      locked = true,
      on_roll = function(roll, rung)
        if roll.sum == 7 then
          return "lose", rung == "low rung" and 1 or "1:2"
        elseif roll.hard and rung == "low rung" then
          return "pay", 1, 'the "top"'
        end
        return roll.sum == 11 and "push" or nil
      end,
    },
  },
}

local STOCK = { "casino", "crapless", "high_point", "new_york", "simplified" }

--- The variant for the nth trial, house rules for it, and spots to play.
function tables.setting(n)
  local name = STOCK[n % 7 + 1]
  local variant = name and craps.variant { extends = name } or tables.OWN
  local rules, spots = random.rules(variant), random.spots(variant, 6)
  if n % 2 == 0 then
    rules.limits = { pass = { min = 5, max = 25 } }
    rules.max_pay = 100
    rules.dont_odds = 2
    rules.commission_rate = 0.04
    rules.commission_rounding = "up"
  end
  spots[#spots + 1] = "pass"
  for _, spot in ipairs(name and {} or { "ladder", "come", "come6", "come8", "fire", "small" }) do
    spots[#spots + 1] = spot
  end
  return variant, rules, spots
end

--- Makes one random move at each of these tables, and returns their answers as text.
function tables.move(variant, spots, ...)
  local move, answers = table.pack(random.move(variant, spots)), {}
  for i, t in ipairs { ... } do
    local ok, message, code = t[move[1]](t, table.unpack(move, 2, move.n))
    answers[i] = ("%s %s %s"):format(ok, message, code)
  end
  return table.unpack(answers)
end

local function joined(...)
  local words = table.pack(...)
  for i = 1, words.n do
    words[i] = type(words[i]) == "table" and table.concat(words[i], ",") or tostring(words[i])
  end
  return table.concat(words, " ")
end

--- One seat, through the public API alone.
function tables.view(t)
  local last = t.last or {}
  local lines = {
    joined(t.name, t.bankroll, t.worth, t.point, t.rolls, t.shooter, t.new_shooter),
    joined(t.shooter_rolls, t.shooter_net, last.a, last.b, last.point, last.outcome),
  }
  for name, amount in t:bets() do
    lines[#lines + 1] = joined(name, amount, t:is_working(name), t:state(name), t:can_bet(name))
  end
  for name, verdict, profit, to in t:settled() do
    lines[#lines + 1] = joined(name, verdict, profit, to, t:won(name), t:lost(name))
  end
  return table.concat(lines, "\n")
end

--- Every seat.
function tables.whole_view(t)
  local views = {}
  for i, seat in ipairs(t.seats) do
    views[i] = (seat == t and "this seat\n" or "") .. tables.view(seat)
  end
  return table.concat(views, "\n\n")
end

return tables
