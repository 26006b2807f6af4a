-- Numbers as people read them. A `step` is the power of ten to round to.
local format = {}

--- An edge that is not exact may be this far from zero where the bet is fair.
format.FAIR = 1e-12

local CENT = 0.01
--- Chances below this are given as "1 in N", and those as near to 1 as "over".
local RARE = 1e-6
--- Of a pay that is given as a ratio.
local LARGEST_STAKE = 200
--- A smaller power of ten would leave the normal floats once it is divided.
local LEAST_EXPONENT = -300
local LARGE_NAMES = { [6] = "million", [9] = "billion", [12] = "trillion" }

---@param amount number
---@return integer
function format.cents(amount)
  return math.floor(amount * 100.0 + 0.5)
end

--- Read from text, since the C library's `pow` is not equally exact on every system.
---@param exponent integer
---@return number
local function power_of_ten(exponent)
  return tonumber("1e" .. exponent) --[[@as number]]
end

--- The digits of a number in scientific notation, and its power of ten.
---@param value number
---@param places integer
---@return number, integer
local function scientific(value, places)
  local digits, exponent = ("%." .. places .. "e"):format(value):match "(.*)e(.*)"
  return assert(tonumber(digits)), assert(tonumber(exponent, 10))
end

--- The step that leaves a number this many significant digits.
---@param value number
---@param digits integer
---@return number
function format.step_for(value, digits)
  if value == 0 then
    return 1
  end
  local _, exponent = scientific(value, 14)
  return power_of_ten(math.max(LEAST_EXPONENT, exponent - digits + 1))
end

--- The step that a margin of error supports: its first digit, or its second after a 1 or a 2.
---@param margin number
---@return number
function format.step_within(margin)
  return format.step_for(margin / 3, 1)
end

---@param step number
---@return integer
local function places_of(step)
  return step >= 1 and 0 or -select(2, scientific(step, 0))
end

--- The digits of a number, with separators and no sign.
---@param value number
---@param step number
---@param places? integer
---@return string
local function digits_of(value, step, places)
  local size = math.abs(value)
  places = places or places_of(step)
  if places > 12 then
    return ("%.2e"):format(size)
  elseif places ~= places_of(step) or step > 1 then
    size = math.floor(size / step + 0.5) * step
  end
  local whole = places == 0 and math.tointeger(size)
  local text = whole and ("%d"):format(whole) or ("%." .. places .. "f"):format(size)
  if size < 999 then
    return text
  end
  local head, rest = text:match "^(%d%d%d%d+)(.*)"
  if not head then
    return text
  end
  return head:reverse():gsub("%d%d%d", "%0,"):reverse():gsub("^,", "") .. rest
end

--- What rounds to zero has no sign.
---@param value number
---@param text string
---@param plus? string
---@return string
local function with_sign(value, text, plus)
  return (not text:find "[1-9]" and "" or value < 0 and "-" or plus or "") .. text
end

--- Without a step: up to six significant digits, and all of the whole part.
---@param value number
---@param step? number
---@return string
function format.number(value, step)
  local text = digits_of(value, step or math.min(1, format.step_for(value, 6)))
  if not step and text:find "%.%d+$" then
    text = text:gsub("%.?0*$", "")
  end
  return with_sign(value, text)
end

--- "1,234", or with a noun "1 roll" and "1,234 rolls".
---@param count number
---@param noun? string
---@return string
function format.count(count, noun)
  local text = format.number(count, 1)
  return noun and ("%s %s%s"):format(text, noun, text == "1" and "" or "s") or text
end

---@param amount number
---@param step? number
---@return string
local function dollars(amount, step)
  step = step or amount % 1 == 0 and 1 or CENT
  return "$" .. digits_of(amount, step, places_of(step) == 1 and 2 or nil)
end

--- "$1,234" or "-$7.50".
---@param amount number
---@param step? number by default cents, unless the amount is whole
---@return string
function format.money(amount, step)
  return with_sign(amount, dollars(amount, step))
end

--- "+$1,234", "-$7.50" or "$0".
---@param amount number
---@param step? number
---@return string
function format.signed_money(amount, step)
  return with_sign(amount, dollars(amount, step), "+")
end

