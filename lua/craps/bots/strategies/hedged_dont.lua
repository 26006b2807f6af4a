-- Once a don't pass bet has survived the come-out, a place bet of nearly its size on the point
-- evens out the two results. A line bet under the least place bet is raised to match it.
local parameters = require "craps.bots.parameters"
local stakes = require "craps.bots.stakes"
local strategy = require "craps.bots.strategy"

---@param t craps.Table
---@param bet string
---@param flat number
local function hedge(t, bet, flat)
  local under = t:fit(bet, flat - t.rules.chip)
  t:bet(bet, under > 0 and under or stakes.unit(t, bet))
end

---@param t craps.Table
---@param units craps.Units
---@return number
local function line_bet(t, units)
  return stakes.unit(t, "dont_pass", math.max(units.dont_pass, stakes.unit(t, "place5")))
end

return strategy {
  summary = "don't pass, hedged by a place bet on its point",
  parameters = { parameters.unit },
  bets = { "dont_pass", "place5" },
  opening = function(t, units)
    return { dont_pass = line_bet(t, units) }
  end,
  play = function(t, units, _, memory)
    local point, flat = t.point, t:amount "dont_pass"
    if not point then
      if memory.hedge then
        t:take_down(memory.hedge)
      end
      memory.hedge, memory.line = nil, memory.line or line_bet(t, units)
      t:bet("dont_pass", memory.line)
    elseif flat > 0 and not memory.hedge then
      memory.hedge = "place" .. point
      hedge(t, memory.hedge, flat)
    end
  end,
}
