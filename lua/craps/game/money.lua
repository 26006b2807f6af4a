-- Amounts and pays as callers write them. The C core holds the one definition of each.
local check = require "craps.base.check"
local core = require "craps.core"

local money = { BET_LIMIT = core.limits.bet }

--- An amount from 0 to `limit`, in cents.
---@param value any
---@param name string
---@param limit integer
---@return integer
function money.cents(value, name, limit)
  return (check.call(core.cents, value, name, limit))
end

--- The same for an amount that cannot be 0.
---@param value any
---@param name string
---@param limit integer
---@return integer
function money.positive_cents(value, name, limit)
  local cents = money.cents(value, name, limit)
  if cents == 0 then
    check.expected(name, "more than 0", value)
  end
  return cents
end

--- A pay, "to 1", as it was written.
---@param value any
---@param name string
---@return craps.Pay
function money.pay(value, name)
  if (core.ratio(value) or 0) == 0 then
    local wanted = 'a pay above 0 and at most %d, such as 4, 7.5, "7:6" or "12 for 1"'
    check.expected(name, wanted:format(core.limits.pay), value)
  end
  return value
end

return money
