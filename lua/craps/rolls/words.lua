-- Cuts freehand text into rows of words, and says what each word can mean by itself.
local check = require "craps.base.check"
local roll = require "craps.rolls.roll"
local text = require "craps.rolls.text"

local words = {}

---@alias craps.rolls.WordKind
---| "low" # 1 to 6: a face or a total
---| "high" # 7 to 10: a total
---| "either" # 11 or 12: a total or two faces
---| "faces" # any other run of the digits 1 to 6
---| "run" # any other run of digits and the letters of the one-letter form
---| "letter" # one of those letters alone
---| "marked" # a total with its mark, such as 8h
---| "mark" # "hard" or "easy" alone

--- A word with what comes before it. Equal ones are one table.
---@class craps.rolls.Word
---@field kind craps.rolls.WordKind
---@field text string as written, but 03 is 3
---@field total? string the number in it, where that could be a total
---@field hard? boolean what its mark says
---@field before string the text since the last word
---@field gap "space"|"cell"|"join"|"equals" what that text means
---@field is_dashed boolean it is joined by - or /, which may also part a chain of totals

--- The words of a line. Equal lines are one row, so a long file costs little more than its lines.
---@class craps.rolls.Row
---@field [integer] craps.rolls.Word
---@field line integer where it first stands
---@field times integer

local IS_HARD = { h = true, hard = true, hardway = true, e = false, easy = false, soft = false }
local SIGNS = { ["-"] = "join", ["/"] = "join", ["+"] = "join", ["&"] = "join", [":"] = "join" }
SIGNS["="] = "equals"
local CHART_BYTES = 1000 -- hold the first bars of any chart
local NOT_SEPARATOR = "[^%s,;|()[%]{}\"']"
local IS_LABEL, LINE_BREAK = text.word_set "shooter roll throw hand game", ("\n"):byte()

--- Totals in the one-letter form. O (off the table) and M are throws that did not count.
---@type table<string, string|false>
words.LETTERS = { T = "10", E = "11", B = "12", O = false, M = false }

