-- Reads what the classic game prints: "player rolled 3 + 4 = 7", and its remarks in between.
local check = require "craps.base.check"
local lines = require "craps.rolls.lines"
local problem = require "craps.rolls.problem"
local roll = require "craps.rolls.roll"

local transcript = {}

-- The seed follows the prompt on a terminal. Through a pipe, the first roll does.
local PROMPT = "^please enter an unsigned integer:%s*%d*%s*()"
local ROLL = "^player rolled%s+(%d+)%s*%+%s*(%d+)%s*=%s*(%d+)$"
local OUTCOME = { ["player wins"] = true, ["player loses"] = true, ["player pushes"] = true }

--- A line in lower case, without the prompt, a comment or outer spaces.
---@param line string
---@return string
local function statement(line)
  local text = lines.trim(line:match "^[^#]*"):lower()
  local start = 1
  while text:find(PROMPT, start) do -- a person who slips is prompted again
    start = text:match(PROMPT, start)
  end
  return text:sub(start)
end

---@param text string
---@return boolean
local function is_remark(text)
  return text == "" or OUTCOME[text] or text:find "^point is %d+$" ~= nil
end

--- Whether a line could come only from a transcript.
---@param line string
---@return boolean
function transcript.owns(line)
  local text = statement(line)
  return is_remark(text) and not line:find "^%s*#" or text:find "^player rolled%s+%d" ~= nil
end

---@param text string
---@param first integer the number of its first line
---@return craps.Throw[]
function transcript.read(text, first)
  local list = {}
  for number, line in lines.each(text, first) do
    local said = statement(line)
    local a, b, sum = said:match(ROLL)
    if a then
      list[#list + 1] = roll.of_faces(roll.face(number, a), roll.face(number, b))
      roll.confirm(number, list[#list], roll.total(number, sum))
    elseif not is_remark(said) and not lines.is_blank(line) then
      local expected = "expected a line such as 'player rolled 3 + 4 = 7', not %s"
      problem.raise(number, expected, check.show(line))
    end
  end
  return list
end

return transcript
