-- Bets on a number against the 7: put, place, buy, lay, big 6 and 8, and the hardways.

-- By the number of ways to throw it.
local PLACE = { "11:2", "11:4", "9:5", "7:5", "7:6" }
local PLACE_TO_LOSE = { [3] = "5:11", [4] = "5:8", [5] = "4:5" }

--- Completes a spot that wins on one sum and loses on another.
---@param winner integer
---@param loser integer
---@param pay craps.Pay
---@param spot table
---@return craps.Spot
local function race(winner, loser, pay, spot)
  spot.pays = { win = pay }
  spot.has_minimum = not spot.flat
  function spot.on_roll(roll)
    local sum = roll.sum
    return sum == winner and "win" or sum == loser and "lose" or nil
  end
  return spot
end

---@param layout craps.Layout
---@param n integer
local function add_number(layout, n)
  local ways = 6 - math.abs(n - 7)
  local odds, reversed = "6:" .. ways, ways .. ":6"
  layout["put" .. n] = race(n, 7, 1, { when = "point", lock = "always" })
  layout["put_odds" .. n] = race(n, 7, odds, { flat = "put" .. n, sleeps = true })
  layout["place" .. n] = race(n, 7, PLACE[ways], { stays_up = true, sleeps = true })
  layout["buy" .. n] = race(n, 7, odds, { stays_up = true, sleeps = true, commission = "stake" })
  layout["lay" .. n] = race(7, n, reversed, { stays_up = true, commission = "win" })
  if PLACE_TO_LOSE[ways] then
    layout["place_lose" .. n] = race(7, n, PLACE_TO_LOSE[ways], { stays_up = true })
  end
end

---@param n integer
---@param pay integer
---@return craps.Spot
local function hardway(n, pay)
  return {
    stays_up = true,
    sleeps = true,
    pays = { win = pay },
    on_roll = function(roll)
      if roll.sum == n and roll.hard then
        return "win"
      end
      return (roll.sum == n or roll.sum == 7) and "lose" or nil
    end,
  }
end

---@param layout craps.Layout
---@param line craps.Line
return function(layout, line)
  for _, n in ipairs(line.points) do
    if n ~= 7 then
      add_number(layout, n)
    end
  end
  layout.big6 = race(6, 7, 1, { stays_up = true })
  layout.big8 = race(8, 7, 1, { stays_up = true })
  layout.hard4, layout.hard10 = hardway(4, 7), hardway(10, 7)
  layout.hard6, layout.hard8 = hardway(6, 9), hardway(8, 9)
end
