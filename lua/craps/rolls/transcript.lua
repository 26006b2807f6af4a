-- Reads what the classic game prints: "player rolled 3 + 4 = 7", and its remarks in between.
local check = require "craps.base.check"
local roll = require "craps.rolls.roll"
local text = require "craps.rolls.text"

local transcript = {}

--- The classic program's words.
transcript.PROMPT = "Please enter an unsigned integer: "
transcript.ROLL, transcript.POINT = "player rolled %s + %s = %s", "point is %s"
transcript.ENDINGS = { win = "player wins", lose = "player loses", push = "player pushes" }

-- The seed follows the prompt on a terminal. Through a pipe, the first roll does.
local PROMPT = "^please enter an unsigned integer:?%s*%d*%s*()"
local ROLL = "player rolled (%-?%d+) ?%+ ?(%-?%d+) ?= ?(%-?%d+)$"
local STATUS = {}
for status, ending in pairs(transcript.ENDINGS) do
  STATUS[ending] = status
end

--- What a line says, in any case and with any end punctuation; nil if it is not in this wording.
--- Its numbers stay as they were written.
---@param line string
---@return "roll"|"point"|"prompt"|craps.GameStatus|nil
---@return string? number the point, or the first die
---@return string? b
---@return string? sum
function transcript.statement(line)
  local plain = line:match("^[^#]*"):gsub("\27%[[%d;]*m", ""):lower():gsub("%s+", " ")
  local said, start = plain:match "^ ?(.*[0-9a-z])" or "", 1
  while said:find(PROMPT, start) do -- a person who slips is prompted again
    start = said:match(PROMPT, start)
  end
  said = said:sub(start)
  -- A prompt in other words may come before a roll.
  local a, b, sum = said:match("^" .. ROLL)
  if not a then
    a, b, sum = said:match("^[^%d]*[:?>] ?%d* ?" .. ROLL)
  end
  local point = said:match "^point is (%-?%d+)$"
  local kind = a and "roll" or point and "point" or STATUS[said]
  return kind or start > 1 and said == "" and "prompt" or nil, a or point, b, sum
end

--- Whether a line could come only from a transcript.
---@param line string
---@return boolean
function transcript.owns(line)
  return transcript.statement(line) ~= nil or line:lower():find "^%s*player rolled%s+%d" ~= nil
end

---@param body string
---@param first integer the number of its first line
---@return craps.Throw[]
function transcript.read(body, first)
  local list = {}
  local statements = text.memo(function(line)
    return { transcript.statement(line) }
  end)
  for number, line in text.lines(body, first) do
    local kind, a, b, sum = table.unpack(statements[line], 1, 4)
    if kind == "roll" then
      local faces = roll.of_faces(number, a, b)
      list[#list + 1] = roll.confirm(number, faces, roll.of_total(number, sum))
    elseif not kind and not text.is_blank(line) then
      local expected = "expected a line such as 'player rolled 3 + 4 = 7', not %s"
      roll.refuse(number, expected, check.show(line))
    end
  end
  return list
end

return transcript
