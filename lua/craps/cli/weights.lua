-- Turns --weights and --srr into the 6 rows of 6 that the API takes.
local errors = require "craps.cli.errors"
local files = require "craps.cli.files"
local internal = require "craps.internal"
local values = require "craps.cli.values"

local weights = {}

local SRR_SCALE = 10000 -- for four decimals
local SRR_LIMIT = 1000
local WEIGHT_LIMIT = internal.limits.weight
local FACE_WEIGHT_LIMIT = 1 << 16 -- of all six: the throws then weigh its square

---@param weight_of fun(a: integer, b: integer): number
---@return integer[][]
local function rows_of(weight_of)
  local rows = {}
  for a = 1, 6 do
    rows[a] = {}
    for b = 1, 6 do
      rows[a][b] = weight_of(a, b)
    end
  end
  return rows
end

--- 36 weights, or 6 for the faces of each die; or the name of a file that holds them.
---@param text string
---@param flag string
---@return integer[][]
function weights.read(text, flag)
  local typed = text
  local list, total = {}, 0
  if files.exists(text) then
    text = files.read(text, 1):gsub("^\u{FEFF}", ""):gsub("#[^\n]*", "")
  elseif text:find "^[%a.~/]" and not text:find "," then
    errors.usage("%s: there is no file '%s'", flag, text)
  end
  for word in text:gmatch "[^%s,;/%[%]{}]+" do
    local weight = values.decimal(word)
    if math.type(weight) ~= "integer" or weight < 0 or weight > WEIGHT_LIMIT then
      values.expected(flag, ("whole numbers from 0 to %d"):format(WEIGHT_LIMIT), word)
    end
    list[#list + 1] = weight
    total = total + weight
  end
  if #list ~= 6 and #list ~= 36 then
    errors.usage("%s needs 36 numbers, or 6 for the faces of each die, not %d", flag, #list)
  end
  local limit = #list == 6 and FACE_WEIGHT_LIMIT or WEIGHT_LIMIT
  if total < 1 or total > limit then
    local problem = "%s must total from 1 to %d when there are %d of them, and %s does not"
    errors.usage(problem, flag, limit, #list, internal.check.show(typed))
  end
  return rows_of(function(a, b)
    return #list == 6 and list[a] * list[b] or list[6 * (a - 1) + b]
  end)
end

---@param a integer
---@param b integer
---@return integer
local function common_divisor(a, b)
  return b == 0 and a or common_divisor(b, a % b)
end

--- One roll in N is a seven when its 6 throws weigh 5 each and the other 30 weigh N - 1.
---@param text string
---@param flag string
---@return integer[][]
function weights.from_srr(text, flag)
  local srr = values.decimal(text) or 0
  local scaled = srr >= 1 and srr <= SRR_LIMIT and math.floor(srr * SRR_SCALE + 0.5)
  if not scaled or math.abs(scaled - srr * SRR_SCALE) > 1e-6 then
    values.expected(flag, ("from 1 to %d, with at most 4 decimals"):format(SRR_LIMIT), text)
  end
  local seven, other = 5 * SRR_SCALE, scaled - SRR_SCALE
  local divisor = common_divisor(seven, other)
  return rows_of(function(a, b)
    return (a + b == 7 and seven or other) // divisor
  end)
end

return weights
