-- Reads rolls that are not in named columns: faces or totals, with any usual separator.
local dashes = require "craps.rolls.dashes"
local faces = require "craps.rolls.faces"
local survey = require "craps.rolls.survey"
local tokens = require "craps.rolls.tokens"
local totals = require "craps.rolls.totals"

local freehand = {}

local EQUALS = { kind = "equals", breaks = 0, sign = "=" }

local READERS = { faces = faces.read, totals = totals.read, letters = totals.read_letters }

---@param split craps.rolls.Tokens
---@return craps.Throw[]
function READERS.mistyped_faces(split)
  return faces.read(split, " (if these are totals, set layout to 'totals')")
end

--- Reads "3,4,7" as "3,4=7".
---@param split craps.rolls.Tokens
---@return craps.Throw[]
function READERS.faces_and_total(split)
  local gaps = split.gaps
  for i = 3, #split.words do
    if gaps[i - 2].kind == "line" and split.lines[i - 2] == split.lines[i] then
      gaps[i] = EQUALS
    end
  end
  return faces.read(split)
end

---@param text string
---@param first integer the number of its first line
---@param layout craps.RollLayout?
---@param roll_per_line? boolean whether a header shows that a line cannot be half a roll
---@return craps.Throw[]
function freehand.read(text, first, layout, roll_per_line)
  local split = tokens.split(text, first)
  if #split.words == 0 then
    return {}
  end
  dashes.settle(split)
  return READERS[survey.form(split, layout, roll_per_line)](split)
end

return freehand
