-- Stakes follow 1, 1, 2, 3, 5, 8 and so on, each the sum of the two before.
local progression = require "craps.bots.progression"

---@param place integer from 1
---@return integer
local function units_at(place)
  local before, units = 0, 1
  for _ = 2, place do
    before, units = units, before + units
  end
  return units
end

return progression {
  summary = "one step up the Fibonacci numbers after a loss, two steps back after a win",
  next = function(last, series)
    local place = series.place or 1
    if last.won then
      place = place - 2
    elseif last.stake >= units_at(place) * last.unit then -- a bet that was cut climbs no further
      place = place + 1
    end
    series.place = place
    return place > 1 and units_at(place) * last.unit or nil
  end,
}
