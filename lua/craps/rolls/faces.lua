-- Reads words as faces, two to a roll. A lost die would shift every roll after it, so the two
-- must plainly belong together.
local problem = require "craps.rolls.problem"
local roll = require "craps.rolls.roll"
local tokens = require "craps.rolls.tokens"

local faces = {}

---@param split craps.rolls.Tokens
---@param i integer
local function refuse_odd_face(split, i)
  local cause = "an odd number of faces: %s has a die with no partner"
  problem.raise(split.lines[i], cause, tokens.show(split, i, i))
end

--- Reads the roll in words `i` and `i + 1`, and the "= 7" that may follow.
---@param split craps.rolls.Tokens
---@param i integer
---@param hint? string added to the message for an impossible face
---@return craps.Throw
---@return integer next the index of the first word not read
function faces.read_pair(split, i, hint)
  local words, lines, after = split.words, split.lines, split.gaps[i + 2].kind
  local a = roll.face(lines[i], words[i].text, hint)
  local throw = roll.of_faces(a, roll.face(lines[i + 1], words[i + 1].text, hint))
  if after == "join" then
    problem.raise(lines[i], "a roll has two dice, not three: %s", tokens.show(split, i, i + 2))
  elseif after ~= "equals" then
    return throw, i + 2
  end
  local total = words[i + 2]
  roll.confirm(lines[i], throw, roll.total(lines[i], total.total or total.text), total.hard)
  return throw, i + 3
end

--- Adds the rolls in a word such as "34" or "336243" to `list`.
---@param list craps.Throw[]
---@param split craps.rolls.Tokens
---@param i integer
---@param hint? string
local function read_run(list, split, i, hint)
  local text, line = split.words[i].text, split.lines[i]
  if split.words[i].kind == "run" then
    roll.face(line, text:match "[^1-6]", hint)
  elseif #text % 2 == 1 then
    refuse_odd_face(split, i)
  end
  for at = 1, #text, 2 do
    local a, b = text:byte(at, at + 1)
    list[#list + 1] = roll.of_faces(a - 48, b - 48)
  end
end

local IS_RUN = { either = true, faces = true, run = true }

--- Whether the word after `i` is the other die of its roll.
---@param split craps.rolls.Tokens
---@param i integer
---@param die_per_line boolean
---@return boolean
local function has_partner(split, i, die_per_line)
  local partner, between = split.words[i + 1], split.gaps[i + 1].kind
  if not partner or between == "equals" then
    return false
  elseif between == "line" then
    return die_per_line
  elseif split.gaps[i + 1].has_empty_cell then
    return false
  end
  return between == "join" or split.gaps[i + 2].kind ~= "join"
end

---@param split craps.rolls.Tokens
---@return boolean
local function is_die_per_line(split)
  for i, word in ipairs(split.words) do
    if split.gaps[i].kind ~= "line" or IS_RUN[word.kind] then
      return false
    end
  end
  return true
end

---@param split craps.rolls.Tokens
---@param hint? string added to the message for an impossible face
---@return craps.Throw[]
function faces.read(split, hint)
  local words, gaps, lines = split.words, split.gaps, split.lines
  local die_per_line = is_die_per_line(split)
  local list, i, line_style = {}, 1, nil
  while words[i] do
    local start, style = i, gaps[i + 1].kind ---@type integer, string
    if gaps[i].kind == "line" then
      line_style = nil
    elseif gaps[i].kind == "equals" or gaps[i].kind == "join" then
      problem.raise(lines[i], "%s is not a roll", tokens.show(split, i - 1, i))
    end
    if IS_RUN[words[i].kind] and style ~= "join" then
      read_run(list, split, i, hint)
      i, style = i + 1, "run"
    elseif has_partner(split, i, die_per_line) then
      list[#list + 1], i = faces.read_pair(split, i, hint)
    else
      roll.face(lines[i], words[i].text, hint)
      refuse_odd_face(split, i)
    end
    -- "3 4, 2, 6 5, 1" has an even number of faces, and has lost two.
    if style ~= "join" then
      if line_style and style ~= line_style then
        local cause = "%s is not paired like the faces before it: is a die missing?"
        problem.raise(lines[start], cause, tokens.show(split, start, i - 1))
      end
      line_style = style
    end
  end
  return list
end

return faces
