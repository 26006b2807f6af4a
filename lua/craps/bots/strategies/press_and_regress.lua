-- The 6 and the 8 each go their own way: a hit doubles the bet, and the next takes it back down.
local parameters = require "craps.bots.parameters"
local stakes = require "craps.bots.stakes"
local strategy = require "craps.bots.strategy"

local BETS = { "place6", "place8" }

return strategy {
  summary = "place the 6 and 8; double a bet on its first hit, and go back on its second",
  parameters = { parameters.unit },
  bets = BETS,
  play = function(t, units)
    for _, bet in ipairs(BETS) do
      local unit, up = units[bet], t:amount(bet)
      if t:won(bet) then
        t:bet(bet, up > unit and unit or stakes.raised(t, bet, unit, unit))
      elseif up == 0 and t.point then
        t:bet(bet, unit)
      end
    end
  end,
}
