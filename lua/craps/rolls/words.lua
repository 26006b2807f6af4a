-- What one word of a roll file can mean, before the rest of the file has had its say.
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

---@class craps.rolls.Word
---@field kind craps.rolls.WordKind
---@field text string as written, but 03 is 3
---@field total? string the number in it, where that could be a total
---@field hard? boolean what its mark says

local IS_HARD = { h = true, hard = true, hardway = true, e = false, easy = false, soft = false }

--- Totals in the one-letter form. O (off the table) and M are throws that did not count.
---@type table<string, string|false>
words.LETTERS = { T = "10", E = "11", B = "12", O = false, M = false }

---@param digits string
---@return craps.rolls.Word
local function number(digits)
  local text = digits:match "^0(%d)$" or digits
  local kind = text:find "^[1-6]$" and "low"
    or (#text == 1 or text == "10") and "high"
    or text:find "^1[12]$" and "either"
    or text:find "[^1-6]" and "run"
    or "faces"
  return { kind = kind, text = text, total = text }
end

---@param text string
---@return craps.rolls.Word?
local function marked_total(text)
  local before, total, after = text:lower():match "^(%a*)(%d%d?)(%a*)$"
  local mark = before == "" and after or after == "" and before
  if IS_HARD[mark] ~= nil then
    return { kind = "marked", text = text, total = total, hard = IS_HARD[mark] }
  end
end

--- The meaning of a word, or nil if it has none.
---@param text string
---@return craps.rolls.Word?
function words.classify(text)
  if not text:find "%D" then
    return number(text)
  elseif words.LETTERS[text] ~= nil then
    return { kind = "letter", text = text, total = words.LETTERS[text] or nil }
  elseif IS_HARD[text:lower()] ~= nil then
    return { kind = "mark", text = text, hard = IS_HARD[text:lower()] }
  end
  -- A run needs a digit, or BOB would be two twelves.
  local is_run = text:find "%d" and not text:find "[^%dTEBOMtebom]"
  return marked_total(text) or is_run and { kind = "run", text = text } or nil
end

---@param text string
---@return string?
local function whole_number(text)
  local whole = math.tointeger(tonumber(text) or 0.5)
  return whole and tostring(whole)
end

--- Rewrites whole numbers that were exported as floats: 3.0 and 3.000e+00 become 3.
---@param text string
---@return string
function words.plain_numbers(text)
  if text:find("+0", 1, true) then
    text = text:gsub("%f[%w.]%d%.?%d*[eE]%+0%d%f[^%w.]", whole_number)
  end
  if text:find(".0", 1, true) then
    text = text:gsub("%f[%w.](%d+)%.0+%f[^%w.]", "%1")
  end
  return text
end

return words
