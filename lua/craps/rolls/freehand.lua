-- Reads rolls that are not in named columns: faces or totals, with any usual separator.
local check = require "craps.base.check"
local join_marks = require "craps.rolls.marks"
local roll = require "craps.rolls.roll"
local survey = require "craps.rolls.survey"
local words = require "craps.rolls.words"

local gap = words.gap

local IS_RUN = { either = true, faces = true, run = true }
local IF_TOTALS = " (if these are totals, set {layout} to 'totals')"

---@param row craps.rolls.Row
---@param i integer where a roll should start
local function refuse_stray_sign(row, i)
  if row[i].gap == "equals" or row[i].gap == "join" then
    roll.refuse(row.line, "%s is not a roll", words.show(row, i - 1, i))
  end
end

---@param line integer
---@param word craps.rolls.Word
local function refuse_odd_face(line, word)
  roll.refuse(line, "an odd number of faces: %s has a die with no partner", check.show(word.text))
end

--- Reads the faces in words `i` and `i + 1`, and the total that may follow.
---@param row craps.rolls.Row
---@param i integer
---@param hint? string for an impossible face
---@param has_total? boolean even with no "="
---@return craps.Throw
---@return integer next the first word not read
local function read_pair(row, i, hint, has_total)
  local throw, total = roll.of_faces(row.line, row[i].text, row[i + 1].text, hint), row[i + 2]
  if total and (has_total or total.gap == "equals") then
    local written = roll.of_total(row.line, total.total or total.text, total.hard)
    return roll.confirm(row.line, throw, written), i + 3
  elseif total and total.gap == "join" then
    roll.refuse(row.line, "a roll has two dice, not three: %s", words.show(row, i, i + 2))
  end
  return throw, i + 2
end

---@type table<string, fun(row: craps.rolls.Row, list: craps.Throw[], form: string, hint: string?)>
local READERS = {} -- each adds a row's rolls to the list

-- A lost die would shift every roll after it, so two faces must plainly belong together.
function READERS.faces(row, list, form, hint)
  local i, line, row_style = 1, row.line, nil
  while row[i] do
    local start, word, style = i, row[i], gap(row, i + 1)
    refuse_stray_sign(row, i)
    if IS_RUN[word.kind] and style ~= "join" then
      roll.face(line, word.text:match "[^1-6]" or "1", hint)
      if #word.text % 2 == 1 then
        refuse_odd_face(line, word)
      end
      for a, b in word.text:gmatch "(.)(.)" do
        list[#list + 1] = roll.of_faces(line, a, b)
      end
      i, style = i + 1, "run"
    elseif
      style == "join"
      or style
        and style ~= "equals"
        and gap(row, i + 2) ~= "join"
        and not row[i + 1].before:find "[,;] *[,;]"
    then
      list[#list + 1], i = read_pair(row, i, hint, form == "triples")
    else
      roll.face(line, word.text, hint)
      refuse_odd_face(line, word)
    end
    -- "3 4, 2, 6 5, 1" has an even number of faces, and has lost two.
    if style ~= "join" and style ~= (row_style or style) then
      local cause = "%s is not paired like the faces before it: is a die missing?"
      roll.refuse(line, cause, words.show(row, start, i - 1))
    end
    row_style = style ~= "join" and style or row_style
  end
end

function READERS.totals(row, list)
  local i = 1
  while row[i] do
    local word, after = row[i], i + 1
    refuse_stray_sign(row, i)
    if gap(row, i + 1) == "join" then
      list[#list + 1], after = read_pair(row, i)
      -- Beside its own sum, as in "3-4 7", a pair may be one roll written twice.
      local sum = tostring(list[#list].sum)
      local repeats = i > 1 and row[i - 1].total == sum and gap(row, i - 1) ~= "join"
        or row[after] and row[after].total == sum and gap(row, after + 1) ~= "join"
      if repeats and after == i + 2 then
        local cause = "%s beside %s could be one roll or two: join them with =, or start a new line"
        roll.refuse(row.line, cause, words.show(row, i, i + 1), sum)
      end
    elseif word.total or word.kind == "run" then
      list[#list + 1] = roll.of_total(row.line, word.total or word.text, word.hard)
    end
    i = after
  end
end

function READERS.letters(row, list)
  for i, word in ipairs(row) do
    refuse_stray_sign(row, i)
    for character in word.text:upper():gmatch "." do
      local total = words.LETTERS[character]
      if total == nil and not character:find "[2-9]" then
        local cause = "%s is not a run of totals: each is 2 to 9, T, E or B, not %s"
        roll.refuse(row.line, cause, roll.show(word.text), check.show(character))
      elseif total ~= false then
        list[#list + 1] = roll.of_total(row.line, total or character)
      end
    end
  end
end

---@param body string
---@param first integer the number of its first line
---@param known craps.rolls.Known
---@return craps.Throw[]
return function(body, first, known)
  local sheet = words.split(body, first)
  local form = sheet.rows[1] and survey(sheet, known)
  local read, hint = READERS[form] or READERS.faces, form == "mistyped_faces" and IF_TOTALS or nil
  local list, order, are_single_dice = {}, sheet.order, read == READERS.faces
  for _, row in ipairs(sheet.rows) do
    are_single_dice = are_single_dice and not (row[2] or IS_RUN[row[1].kind])
  end
  if form == "totals" then
    join_marks(sheet)
  end
  for i = 1, #order, are_single_dice and 2 or 1 do
    if are_single_dice then
      roll.face(order[i].line, order[i][1].text, hint)
      local second = order[i + 1] or refuse_odd_face(sheet.last, order[i][1])
      list[#list + 1] = roll.of_faces(second.line, order[i][1].text, second[1].text, hint)
    else
      read(order[i], list, form, hint)
    end
  end
  return list
end
