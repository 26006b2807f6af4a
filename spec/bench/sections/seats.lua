-- What a roll costs as a table fills up.
local craps = require "craps"
local measure = require "spec.bench.measure"
local rows = require "spec.bench.rows"

local sections = {}

local SEAT_ROLLS = 1000000 -- seats times rolls, in each try

--- A job whose answer is its number of rolls. Every seat has six bets that no roll takes down,
--- since the dice never throw a 7.
local function rolling(count)
  local weights = {}
  for a = 1, 6 do
    weights[a] = { 1, 1, 1, 1, 1, 1 }
    weights[a][7 - a] = 0
  end
  local t = craps.table { dice = craps.dice { weights = weights } }
  for _ = 2, count do
    t:join()
  end
  for _, seat in ipairs(t.seats) do
    seat:bet("across", 32)
  end
  return measure.cpu(function()
    for _ = 1, SEAT_ROLLS // count do
      t:roll()
    end
    return { rolls = SEAT_ROLLS // count }
  end)
end

function sections.seats()
  local title = "A roll with ten times the seats, ns (target: about 10x)"
  rows.heading(title, { "more", "fewer", "ratio" })
  for _, count in ipairs { 10, 100, 1000 } do
    local name = ("%d and %d seats"):format(count, count // 10)
    rows.race(name, rows.per_roll, rolling(count), rolling(count // 10))
  end
end

return sections
