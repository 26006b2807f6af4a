-- Runs a variant's line over every point and throw, and keeps the answers.
local check = require "craps.base.check"
local core = require "craps.core"

local line = {}

--- A line, tabulated. Point 0 is off, and a way is 6 (a - 1) + (b - 1).
---@class craps.Line
---@field steps table<integer, table<integer, string|integer>> by point and way; nil for no effect
---@field points integer[] ascending
---@field bytes string the same steps for the C core
---@field core userdata
---@field machines table<string, { terms: string, machine: userdata }> of stock bets, the latest

local OUTCOMES = { win = 1, lose = 2, push = 3 }
local SETS_POINT = 4

---@type table<string, craps.Line>
local known = setmetatable({}, { __mode = "v" })

---@param lists any
---@return fun(roll: craps.Roll): string|integer|nil
local function from_lists(lists)
  lists = check.options(lists, { "win", "lose" }, "line field")
  local first_roll = {}
  for _, outcome in ipairs { "win", "lose" } do
    local sums = check.default(lists[outcome], {})
    for i = 1, check.list(sums, "line." .. outcome) do
      local sum = check.integer(sums[i], ("line.%s[%d]"):format(outcome, i), 2, 12)
      if first_roll[sum] then
        check.fail("the line names %d twice", sum)
      end
      first_roll[sum] = outcome
    end
  end
  return function(roll)
    local sum, point = roll.sum, roll.point
    if not point then
      return first_roll[sum] or sum
    end
    return sum == point and "win" or sum == 7 and "lose" or nil
  end
end

---@param point integer
---@return string
local function where(point)
  return point == 0 and "with the point off" or ("with a point of %d"):format(point)
end

---@param judge function
---@param point integer
---@param way integer
---@return string|integer|nil
local function ask(judge, point, way)
  local roll = core.line_roll(way, point)
  local function reject(why, ...)
    check.fail("the line, on a roll of %s, %s: " .. why, roll, where(point), ...)
  end
  local results = table.pack(pcall(judge, roll))
  local ok, answer = results[1], results[2]
  if not ok then
    reject("%s", type(answer) == "string" and answer or "it raised " .. check.show(answer))
  end
  for i = 3, results.n do
    if results[i] ~= nil then
      reject("it returned too many values: %s", check.show(results[i]))
    end
  end
  local number = type(answer) == "number" and math.tointeger(answer)
  if answer ~= nil and not OUTCOMES[answer] and not (number and number >= 2 and number <= 12) then
    local wanted = '"win", "lose", "push", a point from 2 to 12 or nil'
    reject("it must return %s, not %s", wanted, check.show(answer))
  elseif select(2, pcall(judge, roll)) ~= answer then
    reject "it gave two different answers; it may depend only on the roll"
  end
  return number or answer
end

--- Only points that can come up are tried.
---@param judge function
---@return table<integer, table<integer, string|integer>>
local function tabulate(judge)
  local steps, queue = { [0] = {} }, { 0 }
  for _, point in ipairs(queue) do
    for way = 0, 35 do
      local step = ask(judge, point, way)
      steps[point][way] = step
      if math.type(step) and not steps[step] then
        ---@cast step integer
        steps[step] = {}
        queue[#queue + 1] = step
      end
    end
  end
  return steps
end

---@param steps table<integer, table<integer, string|integer>>
local function check_endings(steps)
  local ends = { win = true, lose = true, push = true }
  for _ = 0, 12 do -- no way to an ending passes through more points than there are
    for point, row in pairs(steps) do
      for _, step in pairs(row) do
        ends[point] = ends[point] or ends[step]
      end
    end
  end
  for point = 12, 0, -1 do
    if steps[point] and not ends[point] then
      check.fail("the line can never be decided %s", where(point))
    end
  end
end

---@param steps table<integer, table<integer, string|integer>>
---@return string
local function pack(steps)
  local bytes = {}
  for point = 0, 12 do
    for way = 0, 35 do
      local step = steps[point] and steps[point][way]
      local outcome = OUTCOMES[step] or step and SETS_POINT or 0
      bytes[#bytes + 1] = string.char(outcome, OUTCOMES[step] and 0 or step or point)
    end
  end
  return table.concat(bytes)
end

--- Equal lines are one object, so that their variants share the stock bets' tables.
---@param declaration any lists of sums, or a function
---@return craps.Line
function line.new(declaration)
  if type(declaration) ~= "table" and type(declaration) ~= "function" then
    check.expected("line", "a table of sums or a function", declaration)
  end
  local steps = tabulate(type(declaration) == "table" and from_lists(declaration) or declaration)
  check_endings(steps)
  local bytes = pack(steps)
  local points = check.keys(steps)
  table.remove(points, 1) -- 0, for off
  local found = known[bytes]
    or { steps = steps, points = points, bytes = bytes, core = core.line(bytes), machines = {} }
  known[bytes] = found
  return found
end

--- Checks the option `point`.
---@param self craps.Line
---@param point any
---@return integer?
function line.read_point(self, point)
  if point ~= nil and (point == 0 or not self.steps[point]) then
    local listed = self.points[1] and table.concat(self.points, ", ") or "it has none"
    check.expected("point", ("one of the variant's points (%s)"):format(listed), point)
  end
  return point and math.tointeger(point)
end

--- What the line makes of a roll if this were the point: an outcome, a new point or nil.
---@param self craps.Line
---@param point integer
---@param roll craps.Roll
---@return string|integer|nil
function line.judge(self, point, roll)
  return self.steps[point][6 * (roll.a - 1) + roll.b - 1]
end

--- How many ways give this outcome at this point.
---@param self craps.Line
---@param point integer
---@param outcome string
---@return integer
function line.ways(self, point, outcome)
  local count = 0
  for _, step in pairs(self.steps[point]) do
    count = count + (step == outcome and 1 or 0)
  end
  return count
end

return line
