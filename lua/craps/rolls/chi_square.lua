-- The upper tail of the chi-square distribution: the incomplete gamma function Q(df / 2, x / 2).
local check = require "craps.base.check"

local chi_square = {}

local MAX_DF = 10000000
local PRECISION = 1e-15

--- Stirling's series, which is good to 1e-14 from 16 up; smaller arguments are stepped up first.
---@param a number
---@return number
local function log_gamma(a)
  local steps = 1.0
  while a < 16 do
    steps, a = steps * a, a + 1
  end
  local r = 1 / (a * a)
  local correction = (1 / 12 - r * (1 / 360 - r * (1 / 1260 - r / 1680))) / a
  return (a - 0.5) * math.log(a) - a + math.log(2 * math.pi) / 2 + correction - math.log(steps)
end

--- The lower tail over x^a e^-x / gamma(a), as a series whose terms shrink when x < a + 1.
---@param a number
---@param x number
---@return number
local function lower_series(a, x)
  local term = 1 / a
  local sum, n = term, 0
  repeat
    n = n + 1
    term = term * x / (a + n)
    sum = sum + term
  until term < sum * PRECISION
  return sum
end

--- The upper tail over the same factor, as Legendre's continued fraction, by Lentz's method.
--- With x >= a + 1 no denominator comes near zero.
---@param a number
---@param x number
---@return number
local function upper_fraction(a, x)
  local denominator = x + 1 - a
  local value, ahead, behind, n = denominator, denominator, 0.0, 0
  repeat
    n, denominator = n + 1, denominator + 2
    local numerator = n * (a - n)
    ahead = denominator + numerator / ahead
    behind = 1 / (denominator + numerator * behind)
    value = value * ahead * behind
  until math.abs(ahead * behind - 1) < PRECISION
  return 1 / value
end

--- The chance of a statistic at least this large. A small one is never found by subtracting
--- from 1, so it keeps its digits until it underflows.
---@param statistic number
---@param df integer degrees of freedom
---@return number
function chi_square.tail(statistic, df)
  local x = check.number(statistic, "statistic", 0, math.huge) / 2
  local a = check.integer(df, "df", 1, MAX_DF) / 2
  local factor = x < math.huge and math.exp(a * math.log(x) - x - log_gamma(a)) or 0.0
  if x < a + 1 then
    return 1 - factor * lower_series(a, x)
  end
  return factor > 0 and factor * upper_fraction(a, x) or 0.0
end

return chi_square
