-- Writes the best play as a strategy file that needs nothing else.
local check = require "craps.base.check"
local core = require "craps.core"
local data = require "craps.base.data"
local houses = require "craps.game.house"

local AIMS = {
  goal = "winning $%s",
  last = "keeping a bet up for all %s rolls",
  ahead = "being ahead after %s rolls, with a bet up on each",
}

-- A line that starts with a condition, such as "?limit ", is kept only if that holds.
local TEMPLATE = [[
-- The best play for ${aim}, from a bankroll of $${bankroll}.
-- Its chance is ${chance}, in a session with these options:
${options}
-- Written by craps.best. With other rules or dice it is not the best, and may not be legal.
?goal
?goal local GOAL = ${goal} -- the worth at which to leave
?limit
?limit local ROLLS = ${rolls}

-- These stay as they are until they are decided. A line bet waits for a come-out.
local HELD = { ${held} }
?sleeps local OFF_ON_A_COME_OUT = { ${sleepers} }

-- A row is { from, to, bet, stake }: with a worth in that range, make that bet. With no bet, wait;
-- with no row, leave. A stake of "all" is all the cash, and "rest" is what is lacking of the goal.
?unlimited -- Last come the odds to take on each point, if any; "max" is the table's limit.
?limit -- A row holds while the rolls left are from its `fewest` to its `most`.
?points -- The rows are by point, with 0 for a come-out.
local PLAN = ${plan}
?limit
?limit -- Rows of { from, to, odds by point }, by line bet and stake. "max" is the table's limit.
?limit -- With no row, take no odds.
?limit local ODDS = ${odds}

-- The row that holds now. Rows are in the order of their first worth.
local function find(t, rows)
  local worth, low, high = t.worth, 1, rows and #rows or 0
  while low <= high do
    local middle = (low + high) // 2
    if worth < rows[middle][1] then
      high = middle - 1
    else
      low = middle + 1
    end
  end
?unlimited   return high > 0 and worth <= rows[high][2] and rows[high] or nil
?limit   local left = ROLLS - t.rolls
?limit   for i = high, 1, -1 do
?limit     local row = rows[i]
?limit     if worth <= row[2] and row.fewest <= left and left <= row.most then
?limit       return row
?limit     end
?limit   end
?limit   return nil
end

local function take_odds(t, bet, by_point)
  local odds = by_point and by_point[t.point] or 0
  if odds == "max" then
    t:odds(bet)
  elseif odds == "all" then
    t:bet(bet .. "_odds", t.worth - t:amount(bet))
  elseif odds > 0 or t:count() > 1 then
    t:bet(bet .. "_odds", odds)
  end
end

return function(t)
  local up
  for bet in t:bets() do
    up = up or bet
  end
  if HELD[up] == "line" then
?unlimited     local row = find(t, PLAN${at_come_out})
?unlimited     return take_odds(t, up, row and row[5])
?limit     local row = find(t, ODDS[up] and ODDS[up][t:amount(up)])
?limit     return take_odds(t, up, row and row[3])
?paid   elseif HELD[up] then
?paid     return
  end

  local row = find(t, PLAN${at_point})
  local bet = row and row[3]
  if up and up ~= bet then
    t:take_down(up)
  end
  if not row then
    t:leave()
  elseif bet and not (HELD[bet] == "line" and t.point) then
    local stake = row[4]
?goal     stake = stake == "rest" and GOAL - t.worth or stake
    t:bet(bet, stake == "all" and t.worth or stake)
?sleeps     if OFF_ON_A_COME_OUT[bet] then
?sleeps       t:working(bet, true)
?sleeps     end
  end
end
]]

