-- Decides what the numbers are where no header says. One slip of the pen must not change the
-- answer: "3 4", "2 9", "6 5" is faces with a mistake in it, though all six could be totals.
local problem = require "craps.rolls.problem"

local survey = {}

-- Only 15 totals in 36 are 6 or less. This share of 8 has a chance of 1%, and of 20, 0.01%.
local MOSTLY, ENOUGH_DIGITS = 0.85, 8

-- Fewer lines than this could add up by luck.
local ENOUGH_ROWS = 3

---@class craps.rolls.Census
---@field words integer how many were counted; there is also a count for each kind of word
---@field joined integer pairs such as 3-4, which are left out of the other counts
---@field ones integer
---@field long_runs integer runs that could not be a mistyped total or pair
---@field digits integer
---@field low_digits integer
---@field [craps.rolls.WordKind] integer

---@param split craps.rolls.Tokens
---@return craps.rolls.Census
local function take_census(split)
  local words, gaps = split.words, split.gaps
  local n = { words = 0, joined = 0, ones = 0, long_runs = 0, digits = 0, low_digits = 0 }
  n.low, n.high, n.either, n.faces, n.run, n.letter, n.marked, n.mark = 0, 0, 0, 0, 0, 0, 0, 0
  local distinct, uses = {}, {}
  for i = 1, #words do
    local word, before = words[i], gaps[i].kind
    if before == "join" then
      n.joined = n.joined + 1
    elseif before ~= "equals" and gaps[i + 1].kind ~= "join" then
      if not uses[word] then
        distinct[#distinct + 1] = word
      end
      uses[word] = (uses[word] or 0) + 1
    end
  end
  for _, word in ipairs(distinct) do
    local times, text = uses[word], word.text
    n.words, n[word.kind] = n.words + times, n[word.kind] + times
    n.ones = n.ones + (text == "1" and times or 0)
    if word.kind == "run" and not word.total or word.total == text and #text > 2 then
      n.long_runs = n.long_runs + times
    end
    n.digits = n.digits + times * #text
    if word.kind ~= "either" then
      n.low_digits = n.low_digits + times * select(2, text:gsub("[1-6]", ""))
    end
  end
  return n
end

--- Whether the words come in twos, set off by line breaks or a second separator, mostly of faces.
---@param split craps.rolls.Tokens
---@return boolean
local function comes_in_pairs(split)
  local words, gaps = split.words, split.gaps
  local groups, face_pairs, from, inner = 0, 0, 1, nil
  for i = 1, #words do
    local gap = gaps[i + 1]
    inner = inner or gap.kind ~= "line" and gap
    -- Columns lined up with spaces have gaps of many widths.
    local is_padding = inner and gap.kind == inner.kind and gaps[from].kind == "line"
    if gap ~= inner and not (is_padding and i == from) then
      if i == from + 1 and words[from].kind == "low" and words[i].kind == "low" then
        face_pairs = face_pairs + 1
      end
      groups, from = groups + 1, i + 1
    end
  end
  return 2 * face_pairs > groups or (2 * face_pairs == groups and #words == 2 * groups)
end

---@param a craps.rolls.Word
---@param b craps.rolls.Word
---@param total craps.rolls.Word
---@return boolean
local function adds_up(a, b, total)
  return a.kind == "low" and b.kind == "low" and tonumber(total.text) == a.text + b.text
end

--- How many lines there are, and how many are two faces with their total last, or first.
---@param split craps.rolls.Tokens
---@return integer rows
---@return integer total_last
---@return integer total_first
local function count_rows(split)
  local words, gaps = split.words, split.gaps
  local rows, total_last, total_first, from = 0, 0, 0, 1
  for i = 1, #words do
    if gaps[i + 1].kind == "line" then
      if i == from + 2 and gaps[i].kind ~= "equals" then
        total_last = total_last + (adds_up(words[from], words[i - 1], words[i]) and 1 or 0)
        total_first = total_first + (adds_up(words[i - 1], words[i], words[from]) and 1 or 0)
      end
      rows, from = rows + 1, i + 1
    end
  end
  return rows, total_last, total_first
end

---@param split craps.rolls.Tokens
---@param choice string
local function refuse_as_doubtful(split, choice)
  local advice = "add a header, or set layout to 'faces' or 'totals'"
  problem.raise(split.lines[1], "these numbers could be %s: %s", choice, advice)
end

--- Whether most lines are two faces and their total.
---@param split craps.rolls.Tokens
---@param layout craps.RollLayout?
---@return boolean
local function has_total_column(split, layout)
  local rows, total_last, total_first = count_rows(split)
  if 2 * total_last > rows or (2 * total_last == rows and #split.words == 3 * rows) then
    if not layout and total_last < ENOUGH_ROWS then
      refuse_as_doubtful(split, "two faces and their total, or three totals")
    end
    return true
  elseif 2 * total_first > rows and total_first > 1 then
    problem.raise(split.lines[1], "these rows look like a total and its faces: add a header")
  end
  return false
end

---@param n craps.rolls.Census
---@return "letters"|"totals"
local function form_of_totals(n)
  local runs = n.faces + n.run
  local in_runs = n.long_runs > 0 and (2 * runs > n.words or n.digits > 2 * n.words)
  return in_runs and n.either + n.mark + n.joined == 0 and "letters" or "totals"
end

--- Which reader the words call for.
---@param split craps.rolls.Tokens
---@param layout craps.RollLayout?
---@param roll_per_line? boolean whether a header shows that a line cannot be half a roll
---@return "faces"|"mistyped_faces"|"faces_and_total"|"totals"|"letters"
function survey.form(split, layout, roll_per_line)
  if layout ~= "totals" and has_total_column(split, layout) then
    return "faces_and_total"
  elseif layout == "faces" then
    return "faces"
  end
  local n = take_census(split)
  if layout == "totals" then
    return form_of_totals(n)
  elseif n.either == n.words and n.either > 0 and n.joined == 0 then
    refuse_as_doubtful(split, "faces or totals")
  elseif roll_per_line and n.low + n.either == #split.words and n.words == count_rows(split) then
    return "totals"
  end
  local all_faces = n.low + n.either + n.faces == n.words
  if all_faces and (n.either == 0 or n.low == 0 or n.faces + n.ones > 0) then
    return "faces"
  elseif
    n.digits >= ENOUGH_DIGITS and n.low_digits >= MOSTLY * n.digits
    or n.faces > 0 and 2 * (n.faces + n.either) >= n.words and n.high == 0
    or n.joined == 0 and comes_in_pairs(split)
  then
    return "mistyped_faces"
  end
  return form_of_totals(n)
end

return survey
