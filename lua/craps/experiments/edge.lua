-- craps.edge: one bet's exact figures.
local check = require "craps.base.check"
local core = require "craps.core"
local dice = require "craps.game.dice"
local houses = require "craps.game.house"
local lines = require "craps.game.line"
local pays = require "craps.game.pays"

local OPTIONS = { "variant", "rules", "weights", "amount", "odds", "point", "lengths" }

--- An ending of a bet, or a pay along the way, as the C core gives it.
---@class craps.Payout
---@field pay number
---@field probability number
---@field verdict "win"|"lose"|"push"|"pay"
---@field outcome integer its place among the bet's outcomes

--- Adds win, lose, push, sd and pays, from the ways in which the bet can end.
---@param answer table
---@param endings craps.Payout[]
local function summarise(answer, endings)
  table.sort(endings, function(a, b)
    return a.pay < b.pay or a.pay == b.pay and a.verdict < b.verdict
  end)
  answer.win, answer.lose, answer.push = 0.0, 0.0, 0.0
  local merged, mean, variance = {}, 0, 0
  for _, ending in ipairs(endings) do
    answer[ending.verdict] = answer[ending.verdict] + ending.probability
    mean = mean + ending.pay * ending.probability
    local last = merged[#merged]
    if last and last.pay == ending.pay then
      last.probability = last.probability + ending.probability
    elseif ending.probability > 0 then -- or it is too small for a double
      merged[#merged + 1] = { pay = ending.pay, probability = ending.probability }
    end
  end
  for _, entry in ipairs(merged) do
    variance = variance + (entry.pay - mean) * (entry.pay - mean) * entry.probability
  end
  answer.pays = merged
  answer.sd = math.sqrt(variance)
end

--- A row for each name and pay, the best pay first. An outcome that these dice never bring, or that
--- a better one always takes over from, has its row too.
---@param found { payouts: craps.Payout[], wagered: number }
---@param names craps.OutcomeName[]
---@param in_force? craps.PayTable
---@return craps.Outcome[]
local function outcomes_of(found, names, in_force)
  local rows, by_name = {}, {}
  local places = { push = #names + 1, lose = #names + 2 }
  local function row_for(name, pay)
    by_name[name] = by_name[name] or {}
    if not by_name[name][pay] then
      rows[#rows + 1] = { name = name, pay = pay, probability = 0.0, contribution = 0.0 }
      by_name[name][pay] = rows[#rows]
    end
    return by_name[name][pay]
  end
  for _, payout in ipairs(found.payouts) do
    local is_paid = payout.verdict == "win" or payout.verdict == "pay"
    local row = row_for(is_paid and names[payout.outcome] or payout.verdict, payout.pay)
    row.probability = row.probability + payout.probability
    row.contribution = payout.pay == 0 and 0.0 or payout.pay * row.probability / found.wagered
    row.repeats = row.repeats or payout.verdict == "pay" or nil
  end
  for place, name in ipairs(names) do
    places[name] = place
    local pay = in_force and pays.size(in_force[name]) or 0
    if pay > 0 and not by_name[name] then
      row_for(name, math.tointeger(pay) or pay)
    end
  end
  table.sort(rows, function(a, b)
    return a.pay > b.pay or a.pay == b.pay and places[a.name] < places[b.name]
  end)
  return rows
end

--- The house edge of a bet, with no sampling.
---@param bet string
---@param options? craps.EdgeOptions
---@return craps.Edge
return function(bet, options, ...)
  check.no_more("edge", ...)
  local given = check.options(options, OPTIONS)
  local house = houses.find(given)
  local odds = check.default(given.odds, false)
  if type(odds) ~= "boolean" and type(odds) ~= "number" then
    check.expected("odds", "true, false or a multiple", odds)
  end
  local found = check.call(core.edge, house.core, bet, dice.new { weights = given.weights }, {
    amount = houses.read_stake(house, given.amount, "amount"),
    odds = odds,
    point = lines.read_point(house.variant.line, given.point),
    lengths = given.lengths ~= nil
        and check.integer(given.lengths, "lengths", 1, core.limits.lengths)
      or nil,
  })
  local spot = house.variant.layout[bet]
  local answer = {
    edge = found.edge,
    fraction = found.fraction,
    return_to_player = 1 - found.edge,
    rolls = found.rolls,
    lengths = found.lengths,
    outcomes = outcomes_of(found, pays.names(spot), pays.in_force(bet, spot, house.in_force)),
  }
  summarise(answer, found.totals)
  return answer
end
