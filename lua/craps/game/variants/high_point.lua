-- The roll after the point must beat it.
return {
  name = "high_point",
  line = function(roll)
    if roll.point then
      return roll.sum > roll.point and "win" or "lose"
    elseif roll.sum >= 11 then
      return "win"
    elseif roll.sum >= 4 then
      return roll.sum
    end
    return nil -- 2 and 3 are thrown again
  end,
}
