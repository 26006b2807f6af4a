-- Finds where the rolls begin, past any titles, comments and header.
local check = require "craps.base.check"
local header = require "craps.rolls.header"
local lines = require "craps.rolls.lines"
local problem = require "craps.rolls.problem"
local titles = require "craps.rolls.titles"
local transcript = require "craps.rolls.transcript"

local preamble = {}

-- Bounds on the search, which costs much more for each line than reading does.
local MAX_LINES, MAX_LINE_LENGTH = 100, 16384

---@class craps.rolls.Body
---@field text string
---@field line integer the number of its first line
---@field header? craps.rolls.Header
---@field is_transcript? boolean

---@class craps.rolls.Line
---@field number integer
---@field text string
---@field start integer
---@field header? craps.rolls.Header
---@field is_transcript? boolean

--- What a line is, or nil if it says nothing.
---@param number integer
---@param text string
---@param start integer
---@return craps.rolls.Line?
local function examine(number, text, start)
  local is_blank = lines.is_blank(text)
  -- "#,die1,die2" is no comment, but a header whose first column is the row's number.
  local may_be_header = #text <= MAX_LINE_LENGTH
    and (not is_blank or text:find '^[| "]*#"? ?[,;|\t]')
  local line = { number = number, text = text, start = start }
  line.header = may_be_header and header.read(text) or nil
  line.is_transcript = not is_blank and not line.header and transcript.owns(text)
  return (line.header or not is_blank) and line or nil
end

--- Whether no header can follow this line, since it is not a title.
---@param line craps.rolls.Line
---@param heading craps.rolls.Header? the header so far
---@return boolean
local function ends_search(line, heading)
  if line.header then
    return #line.header.die >= 2
  elseif heading and (heading.is_firm or header.count_filled(heading, line.text) > 0) then
    return true
  end
  return line.is_transcript
    or #line.text > MAX_LINE_LENGTH
    or not titles.fits_above_header(line.text)
end

--- The lines up to the first that must be rolls, and the index of the header among them.
--- A title such as "Dice rolls" can pass for a header, so a later one takes its place.
---@param text string
---@return craps.rolls.Line[] top
---@return integer? index
local function scan(text)
  local top, index, heading = {}, nil, nil
  for number, content, start in lines.each(text, 1) do
    local line = examine(number, content, start)
    if line then
      top[#top + 1] = line
      if line.header then
        index, heading = #top, line.header
      end
      if #top == MAX_LINES or ends_search(line, heading) then
        break
      end
    end
  end
  return top, index
end

---@param line craps.rolls.Line
local function refuse_title(line)
  local cause = "%s could be a title or rolls: start it with # if it is a title"
  problem.raise(line.number, cause, check.show(line.text))
end

---@param text string
---@param top craps.rolls.Line[]
---@param heading integer
---@return craps.rolls.Body
local function below_header(text, top, heading)
  local line = top[heading]
  local found = line.header --[[@as craps.rolls.Header]]
  for i = 1, heading - 1 do
    if header.count_filled(found, top[i].text) >= math.min(2, #found.rolls) then
      refuse_title(top[i])
    end
  end
  return { text = text:sub(line.start + #line.text + 1), line = line.number + 1, header = found }
end

---@param line craps.rolls.Line
local function refuse_header(line)
  local cause = "no column in %s is named die1 and die2, dice, total or roll"
  problem.raise(line.number, cause, check.show(line.text))
end

--- The body of a file with no header. Words in cells, or one word over one number, are no title:
--- they name columns that may hold anything.
---@param text string
---@param top craps.rolls.Line[]
---@return craps.rolls.Body
local function below_titles(text, top)
  for i, line in ipairs(top) do
    if i == #top or not titles.fits_alone(line.text) then
      if not line.text:find "%d" and line.text:find "%a%a[^,;|\t]?[,;|\t]" then
        refuse_header(line)
      elseif i > 1 and not top[i - 1].text:find "%a %a" and line.text:find "^%D*%d%d?%D*$" then
        refuse_header(top[i - 1])
      end
      return { text = text:sub(line.start), line = line.number }
    end
  end
  return { text = "", line = 1 }
end

---@param text string
---@return craps.rolls.Body
function preamble.skip(text)
  local top, heading = scan(text)
  local last = top[#top]
  if last and last.is_transcript and not (heading and top[heading].header.is_firm) then
    for i = 1, #top - 1 do
      if top[i].text:find "%d%s*[+=]%s*%d" then
        refuse_title(top[i])
      end
    end
    return { text = text:sub(last.start), line = last.number, is_transcript = true }
  elseif heading then
    return below_header(text, top, heading)
  end
  return below_titles(text, top)
end

return preamble
