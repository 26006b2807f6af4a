-- Finds the total that each lone "hard" or "easy" belongs to: "hard 8" and "8 hard" are both usual.
local problem = require "craps.rolls.problem"
local roll = require "craps.rolls.roll"
local tokens = require "craps.rolls.tokens"

local marks = {}

local EASY = { kind = "mark", text = "E", hard = false }
local IS_NUMBER = { low = true, high = true, either = true }

--- The number one `step` (-1 or 1) from word `i`, if only spaces lie between.
---@param split craps.rolls.Tokens
---@param i integer
---@param step integer
---@return integer?
local function neighbour(split, i, step)
  local word = split.words[i + step]
  local near, far = split.gaps[i + (step + 1) // 2], split.gaps[i + (3 * step + 1) // 2]
  if word and IS_NUMBER[word.kind] and near.kind == "space" and far.kind ~= "join" then
    return math.tointeger(tonumber(word.text))
  end
end

--- A lone E is eleven in the one-letter form, and easy where there is a hard. Rewrites the latter.
---@param split craps.rolls.Tokens
local function settle_letter_e(split)
  local has_hard, has_letters, beside_even = false, false, {}
  for i, word in ipairs(split.words) do
    has_hard = has_hard or word.hard == true
    if word.text == "E" then
      local left, right = neighbour(split, i, -1), neighbour(split, i, 1)
      if left and roll.can_be(left, false) or right and roll.can_be(right, false) then
        beside_even[#beside_even + 1] = i
      end
    elseif word.kind == "letter" then
      has_letters = true
    end
  end
  if beside_even[1] and has_hard == has_letters then
    problem.raise(split.lines[beside_even[1]], "'E' could be eleven or easy: write 11, or as in 8e")
  end
  for _, i in ipairs(has_hard and beside_even or {}) do
    split.words[i] = EASY
  end
end

--- The step from a mark to its total, or nil if it stands between two and could go either way.
---@param split craps.rolls.Tokens
---@param i integer
---@return integer?
local function evident_step(split, i)
  local left, right = neighbour(split, i, -1), neighbour(split, i, 1)
  if not left and not right then
    problem.raise(split.lines[i], "%s has no total beside it", tokens.show(split, i, i))
  elseif not right then
    return -1
  elseif not (left and roll.can_be(left, split.words[i].hard)) then
    return 1
  end
end

--- What the lone marks say, by the index of the word that they mark.
---@param split craps.rolls.Tokens
---@return table<integer, boolean> hard
function marks.assign(split)
  settle_letter_e(split)
  local places, steps, seen = {}, {}, {}
  for i, word in ipairs(split.words) do
    if word.kind == "mark" then
      places[#places + 1], steps[i] = i, evident_step(split, i)
      seen[steps[i] or 0] = true
    end
  end
  -- A mark that could go either way follows the file's habit, if it has just one.
  local habit = seen[1] ~= seen[-1] and (seen[1] and 1 or -1)
  local hard = {}
  for _, i in ipairs(places) do
    local step, line, is_hard = steps[i] or habit, split.lines[i], split.words[i].hard
    if not step then
      roll.of_total(line, neighbour(split, i, 1) --[[@as integer]], is_hard)
      local cause = "the mark in %s could belong to either total: use commas, or write as in 8h"
      problem.raise(line, cause, tokens.show(split, i - 1, i + 1))
    elseif hard[i + step] ~= nil then
      problem.raise(line, "the total %s has two marks", split.words[i + step].text)
    end
    hard[i + step] = is_hard
  end
  return hard
end

return marks
