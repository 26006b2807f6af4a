-- Random problems for craps.best, from math.random, and a variant with bets of its own for them.
local craps = require "craps"
local expect = require "spec.support.expect"
local pick = require("spec.support.random").pick

local problems = {}

local own = craps.variant {
  extends = "casino",
  bets = {
    half = function(roll) -- loses only half on some rolls
      if roll.sum >= 9 then
        return "win", "3:2"
      end
      return "lose", roll.sum <= 6 and "1:2" or nil
    end,
    slow = function(roll) -- can outlast the session, and so is rolled out
      if roll.sum == 5 then
        return "win", "4:3"
      end
      return roll.sum == 7 and "lose" or nil
    end,
    shooter = { -- depends on the point
      when = "point",
      on_roll = function(roll)
        if roll.sum == roll.point then
          return "win", 6
        end
        return "lose"
      end,
    },
    dividend = { -- pays along the way
      stays_up = true,
      on_roll = function(roll)
        if roll.hard then
          return "pay", "3:4"
        end
        return roll.sum == 7 and "lose" or nil
      end,
    },
  },
}

--- A line whose point can move.
local wandering = craps.variant {
  line = function(roll)
    if roll.sum == 7 then
      return roll.point and "lose" or "win"
    elseif roll.sum == roll.point then
      return "win"
    elseif roll.sum == 5 or roll.sum == 8 then
      return roll.sum
    end
    return not roll.point and roll.sum <= 4 and "lose" or nil
  end,
  extends = "casino",
}

-- stylua: ignore start
local BETS = {
  { "casino", "pass", "dont_pass", "pass", "dont_pass" },
  { "casino", "pass", "dont_pass", "place6", "buy4", "lay10", "field", "hard8", "any7", "horn" },
  { "crapless", "pass", "place11", "buy2" },
  { "new_york", "dont_pass", "buy4", "lay9", "place_lose6" },
  { "high_point", "pass" },
  { "simplified", "pass" },
  { own, "pass", "half", "slow", "shooter", "dividend" },
  { wandering, "pass", "dont_pass" },
}
problems.STAYS_UP = {
  place6 = true, place11 = true, place_lose6 = true, buy2 = true, buy4 = true, lay9 = true,
  lay10 = true, hard8 = true, dividend = true,
}
-- stylua: ignore end

local function sometimes(value)
  return math.random(4) == 1 and value or nil
end

local function random_rules(size, chip, bet)
  local min = math.random(1 + size // 6)
  local limit = math.random(1 + size // 4)
  local limited = bet:find "pass" and sometimes(bet .. "_odds") or bet
  return {
    chip = chip,
    min = min * chip,
    max = math.random(min, min + size) * chip,
    odds = pick { 0, 1, 2, 1.5, 10, "3-4-5x" },
    dont_odds = sometimes(pick { 0, 1, 6 }),
    max_pay = sometimes(math.random(size) * chip),
    commission_rate = sometimes(pick { 0, 0.2, 0.3 }),
    commission_rounding = pick { "down", "nearest", "up" },
    limits = sometimes { [limited] = { min = limit * chip, max = (limit + size // 3) * chip } },
    pays = sometimes { pass = pick { "6:5", "4:5" } },
  }
end

--- Options with up to about `size` chips at stake, and up to `rolls` rolls if they have a limit.
function problems.random(size, rolls)
  local choices, chip = pick(BETS), pick { 1, 1, 5, 0.25 }
  local options = { variant = choices[1], bets = {} }
  for i = 1, math.random(2) do
    options.bets[i] = choices[math.random(2, #choices)]
  end
  options.rules = random_rules(size, chip, options.bets[1])
  if options.variant == "high_point" or options.variant == "simplified" then
    options.rules.pays, options.rules.limits = nil, nil
  end
  options.objective = pick { "goal", "goal", "goal", "last", "ahead" }
  options.bankroll = math.random(1 + size // 6, size // 2) * chip + (sometimes(0.1) or 0)
  options.win_goal = options.objective == "goal" and math.random(size // 2) * chip or nil
  options.rolls = not (options.win_goal and math.random(2) == 1) and math.random(rolls) or nil
  options.step = options.rules.max >= options.rules.min + 2 * chip
      and not options.rules.limits
      and sometimes(pick { 2, 3 } * chip)
    or nil
  options.weights = sometimes(expect.weights(function()
    return math.random(0, 4)
  end))
  return options
end

--- The share of an exact result's sessions that meet the objective.
function problems.chance_in(result, objective)
  local chances = { goal = result.reached_goal, last = result.ended.limit, ahead = result.ahead }
  return chances[objective]
end

return problems
