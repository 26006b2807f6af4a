-- Bets that tick off boxes over many rolls, and pay once, for the best level reached.
-- src/rules/checklist.h says how such a list is played.
local check = require "craps.base.check"
local core = require "craps.core"
local lines = require "craps.game.line"

local NUMBERS = { 4, 5, 6, 8, 9, 10 }
local REPEATER_PAYS = { [2] = 39, [3] = 49, [4] = 64, [5] = 79, [6] = 89 }
local ENDS = core.limits.roll_ends

--- A set of boxes, or of items, has a bit for each.
---@param first integer counted from 1
---@param count integer
---@return integer
local function span(first, count)
  return (1 << count) - 1 << first - 1
end

--- The boxes that a roll may tick, by its faces and by the point that it makes, if any.
---@alias craps.Ticks fun(a: integer, b: integer, made: integer?): integer?

---@class craps.Checklist
---@field ticks craps.Ticks
---@field boxes? (integer|string)[] their names, for t:state
---@field count? integer of the boxes, if they have no names: then t:state gives a count
---@field items? integer[] each a set of boxes; by default every box is an item
---@field levels table<craps.OutcomeName, { items: integer, needed: integer, ends: boolean? }>

--- What every roll does at every point. A bet on a shooter ends with the seven-out, another on a 7.
---@param line craps.Line
---@param when string
---@param ticks craps.Ticks
---@return integer[]
local function ticks_by_roll(line, when, ticks)
  local all = {}
  for point = 0, 12 do
    for way = 0, 35 do
      local a, b = way // 6 + 1, way % 6 + 1
      local step = point > 0 and line.steps[point] and line.steps[point][way]
      local ends = when == "new_shooter" and step == "lose" or when == "after_seven" and a + b == 7
      all[#all + 1] = ends and ENDS or ticks(a, b, step == "win" and point or nil) or 0
    end
  end
  return all
end

--- Each level's place in the order of the pays, or 0 if it pays nothing. Of two with the same pay,
--- the one that needs more is the better.
---@param levels table<craps.OutcomeName, { needed: integer }>
---@param pays craps.PayTable
---@return table<craps.OutcomeName, integer>
local function ranks_of(levels, pays)
  local sizes, ranks = {}, {}
  for name, pay in pairs(pays) do
    local numerator, denominator = core.ratio(pay)
    sizes[name] = numerator / denominator
  end
  for name, size in pairs(sizes) do
    ranks[name] = size > 0 and 1 or 0
    for other, less in pairs(size > 0 and sizes or {}) do
      local beats = less < size or less == size and levels[other].needed < levels[name].needed
      ranks[name] = ranks[name] + (beats and 1 or 0)
    end
  end
  return ranks
end

---@param line craps.Line
---@param when "after_seven"|"new_shooter"
---@param pays table
---@param list craps.Checklist
---@return craps.Spot
local function side_bet(line, when, pays, list)
  local function terms(_, pays_in_force)
    return ranks_of(list.levels, pays_in_force)
  end
  local function checklist(ranks)
    local items, levels = {}, {}
    for i = 1, list.boxes and #list.boxes or list.count do
      items[i] = span(i, 1)
    end
    for i, name in ipairs(check.keys(list.levels)) do
      local level = list.levels[name]
      levels[i] =
        { items = level.items, needed = level.needed, ends = level.ends, rank = ranks[name] }
    end
    local ticks = ticks_by_roll(line, when, list.ticks)
    return { boxes = list.boxes, items = list.items or items, levels = levels, ticks = ticks }
  end
  return { when = when, lock = "once_seen", pays = pays, terms = terms, checklist = checklist }
end

--- Level n needs any n of the items, and the last level ends the bet.
---@param count integer of the items
---@param top integer
---@return table
local function any_of(count, top)
  local levels = {}
  for needed = 1, top do
    levels[needed] = { items = span(1, count), needed = needed, ends = needed == top }
  end
  return levels
end

---@param count integer of the items
---@return table
local function all_of(count)
  return { win = { items = span(1, count), needed = count, ends = true } }
end

--- The set of the boxes that have this name.
---@param boxes (integer|string)[]
---@param name? integer|string
---@return integer
local function named(boxes, name)
  local set = 0
  for i, box in ipairs(boxes) do
    set = set | (box == name and span(i, 1) or 0)
  end
  return set
end

--- Every one of these sums before a 7.
---@param sums integer[]
---@return craps.Checklist
local function every_sum(sums)
  local function ticks(a, b)
    return named(sums, a + b)
  end
  return { boxes = sums, ticks = ticks, levels = all_of(#sums) }
end

---@param sum integer
---@param times integer
---@return craps.Checklist
local function repeater(sum, times)
  local function ticks(a, b)
    return a + b == sum and span(1, times) or nil
  end
  return { count = times, ticks = ticks, levels = all_of(times) }
end

--- A box for each way to throw a number, and an item for each number.
---@return craps.Checklist
local function hot_roller()
  local boxes, items, box_of = {}, {}, {}
  for i, n in ipairs(NUMBERS) do
    local first = #boxes + 1
    for low = math.max(1, n - 6), n // 2 do
      boxes[#boxes + 1] = low .. "-" .. n - low
      box_of[10 * low + n - low] = span(#boxes, 1)
    end
    items[i] = span(first, #boxes - first + 1)
  end
  local function ticks(a, b)
    return box_of[10 * math.min(a, b) + math.max(a, b)]
  end
  return { boxes = boxes, items = items, ticks = ticks, levels = any_of(#items, #items) }
end

---@param points integer[]
---@param top integer
---@return craps.Checklist
local function different_points(points, top)
  local function ticks(_, _, made)
    return made and named(points, made)
  end
  return { boxes = points, ticks = ticks, levels = any_of(#points, top) }
end

---@param top integer
---@return craps.Checklist
local function any_points(top)
  local function ticks(_, _, made)
    return made and span(1, top)
  end
  return { count = top, ticks = ticks, levels = any_of(top, top) }
end

--- Each number has a box for each time that it is made, and levels of its own.
---@param top integer
---@return craps.Checklist
local function same_point(top)
  local boxes, levels = {}, {}
  for i, n in ipairs(NUMBERS) do
    for times = 1, top do
      boxes[#boxes + 1] = n
      levels[n .. "." .. times] = { items = span((i - 1) * top + 1, times), needed = times }
    end
  end
  local function ticks(_, _, made)
    return made and named(boxes, made)
  end
  return { boxes = boxes, ticks = ticks, levels = levels }
end

---@param line craps.Line
---@return boolean
local function can_seven_out(line)
  for _, point in ipairs(line.points) do
    if lines.ways(line, point, "lose") > 0 then
      return true
    end
  end
  return false
end

---@param layout craps.Layout
---@param line craps.Line
return function(layout, line)
  local function until_seven(pays, list)
    return side_bet(line, "after_seven", pays, list)
  end
  layout.small = until_seven({ win = 30 }, every_sum { 2, 3, 4, 5, 6 })
  layout.tall = until_seven({ win = 30 }, every_sum { 8, 9, 10, 11, 12 })
  layout.all = until_seven({ win = 150 }, every_sum { 2, 3, 4, 5, 6, 8, 9, 10, 11, 12 })
  for low, pay in pairs(REPEATER_PAYS) do
    layout["repeater" .. low] = until_seven({ win = pay }, repeater(low, low))
    layout["repeater" .. 14 - low] = until_seven({ win = pay }, repeater(14 - low, low))
  end
  layout.hot_roller = until_seven({ 0, 5, 10, 20, 50, 200 }, hot_roller())
  if not can_seven_out(line) then
    return
  end

  local function until_seven_out(pays, list)
    return side_bet(line, "new_shooter", pays, list)
  end
  local fire, sharp = { 0, 0, 0, 24, 249, 999 }, { 0, 0, 5, 9, 19, 29, 49, 99, 199, 299 }
  layout.fire = until_seven_out(fire, different_points(line.points, #fire))
  layout.sharp_shooter = until_seven_out(sharp, any_points(#sharp))
  local outside, middle, inside = { 0, 0, 120, 1000 }, { 0, 0, 95, 500 }, { 0, 0, 70, 100 }
  local replay =
    { [4] = outside, [5] = middle, [6] = inside, [8] = inside, [9] = middle, [10] = outside }
  layout.replay = until_seven_out(replay, same_point(#outside))
end
