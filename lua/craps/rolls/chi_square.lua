-- The chance that chi-square is at least this large, for the few degrees of freedom that dice have.
-- It calls neither exp nor log, whose last digits differ from one C library to the next.

local TERMS = 1200 -- the series for e^x needs the most: about 1,000, before it overflows

---@param statistic number
---@param df integer
---@return number
return function(statistic, df)
  local x, a = statistic / 2, df / 2
  -- The factor x^a e^-x / gamma(a) of the incomplete gamma function, built up from a = 1/2 or 1.
  local factor, power, exponential = df % 2 == 1 and math.sqrt(x / math.pi) or x, 1.0, 1.0
  for k = 1 - df % 2 / 2, a - 1 do
    factor = factor * x / k
  end
  for k = 1, TERMS do
    power = power * (x / k)
    exponential = exponential + power
  end
  factor = factor / exponential
  -- A small chance comes from Legendre's continued fraction, since 1 less a series would lose it.
  local rest = 0.0
  for k = TERMS, 1, -1 do
    rest = x < a + 1 and x / (a + k) * (1 + rest) or k * (a - k) / (x + 2 * k + 1 - a + rest)
  end
  return x < a + 1 and 1 - factor * (1 + rest) / a or factor / (x + 1 - a + rest)
end
