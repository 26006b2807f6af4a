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

--- The field's outcome on each sum that wins it.
local FIELD =
  { [2] = 2, [3] = "win", [4] = "win", [9] = "win", [10] = "win", [11] = "win", [12] = 12 }

--- Equal parts on several propositions, netted into one pay so that it is rounded once. No sum wins
--- two different propositions among them.
---@param ... string
---@return craps.Spot
local function split(...)
  local parts, shares = { ... }, {}
  for _, name in ipairs(parts) do
    shares[name] = (shares[name] or 0) + 1
  end

  --- By the part that wins, the profit on the whole stake as a ratio, which low pays make negative.
  local function nets(rules)
    local by_part = {}
    for name, share in pairs(shares) do
      local entry = bets.entry_for(rules.pays, name) -- a table is for a user's bet of that name
      local won, staked = core.ratio(type(entry) ~= "table" and entry or PROPOSITIONS[name].pay)
      by_part[name] = { share * won - (#parts - share) * staked, #parts * staked }
    end
    return by_part
  end

  local function pays_under(rules)
    local pays = {}
    for name, net in pairs(nets(rules)) do
      pays[name] = net[1] > 0 and net[1] .. ":" .. net[2] or 0
    end
    return pays
  end

  --- By the part that wins, what `on_roll` answers. One that pays nothing returns what is left.
  local function answers(rules, pays)
    local by_part = {}
    for name, net in pairs(nets(rules)) do
      local is_paid = pays[name] ~= 0 or net[1] > 0
      by_part[name] = is_paid and { "win", name }
        or net[1] == 0 and { "push" }
        or { "lose", -net[1] .. ":" .. net[2] }
    end
    return by_part
  end

  local function on_roll(roll, _, by_part)
    for name, answer in pairs(by_part) do
      if PROPOSITIONS[name][roll.sum] then
        return answer[1], answer[2]
      end
    end
    return "lose"
  end

  return {
    pays = pays_under { pays = {} },
    pays_under = pays_under,
    terms = answers,
    on_roll = on_roll,
  }
end

---@param rules { field: table<integer, craps.Pay> }
---@return craps.PayTable
local function field_pays(rules)
  return { [2] = rules.field[2], [12] = rules.field[12], win = 1 }
end

---@param layout craps.Layout
return function(layout)
  layout.field = {
    has_minimum = true,
    pays = field_pays { field = { [2] = 1, [12] = 1 } }, -- only for the names
    pays_under = field_pays,
    on_roll = function(roll)
      local outcome = FIELD[roll.sum]
      return outcome and "win" or "lose", outcome
    end,
  }
  for name, proposition in pairs(PROPOSITIONS) do
    layout[name] = {
      pays = { win = proposition.pay },
      on_roll = function(roll)
        return proposition[roll.sum] and "win" or "lose"
      end,
    }
  end
  for x = 1, 6 do
    for y = x, 6 do
      layout["hop" .. x .. y] = {
        pays = { win = x == y and 30 or 15 },
        on_roll = function(roll)
          return roll.sum == x + y and (roll.a == x or roll.a == y) and "win" or "lose"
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
