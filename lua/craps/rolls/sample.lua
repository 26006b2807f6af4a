-- What the first rows of a table show of its columns: which only number the rows, and whether those
-- that would be read are a tally or money.
local check = require "craps.base.check"
local data = require "craps.base.data"
local roll = require "craps.rolls.roll"
local rows = require "craps.rolls.rows"

local sample = {}

---@alias craps.rolls.Sample { [integer]: string, line: integer }[] with tidy cells

local MOST_ROWS = 200 -- a cell costs far more to try than to read
-- So many totals are all 5 or 10 one time in 18,500. Beside money or other rolls, half will do.
local ENOUGH_ROUND_SUMS = 6
-- What two columns of dice have alike: a face each, or a pair.
local HALVES = { "^%p?[1-6]%p?$", "^[1-6] ?[-+]? ?[1-6]%f[%D][ =%d]*$" }

---@param body string
---@param first integer the number of its first line
---@param header craps.rolls.Header
---@return craps.rolls.Sample
function sample.take(body, first, header)
  local taken = {}
  for line, row in rows.each(body, first, header) do
    taken[#taken + 1] = { line = line }
    for column = 1, header.width do
      taken[#taken][column] = rows.tidy(row[column])
    end
    if #taken == MOST_ROWS then
      break
    end
  end
  return taken
end

--- Whether a column only numbers the rows: one by one or, unless its numbers could all be totals,
--- upward, perhaps starting again, or downward.
---@param taken craps.rolls.Sample
---@param column integer
---@return boolean at_all
---@return boolean one_by_one
function sample.only_counts(taken, column)
  local rises, falls, by_ones, are_totals, previous = true, true, true, true, nil
  for _, row in ipairs(taken) do
    local number = tonumber(row[column]:match "^%D*(%d+)%D*$" or "")
    if number then
      rises = rises and (number >= (previous or 0) or number <= 1)
      falls = falls and number == (previous or number + 1) - 1
      by_ones = by_ones and number == (previous or number - 1) + 1
      are_totals = are_totals and number >= 2 and number <= 12
      previous = number
    elseif row[column]:find "%d" then
      return false, false
    end
  end
  return by_ones or (rises or falls) and not are_totals, by_ones and previous ~= nil
end

--- Whether every cell of a column matches or is empty, and they are not all the same.
---@param taken craps.rolls.Sample
---@param column integer
---@param pattern string
---@return boolean
local function varies_within(taken, column, pattern)
  local varies = false
  for _, row in ipairs(taken) do
    if row[column] ~= "" and not row[column]:find(pattern) then
      return false
    end
    varies = varies or row[column] ~= taken[1][column]
  end
  return varies
end

--- How the rolls in the columns `used` follow each other. Those that the caller chose are an index
--- only if they hold each of the 11 totals once.
---@param taken craps.rolls.Sample
---@param header craps.rolls.Header
---@param used integer[]
---@return { is_distinct: boolean, is_sorted: boolean, is_index: boolean }
local function order_of_rolls(taken, header, used)
  local keys, seen, order = {}, {}, { is_distinct = #taken > 1, is_sorted = true }
  for i, row in ipairs(taken) do
    local written = row[used[1]] .. (used == header.die and row[used[2]] or "")
    keys[i] = tonumber((written:gsub("%D", ""))) or -1
    order.is_distinct = order.is_distinct and not seen[keys[i]]
    order.is_sorted = order.is_sorted and keys[i] > (keys[i - 1] or 0)
    seen[keys[i]] = true
  end
  local are_elevens = not used[2] and #keys >= 11 and #keys % 11 == 0
  order.is_index = are_elevens and roll.is_index(table.move(keys, 1, 11, 1, {}))
    or roll.is_index(keys) and not header.is_chosen
  return order
end

--- What a column is like as the counts of a tally.
---@param taken craps.rolls.Sample
---@param column integer
---@return boolean varies it has different figures, or bars such as *** and III
---@return boolean falls as where a tally is sorted by its counts
---@return table? leap the first row whose number is over 1, and not the next after the one above
local function look_at_counts(taken, column)
  local varies, falls, leap, previous = false, #taken > 3, nil, nil
  for _, row in ipairs(taken) do
    local cell = row[column]
    local count = tonumber(cell) or 0
    local is_amount = cell:find "^%p?%d[%d%s.,%%/]*%a*$" or cell:find "^[^%dA-HJ-WYZa-wyz]+$"
    varies = varies or cell ~= taken[1][column] and is_amount ~= nil
    falls = falls and count <= (previous or count)
    leap = leap or count > 1 and count ~= (previous or 0) + 1 and row or nil
    previous = count
  end
  return varies, falls, leap
end

---@param taken craps.rolls.Sample
---@param header craps.rolls.Header
---@param used integer[]
local function refuse_tally(taken, header, used)
  local order, is_used = order_of_rolls(taken, header, used), data.places(used)
  for column = 1, header.width do
    local role = not header.is_chosen and header.roles[column]
    local rises, is_numbering = sample.only_counts(taken, column)
    local varies, falls, leap = look_at_counts(taken, column)
    local may_count = not is_used[column] and (order.is_sorted or not is_numbering)
    local is_named = role == "count" or role == "share"
    local is_ranked = order.is_distinct and not is_numbering and (order.is_sorted or falls)
    local is_tally = order.is_index and (is_named or not is_numbering) or is_named and is_ranked
    if may_count and leap and role == "count" and (order.is_distinct or not rises) then
      local cause = "a count of %s makes this a tally, not rolls in order"
      roll.refuse(leap.line, cause .. roll.WAY_OUT, leap[column])
    elseif may_count and varies and is_tally then
      local cause = "no roll comes twice, so this looks like a tally, not rolls in order"
      roll.refuse(taken[1].line, cause .. (header.is_chosen and "" or roll.WAY_OUT))
    end
  end
end

--- Stops if a lone column of rolls may be money, or only half of the rolls under a title that has a
--- comma in it.
---@param taken craps.rolls.Sample
---@param header craps.rolls.Header
---@param main integer
local function refuse_lone_column(taken, header, main)
  local are_round, heading = true, check.show(header.headings[main])
  for _, row in ipairs(taken) do
    are_round = are_round and (row[main] == "5" or row[main] == "10")
  end
  for column = 1, header.width do
    local role = header.roles[column]
    local is_free = column ~= main and not sample.only_counts(taken, column)
    local is_rival = is_free and role ~= "other" and varies_within(taken, column, "^%d[%d+-]?%d?$")
    local enough = ENOUGH_ROUND_SUMS // ((role == "money" or is_rival) and 2 or 1)
    if are_round and column ~= main and #taken >= enough then
      local cause = "the column %s has only fives and tens, and looks like money"
      roll.refuse(taken[1].line, cause .. roll.WAY_OUT, heading)
    end
    local may_be_half = is_free and role == "unknown" and not header.is_firm
    for _, pattern in ipairs(may_be_half and HALVES or {}) do
      if varies_within(taken, main, pattern) and varies_within(taken, column, pattern) then
        local cause = "column %d looks as much like dice as %s does" .. roll.WAY_OUT
        roll.refuse(taken[1].line, cause .. ", or start a title with #", column, heading)
      end
    end
  end
end

--- Stops if the columns `used` only look like rolls.
---@param taken craps.rolls.Sample
---@param header craps.rolls.Header
---@param used integer[]
function sample.refuse_lookalikes(taken, header, used)
  refuse_tally(taken, header, used)
  if not (used[2] or header.is_chosen) then
    refuse_lone_column(taken, header, used[1])
  end
end

return sample
