-- The field, the propositions, the hops, and the horn and its kin.
local bets = require "craps.game.bets"
local core = require "craps.core"

local PROPOSITIONS = {
  any7 = { pay = 4, [7] = true },
  any_craps = { pay = 7, [2] = true, [3] = true, [12] = true },
  two = { pay = 30, [2] = true },
  three = { pay = 15, [3] = true },
  eleven = { pay = 15, [11] = true },
  twelve = { pay = 30, [12] = true },
}
local HORN = { [2] = "two", [3] = "three", [11] = "eleven", [12] = "twelve" }
local FIELD = { [3] = 1, [4] = 1, [9] = 1, [10] = 1, [11] = 1 }

--- Equal parts on several propositions, netted into one pay so that it is rounded once.
---@param ... string
---@return craps.Spot
local function split(...)
  local parts = { ... }
  return {
    terms = function(_, pay_of)
      local pays = {}
      for i, name in ipairs(parts) do
        pays[i] = pay_of(name) or PROPOSITIONS[name].pay
      end
      return pays
    end,
    on_roll = function(roll, _, pays)
      local won, over, losers = 0, 1, 0 -- a sum wins only one kind of part, so one `over` serves
      for i, name in ipairs(parts) do
        if PROPOSITIONS[name][roll.sum] then
          local numerator, denominator = core.ratio(pays[i])
          won, over = won + numerator, denominator
        else
          losers = losers + 1
        end
      end
      local net = won - losers * over
      if net == 0 then
        return "push"
      end
      return net > 0 and "win" or "lose", math.abs(net) .. ":" .. over * #parts
    end,
  }
end

---@param layout craps.Layout
return function(layout)
  layout.field = {
    has_minimum = true,
    terms = function(rules)
      return rules.field
    end,
    on_roll = function(roll, _, ends)
      return bets.win_or_lose(FIELD[roll.sum] or ends[roll.sum])
    end,
  }
  for name, proposition in pairs(PROPOSITIONS) do
    layout[name] = {
      has_one_pay = true,
      on_roll = function(roll)
        return bets.win_or_lose(proposition[roll.sum] and proposition.pay)
      end,
    }
  end
  for x = 1, 6 do
    for y = x, 6 do
      layout["hop" .. x .. y] = {
        has_one_pay = true,
        on_roll = function(roll)
          local hit = roll.sum == x + y and (roll.a == x or roll.a == y)
          return bets.win_or_lose(hit and (x == y and 30 or 15))
        end,
      }
    end
  end
  layout.horn = split("two", "three", "eleven", "twelve")
  layout.world = split("two", "three", "eleven", "twelve", "any7")
  layout.c_and_e = split("any_craps", "eleven")
  for n, name in pairs(HORN) do
    layout["horn_high" .. n] = split("two", "three", "eleven", "twelve", name)
  end
end
