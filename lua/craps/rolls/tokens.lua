-- Cuts freehand text into words, and the gaps between them.
local check = require "craps.base.check"
local lines = require "craps.rolls.lines"
local memo = require "craps.rolls.memo"
local problem = require "craps.rolls.problem"
local roll = require "craps.rolls.roll"
local words = require "craps.rolls.words"

local tokens = {}

---@alias craps.rolls.GapKind
---| "line" # a line break, or either end of the text
---| "space"
---| "cell" # a comma, a tab, a bracket and the like
---| "dash" # - or /: joins two faces, or separates a longer chain
---| "join" # + & or a colon: joins two faces
---| "equals" # comes before the total of two faces

---@class craps.rolls.Gap
---@field kind craps.rolls.GapKind
---@field breaks integer how many line breaks it holds
---@field sign? string
---@field has_empty_cell? boolean

--- Parallel lists, since a table for each token would be most of the cost of reading.
---@class craps.rolls.Tokens
---@field words craps.rolls.Word[]
---@field gaps craps.rolls.Gap[] the gap before each word, and one after the last
---@field lines integer[]

local SIGNS = { ["-"] = "dash", ["/"] = "dash", ["+"] = "join", ["&"] = "join", [":"] = "join" }
SIGNS["="] = "equals"

local NOT_SEPARATOR = "[^%s,;|()[%]{}\"']"
local IS_LABEL = { shooter = true, roll = true, throw = true, hand = true, game = true }

--- The meaning of a gap, or nil if it has none.
---@param text string
---@return craps.rolls.Gap?
local function classify_gap(text)
  local before, sign, after = text:match "^( *)(%p)( *)$"
  -- A dash that touches only the number after it is a minus.
  if SIGNS[sign] and not (sign == "-" and before ~= "" and after == "") then
    return { kind = SIGNS[sign], breaks = 0, sign = sign }
  elseif not text:find(NOT_SEPARATOR) then
    local _, breaks = text:gsub("\n", "")
    local kind = breaks > 0 and "line" or text:find "[^ ]" and "cell" or "space"
    return { kind = kind, breaks = breaks, has_empty_cell = text:find "[,;] *[,;]" ~= nil }
  end
end

---@param line integer where the gap starts
---@param gap string
---@param word string the word after it
local function refuse_gap(line, gap, word)
  local start = gap:find(NOT_SEPARATOR)
  local _, breaks = gap:sub(1, start):gsub("\n", "")
  local culprit = (gap .. word):match("^[^%s,;|]+", start)
  problem.raise(line + breaks, "%s is not a roll", roll.show(culprit))
end

---@param comment string
---@return string?
local function drop_comment(comment)
  return not lines.is_formula_error(comment) and "" or nil
end

--- Removes comments, rules, bullets, labels, numbering and full stops, but no line break.
---@param text string starts and ends with a line break
---@return string
local function strip_decoration(text)
  local bare = text:gsub("#[^\n]*", drop_comment):gsub("//[^\n]*", "")
  bare = bare:gsub("\n *[=_*`-][=_*`-][=_*`-]+", "\n"):gsub("\n *[*-] ", "\n")
  bare = bare:gsub("\n *(%a+) *%d+ *:", function(label)
    return IS_LABEL[label:lower()] and "\n" or nil
  end)
  if bare:find "^%s*1[.):][ \t]" then
    bare = bare:gsub("\n *%d+[.):][ \t]", "\n")
  end
  return (bare:gsub("(%d)%.\n", "%1\n"))
end

--- Gives one spelling to "3.0", "(3, 4)", "8 (hard)", "hard-8" and "7 out".
---@param text string
---@return string
local function respell(text)
  local plain = words.plain_numbers(text)
  if plain:find "[([{]" then
    plain = plain:gsub("[([{] *(%d+)[ ,;]+(%d+) *[)%]}]", ",%1+%2,"):gsub("(%d) ?%((%a+)%)", "%1%2")
  end
  if plain:find "%a" then
    plain = plain:gsub("7[ -]?[Oo][Uu][Tt]%f[%W]", "7"):gsub("([DdYy])%-(%d)", "%1%2")
  end
  return plain
end

---@param text string
---@param first integer the number of its first line
---@return craps.rolls.Tokens
function tokens.split(text, first)
  local word_of, gap_of = memo(words.classify), memo(classify_gap)
  local found, gaps, numbers = {}, {}, {}
  local count, line = 0, first - 1
  local plain = respell(strip_decoration("\n" .. text .. "\n"))
  for between, written in plain:gmatch "([^%w.]*)([%w.]*)" do
    local gap = gap_of[between] or refuse_gap(line, between, written)
    ---@cast gap craps.rolls.Gap
    count, line = count + 1, line + gap.breaks
    gaps[count] = gap
    if written ~= "" then
      found[count], numbers[count] = word_of[written], line
      if not found[count] then
        local hint = written:find "%a%a" and " (start a note with #)" or ""
        problem.raise(line, "%s is not a roll%s", roll.show(written), hint)
      end
    end
  end
  return { words = found, gaps = gaps, lines = numbers }
end

--- Words `from` to `to`, with the signs between them, as a message quotes them.
---@param split craps.rolls.Tokens
---@param from integer
---@param to integer
---@return string
function tokens.show(split, from, to)
  local parts = { split.words[from].text }
  for i = from + 1, to do
    parts[#parts + 1] = (split.gaps[i].sign or " ") .. split.words[i].text
  end
  return check.show(table.concat(parts))
end

return tokens
