-- Pass and don't pass cancel out on the come-out. Odds laid against the point then guard place
-- bets, which spread out after their first hit and come down after their second.
local parameters = require "craps.bots.parameters"
local plays = require "craps.bots.plays"
local stakes = require "craps.bots.stakes"
local strategy = require "craps.bots.strategy"

local INSIDE = { "place6", "place8", "place5", "place9" }

---@param t craps.Table
---@param memory table
local function count_hits(t, memory)
  for _, bet in ipairs(INSIDE) do
    if t:won(bet) then
      memory.hits = (memory.hits or 0) + 1
    end
  end
  if t.new_shooter then
    memory.hits = nil
  end
end

---@param t craps.Table
---@param units craps.Units
---@param bet string
---@return number
local function doubled(t, units, bet)
  return stakes.raised(t, bet, units[bet], units[bet])
end

return strategy {
  summary = "pass, don't pass and lay odds, with place bets that come down after two hits",
  parameters = { parameters.unit, parameters.odds "3-4-5x" },
  bets = { "pass", "dont_pass", table.unpack(INSIDE) },
  backed = { "dont_pass" },
  opening = function(t, units)
    local six, eight = doubled(t, units, "place6"), doubled(t, units, "place8")
    return { pass = units.pass, dont_pass = units.dont_pass, place6 = six, place8 = eight }
  end,
  play = function(t, units, options, memory)
    count_hits(t, memory)
    if t.point and not memory.hits then
      t:bet("place6", doubled(t, units, "place6"))
      t:bet("place8", doubled(t, units, "place8"))
    elseif t.point and memory.hits == 1 then
      plays.place(t, INSIDE, units)
    else
      for _, bet in ipairs(INSIDE) do
        t:take_down(bet)
      end
    end
    plays.line(t, "pass", units.pass, 0)
    plays.line(t, "dont_pass", units.dont_pass, options.odds)
  end,
}
