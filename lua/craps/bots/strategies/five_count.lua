-- Sits out the start of each hand. A shooter's first box number is the 1-count, the next three
-- rolls are 2, 3 and 4 whatever they show, and the next box number after those is the 5-count.
local parameters = require "craps.bots.parameters"
local plays = require "craps.bots.plays"
local strategy = require "craps.bots.strategy"

local BOX = { [4] = true, [5] = true, [6] = true, [8] = true, [9] = true, [10] = true }

---@param t craps.Table
---@param count integer before the last roll
---@return integer
local function count_after_roll(t, count)
  if t.new_shooter then
    return 0
  elseif count == 5 or (count == 0 or count == 4) and not BOX[t.last.sum] then
    return count
  end
  return count + 1
end

return strategy {
  summary = "wait for a shooter to survive the 5-count, then pass and come bets with odds",
  parameters = { parameters.unit, parameters.odds "max", parameters.come_bets },
  bets = { "pass", "come" },
  play = function(t, units, options, memory)
    memory.count = count_after_roll(t, memory.count or 0)
    if memory.count == 5 then
      plays.line(t, "pass", units.pass, options.odds)
      plays.come(t, "come", units.come, options.odds, options.come_bets)
    end
  end,
}
