-- Decides what the numbers are where no header says. One slip of the pen must not change the
-- answer: "3 4", "2 9", "6 5" is faces with a mistake in it, though all six could be totals.
local roll = require "craps.rolls.roll"
local text = require "craps.rolls.text"
local words = require "craps.rolls.words"

-- Only 15 totals in 36 are 6 or less. This share of 8 has a chance of 1%, and of 20, 0.01%.
local MOSTLY, ENOUGH_DIGITS = 0.85, 8

-- Fewer triples than this could add up by luck.
local ENOUGH_TRIPLES = 3

local SAY_WHICH = ": add a header, or set {layout} to 'faces' or 'totals'"

--- Dashes join two faces, as in "3-4 2-2", unless longer chains are the habit, as in "7-4-11-8".
---@param sheet craps.rolls.Sheet
local function settle_dashes(sheet)
  local face_pairs, chains, has_dashes = 0, 0, false
  for _, word in pairs(sheet.words) do
    has_dashes = has_dashes or word.is_dashed
  end
  for _, row in ipairs(has_dashes and sheet.rows or {}) do
    local from = 1
    for i, word in ipairs(row) do
      if not (row[i + 1] and row[i + 1].is_dashed) then
        local first = row[from]
        local is_date = i == from + 2
          and (word.before:find "/" or #first.text == 4 or (tonumber(word.text) or 0) > 12)
        if is_date then
          local date = words.show(row, from, i)
          roll.refuse(row.line, "%s looks like a date (start a note with #)", date)
        elseif i > from + 1 then
          chains = chains + row.times
        elseif i > from and first.kind == "low" and word.kind == "low" then
          face_pairs = face_pairs + row.times
        end
        from = i + 1
      end
    end
  end
  for _, word in pairs(chains > 0 and chains >= face_pairs and sheet.words or {}) do
    word.gap = word.is_dashed and "cell" or word.gap
  end
end

--- Counts the words that stand alone: `words`, each kind, and their digits. Also `joined` pairs.
---@param rows craps.rolls.Row[]
---@return table<string, integer>
local function take_census(rows)
  local n, uses = text.memo(function()
    return 0
  end), {}
  for _, row in ipairs(rows) do
    for i, word in ipairs(row) do
      if word.gap == "join" then
        n.joined = n.joined + row.times
      elseif word.gap ~= "equals" and words.gap(row, i + 1) ~= "join" then
        uses[word] = (uses[word] or 0) + row.times
      end
    end
  end
  for word, times in pairs(uses) do
    local written = word.text
    local is_long = word.kind == "run" and not word.total or word.total == written and #written > 2
    local low_digits = word.kind == "either" and 0 or select(2, written:gsub("[1-6]", ""))
    n.words = n.words + times
    n[word.kind] = n[word.kind] + times
    n.ones = n.ones + (written == "1" and times or 0)
    n.long = n.long + (is_long and times or 0) -- too long to be a mistyped total or pair
    n.digits = n.digits + times * #written
    n.low_digits = n.low_digits + times * low_digits
  end
  return n
end

--- Whether the words come in twos, set off by line breaks or a second separator, mostly of faces.
---@param rows craps.rolls.Row[]
---@param count integer of words
---@return boolean
local function comes_in_pairs(rows, count)
  local groups, face_pairs, inner = 0, 0, nil
  for _, row in ipairs(rows) do
    local from = 1
    inner = inner or row[2]
    for i, word in ipairs(row) do
      local after = row[i + 1]
      -- Columns lined up with spaces have gaps of many widths.
      if not (after and (after.before == inner.before or i == 1 and after.gap == inner.gap)) then
        if i == from + 1 and row[from].kind == "low" and word.kind == "low" then
          face_pairs = face_pairs + row.times
        end
        groups = groups + row.times
        from = i + 1
      end
    end
  end
  return 2 * face_pairs > groups or (2 * face_pairs == groups and count == 2 * groups)
end

--- How many triples of words there are in which the one at `place` (1 or 3) is the others' total,
--- and whether that is the file's habit.
---@param rows craps.rolls.Row[]
---@param place integer
---@return integer
---@return boolean
local function count_triples(rows, place)
  local triples, all, is_even = 0, 0, true
  for _, row in ipairs(rows) do
    all = all + row.times * math.max(1, #row // 3)
    is_even = is_even and #row % 3 == 0
    for i = 0, #row % 3 == 0 and #row - 3 or -1, 3 do
      local a, b, total = row[i + 2], row[i + 4 - place], row[i + place]
      local adds_up = a.kind == "low"
        and b.kind == "low"
        and tonumber(total.text) == a.text + b.text
      local is_bare = row[i + 3].gap ~= "equals"
        and (#row == 3 or #row > 6 and row[i + 2].gap ~= "join")
      triples = triples + (adds_up and is_bare and row.times or 0)
    end
  end
  return triples, 2 * triples > all or 2 * triples == all and is_even and all == #rows
end

--- Stops if the first or last column, or the first of two lines, lists rows or totals. Three lines
--- of faces start with 1, 2 and 3 too often for that, and doubles are no numbering.
---@param sheet craps.rolls.Sheet
---@param n table<string, integer> its census
---@param warn? fun(line: integer, message: string)
local function refuse_numbering(sheet, n, warn)
  local order, first, last, across = sheet.order, {}, {}, {}
  local are_faces, are_doubles = n.low == n.words, n.low == n.words
  for i, row in ipairs(#order == #sheet.rows and order or {}) do
    local second = row[2] or row[1]
    local is_pair = second.gap == "join" and not second.before:find "[-:/] " and n.words == 0
    first[i] = (row[2] or sheet.has_bars) and not is_pair and tonumber(row[1].text) or -1
    last[i] = #row == 2 and not (is_pair or are_faces) and tonumber(second.text) or -1
    are_faces = are_faces and second.gap ~= "join" and #row % 2 == 0
    are_doubles = are_doubles and second.text == row[1].text
  end
  for i = 1, #order == 2 and #order[1] == #order[2] and #order[1] > 5 and #order[1] or 0 do
    across[i] = tonumber(order[1][i].text) or -1
  end
  local cause = "a column counts upward, as in a tally or numbered lines"
  if are_doubles or not (roll.is_index(first) or roll.is_index(last) or roll.is_index(across)) then
    return
  elseif not are_faces or #order ~= 3 then
    roll.refuse(order[1].line, cause .. roll.WAY_OUT .. ", or set {layout}")
  elseif warn then
    warn(order[1].line, "1, 2 and 3 are read as dice: if they number the lines, write 1. 2. 3.")
  end
end

---@class craps.rolls.Known what a header or the caller says of freehand text
---@field layout? craps.RollLayout
---@field is_whole? boolean a line cannot be half a roll
---@field is_column? boolean it holds nothing but rolls
---@field warn? fun(line: integer, message: string)

--- Which reader the words call for.
---@param sheet craps.rolls.Sheet
---@param known craps.rolls.Known
---@return "faces"|"mistyped_faces"|"triples"|"totals"|"letters"
return function(sheet, known)
  local rows, layout, line = sheet.rows, known.layout, sheet.rows[1].line
  -- A rising first number that is set off as no other in its line is, as in "1 - 6 8 7".
  local start = tonumber(rows[1][1].text) or math.huge
  local rises = start <= 1 or rows[2] and (tonumber(rows[2][1].text) or 0) > start
  for _, row in ipairs(rises and rows or {}) do
    local before = row[2] and row[2].before or ""
    local is_label = before:find "^[)%]] +$"
      or before:find "^ *[-:/] +$" and row[3] and row[3].gap ~= "equals"
    for i = 3, is_label and #row or 0 do
      is_label = is_label and row[i].before ~= before
    end
    if is_label then
      local cause = "%s could be the line's number or part of a roll: number lines 1. 2. 3."
      roll.refuse(row.line, cause, roll.show(row[1].text))
    end
  end
  settle_dashes(sheet)
  if layout ~= "totals" then
    local triples, is_habit = count_triples(rows, 3)
    if is_habit and (layout or triples >= ENOUGH_TRIPLES) then
      return "triples"
    elseif is_habit then
      local cause = "these numbers could be two faces and their total, or three totals"
      roll.refuse(line, cause .. SAY_WHICH)
    end
    triples, is_habit = count_triples(rows, 1)
    if is_habit and triples > 1 then
      roll.refuse(line, "these rows look like a total and its faces: add a header")
    elseif layout then
      return "faces"
    end
  end
  local n = take_census(rows)
  local in_runs = n.long > 0 and (2 * (n.faces + n.run) > n.words or n.digits > 2 * n.words)
  local totals = in_runs and n.either + n.mark + n.joined == 0 and "letters" or "totals"
  if layout then
    return totals
  elseif not known.is_column then
    refuse_numbering(sheet, n, known.warn)
  end
  local are_single = n.joined == 0 and n.low + n.either == n.words and n.words == #sheet.order
  local are_faces = n.low + n.either + n.faces == n.words
    and (n.either * n.low == 0 or n.faces + n.ones > 0)
  if n.either == n.words and n.either > 0 and n.joined == 0 then
    roll.refuse(line, "these numbers could be faces or totals" .. SAY_WHICH)
  elseif known.is_whole and are_single then
    return "totals"
  elseif are_faces then
    return "faces"
  end
  local are_mostly_faces = n.digits >= ENOUGH_DIGITS and n.low_digits >= MOSTLY * n.digits
    or n.faces > 0 and 2 * (n.faces + n.either) >= n.words and n.high == 0
    or n.joined == 0 and comes_in_pairs(rows, n.words)
  return are_mostly_faces and "mistyped_faces" or totals
end
