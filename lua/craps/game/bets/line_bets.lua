-- Pass, don't pass, come and don't come, with their odds. All follow the variant's line.
local lines = require "craps.game.line"

---@class craps.Side
---@field prefix string
---@field verdicts table<string, string> by the line's outcome
---@field against boolean

local EVEN_MONEY = { win = 1 }

local SIDES = {
  { prefix = "", verdicts = { win = "win", lose = "lose", push = "push" }, against = false },
  { prefix = "dont_", verdicts = { win = "lose", lose = "win", push = "push" }, against = true },
}

--- What one step of the line does to a flat bet; a new point gives nil.
---@param side craps.Side
---@param step string|integer|nil
---@param barred boolean this is its first roll, and the sum is the bar
---@return string?
local function flat_verdict(side, step, barred)
  local verdict = side.verdicts[step]
  return verdict == "win" and side.against and barred and "push" or verdict
end

--- True odds on a point: the ways to lose against the ways to win. Nil if there are none.
---@param side craps.Side
---@param line craps.Line
---@param point integer
---@return string?
local function true_odds(side, line, point)
  local wins, losses = lines.ways(line, point, "win"), lines.ways(line, point, "lose")
  if wins == 0 or losses == 0 then
    return nil
  end
  return side.against and wins .. ":" .. losses or losses .. ":" .. wins
end

--- Odds are handed back if their point is replaced, since they were priced for it.
---@param side craps.Side
---@param step string|integer|nil
---@param pay string?
---@return string?, string?
local function odds_verdict(side, step, pay)
  local verdict = side.verdicts[step]
  if not pay or step and not verdict then
    return "return"
  end
  return verdict, verdict == "win" and pay or nil
end

---@param rules craps.Rules
---@return integer
local function bar_of(rules)
  return rules.bar
end

---@param layout craps.Layout
---@param line craps.Line
---@param side craps.Side
local function add_pass(layout, line, side)
  local name = side.prefix .. "pass"
  layout[name] = {
    when = "come_out",
    lock = not side.against and "on_point" or nil,
    has_minimum = true,
    pays = EVEN_MONEY,
    terms = side.against and bar_of or nil,
    on_roll = function(roll, _, bar)
      return flat_verdict(side, roll.outcome, not roll.point and roll.sum == bar)
    end,
  }
  layout[name .. "_odds"] = line.points[1]
    and {
      when = "point",
      flat = name,
      lays = side.against,
      on_roll = function(roll)
        return odds_verdict(side, roll.outcome, true_odds(side, line, roll.point))
      end,
    }
end

--- A come bet plays the line for itself: in the box its own point is off.
---@param line craps.Line
---@param side craps.Side
---@param point integer
---@param travels table<integer, string>
---@return craps.Spot
local function come_bet(line, side, point, travels)
  local in_box = point == 0
  return {
    when = in_box and "point" or "never",
    lock = not in_box and not side.against and "always" or nil,
    has_minimum = true,
    pays = EVEN_MONEY,
    travels = travels,
    terms = in_box and side.against and bar_of or nil,
    on_roll = function(roll, _, bar)
      local step = lines.judge(line, point, roll)
      if math.type(step) and step ~= point then
        return "travel", step
      end
      return flat_verdict(side, step, roll.sum == bar)
    end,
  }
end

---@param layout craps.Layout
---@param line craps.Line
---@param side craps.Side
local function add_come(layout, line, side)
  local name = side.prefix .. "come"
  for point, steps in pairs(line.steps) do
    local travels = {}
    for _, step in pairs(steps) do
      if math.type(step) and step ~= point then
        travels[step] = name .. step
      end
    end
    layout[point == 0 and name or name .. point] = come_bet(line, side, point, travels)
    local pay = point > 0 and true_odds(side, line, point) or nil
    layout[name .. "_odds" .. point] = pay
      and {
        flat = name .. point,
        lays = side.against,
        sleeps = not side.against,
        on_roll = function(roll)
          return odds_verdict(side, lines.judge(line, point, roll), pay)
        end,
      }
  end
end

---@param layout craps.Layout
---@param line craps.Line
return function(layout, line)
  for _, side in ipairs(SIDES) do
    add_pass(layout, line, side)
    if line.points[1] then
      add_come(layout, line, side)
    end
  end
end
