-- craps.edge: one bet's exact figures.
local check = require "craps.base.check"
local core = require "craps.core"
local dice = require "craps.game.dice"
local houses = require "craps.game.house"
local money = require "craps.game.money"

---@param amount any
---@param house craps.House
---@return integer cents 0 for unrounded pays
local function read_amount(amount, house)
  if amount == nil then
    return 0
  end
  local cents = money.positive_cents(amount, "amount", money.BET_LIMIT)
  if cents % money.cents(house.rules.chip, "chip", money.BET_LIMIT) ~= 0 then
    check.expected("amount", ("a multiple of the chip, %s"):format(house.rules.chip), amount)
  end
  return cents
end

--- Adds win, lose, push, sd and pays, from the ways in which the bet can end.
---@param answer table
---@param payouts { pay: number, probability: number, verdict: string }[]
local function summarise(answer, payouts)
  table.sort(payouts, function(a, b)
    return a.pay < b.pay or a.pay == b.pay and a.verdict < b.verdict
  end)
  answer.win, answer.lose, answer.push = 0.0, 0.0, 0.0
  local pays, mean, variance = {}, 0, 0
  for _, payout in ipairs(payouts) do
    answer[payout.verdict] = answer[payout.verdict] + payout.probability
    mean = mean + payout.pay * payout.probability
    if #pays == 0 or pays[#pays].pay ~= payout.pay then
      pays[#pays + 1] = { pay = payout.pay, probability = 0.0 }
    end
    pays[#pays].probability = pays[#pays].probability + payout.probability
  end
  for _, entry in ipairs(pays) do
    variance = variance + (entry.pay - mean) ^ 2 * entry.probability
  end
  answer.pays, answer.sd = pays, math.sqrt(variance)
end

--- The house edge of a bet, with no sampling.
---@param bet string
---@param options? craps.EdgeOptions
---@return craps.Edge
return function(bet, options, ...)
  check.no_more("edge", ...)
  local given = check.options(options, { "variant", "rules", "weights", "amount", "odds" })
  local house = houses.find(given)
  local odds = check.default(given.odds, false)
  if type(odds) ~= "boolean" and type(odds) ~= "number" then
    check.expected("odds", "true, false or a multiple", odds)
  end
  local loaded = dice.new { weights = given.weights }
  local found =
    check.call(core.edge, house.core, bet, loaded, read_amount(given.amount, house), odds)
  local answer = { edge = found.edge, fraction = found.fraction, rolls = found.rolls }
  summarise(answer, found.payouts)
  return answer
end