--- The finest step worth showing for an average: cents, or three digits of a small one.
---@param amount number
---@return number
function format.money_step(amount)
  return amount % 1 == 0 and 1 or math.min(CENT, format.step_for(amount, 3))
end

--- An average amount, to that step.
---@param amount number
---@return string
function format.mean_money(amount)
  return format.money(amount, format.money_step(amount))
end

--- Any ratio as a percentage, such as an edge. For a probability, see `chance`.
---@param ratio number
---@param step? number of the ratio; by default two decimals, or two digits of a small one
---@return string
function format.percent(ratio, step)
  step = step or math.min(1e-4, format.step_for(ratio, 2))
  return format.number(100 * ratio, math.min(1, 100 * step)) .. "%"
end

--- A bet's edge.
---@param edge number
---@param step? number
---@return string
function format.edge(edge, step)
  return math.abs(edge) < format.FAIR and "0%"
    or format.percent(edge, math.min(step or 1e-4, format.step_for(edge, 2)))
end

--- "7 to 6", as a casino says it.
---@param pay number above 0
---@return string
function format.pay(pay)
  for stake = 1, LARGEST_STAKE do
    local won = math.floor(pay * stake + 0.5)
    if won > 0 and math.abs(pay * stake - won) < 1e-11 * stake then
      return ("%s to %d"):format(format.count(won), stake)
    end
  end
  return format.number(pay) .. " to 1"
end

--- "1 in 5.59 billion".
---@param chance number above 0
---@return string
function format.one_in(chance)
  local digits, shift = scientific(chance, 14) -- taken apart, since 1 / chance may overflow
  local odds, exponent = scientific(1 / digits, 2)
  if exponent - shift >= 15 then
    odds, exponent = scientific(1 / digits, 1)
    return ("1 in %.1fe%d"):format(odds, exponent - shift)
  end
  exponent = exponent - shift
  local name = LARGE_NAMES[exponent - exponent % 3]
  local size = format.number(odds * power_of_ten(name and exponent % 3 or exponent))
  return "1 in " .. size .. (name and " " .. name or "")
end

--- A probability. Only the impossible is "0%", and only the certain "100%".
---@param chance number
---@param step? number
---@return string
function format.chance(chance, step)
  local gap = math.min(chance, 1 - chance)
  if gap <= 0 then
    return chance <= 0 and "0%" or "100%"
  elseif gap < RARE then
    return chance < RARE and format.one_in(chance) or ">99.9999%"
  end
  step = step or math.min(1e-4, format.step_for(gap, 2))
  return format.percent(chance, math.min(step, format.step_for(gap, 1)))
end

--- "27 minutes" or "3.5 hours".
---@param hours number
---@param is_short? boolean for a table: "27 min" or "3.5 h"
---@return string
function format.time(hours, is_short)
  local minutes = 60 * hours
  if minutes < 59.5 then
    local step = minutes > 0 and math.min(1, format.step_for(minutes, 1)) or 1
    local count = format.number(minutes, step)
    return count .. (is_short and " min" or count == "1" and " minute" or " minutes")
  end
  local count = format.number(hours, hours < 100 and 0.1 or 1)
  if is_short then
    return count .. " h"
  end
  return count == "1.0" and "1 hour" or count:gsub("%.0$", "") .. " hours"
end

--- "a", "a and b", "a, b and c", or "a and 3 others".
---@param names string[] at least one
---@param most? integer to spell out; by default 3
---@return string
function format.some(names, most)
  if #names == 1 then
    return names[1]
  elseif #names > (most or 3) then
    return names[1] .. " and " .. format.count(#names - 1, "other")
  end
  local separator = table.concat(names):find "," and "; " or ", "
  return table.concat(names, separator, 1, #names - 1) .. " and " .. names[#names]
end

--- All the digits and nothing else, for other programs.
---@param value number
---@return string
function format.plain(value)
  local whole = math.tointeger(value)
  if whole then
    return ("%d"):format(whole)
  end
  for digits = 15, 16 do
    local text = ("%." .. digits .. "g"):format(value)
    if tonumber(text) == value then
      return text
    end
  end
  return ("%.17g"):format(value)
end

--- The tone of an amount of profit.
---@param amount number
---@return craps.report.Tone?
function format.tone(amount)
  return amount > 0 and "gain" or amount < 0 and "loss" or nil
end

return format
