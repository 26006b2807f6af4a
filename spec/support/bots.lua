-- Plays bots on written dice, and lists the stock ones.
local assert = require "luassert"
local check = require "craps.base.check"
local craps = require "craps"
local lab = require "spec.support.lab"

local bots = { ALL = {} }

for _, shelf in ipairs { craps.strategies, craps.progressions } do
  for name, make in pairs(shelf) do
    bots.ALL[#bots.ALL + 1] = { name = name, make = make }
  end
end

--- Sums, thrown the easy way where there is one; "h6" is a hard 6.
local function throws_of(text)
  local throws = {}
  for hard, digits in text:gmatch "(h?)(%d+)" do
    local sum = tonumber(digits)
    local first = hard == "h" and sum // 2 or math.max(1, sum - 6)
    throws[#throws + 1] = { first, sum - first }
  end
  return throws
end

--- Replays some sums at a table of minimum 10. Any refusal but for funds is an error.
function bots.replay(strategy, sums, options)
  local defaults = {
    strategy = strategy,
    throws = throws_of(sums),
    bankroll = 10000,
    rules = { min = 10 },
    strict = { "closed", "contract", "chip", "min", "max", "odds" },
  }
  return craps.replay(lab.with(defaults, options or {}))
end

--- Such as "pass=10 pass_odds=20".
function bots.layout(entry)
  local parts = {}
  for i, name in ipairs(check.keys(entry.bets)) do
    parts[i] = ("%s=%.14g"):format(name, entry.bets[name])
  end
  return table.concat(parts, " ")
end

--- Takes pairs of the bets that must be up and the sum that is then thrown; returns the replay.
function bots.follow(strategy, script, options)
  local wanted, sums, seen = {}, {}, {}
  for i, step in ipairs(script) do
    wanted[i], sums[i] = step[1], step[2]
  end
  local played = bots.replay(strategy, table.concat(sums, " "), options)
  for i, entry in ipairs(played.ledger) do
    seen[i] = bots.layout(entry)
  end
  assert.same(wanted, seen)
  return played
end

--- The total staked before each roll, such as "10 20 40"; and the replay.
function bots.stakes(strategy, sums, options)
  local played, totals = bots.replay(strategy, sums, options), {}
  for i, entry in ipairs(played.ledger) do
    local total = 0
    for _, amount in pairs(entry.bets) do
      total = total + amount
    end
    totals[i] = ("%.14g"):format(total)
  end
  return table.concat(totals, " "), played
end

return bots