---@param written string
---@return table? word
local function classify(written)
  local lower = written:lower()
  local prefix, total, suffix = lower:match "^(%a*)(%d%d?)(%a*)$"
  local hard = IS_HARD[prefix == "" and suffix or suffix == "" and prefix]
  if not written:find "%D" then
    local digits = written:match "^0(%d)$" or written
    local kind = digits:find "^[1-6]$" and "low"
      or (#digits == 1 or digits == "10") and "high"
      or digits:find "^1[12]$" and "either"
      or digits:find "[^1-6]" and "run"
      or "faces"
    return { kind = kind, text = digits, total = digits }
  elseif words.LETTERS[written] ~= nil then
    return { kind = "letter", text = written, total = words.LETTERS[written] or nil }
  elseif IS_HARD[lower] ~= nil then
    return { kind = "mark", text = written, hard = IS_HARD[lower] }
  elseif hard ~= nil then
    return { kind = "marked", text = written, total = total, hard = hard }
  end
  -- A run needs a digit, or BOB would be two twelves.
  return lower:find "%d" and not lower:find "[^%dtebom]" and { kind = "run", text = written } or nil
end

--- What stands before word `i`; nil at either end of the row.
---@param row craps.rolls.Row
---@param i integer
---@return string?
function words.gap(row, i)
  return i > 1 and row[i] and row[i].gap or nil
end

---@param line integer
---@param piece string
local function refuse_piece(line, piece)
  local culprit = piece:match("^[^%s,;|]+", piece:find(NOT_SEPARATOR))
  local hint = culprit:find "^%a%a" and " (start a note with #)" or ""
  roll.refuse(line, "%s is not a roll%s", roll.show(culprit), hint)
end

---@param piece string a word and the text before it
---@return craps.rolls.Word|false
local function read_piece(piece)
  local before, written = piece:match "^([^%w.]*)(.*)"
  local word = classify(written)
  -- A dash that touches only the number after it is a minus.
  local gap = not before:find " %-$" and SIGNS[before:match "^ *(%p) *$"]
    or not before:find(NOT_SEPARATOR) and (before:find "[^ ]" and "cell" or "space")
  if not (word and gap) then
    return false
  end
  word.before, word.gap = before, gap
  word.is_dashed = gap == "join" and before:find "[-/]" ~= nil
  return word
end

--- Removes comments, rules, bullets, labels, numbering and full stops, but no line break. Gives one
--- spelling to "3.0", "(3, 4)", "8 (hard)", "hard-8" and "7 out".
---@param body string
---@param first integer
---@return string
local function respell(body, first)
  local bare, previous = "\n" .. body .. "\n", 0
  --- Each pass takes a second for 64 MiB, so it is made only if the text has its `sign`.
  local function replace(sign, pattern, replacement)
    bare = bare:find(sign, 1, true) and bare:gsub(pattern, replacement) or bare
  end
  replace("#", '("?)(#[^\n]*)', function(quote, comment)
    return text.is_blank(quote .. comment) and ""
  end)
  replace("//", "//[^\n]*", "")
  bare = bare:gsub("\n *[=_*`-][=_*`-][=_*`-]+", "\n"):gsub("\n *[*-] ", "\n")
  replace(":", "\n *(%a+) *%d+ *:", function(label)
    return IS_LABEL[label:lower()] and "\n"
  end)
  -- In a list, a number with nothing after it is a roll, unless it is the list's next number.
  if bare:find "^%s*1[.):][ \t]+%S" then
    bare = bare:gsub("()\n *(%d+)[.):]%f[%s][ \t]*()", function(start, number, after)
      if bare:byte(after) ~= LINE_BREAK then
        previous = number
        return "\n"
      elseif tonumber(number) == previous + 1 then
        roll.refuse(first + select(2, bare:sub(1, start):gsub("\n", "")) - 1, roll.NO_ROLL)
      end
    end)
  end
  replace(".", '(%d)%.[ \t,;"]*\n', "%1\n")
  bare = text.plain_numbers(bare)
  if bare:match "^[^%a([{]*()" <= #bare then
    bare = bare:gsub("[([{] *(%d+)[ ,;]+(%d+) *[)%]}]", ",%1+%2,"):gsub("(%d) ?%((%a+)%)", "%1%2")
    bare = bare:gsub("7[ -]?[Oo][Uu][Tt]%f[%W]", "7")
    replace("-", "([DdYy])%-(%d)", "%1%2")
  end
  return bare
end

--- Words `from` to `to` of a row, as a message quotes them.
---@param row craps.rolls.Row
---@param from integer
---@param to integer
---@return string
function words.show(row, from, to)
  local parts = { row[from].text }
  for i = from + 1, to do
    parts[#parts + 1] = (row[i].before:match "[-/+&:=]" or " ") .. row[i].text
  end
  return check.show(table.concat(parts))
end

---@class craps.rolls.Sheet
---@field rows craps.rolls.Row[] each only once
---@field order craps.rolls.Row[] one for each line that has words
---@field words table<string, craps.rolls.Word> each only once
---@field last integer the number of the last of those lines
---@field has_bars boolean a number is followed by || or ##, as in a chart

---@param body string
---@param first integer the number of its first line
---@return craps.rolls.Sheet
function words.split(body, first)
  local sheet = { rows = {}, order = {}, words = text.memo(read_piece), last = first }
  sheet.has_bars = body:sub(1, CHART_BYTES):find "%d[ :|]*([|#])%1" ~= nil
  local seen, order = {}, sheet.order
  for number, line in text.lines(respell(body, first), first - 1) do
    local row = seen[line]
    if not row then
      row = { line = number, times = 0 }
      local last = line:match "^.*[%w.]()" or 1
      for piece in line:sub(1, last - 1):gmatch "[^%w.]*[%w.]+" do
        local word = sheet.words[piece]
        if not word or not row[1] and word.before:find(NOT_SEPARATOR) then
          refuse_piece(number, row[1] and piece:match "^ *[-/+&:=] *(%a.*)" or piece)
        end
        row[#row + 1] = word
      end
      if line:find(NOT_SEPARATOR, last) then
        refuse_piece(number, line:sub(last))
      end
      seen[line] = row
      sheet.rows[#sheet.rows + 1] = row[1] and row
    end
    if row[1] then
      row.times = row.times + 1
      order[#order + 1] = row
      sheet.last = number
    end
  end
  return sheet
end

return words
