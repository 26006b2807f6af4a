-- Joins each lone "hard" or "easy" to its total: "hard 8" and "8 hard" are both usual.
local data = require "craps.base.data"
local roll = require "craps.rolls.roll"
local words = require "craps.rolls.words"

local IS_NUMBER = { low = true, high = true, either = true }

--- The number one `step` (-1 or 1) from word `i`, if only spaces lie between.
---@param row craps.rolls.Row
---@param i integer
---@param step integer
---@return integer?
local function neighbour(row, i, step)
  local word, far = row[i + step], row[step == 1 and i + 2 or i - 1]
  local is_near = word and IS_NUMBER[word.kind] and row[math.max(i, i + step)].gap == "space"
  return is_near and not (far and far.gap == "join") and math.tointeger(tonumber(word.text)) or nil
end

--- Gives each total the `hard` of its mark, and takes any total from the mark itself.
---@param sheet craps.rolls.Sheet
return function(sheet)
  local has, found, seen = {}, {}, {}
  for _, word in pairs(sheet.words) do
    has.marks = has.marks or word.kind == "mark" or word.text == "E"
    has.hard = has.hard or word.hard or nil
    has.letters = has.letters or word.kind == "letter" and word.text ~= "E" or nil
  end
  for _, row in ipairs(has.marks and sheet.rows or {}) do
    for i, word in ipairs(row) do
      local is_mark, hard = word.kind == "mark" or word.text == "E", word.hard == true
      local left, right = is_mark and neighbour(row, i, -1), is_mark and neighbour(row, i, 1)
      -- A lone E is eleven in the one-letter form, and easy where there is a hard.
      if word.text == "E" then
        is_mark = roll.can_be(left or 0, false) or roll.can_be(right or 0, false)
        if is_mark and has.hard == has.letters then
          roll.refuse(row.line, "'E' could be eleven or easy: write 11, or as in 8e")
        end
        is_mark = is_mark and has.hard == true
      end
      if is_mark and not (left or right) then
        roll.refuse(row.line, "%s has no total beside it", words.show(row, i, i))
      elseif is_mark then
        -- The step to its total is 0 if it stands between two, and could go either way.
        local step = not right and -1 or left and roll.can_be(left, hard) and 0 or 1
        found[#found + 1] = { row, i, step }
        seen[step] = true
      end
    end
  end
  -- A mark that could go either way follows the file's habit, if it has just one.
  local habit = seen[1] ~= seen[-1] and (seen[1] and 1 or -1)
  for _, place in ipairs(found) do
    local row, i, step = table.unpack(place)
    local hard = row[i].hard == true
    step = step ~= 0 and step or habit
    if not step then
      roll.of_total(row.line, row[i + 1].text, hard)
      local cause = "the mark in %s could belong to either total: use commas, or write as in 8h"
      roll.refuse(row.line, cause, words.show(row, i - 1, i + 1))
    end
    local total = row[i + step]
    if total.hard ~= nil then
      roll.refuse(row.line, "the total %s has two marks", total.text)
    end
    row[i + step] = data.overlay(total, { hard = hard })
    row[i] = row[i].total and data.overlay(row[i], { total = false }) or row[i]
  end
end
