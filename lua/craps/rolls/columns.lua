-- Reads the rolls of a table. Its first rows show which columns hold them; then, in every row, all
-- those columns must agree.
local check = require "craps.base.check"
local data = require "craps.base.data"
local read_freehand = require "craps.rolls.freehand"
local roll = require "craps.rolls.roll"
local rows = require "craps.rolls.rows"
local sample = require "craps.rolls.sample"
local text = require "craps.rolls.text"

local MOST_TRIED = 100 -- columns, in the search for those that agree
local ENOUGH_AGREE = 3 -- in fewer rows, a column of anything could agree by luck
local HARD, EASY = text.word_set "hard h yes y x true 1", text.word_set "easy e no n false 0"
local NAMED = text.word_set "total roll vague dice" -- the roles that may hold whole rolls
local RESULT = text.word_set "result results outcome"
local LEFT_OUT = "this row is left out as a comment: to keep its roll, quote its first cell"

--- A source is one column, or two of a die each. It is read as faces, as a total, or as whichever
--- its cell can be.
---@alias craps.rolls.Source { [1]: integer, [2]: integer?, layout: craps.RollLayout? }

--- Makes a function that gives the roll which a source has in a row, or nil. `so_far` is what the
--- row's other sources have given.
---@return fun(line: integer, row: string[], source: table, so_far: craps.Throw?): craps.Throw?
local function source_reader()
  local tidied, known = text.memo(rows.tidy), { faces = {}, totals = {} }
  return function(line, row, source, so_far)
    local cell, layout = tidied[row[source[1]] or ""], source.layout
    if source[2] then
      local other = tidied[row[source[2]] or ""]
      if (cell == "") ~= (other == "") then
        roll.face(line, cell .. other)
        roll.refuse(line, "one of the two dice is missing")
      end
      return cell ~= "" and roll.of_faces(line, cell, other) or nil
    elseif cell == "" or so_far and not layout and not cell:find "%d" then
      return nil
    elseif not layout then
      local is_pair = cell:find "%d%D+%d" or cell:find "^[1-6][1-6]$"
      local is_total = cell:find "^1[12]$" and not (so_far and so_far.sum <= 3)
      layout = is_pair and not is_total and "faces" or "totals"
      if so_far and layout == "totals" and cell:find "^%d%d?%d?$" then
        return { sum = tonumber(cell) } -- no total, perhaps; then it will not agree
      end
    end
    if known[layout][cell] then
      return known[layout][cell]
    elseif layout == "totals" and (not cell:find "%D" or #cell > 1 and not cell:find "[1-9]") then
      known.totals[cell] = roll.of_total(line, cell)
      return known.totals[cell]
    end
    -- Beside a total in its own cell, E cannot be an eleven.
    local marked = cell:gsub("%f[%w]E (%d)", "E%1"):gsub("(%d) E$", "%1E")
    local list = read_freehand(marked, line, { layout = layout })
    if #list ~= 1 then
      local wanted = layout == "faces" and "two faces" or "one total"
      roll.refuse(line, "expected %s, not %s", wanted, check.show(cell))
    end
    known[layout][cell] = list[1]
    return list[1]
  end
end

--- Of the rows in which a source has digits: `all`, those that `agree` with the main source, those
--- that are `valid` rolls, and those that are two faces `joined` by a sign.
---@alias craps.rolls.Likeness { all: integer, agree: integer, valid: integer, joined: integer }

---@param taken craps.rolls.Sample
---@param main craps.rolls.Source
---@return fun(source: craps.rolls.Source): craps.rolls.Likeness
local function comparer(taken, main)
  local read = source_reader()
  return function(source)
    local n = { all = 0, agree = 0, valid = 0, joined = 0 }
    for _, row in ipairs(taken) do
      local cell = row[source[1]] or ""
      if cell:find "%d" then
        local first = roll.attempt(read, 0, row, main)
        local own = roll.attempt(read, 0, row, source, first) or { sum = 0 }
        n.all = n.all + 1
        n.agree = n.agree + (first and own.sum == first.sum and 1 or 0)
        n.valid = n.valid + (own.sum >= 2 and own.sum <= 12 and 1 or 0)
        n.joined = n.joined + (own.a and cell:find "%d ?[-+] ?%d" and 1 or 0)
      end
    end
    return n
  end
end

--- The sources of a table: `main`, any other that its header vouches for, and any under another
--- heading that mostly agrees with it.
---@param taken craps.rolls.Sample
---@param header craps.rolls.Header
---@param main craps.rolls.Source
---@return craps.rolls.Source[]
local function choose_sources(taken, header, main)
  local compare, sources = comparer(taken, main), { main }
  local has_faces = main[2] or main.layout == "faces"

  --- Whether a column must agree with the total, however seldom it does.
  local function is_bound(column, n)
    local role = header.roles[column]
    local are_faces = not has_faces and n.all > 0 and n.joined == n.all and role ~= "other"
    -- A "result" before a total may be the roll, and that total money.
    local is_result = RESULT[header.names[column]] and column < main[1] and n.valid == n.all
    local is_roll = role == "roll" or is_result and not has_faces
    return role == "total" or are_faces or is_roll and not sample.only_counts(taken, column)
  end

  local function is_alike(column, n)
    local role = header.roles[column]
    local is_most = 2 * n.agree > n.all or 2 * n.agree == n.all and role == "total"
    local is_pair = n.joined > 0 or n.all > 0 and taken[1][column]:find "%d%D*%d"
    local enough = (NAMED[role] or is_pair and not has_faces) and 1 or ENOUGH_AGREE
    return is_most and n.agree >= enough and (role ~= "other" or n.joined > 0)
  end

  for column = 1, (header.is_firm or not header.is_chosen) and header.width or 0 do
    local role = header.roles[column]
    local is_tried = NAMED[role] or role ~= "money" and role ~= "hard" and column <= MOST_TRIED
    if is_tried and column ~= main[1] and column ~= main[2] then
      local source = { column, layout = role == "total" and "totals" or nil }
      local n = compare(source)
      if
        is_alike(column, n) or header.total[1] and not header.is_chosen and is_bound(column, n)
      then
        sources[#sources + 1] = source
      end
    end
    local may_be_die = not has_faces and role ~= "other" and column < MOST_TRIED
    for other = column + 1, may_be_die and column + 2 or 0 do
      local n = compare { column, other }
      has_faces = n.agree > 1 and 2 * n.agree > n.all
      if has_faces and (role == "money" or header.roles[other] == "money") then
        local cause = "the column %s adds up money" .. roll.WAY_OUT
        roll.refuse(taken[1].line, cause, check.show(header.headings[main[1]]))
      elseif has_faces then
        sources[#sources + 1] = { column, other }
        break
      end
    end
  end
  return sources
end

--- Makes the function that reads the one roll in a row.
---@param header craps.rolls.Header
---@param sources craps.rolls.Source[]
---@return fun(line: integer, row: string[]): craps.Throw?
local function row_reader(header, sources)
  local read = source_reader()
  return function(line, row)
    local throw, from
    for i = 1, #sources do
      local source = sources[i]
      local other = read(line, row, source, throw)
      if not (throw and other) then
        throw, from = throw or other, throw and from or source
      elseif throw.sum ~= other.sum and not (throw.a and source.layout == "totals") then
        local cause = "the columns %s and %s disagree, with totals of %d and %d" .. roll.WAY_OUT
        local one, another = header.headings[source[1]], header.headings[from[1]]
        roll.refuse(line, cause, check.show(one), check.show(another), other.sum, throw.sum)
      elseif throw.a or other.a then
        throw = throw.a and roll.confirm(line, throw, other) or roll.confirm(line, other, throw)
      elseif other.hard ~= nil then
        throw = other
      end
    end
    local is_bare = header.hard[1] and throw and not throw.a and throw.hard == nil
    local mark = is_bare and rows.tidy(row[header.hard[1]]) or ""
    if not throw or mark == "" then
      return throw
    elseif not (HARD[mark:lower()] or EASY[mark:lower()]) then
      roll.refuse(line, "expected hard or easy, or yes or no, not %s", check.show(mark))
    end
    local hard = HARD[mark:lower()] ~= nil
    local is_marked = hard or roll.can_be(throw.sum, false) -- "no" is no mark on a 7 or a 2
    return is_marked and roll.of_total(line, tostring(throw.sum), hard) or throw
  end
end

--- The source that a header vouches for. Of columns such as "roll" and "result", that is the one
--- whose first cell is not a word or a row's number.
---@param header craps.rolls.Header
---@param row { [integer]: string, line: integer } the first
---@return craps.rolls.Source
local function main_source(header, row)
  local likely = {}
  for _, column in ipairs(header.rolls) do
    local is_likely = #header.rolls == 1 or row[column]:find "%d" and not row[column]:find "^[01]$"
    likely[#likely + 1] = is_likely and column or nil
  end
  local column = header.is_firm and header.rolls[1] or likely[1]
  if not header.is_firm and #likely ~= 1 then
    roll.refuse(row.line, "cannot tell which column holds the rolls" .. roll.WAY_OUT)
  end
  local layout = column == header.dice[1] and "faces" or column == header.total[1] and "totals"
  return header.die[1] and header.die or { column, layout = layout or nil }
end

---@param body string what follows the header
---@param first integer the number of its first line
---@param header craps.rolls.Header
---@param layout craps.RollLayout? decides only what the header leaves open
---@param warn fun(line: integer, message: string)
---@return craps.Throw[]
return function(body, first, header, layout, warn)
  if #header.die > 2 or #header.die == 1 then
    local cause = "the header needs a column for each of two dice, but has %d" .. roll.WAY_OUT
    roll.refuse(first - 1, cause, #header.die)
  elseif not header.is_chosen and (header.total[2] or header.dice[2]) then
    local cause = "the header has more than one column of %s" .. roll.WAY_OUT
    roll.refuse(first - 1, cause, header.total[2] and "totals" or "dice")
  end
  local taken, list = sample.take(body, first, header), {}
  local main = taken[1] and main_source(header, taken[1]) or header.rolls
  local sources = choose_sources(taken, header, main)
  sample.refuse_lookalikes(taken, header, sources[2] and data.concat(table.unpack(sources)) or main)
  local read_row, tidied, previous = row_reader(header, sources), text.memo(rows.tidy), first
  local function on_comment(line, row)
    return roll.attempt(read_row, line, row) and warn(line, LEFT_OUT)
  end
  -- A column that stands alone is freehand text, with each cell on the line where it was.
  local is_alone = not (header.is_firm or sources[2])
  for line, row in rows.each(body, first, header, on_comment) do
    local cell = is_alone and tidied[row[main[1]] or ""]
    list[#list + 1] = cell and cell:find "^[^#]*%w" and ("\n"):rep(line - previous) .. cell
      or not cell and read_row(line, row)
      or roll.refuse(line, roll.NO_ROLL)
    previous = line
  end
  local is_dice = main.layout == "faces"
  return not is_alone and list
    or read_freehand(table.concat(list), first, {
      layout = (not is_dice or header.names[main[1]] == "faces") and main.layout or layout,
      is_whole = not is_dice or header.is_chosen,
      is_column = is_dice or header.width > 1,
    })
end