--- A value as Lua text, on one line. Money has at most two decimals, and a pay any number.
---@param value any
---@return string
local function literal(value)
  if type(value) == "string" then
    return (("%q"):format(value):gsub("\n", "n"))
  elseif value == math.huge then
    return "1e99"
  elseif math.type(value) == "float" then
    return (("%.15g"):format(value):gsub("[^%d%-+e]+", ".")) -- in any locale
  elseif type(value) ~= "table" then
    return tostring(value)
  end
  local items = {}
  for i, item in ipairs(value) do
    items[i] = literal(item)
  end
  local listed = #items
  for _, key in ipairs(check.keys(value)) do
    if math.type(key) ~= "integer" or key < 1 or key > listed then
      local is_name = type(key) == "string" and key:find "^[a-z_]+$"
      local written = is_name and key or "[" .. literal(key) .. "]"
      items[#items + 1] = written .. " = " .. literal(value[key])
    end
  end
  return #items == 0 and "{}" or "{ " .. table.concat(items, ", ") .. " }"
end

--- Lists of rows, `depth` keys down, with a line for each row.
---@param tree table
---@param depth integer
---@param indent string
---@return string
local function block(tree, depth, indent)
  local lines = {}
  for i, key in ipairs(check.keys(tree)) do
    local text = depth == 0 and literal(tree[key])
      or ("[%s] = %s"):format(literal(key), block(tree[key], depth - 1, indent .. "  "))
    lines[i] = indent .. "  " .. text .. ",\n"
  end
  return #lines == 0 and "{}" or "{\n" .. table.concat(lines) .. indent .. "}"
end

--- The rows of PLAN and of ODDS, each under its keys, and whether PLAN has keys.
---@param rows craps.BestRow[]
---@return table plan
---@return table odds
---@return boolean is_by_point
local function file_rows(rows)
  local plan, odds = {}, {}
  local is_by_point = false
  local sorted = data.concat(rows)
  table.sort(sorted, function(a, b)
    return a.from < b.from or a.from == b.from and (a.most_left or 0) > (b.most_left or 0)
  end)
  for _, row in ipairs(sorted) do
    local list = row.behind and odds or plan
    for _, key in ipairs(row.behind and { row.behind, row.stake } or { row.point }) do
      list[key] = list[key] or {}
      list = list[key]
    end
    local to = row.to or math.huge
    local entry = row.behind and { row.from, to, row.odds }
      or { row.from, to, row.bet, row.stake, row.odds }
    entry.fewest, entry.most = row.fewest_left, row.most_left
    list[#list + 1] = entry
    is_by_point = is_by_point or row.point ~= nil
  end
  return plan, odds, is_by_point
end

--- The text of a table of the plan's bets, for those to which `describe` gives a value.
---@param rows craps.BestRow[]
---@param describe fun(bet: string): any
---@return string
local function bets_table(rows, describe)
  local used, items = {}, {}
  for _, row in ipairs(rows) do
    used[row.bet or row.behind or ""] = true
  end
  used[""] = nil
  for _, bet in ipairs(check.keys(used)) do
    local value = describe(bet)
    items[#items + 1] = value and ("[%s] = %s"):format(literal(bet), literal(value)) or nil
  end
  return table.concat(items, ", ")
end

---@param settings craps.BestSettings
---@return string
local function option_lines(settings)
  local lines = {}
  for _, key in ipairs { "bankroll", "win_goal", "rolls", "variant", "weights" } do
    lines[#lines + 1] = settings[key] and ("--   %s = %s"):format(key, literal(settings[key]))
      or nil
  end
  for _, key in ipairs(check.keys(settings.rules)) do
    lines[#lines + 1] = ("--   rules.%s = %s"):format(key, literal(settings.rules[key]))
  end
  return table.concat(lines, "\n")
end

---@param conditions table<string, any>
---@param words table<string, string>
---@return string
local function fill(conditions, words)
  local kept = {}
  for line in TEMPLATE:gmatch "(.-)\n" do
    local condition, rest = line:match "^%?(%a+) ?(.*)"
    kept[#kept + 1] = not condition and line or conditions[condition] and rest or nil
  end
  return (table.concat(kept, "\n"):gsub("%${([%a_]+)}", words)) .. "\n"
end

---@param answer craps.Best
---@param checked craps.BestPlan
---@return string
return function(answer, checked)
  local settings, question = checked.settings, checked.question
  local plan, odds, is_by_point = file_rows(answer.plan)
  local is_line = {}
  for _, bet in ipairs(question.bets) do
    is_line[bet.name] = bet.is_line
  end
  local in_force = checked.house.in_force
  local has_fees = in_force.commission == "bet" and in_force.commission_rate ~= 0
  local held = bets_table(answer.plan, function(bet)
    local has_fee = has_fees and checked.house.variant.layout[bet].commission
    return is_line[bet] and "line" or has_fee and "paid for" or nil
  end)
  local sleepers = bets_table(answer.plan, function(bet)
    return houses.sleeps(checked.house, bet) or nil
  end)
  return fill({
    goal = settings.win_goal,
    limit = settings.rolls,
    unlimited = not settings.rolls,
    points = is_by_point,
    sleeps = sleepers ~= "",
    paid = has_fees,
  }, {
    aim = AIMS[settings.objective]:format(literal(settings.win_goal or settings.rolls)),
    bankroll = literal(settings.bankroll),
    chance = literal(answer.chance),
    options = option_lines(settings),
    goal = settings.win_goal and literal(core.money(question.bankroll + question.win_goal)) or "",
    rolls = literal(settings.rolls),
    held = held,
    sleepers = sleepers,
    plan = block(plan, is_by_point and 1 or 0, ""),
    odds = block(odds, 2, ""),
    at_point = is_by_point and "[t.point or 0]" or "",
    at_come_out = is_by_point and "[0]" or "",
  })
end
